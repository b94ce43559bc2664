from dataclasses import replace
from random import Random

import pytest

from engine import variants
from engine.moves import Buy, Leather, NotOnOffer, Pass
from engine.reasons import Cause, Reason
from engine.search.answers import NOISE, Interrupted, same_choice
from engine.search.coach import assess, assess_listed, hint, rank
from engine.search.giving_way import giving_way
from engine.search.player import memory
from engine.squares import parse
from tests.engine.search.endings import ending, forgetful, last_leather, perfect
from tests.engine.search.games import positions
from tests.support import greedy
from tests.support.positions import buy, position_with

SECONDS = 0.003


@pytest.mark.slow
@pytest.mark.parametrize("name", variants.NAMES)
@pytest.mark.parametrize("seed", range(4))
def test_the_loss_is_exact_where_the_ending_is_solved(name, seed):
    position = ending(name, seed)
    sign, legal = -1 if position.mover else 1, list(position.legal_moves())
    margins = {move: sign * round(perfect(forgetful(position.play(move)))) for move in legal}
    for played in Random(seed).sample(legal, min(6, len(legal))):
        found = assess(position, played, 0.05)
        assert found.solved and found.margin == max(margins.values()) == margins[found.best]
        assert found.loss == found.margin - margins[played]
        same_patch = [m for m in legal if getattr(m, "patch", 0) == getattr(played, "patch", 0)]
        assert found.placing == max(map(margins.get, same_patch)) - margins[played]


def test_a_place_that_gives_up_the_tile_loses_its_seven_points():
    found = assess(last_leather(), Leather(parse("i9")), SECONDS)
    assert (found.best, found.loss, found.placing) == (Leather(parse("d4")), 7, 7)
    assert found.why.reasons == hint(last_leather(), SECONDS).why.reasons == (Reason(Cause.TILE),)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["classic", "express"])
def test_the_move_of_a_hint_is_never_blamed(name):
    for position in positions(name, seed=11, greed=0.8):
        advised = hint(position, SECONDS).move
        found = assess(position, advised, SECONDS)
        assert (found.loss, found.best) == (0, advised)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["classic", "express"])
def test_nothing_within_the_noise_is_blamed_and_the_parts_add_up(name):
    random, blamed = Random(3), 0
    for position in positions(name, seed=3):
        played = random.choice(list(position.legal_moves()))
        found = assess(position, played, SECONDS)
        position.play(found.best)
        assert (found.best == played) == (found.loss == 0)
        assert found.loss == 0 or found.loss >= (1 if found.solved else NOISE[name])
        assert 0 <= found.placing <= found.loss
        assert found.placing == {Pass: 0, Leather: found.loss}.get(type(played), found.placing)
        margins = [option.margin for option in found.options]
        assert margins == sorted(margins, reverse=True) and margins[0] == found.margin
        assert sum(same_choice(option.move, played) for option in found.options) == 1
        blamed += found.loss > 0
    assert blamed >= 5


def test_a_blunder_costs_points_however_lost_the_game_already_is():
    lost = position_with(offer=(1, 2, 3), buttons=20, time=20, them={"buttons": 120, "time": 30})
    found = assess(lost, Pass(), SECONDS)
    assert found.margin < -40 and found.loss > 6 and isinstance(found.best, Buy)
    assert found.why.reasons and not found.placing


def test_the_order_of_the_blue_patches_sways_nothing():
    for position in [each for each in positions("express", seed=5) if each.reserve][-4:]:
        other, played = replace(position, reserve=position.reserve[::-1]), greedy.choose(position)
        assert hint(position, SECONDS) == hint(other, SECONDS)
        assert assess(position, played, SECONDS) == assess(other, played, SECONDS)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["classic", "express"])
def test_the_three_best_moves_are_exact_where_the_ending_is_solved(name):
    position = ending(name, 1)
    sign, legal = -1 if position.mover else 1, list(position.legal_moves())
    margins = {move: sign * round(perfect(forgetful(position.play(move)))) for move in legal}
    found = rank(position, 0.2)
    assert found.solved and len({*found.options}) == min(3, len(legal))
    assert found.options[0].margin == max(margins.values())
    assert all(margin == margins[move] for move, margin in found.options)
    worst = found.options[-1]
    judged = assess_listed(position, worst, found, SECONDS)
    assert judged.loss == found.options[0].margin - worst.margin


def test_a_search_that_gives_way_spoils_no_later_one():
    position = next(each for each in positions("classic", 2) if not each.must_pass)
    before = hint(position, SECONDS)
    with pytest.raises(Interrupted), giving_way(memory(position.variant), lambda: True):
        hint(position, 1000)
    with giving_way(memory(position.variant), lambda: False):
        assert hint(position, SECONDS) == before


def test_an_illegal_move_is_refused():
    with pytest.raises(NotOnOffer):
        assess(position_with(offer=(2, 3, 4)), buy(1, "a1 b1"), SECONDS)
