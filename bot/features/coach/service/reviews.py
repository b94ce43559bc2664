"""What may be reviewed, and by whom; and the reviews that are stored. Each is searched once."""

import asyncio
from dataclasses import replace

from bot.db.soundness import LARGEST_ID
from bot.features.coach.queries.in_play import InPlayQueries
from bot.features.coach.queries.reviews import ReviewQueries
from bot.features.coach.refusals import DealInPlay, NothingToReview, RecordGone
from bot.features.coach.rules import Review, ReviewedGame, Source, SourceKind
from bot.game.model.intent import Intent
from bot.game.model.likeness import are_alike, neighbours, offer_key
from bot.game.model.seats import Open, Person, Seats
from bot.game.model.settings import OUTSIDE_SERVERS
from bot.game.model.terms import OriginKind
from bot.game.services import Services
from bot.game.services.games import readable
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
            reviewed = await self._upload(intent.user, source)
        else:
            intent = replace(intent, game=source.number) if source else intent
            reviewed = ReviewedGame.of_game(readable(await self._games.find_over(intent)))
        # A deal that the bot shuffled can't have been steered to another game's position.
        steered = reviewed.game is None or reviewed.game.origin.kind is OriginKind.CONTINUED
        await self._check(intent.user, reviewed.record, steered=steered)
        return reviewed

    async def _upload(self, user: int, source: Source) -> ReviewedGame:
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
        await self._queries.save(review.reviewed.source, review.assessments, losses)


def _is_among(deal: Deal, circles: list[str]) -> bool:
    """Whether it is one of these stored circles, even if it is turned or partly shuffled."""
    own = {(str(one), str(other)) for one, other in neighbours(deal.circle)}
    return any(len(own & neighbours(circle.split())) >= _SAME_NEIGHBOURS for circle in circles)
