"""The computer at the table. Its seconds are amounts of work, so load never weakens it."""

from random import Random

from bot.model.events import Change
from bot.model.game import Game
from bot.runtime import workers
from bot.runtime.fair_shares import Claim, Purpose
from bot.services import Services
from engine.moves import Move
from engine.position import Position
from engine.search import jobs
from engine.search.levels import number_of, seed_of
from engine.search.novices import novice_at


class Computer:
    move_seconds = 1.0  # the expert's

    def __init__(self, services: Services, pool: workers.Workers, random: Random) -> None:
        self._services = services
        self._pool = pool
        self._random = random

    def must_wait(self, game: Game) -> bool:
        """Whether its move waits for the search to be compiled."""
        if not (game.computer_to_move and self._pool.compiling):
            return False
        return novice_at(game.position, number_of(game.level or "")) is None

    async def move(self, game: Game) -> Change:
        """Make one move in a game where the computer is to move. A takeback meanwhile voids it."""
        position, level = game.position, number_of(game.level or "")
        person = game.users[1 - position.mover]
        if game.is_daily:
            move = await self._daily_answer(person, game, level)
        else:
            move = await self.choose(person, position, level, self._random.getrandbits(31))
        return await self._services.turns.play_for_computer(game.id, game.turn.step, move)

    async def _daily_answer(self, person: int | None, game: Game, level: int) -> Move:
        daily = self._services.daily
        if (known := await daily.answer(game)) is not None:
            return known
        move = await self.choose(person, game.position, level, seed_of(game.position))
        return await daily.settle_answer(game, move)

    async def choose(
        self, person: int | None, position: Position, level: int, seed: int, share: float = 1
    ) -> Move:
        """The search counts against that `person`. The expert takes a `share` of its time."""
        position = position.as_seen()
        if novice := novice_at(position, level):
            # It takes about a millisecond, and so need not wait for a worker.
            return novice.choose(position, Random(seed))
        seconds = share * self.move_seconds / (3 if position.leather_owed else 1)
        claim = Claim(person, Purpose.MOVE)
        return await self._pool.run(claim, jobs.choose, position, level, seconds, seed)
