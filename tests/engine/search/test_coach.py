from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from engine import variants
from engine.moves import Buy, Leather, NotOnOffer, Pass
from engine.reasons import Cause, Reason
from engine.search.coach import NOISE, assess, hint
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
    assert found.reasons == hint(last_leather(), SECONDS).reasons == (Reason(Cause.TILE),)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["classic", "express"])
def test_the_move_of_a_hint_is_never_blamed(name):
    for position in positions(name, seed=11, greed=0.8):
        advised = hint(position, SECONDS).move
        found = assess(position, advised, SECONDS)
        assert (found.loss, found.best, found.reasons) == (0, advised, ())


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
        # Reasons for a place are given only beside that place.
        of_a_place = {why.cause for why in found.reasons} & {
            Cause.HOLES,
            Cause.OUTLINE,
            Cause.BLOCK,
        }
        assert not of_a_place or getattr(found.best, "patch", 0) == getattr(played, "patch", 0)
        blamed += found.loss > 0
    assert blamed >= 5


def test_a_blunder_costs_points_however_lost_the_game_already_is():
    lost = position_with(offer=(1, 2, 3), buttons=20, time=20, them={"buttons": 120, "time": 30})
    found = assess(lost, Pass(), SECONDS)
    assert found.margin < -40 and found.loss > 6 and isinstance(found.best, Buy)
    assert found.reasons and not found.placing


def test_the_order_of_the_blue_patches_sways_nothing():
    for position in [each for each in positions("express", seed=5) if each.reserve][-4:]:
        other, played = replace(position, reserve=position.reserve[::-1]), greedy.choose(position)
        assert hint(position, SECONDS) == hint(other, SECONDS)
        assert assess(position, played, SECONDS) == assess(other, played, SECONDS)


@pytest.mark.slow
def test_hinted_passes_have_reasons_of_their_own():
    games = (position for seed in range(6) for position in positions("classic", seed, greed=1))
    hints = (hint(position, 0.001) for position in games if not position.must_pass)
    passes = islice((each for each in hints if each.move == Pass() and each.reasons), 12)
    assert len({each.reasons[0].cause for each in passes}) >= 3


def test_an_illegal_move_is_refused():
    with pytest.raises(NotOnOffer):
        assess(position_with(offer=(2, 3, 4)), buy(1, "a1 b1"), SECONDS)
