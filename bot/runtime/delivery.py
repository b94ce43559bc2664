"""Delivering events: bringing each post up to date, and having the computer move.

One delivery runs at a time for each post, and it shows the game as it then stands. So a burst of
changes is drawn once, and an older picture is never sent after a newer one. An event stays in the
database until it is delivered; whatever fails here, the scheduler starts again.
"""

import asyncio
import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cachetools import LRUCache

from bot import metrics
from bot.model.clock import DAY, Hold
from bot.model.events import Change, Event, EventKey, EventKind, table_differs
from bot.model.posts import Post, PostKind, StoredGame
from bot.model.refusals import Unavailable
from bot.queues import QueueFull, Queues
from bot.runtime.computer import Computer
from bot.runtime.platform import Platform, Show, Undelivered
from bot.runtime.tasks import Tasks
from bot.runtime.timer import Timer
from bot.services import Services

log = logging.getLogger(__name__)

_SETTLE_WITHIN = 2.0
_TABLE_FIRST = 2.0  # seconds for which a ping waits for the table that it points to
_GIVE_UP_AFTER = DAY  # for an ended game; an open one is tried until it is abandoned
_SIDE_POSTS = (PostKind.RESULT, PostKind.STALE)


class Delivery:
    def __init__(
        self,
        services: Services,
        platform: Platform,
        computer: Computer,
        tasks: Tasks,
        timer: Timer,
    ) -> None:
        self._services = services
        self._platform = platform
        self._computer = computer
        self._tasks = tasks
        self._timer = timer
        self.queues = Queues(longest=30)
        self._waiting: dict[EventKey, Event] = {}  # started in the background, not yet served
        self._delivered: LRUCache[EventKey, int] = LRUCache(5000)  # the version
        # Written by `settle`, many in one commit. A crash before that only repeats them.
        self._to_drop: dict[EventKey, Event] = {}
        self._to_demote: dict[EventKey, Event] = {}

    def send(self, change: Change) -> None:
        """Deliver a change's events in the background."""
        self._send_others(change, self.start(_of_tables(change)))

    async def send_now(self, change: Change, show: Show) -> None:
        """As `send`, but wait for the tables, which `show` shows. Raises `Undelivered`."""
        shown: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._send_others(change, [shown])
        try:
            for event in _of_tables(change):
                await self._serve_with(event, show)
        finally:
            shown.set_result(None)

    def _send_others(self, change: Change, tables: Sequence[asyncio.Future[None]]) -> None:
        self._timer.ring_within(_SETTLE_WITHIN)
        for event in change.events:
            if event.kind is EventKind.COMPUTER_TO_MOVE:
                self.start([event])
            elif event.kind is not EventKind.TABLE_CHANGED:
                self._tasks.spawn(f"game {event.game_id}", self._after(tables, event))

    async def _after(self, tables: Sequence[asyncio.Future[None]], event: Event) -> None:
        if tables:
            await asyncio.wait(tables, timeout=_TABLE_FIRST)
        self.start([event])

    def start(self, events: Iterable[Event]) -> list[asyncio.Task[None]]:
        """Deliver in the background. One waiting delivery for a post serves its newest event."""
        started = []
        for event in events:
            if waiting := self._waiting.get(event.key):
                self._waiting[event.key] = max(waiting, event, key=lambda each: each.version)
            elif not (event.kind is EventKind.COMPUTER_TO_MOVE and self._tasks.closing):
                self._waiting[event.key] = event
                started.append(
                    self._tasks.spawn(f"game {event.game_id}", self._serve_next(event.key))
                )
        return started

    def is_busy_with(self, event: Event) -> bool:
        return bool(self.queues.length(event.key))

    async def catch_up(self, game_id: int) -> None:
        """A player acted on an old position, so see to it that the table shows the present one."""
        services, shown = self._services, self._services.shown_steps
        events = await services.events.of_game(game_id)
        behind = [event for event in events if self._delivered.get(event.key, -1) < event.version]
        self.start(event for event in behind if not self.is_busy_with(event))
        game = (await services.games.load(game_id)).game
        sure = shown.message_of(game_id) is not None and shown.step_of(game_id) == game.turn.step
        if game.live and not sure and not behind:
            self.send(await services.posts.redraw(game_id))

    async def settle(self) -> None:
        """Write down what has been delivered, and what was refused."""
        delivered, self._to_drop = self._to_drop, {}
        refused, self._to_demote = self._to_demote, {}
        await self._services.events.settle(delivered.values(), refused.values())

    async def _serve_next(self, key: EventKey) -> None:
        try:
            async with self.queues.turn(key):
                await self._serve(self._waiting.pop(key), self._platform.show)
        except QueueFull:
            del self._waiting[key]  # those in the queue will show it

    async def _serve_with(self, event: Event, show: Show) -> None:
        try:
            async with self.queues.turn(event.key):
                await self._serve(event, show)
        except QueueFull:
            raise Undelivered("too many changes are waiting to be shown") from None

    async def _serve(self, event: Event, show: Show) -> None:
        version = self._delivered.get(event.key, -1)
        if version < event.version:
            stored = await self._services.games.load(event.game_id, version=event.version)
            version = stored.game.version
            if event.kind is EventKind.COMPUTER_TO_MOVE:
                if stored.game.computer_to_move:
                    self.send(await self._computer.move(stored.game))
            elif post := stored.post(event.post):
                version = await self._show(event, stored, post, show)
        self._delivered[event.key] = version
        self._to_drop[event.key] = replace(event, version=version)
        self._timer.ring_within(_SETTLE_WITHIN)

    async def _show(self, event: Event, stored: StoredGame, post: Post, show: Show) -> int:
        """Returns the version that is now on show."""
        services, began = self._services, self._services.now()
        try:
            if post.kind is PostKind.TABLE:
                return await self._show_table(stored, post, show)
            await show(stored, post)
        except Unavailable:
            raise
        except Exception as failure:
            metrics.SHOW_FAILURES.inc()
            refused = isinstance(failure, Undelivered) and failure.refused
            hopeless = stored.game.outcome and began - event.raised_at > _GIVE_UP_AFTER
            if hopeless or (refused and post.kind in _SIDE_POSTS):
                log.warning("game %d: its %s is given up: %s", event.game_id, post.kind, failure)
                return stored.game.version
            if refused:
                self._to_demote[event.key] = event
            if post.kind is PostKind.TABLE:
                await services.clocks.table_failed(event.game_id, began)
            elif post.kind is PostKind.WARNING:
                await services.clocks.warning_failed(event.game_id)
            raise
        return stored.game.version

    async def _show_table(self, stored: StoredGame, post: Post, show: Show) -> int:
        services = self._services
        await services.shown_steps.recall(stored)  # before this overwrites what was there
        with metrics.SHOW_SECONDS.time():
            shown = await show(stored, post)
        now = await services.games.load(shown.id)
        if Hold.TABLE in now.game.clock.holds:
            self.send(await services.clocks.table_shown(shown.id))
        if services.shared and table_differs(shown, now.game):
            # Another process may have shown the newer state just before this older one.
            return await self._show_table(now, now.post(post.number) or post, self._platform.show)
        return shown.version


def _of_tables(change: Change) -> list[Event]:
    return [event for event in change.events if event.kind is EventKind.TABLE_CHANGED]
