"""What may be reviewed, and by whom; and the reviews that are stored. Each is searched once."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from bot.model import daily
from bot.model.intent import Intent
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
        await self._check(intent.user, subject.record)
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
        await self._check(intent.user, record)
        players = record.headers.get("players", "").split()[:2]
        seat = players.index(str(intent.user)) if str(intent.user) in players else None
        text = str(Record(record.deal, record.moves))
        number = await self._store.reviews.add_upload(
            intent.user, seat, text, self._now(), intent.action
        )
        return Source(Shelf.UPLOADED, number)

    async def _check(self, user: int, record: Record) -> None:
        await self.check_not_in_play(user, record.deal)
        if not record.moves:
            raise Refusal(Why.NOTHING_TO_REVIEW)

    async def check_not_in_play(self, user: int, deal: Deal) -> None:
        """Refuse today's daily deal, and any that two people are playing.

        A record can be edited, so one that is merely like the person's own game is refused too.
        """
        today = await self._store.daily.deal(daily.day_of(self._now()))
        if today and _alike(deal, today.deal):
            raise Refusal(Why.DAILY_STILL_OPEN, number=today.day)
        own = (each.game for each in await self._games.open_for(user) if not each.game.level)
        if any(_alike(deal, game.history.deal) for game in own):
            raise Refusal(Why.DEAL_IN_PLAY)
        if await self._store.games.is_dealt(deal.circle[:_TELLING]):
            raise Refusal(Why.DEAL_IN_PLAY)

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
    shared = set(pairwise(one.circle)) & set(pairwise(other.circle))
    alike = one.circle[:_OPENING] == other.circle[:_OPENING] or len(shared) >= len(one.circle) // 2
    return alike and one.variant.box == other.variant.box
