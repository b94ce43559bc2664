"""What a player meets in Chromium: the bytes of a visit, the frames of a drag, a move's delay."""

import asyncio
import math
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import pairwise
from random import Random
from statistics import median
from typing import Any

from benchmarks import reporting
from benchmarks.match import Match
from tests.standin import BotProcess, StandIn
from tests.support import touch
from tests.support.board import link_for, settings, some_move
from tests.support.network import Network
from tests.support.ports import free_port
from tests.support.touch import Screen

_ONE_WAY = 0.150
_DRAG_SECONDS = 8
_MOVES = 24
_SCRIPT_AND_STYLE = """() => performance.getEntriesByType("resource")
    .filter(each => /[.](js|css)$/.test(each.name))
    .reduce((sum, each) => sum + each.encodedBodySize, 0)"""
_TIME_FRAMES = """() => {
    window.times = [];
    const note = at => window.times.push(at) && requestAnimationFrame(note);
    requestAnimationFrame(note);
}"""
# The date of each tap on Sew, and of the first frame that has each new state.
_NOTE_DATES = """() => {
    act.addEventListener("click", () => window.tappedAt = Date.now(), true);
    window.shownAt = {};
    game.onChange(() => {
        const step = game.model.state.step;
        requestAnimationFrame(() => window.shownAt[step] ??= Date.now());
    });
}"""


@asynccontextmanager
async def _table(
    postgres: str | None = None,
) -> AsyncIterator[tuple[Any, Match, Network, list[int]]]:
    """A browser, a game, the network between them, and the port of each process."""
    ports = [free_port() for _ in range(2 if postgres else 1)]
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        standin = await stack.enter_async_context(StandIn(reporting.api_spec()))
        match = Match.seated(standin.add_guild())
        network = await stack.enter_async_context(Network(ports[0]))
        for shard, port in enumerate(ports):
            env = settings(port, network.url) | {"BACKUP_FOLDER": "off"}
            if postgres:
                env |= {"DATABASE_URL": postgres, "SHARD_COUNT": "2", "SHARD_IDS": str(shard)}
            await stack.enter_async_context(BotProcess(standin, folder, env=env))
        await match.start(clock="15m+20s")
        yield await stack.enter_async_context(touch.browser()), match, network, ports


async def _visit(screen: Screen, link: str, network: Network) -> float:
    """Return its kilobytes, with headers and the socket's."""
    before = network.received
    await screen.page.goto("about:blank")
    await screen.open(link)
    await screen.page.wait_for_load_state("networkidle")
    return (network.received - before) / 1000


async def weight_and_frames() -> dict[str, float]:
    async with _table() as (browser, match, network, _):
        screen = await Screen.of(browser, touch.PHONE, device_scale_factor=2)
        link = await link_for(match.members[0], match.channel)
        figures = {"first_visit_kb": await _visit(screen, link, network)}
        figures["script_and_style_kb"] = await screen.page.evaluate(_SCRIPT_AND_STYLE) / 1000
        figures["later_visit_kb"] = await _visit(screen, link.partition("#")[0], network)
        await _play_into_the_middle(screen, match)
        figures |= await _without_the_network(screen, network)
        figures |= await _frames(screen)
        return figures | {"page_errors": len(screen.errors)}


async def _play_into_the_middle(screen: Screen, match: Match) -> None:
    """So that the patch is dragged over others, and overlaps are drawn."""
    random = Random(1)
    while (state := await screen.state())["moves"] < 16 or not state["choices"]:
        if state["choices"]:
            await screen.make(some_move(state, random))
            await screen.until(f"game.model.state.step > {state['step']}")
        else:
            await asyncio.sleep(1)
            if (await screen.state())["step"] == state["step"]:
                await match.tap(random)


async def _without_the_network(screen: Screen, network: Network) -> dict[str, float]:
    """Whatever needed an answer would not get done."""
    requests: list[str] = []
    screen.page.on("request", lambda request: requests.append(request.url))
    network.delay = 5
    laid = []
    for patch in (await screen.state())["coming"][:3]:
        await screen.tap(f".card[data-patch='{patch}']")
        await screen.tap("#rotate")
        await screen.carry([patch, 0, 4, 4])
        await screen.touch("touchEnd")
        laid.append(await screen.page.evaluate("game.ghost()?.[0]") == patch)
        await screen.tap("#put-back")
    network.delay = 0
    network.cut()
    return {"requests_while_dragging": len(requests), "drag_errors": laid.count(False)}


async def _frames(screen: Screen) -> dict[str, float]:
    await screen.until("game.model.online")
    await screen.carry([(await screen.state())["coming"][0], 0, 3, 3])
    x, y = await screen.middle("#near")
    await screen.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    await screen.page.evaluate(_TIME_FRAMES)
    loop = asyncio.get_running_loop()
    began = loop.time()
    while (gone := loop.time() - began) < _DRAG_SECONDS:
        # A circle of five squares across, each two seconds.
        angle = math.pi * gone
        await screen.touch("touchMove", (x + 100 * math.cos(angle), y + 70 + 100 * math.sin(angle)))
    times = await screen.page.evaluate("window.times")
    gaps = [later - earlier for earlier, later in pairwise(times)]
    return {
        "frames": len(gaps),
        "frames_within_20_ms_percent": 100 * sum(gap <= 20 for gap in gaps) / len(gaps),
        "frame_p95_ms": reporting.percentile(gaps, 0.95),
    }


async def latency(name: str, postgres: str | None) -> dict[str, float]:
    """From the tap on Sew to the first frame on the opponent's board that has the move."""
    async with _table(postgres) as (browser, match, network, ports):
        screens = []
        for member, port in zip(match.members, ports * 2, strict=False):
            network.to_port = port
            screen = await Screen.of(browser, touch.PHONE)
            screens.append(await screen.open(await link_for(member, match.channel)))
            await screen.page.evaluate(_NOTE_DATES)
        network.delay = _ONE_WAY
        random = Random(1)
        waits: list[float] = []
        while len(waits) < _MOVES and not (state := await screens[0].state())["result"]:
            mover, other = screens[state["mover"]], screens[1 - state["mover"]]
            await mover.make(some_move(await mover.state(), random))
            await asyncio.sleep(1.5)  # asking the pages sooner would slow them
            for screen in screens:
                await screen.until(f"window.shownAt[{state['step'] + 1}]")
            shown_at = await other.page.evaluate(f"window.shownAt[{state['step'] + 1}]")
            waits.append((shown_at - await mover.page.evaluate("window.tappedAt")) / 1000)
    return {
        f"{name}_median_ms": 1000 * median(waits),
        f"{name}_slowest_ms": 1000 * max(waits),
        f"{name}_to_network": median(waits) / (2 * _ONE_WAY),
    }
