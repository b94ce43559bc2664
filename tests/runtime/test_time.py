"""Time that a player could not use is never charged, and nobody loses unwarned."""

import asyncio

import pytest

from bot.model.clock import Clock
from bot.model.outcome import Ending
from bot.model.pace import DAY, HOUR, Alarm
from bot.model.posts import PostKind
from bot.model.refusals import Refusal, Why
from bot.model.shards import Shards
from tests.club import ANN, BOB, Club, by

on_sqlite = pytest.mark.parametrize("migrated_url", ["sqlite"], indirect=True)


async def seconds_left(club, game_id=1):
    return (await club.stored(game_id)).clock.running(club.time).deadline - club.time


async def claim(club):
    game = await club.stored()
    waiting = by(BOB if game.mover == ANN else ANN, game=1, step=game.turn.step)
    return await club.do(club.services.requests.answer_lateness(waiting, claim=True))


def warnings(club):
    return [game.clock.rung for game in club.posted(PostKind.WARNING)]


async def test_a_reminder_comes_first_and_then_the_win_can_be_claimed(club):
    await club.start(clock="2m")
    await club.run_for(119)
    assert warnings(club) == [Alarm.REMINDER] and not (await club.stored()).late
    await club.run_for(2)
    assert warnings(club) == [Alarm.REMINDER, Alarm.LATE] and club.posted(PostKind.TABLE)[-1].late
    assert (await claim(club)).outcome.ending is Ending.TIME


@pytest.mark.parametrize("gap", [10, 40, 8 * HOUR, 20 * DAY])
async def test_a_suspended_host_or_a_stepped_clock_costs_no_time(club, gap):
    await club.start(clock="10m")
    await club.run_for(100)
    club.time += gap + 20  # at least the gap after the tick that was due
    await club.run_for(10)
    assert await seconds_left(club) == pytest.approx(490, abs=1)


async def test_a_host_that_is_suspended_as_the_gateway_drops_costs_no_time(club):
    await club.start(clock="10m")
    await club.run_for(100)
    club.time += 60
    await club.bot.runtime.scheduler.pause()
    await club.bot.tick()
    assert await seconds_left(club) == pytest.approx(500, abs=1)


@pytest.mark.parametrize(
    ("clock", "turn", "then_left"), [("2m", 120, 120), ("10m", 600, 300), ("24h", DAY, 4 * HOUR)]
)
async def test_after_a_long_break_comes_a_fresh_warning_and_time_to_come_back(
    club, clock, turn, then_left
):
    await club.start(clock=clock)
    await club.run_for(10)
    await club.restart(down_for=0)
    # Skipping ahead, as if the bot had been running all along.
    game = await club.stored()
    nearly_up = Clock(game.clock.pace, club.time - turn + 10, Alarm.REMINDER)
    await club.services.writer.change(1, lambda game, _: game.with_clock(nearly_up))
    await club.run_for(5)
    club.shown.clear()
    await club.restart(down_for=3 * HOUR)
    assert len(warnings(club)) == 1 and await seconds_left(club) == pytest.approx(then_left, abs=1)
    assert club.posted(PostKind.TABLE), "the table still shows the old deadline"


async def test_a_short_break_gives_back_its_time_and_pings_nobody(club):
    await club.start(clock="10m")
    await club.run_for(500)
    await club.restart(down_for=20)
    assert warnings(club) == [Alarm.REMINDER] and await seconds_left(club) == pytest.approx(100)


@pytest.mark.parametrize("refused", [True, False])
async def test_nobody_loses_while_the_warnings_cannot_be_posted(club, refused):
    await club.start(clock="2m")
    club.break_posts(PostKind.WARNING, refused=refused)
    await club.run_for(200)
    with pytest.raises(Refusal) as refusal:
        await claim(club)
    assert refusal.value.why is Why.NOT_LATE
    club.break_posts()
    while not warnings(club):
        await club.run_for(1)
    assert await seconds_left(club) >= 29


async def test_if_discord_fails_just_as_time_runs_out_the_reminder_comes_again(club):
    await club.start(clock="2m")
    await club.run_for(110)
    club.break_posts(*PostKind)
    await club.run_for(15)
    club.break_posts()
    await club.run_for(10)
    assert warnings(club) == [Alarm.REMINDER] * 2 and await seconds_left(club) >= 20
    assert not any(game.late for game in club.posted(PostKind.TABLE))


async def test_a_turn_that_cannot_be_seen_has_not_begun(club):
    game = await club.start(clock="2m")
    club.break_posts(PostKind.TABLE)
    step = (await club.move(game)).turn.step
    await club.run_for(200)
    assert warnings(club) == []
    club.break_posts()
    while club.posted(PostKind.TABLE)[-1].turn.step != step:
        await club.run_for(1)
    assert await seconds_left(club) == pytest.approx(120, abs=1)


@on_sqlite
async def test_a_game_that_can_never_be_shown_is_closed_in_the_end_unrated(club, monkeypatch):
    monkeypatch.setattr("bot.model.clock._HELD_AT_MOST", 300)
    game = await club.start(clock="2m")
    club.break_posts(*PostKind, refused=True)
    await club.move(game)
    await club.run_for(301)
    outcome = (await club.stored()).outcome
    assert (outcome.ending, outcome.rated) == (Ending.ABANDONED, False)


async def test_two_schedulers_ring_a_reminder_once(postgres_url):
    async with Club(postgres_url) as club:
        await club.open()
        await club.start(clock="2m")
        for _ in range(22):
            await asyncio.gather(*(process.tick() for process in club.processes))
            club.time += 5
        assert warnings(club) == [Alarm.REMINDER]


async def test_downtime_is_given_back_once_and_only_on_the_shard_that_was_down(postgres_url):
    club = Club(postgres_url)
    doomed, survivor = [await club.open(Shards(2, (shard,))) for shard in (0, 1)]
    for shard in (0, 1):
        await club.start(shard + 1, server=(8 + shard) << 22, clock="10m")
    await doomed.tick()
    for _ in range(12):
        club.time += await survivor.tick()
    restarted = [await club.open(Shards(2, (0,))) for _ in range(2)]
    await asyncio.gather(*(process.tick() for process in restarted))
    assert [await seconds_left(club, game) for game in (1, 2)] == pytest.approx([600, 542], abs=3)
    await club.close()


async def test_downtime_is_given_back_across_a_change_of_shard_count(club):
    await club.start(clock="10m")
    await club.bot.tick()
    club.time += 300
    await (await club.open(Shards(4, (0, 1, 2, 3)))).tick()
    assert await seconds_left(club) == 600


async def test_the_newer_process_takes_the_clocks_and_the_older_takes_them_back(postgres_url):
    async with Club(postgres_url) as club:
        old, new = club.bot, await club.open()

        async def olds_shards():
            return (await old.services.clocks.beat(Shards(), take_over=(), was_down=False)).ids

        assert await olds_shards() == (0,)
        await new.tick()
        assert await olds_shards() == ()
        club.time += 20
        assert await olds_shards() == (0,)
