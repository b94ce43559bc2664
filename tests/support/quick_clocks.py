"""The bot with its quickest clocks cut to ten seconds, and players who are soon away."""

import sys

from bot.cli import main
from bot.game.model import pace, turn
from tests.support import quick_rounds

COMMAND = [sys.executable, "-m", "tests.support.quick_clocks"]
IN_EVENTS = [*COMMAND, "events"]
REMINDER, LATE, LAST_CHANCE = 5, 10, 2

if __name__ == "__main__":
    alarms = {pace.Alarm.REMINDER: REMINDER, pace.Alarm.LATE: LATE}
    pace.ALARMS[pace.Pace.TWO_MINUTES] |= alarms
    for quick in (pace.Pace.BLITZ, pace.Pace.RAPID):
        pace._BANKS[quick] = pace.Bank(LATE, 1, LATE - REMINDER, pace.HOUR)
    turn.AWAY_AFTER = 1
    if "events" in sys.argv:
        pace.Pace.last_chance = LAST_CHANCE
        quick_rounds.hurry()
    sys.exit(main(["run"]))
