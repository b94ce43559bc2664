"""The computer as a coach: hints, reviews, and the price of an answer to a puzzle."""

from collections.abc import Callable

from bot.features.coach.refusals import SoloOnly
from bot.features.coach.rules import Review, ReviewedGame
from bot.features.coach.service.reviews import Reviews
from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.model.terms import OriginKind
from bot.game.runtime import workers
from bot.game.runtime.fair_shares import Claim, Purpose
from bot.game.runtime.waiting_line import WaitingLine
from bot.game.services import Services
from bot.game.services.games import aided, readable, seat_at_table
from bot.game.services.refusals import NotYourTurn
from engine.moves import Move
from engine.position import Position
from engine.search import jobs
from engine.search.answers import FIRST_LOOK, Assessment, Hint

# For each worker. At half a minute each, the last ends well within its interaction's life.
_REVIEWS_IN_LINE = 12


class Coach:
    seconds = FIRST_LOOK

    def __init__(self, services: Services, pool: workers.Workers) -> None:
        self._games = services.games
        self._reviews = services.of(Reviews)
        self._pool = pool
        self._line = WaitingLine(_REVIEWS_IN_LINE * len(pool.all), width=len(pool.all))

    async def hint(self, intent: Intent) -> tuple[Game, Hint]:
        game = aided(readable(await self._games.find(intent)))
        if not game.level:
            raise SoloOnly
        if seat_at_table(game, intent.user) != game.position.mover:
            raise NotYourTurn(mover=game.seats[game.position.mover], game=0)
        if game.origin.kind is OriginKind.CONTINUED:
            await self._reviews.check_not_in_play(intent.user, game.history.record, steered=True)
        claim = Claim(intent.user, Purpose.HINT)
        return game, await self._pool.run(claim, jobs.hint, game.position.as_seen(), self.seconds)

    async def review(
        self,
        person: int,
        reviewed: ReviewedGame,
        in_line: Callable[[int], None],
        progress: Callable[[int, int], None],
    ) -> Review:
        """Judge every move, once. Reviews are made in turn, and a person has one place in line.

        `in_line` is told the place in line, if there is a wait, and `progress` the moves done
        and the moves in all.
        """
        async with self._line.own_turn(person):
            # The person's earlier request may have been for the same game.
            if review := await self._reviews.explained(reviewed):
                return review
            async with self._line.turn(in_line):
                # So may that of someone ahead in the line.
                review = await self._reviews.explained(reviewed)
                return review or await self._judge(person, reviewed, progress)

    async def _judge(
        self, person: int, reviewed: ReviewedGame, progress: Callable[[int, int], None]
    ) -> Review:
        moves = reviewed.record.moves
        found: list[Assessment] = []
        # One job for each move, so that a waiting game never waits for a whole review.
        for position, move in zip(reviewed.positions, moves, strict=False):
            progress(len(found), len(moves))
            found.append(await self._assess(Claim(person, Purpose.REVIEW), position, move))
        review = Review(reviewed, found)
        await self._reviews.save(review)
        return review

    async def price(self, person: int, review: Review, index: int, answer: Move) -> Assessment:
        """Of another move in place of the one that was played."""
        if known := review.price_known(index, answer):
            return known
        position = review.reviewed.positions[index]
        position.play(answer)
        return await self._assess(Claim(person, Purpose.HINT), position, answer)

    async def _assess(self, claim: Claim, position: Position, move: Move) -> Assessment:
        return await self._pool.run(claim, jobs.assess, position.as_seen(), move, self.seconds)
