"""Photographs the touch board for the docs, in Chromium: `python -m tools.board_pictures`."""

import asyncio
import tempfile
from io import BytesIO
from random import Random
from typing import Any

import aiohttp
from PIL import Image

from tests.standin import BotProcess, StandIn
from tests.support import touch
from tests.support.board import Board, link_for, settings, some_move
from tests.support.match import Match
from tests.support.touch import Screen
from tools.doc_images import FOLDER

_SIZE, _SCALE, _GAP = (390, 700), 1.5, 24
_MOVES = 20  # before the first picture


async def _shot(screen: Screen) -> Image.Image:
    await asyncio.sleep(1.5)  # for the animations
    return Image.open(BytesIO(await screen.page.screenshot())).convert("RGB")


async def _move(boards: list[Board], random: Random) -> None:
    step = boards[0].state["step"]
    await boards[boards[0].state["mover"]].move(random)
    await asyncio.gather(*(_gone_on(board, step) for board in boards))


async def _gone_on(board: Board, step: int) -> None:
    await board.until(lambda: board.state["step"] > step)


async def _shots(match: Match, browser: Any, http: aiohttp.ClientSession) -> list[Image.Image]:
    links = [await link_for(member, match.channel) for member in match.members]
    boards = [await Board(http, link).open() for link in links]
    screen = await Screen.of(browser, _SIZE, device_scale_factor=_SCALE, color_scheme="dark")
    await screen.open(await link_for(match.members[0], match.channel))
    random = Random(2)
    while True:
        state = boards[0].state
        piece = state["choices"] and some_move(state, random, 1).get("piece")
        if state["moves"] >= _MOVES and piece and piece[0] and not state["notices"]:
            break
        await _move(boards, random)
    await _shot(screen)
    await screen.turn_to(*piece[:2])
    await screen.carry(piece)
    shots = [await _shot(screen)]
    await screen.touch("touchEnd")
    await screen.page.emulate_media(color_scheme="light")
    shots.append(await _shot(screen))
    while not boards[0].state["result"]:
        await _move(boards, random)
    await screen.page.emulate_media(color_scheme="dark")
    return [*shots, await _shot(screen), *await _study(screen)]


async def _study(screen: Screen) -> list[Image.Image]:
    study = "game.model.state?.study"
    await screen.press("Analyse")
    await screen.until(f"{study}?.margins.length", 300)
    for _ in range(4):
        await screen.press("Next mistake")
    await screen.until(f"!game.model.outbox.length && {study}.final", 60)
    shots = [await _shot(screen)]
    await screen.page.emulate_media(color_scheme="light")
    for _ in range(2):
        await screen.tap(".option")
    await screen.until(f"{study}.line && {study}.final", 60)
    shots.append(await _shot(screen))
    await screen.page.emulate_media(color_scheme="dark")
    await screen.tap("#solve")
    return [*shots, await _shot(screen)]


def _save_row(name: str, shots: list[Image.Image]) -> None:
    width, height = shots[0].size
    row = Image.new("RGBA", (len(shots) * (width + _GAP) - _GAP, height))
    for number, shot in enumerate(shots):
        row.paste(shot, (number * (width + _GAP), 0))
    row.save(FOLDER / name, optimize=True)


async def main() -> None:
    http = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
    async with http, StandIn(rate_limits=False) as standin, touch.browser() as browser:
        guild = standin.add_guild()
        match = Match(guild.add_channel(), (guild.add_member("Ada"), guild.add_member("Ben")))
        with tempfile.TemporaryDirectory() as folder:
            async with BotProcess(standin, folder, env=settings()):
                await match.start(clock="15m+20s")
                shots = await _shots(match, browser, http)
    _save_row("board.png", shots[:3])
    _save_row("study.png", shots[3:])
    shots[0].save(FOLDER / "board-drag.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
