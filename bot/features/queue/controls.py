"""The controls of the queue."""

from enum import IntEnum

from bot.front.pages.control import Control, Gesture, OfGame


class QueueVariant(IntEnum):
    CLASSIC = 0
    EXPRESS = 1
    HALLOWEEN = 2


class QueuePace(IntEnum):
    """Each has the name of a `Pace`."""

    BLITZ = 0
    RAPID = 1
    ONE_DAY = 2
    FIVE_DAYS = 3


class JoinQueue(Control, action="queue", gesture=Gesture.NEW_GAME):
    variant: QueueVariant
    pace: QueuePace


class LeaveQueue(Control, action="unqueue"):
    pass


class Avoid(OfGame, action="avoid"):
    pass


class AvoidNobody(Control, action="avoid-nobody"):
    pass
