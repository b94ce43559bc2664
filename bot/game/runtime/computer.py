"""The computer at the table. Its seconds are amounts of work, so load never weakens it."""

from functools import partial
from random import Random

from bot.game.model.game import Game
from bot.game.model.outbox import Change
from bot.game.runtime.fair_shares import Claim, Purpose
from bot.game.runtime.workers import Workers
from bot.game.services import Services
from engine.moves import Move
from engine.position import Position
from engine.search import jobs
from engine.search.levels import number_of
from engine.search.novices import novice_at


class ComputerPlayer:
    move_seconds = 1.0  # the expert's

    def __init__(self, services: Services, workers: Workers) -> None:
        self._services = services
        self.workers = workers

    def must_wait(self, game: Game) -> bool:
        """Whether its move waits for the search to be compiled."""
        if not (game.computer_to_move and self.workers.compiling):
            return False
        return novice_at(game.position, number_of(game.level or "")) is None

    async def move(self, game: Game) -> Change:
        """Make one move in a game where the computer is to move. A takeback meanwhile voids it."""
        move = await self._move_in(game)
        return await self._services.turns.play_for_computer(game.id, game.turn.step, move)

    async def _move_in(self, game: Game) -> Move:
        person = game.users[1 - game.position.mover]
        choose = partial(self.choose, person, game.position, number_of(game.level or ""))
        for hooks in self._services.store.hooks:
            if (move := await hooks.computer_move(game, choose)) is not None:
                return move
        return await choose(self._services.random.getrandbits(31))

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
        return await self.workers.run(claim, jobs.choose, position, level, seconds, seed)
