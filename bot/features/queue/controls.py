"""The controls of the queue."""

from enum import IntEnum

from bot.features.queue.rules import GameKind
from bot.front.pages.control import Control, Gesture, OfGame
from bot.game.model.pace import Pace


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


class ShowQueue(Control, action="show-queue"):
    pass


class JoinQueue(Control, action="queue", gesture=Gesture.NEW_GAME):
    variant: QueueVariant
    pace: QueuePace

    @classmethod
    def of(cls, kind: GameKind) -> "JoinQueue":
        return cls(QueueVariant[kind.variant.upper()], QueuePace[kind.pace.name])

    @property
    def kind(self) -> GameKind:
        return GameKind(self.variant.name.lower(), Pace[self.pace.name])


class LeaveQueue(Control, action="unqueue"):
    pass


class Avoid(OfGame, action="avoid"):
    pass


class AvoidNobody(Control, action="avoid-nobody"):
    pass
