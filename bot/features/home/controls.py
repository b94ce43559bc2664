"""The controls of Home. Those that start a game carry the terms that were shown beside them."""

from typing import Self

from bot.features.home.rules import MATCHED, Wish
from bot.front.interactions.refusals import UnknownControl
from bot.front.pages.control import Control, Gesture
from bot.game.model.pace import Pace
from bot.game.words import names
from engine.search.levels import LEVELS

# A control holds a place in each of these.
_VARIANTS = tuple(names.VARIANTS)
_PACES = tuple(names.CLOCKS)
_SEATS = tuple(names.SEAT_IF_FIRST.values())


class WithTerms(Control):
    variant: int
    pace: int
    seat: int
    level: int
    rated: bool
    suggestions: bool
    evened: bool

    @classmethod
    def of(cls, wish: Wish, *more: int) -> Self:
        places = _VARIANTS.index(wish.variant), _PACES.index(wish.pace), _SEATS.index(wish.seat)
        return cls(*places, wish.level, wish.rated, wish.suggestions, wish.evened, *more)

    @property
    def wish(self) -> Wish:
        try:
            return Wish(
                variant=_VARIANTS[self.variant],
                pace=Pace(_PACES[self.pace]),
                seat=_SEATS[self.seat],
                level=(MATCHED, *LEVELS)[self.level],
                rated=self.rated,
                suggestions=self.suggestions,
                evened=self.evened,
            )
        except (IndexError, ValueError):
            raise UnknownControl from None


class ChallengePerson(WithTerms, action="play-person", gesture=Gesture.NEW_GAME):
    person: int


class ChallengeAnyone(WithTerms, action="play-anyone", gesture=Gesture.NEW_GAME):
    pass


class PlayComputer(WithTerms, action="play-computer", gesture=Gesture.NEW_GAME):
    pass


class AskTerms(WithTerms, action="ask-terms"):
    pass


class SetTerms(WithTerms, action="set-terms"):
    pass


class ShowWholeHome(Control, action="home-whole"):
    """For a first visit, on which Home offers only three things."""


class ShowOpen(Control, action="home-open"):
    """It lists the open challenges and sign-ups."""

    start: int
