"""Alerts by direct message, and quiet hours."""

from datetime import UTC, datetime, time

import pytest

from bot.features.challenges.service import Challenges, Proposal
from bot.game.model.pace import DAY, HOUR
from bot.game.model.posts import PostKind
from bot.game.model.quiet_hours import QuietHours
from bot.game.model.seats import Open
from bot.game.model.settings import DirectAlerts
from bot.game.runtime.platform import Undelivered
from bot.game.services.refusals import NotLate
from bot.game.services.venue import Venue
from tests.support.club import ANN, BOB, at, by, refusal_of

pytestmark = pytest.mark.usefixtures("few_heartbeats")

# The club's clock starts at 08:00 UTC.
NOON_TO_SIX = QuietHours(time(12), time(18), "UTC+00:00")


def sent(club, kind):
    return [(when, post.seat) for when, post in club.sent if post.kind is kind]


async def as_guests(club):
    venue, proposal = Venue(guest=True), Proposal(Open(BOB), "express", seat=0)
    await club.do(club.services.of(Challenges).challenge(by(ANN, server=None), venue, proposal))
    return await club.do(club.services.of(Challenges).accept(by(BOB, server=None), venue))


@pytest.mark.parametrize(
    ("setting", "in_a_server", "as_a_guest"),
    [("needed", [None], [1]), ("always", [None, 1], [1]), ("never", [None], [])],
)
async def test_a_direct_message_follows_the_setting(small_club, setting, in_a_server, as_a_guest):
    club = small_club
    await club.services.members.prefer(BOB, direct_alerts=DirectAlerts(setting))
    for game, expected in ((await as_guests(club), as_a_guest), (await club.start(2), in_a_server)):
        await club.run_for(100)
        club.sent.clear()
        await club.do(club.services.turns.advance(at(game, ANN)))
        assert [seat for _, seat in sent(club, PostKind.PING)] == expected


async def test_closed_direct_messages_are_tried_once_and_stop_no_servers_clock(small_club):
    club = small_club
    await club.services.members.prefer(ANN, direct_alerts=DirectAlerts.ALWAYS)
    await club.start(clock="24h")
    club.fails = lambda _, post: post.seat is not None and Undelivered("closed", refused=True)
    await club.run_for(24 * HOUR + 60)
    assert (await club.stored()).late
    assert [kind for *_, kind in club.attempts].count(PostKind.WARNING) == 2 + 2


@pytest.mark.parametrize("why", ["closed", "never"])
async def test_a_guest_who_cannot_be_warned_holds_up_no_closing(small_club, why):
    club = small_club
    if why == "never":
        await club.services.members.prefer(ANN, direct_alerts=DirectAlerts.NEVER)
    else:
        club.fails = lambda _, post: post.seat == 0 and Undelivered("closed", refused=True)
    await as_guests(club)
    await club.run_for(9 * DAY + 60)
    assert [seat for _, seat in sent(club, PostKind.WARNING)] == [1]
    assert (await club.stored()).outcome.ending == "abandoned"


async def test_a_ping_waits_for_the_end_of_quiet_hours_even_across_a_restart(small_club):
    club, began = small_club, small_club.time
    await club.services.members.prefer(BOB, quiet_hours=NOON_TO_SIX)
    game = await club.start(clock="24h")
    await club.run_for(5 * HOUR)
    await club.do(club.services.turns.advance(at(game, ANN)))
    await club.restart(down_for=10)
    await club.run_for(6 * HOUR)
    [(when, _)] = sent(club, PostKind.PING)
    assert when == pytest.approx(began + 10 * HOUR, abs=5)


async def test_a_quick_game_ignores_quiet_hours(small_club):
    club = small_club
    await club.services.members.prefer(ANN, quiet_hours=NOON_TO_SIX)
    club.time += 5 * HOUR
    await club.start(clock="2m")
    await club.run_for(125)
    assert (await club.stored()).late


async def test_nobody_runs_out_of_time_in_their_sleep(small_club):
    club, began = small_club, small_club.time
    await club.services.members.prefer(ANN, quiet_hours=QuietHours(time(2), time(9), "UTC+00:00"))
    game = await club.start(clock="24h")
    await club.run_for(24.5 * HOUR)
    assert (await club.stored()).clock.stalled and sent(club, PostKind.WARNING) == []
    claim = club.services.requests.answer_lateness(at(game, BOB), claim=True)
    assert await refusal_of(claim) is NotLate
    await club.run_for(HOUR)
    clock = (await club.stored()).clock
    assert not clock.stalled and clock.deadline == pytest.approx(began + 29 * HOUR, abs=5)
    assert len(sent(club, PostKind.WARNING)) == 1


async def test_quiet_hours_that_are_set_during_a_turn_win_no_time_in_it(small_club):
    club = small_club
    await club.start(clock="24h")
    for hour in range(8, 8 + 24, 4):
        around_now = QuietHours(time((hour - 1) % 24), time((hour + 5) % 24), "UTC+00:00")
        await club.services.members.prefer(ANN, quiet_hours=around_now)
        await club.run_for(4 * HOUR)
    await club.run_for(1)
    assert (await club.stored()).late


async def test_a_bank_runs_while_its_reminder_waits_for_the_morning(small_club):
    club = small_club
    await club.services.members.prefer(ANN, quiet_hours=QuietHours(time(21), time(7), "UTC+00:00"))
    game = await club.start(clock="5d+12h")
    await club.run_for(5 * DAY - 2 * HOUR)
    assert (await club.stored()).clock.stalled
    game = await club.do(club.services.turns.advance(at(game, ANN)))
    assert game.clock.banks[0] == pytest.approx(14 * HOUR)


def test_quiet_hours_follow_a_change_to_summer_time():
    hours = QuietHours(time(22), time(7), "Europe/Berlin")

    def utc(day, hour):
        return datetime(2027, 3, day, hour, tzinfo=UTC).timestamp()

    assert hours.until(utc(27, 20)) is None
    assert hours.until(utc(27, 21)) == hours.until(utc(28, 4)) == utc(28, 5)
    assert hours.until(utc(28, 5)) is None and hours.until(utc(28, 20)) == utc(29, 5)
