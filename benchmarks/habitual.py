"""Players who have one bad habit each, and otherwise play sensibly."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from engine.habits import BLIND_TO, Habit, pull
from engine.moves import Move, Pass
from engine.position import Position
from engine.search.answers import same_choice
from engine.search.novices import NOVICES
from engine.search.player import memory
from engine.search.root import Root

_DEPTH = 4
_WHIM = 0.7  # points of noise, so that they make other mistakes too


def searcher(habit: Habit, position: Position, random: Random) -> Move:
    """It looks four moves ahead, but leaves one thing out of the move at hand."""
    root = Root(memory(position.variant), position, 0, None)
    likings = {}
    for moves in root.choices():
        found = root.analyse(float("inf"), _DEPTH, among=moves).best
        liking = found.margin + random.gauss(0, _WHIM)
        if habit in BLIND_TO:
            liking += pull(habit, position, found.move)
        elif habit is Habit.PASSING and isinstance(found.move, Pass):
            liking += 100 * (random.random() < 0.4)
        likings[random.choice(moves) if habit is Habit.PACKING else found.move] = liking
    return max(likings, key=likings.__getitem__)


def novice(habit: Habit, position: Position, random: Random) -> Move:
    """It is level 4, which searches nothing, with one of its rules of thumb spoilt."""
    player = NOVICES[position.variant.box][4]
    if habit is Habit.PASSING and not position.leather_owed and random.random() < 0.4:
        return Pass()
    spoilt = {
        Habit.INCOME: replace(player, foresight=0),
        Habit.PRICES: replace(player, thrift=0),
        Habit.TIME: replace(player, time_price=0),
    }
    move = spoilt.get(habit, player).choose(position.as_seen(), random)
    if habit is Habit.PACKING:
        return random.choice([m for m in position.legal_moves() if same_choice(m, move)])
    return move


def kinds_with(habit: Habit) -> list[Callable[[Habit, Position, Random], Move]]:
    """A novice can't be made blind to a patch's size."""
    return [searcher] if habit is Habit.SQUARES else [searcher, novice]
