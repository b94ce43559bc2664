"""The queue across servers: joining and leaving it, and making games of those who wait."""

from typing import NamedTuple

from bot.db.errors import Conflict
from bot.features.queue.queries import QueueQueries, takings
from bot.features.queue.refusals import NotFromQueue, QueueOff
from bot.features.queue.rules import NEAR, QUICK, SLOW, GameKind, QueueEntry
from bot.features.ratings.queries.standings import StandingQueries
from bot.features.ratings.rules import skill
from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.model.outbox import Change
from bot.game.model.pace import Pace
from bot.game.model.posts import Place, Post, PostKind, personal_posts
from bot.game.model.seats import Person
from bot.game.model.settings import OUTSIDE_SERVERS
from bot.game.model.terms import QUEUE_POOL, Origin, OriginKind, Scope, Terms
from bot.game.services import Services
from bot.game.services.refusals import OpponentForgotten
from bot.game.services.venue import check_room, own_games
from bot.game.services.writer import ATTEMPTS
from engine import variants
from engine.position import Deal


class Joined(NamedTuple):
    replaced: QueueEntry | None  # their earlier place, whose message still stands
    change: Change | None  # their game, if it has begun


class Queue:
    """Everyone joins first and looks afterwards, so of two who come at once, one sees the other.

    A game is made in the transaction that takes both out of the queue, so nobody gets two.
    """

    def __init__(self, services: Services) -> None:
        self._queries = QueueQueries(services.store.database, services.store.actions)
        self._ratings = StandingQueries(services.store.database)
        self._games = services.games
        self._writer = services.writer
        self._now = services.now
        self._random = services.random
        self.enabled = services.has_queue

    def require_enabled(self) -> None:
        if not self.enabled:
            raise QueueOff

    async def check(self, user: int) -> None:
        """Refuse someone who could not join, before anything is sent to them."""
        self.require_enabled()
        check_room(own_games(user, None, await self._games.open_for(user)), None, OUTSIDE_SERVERS)

    async def join(
        self, intent: Intent, variant: str, pace: Pace, channel: int, message_id: int
    ) -> Joined:
        """The message is one that has just been sent to this person's direct messages."""
        async with self._writer.as_person(intent.user, intent.action):
            box = variants.load(variant).box
            known = await self._ratings.rating(QUEUE_POOL, box, intent.user)
            rating = known.rating if known else skill.shown(skill.NEW.mu)
            entry = QueueEntry(intent.user, variant, pace, rating, channel, message_id, self._now())
            replaced = await self._queries.of(intent.user)
            await self._queries.recognise(intent.user)
            await self._queries.add(entry, intent.action)
        return Joined(replaced, await self._pair(entry, within=NEAR))

    async def leave(self, user: int) -> QueueEntry | None:
        """Returns their place, if they were still waiting."""
        entry = await self._queries.of(user)
        return entry if entry and await self._queries.remove(entry) else None

    async def place_of(self, user: int) -> QueueEntry | None:
        return await self._queries.of(user)

    async def lengths(self, without: int | None = None) -> dict[GameKind, int]:
        """How many wait for each game, leaving one person out."""
        return await self._queries.lengths(without)

    async def is_worth_joining(self, user: int, kind: GameKind) -> bool:
        """Whether an opponent is there, or can be expected to come."""
        return kind in (QUICK, SLOW) or kind in await self.lengths(without=user)

    async def serve_due(self, most: int) -> tuple[list[Change], list[QueueEntry]]:
        """Pair those who have stopped being choosy. Also returns those who waited in vain."""
        changes = []
        lapsed = []
        for entry in await self._queries.due(self._now(), most):
            if entry.expires_at <= self._now() or not self.enabled:
                lapsed += [entry] if await self._queries.remove(entry) else []
            elif change := await self._pair(entry):
                changes.append(change)
            else:
                # Whoever comes later finds them.
                await self._queries.put_off(entry, entry.expires_at)
        return changes, lapsed

    async def _pair(self, entry: QueueEntry, within: float = float("inf")) -> Change | None:
        for _ in range(ATTEMPTS):
            other = await self._queries.nearest(entry, self._now())
            if other is None or abs(other.rating - entry.rating) > within:
                break
            try:
                return await self._start(self._random.sample([entry, other], 2))
            except Conflict:
                if await self._queries.of(entry.user_id) != entry:
                    break
        return None

    async def _start(self, pair: list[QueueEntry]) -> Change:
        first, second = pair
        game = Game.new(
            Terms(pace=first.pace, rated=True),
            (Person(first.user_id), Person(second.user_id)),
            Deal.shuffled(variants.load(first.variant), self._random),
            Origin(OriginKind.QUEUE, 0, self._now(), seats_drawn=True),
            Scope.of_players(QUEUE_POOL),
        )
        posts = _posts(0, first) + _posts(1, second)
        return await self._writer.create(game, posts, conditions=takings(pair))

    async def avoid(self, intent: Intent) -> int:
        """Never again pair this person with their opponent in a game. Returns the opponent."""
        game = await self._games.find_current_or_latest(intent)
        if not game.from_queue:
            raise NotFromQueue
        if (other := game.users[1 - game.users.index(intent.user)]) is None:
            raise OpponentForgotten
        await self._queries.avoid(intent.user, other, game.id)
        return other

    async def avoided_by(self, user: int) -> int:
        return await self._queries.avoided_by(user)

    async def avoid_nobody(self, user: int) -> None:
        await self._queries.avoid_nobody(user)
        if entry := await self._queries.of(user):
            await self._queries.put_off(entry, entry.choosy_until)


def _posts(seat: int, entry: QueueEntry) -> tuple[Post, ...]:
    place = Place(None, entry.channel_id)
    waiting = Post(entry.message_id, PostKind.STALE, place, message_id=entry.message_id, seat=seat)
    return *personal_posts(seat, entry.channel_id), waiting
