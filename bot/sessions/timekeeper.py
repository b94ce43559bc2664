"""Rings the alarms that are due, and finds games whose channel has fallen behind.

Every deadline is a row. This class only decides; the front sleeps between its ticks.
"""

import logging
import secrets
from dataclasses import dataclass

from bot.sessions import clocks
from bot.sessions.draft import Draft
from bot.sessions.game import Ending
from bot.sessions.ledger import Ledger
from bot.sessions.refusals import Refusal
from bot.store.errors import Unavailable
from bot.store.rows import Shards

log = logging.getLogger(__name__)

# Per tick. Showing a game takes up to four requests, of the 50 a second that Discord allows.
_SHOWS = 8
_ALARMS = 50
_SHARED_BEAT = 5.0


@dataclass(frozen=True)
class Tick:
    show: list[int]
    think: list[int]
    sleep: float


class Timekeeper:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._store = ledger.store
        self._name = secrets.token_hex(8)
        self._claimed: set[int] = set()  # shards
        self._was_down = True
        self._shown: dict[int, int] = {}

    def shown(self, game_id: int, version: int) -> None:
        """Saved with the next tick. If that never comes, the game is merely shown once more."""
        self._shown[game_id] = version

    async def tick(self, shards: Shards) -> Tick:
        schedule, now = self._store.schedule, self._ledger.now()
        was_down, self._was_down = self._was_down, True
        await self._save_shown()
        new = set(shards.ids) - self._claimed
        mine = await schedule.beat(shards, self._name, now, take_over=new, was_down=was_down)
        self._claimed |= new
        self._was_down = False
        think = [
            game_id
            for game_id in await schedule.due(mine, "wake_at", now, _ALARMS)
            if await self._ring(game_id)
        ]
        show = await schedule.due(mine, "show_at", self._ledger.now(), _SHOWS)
        if show:
            await schedule.postpone_shows(show, now)
        await self._store.servers.purge(now - clocks.KEEP_REMOVED)
        due = await schedule.next_due(mine, clocks.KEEP_REMOVED)
        return Tick(show, think, self._sleep(float("inf") if due is None else due - now))

    def _sleep(self, until_due: float) -> float:
        # Downtime is counted from the last beat, so beats come faster as a deadline nears. A
        # crash then gives back at most a thirtieth of the time left too much, never too little.
        alone = max(10, min(until_due / 30, clocks.DAY))
        beat = _SHARED_BEAT if self._store.database.shared else alone
        return 1.0 if until_due <= 0 else min(until_due + 0.001, beat)

    async def _ring(self, game_id: int) -> bool:
        """Ring a game's next alarm. Returns whether the computer owes a move."""
        try:
            game = await self._ledger.change(game_id, _ring)
        except Refusal:
            return False
        except Unavailable:
            raise
        except Exception:
            # One game that can't be read must not stop the clocks of the others.
            log.exception("game %d: its alarm failed, and is put off for an hour", game_id)
            await self._store.games.note_display(game_id, wake_at=self._ledger.now() + clocks.HOUR)
            return False
        if game.row.show_at is not None:
            await self._store.games.note_display(game_id, show_at=self._ledger.now())
        return game.computer_to_move

    async def _save_shown(self) -> None:
        shown, self._shown = self._shown, {}
        if shown:
            await self._store.games.mark_shown(shown.items())

    async def on_duty(self, shards: Shards, guild_id: int) -> bool:
        """Whether this process acts on a server's reactions, which overlapping ones all hear."""
        if not self._store.database.shared:
            return True
        owner = await self._store.schedule.owner(shards.total, shards.of(guild_id))
        return owner in (None, self._name)

    async def pause(self) -> None:
        """Discord is out of reach, or the process is stopping: clocks stand until the next tick."""
        was_down, self._was_down = self._was_down, True
        await self._save_shown()
        await self._store.schedule.release(self._name, None if was_down else self._ledger.now())


def _ring(draft: Draft) -> None:
    if not draft.row.open or draft.game.computer_to_move:
        return
    alarm, at = clocks.next_alarm(draft.row)
    if at > draft.now:
        return
    mover = draft.position.mover
    match alarm:
        case "expire":
            draft.end(Ending.EXPIRED)
        case "close":
            draft.end(Ending.ABANDONED)
        case _:
            draft.set(stage=draft.row.stage + 1)
            draft.notify(alarm, *((mover,) if alarm == "reminder" else (0, 1)))
