"""Whether and when a player is called: alerts by direct message, and quiet hours."""

from collections.abc import Callable, Sequence

from bot.game.model.clock import Hold
from bot.game.model.game import Game
from bot.game.model.pace import Alarm
from bot.game.model.playable_time import Now
from bot.game.model.posts import Post, PostKind, StoredGame, personal_posts
from bot.game.model.settings import Pings, Reach
from bot.game.services.preferences import PreferenceCache
from bot.game.store.hooks import Hooks


class Alerts:
    def __init__(
        self, preferences: PreferenceCache, hooks: Sequence[Hooks], now: Callable[[], float]
    ) -> None:
        self._preferences = preferences
        self._hooks = hooks
        self._now = now

    async def with_posts(self, stored: StoredGame, now: Now) -> StoredGame:
        """A player gets a ping and a warning of their own when they first need them."""
        game = stored.game
        seats = {game.turn.ping.seat} if game.turn.ping else set()
        if game.clock.rung:
            seats |= {0, 1} if game.clock.rung >= Alarm.LATE else {game.position.mover}
        for seat in seats:
            _, ping, warning = personal_posts(seat)
            if stored.post(ping.number) is None and await self.is_wanted(stored, ping):
                stored = stored.with_posts(ping, warning)
        if Hold.WARNING in game.clock.holds and not await self._will_be_warned(stored):
            return stored.with_game(game.with_clock(game.clock.warned(now)))
        return stored

    async def _will_be_warned(self, stored: StoredGame) -> bool:
        """A guest, who has no clock to lose on, may have turned direct messages off."""
        warnings = (p for p in stored.posts if p.kind is PostKind.WARNING and stored.stops_clock(p))
        return any([await self.is_wanted(stored, post) for post in warnings])

    async def is_wanted(self, stored: StoredGame, post: Post) -> bool:
        """Settings decide only about a direct message that points to a table somewhere else."""
        table = stored.table_of(post.seat)
        if post.seat is None or table.seat == post.seat:
            return True
        if (user := stored.game.users[post.seat]) is None:
            return False
        return (await self._preferences.of(user)).direct_alerts.cover(
            guest=not table.place.can_post
        )

    async def needs_the_chat(self, stored: StoredGame, seat: int) -> bool:
        """Tell whether only a new message in a guest's chat can call this player, and may now."""
        game = stored.game
        if game.level or not game.live or not stored.is_guest:
            return False
        chosen = await self._preferences.of(game.users[seat])
        messaged = chosen.reach is Reach.OPEN and chosen.direct_alerts.cover(guest=True)
        return not (messaged or chosen.pings is Pings.NEVER or await self._ping_waits(game, seat))

    async def _ping_waits(self, game: Game, seat: int) -> float | None:
        """A ping for someone who is looking is put off, not dropped, since they may have gone."""
        return await self.quiet_until(game, seat) or await self.looks_until(game, seat)

    async def looks_until(self, game: Game, seat: int) -> float | None:
        """Return until when a player counts as having the game before them, outside Discord."""
        for hooks in self._hooks:
            if until := await hooks.looks_until(game, seat, self._now()):
                return until
        return None

    async def quiet_until(self, game: Game, seat: int) -> float | None:
        """The end of a player's quiet hours, if those are under way. Quick games ignore them."""
        hours = (await self._preferences.of(game.users[seat])).quiet_hours
        return hours.until(self._now()) if hours and not game.terms.pace.quick else None

    async def put_off_until(self, game: Game, post: Post) -> float | None:
        """When a post may be sent, if not now."""
        owed = post.kind in (PostKind.PING, PostKind.WARNING) and post.nonce is not None
        if not (seats := post.called(game) if owed else ()):
            return None
        if post.kind is PostKind.PING:
            return await self._ping_waits(game, seats[0])
        until = await self.quiet_until(game, seats[0])
        if until is None or Hold.WARNING not in game.clock.holds:
            return until
        # The alarms wait for this warning, so hours that were set during the turn don't count.
        hours = game.turn.quiet_hours[game.position.mover]
        end = hours.until(self._now()) if hours else None
        return end and min(end, until)

    async def is_hushed(self, game: Game, table: Post) -> bool:
        """In direct messages any new message notifies, even a table that only moves down."""
        if table.seat is None:
            return False
        moves_down = game.live and table.message_id is not None
        return moves_down or await self.quiet_until(game, table.seat) is not None

    async def to_notify(self, game: Game, post: Post) -> list[int | None]:
        """The people whom a ping or a warning may notify now."""
        return await self.awake(game, post.called(game))

    async def awake(self, game: Game, seats: tuple[int, ...]) -> list[int | None]:
        """Of the people in these seats, those who are not in their quiet hours."""
        return [game.users[seat] for seat in seats if not await self.quiet_until(game, seat)]
