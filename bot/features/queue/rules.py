"""The queue, in which people from all servers wait for an opponent."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.game.model.pace import DAY, MINUTE, Pace

NEAR = 150  # rating points
# What can be waited for: all that `JoinQueue` can name.
VARIANTS = ("classic", "express", "halloween")
PACES = (Pace.BLITZ, Pace.RAPID, Pace.ONE_DAY, Pace.FIVE_DAYS)


class GameKind(NamedTuple):
    """What someone waits for. Only people who wait for the same are paired."""

    variant: str
    pace: Pace


# Each further choice would split the few who wait; benchmarks/queue_choices.py shows how much.
QUICK = GameKind("classic", Pace.RAPID)
SLOW = GameKind("classic", Pace.ONE_DAY)


def on_offer(waiting: Mapping[GameKind, int]) -> list[GameKind]:
    """The quick choice and the slow one. Each is what most people wait for, or else the usual."""
    offer = []
    for usual in (QUICK, SLOW):
        alike = [kind for kind in waiting if kind.pace.quick == usual.pace.quick]
        offer.append(max([usual, *alike], key=lambda kind: waiting.get(kind, 0)))
    return offer


@dataclass(frozen=True, slots=True)
class QueueEntry:
    """One person's place in the queue."""

    user_id: int
    variant: str
    pace: Pace
    rating: int
    channel_id: int  # their direct messages, which have just proved to be open
    message_id: int  # the one there that says they are waiting
    joined_at: float

    @property
    def kind(self) -> GameKind:
        return GameKind(self.variant, self.pace)

    @property
    def choosy_until(self) -> float:
        """Till then they look only for a `NEAR` rating, and then take the nearest of any."""
        return self.joined_at + (20 if self.pace.quick else 5 * MINUTE)

    @property
    def expires_at(self) -> float:
        return self.joined_at + longest_wait(self.pace)


def longest_wait(pace: Pace) -> float:
    return 15 * MINUTE if pace.quick else 7 * DAY
