"""Whether a record stands for a game that is still being played, however it is spelt."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from engine.position import OFFER_SIZE, Deal, Position

T = TypeVar("T")

# So few purchases leave many games with the same patches, and more of their order has to agree.
_FEW_PURCHASES = 3
_OPENING = 4


def offer_key(position: Position) -> str:
    """Return what any record of a position must share with it: the patches left, and the next.

    Turning the circle, reordering the moves and mirroring a quilt all leave it the same.
    """
    return _offer_key(position.circle, position.reserve, len(position.variant.patches))


@lru_cache(maxsize=256)  # every tap needs it for the turn before and after
def _offer_key(circle: tuple[int, ...], reserve: tuple[int, ...], patches: int) -> str:
    left = circle + reserve
    bought = patches - len(left)
    ahead = circle[: OFFER_SIZE * (2 if bought < _FEW_PURCHASES else 1)]
    return f"{sum(1 << patch for patch in left):x} {' '.join(map(str, ahead))}"


def neighbours(circle: Sequence[T]) -> set[tuple[T, T]]:
    """Return each patch with the next, round the circle."""
    return set(zip(circle, [*circle[1:], *circle[:1]], strict=True))


def are_alike(one: Deal, other: Deal) -> bool:
    """By chance, two Express deals are so alike about once in 10,000 times."""
    shared = neighbours(one.circle) & neighbours(other.circle)
    alike = one.circle[:_OPENING] == other.circle[:_OPENING] or len(shared) > len(one.circle) // 2
    return alike and one.variant.box == other.variant.box
