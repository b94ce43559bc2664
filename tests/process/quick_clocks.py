"""The bot with its two-minute clock cut to ten seconds, and players who are soon away."""

import sys

from bot.cli import main
from bot.model import pace, turn

COMMAND = [sys.executable, "-m", "tests.process.quick_clocks"]
REMINDER, LATE = 5, 10

if __name__ == "__main__":
    alarms = {pace.Alarm.REMINDER: REMINDER, pace.Alarm.LATE: LATE}
    pace.ALARMS[pace.Pace.TWO_MINUTES] |= alarms
    turn.AWAY_AFTER = 1
    sys.exit(main(["run"]))
