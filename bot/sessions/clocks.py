"""The alarms of a turn, as seconds after it began. A row's `stage` counts those that have rung."""

from bot.store.rows import GameRow, Status

MINUTE, HOUR, DAY = 60, 3600, 86_400

CHALLENGE_LIFE = 30 * MINUTE
AWAY_AFTER = 90  # a player who has done nothing for this long is pinged for their turn
KEEP_REMOVED = 30 * DAY  # how long a server's data outlives the bot's removal

_ALARMS: dict[str, dict[str, int]] = {
    "none": {"idle": 7 * DAY, "close": 9 * DAY},
    "2m": {"reminder": 90, "late": 2 * MINUTE, "idle": HOUR, "close": 2 * HOUR},
    "10m": {"reminder": 8 * MINUTE, "late": 10 * MINUTE, "idle": HOUR, "close": 2 * HOUR},
    "24h": {"reminder": 20 * HOUR, "late": DAY, "idle": 7 * DAY, "close": 9 * DAY},
    "3d": {"reminder": 60 * HOUR, "late": 3 * DAY, "idle": 7 * DAY, "close": 9 * DAY},
}
CLOCKS = tuple(_ALARMS)


def _alarms(row: GameRow) -> dict[str, int]:
    return {"expire": CHALLENGE_LIFE} if row.status == Status.CHALLENGE else _ALARMS[row.clock]


def time_of(row: GameRow, alarm: str) -> float:
    return row.turn_at + _alarms(row)[alarm]


def next_alarm(row: GameRow) -> tuple[str, float]:
    alarm = list(_alarms(row))[row.stage]
    return alarm, time_of(row, alarm)


def deadline(row: GameRow) -> float | None:
    return time_of(row, "late") if "late" in _alarms(row) else None


def is_late(row: GameRow) -> bool:
    """Only a rung alarm makes a player late, and alarms ring after downtime is given back."""
    return "late" in list(_alarms(row))[: row.stage]
