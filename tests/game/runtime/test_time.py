"""Time that a player could not use is never charged, and nobody loses unwarned."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import time

import pytest

from bot.db.errors import Unavailable
from bot.features.tournaments.rules.format import Format
from bot.game.model.outcome import Ending
from bot.game.model.pace import DAY, HOUR, MINUTE, Alarm
from bot.game.model.posts import PostKind
from bot.game.model.quiet_hours import QuietHours
from bot.game.model.shards import Shards
from bot.game.services.refusals import NotLate
from bot.game.words.refusals import Refusal
from tests.support.club import ANN, BOB, Club, at, by
from tests.support.organiser import Organiser

on_sqlite = pytest.mark.parametrize("migrated_url", ["sqlite"], indirect=True)


async def seconds_left(club, game_id=1):
    """By the date that its players are shown."""
    game = await club.stored(game_id)
    return game.clock.running(club.services.time.of(game)).deadline - club.time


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


@pytest.mark.parametrize("gap", [7, 40, 8 * HOUR, 20 * DAY, -30 * DAY])
async def test_a_suspended_host_or_a_stepped_clock_costs_no_time(club, gap):
    await club.start(clock="10m")
    await club.run_for(100)
    club.time += gap
    await club.run_for(10)
    assert await seconds_left(club) == pytest.approx(490, abs=1)


async def test_a_host_that_is_suspended_as_the_gateway_drops_costs_no_time(club):
    await club.start(clock="10m")
    await club.run_for(100)
    club.time += 60
    await club.bot.scheduler.pause()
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
    old = (await club.stored()).clock
    nearly_up = replace(old, started_at=club.played - turn + 10, rung=Alarm.REMINDER)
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
    assert isinstance(refusal.value, NotLate)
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
    monkeypatch.setattr("bot.game.model.clock._HELD_AT_MOST", 300)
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


async def test_time_stands_still_only_on_the_shard_that_is_down(postgres_url):
    club = Club(postgres_url)
    doomed, survivor = [await club.open(Shards(2, (shard,))) for shard in (0, 1)]
    for shard in (0, 1):
        await club.start(shard + 1, server=(8 + shard) << 22, clock="10m")
    await doomed.tick()
    for _ in range(20):
        club.time += await survivor.tick()
    restarted = [await club.open(Shards(2, (0,))) for _ in range(2)]
    await asyncio.gather(*(process.tick() for process in restarted))
    assert [await seconds_left(club, game) for game in (1, 2)] == pytest.approx([600, 540], abs=0.1)
    await club.close()


async def test_time_stands_still_across_a_change_of_shard_count(club):
    await club.start(clock="10m")
    await club.bot.tick()
    club.time += 300
    await (await club.open(Shards(4, (0, 1, 2, 3)))).tick()
    assert await seconds_left(club) == 600


async def test_the_newer_process_takes_the_clocks_and_the_older_takes_them_back(postgres_url):
    async with Club(postgres_url) as club:
        old, new = club.bot, await club.open()

        async def olds_shards():
            return (await old.services.time.beat(Shards())).ids

        assert await olds_shards() == (0,)
        await new.tick()
        assert await olds_shards() == ()
        club.time += 20
        assert await olds_shards() == (0,)


async def test_a_change_of_shard_count_keeps_the_time_of_shards_that_were_apart(postgres_url):
    club = Club(postgres_url)
    await club.open(Shards(2, (0, 1)))
    for shard in (0, 1):
        await club.start(shard + 1, server=(8 + shard) << 22, clock="10m")
    await club.run_for(60)
    club.out_of_reach = {0}
    await club.run_for(120)
    newer = await club.open(Shards(3, (0, 1, 2)))
    club.out_of_reach = set()
    await club.run_for(3)
    assert (await newer.services.time.beat(newer.own_shards)).ids == (), "the older one still runs"
    await club.processes.pop(0).close()
    club.time += 20
    await club.run_for(10)
    assert [await seconds_left(club, game) for game in (1, 2)] == pytest.approx([527, 407], abs=1)
    await club.close()


async def test_a_process_without_the_shard_charges_as_its_owner_would(postgres_url):
    async with Club(postgres_url) as club:
        other = await club.open()
        await other.tick()
        game = await club.start(clock="5m+10s")
        await club.run_for(100)
        club.time += 2
        game = await other.deliver(await other.services.turns.advance(at(game, ANN)))
        assert game.clock.banks == pytest.approx((208, 300))


async def bank_after_a_pass(club):
    await club.do(club.services.turns.advance(at(await club.stored(), ANN)))
    await club.run_for(1)
    return (await club.stored()).clock.banks[0]


async def test_a_move_before_the_next_tick_is_not_charged_for_a_locked_database(sqlite_url):
    club = Club(sqlite_url)
    await club.open(patience=0.1)
    game = await club.start(clock="5m+10s")
    await club.run_for(10)
    with closing(sqlite3.connect(club.store.database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        for _ in range(6):
            with pytest.raises(Unavailable):
                await club.services.turns.advance(at(game, ANN))
            club.time += MINUTE
    assert await bank_after_a_pass(club) == 300
    await club.close()


@pytest.mark.parametrize("noticed", [True, False])
async def test_a_move_in_an_outage_or_after_a_jump_is_not_charged_for_it(small_club, noticed):
    club = small_club
    await club.start(clock="5m+10s")
    await club.run_for(10)
    if noticed:
        await club.bot.scheduler.pause()
    club.time += 4 * MINUTE
    assert await bank_after_a_pass(club) == 300


async def test_a_crash_just_after_a_game_began_gives_its_players_nothing(small_club):
    club = small_club
    await club.start(2, clock="3d")
    await club.bot.tick()
    club.time += 10 * MINUTE  # within one slow beat
    await club.start(clock="5m+10s")
    await club.restart(down_for=30)
    assert await seconds_left(club, 2) == pytest.approx(300)


async def test_a_freeze_just_after_a_quick_game_began_is_noticed(small_club):
    club = small_club
    await club.bot.tick()
    await club.start(clock="5m+10s")
    club.time += 4 * MINUTE
    assert await bank_after_a_pass(club) == 310


@on_sqlite
async def test_an_outage_writes_no_game_but_to_correct_a_date_on_show(club):
    for channel in range(1, 31):
        await club.start(channel, clock="none" if channel > 15 else "10m")
    await club.run_for(5)

    async def versions():
        return [(await club.stored(game)).version for game in range(1, 31)]

    before = await versions()
    await club.restart(down_for=60)
    written = [old != new for old, new in zip(before, await versions(), strict=True)]
    assert sum(written) == club.bot.room(), "no faster than Discord takes the tables"
    await club.run_for(5)
    assert (await versions())[15:] == before[15:]
    assert [await seconds_left(club, game) for game in (1, 15)] == pytest.approx([590, 590])


@on_sqlite
async def test_a_slow_tick_is_no_outage(club, monkeypatch):
    await club.start(clock="10m")
    settle = club.bot.runtime.delivery.settle

    async def slowly():
        club.time += 2.5
        await settle()

    await club.bot.tick()
    deadline = (await club.stored()).clock.deadline
    monkeypatch.setattr(club.bot.runtime.delivery, "settle", slowly)
    await club.run_for(60)
    assert (await club.stored()).clock.deadline == deadline


@on_sqlite
async def test_a_table_that_comes_late_starts_the_turn_only_then(club, monkeypatch):
    game = await club.start(clock="5m+10s")
    await club.bot.tick()
    change = await club.services.turns.advance(at(game, ANN))
    monkeypatch.setattr(club.bot, "room", lambda: 0)  # a backlog
    await club.run_for(20)
    await club.bot.deliver(change)
    assert await seconds_left(club) == pytest.approx(300)
    await club.run_for(20)
    await club.do(club.services.posts.redraw(1))
    assert await seconds_left(club) == pytest.approx(280), "showing it again gives nothing"


@on_sqlite
async def test_a_ping_and_a_warning_that_stand_get_the_new_date(club):
    game = await club.start(clock="10m")
    await club.run_for(100)
    await club.move(game)
    await club.run_for(10)
    await club.restart(down_for=20)
    await club.run_for(480)
    await club.restart(down_for=20)
    dates = [(kind, round(game.clock.deadline - club.time)) for kind, game in club.corrected]
    assert dates == [(PostKind.PING, 90), (PostKind.WARNING, 110)]
    assert len(warnings(club)) == 1


@pytest.mark.usefixtures("few_heartbeats")
@pytest.mark.parametrize(("clock", "wait"), [("2m", 122), ("24h", DAY + 50 * MINUTE)])
async def test_an_outage_just_before_a_forfeit_brings_a_fresh_warning(small_club, clock, wait):
    club, organiser = small_club, Organiser(small_club)
    await organiser.begin(2, Format.SWISS, clock=clock)
    await club.play((await organiser.live())[0], 4)
    await club.run_for(wait)
    assert (await club.stored()).late
    club.shown.clear()
    await club.restart(down_for=3 * HOUR)
    assert warnings(club) == [Alarm.LATE]
    await club.run_for(119 if clock == "2m" else HOUR - 1)
    assert (await club.stored()).live
    await club.run_for(2)
    assert (await club.stored()).outcome.ending is Ending.TIME


@pytest.mark.usefixtures("few_heartbeats")
async def test_an_outage_closes_no_game_that_waits(small_club):
    club = small_club
    night = QuietHours(time(3), time(11), "UTC+00:00")  # the club's clock starts at 08:00
    await club.services.members.prefer(ANN, quiet_hours=night)
    await club.start(1, clock="24h")
    paused = await club.start(2, clock="10m")
    for user in (ANN, BOB):
        await club.do(club.pause_or_resume(at(paused, user)))
    await club.run_for(21 * HOUR)
    assert (await club.stored(1)).clock.stalled
    await club.restart(down_for=20 * DAY)
    await club.run_for(MINUTE)
    assert (await club.stored(1)).live and (await club.stored(2)).live
    ends = (await club.stored(2)).clock.date_of(Alarm.CLOSE)
    assert ends == pytest.approx(club.time + 13 * DAY + 3 * HOUR - MINUTE, abs=1)


@pytest.mark.usefixtures("few_heartbeats")
async def test_a_host_whose_clock_goes_ahead_and_back_keeps_a_turn_to_its_length(small_club):
    club, organiser = small_club, Organiser(small_club)
    await organiser.begin(2, clock="2m")
    for step in (30 * DAY, -30 * DAY):
        club.time += step
        await club.run_for(10)
    await club.play(await club.stored(), 4)
    assert await seconds_left(club) == pytest.approx(120)
