"""Seeded positions for the search's tests, and a clock that makes searches repeatable."""

from random import Random

from engine import variants
from engine.position import Deal
from engine.search.player import memory
from tests.support import greedy


def positions(name, seed, greed=0.5):
    """Each unfinished position of a game in which some moves are greedy and the rest random."""
    random = Random(seed)
    position = Deal.shuffled(variants.load(name), random).start()
    while not position.finished:
        yield position
        if random.random() < greed:
            position = position.play(greedy.choose(position))
        else:
            position = position.play(random.choice(list(position.legal_moves())))


def ticking(position):
    """A clock that runs by the work done: a microsecond for each node, and some for a reading."""
    m, now = memory(position.variant), 0
    m.nodes = 0

    def clock():
        nonlocal now
        now, m.nodes = now + 50 + int(m.nodes), 0
        return now / 1e6

    return clock
