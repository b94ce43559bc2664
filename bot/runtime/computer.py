"""The computer at the table: its moves, its hints, and its review of an ended game."""

from collections.abc import Callable
from random import Random

from bot.model.events import Change
from bot.model.game import Game
from bot.model.intent import Intent
from bot.model.refusals import Refusal, Why
from bot.model.review import Review
from bot.queues import QueueFull, Queues
from bot.runtime import searches, workers
from bot.services import Services
from bot.services.games import readable, seat_at_table
from engine.search.answers import Advice, Verdict

# For each worker. At about ten seconds each, the last ends well within its interaction's life.
_REVIEWS_IN_LINE = 12


class Computer:
    move_seconds = 1.0
    review_seconds = 0.25

    def __init__(self, services: Services, pool: workers.Workers, random: Random) -> None:
        self._services = services
        self._pool = pool
        self._random = random
        self._reviews = Queues(_REVIEWS_IN_LINE * len(pool.all), width=len(pool.all))

    async def move(self, game: Game) -> Change:
        """Make one move in a game where the computer is to move. A takeback meanwhile voids it."""
        move = await self._pool.run(
            workers.MOVE,
            self.move_seconds / (3 if game.position.leather_owed else 1),
            searches.choose,
            game.position.as_seen(),
            game.level,
            self._random.getrandbits(31),
        )
        return await self._services.turns.play_for_computer(game.id, game.turn.step, move)

    async def hint(self, intent: Intent) -> tuple[Game, Advice]:
        game = readable(await self._services.games.find(intent))
        if not game.level:
            raise Refusal(Why.SOLO_ONLY)
        if seat_at_table(game, intent.user) != game.position.mover:
            raise Refusal(Why.NOT_YOUR_TURN, who=game.seats[game.position.mover])
        seen = game.position.as_seen()
        return game, await self._pool.run(workers.HINT, self.move_seconds, searches.advise, seen)

    async def review(
        self, intent: Intent, in_line: Callable[[int], None], progress: Callable[[int, int], None]
    ) -> Review:
        """Judge every move of an ended game, once. Reviews are made in the order asked for.

        `in_line` is told the place in line, if there is a wait, and `progress` the moves done
        and the moves in all.
        """
        game, stored = (
            readable(await self._services.games.find_over(intent)),
            self._services.reviews,
        )
        if not game.history.effects:
            raise Refusal(Why.NOTHING_TO_REVIEW)
        if review := await stored.of(game):
            return review
        try:
            async with self._reviews.turn(in_line=in_line):
                # Someone ahead in the line may have asked for the same game.
                if not (review := await stored.of(game)):
                    review = Review(game, await self._judged(game, progress))
                    await stored.save(review)
                return review
        except QueueFull:
            raise Refusal(Why.LINE_FULL) from None

    async def _judged(self, game: Game, progress: Callable[[int, int], None]) -> list[Verdict]:
        record, seconds = game.history.record, self.review_seconds
        verdicts: list[Verdict] = []
        # One job for each move, so that a waiting game never waits for a whole review.
        for position, move in zip(record.positions(), record.moves, strict=False):
            progress(len(verdicts), len(record.moves))
            seen = position.as_seen()
            verdicts.append(
                await self._pool.run(workers.REVIEW, seconds, searches.judge, seen, move)
            )
        return verdicts
