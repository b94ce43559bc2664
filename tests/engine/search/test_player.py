import zlib
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from bot.features.daily import rules
from engine import variants
from engine.ghost import ranked
from engine.moves import Buy, GameOver, Leather
from engine.search.levels import LEVELS, NAMED, next_level, seed_of
from engine.search.player import choose, memory
from engine.search.root import Root
from engine.squares import parse
from tests.engine.search.endings import ending, forgetful, last_leather, perfect
from tests.engine.search.games import positions, ticking
from tests.support import greedy, ladder

FOREVER = 1e6


@pytest.mark.slow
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
        for level in LEVELS:
            moves = {choose(each, level, 0.02, 1, ticking(position)) for each in (position, other)}
            assert len(moves) == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", variants.NAMES)
@pytest.mark.parametrize("seed", range(5))
def test_endings_are_solved_exactly(name, seed):
    position = ending(name, seed)
    best = Root(memory(position.variant), position, 0, ticking(position)).analyse(FOREVER).best
    assert best.proven
    assert best.margin * (-1 if position.mover else 1) == perfect(position)
    assert perfect(forgetful(position.play(best.move))) == perfect(position)


def test_the_expert_sees_the_tile():
    assert choose(last_leather(), "expert", FOREVER, 0) == Leather(parse("d4"))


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
        root = Root(memory(position.variant), position, 0, None)
        good, bad = (root.analyse(0.01, among=[move]).best.margin for move in (snug, ragged))
        costs.append(good - bad)
    assert sum(costs) / len(costs) > 0.5


@pytest.mark.slow
@pytest.mark.parametrize("name", ["classic", "express"])
@pytest.mark.parametrize("levels", [(0, 1), (3, 1), (5, 3), (7, 5), (10, 7)])
def test_higher_levels_outscore_lower_ones_and_a_newcomer_the_first(name, levels):
    results = ladder.match(variants.load(name), levels, 10 if levels[0] else 40, 0.004, Random(1))
    assert sum(margin for _, margin in results) > 0


@pytest.mark.parametrize(("name", "number"), NAMED.items())
def test_a_name_is_its_level(name, number):
    for position in islice(positions("express", seed=2), 6):
        spellings = name, number, str(number)
        assert len({choose(position, each, 0.002, 3, None) for each in spellings}) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_without_a_clock_neither_time_nor_earlier_searches_sway_a_move(level):
    game = list(positions("express", seed=7))
    answers = [choose(each, level, 0.003, seed_of(each), None) for each in game]
    again = [
        choose(each, level, 99 if level < 10 else 0.003, seed_of(each), None) for each in game[::-1]
    ]
    assert again[::-1] == answers


def test_every_machine_gives_the_daily_opponent_the_same_answers():
    """The digest changes only with the weights, the search or the level."""
    game = [each for seed in range(4) for each in positions("express", seed)]
    moves = [str(choose(each, rules.LEVEL, 0, seed_of(each), None)) for each in game]
    assert zlib.crc32("\n".join(moves).encode()) == 708883518


@pytest.mark.parametrize(
    ("level", "won", "close", "suggested"),
    [
        (3, True, True, 4),
        (3, False, True, 3),
        (3, False, False, 2),
        (10, True, False, 10),
        (1, False, False, 1),
    ],
)
def test_the_level_to_try_next(level, won, close, suggested):
    assert next_level(level, won, close) == suggested


def test_what_cannot_be_answered_is_refused():
    start, end = last_leather(), last_leather().play(Leather(parse("d4")))
    with pytest.raises(ValueError, match="choose beginner, casual"):
        choose(start, "master", 1, 1)
    with pytest.raises(GameOver):
        choose(end, "beginner", 1, 1)
