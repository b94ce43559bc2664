"""The bot with rounds that begin at once, for a stand-in with no limit on a channel."""

import sys

from bot.cli import main
from bot.features.tournaments import chores
from bot.game.runtime import delivery

COMMAND = [sys.executable, "-m", "tests.support.quick_rounds"]


def hurry():
    chores.THREADS_EVERY = chores.BOARD_EVERY = delivery._SETTLE_WITHIN = 0.3
    chores.SEASON_THREADS_EVERY = 0.05
    chores._LOOK_AGAIN = 1


if __name__ == "__main__":
    hurry()
    sys.exit(main(["run"]))
