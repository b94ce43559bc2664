"""`python -m engine.search`: the engine protocol, with a choice of clock for matches."""

import argparse
import sys
import time

from engine.search.levels import SPELLINGS
from engine.search.protocol import serve

CLOCKS = {"wall": time.perf_counter, "cpu": time.process_time}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m engine.search", description=__doc__)
    parser.add_argument("--level", choices=SPELLINGS, default="expert")
    parser.add_argument("--seconds", type=float, default=1.0, help="mean time per move")
    parser.add_argument("--clock", choices=CLOCKS, default="wall", help="cpu suits a busy machine")
    options = parser.parse_args()
    return serve(options.level, options.seconds, sys.stdin, sys.stdout, CLOCKS[options.clock])


if __name__ == "__main__":
    sys.exit(main())
