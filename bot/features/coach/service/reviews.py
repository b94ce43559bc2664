"""What may be reviewed, and by whom; and the reviews that are stored. Each is searched once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from bot.db.errors import Repeated
from bot.db.soundness import LARGEST_ID
from bot.features.coach.queries.in_play import InPlayQueries
from bot.features.coach.queries.reviews import ReviewQueries
from bot.features.coach.refusals import DealInPlay, NothingToReview, RecordGone, SharedAlready
from bot.features.coach.rules import (
    RECENT_GAMES,
    Review,
    ReviewedGame,
    Source,
    SourceKind,
    Trend,
    trend,
)
from bot.game.model.game import Game, Status
from bot.game.model.intent import Intent
from bot.game.model.likeness import are_alike, neighbours, offer_key
from bot.game.model.seats import Open, Person, Seats
from bot.game.model.settings import OUTSIDE_SERVERS
from bot.game.model.terms import OriginKind
from bot.game.services import Services
from bot.game.services.games import readable
from bot.game.services.refusals import GameGone
from bot.game.words.refusals import Refusal
from engine import records
from engine.position import Deal
from engine.records import Record

_TELLING = 8  # two deals hardly ever begin with so many of the same patches
_SAME_NEIGHBOURS = 10  # by chance, two deals have so many about once in ten million times


class Reviews:
    def __init__(self, services: Services) -> None:
        self._queries = ReviewQueries(services.store.database, services.store.actions)
        self._in_play = InPlayQueries(services.store)
        self._store = services.store
        self._games = services.games
        self._now = services.now

    async def find(self, intent: Intent, source: Source | None = None) -> ReviewedGame:
        """The way to all that shows the engine's view of a game. By default, the intent's game."""
        if source and source.kind is SourceKind.UPLOADED:
            reviewed = await self.upload(intent.user, source)
        elif source or intent.server is None:
            intent = replace(intent, game=source.number) if source else intent
            reviewed = ReviewedGame.of_game(readable(await self._over(intent)))
        else:
            reviewed = ReviewedGame.of_game(readable(await self._games.find_over(intent)))
        await self.check(intent.user, reviewed)
        return reviewed

    async def _over(self, intent: Intent) -> Game:
        """A player's own games follow them into their practice and their direct messages."""
        with suppress(GameGone):
            game = (await self._games.load(intent.game)).game if intent.game else None
            if game and game.status is Status.OVER and intent.user in game.users:
                return game
        return await self._games.find_over(intent)

    async def check(self, user: int, reviewed: ReviewedGame) -> None:
        # A deal that the bot shuffled can't have been steered to another game's position.
        steered = reviewed.game is None or reviewed.game.origin.kind is OriginKind.CONTINUED
        await self._check(user, reviewed.record, steered=steered)

    async def upload(self, user: int, source: Source) -> ReviewedGame:
        """Unlike `find`, this does not `check` it."""
        found = source.number <= LARGEST_ID and await self._queries.upload(user, source.number)
        if not found:
            raise RecordGone
        seat, text = found
        seats: Seats = Person(user) if seat == 0 else Open(), Person(user) if seat == 1 else Open()
        return ReviewedGame(source, records.read_one(text), seats, OUTSIDE_SERVERS.theme)

    async def attach(self, intent: Intent, record: Record) -> Source:
        """Only the deal and the moves are kept."""
        await self._check(intent.user, record, steered=True)
        circles = await self._in_play.circles()
        if await asyncio.to_thread(_is_among, record.deal, circles):
            raise DealInPlay
        players = record.headers.get("players", "").split()[:2]
        seat = players.index(str(intent.user)) if str(intent.user) in players else None
        text = str(Record(record.deal, record.moves))
        number = await self._queries.add_upload(intent.user, seat, text, self._now(), intent.action)
        return Source(SourceKind.UPLOADED, number)

    async def _check(self, user: int, record: Record, *, steered: bool) -> None:
        await self.check_not_in_play(user, record, steered=steered)
        if not record.moves:
            raise NothingToReview

    async def check_not_in_play(self, user: int, record: Record, *, steered: bool) -> None:
        """Refuse a deal that a feature keeps secret, and any that two people are playing.

        A record can be edited, so one that is merely like the person's own game is refused too.
        So is one that may have been `steered`, and passes through anybody's present position.
        """
        deal = record.deal
        for hooks in self._store.hooks:
            await hooks.check_deal(deal, self._now())
        own = (each.game for each in await self._games.open_for(user) if not each.game.level)
        if any(are_alike(deal, game.history.deal) for game in own):
            raise DealInPlay
        if await self._in_play.is_dealt(deal.circle[:_TELLING]):
            raise DealInPlay
        if steered and await self._is_reached(record):
            raise DealInPlay

    async def _is_reached(self, record: Record) -> bool:
        for game_id in await self._in_play.without_offer_key(self._now()):
            if stored := await self._store.games.load(game_id):
                await self._in_play.fill_offer_key(game_id, offer_key(stored.game.position))
        return await self._in_play.is_at({*map(offer_key, record.positions())}, self._now())

    async def of(self, reviewed: ReviewedGame) -> Review | None:
        found = await self._queries.load(reviewed.source)
        return Review(reviewed, found) if len(found) == len(reviewed.record.moves) else None

    async def save(self, review: Review) -> None:
        game = review.reviewed.game
        # Practice on a known position would flatter a player's trend.
        seats = () if game and game.origin.kind is OriginKind.CONTINUED else (0, 1)
        losses = {seat: review.losses(seat) for seat in seats if review.losses(seat).decisions}
        to_practise = {seat: review.puzzles(seat) for seat in (0, 1)}
        await self._queries.save(review.reviewed.source, review.assessments, losses, to_practise)

    async def explained(self, reviewed: ReviewedGame) -> Review | None:
        review = await self.of(reviewed)
        return review if review and review.is_explained else None

    async def latest_of(self, user: int, count: int, *, reviewed: bool) -> list[ReviewedGame]:
        """Return a person's own games, the newest first. The coach may not be free to show them."""
        found = []
        for game_id in await self._queries.latest_games(user, count, reviewed=reviewed):
            with suppress(Refusal):
                game = readable((await self._games.load(game_id)).game)
                found += [ReviewedGame.of_game(game)] * (user in game.users)
        return found

    async def trend(self, user: int) -> Trend | None:
        """Among the games of the box that the person played last, whose points are comparable."""
        latest = await self.latest_of(user, RECENT_GAMES, reviewed=True)
        boxes = [each.record.deal.variant.box for each in latest]
        alike = (each for each, box in zip(latest, boxes, strict=True) if box == boxes[0])
        found = [review for each in alike if (review := await self.explained(each))]

        def work_out() -> Trend | None:
            return trend([[*r.decisions(r.seats_for(user)[0]).values()] for r in found])

        return await asyncio.to_thread(work_out)

    async def claim_post(self, intent: Intent, seat: int) -> None:
        """Refuse a second post in the same channel, for as long as actions are remembered."""
        await self._store.actions.claim(intent.action, self._now())
        try:
            post = f"review {intent.game} {seat} {intent.channel}"
            await self._store.actions.claim(post, self._now())
        except Repeated:
            raise SharedAlready from None

    @asynccontextmanager
    async def sending(self, game_id: int, seat: int) -> AsyncIterator[None]:
        """Refuse a second message to the opponent, unless the one within this fails."""
        if not await self._queries.note_sent(game_id, seat):
            raise SharedAlready
        try:
            yield
        except Exception:
            await self._queries.note_unsent(game_id, seat)
            raise


def _is_among(deal: Deal, circles: list[str]) -> bool:
    """Whether it is one of these stored circles, even if it is turned or partly shuffled."""
    own = {(str(one), str(other)) for one, other in neighbours(deal.circle)}
    return any(len(own & neighbours(circle.split())) >= _SAME_NEIGHBOURS for circle in circles)
