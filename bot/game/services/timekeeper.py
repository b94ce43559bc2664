"""Keeping each shard's playable time, for the shards in this process's care and for the others."""

import math
import secrets
from collections.abc import Callable, Iterable

from bot.game.model.game import Game
from bot.game.model.playable_time import LEEWAY, Now, Stopwatch
from bot.game.model.shards import Shards
from bot.game.services.games import Games
from bot.game.store import Store
from bot.game.store.heartbeats import Heartbeat

SHARED_BEAT = 5.0  # other processes take over the shards of one that falls silent


class Timekeeper:
    """A shard's owner counts its time and stores it at each beat. The others go by that row."""

    def __init__(self, store: Store, games: Games, wall: Callable[[], float]) -> None:
        self._store = store
        self._games = games
        self._wall = wall
        self._process = secrets.token_hex(8)
        self._watches: list[Stopwatch] = []  # by shard
        self._own: set[int] = set()
        self._claimed: set[int] = set()  # once, at the start
        self._suspended_until = -math.inf

    async def open(self) -> None:
        beats = await self._store.heartbeats.at_start(self._wall())
        self._watches = [Stopwatch(beat.played) for beat in beats]

    def on_shard(self, shard: int) -> Now:
        return self._watches[shard].read(self._wall())

    def of(self, game: Game) -> Now:
        return self.on_shard(self._shard_of(game))

    async def to_set(self, game: Game) -> Now:
        """As `of`, to set a clock by. Where time stands still here, another process may run it."""
        if self.of(game).stopped and self._store.database.shared:
            self._follow(await self._store.heartbeats.latest())
        return self.of(game)

    def clock_set(self, game: Game, now: Now) -> None:
        shard = self._shard_of(game)
        watch = self._watches[shard].reached(now)
        runs_quickly = game.live and game.terms.pace.quick and not game.clock.holds
        if runs_quickly and game.clock.rung is None and shard in self._own:
            watch = watch.hurried(self._wall())
        self._watches[shard] = watch

    async def beat(self, working: Shards) -> Shards:
        """Count the time since the last beat on the shards that work, and stop the others'.

        Returns those in this process's care. Their time runs on once `expect_beat` is called.
        """
        if self._wall() < self._suspended_until:
            working = working._replace(ids=())
        self.stop(self._own - set(working.ids))
        if not working.ids:
            return working
        wall = self._wall()
        readings = {shard: self._watches[shard].read(wall) for shard in self._own}
        beats = await self._store.heartbeats.beat(
            working,
            self._process,
            wall,
            {shard: now.played for shard, now in readings.items()},
            take_over=set(working.ids) - self._claimed,
            resumed={shard for shard, now in readings.items() if now.stopped},
        )
        self._follow(beats)
        mine = tuple(shard for shard in working.ids if shard in self._own)
        for shard in mine:
            watch = Stopwatch(beats[shard].played, wall, wall + LEEWAY)
            # A move may have been made while the row was being written.
            moved = self._watches[shard]
            self._watches[shard] = watch.reached(Now(moved.at, moved.played))
        self._claimed.update(mine)
        if wall < self._suspended_until:  # it came while the row was being written
            self.stop()
        return working._replace(ids=mine)

    def expect_beat(self, shards: Shards, within: float) -> None:
        for shard in shards.ids:
            self._watches[shard] = self._watches[shard].expecting(within)

    def stop(self, shards: Iterable[int] | None = None, last_sign: float = -math.inf) -> None:
        """Stop the time of these shards, or of all, until their next beat."""
        for shard in self._own if shards is None else self._own.intersection(shards):
            self._watches[shard] = self._watches[shard].stopped(last_sign)

    def suspend(self, seconds: float) -> None:
        """Stop the time of all shards, and let no beat start it for so long."""
        self.stop()
        self._suspended_until = self._wall() + seconds

    def stop_for(self, game: Game) -> None:
        self.stop([self._shard_of(game)])

    async def release(self) -> None:
        """Store the stopped time, and give up this process's shards."""
        if self._own:
            played = {shard: self._watches[shard].played for shard in self._own}
            await self._store.heartbeats.release(self._process, self._wall(), played)

    def _shard_of(self, game: Game) -> int:
        return Shards(len(self._watches)).of(game.scope.shard_key)

    def _follow(self, beats: list[Heartbeat]) -> None:
        if len(beats) != len(self._watches):
            self._games.outdate()  # their clocks have been shifted
            self._watches = [Stopwatch(beat.played) for beat in beats]
        self._own = {beat.shard_id for beat in beats if beat.owner == self._process}
        for _, shard, owner, at, played in beats:
            if shard not in self._own:
                # The row may be a beat old when it is read, and is read again a beat later.
                until = at + 2 * SHARED_BEAT + LEEWAY if owner else -math.inf
                theirs = Stopwatch(played, at, until)
                known = self._watches[shard]
                self._watches[shard] = theirs.reached(Now(known.at, known.played))
