"""What the lessons claim is true on the engine, wherever the learner sews."""

import pytest

from bot.features.tutorial import script
from bot.features.tutorial.script import BLOCK, ENDING, OPENING, RIVAL, YOU
from engine.moves import Pass, TooDear
from engine.squares import cells_of, parse, whole

FIRSTS = script.first_patch().fits


def neighbours(x, y):
    return {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}


def areas(position, seat, squares=0):
    """Count the separate free areas that a quilt would have with these squares covered."""
    free = set(cells_of(whole(position.variant.side) & ~position.players[seat].filled & ~squares))
    count = 0
    while free:
        count += 1
        edge = {free.pop()}
        while edge:
            edge = {cell for each in edge for cell in neighbours(*each)} & free
            free -= edge
    return count


def shuts_in(fitting):
    return areas(fitting.position, YOU, fitting.ghost) > areas(fitting.position, YOU)


def times(position):
    return [player.time for player in position.players]


def test_the_learner_starts_an_express_game_and_can_afford_one_patch():
    assert OPENING.variant.name == "express"
    assert OPENING.mover == YOU
    assert [type(OPENING.obstacle(patch)) for patch in OPENING.offer[:2]] == [TooDear, TooDear]
    assert OPENING.obstacle(OPENING.offer[2]) is None


def test_buying_moves_each_token_by_its_patchs_time_and_the_learner_is_behind():
    for first in FIRSTS:
        position = script.behind(first)
        bought = [position.variant.patch(player.sewn[0].patch) for player in position.players]
        assert position.players[YOU].filled == first
        assert times(position) == [patch.time for patch in bought] == [2, 3]
        assert position.mover == YOU
        assert script.affordable_slot(position) == 2


def test_the_second_patch_opens_apart_from_the_first_and_shuts_nothing_in():
    for first in FIRSTS:
        fitting = script.second_patch(first)
        beside = {cell for each in cells_of(first) for cell in neighbours(*each)}
        assert not beside & set(cells_of(fitting.ghost))
        assert not fitting.overlap
        assert not shuts_in(fitting)
        assert not shuts_in(script.leather(first, fitting.ghost)[0])


@pytest.mark.slow
def test_every_pair_of_places_leads_to_the_same_space_the_payday_and_the_leather():
    for first in FIRSTS:
        for second in script.second_patch(first).fits:
            shared = script.on_the_same_space(first, second)
            assert shared.players[YOU].filled == first | second
            assert times(shared) == [3, 3]
            assert shared.mover == shared.last_mover == YOU
            assert shared.players[YOU].buttons == 0
            assert shared.must_pass

            free = whole(7) & ~first & ~second
            leather, passed = script.leather(first, second, free & -free)
            assert times(leather.position) == [7, 6]
            assert (passed.start, passed.earned, passed.paydays, passed.income) == (4, 3, 1, 1)
            assert passed.leather_won == 1


def test_the_payday_and_the_leather_lie_ahead_under_no_token():
    position = script.before_payday(0, 0)
    assert times(position) == [4, 6]
    assert position.variant.income_spaces[0] == 5
    assert position.leather[0] == 7
    assert position.must_pass
    assert position.step(Pass())[1].end == 7
    assert areas(position, RIVAL) == 1


@pytest.mark.parametrize(
    "fitting", [script.first_patch(), script.second_patch(0), script.leather(0, 0)[0]]
)
def test_next_fit_never_suggests_a_spot_that_shuts_a_square_in(fitting):
    seen = set()
    while fitting.ghost not in seen:
        assert not shuts_in(fitting)
        seen.add(fitting.ghost)
        fitting = script.next_fit(fitting)
    assert len(seen) > 30


def test_any_last_purchase_ends_the_game_and_only_the_tile_wins_it():
    hole = BLOCK & ~ENDING.players[YOU].filled
    assert hole == parse("c5 d5 c6 d6") == script.last_patch(1).ghost
    assert ENDING.variant.name == "classic"
    assert ENDING.mover == YOU
    for slot, patch in enumerate(ENDING.offer, 1):
        assert ENDING.obstacle(patch) is None
        for squares in ENDING.fits(patch):
            end, move = script.finished(slot, squares)
            assert end.finished
            assert move.bonus_won == (squares == hole)
            assert end.winner == (YOU if move.bonus_won else RIVAL)
            assert end.score(end.winner) > end.score(1 - end.winner)
