"""What may be reviewed, and by whom; and the reviews that are stored. Each is searched once."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from bot.model import daily
from bot.model.intent import Intent
from bot.model.likeness import neighbours, offer_key
from bot.model.refusals import Refusal, Why
from bot.model.review import Review, Shelf, Source, Subject
from bot.model.seats import Open, Person, Seats
from bot.model.settings import OUTSIDE_SERVERS
from bot.model.terms import OriginKind
from bot.services.games import Games, readable
from bot.store import Store
from engine import records
from engine.position import Deal
from engine.records import Record

_TELLING = 8  # two deals hardly ever begin with so many of the same patches
_OPENING = 4
_SAME_NEIGHBOURS = 10  # by chance, two deals have so many about once in ten million times
_LARGEST_ID = 2**63 - 1


class Reviews:
    def __init__(self, store: Store, games: Games, now: Callable[[], float]) -> None:
        self._store = store
        self._games = games
        self._now = now

    async def subject(self, intent: Intent, source: Source | None = None) -> Subject:
        """The way to all that shows the engine's view of a game. By default, the intent's game."""
        if source and source.shelf is Shelf.UPLOADED:
            subject = await self._upload(intent.user, source)
        else:
            intent = replace(intent, game=source.number) if source else intent
            subject = Subject.of_game(readable(await self._games.find_over(intent)))
        # A deal that the bot shuffled can't have been steered to another game's position.
        steered = subject.game is None or subject.game.origin.kind is OriginKind.CONTINUED
        await self._check(intent.user, subject.record, steered=steered)
        return subject

    async def _upload(self, user: int, source: Source) -> Subject:
        found = source.number <= _LARGEST_ID and await self._store.reviews.upload(
            user, source.number
        )
        if not found:
            raise Refusal(Why.RECORD_GONE)
        seat, text = found
        seats: Seats = Person(user) if seat == 0 else Open(), Person(user) if seat == 1 else Open()
        return Subject(source, records.read_one(text), seats, OUTSIDE_SERVERS.theme)

    async def attach(self, intent: Intent, record: Record) -> Source:
        """Only the deal and the moves are kept."""
        await self._check(intent.user, record, steered=True)
        circles = await self._store.games.circles_in_play()
        if await asyncio.to_thread(_is_among, record.deal, circles):
            raise Refusal(Why.DEAL_IN_PLAY)
        players = record.headers.get("players", "").split()[:2]
        seat = players.index(str(intent.user)) if str(intent.user) in players else None
        text = str(Record(record.deal, record.moves))
        number = await self._store.reviews.add_upload(
            intent.user, seat, text, self._now(), intent.action
        )
        return Source(Shelf.UPLOADED, number)

    async def _check(self, user: int, record: Record, *, steered: bool) -> None:
        await self.check_not_in_play(user, record, steered=steered)
        if not record.moves:
            raise Refusal(Why.NOTHING_TO_REVIEW)

    async def check_not_in_play(self, user: int, record: Record, *, steered: bool) -> None:
        """Refuse today's daily deal, and any that two people are playing.

        A record can be edited, so one that is merely like the person's own game is refused too.
        So is one that may have been `steered`, and passes through anybody's present position.
        """
        deal = record.deal
        today = await self._store.daily.deal(daily.day_of(self._now()))
        if today and _alike(deal, today.deal):
            raise Refusal(Why.DAILY_STILL_OPEN, number=today.day)
        own = (each.game for each in await self._games.open_for(user) if not each.game.level)
        if any(_alike(deal, game.history.deal) for game in own):
            raise Refusal(Why.DEAL_IN_PLAY)
        if await self._store.games.is_dealt(deal.circle[:_TELLING]):
            raise Refusal(Why.DEAL_IN_PLAY)
        if steered and await self._is_reached(record):
            raise Refusal(Why.DEAL_IN_PLAY)

    async def _is_reached(self, record: Record) -> bool:
        store, today = self._store.games, daily.day_of(self._now())
        for game_id in await store.without_offer_key(today):
            if stored := await store.load(game_id):
                await store.fill_offer_key(game_id, offer_key(stored.game.position))
        return await store.is_at({*map(offer_key, record.positions())}, today)

    async def of(self, subject: Subject) -> Review | None:
        found = await self._store.reviews.load(subject.source)
        return Review(subject, found) if len(found) == len(subject.record.moves) else None

    async def save(self, review: Review) -> None:
        game = review.subject.game
        # Practice on a known position would flatter a player's trend.
        seats = () if game and game.origin.kind is OriginKind.CONTINUED else (0, 1)
        losses = {seat: review.losses(seat) for seat in seats if review.losses(seat).decisions}
        await self._store.reviews.save(review.subject.source, review.assessments, losses)


def _alike(one: Deal, other: Deal) -> bool:
    """By chance, two Express deals are so alike about once in 10,000 times."""
    shared = neighbours(one.circle) & neighbours(other.circle)
    alike = one.circle[:_OPENING] == other.circle[:_OPENING] or len(shared) > len(one.circle) // 2
    return alike and one.variant.box == other.variant.box


def _is_among(deal: Deal, circles: list[str]) -> bool:
    """Whether it is one of these stored circles, even if it is turned or partly shuffled."""
    own = {(str(one), str(other)) for one, other in neighbours(deal.circle)}
    return any(len(own & neighbours(circle.split())) >= _SAME_NEIGHBOURS for circle in circles)
