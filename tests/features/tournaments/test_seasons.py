"""A slow league: its divisions, its end date, and the series that it belongs to."""

import csv
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from bot.features.tournaments.pages import exports, outlook
from bot.features.tournaments.refusals import TooLong, TournamentFull, WhichRound
from bot.features.tournaments.rules import divisions, progress, timing
from bot.features.tournaments.rules.entrant import Came, Entrant, Exit
from bot.features.tournaments.rules.format import Format, Programme, Repeat
from bot.features.tournaments.rules.match import Ruling, State
from bot.features.tournaments.rules.tournament import Stage, Tournament
from bot.features.tournaments.service.tournaments import Tournaments
from bot.game.model.outcome import Ending
from bot.game.model.pace import DAY, HOUR, Pace
from bot.game.model.terms import Terms
from engine.moves import Pass
from tests.support import greedy
from tests.support.club import at, refusal_of
from tests.support.organiser import Organiser

MONTHLY = Programme(
    name="Club",
    format=Format.LEAGUE,
    variant="classic",
    terms=Terms(pace=Pace.ONE_DAY),
    repeat=Repeat.MONTHLY,
)


def begun(entrants, plan=MONTHLY):
    """A person's rating is the lower, the higher their number."""
    signed_up = Tournament(server=1, channel=1, plan=plan, created_at=0, entrants=tuple(entrants))
    return progress.started(signed_up, 100, {e.user_id: -e.user_id for e in entrants})


def people(count, first=1):
    return [Entrant(user) for user in range(first, first + count)]


def played_out(season, random):
    ruled = (match.decided(State.RULED, random.randrange(2)) for match in season.open_matches)
    return progress.advanced(season.with_matches(ruled), 20 * DAY, {})


@pytest.mark.parametrize("count", [2, 5, 6, 7, 8, 9, 13, 40, 127, 128])
def test_divisions_go_by_rating_and_all_their_matches_are_open_at_once(count):
    season = begun(people(count)[::-1])
    assert [each.user_id for each in season.entrants] == [*range(1, count + 1)]
    sizes = Counter(each.division for each in season.entrants)
    assert {*sizes.values()} <= ({4, 5, 6} if count > 7 else {count})
    alike = combinations(range(count), 2)
    wanted = [
        (a, b) for a, b in alike if season.entrants[a].division == season.entrants[b].division
    ]
    assert sorted(tuple(sorted(m.players)) for m in progress.unstarted(season)) == wanted
    assert season.ends_at == 100 + 27 * DAY and season.plan.terms.pace is Pace.FORTNIGHT


def test_a_quick_league_and_one_that_is_under_way_keep_their_rounds():
    quick = begun(people(40), replace(MONTHLY, terms=Terms(pace=Pace.BLITZ)))
    assert (quick.rounds, quick.divisions, len(quick.matches), quick.ends_at) == (39, 1, 20, None)
    old = replace(quick, plan=MONTHLY)
    later = progress.advanced(played_out(old, Random(0)), 400 * DAY, {})
    assert (later.round, len(later.open_matches), later.plan) == (2, 20, MONTHLY)


@pytest.mark.parametrize("seed", range(5))
def test_through_many_seasons_the_top_goes_up_and_the_bottom_down(seed):
    random, season, newcomer = Random(seed), begun(people(40)), 1000
    undone = moved = 0
    for _ in range(12):
        leavers = random.sample([each.user_id for each in season.entrants], random.randrange(4))
        for user in leavers:
            season = season.without(user, Exit.WITHDREW)
        ended = played_out(season, random)
        assert ended.entrants[ended.champion].division == 0
        following = progress.next_edition(ended)
        assert following.starts_at > ended.ends_at
        was = {each.user_id: each.division for each in ended.entrants}
        assert {each.user_id for each in following.entrants} == {*was} - {*leavers}
        joining = people(random.randrange(4), newcomer := newcomer - 10)
        season = begun([*following.entrants, *joining])
        now = {each.user_id: each.division for each in season.entrants}
        assert {*Counter(now.values()).values()} <= {4, 5, 6}
        assert all(now[each.user_id] >= max(map(now.get, {*was} - {*leavers})) for each in joining)
        for division in range(ended.divisions):
            top, *_, bottom = (ended.user(row.player) for row in ended.division_table(division))
            if division:
                moved += 1
                undone += now[top] >= division
            if division + 1 < ended.divisions and bottom not in leavers:
                moved += 1
                undone += now[bottom] <= division and season.divisions >= ended.divisions
    assert moved > 100 and not undone


def test_with_nobody_coming_or_going_just_the_tops_and_bottoms_change_places():
    ended = played_out(begun(people(40)), Random(1))
    after = begun(progress.next_edition(ended).entrants)
    now = {each.user_id: each.division for each in after.entrants}
    for division in range(7):
        users = [ended.user(row.player) for row in ended.division_table(division)]
        expected = [max(0, division - 1), *[division] * (len(users) - 2), min(6, division + 1)]
        assert [now[user] for user in users] == expected


def test_an_earned_place_is_kept_where_the_cuts_can_shift_around_it():
    ladder = [Entrant(n, division=d, came=Came.STAYED) for n, d in enumerate([0] * 3 + [1] * 6)]
    ladder[6] = replace(ladder[6], came=Came.DOWN)
    assert [each.division for each in divisions.divided(ladder)] == [0] * 4 + [1] * 5


@pytest.mark.parametrize("variant", ["classic", "express"])
@pytest.mark.parametrize(
    ("repeat", "legs"), [(None, 2), (Repeat.MONTHLY, 2), (Repeat.MONTHLY, 1), (Repeat.WEEKLY, 1)]
)
def test_a_seasons_clock_lets_both_use_all_their_time_before_the_end(variant, repeat, legs):
    plan = timing.fitted(replace(MONTHLY, variant=variant, repeat=repeat, legs=legs))
    bank = plan.terms.pace.bank
    moves = {"classic": 30, "express": 20}[variant]
    longest = legs * 2 * (bank.start + moves * bank.increment)
    assert plan.legs == legs and longest + 2 * HOUR <= timing.season_length(plan)
    assert timing.season_length(plan) < (7 if repeat is Repeat.WEEKLY else 28) * DAY


@pytest.mark.parametrize(
    ("kind", "pace", "players", "told"),
    [
        (Format.LEAGUE, Pace.FORTNIGHT, 40, "8 to 10 games. It can take 27 days."),
        (Format.LEAGUE, Pace.TWO_MINUTES, 6, "10 games. It can take 20 hours."),
        (Format.KNOCKOUT, Pace.ONE_DAY, 8, "2 to 6 games. It can take 360 days."),
        (Format.SWISS, Pace.BLITZ, 9, "6 to 8 games. It can take 3 hours."),
        (Format.SWISS, Pace.NONE, 8, "6 games. With no clock, nothing limits its length."),
    ],
)
def test_the_organiser_is_told_the_games_and_the_time(kind, pace, players, told):
    plan = replace(MONTHLY, format=kind, terms=Terms(pace=pace), repeat=None)
    assert outlook.for_entrants(plan, players) == f"Each player gets {told}"


@pytest.mark.parametrize("kind", Format)
async def test_a_series_that_cant_end_in_time_is_refused_with_settings_that_can(small_club, kind):
    boss = Organiser(small_club)
    with pytest.raises(TooLong) as refused:
        await boss.create(0, kind, repeat=Repeat.WEEKLY)
    assert len(refused.value.remedies) > 1 and "\n- " in refused.value.worded(str)
    for plan in refused.value.remedies:
        await boss.create(0, plan.format, plan.terms.pace, legs=plan.legs, repeat=plan.repeat)


async def test_a_series_takes_no_more_players_than_can_finish(small_club):
    boss = Organiser(small_club)
    await boss.create(12, clock="10m", repeat=Repeat.WEEKLY)
    assert "Up to 12 can join" in outlook.before_sign_up((await boss.event()).plan)
    assert await refusal_of(boss.join(13)) is TournamentFull


async def test_on_the_end_date_the_slower_player_forfeits_and_one_behind_wins_nothing(
    club, few_heartbeats
):
    boss = Organiser(club)
    await boss.begin(3, repeat=Repeat.MONTHLY)
    await club.run_for(10)
    turns = club.services.turns
    # In each game the first player only passes, and the second buys. One of them is slow.
    for slow, game in zip((0, 1), await boss.live(), strict=False):
        while len(game.history.effects) < 8:
            seat = game.position.mover
            club.time += 600 * (seat == slow)
            await club.bot.tick()
            buys = seat or game.position.leather_owed
            move = greedy.choose(game.position) if buys else Pass()
            game = await club.do(turns.play(at(game, game.mover), move))
    games = await boss.live()
    assert (
        await refusal_of(boss.deeds.rule(boss.intent, await boss.event(), 1, Ruling.WIN, None))
        is WhichRound
    )
    tournaments = club.services.of(Tournaments)
    await tournaments.change(boss.id, lambda old, now: replace(old, ends_at=now + 30))
    await club.run_for(60)
    ended = [(await club.stored(game.id)).outcome for game in games]
    assert [(each.ending, each.rated) for each in ended] == [(Ending.SEASON_OVER, False)] * 3
    assert [each.winner for each in ended] == [1, None, None]
    season = await boss.event()
    assert season.stage is Stage.FINISHED and season.user(season.champion) == games[0].users[1]
    assert sum(points for _, points in await boss.points()) == 1
    following = await tournaments.load(boss.id + 1)
    assert len(following.entrants) == 3 and following.starts_at > season.ends_at


async def test_players_stay_entered_unless_they_leave_or_miss_the_season(club, few_heartbeats):
    boss = Organiser(club)
    await boss.begin(9, repeat=Repeat.MONTHLY, legs=1)
    await club.run_for(30)
    for game in await boss.live():
        if 9 not in game.users:
            await boss.resign(game, max(game.users))
        elif game.mover != 9:
            await club.move(game)
        else:
            await club.do(club.services.requests.show_up(at(game, min(game.users))))
    await club.run_for(9 * DAY)
    season = await boss.event()
    rows = [*csv.DictReader(exports.standings(season, {}).decode().splitlines())]
    assert [(row["division"], row["rank"]) for row in rows][4:6] == [("1", "5"), ("2", "1")]
    assert season.stage is Stage.FINISHED and rows[-1]["status"] == "no-shows"
    boss.id += 1
    await boss.join(10, 1)
    await club.restart(0)
    await boss.deeds.start(boss.intent, await boss.event())
    found = {each.user_id: each.division for each in (await boss.event()).entrants}
    assert found == dict.fromkeys((1, 2, 3, 4, 6), 0) | dict.fromkeys((5, 7, 8, 10), 1)


@pytest.mark.parametrize(("staller", "winner"), [("loser", 1), ("leader", None)])
async def test_time_wasted_in_the_first_game_counts_on_the_end_date(
    small_club, few_heartbeats, staller, winner
):
    club, boss = small_club, Organiser(small_club)
    await boss.begin(2)
    [game] = await boss.live()
    loser = game.users[0]
    while game.live:
        passes = game.mover == loser and not game.position.leather_owed
        await club.run_for(HOUR * ((game.mover == loser) == (staller == "loser")))
        move = Pass() if passes else greedy.choose(game.position)
        game = await club.do(club.services.turns.play(at(game, game.mover), move))
    await club.run_for(10)
    if staller == "leader":  # so that the other is the slower one in the second game
        await club.move((await boss.live())[0])
    await club.services.of(Tournaments).change(1, lambda old, now: replace(old, ends_at=now + 60))
    await club.run_for(90)
    assert (await club.stored(2)).outcome.ending is Ending.SEASON_OVER
    assert (await boss.event()).matches[0].result().winner == winner


async def test_a_result_that_is_set_after_the_end_decides_who_goes_up(club, few_heartbeats):
    boss = Organiser(club)
    await boss.begin(8, repeat=Repeat.MONTHLY, legs=1)
    await boss.lowest_numbers_win()
    ended = await boss.event()
    decider = next(m for m in ended.matches if {*ended.users_of(m)} == {5, 6})
    await boss.deeds.rule(boss.intent, ended, 6, Ruling.WIN, decider.round)
    boss.id += 1
    await boss.deeds.start(boss.intent, await boss.event())
    top = {each.user_id for each in (await boss.event()).entrants if each.division == 0}
    assert top == {1, 2, 3, 6}
