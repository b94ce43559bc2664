"""Delivery works through the outbox: it brings each post up to date, and has the computer move.

One delivery runs at a time for each post, and it shows the game as it then stands. So a burst of
changes is drawn once, and an older picture is never sent after a newer one. An item stays in the
database until it is delivered; whatever fails here, the scheduler starts again.
"""

import asyncio
import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from cachetools import LRUCache

from bot import metrics
from bot.db.errors import Unavailable
from bot.fair_locks import FairLocks, TooManyWaiting
from bot.game.model.clock import NOTICED, Hold
from bot.game.model.game import Game
from bot.game.model.outbox import Change, OutboxItem, OutboxKey, OutboxKind, table_differs
from bot.game.model.pace import DAY
from bot.game.model.posts import Post, PostKind, StoredGame
from bot.game.runtime.computer import ComputerPlayer
from bot.game.runtime.name_removal import NameRemoval
from bot.game.runtime.platform import OutOfReach, Platform, Show, Undelivered
from bot.game.runtime.tasks import Tasks
from bot.game.runtime.timer import Timer
from bot.game.services import Services
from bot.game.words.refusals import Refusal

log = logging.getLogger(__name__)

_SETTLE_WITHIN = 2.0
_TABLE_FIRST = 2.0  # seconds for which a ping waits for the table that it points to
_GIVE_UP_AFTER = DAY  # for an ended game; an open one is tried until it is abandoned
_LAST_OF_ALL = 30 * DAY  # by which a refused post is needed, since it will be refused again
_SIDE_POSTS = (PostKind.RESULT, PostKind.STARTER, PostKind.CORRECTION, PostKind.STALE)


@dataclass
class Delivery:
    _services: Services
    _platform: Platform
    _computer: ComputerPlayer
    _tasks: Tasks
    _timer: Timer

    def __post_init__(self) -> None:
        self._name_removal = NameRemoval(self._services, self._platform)
        self.queues = FairLocks(longest=30)
        self._waiting: dict[OutboxKey, OutboxItem] = {}  # started in the background, not yet served
        self._delivered: LRUCache[OutboxKey, int] = LRUCache(5000)  # the version
        # `settle` writes these down, many in one commit. A crash before that only repeats them.
        self._to_drop: dict[OutboxKey, OutboxItem] = {}
        self._to_demote: dict[OutboxKey, OutboxItem] = {}
        self._unshown: dict[OutboxKey, OutboxItem] = {}

    def send(self, change: Change) -> None:
        """Deliver a change in the background, its tables before the pings that point to them."""
        self._send_others(change, self.start(_of_tables(change)))

    def send_but_tables(self, change: Change) -> list[OutboxItem]:
        """Return the tables' items, for the caller to start when Discord's limits have room."""
        self._send_others(change, [])
        return _of_tables(change)

    async def send_now(self, change: Change, table: Post, show: Show) -> None:
        """Do as `send` does, but wait while `show` shows one table. Raise `Undelivered` if not."""
        shown: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        items = _of_tables(change)
        others = self.start(item for item in items if item.post != table.number)
        self._send_others(change, [shown, *others])
        try:
            for item in items:
                if item.post == table.number:
                    await self._serve_with(item, show)
        finally:
            shown.set_result(None)

    def _send_others(self, change: Change, tables: Sequence[asyncio.Future[None]]) -> None:
        self._timer.ring_within(_SETTLE_WITHIN)
        for item in change.outbox:
            if item.kind is OutboxKind.COMPUTER_TO_MOVE:
                self.start([item])
            elif item.kind is not OutboxKind.TABLE_CHANGED:
                self._tasks.spawn(f"game {item.game_id}", self._after(tables, item))

    async def _after(self, tables: Sequence[asyncio.Future[None]], item: OutboxItem) -> None:
        if tables:
            await asyncio.wait(tables, timeout=_TABLE_FIRST)
        self.start([item])

    def start(self, items: Iterable[OutboxItem]) -> list[asyncio.Task[None]]:
        """Deliver items in the background. Those that wait for one post share one delivery."""
        started = []
        for item in items:
            if waiting := self._waiting.get(item.key):
                self._waiting[item.key] = max(waiting, item, key=lambda each: each.version)
            elif not (item.kind is OutboxKind.COMPUTER_TO_MOVE and self._tasks.closing):
                self._waiting[item.key] = item
                serving = self._serve_next(item.key)
                started.append(self._tasks.spawn(f"game {item.game_id}", serving))
        return started

    def is_busy_with(self, item: OutboxItem) -> bool:
        return bool(self.queues.length(item.key))

    async def catch_up(self, game_id: int, channel: int) -> None:
        """Make sure that a table shows the present position, after a tap on an old one."""
        shown = self._services.shown_steps
        items = await self._services.outbox.of_game(game_id)
        behind = [item for item in items if self._delivered.get(item.key, -1) < item.version]
        self.start(item for item in behind if not self.is_busy_with(item))
        game = (await self._services.games.load(game_id)).game
        table = game_id, channel
        sure = shown.message_of(table) is not None and shown.step_of(table) == game.turn.step
        if game.live and not sure and not behind:
            self.send(await self._services.posts.redraw(game_id))

    async def settle(self) -> None:
        """Write down what has been delivered, and what was refused."""
        last = self._services.now() + _LAST_OF_ALL
        delivered = [*self._to_drop.values()]
        refused = [(item, last) for item in self._to_demote.values()]
        unshown = [*self._unshown.values()]
        for noted in (self._to_drop, self._to_demote, self._unshown):
            noted.clear()
        await self._services.outbox.settle(delivered, refused, unshown)

    async def _serve_next(self, key: OutboxKey) -> None:
        try:
            async with self.queues.turn(key):
                await self._serve(self._waiting.pop(key), self._platform.show)
        except TooManyWaiting:
            del self._waiting[key]  # those in the queue will show it

    async def _serve_with(self, item: OutboxItem, show: Show) -> None:
        try:
            async with self.queues.turn(item.key):
                await self._serve(item, show)
        except TooManyWaiting:
            raise Undelivered("too many changes are waiting to be shown") from None

    async def _serve(self, item: OutboxItem, show: Show) -> None:
        version = self._delivered.get(item.key, -1)
        if version < item.version:
            if (stored := await self._subject(item)) is None:
                return
            version = stored.game.version
            if item.kind is OutboxKind.COMPUTER_TO_MOVE:
                if stored.game.computer_to_move:
                    self.send(await self._computer.move(stored.game))
            elif item.kind is OutboxKind.NAME_FORGOTTEN:
                if not await self._remove_name(item):
                    self._timer.ring_within(_SETTLE_WITHIN)
                    return
            elif post := stored.post(item.post):
                if await self._put_off(item, stored, post):
                    return
                try:
                    version = await self._show(item, stored, post, show)
                except OutOfReach:
                    self._unshown[item.key] = item
                    self._timer.ring_within(_SETTLE_WITHIN)
                    return
        self._delivered[item.key] = version
        self._to_drop[item.key] = replace(item, version=version)
        self._timer.ring_within(_SETTLE_WITHIN)

    async def _subject(self, item: OutboxItem) -> StoredGame | None:
        """Return an item's game. If it has none, set it aside, or it would be tried for ever."""
        with suppress(Refusal):
            stored = await self._services.games.load(item.game_id, version=item.version)
            if stored.game.version >= item.version:
                return stored
        await self._services.outbox.set_aside(item)
        return None

    async def _remove_name(self, item: OutboxItem) -> bool:
        """Return whether the name is gone. It waits for any message that may still have it."""
        others = await self._services.outbox.of_game(item.game_id)
        if any(self.is_busy_with(other) for other in others if other.key != item.key):
            return False
        return await self._name_removal.serve(item, await self._services.games.load(item.game_id))

    async def _put_off(self, item: OutboxItem, stored: StoredGame, post: Post) -> bool:
        """Keep a ping or a warning while its player needs none. Return whether it waits."""
        if (until := await self._services.alerts.put_off_until(stored.game, post)) is None:
            return False
        await self._services.outbox.put_off(item, until)
        self.send(await self._services.posts.retire_message(item.game_id, post))
        if post.kind is PostKind.WARNING and stored.stops_clock(post):
            self.send(await self._services.clocks.mover_unreachable(item.game_id))
        return True

    async def _show(self, item: OutboxItem, stored: StoredGame, post: Post, show: Show) -> int:
        """Show a post, and return the version on show. A failure may hold the mover's clock."""
        game = stored.game
        began = self._services.time.of(game)
        # This comes first, since showing a table overwrites what it showed.
        unseen = post.kind is PostKind.TABLE and await self._shows_an_earlier_turn(game, post)
        try:
            if post.kind is PostKind.TABLE:
                return await self._show_table(stored, post, show, unseen)
            await show(stored, post)
        except (Unavailable, OutOfReach):
            raise
        except Exception as error:
            metrics.SHOW_FAILURES.inc()
            failure = error if isinstance(error, Undelivered) else Undelivered(error)
            hopeless = game.outcome and began.wall - item.raised_at > _GIVE_UP_AFTER
            if hopeless or (failure.refused and _is_spare(post)):
                await self._do_without(stored, post, failure)
                return game.version
            if failure.refused:
                self._to_demote[item.key] = item
            if post.kind in (PostKind.TABLE, PostKind.WARNING) and stored.stops_clock(post):
                since = game.clock.started_at if unseen else began.played
                await self._hold_clock(game.id, post, failure, since)
            raise
        return game.version

    async def _do_without(self, stored: StoredGame, post: Post, failure: Undelivered) -> None:
        """Give a post up. A player who can't get a warning has their table, which counts down."""
        game = stored.game
        posts = self._services.posts
        if post.kind is PostKind.WARNING and game.live:
            if game.clock.timed and stored.stops_clock(post):
                table = stored.table_of(post.seat)
                await self.send_now(await posts.redraw(game.id), table, self._platform.show)
            self.send(await posts.waive_warning(game.id, post))
        # Many people keep their direct messages closed, which is no fault.
        level = logging.WARNING if post.seat is None else logging.INFO
        log.log(level, "game %d: its %s is given up: %s", game.id, post.kind, failure)

    async def _hold_clock(
        self, game_id: int, post: Post, failure: Undelivered, since: float
    ) -> None:
        if post.kind is PostKind.WARNING:
            await self._services.clocks.warning_failed(game_id)
        elif not failure.unwanted:  # closing one's direct messages wins no time
            await self._services.clocks.table_failed(game_id, post, since)
        if failure.refused and post.seat is not None:
            self.send(await self._services.clocks.mover_unreachable(game_id))

    async def _shows_an_earlier_turn(self, game: Game, table: Post) -> bool:
        await self._services.shown_steps.recall(game, table)
        step = self._services.shown_steps.step_of((game.id, table.place.channel))
        never_shown = table.shown_version < game.turn.since_version
        return never_shown and step is not None and 0 <= step < game.turn.step

    async def _show_table(self, stored: StoredGame, post: Post, show: Show, unseen: bool) -> int:
        with metrics.SHOW_SECONDS.time():
            shown = await show(stored, post)
        now = await self._services.games.load(shown.id)
        clock = now.game.clock
        waited = self._services.time.of(now.game).played - clock.started_at
        belated = unseen and clock.timed and waited >= NOTICED
        if belated and await self._services.alerts.looks_until(shown, shown.position.mover):
            belated = False  # they have seen their turn elsewhere
        if (belated or Hold.TABLE in clock.holds) and now.stops_clock(post):
            self.send(await self._services.clocks.table_shown(shown, for_the_first_time=belated))
        if self._services.shared and table_differs(shown, now.game, post.seat):
            # Another process may have shown the newer state just before this older one.
            newer = now.post(post.number) or post
            return await self._show_table(now, newer, self._platform.show, unseen=False)
        return shown.version


def _is_spare(post: Post) -> bool:
    """Tell whether a game can do without this post, if Discord refuses it."""
    return post.kind in _SIDE_POSTS or (post.seat is not None and post.kind is not PostKind.TABLE)


def _of_tables(change: Change) -> list[OutboxItem]:
    return [item for item in change.outbox if item.kind is OutboxKind.TABLE_CHANGED]
