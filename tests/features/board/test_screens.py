"""Every screen fits without scrolling, keeps names as text, and passes axe."""

import os
from pathlib import Path
from random import Random

import pytest

from locales.languages import codes
from tests.support import touch
from tests.support.board import Board, link_for
from tests.support.match import Match

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
NAME = "<img src=x onerror=alert(1)> **b**"[:32]
SIZES = touch.SMALL, (640, 360), touch.DESK
_MISFITS = """() => {
    const shown = [...document.querySelectorAll("#board > *, #bar > *, #offer > *, #screen > *")]
        .filter(part => part.getClientRects().length && part.getBoundingClientRect().height);
    const outside = part => {
        const box = part.getBoundingClientRect();
        return box.left < 0 || box.top < 0
            || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
    };
    const spills = part => part.matches("#bar > *, .card, #status, #notices, #result")
        && (part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 2);
    const tiny = part => part.matches("#near, #offer")
        && part.clientHeight < (part.id == "near" ? 150 : 50);
    return shown.filter(part => outside(part) || spills(part) || tiny(part))
        .map(part => `${part.id || part.className}: ${part.innerText}`);
}"""


@pytest.fixture
def match(guild):
    members = guild.add_member("ann", nick="Wilhelmina"), guild.add_member("bob", nick=NAME)
    return Match(guild.add_channel(), members)


async def misfits(screen):
    found = []
    for width, height in SIZES:
        await screen.page.set_viewport_size({"width": width, "height": height})
        found += [f"{width}×{height} {each}" for each in await screen.page.evaluate(_MISFITS)]
    return found


async def serious_faults(screen):
    found = []
    for scheme in ("light", "dark"):
        await screen.page.emulate_media(color_scheme=scheme)
        if not await screen.page.evaluate("'axe' in window"):
            await screen.page.evaluate(AXE.read_text())
        result = await screen.page.evaluate("axe.run({resultTypes: ['violations']})")
        found += [
            (scheme, each["id"], [node["target"] for node in each["nodes"]])
            for each in result["violations"]
            if each["impact"] in ("serious", "critical")
        ]
    return found


async def test_each_screen_fits_and_has_no_serious_fault(match, seated, http):
    if not AXE.exists() and not os.environ.get("CI"):
        pytest.skip("axe is not installed; run npm install")
    terms = {"clock": "5d+12h", "handicap": "opponent", "points": 120}
    screen = await seated(**terms, context={"reduced_motion": "reduce"})
    ann, bob = [await Board(http, await link_for(m, match.channel)).open() for m in match.members]
    found = {}

    async def check(name):
        found[name] = await misfits(screen) + await serious_faults(screen)
        await screen.page.set_viewport_size({"width": 360, "height": 640})

    await ann.move(Random(1))
    await bob.move(Random(1))
    await bob.do("pause")
    await screen.until("game.model.state.request")
    await screen.tap("#coming .card")
    await screen.tap("[data-square='0,0']")
    await check("a request, and a patch in hand")
    assert NAME in await screen.text("#notices") and await screen.text(".ribbon.of1 .name") == NAME
    assert await screen.page.locator("img[src=x]").count() == 0
    assert await screen.text(".ribbon.of1 .given") == "+120"
    await screen.tap("#put-back")
    await screen.tap("#more")
    await check("the menu")
    await screen.press("Sign out")
    await screen.until("game.model.state?.me === null")
    await check("watching")
    await bob.do("resign")
    await screen.page.goto("about:blank")
    await screen.open(await link_for(match.members[0], match.channel))
    await screen.until("game.model.state.result")
    await check("the result")
    await screen.press("Analyse")
    await screen.until("game.model.state?.study?.best.length")
    await check("a study")
    await screen.open(str(ann.url.origin()))
    await check("no game")
    assert not any(found.values()), {name: each for name, each in found.items() if each}
    await ann.close()
    await bob.close()


async def test_each_language_fits(match, seated):
    screen = await seated(clock="15m+20s", context={"reduced_motion": "reduce"})
    found = {}
    for code in codes():
        await match.members[0].slash(match.channel, "patchwork settings", language=code).reply()
        await screen.page.reload()
        await screen.loaded()
        assert await screen.page.evaluate("document.documentElement.lang") == code
        found[code] = await misfits(screen)
        for key in ("3", "ArrowUp", "p"):
            await screen.page.keyboard.press(key)
            found[code] += await misfits(screen)
    assert not any(found.values()), {code: each for code, each in found.items() if each}
