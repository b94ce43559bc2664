from functools import partial
from random import Random

import pytest

from benchmarks import habitual
from benchmarks.habits import lessons
from engine import variants
from engine.habits import Habit
from engine.search.coach import hint

pytestmark = pytest.mark.slow

SECONDS = 0.002


@pytest.mark.parametrize("habit", Habit)
def test_a_planted_habit_is_named(habit):
    players = {0: partial(habitual.searcher, habit)}
    assert lessons(variants.load("classic"), players, SECONDS, Random(0)) == [habit]


def test_a_habit_that_cost_nothing_does_not_hide_the_one_that_cost_most():
    """These choices fit ignoring income, which lost nothing. Time lost 30, and packing under 3."""
    players = {0: partial(habitual.novice, Habit.TIME)}
    assert lessons(variants.load("express"), players, SECONDS, Random(620)) == [Habit.TIME]


def test_a_player_who_follows_the_hints_has_none():
    players = dict.fromkeys((0, 1), lambda position, _: hint(position, SECONDS).move)
    assert lessons(variants.load("express"), players, SECONDS, Random(0)) == [None, None]
