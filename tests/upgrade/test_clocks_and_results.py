"""Live clocks keep their time through an upgrade, and events that have ended their results."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks import release
from bot.model.pace import DAY, Alarm
from bot.model.posts import PostKind
from tests.club import Club
from tests.test_released_formats import FIXTURES
from tests.upgrade.conftest import unpacked

pytestmark = pytest.mark.usefixtures("few_heartbeats")

DOWN = 10 * DAY


@pytest.fixture
def left_by_the_second_release(pytestconfig, tmp_path_factory, tmp_path):
    code = unpacked(release.SECOND, pytestconfig, tmp_path_factory)
    url, script = (
        f"sqlite:///{tmp_path}/old.db",
        Path(__file__).with_name("second_release_leaves.py"),
    )

    def leave(what):
        env = os.environ | {"PYTHONPATH": str(code)}
        printed = subprocess.check_output([sys.executable, script, what, url], cwd=code, env=env)
        return url, *json.loads(printed)

    return leave


async def test_a_clock_of_the_first_release_has_the_time_that_it_had(tmp_path):
    path = shutil.copy(FIXTURES / "1.0.0/patchwork.db", tmp_path)
    with closing(sqlite3.connect(path)) as file, file:
        [(stopped,)] = file.execute("UPDATE shards SET beat_at = beat_at + 600 RETURNING beat_at")
    async with Club(f"sqlite:///{path}", stopped + DOWN) as club:
        await club.run_for(1)
        timed, untimed, challenge = [await club.stored(number) for number in (3, 4, 5)]
        assert timed.clock.deadline - club.time == pytest.approx(3 * DAY - 600, abs=2)
        assert untimed.clock.next_alarm[1] - club.played == pytest.approx(7 * DAY - 600, abs=2)
        assert challenge.clock.next_alarm[1] - club.played == pytest.approx(1200, abs=2)


async def test_each_kind_of_clock_of_the_second_release_does_too(left_by_the_second_release):
    url, stopped, games = left_by_the_second_release("clocks")
    async with Club(url, stopped + DOWN) as club:
        for name, (number, left, banks) in games.items():
            game = await club.stored(number)
            now = club.services.time.of(game)
            assert game.clock.banks_at(now) == (banks and pytest.approx(banks, abs=0.01)), name
            if left is not None:
                clock = game.clock.running(now)
                assert clock.deadline - clock.skew - now.played == pytest.approx(left), name
        await club.run_for(20)
        assert all([(await club.stored(number)).live for number, *_ in games.values()])
        # The release's last warning didn't say that a rated game would be lost.
        idle = games["idle"][0]
        [warned] = (game for game in club.posted(PostKind.WARNING) if game.id == idle)
        assert warned.clock.rung is Alarm.IDLE
        assert (await club.stored(idle)).clock.next_alarm[1] - club.played > 2 * DAY - 25


async def test_events_that_have_ended_keep_their_results(left_by_the_second_release):
    url, stopped, events = left_by_the_second_release("events")

    async def results():
        async with Club(url, stopped) as club:
            await club.run_for(5)
            loaded = {number: await club.store.tournaments.load(int(number)) for number in events}
        return {
            number: [event.champion, [[r.player, r.points, r.margin] for r in event.standings()]]
            for number, event in loaded.items()
        }

    assert await results() == events
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as file, file:
        file.execute("UPDATE matches SET flat = false")
    assert await results() != events, "today's rules would count them otherwise"
