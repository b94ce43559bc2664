"""Seeded tournaments of each format and many sizes, with every way for a match to go."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from bot.features.tournaments.rules import progress
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.format import Format
from bot.features.tournaments.rules.match import Leg, LegEnd, Match, Result, State
from bot.features.tournaments.rules.tournament import Stage
from bot.game.model.pace import Pace
from tests.support.played_tournaments import begun, played, won

SIZES = [*range(2, 20), 31, 32, 33, 64, 65, 100, 127, 128]


def recount(event):
    """Points and margins by the rules in docs/admins/events.md, without the bot's arithmetic."""
    points, margins = Counter(), Counter()
    for match in event.matches:
        first, second = match.players
        legs = [leg for leg in match.legs if leg.end is not LegEnd.VOID]
        given_up = [leg for leg in legs if leg.end is not LegEnd.PLAYED]
        total, winner = sum(leg.margin for leg in legs), None
        if match.state is State.WALKOVER or given_up:
            winner = match.awarded if match.state is State.WALKOVER else given_up[0].winner
            total = (
                0 if winner is None or second is None else [max(20, total), min(-20, total)][winner]
            )
        elif total:
            winner = 0 if total > 0 else 1
        elif len({leg.winner for leg in legs}) == 1:
            winner = legs[0].winner
        elif event.is_knockout:
            winner = match.players.index(min(first, second))
        elif legs:
            points.update({first: 0.5, second: 0.5})
        points[None if winner is None else match.players[winner]] += 1
        margins.update({first: total, second: -total})
    return points, margins


@pytest.mark.slow
@pytest.mark.parametrize("kind", Format)
def test_every_tournament_ends_and_its_standings_are_a_plain_recount(kind):
    for size in SIZES if kind is Format.LEAGUE else range(2, 129):
        random = Random(f"{kind} {size}")
        mishaps = random.choice([0, 0.02, 0.3] if size < 100 else [0.02])
        event = played(begun(kind, size, random.choice([1, 2])), random, mishaps)
        assert event.stage is Stage.FINISHED
        seats = Counter((m.round, p) for m in event.matches for p in m.players if p is not None)
        assert max(seats.values()) == 1, "someone plays twice in a round"
        met = Counter(frozenset(m.players) for m in event.matches if None not in m.players)
        assert max(met.values()) == 1, "two meet twice"

        rows, (points, margins) = event.standings(), recount(event)
        assert sorted(row.player for row in rows) == list(range(size))
        assert all((r.points, r.margin) == (points[r.player], margins[r.player]) for r in rows)
        still_in = [row for row in rows if not event.entrants[row.player].gone]
        assert [r.points for r in still_in] == sorted((r.points for r in still_in), reverse=True)
        assert event.champion in (None, rows[0].player)
        assert mishaps or event.champion is not None
        if kind is Format.SWISS:
            byes = Counter(m.players[0] for m in event.matches if m.players[1] is None)
            assert max(byes.values(), default=1) == 1
            assert mishaps or event.round == (size - 1).bit_length()
        if kind is Format.LEAGUE and not mishaps:
            assert met.keys() == set(map(frozenset, combinations(range(size), 2)))


@pytest.mark.parametrize("size", [2, 3, 7, 8, 13, 40])
def test_a_season_ends_and_each_division_is_a_plain_recount(size):
    random = Random(size)
    event = played(begun(Format.LEAGUE, size, pace=Pace.ONE_DAY), random, 0.1)
    points, margins = recount(event)
    for division in range(event.divisions):
        rows = event.division_table(division)
        assert all((r.points, r.margin) == (points[r.player], margins[r.player]) for r in rows)
        still_in = [row.points for row in rows if not event.entrants[row.player].gone]
        assert still_in == sorted(still_in, reverse=True)


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "most"), [(Format.LEAGUE, 1), (Format.SWISS, 2)])
def test_with_one_leg_first_moves_are_shared_out(kind, most):
    for size in SIZES[:-3]:
        event, surplus = played(begun(kind, size, legs=1), Random(size)), Counter()
        for first, second in (m.players for m in event.matches if None not in m.players):
            surplus.update({first: 1, second: -1})
        assert max(map(abs, surplus.values())) <= most


def favourites_win(event):
    while event.stage is Stage.RUNNING:
        due = progress.unstarted(event)
        ruled = (m.decided(State.RULED, m.players.index(min(m.players))) for m in due)
        event = progress.advanced(event.with_matches(ruled), 2, {})
    return event


def test_a_knockout_is_seeded_by_rating_with_byes_for_the_best():
    event = begun(Format.KNOCKOUT, 6, ratings={100 + n: n for n in range(6)})
    assert [each.user_id for each in event.entrants] == [105, 104, 103, 102, 101, 100]
    rounds = [[{*m.players} for m in favourites_win(event).matches_in(n)] for n in (1, 2, 3)]
    assert rounds == [[{0, None}, {3, 4}, {1, None}, {2, 5}], [{0, 3}, {1, 2}], [{0, 1}]]


def test_swiss_pairs_top_against_bottom_and_then_equals_with_the_bye_for_the_last():
    event = favourites_win(begun(Format.SWISS, 9))
    first, second = ([{*m.players} for m in event.matches_in(n)] for n in (1, 2))
    assert first == [{0, 4}, {1, 5}, {2, 6}, {3, 7}, {8, None}]
    winners = {0, 1, 2, 3, 8}
    assert sum(len(pair & winners) == 1 for pair in second) == 1
    assert event.champion == 0


def test_swiss_ends_early_rather_than_repeat_a_pairing():
    event = begun(Format.SWISS, 4, rounds=3)
    event = event.with_matches(m.decided(State.RULED, 0) for m in event.matches)
    for player in event.matches[1].players:
        event = event.without(event.user(player), Exit.WITHDREW)
    assert progress.advanced(event, 2, {}).stage is Stage.FINISHED


@pytest.mark.parametrize(
    ("legs", "result", "in_a_knockout"),
    [
        ((won(0, 3), won(1, 10)), Result(1, margin=-7), 1),
        ((won(0, 5), won(1, 5)), Result(drawn=True), 1),
        ((won(0, 0), won(0, 0)), Result(0), 0),
        ((won(1, 60), Leg(2, None, LegEnd.FORFEIT, 0)), Result(0, margin=20), 0),
        ((won(0, 56), Leg(2, None, LegEnd.FORFEIT, 0)), Result(0, margin=56), 0),
        ((won(1, 15), Leg(2, None, LegEnd.FORFEIT, 1, -9)), Result(1, margin=-24), 1),
        ((Leg(1, None, LegEnd.DESERTED),), Result(), None),
        ((Leg(1, None, LegEnd.VOID), won(0, 2)), Result(0, margin=2), 0),
        ((Leg(1, None, LegEnd.VOID), Leg(2, None, LegEnd.VOID)), Result(), 1),
    ],
)
def test_a_match_is_decided_on_total_score(legs, result, in_a_knockout):
    match = Match(0, 1, 0, (5, 2), State.PLAYED, legs=legs)
    assert match.result() == result
    assert match.result(knockout=True).winner == in_a_knockout


def test_equals_in_a_league_are_ranked_by_their_own_match_before_the_margin():
    event = begun(Format.LEAGUE, 4, legs=1)
    wins = {(1, 0): 1, (0, 2): 30, (0, 3): 30, (2, 1): 1, (1, 3): 1, (3, 2): 1}
    while due := progress.unstarted(event):
        legs = (
            won(0, wins[m.players]) if m.players in wins else won(1, wins[m.players[::-1]])
            for m in due
        )
        ended = (replace(match, legs=(leg,)) for match, leg in zip(due, legs, strict=True))
        event = progress.advanced(event.with_matches(ended), 2, {})
    assert [row.player for row in event.standings()] == [1, 0, 3, 2]


@pytest.mark.parametrize("pace", [Pace.BLITZ, Pace.ONE_DAY])
@pytest.mark.parametrize("kind", Format)
def test_when_nobody_shows_up_it_ends_with_no_champion(kind, pace):
    for size in range(2, 14):
        event = begun(kind, size, pace=pace)
        event = played(event, Random(1), leg=lambda *_: Leg(1, None, LegEnd.DESERTED))
        assert event.stage is Stage.FINISHED and event.champion is None, size
        real = [match for match in event.matches if match.legs]
        assert real and all(match.result() == Result() for match in real)


def test_someone_who_stayed_away_is_back_in_once_such_a_game_is_void():
    event = begun(Format.LEAGUE, 6, legs=1)
    for _ in range(2):
        legs = {
            m: Leg(1, None, LegEnd.NO_SHOW, m.players[0] == 0) for m in progress.unstarted(event)
        }
        ended = (
            replace(m, legs=(leg if 0 in m.players else won(0, 1),)) for m, leg in legs.items()
        )
        event = progress.advanced(event.with_matches(ended), 2, {})
    assert event.entrants[0].gone is Exit.NO_SHOWS
    voided = replace(event.match_of(0, 1), legs=(Leg(1, None, LegEnd.VOID),))
    event = favourites_win(progress.advanced(event.with_matches([voided]), 2, {}))
    assert event.entrants[0].gone is None and event.match_of(0, 5).state is State.RULED


@pytest.mark.parametrize("kind", Format)
def test_no_ruling_makes_a_removed_player_champion(kind):
    event = progress.advanced(begun(kind, 2).without(100, Exit.REMOVED), 2, {})
    assert event.champion == 1
    [match] = event.matches
    assert progress.advanced(event.ruled(match, match.players.index(0)), 2, {}).champion is None


def test_a_win_given_after_the_bracket_has_moved_on_takes_nobody_further():
    event = favourites_win(begun(Format.KNOCKOUT, 8))
    match = event.match_of(7)
    event = progress.advanced(event.ruled(match, match.players.index(7)), 2, {})
    assert [row.player for row in event.standings()][:5] == [0, 1, 2, 3, 7]
