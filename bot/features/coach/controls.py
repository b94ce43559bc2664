"""The controls of hints, reviews and puzzles. A `move` counts from 1."""

from enum import IntEnum

from bot.features.coach.refusals import RecordGone
from bot.features.coach.rules import Source, SourceKind
from bot.front.pages.control import AtStep, Control, Gesture, OfGame
from bot.front.pages.controls import Adjustment
from bot.game.words.refusals import Refusal


class OfReview(Control):
    kind: SourceKind
    number: int

    @property
    def source(self) -> Source:
        return Source(self.kind, self.number)

    @property
    def stored_ids(self) -> dict[str, int]:
        return {"uploads" if self.kind is SourceKind.UPLOADED else "games": self.number}

    def when_lost(self) -> Refusal:
        return RecordGone() if self.kind is SourceKind.UPLOADED else super().when_lost()


class BuyHinted(AtStep, action="hinted"):
    slot: int
    ghost: int


class ReviewSummary(OfReview, action="review-summary"):
    pass


class ReviewDetails(OfReview, action="review-details"):
    pass


class Analyse(OfReview, action="analyse"):
    """The touch board answers it."""

    move: int


class Practise(Control, action="practise"):
    pass


class Audience(IntEnum):
    UNCHOSEN = 0
    CHANNEL = 1
    OPPONENT = 2


class ShareReview(OfGame, action="share-review", gesture=Gesture.PANEL):
    to: Audience


class ReviewMove(OfReview, action="review-move"):
    button: int  # keeps the ids apart when two controls lead to the same move
    move: int


class PlayFrom(OfReview, action="play-from", gesture=Gesture.NEW_GAME):
    move: int


class OpenPuzzle(OfReview, action="puzzle"):
    move: int


class PuzzleFit(OfReview, action="puzzle-fit"):
    move: int
    slot: int  # 0 for leather
    ghost: int  # 0 when it has just been chosen
    how: Adjustment
    value: int


class PuzzleAnswer(OfReview, action="puzzle-answer"):
    move: int
    slot: int  # 0 for leather, or a pass
    ghost: int  # 0 for a pass
