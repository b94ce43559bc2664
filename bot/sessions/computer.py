"""The computer at the table: its moves, its hints, and its review of an ended game."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import asdict, dataclass
from random import Random

from bot.sessions import searches, workers
from bot.sessions.draft import Draft
from bot.sessions.game import Game, Intent
from bot.sessions.ledger import Ledger
from bot.sessions.refusals import Refusal, Why
from engine.records import parse_move
from engine.search.answers import Advice, Verdict

_NOTICEABLE = 0.01  # a smaller loss of winning chance is within the search's noise


@dataclass(frozen=True)
class Review:
    game: Game
    verdicts: list[Verdict]

    @property
    def chances(self) -> list[float]:
        """Seat 0's winning chance before each move, and at the end if the game was played out."""
        winner = self.game.position.winner
        return [v.chance for v in self.verdicts] + ([] if winner is None else [1.0 - winner])

    def cost(self, index: int) -> float:
        return self.verdicts[index].best_chance - self.verdicts[index].played_chance

    def costliest(self, seat: int) -> list[int]:
        """The indices of a player's three costliest moves, the worst first."""
        own = [
            index
            for index, effect in enumerate(self.game.history.effects)
            if effect.seat == seat
            and effect.move != self.verdicts[index].best
            and self.cost(index) >= _NOTICEABLE
        ]
        return sorted(own, key=self.cost, reverse=True)[:3]


class Computer:
    move_seconds = 1.0
    review_seconds = 0.25

    def __init__(self, ledger: Ledger, pool: workers.Workers, random: Random) -> None:
        self._ledger = ledger
        self._pool = pool
        self._random = random

    async def move(self, game_id: int) -> Game | None:
        """Make one move, if the computer is to move. A takeback during the search voids it."""
        game = await self._ledger.load(game_id)
        if not game.computer_to_move:
            return None
        seconds = self.move_seconds / (3 if game.position.leather_owed else 1)
        move = await self._pool.run(
            workers.MOVE,
            seconds,
            searches.choose,
            game.position.as_seen(),
            game.row.level,
            self._random.getrandbits(31),
        )

        def edit(draft: Draft) -> None:
            if draft.game.live and draft.row.step == game.row.step:
                draft.play(move)

        return await self._ledger.change(game_id, edit)

    async def hint(self, intent: Intent) -> tuple[Game, Advice]:
        game = await self._ledger.find(intent)
        if not game.row.level:
            raise Refusal(Why.SOLO_ONLY)
        if Draft(game, 0).seat(intent.user) != game.position.mover:
            raise Refusal(Why.NOT_YOUR_TURN, user=game.mover)
        seen = game.position.as_seen()
        return game, await self._pool.run(workers.HINT, self.move_seconds, searches.advise, seen)

    async def review(
        self, intent: Intent, progress: Callable[[int, int], Awaitable[None]]
    ) -> Review:
        """Judge every move of an ended game, once; later calls read the stored review."""
        game = await self._ledger.find_over(intent)
        record, games = game.history.record, self._ledger.store.games
        if not record.moves:
            raise Refusal(Why.NOTHING_TO_REVIEW)
        # Negative, to stay apart from the lock under which the game itself changes.
        async with self._ledger.lock(-game.row.id):
            if stored := await games.review(game.row.id):
                fields = json.loads(stored)
                return Review(
                    game, [Verdict(**f | {"best": parse_move(f["best"])}) for f in fields]
                )
            verdicts: list[Verdict] = []
            # One job for each move, so that a waiting game never waits for a whole review.
            for position, move in zip(record.positions(), record.moves, strict=False):
                await progress(len(verdicts), len(record.moves))
                verdicts.append(
                    await self._pool.run(
                        workers.REVIEW,
                        self.review_seconds,
                        searches.judge,
                        position.as_seen(),
                        move,
                    )
                )
            fields = [asdict(verdict) | {"best": str(verdict.best)} for verdict in verdicts]
            await games.save_review(game.row.id, json.dumps(fields))
        return Review(game, verdicts)
