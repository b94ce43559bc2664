"""The queue, in which people from all servers wait for an opponent."""

from dataclasses import dataclass

from bot.game.model.pace import DAY, MINUTE, Pace

NEAR = 150  # rating points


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
    def choosy_until(self) -> float:
        """Till then they look only for a `NEAR` rating, and then take the nearest of any."""
        return self.joined_at + (20 if self.pace.quick else 5 * MINUTE)

    @property
    def expires_at(self) -> float:
        return self.joined_at + longest_wait(self.pace)


def longest_wait(pace: Pace) -> float:
    return 15 * MINUTE if pace.quick else 7 * DAY
