"""Running the games' clocks: ringing alarms, and holding those whose player can't be reached."""

import logging
import math
from collections.abc import Callable

from bot.db.errors import Unavailable
from bot.game.model.clock import Clock
from bot.game.model.game import Game
from bot.game.model.outbox import Change
from bot.game.model.pace import HOUR, MINUTE, Alarm
from bot.game.model.playable_time import Now
from bot.game.model.posts import Post, StoredGame
from bot.game.model.shards import Shards
from bot.game.services.servers import KEEP_REMOVED
from bot.game.services.timekeeper import Timekeeper
from bot.game.services.writer import Writer
from bot.game.store import Store
from bot.game.store.schedule import Outlook

log = logging.getLogger(__name__)


class Clocks:
    def __init__(self, store: Store, writer: Writer, time: Timekeeper) -> None:
        self._schedule = store.schedule
        self._writer = writer
        self._time = time
        self._unwritten: int | None = None  # the game whose alarm last found no database

    async def outlook(self, shards: Shards) -> Outlook:
        found = [
            await self._schedule.outlook(shards.only(shard), self._time.on_shard(shard))
            for shard in shards.ids
        ]
        next_alarm = min((each.next_alarm for each in found), default=math.inf)
        return Outlook(next_alarm, any(each.quick for each in found))

    async def next_chore(self, shards: Shards) -> float:
        return await self._schedule.next_chore(shards, KEEP_REMOVED)

    async def serve_due(self, shards: Shards, alarms: int, outdated: int) -> None:
        """Ring so many alarms, and correct the dates of so many games after an outage.

        What these put in the outbox waits its turn there.
        """
        share = math.ceil(outdated / max(1, len(shards.ids)))
        for shard in shards.ids:
            if (now := self._time.on_shard(shard)).stopped:
                continue
            for game_id in await self._schedule.clocks_due(shards.only(shard), now, alarms, share):
                await self._serve(game_id, now)

    async def _serve(self, game_id: int, now: Now) -> None:
        try:
            change = await self._writer.change(game_id, _rung, unattended=True)
        except Unavailable as error:
            # Each tick begins with a write, so a second failure in a row is the game's own.
            if self._unwritten != game_id:
                self._unwritten = game_id
                raise
            await self._schedule.put_off(game_id, now, now.played + MINUTE)
            log.warning("game %d: its alarm is put off for a minute: %s", game_id, error)
        except Exception:
            # One game must not stop the clocks of the others.
            log.exception("game %d: its alarm failed, and is put off for an hour", game_id)
            await self._schedule.put_off(game_id, now, now.played + HOUR, given_up=True)
        else:
            self._unwritten = None
            if change.before is change.after:
                await self._schedule.put_off(game_id, now, change.game.clock.next_alarm[1])

    async def table_failed(self, game_id: int, table: Post, since: float) -> Change:
        """Stop the clock of a game that its mover can't see."""

        def edit(stored: StoredGame, _: Now) -> StoredGame:
            game = stored.game
            if not (game.live and stored.stops_clock(table)):
                return stored
            return stored.with_game(game.with_clock(game.clock.table_failed(since)))

        return await self._writer.change_with_posts(game_id, edit)

    async def table_shown(self, seen: Game, *, for_the_first_time: bool) -> Change:
        """Start the clock again. A turn that its mover sees for the first time begins only now."""

        def edit(game: Game, now: Now) -> Game:
            clock = game.clock
            if for_the_first_time and game.turn.step == seen.turn.step:
                clock = clock.table_failed(clock.started_at)
            playable = game.live and not game.history.damaged
            return game.with_clock(clock.table_shown(now)) if playable else game

        return await self._writer.change(seen.id, edit)

    async def mover_unreachable(self, game_id: int) -> Change:
        """The alarms wait already, and will for a while, so the table is to say why."""
        return await self._edit(game_id, Clock.stalling, unattended=False)

    async def warning_failed(self, game_id: int) -> Change:
        return await self._edit(game_id, Clock.warning_failed, unattended=True)

    async def _edit(self, game_id: int, edit: Callable[[Clock], Clock], unattended: bool) -> Change:
        return await self._writer.change(
            game_id, lambda game, _: game.with_clock(edit(game.clock)), unattended=unattended
        )


def _rung(game: Game, now: Now) -> Game:
    alarm, at = game.clock.next_alarm
    if game.outcome or now.stopped or at > now.played:
        return game
    if game.live and game.history.damaged and alarm is not Alarm.CLOSE:
        return game.with_clock(game.clock.table_failed(now.played))
    return game.alarm_rung(now)
