"""The bot with seasons of minutes, and with clocks under which a slow player outlasts them."""

import sys

from bot.cli import main
from bot.features.tournaments import chores
from bot.features.tournaments.rules import timing
from bot.game.model import pace

COMMAND = [sys.executable, "-m", "tests.support.quick_seasons"]
LENGTH, BANK, INCREMENT = 200, 60, 20  # seconds

if __name__ == "__main__":
    for each in pace.SEASON_PACES:
        pace._BANKS[each] = pace.Bank(BANK, INCREMENT, 20, pace.HOUR)
    pace.Pace.last_chance = 5
    timing._MOVES["express"] = 0
    timing.season_length = lambda _: LENGTH
    chores.SEASON_THREADS_EVERY = 1.25
    sys.exit(main(["run"]))
