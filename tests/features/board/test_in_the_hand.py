"""Dragging, tapping and the keyboard, and the ways in which other boards have failed."""

import asyncio
from random import Random

from tests.support.board import some_move
from tests.support.match import PASS
from tests.support.touch import DESK

FLYING = "document.querySelector('.flying')"


async def ghost(screen):
    return await screen.page.evaluate("game.ghost()")


async def a_move(screen):
    return some_move(await screen.state(), Random(0), buys=1)


async def test_a_drag_rides_above_the_finger_asks_nothing_and_is_never_left_stuck(
    network, match, seated
):
    screen = await seated()
    page = screen.page
    x, y = await screen.middle("#coming")
    await screen.touch("touchStart", (x, y))
    await screen.slide((x, y), (20, y - 10), 5)
    await asyncio.sleep(0.2)  # a finger that rests leaves no fling
    await screen.touch("touchEnd")
    await screen.until("coming.scrollLeft > 50 && !game.model.hand", 5)

    patch, face, _, _ = (await a_move(screen))["piece"]
    await screen.turn_to(patch, face)
    assert await ghost(screen) is None, "a patch never arrives already placed"

    network.silence()
    await screen.carry([patch, face, 2, 1])
    assert await ghost(screen) == [patch, face, 2, 1]
    assert "Then: " in await screen.text("#status")
    await screen.touch("touchMove", finger := (180, 420))
    await screen.until(f"{FLYING}.getBoundingClientRect().bottom < {finger[1] - 20}", 3)
    # Down past the edge, where a page would be pulled to refresh.
    await screen.slide(finger, (180, 630))
    assert await page.evaluate("[scrollY, visualViewport.offsetTop, visualViewport.scale]") == [
        0,
        0,
        1,
    ]
    await screen.touch("touchEnd")
    assert await page.evaluate("game.model.hand") is None
    network.down = True
    network.cut()
    await screen.until("line.textContent === 'No connection. I keep trying.'")
    network.down = False
    await screen.until("game.model.online")

    await screen.lay(home := [patch, face, 3, 3])
    # From the quilt it keeps its place by the finger, so that one square's drag is one step.
    at, below = (
        await screen.middle("[data-square='3,3']"),
        await screen.middle("[data-square='3,4']"),
    )
    await screen.touch("touchStart", at)
    await screen.slide(at, below)
    await screen.until(f"String(game.ghost()) === '{patch},{face},3,4'", 5)
    await screen.touch("touchCancel")
    assert not await page.evaluate(f"Boolean({FLYING})") and await ghost(screen) == home

    await screen.carry([patch, face, 0, 0])
    for name in ("pagehide", "pageshow"):
        await page.evaluate(
            f"dispatchEvent(new PageTransitionEvent('{name}', {{persisted: true}}))"
        )
    assert not await page.evaluate(f"Boolean({FLYING})") and await ghost(screen) == home
    await screen.touch("touchEnd")
    await screen.until("game.model.online")
    assert await ghost(screen) == home and match.table.control(PASS)


async def test_taps_alone_turn_place_plan_and_sew(match, seated):
    screen = await seated()
    state = await screen.state()
    patch = (await a_move(screen))["piece"][0]
    await screen.tap(f".card[data-patch='{patch}']")
    await screen.tap("[data-square='4,4']")
    first = await ghost(screen)
    await screen.tap("[data-square='4,4']")
    assert (await ghost(screen))[1] != first[1]
    for _ in range(3):
        await screen.tap("#rotate")
    assert await ghost(screen) == first
    for fit in state["choices"]["patches"][str(patch)]["suggestions"][:2]:
        await screen.tap("#suggest")
        assert await ghost(screen) == fit
    assert "Hint" not in await screen.text("#bar")

    await screen.tap("#coming .card")
    x, y = await screen.page.evaluate("game.squaresOf(game.plan()[0])[0]")
    await screen.tap(f"[data-square='{x},{y}']")
    assert await screen.page.locator(".clashes i").count() and "overlaps" in await screen.text(
        "#status"
    )
    await screen.tap("#act")
    await screen.tap("[data-square='5,6']")
    await screen.tap("#act")
    await screen.until("game.model.state.plan.laid.length === 2")

    await screen.tap(f"[data-square='{x},{y}']")
    assert await ghost(screen) == fit and await screen.text("#act") == "Sew"
    await screen.page.evaluate(
        "new MutationObserver(() => window.coins = true).observe(air, {childList: true})"
    )
    await screen.tap("#act")
    await screen.tap("#act")
    await match.channel.shows("paid")
    await screen.until("game.model.state.moves && window.coins")
    state = await screen.state()
    assert state["players"][0]["sewn"] == [fit] and len(state["plan"]["laid"]) == 1


async def test_keys_alone_play_and_every_move_is_announced(match, seated):
    screen = await seated(DESK, context={"reduced_motion": "reduce"})
    page = screen.page
    state = await screen.state()
    slot = state["coming"].index((await a_move(screen))["piece"][0]) + 1
    for key in (str(slot), "r", "f", *["ArrowLeft"] * 6, *["ArrowUp"] * 6, "ArrowRight", "s"):
        await page.keyboard.press(key)
    await screen.until("game.model.state.moves")
    assert (await screen.state())["players"][0]["sewn"][0][2:] == [1, 0]
    assert await page.evaluate("document.getAnimations().length") == 0
    assert await page.get_by_role("gridcell", name="i9, free").count() == 1
    assert await page.get_by_role("gridcell", name="covered").count() > 1
    await match.channel.shows("paid")
    match.members[1].click(match.table, PASS)
    await screen.until("spoken.textContent.includes('player1 passed to space')")
    assert "It is held over" in await page.locator("#spoken").text_content()
    await screen.until("game.model.state.choices")
    await page.get_by_role("button", name="Pass").press("Enter")
    await page.get_by_role("button", name="Yes, pass").press("Enter")
    await screen.until("spoken.textContent.includes('player0 passed to space')")


async def test_a_dead_socket_is_noticed_and_an_unsent_move_never_looks_made(network, match, seated):
    screen = await seated()
    await screen.page.evaluate("window.sameLoad = true")
    move = await a_move(screen)
    network.down = True
    network.silence()
    await screen.make(move)
    assert await screen.text("#act") == "Sending…"
    await screen.until("line.textContent.includes('may not be made yet')", 10)
    assert await screen.page.locator("#near .sewn .piece").count() == 0
    network.down = False
    await screen.until("game.model.state.moves && !line.textContent && window.sameLoad")
    assert await screen.page.locator("#near .sewn .piece").count() == 1


async def test_a_page_that_was_asleep_catches_up_and_a_reload_loses_no_move(network, match, seated):
    screen = await seated(clock="2m")
    await screen.devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    network.silence()
    for member in match.members:
        table = match.table.copy()
        member.click(table, PASS)
        await match.moved_on_from(table)
    await screen.devtools.send("Page.setWebLifecycleState", {"state": "active"})
    await screen.until("game.model.state.moves === 2", 10)
    assert "1:5" in await screen.text(".ribbon.of0 .clock")

    network.silence()
    await screen.make({"do": "pass"})
    network.cut()
    network.down = True
    await asyncio.sleep(0.2)
    await screen.page.goto("about:blank")
    network.down = False
    await screen.page.go_back()
    await screen.loaded()
    await screen.until("game.model.state.moves === 3")


async def test_the_second_half_of_a_double_tap_does_nothing(match, seated):
    screen = await seated()
    # An event has the time of its making, so a slow machine can't part these two.
    await screen.page.evaluate(
        """() => {
            const [first, second] = [0, 1].map(() => new MouseEvent("click", {bubbles: true}));
            more.dispatchEvent(first);
            const buttons = [...panel.querySelectorAll("button")];
            buttons.find(each => each.innerText === "Abort").dispatchEvent(second);
        }"""
    )
    await screen.press("Resign")
    await screen.until("panel.textContent.includes('Yes, resign')")
    await screen.press("Yes, resign")
    await screen.until("game.model.state.result")
    assert "player0 resigned" in await screen.text("#result")
    await screen.press("Rematch")
    await screen.until("document.querySelector('#screen').textContent.includes('challenges')")
    match.members[1].click(await match.channel.shows(control="Accept"), "Accept")
    await screen.until("game.model.state?.me === 1")
