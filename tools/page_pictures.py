"""Photographs a rivalry and a season for the docs: `python -m tools.page_pictures`."""

import asyncio
import os
import tempfile
from random import Random
from typing import Any
from unittest.mock import patch

import simcord

from bot.game.model.game import Game
from bot.game.model.playable_time import Now
from engine import variants
from engine.position import Deal
from engine.records import Record
from engine.search.player import choose
from tests.support.phone import phone
from tests.support.room import Room, answer, close, new_bot
from tests.support.tournament_room import begun, board
from tools.doc_images import FOLDER

_LEARNERS_LEVELS, _TEACHERS_LEVEL = (1, 2, 2, 3, 3, 4, 4, 4, 4), 5
_NAMES = "Ama", "Bo", "Cleo", "Dov", "Eli", "Fay", "Gus", "Hana", "Ivo", "Jun", "Kit", "Lea", "Max"


def _game(level: int, random: Random) -> Record:
    deal = Deal.shuffled(variants.load("classic"), random)
    position, moves = deal.start(), []
    while not position.finished:
        own = _TEACHERS_LEVEL if position.mover else level
        moves.append(choose(position, own, 1, random.getrandbits(31), None))
        position = position.play(moves[-1])
    return Record(deal, tuple(moves))


async def _rivalry(room: Any, screen: Any) -> None:
    random = Random(1)
    room.ann, room.bob = room.member("Ada"), room.member("Ben")
    for level in _LEARNERS_LEVELS:
        await room.start_at(_game(level, random), handicap="even")
    page = answer(await room.click(room.ann, "Rivalry"))
    await screen.height(room.ann, page, picture=FOLDER / "rivalry.png")


async def _finish_a_match(room: Any, winner: int) -> None:
    def edit(game: Game, now: Now) -> Game:
        while not game.position.finished:
            level = 6 if game.mover == winner else 3
            game = game.played(choose(game.position, level, 1, game.id, None), now)
        return game

    [stored, *_] = await room.services.games.open_for(winner)
    with room.env._bot_scope():
        room.app.deliver(await room.services.writer.change(stored.game.id, edit))
    await room.env.advance_time(5)


async def _season(room: Any, screen: Any) -> None:
    people = [room.member(name) for name in _NAMES]
    await begun(room, *people, name="Club league", repeat="monthly", legs=1)
    await room.env.advance_time(60)
    for player in (6, 6, 7, 5, 8):
        await _finish_a_match(room, people[player].id)
    page = answer(await room.click(people[6], "My division", board(room)))
    await screen.height(people[6], page, picture=FOLDER / "season.png")


async def main() -> None:
    env = simcord.Env(new_bot(), settle_timeout=120)
    await env.start()
    room = Room(env)
    async with phone(room) as screen:
        await _rivalry(room, screen)
        await _season(room, screen)
    await env.shutdown()
    await close(env.bot)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, DATABASE_URL=f"sqlite:///{folder}/games.db"),
        # These wait in real time, which stands still here.
        patch("bot.front.interactions.admission._RIGHT_OF_WAY", 0),
        patch.multiple(
            "bot.front.transport.budget",
            _A_SECOND=10_000,
            _BACKGROUND_BELOW=10_000,
            _FOLLOWING_BELOW=10_000,
        ),
    ):
        asyncio.run(main())
