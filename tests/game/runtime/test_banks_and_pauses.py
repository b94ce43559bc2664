"""Time banks, and pausing by consent."""

import pytest

from bot.game.model.pace import DAY, HOUR, Alarm
from bot.game.model.posts import PostKind
from bot.game.model.turn import RequestKind
from bot.game.services.refusals import GamePaused, NotLate, NotYoursToAnswer
from tests.support.club import ANN, BOB, at, by, refusal_of

pytestmark = pytest.mark.usefixtures("few_heartbeats")


@pytest.fixture
def club(small_club):
    return small_club


async def passed(club, game, after):
    await club.run_for(after)
    return await club.do(club.services.turns.advance(at(game, game.mover)))


async def agree(club, asker=ANN, other=BOB):
    await club.do(club.pause_or_resume(by(asker)))
    return await club.do(club.pause_or_resume(by(other)))


@pytest.mark.parametrize(
    ("clock", "start", "increment"),
    [("5m+10s", 300, 10), ("15m+20s", 900, 20), ("5d+12h", 5 * DAY, 12 * HOUR)],
)
async def test_a_bank_runs_only_for_the_mover_and_each_move_adds_to_it(
    club, clock, start, increment
):
    game = await club.start(clock=clock)
    game = await passed(club, await passed(club, game, 40), 7)
    await club.restart(down_for=0)
    game = await club.stored()
    assert game.clock.banks == pytest.approx((start - 40 + increment, start - 7 + increment))
    assert game.clock.deadline == pytest.approx(club.time + start - 40 + increment)


async def test_downtime_is_not_taken_from_a_bank(club):
    game = await club.start(clock="5m+10s")
    await club.run_for(100)
    await club.restart(down_for=50)
    assert (await passed(club, game, 0)).clock.banks == pytest.approx((210, 300))


async def test_a_bank_is_lost_only_after_two_warnings_and_a_claim(club):
    game, requests = await club.start(clock="5m+10s"), club.services.requests
    await club.run_for(299)
    assert await refusal_of(requests.answer_lateness(at(game, BOB), claim=True)) is NotLate
    await club.run_for(5)
    warned = [each.clock.rung for each in club.posted(PostKind.WARNING)]
    assert warned == [Alarm.REMINDER, Alarm.LATE]
    game = await club.do(requests.answer_lateness(at(game, BOB), claim=False))
    assert game.clock.banks == (60, 300)
    await club.run_for(65)
    assert (await club.do(requests.answer_lateness(at(game, BOB), claim=True))).winner == 1


async def test_a_late_move_leaves_the_increment_and_a_low_bank_is_not_nagged(club):
    game = await passed(club, await club.start(clock="5m+10s"), 400)
    game = await passed(club, game, 1)
    assert game.mover == ANN and game.clock.banks[0] == 10
    assert game.clock.next_alarm == (Alarm.LATE, club.time + 10)


async def test_a_takeback_gives_no_time_back(club):
    game = await passed(club, await club.start(clock="5m+10s"), 30)
    await club.do(club.services.requests.undo(by(ANN)))
    await club.run_for(20)
    game = await club.do(club.services.requests.answer(at(game, BOB), RequestKind.UNDO, allow=True))
    assert game.mover == ANN and game.clock.banks == pytest.approx((280, 280))


async def test_a_pause_needs_both_stops_play_and_keeps_the_time(club):
    game, services = await club.start(clock="5m+10s"), club.services
    await club.run_for(100)
    asked = await club.do(club.pause_or_resume(by(BOB)))
    assert not asked.clock.paused
    own_answer = services.requests.answer(at(game, BOB), RequestKind.PAUSE, allow=True)
    assert await refusal_of(own_answer) is NotYoursToAnswer
    await club.do(services.requests.answer(at(game, ANN), RequestKind.PAUSE, allow=True))
    assert await refusal_of(services.turns.advance(at(game, ANN))) is GamePaused
    await club.run_for(HOUR)
    await club.restart(down_for=DAY)
    assert (await club.do(club.pause_or_resume(by(BOB)))).clock.paused
    game = await club.do(club.pause_or_resume(by(ANN)))
    assert game.clock.deadline == pytest.approx(club.time + 200)
    assert club.posted(PostKind.WARNING) == []


async def test_a_pause_that_is_moved_past_lapses(club):
    game = await club.start(clock="24h")
    await club.do(club.pause_or_resume(by(BOB)))
    game = await passed(club, game, 0)
    assert not game.clock.paused and game.turn.remark.kind == "pause-lapsed"


async def test_after_14_days_a_slow_game_resumes_with_notice_and_a_quick_one_ends(club):
    await club.start(clock="24h")
    await club.run_for(23 * HOUR)
    await agree(club)
    quick = await club.start(channel=2, clock="2m")
    for user in (ANN, BOB):
        await club.do(club.pause_or_resume(at(quick, user)))
    club.shown.clear()
    await club.run_for(14 * DAY + 1)
    slow, quick = await club.stored(1), await club.stored(2)
    assert slow.live and slow.clock.deadline == pytest.approx(club.time + 4 * HOUR, abs=5)
    assert [each.id for each in club.posted(PostKind.WARNING)] == [1]
    assert (quick.outcome.ending, quick.outcome.rated) == ("abandoned", False)


async def test_refusing_to_resume_a_quick_game_puts_it_off_by_a_day(club):
    game, requests = await club.start(clock="5m+10s"), club.services.requests
    await club.run_for(100)
    await agree(club)
    await club.run_for(2 * DAY)
    await club.do(club.pause_or_resume(by(BOB)))
    await club.do(requests.answer(at(game, ANN), RequestKind.RESUME, allow=False))
    await club.run_for(DAY - 5)
    assert (await club.stored()).clock.paused
    await club.run_for(10)
    assert (await club.stored()).clock.deadline == pytest.approx(club.time + 195, abs=1)


@pytest.mark.parametrize(("asker", "other"), [(ANN, BOB), (BOB, ANN)])
async def test_a_quick_game_is_not_resumed_behind_the_back_of_whoever_asked(club, asker, other):
    game, requests = await club.start(clock="5m+10s"), club.services.requests
    await agree(club)
    ends = (await club.do(club.pause_or_resume(by(asker)))).clock.next_alarm
    await club.run_for(HOUR)
    game = await club.do(requests.answer(at(game, other), RequestKind.RESUME, allow=True))
    assert game.clock.next_alarm == ends and game.clock.paused and game.waits_for(asker)
    game = await club.do(requests.answer(at(game, asker), RequestKind.RESUME, allow=True))
    assert not game.clock.paused


async def test_after_a_takeback_a_slow_bank_still_gets_its_reminder(club):
    game = await passed(club, await club.start(clock="5d+12h"), 0)
    await club.do(club.services.requests.undo(by(ANN)))
    await club.run_for(5 * DAY - 5 * HOUR)
    game = await club.do(club.services.requests.answer(at(game, BOB), RequestKind.UNDO, allow=True))
    game = await passed(club, game, 0)
    assert game.clock.next_alarm == (Alarm.REMINDER, pytest.approx(club.time + 2 * HOUR))
