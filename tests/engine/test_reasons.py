from dataclasses import replace

import pytest

from engine import variants
from engine.fitting import Fitting
from engine.moves import Leather, Pass
from engine.reasons import Cause, Reason, for_choosing, for_placing
from engine.squares import parse
from tests.support.positions import buy, position_with

# Patch 1 covers 2 squares for 2 buttons and 1 time; patch 3 a row of 3, for 2 buttons and 2 time.
NEARLY_A_TILE = "#######../" * 6 + "#####...."


def line(position, *patches):
    """Each buys that patch and sews it at the first suggestion; 0 passes, or sews leather."""
    moves = []
    for patch in patches:
        held = Fitting(position, position.mover, position.variant.patch(patch), True).opened()
        moves.append(held.move if patch or position.leather_owed else Pass())
        position = position.play(moves[-1])
    return moves


def causes(position, better, worse):
    return [
        why.cause
        for why in for_choosing(position, line(position, *better), line(position, *worse))[1]
    ]


def best_value(name="classic"):
    return max(variants.load(name).patches.values(), key=lambda p: 2 * p.area - p.cost - p.time)


def test_a_move_can_hand_the_opponent_a_patch():
    prize = best_value()
    position = position_with(offer=(1, 2, 4, prize.id), them={"buttons": 20})
    points, reasons = for_choosing(position, line(position, 0, 0), line(position, 1, prize.id))
    assert reasons == (Reason(Cause.DENIES, prize.id),) and points > 5


def test_a_move_can_keep_the_turn_for_a_second_patch():
    prize = best_value()
    position = position_with(offer=(3, 1, prize.id), buttons=20, them={"time": 1})
    assert causes(position, (1, prize.id), (0, 0))[0] is Cause.AGAIN


@pytest.mark.parametrize(
    ("time", "better", "cause"), [(24, (3, 0), Cause.LEATHER), (23, (1, 3, 0), Cause.LEATHER_SOON)]
)
def test_leather_is_a_fact_only_on_the_move_that_wins_it(time, better, cause):
    position = position_with(offer=(3, 1), time=time, them={"time": 24})
    if cause is Cause.LEATHER_SOON:
        position = replace(position, circle=(1, 3, *position.circle[2:]))
    worse = (0, 0, 0)
    assert cause in causes(position, better, worse)
    assert not {Cause.LEATHER, Cause.LEATHER_SOON} & {*causes(position, better, (0,))}


def test_the_tile_is_won_or_can_wait():
    position = position_with(offer=(3, 1), quilt=NEARLY_A_TILE, buttons=9, them={"time": 5})
    assert causes(position, (1,), (0,)) == [Cause.TILE]
    harmless = [buy(3, "i1 i2 i3"), buy(1, "f7 g7")]
    assert Reason(Cause.TILE_KEEPS) in for_choosing(position, harmless, [buy(1, "f7 g7")])[1]


def test_a_place_can_shut_in_squares_or_leave_no_room():
    position = position_with(offer=(1, 3), quilt="..#", buttons=9, them={"time": 5})
    better = [buy(1, "a1 b1"), buy(3, "a9 b9 c9")]
    assert for_placing(position, better, [buy(1, "a2 b2")]) == (Reason(Cause.HOLES),)
    position = position_with(
        offer=(1, 3),
        quilt="...###..#/" + "#########/" * 8,
        buttons=9,
        them={"time": 5, "has_bonus": True},
    )
    better = [buy(1, "g1 h1"), buy(3, "a1 b1 c1")]
    assert for_placing(position, better, [buy(1, "a1 b1")]) == (Reason(Cause.ROOM, 3),)


def test_leather_can_bring_the_seven_by_seven_closer():
    position = position_with(quilt=NEARLY_A_TILE, leather_owed=1)
    found = for_placing(position, [Leather(parse("f7"))], [Leather(parse("i9"))])
    assert found == (Reason(Cause.BLOCK),)


def test_the_last_leather_promises_nothing_for_later_patches():
    position = position_with(quilt=".#/##", time=53, leather_owed=1, them={"time": 50})
    found = for_placing(position, [Leather(parse("a1"))], [Leather(parse("h8"))])
    assert found == (Reason(Cause.ANYWHERE),)


def test_a_patch_that_can_wait_is_told_from_one_that_is_given_up():
    prize = best_value()
    position = position_with(offer=(1, prize.id), buttons=20, them={"time": 1})
    assert Cause.BOTH in causes(position, (1, prize.id), (prize.id,))
