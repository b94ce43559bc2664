"""The queue across servers: joining and leaving it, and making games of those who wait."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from bot.model.events import Change
from bot.model.game import Game
from bot.model.intent import Intent
from bot.model.pace import Pace
from bot.model.posts import Place, Post, PostKind, Posts, personal_posts
from bot.model.queue import NEAR, Seeker
from bot.model.refusals import Refusal, Why
from bot.model.seats import Person
from bot.model.settings import OUTSIDE_SERVERS
from bot.model.terms import QUEUE_POOL, Origin, OriginKind, Scope, Terms
from bot.services.games import Games
from bot.services.venue import check_room, own_games
from bot.services.writer import ATTEMPTS, Writer
from bot.store import Store, skill
from bot.store.errors import Conflict
from engine import variants
from engine.position import Deal


class Joined(NamedTuple):
    seeker: Seeker
    replaced: Seeker | None  # their earlier place, whose message still stands
    change: Change | None  # their game, if it has begun


class Pairing:
    """Everyone joins first and looks afterwards, so of two who come at once, one sees the other.

    A game is made in the transaction that takes both out of the queue, so nobody gets two.
    """

    def __init__(
        self,
        store: Store,
        games: Games,
        writer: Writer,
        now: Callable[[], float],
        random: Random,
        enabled: bool,
    ) -> None:
        self._store = store
        self._queue = store.queue
        self._games = games
        self._writer = writer
        self._now = now
        self._random = random
        self.enabled = enabled

    async def check(self, user: int) -> None:
        """Refuse someone who could not join, before anything is sent to them."""
        if not self.enabled:
            raise Refusal(Why.QUEUE_OFF)
        check_room(own_games(user, None, await self._games.open_for(user)), None, OUTSIDE_SERVERS)

    async def join(
        self, intent: Intent, variant: str, pace: Pace, channel: int, message_id: int
    ) -> Joined:
        """The message is one that has just been sent to this person's direct messages."""
        async with self._writer.as_person(intent.user, intent.action):
            box = variants.load(variant).box
            known = await self._store.standings.rating(QUEUE_POOL, box, intent.user)
            rating = known.rating if known else skill.shown(skill.NEW.mu)
            seeker = Seeker(intent.user, variant, pace, rating, channel, message_id, self._now())
            replaced = await self._queue.of(intent.user)
            await self._queue.recognise(intent.user)
            await self._queue.add(seeker, intent.action)
        return Joined(seeker, replaced, await self._pair(seeker, within=NEAR))

    async def leave(self, user: int) -> Seeker | None:
        """Returns their place, if they were still waiting."""
        seeker = await self._queue.of(user)
        return seeker if seeker and await self._queue.remove(seeker) else None

    async def place_of(self, user: int) -> Seeker | None:
        return await self._queue.of(user)

    async def lengths(self) -> dict[tuple[str, str], int]:
        return await self._queue.lengths()

    async def serve_due(self, most: int) -> tuple[list[Change], list[Seeker]]:
        """Pair those who have stopped being choosy. Also returns those who waited in vain."""
        changes, lapsed = [], []
        for seeker in await self._queue.due(self._now(), most):
            if seeker.expires_at <= self._now() or not self.enabled:
                lapsed += [seeker] if await self._queue.remove(seeker) else []
            elif change := await self._pair(seeker):
                changes.append(change)
            else:
                # Whoever comes later finds them.
                await self._queue.put_off(seeker, seeker.expires_at)
        return changes, lapsed

    async def _pair(self, seeker: Seeker, within: float = float("inf")) -> Change | None:
        for _ in range(ATTEMPTS):
            other = await self._queue.nearest(seeker, self._now())
            if other is None or abs(other.rating - seeker.rating) > within:
                break
            try:
                return await self._start(*self._random.sample([seeker, other], 2))
            except Conflict:
                if await self._queue.of(seeker.user_id) != seeker:
                    break
        return None

    async def _start(self, *pair: Seeker) -> Change:
        first, second = pair
        game = Game.new(
            Terms(pace=first.pace, rated=True),
            (Person(first.user_id), Person(second.user_id)),
            Deal.shuffled(variants.load(first.variant), self._random),
            Origin(OriginKind.QUEUE, 0, self._now(), seats_drawn=True),
            Scope.of_players(QUEUE_POOL),
        )
        return await self._writer.create(game, _posts(0, first) + _posts(1, second), paired=pair)

    async def avoid(self, intent: Intent) -> int:
        """Never again pair this person with their opponent in a game. Returns the opponent."""
        game = await self._games.find_started(intent)
        if not game.from_queue:
            raise Refusal(Why.NOT_FROM_QUEUE)
        if (other := game.users[1 - game.users.index(intent.user)]) is None:
            raise Refusal(Why.OPPONENT_FORGOTTEN)
        await self._queue.avoid(intent.user, other, game.id)
        return other

    async def avoided_by(self, user: int) -> int:
        return await self._queue.avoided_by(user)

    async def avoid_nobody(self, user: int) -> None:
        await self._queue.avoid_nobody(user)
        if seeker := await self._queue.of(user):
            await self._queue.put_off(seeker, seeker.choosy_until)


def _posts(seat: int, seeker: Seeker) -> Posts:
    place, message_id = Place(None, seeker.channel_id), seeker.message_id
    waiting = Post(message_id, PostKind.STALE, place, message_id=message_id, seat=seat)
    return *personal_posts(seat, seeker.channel_id), waiting
