"""The bot with rounds that begin at once, for a stand-in with no limit on a channel."""

import sys

from bot.cli import main
from bot.runtime import delivery, director
from bot.services import fixtures

COMMAND = [sys.executable, "-m", "tests.process.quick_rounds"]


def hurry():
    director.THREADS_EVERY = director.BOARD_EVERY = delivery._SETTLE_WITHIN = 0.3
    fixtures._LOOK_AGAIN = 1


if __name__ == "__main__":
    hurry()
    sys.exit(main(["run"]))
