import pickle
from dataclasses import replace
from functools import cache
from itertools import islice, takewhile
from random import Random

import pytest

from benchmarks import greedy
from engine import variants
from engine.ghost import ranked
from engine.moves import Buy, GameOver, Leather, NotOnOffer
from engine.position import Deal, Player
from engine.search.answers import LEVELS
from engine.search.player import advise, choose, judge, memory
from engine.search.root import Root
from engine.squares import parse, whole
from tests.search.games import positions, ticking

FOREVER = 1e6


@cache
def perfect(position):
    """Seat 0's final margin by plain minimax on the main engine; the tie-break is a quarter."""
    if position.finished:
        return position.score(0) - position.score(1) + (-0.25 if position.first_home else 0.25)
    values = [perfect(forgetful(position.play(move))) for move in position.legal_moves()]
    return min(values) if position.mover else max(values)


def forgetful(position):
    return replace(position, players=tuple(replace(each, sewn=()) for each in position.players))


def lines_from(position):
    if position.finished:
        yield position
    for move in position.legal_moves():
        yield from lines_from(position.play(move))


def ending(name, seed, lines=1000):
    """The earliest position of a game from which there are few enough ways to finish it."""
    game = list(positions(name, seed, greed=1))
    small = takewhile(lambda each: len(list(islice(lines_from(each), lines))) < lines, game[::-1])
    return list(small)[-1]


def last_leather():
    """Leather on d4 wins the tile and the game. Anywhere else it loses."""
    start = Deal.shuffled(variants.load("classic"), Random(1)).start()
    players = (
        Player(buttons=10, time=53, filled=whole(7) & ~parse("d4")),
        Player(buttons=14, time=53, filled=whole(9) & ~whole(5) & ~parse("f1 f2 f3 f4 f5 f6 f7")),
    )
    return replace(start, players=players, leather=(), leather_owed=1, first_home=1)


@pytest.mark.parametrize("name", variants.NAMES)
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_legal_moves_even_with_no_time(name, level):
    for seed, position in enumerate(positions(name, seed=3)):
        assert choose(position, level, 0, seed) in set(position.legal_moves())


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_repeats_its_move(level):
    position = list(positions("classic", seed=4))[6]
    assert len({choose(position, level, 0.05, 7, ticking(position)) for _ in range(3)}) == 1


def test_the_order_of_the_blue_patches_sways_nothing():
    waiting = [position for position in positions("express", seed=5) if position.reserve]
    for position in waiting[-4:]:
        other = replace(position, reserve=position.reserve[::-1])
        assert advise(position, 0.03, ticking(position)) == advise(other, 0.03, ticking(position))
        played = greedy.choose(position)
        assert judge(position, played, 0.02, ticking(position)) == judge(
            other, played, 0.02, ticking(position)
        )
        for level in LEVELS:
            moves = {choose(each, level, 0.02, 1, ticking(position)) for each in (position, other)}
            assert len(moves) == 1


@pytest.mark.parametrize("name", variants.NAMES)
@pytest.mark.parametrize("seed", range(5))
def test_endings_are_solved_exactly(name, seed):
    position = ending(name, seed)
    best = Root(memory(position.variant), position, 0, ticking(position)).analyse(FOREVER).best
    assert best.proven
    assert best.margin * (-1 if position.mover else 1) == perfect(position)
    assert perfect(forgetful(position.play(best.move))) == perfect(position)


def test_advice_sees_the_tile_and_the_win():
    position = last_leather()
    end = position.play(Leather(parse("d4")))
    advice = advise(position, FOREVER)
    assert advice.move == Leather(parse("d4"))
    assert (advice.chance, advice.margin) == (1, end.score(0) - end.score(1))
    assert pickle.loads(pickle.dumps(advice)) == advice


def test_a_placement_alone_can_cost_the_game():
    verdict = judge(last_leather(), Leather(parse("i9")), FOREVER)
    assert verdict.best == Leather(parse("d4"))
    assert (verdict.chance, verdict.best_chance, verdict.played_chance) == (1, 1, 0)


@pytest.mark.parametrize("name", ["classic", "express"])
def test_ragged_placements_are_judged_worse_than_snug_ones(name):
    costs = []
    for seed in range(8):
        position = next(p for p in positions(name, seed) if isinstance(greedy.choose(p), Buy))
        snug = greedy.choose(position)
        fits = tuple(position.fits(position.variant.patch(snug.patch)))
        ragged = Buy(
            snug.patch,
            ranked(fits, position.players[position.mover].filled, position.variant.side)[-1],
        )
        good, bad = (judge(position, move, 0.01, ticking(position)) for move in (snug, ragged))
        costs.append(good.played_chance - bad.played_chance)
    assert sum(costs) / len(costs) > 0.03


@pytest.mark.parametrize("name", ["classic", "express"])
def test_verdicts_are_consistent(name):
    random, costs = Random(6), []
    for position in positions(name, seed=6):
        legal = list(position.legal_moves())
        played = random.choice(legal)
        verdict = judge(position, played, 0.005, ticking(position))
        assert verdict.best in legal
        assert 0 <= verdict.played_chance <= verdict.best_chance <= 1
        assert verdict.chance == (
            1 - verdict.best_chance if position.mover else verdict.best_chance
        )
        if verdict.best == played:
            assert verdict.played_chance == verdict.best_chance
        costs.append(verdict.best_chance - verdict.played_chance)
    assert max(costs) > 0.05


@pytest.mark.parametrize("name", ["classic", "express"])
@pytest.mark.parametrize(("better", "worse"), list(zip(LEVELS[1:], LEVELS, strict=False)))
def test_each_level_outscores_the_one_below(name, better, worse):
    margin = 0
    for game in range(6):
        seat = game % 2
        position = Deal.shuffled(variants.load(name), Random(game // 2)).start()
        while not position.finished:
            level = better if position.mover == seat else worse
            position = position.play(choose(position, level, 0.008, game, ticking(position)))
        margin += position.score(seat) - position.score(1 - seat)
    assert margin > 0


def test_what_cannot_be_answered_is_refused():
    start, end = last_leather(), last_leather().play(Leather(parse("d4")))
    with pytest.raises(ValueError, match="choose beginner, casual"):
        choose(start, "master", 1, 1)
    with pytest.raises(GameOver):
        choose(end, "beginner", 1, 1)
    with pytest.raises(GameOver):
        advise(end, 1)
    with pytest.raises(NotOnOffer):
        judge(next(positions("classic", seed=1)), Buy(1, parse("a1 b1")), 1)
