"""Endings that are small enough for plain minimax on the main engine."""

from dataclasses import replace
from functools import cache
from itertools import islice, takewhile
from random import Random

from engine import variants
from engine.position import Deal, Player
from engine.squares import parse, whole
from tests.engine.search.games import positions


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
