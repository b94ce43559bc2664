"""A game changes in one way: an action queues on it, decides, and commits with its outbox."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass, replace

from bot import metrics
from bot.db.errors import Conflict, Repeated, Unavailable
from bot.db.prepared import Write
from bot.fair_locks import FairLocks, TooManyWaiting
from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.model.outbox import DELIVER_WITHIN, Change, change_of
from bot.game.model.playable_time import Now
from bot.game.model.posts import Post, StoredGame
from bot.game.model.settings import AdminChange
from bot.game.services.alerts import Alerts
from bot.game.services.games import Games, check_visible
from bot.game.services.preferences import PreferenceCache
from bot.game.services.refusals import TooFast
from bot.game.services.shown_steps import ShownSteps
from bot.game.services.timekeeper import Timekeeper
from bot.game.store import Store
from bot.game.words.refusals import REFUSED

log = logging.getLogger(__name__)

ATTEMPTS = 8

# An edit runs again if another process wins a race, so it must do nothing but return its result.
Edit = Callable[[Game, Now], Game]
EditWithPosts = Callable[[StoredGame, Now], StoredGame]


@dataclass
class Writer:
    _store: Store
    _games: Games
    _preferences: PreferenceCache
    _shown_steps: ShownSteps
    _alerts: Alerts
    _time: Timekeeper

    def __post_init__(self) -> None:
        # Queues keep actions in the order of their arrival. Races are decided by the database.
        self.queues = FairLocks(longest=500, patience=4)
        self.listeners: list[Callable[[Change], None]] = []  # told of this process's commits

    async def change(self, target: Intent | int, edit: Edit, *, unattended: bool = False) -> Change:
        """Edit the game that an intent means, or that has this id, and commit the result.

        The edit runs after all earlier actions on that game. If it raises, nothing changes. An
        action that was made already raises `Repeated`, and a database that fails `Unavailable`.
        The caller delivers the change, unless it is `unattended` and left to the scheduler.
        """
        return await self.change_with_posts(
            target, lambda old, now: old.with_game(edit(old.game, now)), unattended=unattended
        )

    async def change_with_posts(
        self,
        target: Intent | int,
        edit: EditWithPosts,
        *,
        redraw: bool = False,
        unattended: bool = False,
        or_latest: bool = False,
        action_id: Callable[[], Awaitable[str]] | None = None,
        entry: AdminChange | None = None,
    ) -> Change:
        """Do as `change` does, with an edit that is given the game's posts too.

        With `redraw`, the tables are shown even if nothing changed. With `or_latest`, a command
        may mean a game that has ended. `action_id` gives an id in place of the intent's, and an
        `entry` goes into the server's record of changes in the same commit.
        """
        intent = target if isinstance(target, Intent) else None
        action = intent.action if intent else None
        try:
            game_id = await self._join(target, or_latest)
            try:
                action = await action_id() if action_id else action
                return await self._apply(game_id, intent, edit, action, redraw, unattended, entry)
            finally:
                self.queues.leave(("game", game_id))
        except REFUSED:
            await self._unless_made(action)
            raise

    async def _join(self, target: Intent | int, or_latest: bool) -> int:
        """Wait in a game's queue, and return the game's id."""
        if isinstance(target, int):
            await self._wait_in("game", target)
            return target
        # Finding a command's game takes a moment, in which no later click may overtake it.
        await self._wait_in("channel", target.channel)
        try:
            game_id = await self._games.meant_by(target, or_latest=or_latest)
            await self._wait_in("game", game_id)
        finally:
            self.queues.leave(("channel", target.channel))
        return game_id

    async def _wait_in(self, namespace: str, key: int) -> None:
        """Join a queue. To rule out a deadlock, join in the order person, channel, game."""
        try:
            await self.queues.join((namespace, key))
        except TooManyWaiting:
            raise TooFast from None
        except TimeoutError:
            raise Unavailable("earlier actions are still waiting for it") from None

    async def after_waiting_actions(self, game_id: int, channel: int) -> bool:
        """Let the actions that wait for this game go first, and return whether there were any.

        A command or a reaction waits in its channel's queue until its game has been found.
        """
        waited = False
        for key in (("channel", channel), ("game", game_id)):
            if self.queues.length(key):
                waited = True
                with suppress(TooManyWaiting, TimeoutError):
                    await self.queues.join(key)
                    self.queues.leave(key)
        return waited

    def as_person(self, user: int, action: str | None = None) -> AbstractAsyncContextManager[None]:
        """Take a person's actions in turn, where one looks at all their games, as a start does."""
        return self.alone("person", user, action)

    @asynccontextmanager
    async def alone(
        self, namespace: str, key: int, action: str | None = None
    ) -> AsyncIterator[None]:
        """Wait until no other action of this process is at work on the same thing."""
        await self._wait_in(namespace, key)
        try:
            yield
        except REFUSED:
            await self._unless_made(action)
            raise
        finally:
            self.queues.leave((namespace, key))

    async def _unless_made(self, action: str | None) -> None:
        """Raise `Repeated` in place of a refusal, if the action has been made already."""
        if action is not None and await self._store.actions.made(action):
            raise Repeated from None

    async def _apply(
        self,
        game_id: int,
        intent: Intent | None,
        edit: EditWithPosts,
        action: str | None,
        redraw: bool,
        unattended: bool,
        entry: AdminChange | None,
    ) -> Change:
        # A commit proves a cached copy right, but a refusal doesn't if others write too.
        cached = self._games.cached(game_id)
        for _ in range(ATTEMPTS):
            generation = self._games.generation
            before = cached or await self._games.reload(game_id)
            now = await self._time.to_set(before.game)
            doubtful = cached is not None and self._store.database.shared
            cached = None
            try:
                before = await self._caught_up(before, now, generation)
                change = await self._decided(before, intent, edit, now, redraw)
                if change is not None:
                    return await self._save(change, now, generation, unattended, action, entry)
                if not doubtful:
                    return Change(before, before)
            except Conflict:
                continue
            except REFUSED:
                if not doubtful:
                    raise
        raise Unavailable("the game kept changing under this write")

    async def _caught_up(self, before: StoredGame, now: Now, generation: int) -> StoredGame:
        """Commit what an outage did to the clock first, so that any fresh warning is owed."""
        if (game := before.game.caught_up(now)) is before.game:
            return before
        after = before.with_game(replace(game, version=game.version + 1))
        change = change_of(before, await self._alerts.with_posts(after, now), now.wall)
        return (await self._save(change, now, generation, unattended=True)).after

    async def _save(
        self,
        change: Change,
        now: Now,
        generation: int,
        unattended: bool,
        action: str | None = None,
        entry: AdminChange | None = None,
    ) -> Change:
        due_at = now.wall if unattended else now.wall + DELIVER_WITHIN
        try:
            await self._store.commits.save(change, now, due_at, action, entry)
        except Unavailable:
            self._time.stop_for(change.game)
            raise
        return self._committed(change, now, generation)

    async def _decided(
        self, before: StoredGame, intent: Intent | None, edit: EditWithPosts, now: Now, redraw: bool
    ) -> Change | None:
        """Run the edit, and return its change, or None if there is nothing to commit."""
        old = before.game
        if intent is not None:
            check_visible(before, intent)
        own = before.table_of(old.seat_of(intent.user)) if intent else None
        for table in before.tables:
            await self._shown_steps.recall(old, table, intent if table is own else None)
        start = before.with_game(replace(old, version=old.version + 1))
        after = edit(start, now)
        # A player's action always shows their table, in case it has been deleted.
        redrawn = [own.number] if own else [post.number for post in after.tables if redraw]
        if not redrawn and after == start:
            return None
        if after.game.turn.step != old.turn.step:
            after = after.with_game(await self._turn_begun(after.game, old, now))
        if (after.game.turn.ping, after.game.clock.rung) != (None, None):
            after = await self._alerts.with_posts(after, now)
        return change_of(before, after, now.wall, redrawn)

    async def _turn_begun(self, game: Game, before: Game | None, now: Now) -> Game:
        return game.turn_begun(before, [await self._preferences.of(u) for u in game.users], now)

    async def create(
        self,
        game: Game,
        posts: tuple[Post, ...],
        action: str | None = None,
        after: Game | None = None,
        conditions: Sequence[Write] = (),
    ) -> Change:
        """Store a `Game.new` with its posts. `Commits.create` explains the rest, and the errors."""
        generation = self._games.generation
        now = await self._time.to_set(game)
        clock = replace(game.clock, started_at=now.played, skew=now.skew)
        game = replace(game, version=1, clock=clock)
        if game.started:
            game = await self._turn_begun(game, None, now)
        change = change_of(None, StoredGame(game, ()).with_posts(*posts), now.wall)
        due_at = now.wall + DELIVER_WITHIN
        game_id = await self._store.commits.create(change, now, due_at, action, after, conditions)
        if after is not None:
            self._games.drop([after.id])
        for table in change.after.tables:
            self._shown_steps.assume((game_id, table.place.channel), 0)
        items = tuple(replace(item, game_id=game_id) for item in change.outbox)
        stored = change.after.with_game(replace(game, id=game_id))
        return self._committed(Change(None, stored, items), now, generation)

    def _committed(self, change: Change, now: Now, generation: int) -> Change:
        self._games.keep(change.after, generation)
        game = change.game
        old = change.old
        if old is None or old.clock != game.clock:
            self._time.clock_set(game, now)
        if played := change.played:
            metrics.MOVES.inc(len(played))
            log.debug("game %d: %s", game.id, played[0].move)
        if game.outcome and change.ends_game:
            metrics.GAMES.labels(game.outcome.ending).inc()
            log.info("game %d: ended (%s)", game.id, game.outcome.ending)
        elif game.live and not (old and old.live):
            channel = change.after.tables[0].place.channel
            log.info("game %d: started in channel %d", game.id, channel)
        for listener in self.listeners:
            listener(change)
        return change
