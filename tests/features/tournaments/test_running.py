"""A tournament runs itself, on a real database and a clock that the test moves."""

import asyncio

import pytest

from bot.features.coach.refusals import DealInPlay
from bot.features.coach.service.reviews import Reviews
from bot.features.corrections.service import Corrections
from bot.features.tournaments.refusals import TournamentFull
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.format import Format, Repeat
from bot.features.tournaments.rules.match import Ruling
from bot.features.tournaments.rules.notices import NoticeKind
from bot.features.tournaments.rules.tournament import Stage
from bot.features.tournaments.service.tournaments import Tournaments, Wanted
from bot.game.model.outcome import Correction, Ending, Remedy
from bot.game.model.pace import DAY, HOUR, MINUTE, Alarm
from bot.game.model.posts import PostKind
from bot.game.runtime.platform import Undelivered
from bot.game.services.refusals import LineFull, TermsAreFixed
from tests.support.club import SERVER, Club, at, by, refusal_of
from tests.support.databases import rows
from tests.support.organiser import BOSS, TEXT_CHANNEL, Organiser

pytestmark = pytest.mark.usefixtures("few_heartbeats")

on_sqlite = pytest.mark.parametrize("migrated_url", ["sqlite"], indirect=True)


@pytest.fixture
def boss(club):
    return Organiser(club)


async def skip(club, seconds):
    """As `run_for`, with no ticks between, and yet no downtime."""
    club.services.time.expect_beat(club.bot.own_shards, seconds + 10)
    club.time += seconds
    await club.run_for(1)


async def correct(club, game, remedy):
    corrections = club.services.of(Corrections)
    await corrections.propose(by(BOSS, game=game.id, action="7"), Correction(remedy, "why"))
    await club.do(corrections.confirm(by(BOSS), 7))
    await club.run_for(6)


async def test_a_match_is_two_legs_on_one_deal_in_one_thread(club, boss):
    await boss.begin(2)
    [first] = await boss.live()
    first = await club.play(first)
    assert await refusal_of(club.services.of(Reviews).find(at(first, 1))) is DealInPlay
    await club.restart(down_for=3)
    [second] = await boss.live()
    assert second.history.deal == first.history.deal and second.users == first.users[::-1]
    assert second.origin.tournament.lead == first.position.score(1) - first.position.score(0)
    [match] = (await boss.event()).matches
    assert match.legs[0].thread == match.legs[1].thread is not None
    # Both play by the same rule, so they swap scores too.
    await club.play(second)
    await club.run_for(3)
    assert await boss.points() == [(1, 0.5), (2, 0.5)]
    assert club.tournament_posts.notices == [(1, NoticeKind.ENDED)]
    assert club.tournament_posts.boards[-1].stage is Stage.FINISHED
    assert await club.services.of(Reviews).find(at(first, 1))
    assert await club.services.of(Tournaments).queries.won_by(SERVER, 1) == ["Cup"]
    assert await club.services.of(Tournaments).queries.won_by(SERVER, 2) == []


@on_sqlite
@pytest.mark.parametrize(
    ("clock", "seconds"),
    [("2m", 150), ("5m+10s", 330), ("24h", 25 * HOUR), ("none", 9 * DAY)],
)
async def test_after_warnings_a_timeout_forfeits_with_no_claim(club, boss, clock, seconds):
    await boss.begin(2, Format.SWISS, clock=clock)
    [game] = await boss.live()
    await club.do(club.services.requests.show_up(at(game, game.users[1])))
    for _ in range(3):
        if (now := await club.stored()).live:
            await skip(club, now.clock.next_alarm[1] - club.played)
    ended = await club.stored()
    assert (ended.outcome.ending, ended.winner, ended.outcome.rated) == (Ending.TIME, 1, False)
    assert ended.outcome.at - game.origin.at == pytest.approx(seconds, abs=3)
    warned = [each.clock.rung for each in club.posted(PostKind.WARNING)]
    assert warned == ([Alarm.IDLE] if clock == "none" else [Alarm.REMINDER, Alarm.LATE])
    await club.run_for(3)
    event = await boss.event()
    assert event.user(event.champion) == game.users[1] and len(event.matches[0].legs) == 1


@on_sqlite
async def test_nobody_forfeits_unwarned_or_while_the_bot_is_down(club, boss):
    await boss.begin(2, clock="2m")
    await club.both_move(await club.stored())
    await club.restart(down_for=HOUR)
    club.break_posts(PostKind.WARNING)
    await club.run_for(10 * MINUTE)
    assert (await club.stored()).live
    club.break_posts()
    await club.run_for(10 * MINUTE)
    assert (await club.stored()).outcome.ending is Ending.TIME


@on_sqlite
async def test_the_players_cannot_change_its_terms(club, boss):
    await boss.begin(2, clock="2m")
    game = await club.play((await boss.live())[0], 3)
    requests, waiter = club.services.requests, at(game, game.users[1 - game.position.mover])
    await skip(club, 90)
    await skip(club, 30)
    answers = (requests.answer_lateness(waiter, claim=claim) for claim in (False, True))
    for asked in (
        requests.undo(waiter),
        club.pause_or_resume(waiter),
        requests.abort(waiter),
        *answers,
    ):
        assert await refusal_of(asked) is TermsAreFixed


@on_sqlite
async def test_more_time_from_an_organiser_outlasts_the_turn_and_a_restart(club, boss):
    await boss.begin(4, clock="2m")
    await skip(club, 90)
    await skip(club, 30)
    spared, other = await boss.live()
    assert spared.late
    assert await boss.deeds.extend(boss.intent, await boss.event(), HOUR, spared.users[1]) == 1
    until = club.time + HOUR + 30  # the time that is left at the reminder
    assert (await club.stored(spared.id)).clock.deadline == pytest.approx(until, abs=2)
    await club.move(await club.stored(spared.id))
    await club.restart(down_for=0)
    await skip(club, 10 * MINUTE)
    assert (await club.stored(spared.id)).clock.deadline == pytest.approx(until, abs=2)
    assert (await club.stored(other.id)).outcome.ending is Ending.NO_SHOW


@on_sqlite
@pytest.mark.parametrize("clock", ["24h", "5d+12h"])
async def test_a_deadline_is_put_off_by_the_time_given(club, boss, clock):
    await boss.begin(2, clock=clock)
    await skip(club, 10 * HOUR)
    deadline = (await club.stored()).clock.deadline
    for _ in range(2):
        await boss.deeds.extend(boss.intent, await boss.event(), 6 * HOUR, None)
    assert (await club.stored()).clock.deadline == pytest.approx(deadline + 12 * HOUR)


@pytest.mark.parametrize("how", [Exit.WITHDREW, Exit.REMOVED, Exit.FORGOTTEN, Exit.LEFT_SERVER])
async def test_it_goes_on_without_someone_whose_results_so_far_stand(club, boss, how):
    await boss.begin(4, legs=1, clock="10m")
    if how is Exit.LEFT_SERVER:
        club.tournament_posts.departed.add(1)
    await boss.lowest_numbers_win(rounds=1)
    theirs = [game.id for game in await boss.live() if 1 in game.users]
    if how is Exit.WITHDREW:
        await club.services.of(Tournaments).leave(by(1), boss.id, sure=True)
    elif how is Exit.REMOVED:
        await boss.deeds.remove(boss.intent, await boss.event(), 1)
    elif how is Exit.FORGOTTEN:
        await club.services.forgetting.forget(1)
    await club.run_for(3)
    endings = {Exit.LEFT_SERVER: [], Exit.REMOVED: [Ending.OVERTAKEN]}.get(how, [Ending.RESIGNED])
    assert [(await club.stored(game)).outcome.ending for game in theirs] == endings
    await boss.lowest_numbers_win()
    assert await boss.points() == [
        (2, 3),
        (3, 2),
        (4, 0),
        (None if how is Exit.FORGOTTEN else 1, 1),
    ]
    assert (await boss.event()).entrants[0].gone is how


async def test_nothing_of_a_forgotten_champion_or_a_purged_server_stays(club, boss):
    user = 2**62 + 12345
    boss.intent = by(user)
    await boss.create(1, role=5, repeat=Repeat.MONTHLY)
    await boss.join(user)
    await boss.deeds.start(boss.intent, await boss.event())
    await club.run_for(1)
    await boss.resign((await boss.live())[0], 1)
    await club.run_for(3)
    assert club.tournament_posts.holders == {user}
    await club.services.forgetting.forget(user)
    assert str(user) not in str(await rows(club.url))
    await club.store.servers.purge(SERVER)
    left = {name for name, found in (await rows(club.url)).items() if found}
    assert left - {"marks"} == {"shards", "notes"}


@on_sqlite
async def test_a_quick_event_starts_by_itself_with_those_who_check_in(club, boss):
    await boss.create(4, clock="10m", starts="in 1 hour")
    await club.run_for(1)
    await skip(club, 45 * MINUTE)
    assert club.tournament_posts.notices == [(1, NoticeKind.CHECK_IN)]
    await boss.join(2, 4, 5)
    await skip(club, 15 * MINUTE - 2)
    assert [each.user_id for each in (await boss.event()).entrants] == [2, 4, 5]
    assert len(await boss.live()) == 1


@on_sqlite
@pytest.mark.parametrize(("minutes", "checked_in"), [(2, 3), (60, 0)])
async def test_check_ins_outlast_only_a_short_delay(club, boss, minutes, checked_in):
    await boss.create(4, clock="10m", starts="in 20 minutes")
    await skip(club, 5 * MINUTE)
    await boss.join(1, 2, 3)
    await skip(club, 14 * MINUTE)
    before = await boss.event()
    after = await boss.deeds.postpone(boss.intent, before, minutes * MINUTE)
    assert after.starts_at == before.starts_at + minutes * MINUTE
    assert [notice.kind for notice in after.notices] == [NoticeKind.POSTPONED]
    assert sum(each.checked_in for each in after.entrants) == checked_in


@on_sqlite
async def test_if_the_bot_was_down_at_the_start_time_it_asks_again(club, boss):
    await boss.create(2, clock="10m", starts="in 10 minutes")
    await boss.join(1, 2)
    await club.restart(down_for=HOUR)
    await club.run_for(2)
    event = await boss.event()
    assert event.stage is Stage.CHECK_IN and not any(each.checked_in for each in event.entrants)
    assert event.starts_at == pytest.approx(club.time + 5 * MINUTE, abs=3)


@on_sqlite
async def test_a_series_hands_on_its_role_and_stops_when_nobody_comes(club, boss):
    await boss.create(2, starts="in 1 day", repeat=Repeat.WEEKLY, role=5, legs=1)
    first_start = (await boss.event()).starts_at
    await club.run_for(1)
    await skip(club, DAY)
    await boss.lowest_numbers_win()
    old = await club.stored(1)
    assert club.tournament_posts.holders == {1}
    named = club.services.of(Tournaments).named
    assert (await named(boss.intent, TEXT_CHANNEL, None, Wanted.BEGUN)).id == 1
    second = await named(boss.intent, TEXT_CHANNEL, None)
    assert (second.title, second.starts_at) == ("Cup #2", first_start + 7 * DAY)
    assert (await named(boss.intent, TEXT_CHANNEL, "cup")).id == second.id
    assert (await named(boss.intent, TEXT_CHANNEL, "cup", Wanted.BEGUN)).id == 1
    boss.id = second.id
    await boss.join(3, 4)
    for user in (1, 2):
        await club.services.of(Tournaments).leave(by(user), boss.id, sure=True)
    await skip(club, 7 * DAY)
    await boss.lowest_numbers_win()
    assert club.tournament_posts.holders == {3}
    await correct(club, old, Remedy.REVERSE)
    assert (
        club.tournament_posts.holders == {3}
        and (1, NoticeKind.NEW_CHAMPION) in club.tournament_posts.notices
    )
    await correct(club, await club.stored(2), Remedy.REVERSE)
    assert club.tournament_posts.holders == {4}
    await club.services.of(Tournaments).leave(by(3), second.id + 1, sure=True)
    for _ in range(5):
        await skip(club, 7 * DAY)
    assert len(await club.services.of(Tournaments).listed(SERVER)) == 5
    assert (await named(boss.intent, TEXT_CHANNEL, None, Wanted.BEGUN)).id == second.id
    assert await club.services.of(Tournaments).queries.count_open(SERVER) == 0


@on_sqlite
async def test_a_sign_up_that_nobody_starts_or_that_loses_its_channel_ends(club, boss):
    await boss.create(3)
    await club.run_for(1)
    await skip(club, 30 * DAY)
    assert (await boss.event()).stage is Stage.EXPIRED
    await boss.begin(4, repeat=Repeat.MONTHLY)
    club.tournament_posts.lost_channels.add(1)
    await club.do(club.services.posts.channel_gone(1))
    await club.run_for(6)
    assert (await boss.event()).stage is Stage.NO_CHANNEL and await boss.live() == []
    assert await club.services.of(Tournaments).queries.count_open(SERVER) == 0


async def test_after_a_correction_the_right_player_takes_over_the_next_match(club, boss):
    await boss.begin(4, Format.KNOCKOUT)
    semi = next(game for game in await boss.live() if 1 in game.users)
    await boss.lowest_numbers_win(rounds=1)
    [wrong] = await boss.live()
    await correct(club, semi, Remedy.REVERSE)
    [right] = await boss.live()
    assert ({*wrong.users}, {*right.users}) == ({1, 2}, {4, 2})
    assert (await club.stored(wrong.id)).outcome.ending is Ending.OVERTAKEN
    await boss.resign(right, 2)
    await club.run_for(3)
    await correct(club, semi, Remedy.REVERSE)
    event = await boss.event()
    assert event.user(event.champion) == 4 and event.is_overtaken(event.matches[0])


@on_sqlite
async def test_after_a_voided_resignation_the_second_game_is_played(club, boss):
    await boss.begin(4, Format.KNOCKOUT)
    game, _ = await boss.live()
    await boss.resign(game, 1)
    await club.run_for(3)
    await correct(club, game, Remedy.VOID)
    second, _ = await boss.live()
    assert (second.users, second.origin.tournament.leg) == (game.users[::-1], 2)


@on_sqlite
async def test_a_ruling_ends_the_game_and_can_change_the_champion(club, boss):
    await boss.begin(2)
    await boss.deeds.rule(boss.intent, await boss.event(), 1, Ruling.LOSS, None)
    await club.run_for(3)
    assert await boss.points() == [(2, 1), (1, 0)]
    assert (await club.stored()).outcome.ending is Ending.OVERTAKEN
    await boss.deeds.rule(boss.intent, await boss.event(), 1, Ruling.WIN, 1)
    await club.run_for(3)
    told = [NoticeKind.RULED, NoticeKind.ENDED, NoticeKind.RULED, NoticeKind.NEW_CHAMPION]
    assert [kind for _, kind in club.tournament_posts.notices] == told


@on_sqlite
async def test_a_large_round_begins_at_a_channels_pace_and_the_event_is_limited(club, boss):
    await boss.create(128, Format.SWISS)
    assert await refusal_of(boss.join(129)) is TournamentFull
    await boss.deeds.start(boss.intent, await boss.event())
    await club.run_for(100)
    begun = sorted(game.origin.at for game in await boss.live())
    assert len(begun) == 64
    assert min(later - earlier for earlier, later in zip(begun, begun[4:], strict=False)) >= 5


@on_sqlite
@pytest.mark.parametrize("failure", [Undelivered("down"), LineFull()])
async def test_games_go_on_while_its_own_messages_fail(club, boss, failure):
    club.tournament_posts.failure = failure
    await boss.begin(3)
    await boss.lowest_numbers_win()
    assert club.tournament_posts.boards == club.tournament_posts.notices == []
    club.tournament_posts.failure = None
    await club.run_for(65)
    assert (
        club.tournament_posts.notices == [(1, NoticeKind.ENDED)]
        and club.tournament_posts.boards[-1].ended_at
    )


async def test_two_processes_begin_each_game_once(postgres_url):
    async with Club(postgres_url) as club:
        boss, other = Organiser(club), await club.open()
        await boss.create(0)
        tournaments = [each.services.of(Tournaments) for each in club.processes]
        await asyncio.gather(
            *(tournaments[n % 2].join(by(n), TEXT_CHANNEL, 1) for n in range(1, 9)),
        )
        event = await boss.deeds.start(boss.intent, await boss.event())
        assert len(event.entrants) == 8
        for process in club.processes:
            process.tournament_chores.wake(1)
        await asyncio.gather(club.bot.settle(), other.settle())
        await club.run_for(16)
        assert len(await club.services.games.open_tables()) == len(await boss.live()) == 12
