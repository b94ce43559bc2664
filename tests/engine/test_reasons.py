from random import Random

import pytest

from engine import variants
from engine.fitting import Fitting
from engine.moves import Leather, Pass
from engine.reasons import Cause, Reason, for_choosing, for_leather, for_placing, gain
from engine.squares import parse
from tests.support.positions import buy, position_with, random_game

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


@pytest.mark.parametrize("name", variants.NAMES)
def test_gains_leather_and_the_tile_add_up_to_the_final_margin(name):
    for seed in range(20):
        game, points = random_game(name, seed), [0, 0]
        for position, move in zip(game.positions(), game.moves, strict=False):
            effect = position.step(move)[1]
            points[effect.seat] += gain(position, effect) + 2 * effect.leather_won
            points[effect.seat] += position.variant.bonus_points * effect.bonus_won
        end = game.positions()[-1]
        assert points[0] - points[1] == end.score(0) - end.score(1)


def test_a_move_can_hand_the_opponent_a_patch():
    prize = best_value()
    position = position_with(offer=(1, 2, 4, prize.id), them={"buttons": 20})
    points, [why] = for_choosing(position, line(position, 0, 0), line(position, 1, prize.id))
    assert (why.cause, why.patch) == (Cause.DENIES, prize.id) and points == why.amount > 5


def test_a_move_can_keep_the_turn_for_a_second_patch():
    prize = best_value()
    position = position_with(offer=(3, 1, prize.id), buttons=20, them={"time": 1})
    assert causes(position, (1, prize.id), (0, 0))[0] is Cause.AGAIN


def test_leather_counts_only_when_it_changes_hands():
    position = position_with(offer=(3, 1), time=24, them={"time": 24})
    good, bad = line(position, 3, 0), line(position, 0, 0, 0)
    assert Reason(Cause.LEATHER, 1, space=26) in for_choosing(position, good, bad)[1]
    assert Cause.LEATHER not in causes(position, (3, 0), (0,))


def test_the_tile_is_won_or_can_wait():
    position = position_with(offer=(3, 1), quilt=NEARLY_A_TILE, buttons=9, them={"time": 5})
    assert causes(position, (1,), (0,)) == [Cause.TILE]
    harmless = [buy(3, "i1 i2 i3"), buy(1, "f7 g7")]
    assert Reason(Cause.TILE_KEEPS) in for_choosing(position, harmless, [buy(1, "f7 g7")])[1]


def test_no_reason_speaks_against_its_own_move():
    random, given = Random(1), 0
    for seed in range(30):
        for position in random_game("classic", seed).positions()[:30]:
            one, other = (random.choice(list(position.legal_moves())) for _ in range(2))
            for why in for_choosing(position, [one], [other])[1]:
                given += 1
                assert why.cause is not Cause.GAIN or why.amount > why.other
                assert why.cause not in (Cause.SAVES, Cause.SOONER) or why.amount > 0
    assert given > 100


def test_a_place_can_shut_in_squares_or_leave_no_room():
    position = position_with(offer=(1, 3), quilt="..#", buttons=9, them={"time": 5})
    assert for_placing(position, buy(1, "a1 b1"), buy(1, "a2 b2"))[0] == Reason(Cause.HOLES, 0, 2)
    position = position_with(
        offer=(1, 3),
        quilt="...###..#/" + "#########/" * 8,
        buttons=9,
        them={"time": 5, "has_bonus": True},
    )
    [why, *_] = for_placing(position, buy(1, "g1 h1"), buy(1, "a1 b1"), [buy(3, "a1 b1 c1")])
    assert (why.cause, why.patch) == (Cause.ROOM, 3)


def test_leather_can_bring_the_seven_by_seven_closer():
    position = position_with(quilt=NEARLY_A_TILE, leather_owed=1)
    found = for_placing(position, Leather(parse("f7")), Leather(parse("i9")))
    assert found[0] == Reason(Cause.BLOCK, 1, 2)


def test_a_patch_that_can_wait_is_told_from_one_that_is_given_up():
    prize = best_value()
    position = position_with(offer=(1, prize.id), buttons=20, them={"time": 1})
    assert causes(position, (1, prize.id), (prize.id,)) == [Cause.BOTH]


def test_leather_is_explained_without_another_place():
    position = position_with(quilt=".#/##", leather_owed=1)
    assert [why.cause for why in for_leather(position, Leather(1))] == [Cause.FILLS, Cause.BLOCK]
    assert for_leather(position, Leather(parse("h8"))) == []
