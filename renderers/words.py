"""The names of the seats, and the phrases that alt texts share."""

from functools import lru_cache

from engine.position import Position
from engine.shapes import size
from engine.variants import Patch

SEAT_NAMES = ("Orange", "Blue")
SEAT_EMOJI = ("🔶", "🔵")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


@lru_cache(maxsize=128)
def described(patch: Patch) -> str:
    if not patch.id:
        return "a leather patch"
    width, height = size(patch.shape)
    return (
        f"a {'blue ' if patch.blue else ''}patch of {patch.area} squares, {width} by {height} "
        f"(cost {patch.cost}, time {patch.time}, income {patch.income})"
    )


def score_sum(position: Position, seat: int) -> str:
    tile = f", {position.bonus(seat)} for the tile" if position.bonus(seat) else ""
    return (
        f"{SEAT_NAMES[seat]} scores {position.score(seat)}: "
        f"{counted(position.players[seat].buttons, 'button')}{tile}, "
        f"{counted(position.empty(seat), 'empty square')}."
    )
