"""From an expected margin to a chance of winning."""

from math import tanh

from engine.position import Position

# By box: the logistic curve's scale in points at the end and at the start of a game, and the
# power of the time left that leads from one to the other. `benchmarks.calibration` fits them.
CURVES = {"classic": (0.3, 2.9, 1.0), "express": (0.3, 2.6, 2.0)}


def time_left(position: Position) -> float:
    """The share of the track that the two tokens have yet to travel."""
    return 1 - sum(player.time for player in position.players) / (2 * position.variant.last_space)


def scale(left: float, curve: tuple[float, float, float]) -> float:
    end, start, power = curve
    spread: float = end + (start - end) * left**power
    return spread


def chance(position: Position, margin: float, proven: bool) -> float:
    """The winning chance of a player who expects `margin`, tie-break included."""
    if proven:
        return float(margin > 0)
    return 0.5 + 0.5 * tanh(margin / scale(time_left(position), CURVES[position.variant.box]) / 2)
