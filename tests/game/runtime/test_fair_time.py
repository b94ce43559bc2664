"""What a player is charged is the time in which they could have moved, whatever else happens."""

from contextlib import suppress
from random import Random

import pytest

from bot.db.database import Database
from bot.db.errors import Unavailable
from bot.front.transport.wall_clock import WallClock
from bot.game.model.pace import DAY, HOUR
from bot.game.model.playable_time import LEEWAY, QUICK_BEAT, Stopwatch
from bot.game.model.posts import PostKind
from tests.support.club import Club

# For each outage. One that ends before a beat is overdue isn't noticed, and one that is noticed
# is counted from the beat before it to the beat after it.
TOLERANCE = QUICK_BEAT + LEEWAY
INCREMENT = 20
OUTAGES = "crash", "restart", "freeze", "database", "gateway", "silence"


class World(Club):
    """True time passes, and the bot ticks when it asked to, unless something prevents that."""

    def __init__(self, url, monkeypatch):
        super().__init__(url)
        self.host_error = 0
        self.database_fails = False
        self.next_tick = self.time
        self.date = WallClock(lambda: self.time + self.host_error, lambda: self.time)
        self.date.hear(self.time)
        for name in ("commit", "writing", "transact"):
            monkeypatch.setattr(Database, name, self._failing(getattr(Database, name)))

    def _failing(self, method):
        def write(*arguments, **options):
            if self.database_fails:
                raise Unavailable("the disk is full")
            return method(*arguments, **options)

        return write

    async def wait(self, seconds):
        end = self.time + seconds
        while self.next_tick <= end:
            self.time = max(self.time, self.next_tick)
            self.date.hear(self.time)
            self.next_tick = self.time + QUICK_BEAT
            with suppress(Unavailable):
                self.next_tick = self.time + await self.bot.tick()
        self.time = end

    async def suffer(self, outage, seconds):
        """It ends before the bot's next tick, so that a move may come first."""
        if outage in ("crash", "restart"):
            if outage == "restart":
                await self.bot.scheduler.close(0)
            await self.close()
            self.time += seconds
            await self.open()
        elif outage == "freeze":
            self.time += seconds
        else:
            if outage == "gateway":
                await self.bot.scheduler.pause(0)
            self.database_fails = outage == "database"
            self.out_of_reach = set() if self.database_fails else {0}
            await self.wait(min(seconds, 10))
            self.time += max(0, seconds - 10)
            self.database_fails, self.out_of_reach = False, set()


async def worst_error(world, random):
    """Plays a game. Returns the largest error of a turn, as a share of what is tolerated."""
    game = await world.start(clock="15m+20s", variant="classic")
    worst = 0
    while game.live:
        seat = game.position.mover
        bank = game.clock.banks[seat]
        could_move = 0
        outages = int(world.services.time.of(game).stopped)  # the end of one from the last turn
        for _ in range(random.randrange(4)):
            thinking = random.uniform(0, 12)
            await world.wait(thinking)
            could_move += thinking
            if random.random() < 0.2:
                world.host_error = random.choice([0, 5, -HOUR, 30 * DAY, -30 * DAY])
            if random.random() < 0.4:
                await world.suffer(random.choice(OUTAGES), random.choice([1, 5, 40, HOUR, 9 * DAY]))
                outages += 1
        game = await world.move(await world.stored())
        if game.live:
            charged = bank + INCREMENT - game.clock.banks[seat]
            worst = max(worst, abs(charged - could_move) / (outages * TOLERANCE + 0.001))
            if world.services.time.of(game).stopped:
                continue
            shown = world.posted(PostKind.TABLE)[-1].clock
            left = game.clock.banks[game.position.mover]
            assert shown.deadline == pytest.approx(world.time + left, abs=0.01)
    assert game.position.finished
    return worst


@pytest.fixture
async def world(sqlite_url, monkeypatch):
    async with World(sqlite_url, monkeypatch) as world:
        yield world


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
async def test_a_player_is_charged_for_the_time_in_which_they_could_move(world, seed):
    assert await worst_error(world, Random(seed)) <= 1


@pytest.mark.slow
async def test_a_stopwatch_that_never_stops_fails_that_check(world, monkeypatch):
    monkeypatch.setattr(
        Stopwatch, "expecting", lambda self, _: Stopwatch(self.played, self.at, 9e9)
    )
    assert await worst_error(world, Random(0)) > 1


def test_the_date_follows_the_host_only_towards_discord():
    host = steady = 1000.0
    date = WallClock(lambda: host, lambda: steady)
    host = 5000.0
    assert date() == 5000, "there is nothing else to go by yet"
    date.hear(1000)
    host = 1000.0
    assert date() == 5000
    date.hear(1000)
    assert date() == 1000, "a wrong clock was put right"
    host += 30 * DAY
    date.hear(1000)
    assert date() == 1000, "a right clock jumped"
    date.hear(host)
    assert date() == host, "the host had been suspended"
