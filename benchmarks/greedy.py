"""A yardstick that speaks the engine protocol: most points per space of time, sewn snugly."""

import sys

from engine.search.protocol import converse, position_in
from tests.support.greedy import choose

if __name__ == "__main__":
    sys.exit(converse(lambda text: choose(position_in(text)), sys.stdin, sys.stdout))
