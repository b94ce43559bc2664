"""The computer's ten levels, and the four names for some of them."""

import zlib

from engine.position import Position

LEVELS = range(1, 11)
NAMED = {"beginner": 1, "casual": 3, "strong": 7, "expert": 10}
EXPERT = NAMED["expert"]
SPELLINGS = (*map(str, LEVELS), *NAMED)


def number_of(level: str | int) -> int:
    """Of a level that is given by its number or its name. Raises `ValueError`."""
    if str(level) not in SPELLINGS:
        raise ValueError(f"there is no level '{level}'; choose {', '.join(NAMED)}, or 1 to 10")
    return NAMED.get(str(level)) or int(level)


def seed_of(position: Position) -> int:
    """A seed with which a level always gives this position the same answer.

    It leaves out the reserve, whose order must not sway a move in any way.
    """
    players = [(player.buttons, player.time, player.filled) for player in position.players]
    return zlib.crc32(f"{position.circle} {players}".encode())


def next_level(level: int, won: bool, close: bool) -> int:
    """What to try after a game: one up after a win, and one down after a clear loss."""
    return max(LEVELS[0], min(level + (1 if won else 0 if close else -1), EXPERT))
