"""Saying no: the base of every refusal, and the words for a move that breaks the rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, dataclass_transform

from engine import moves, squares
from engine.causes import Cause
from engine.records import printable
from locales import listed, tr, trn

Escape = Callable[[str], str]  # makes what a player typed safe to quote


@dataclass_transform(kw_only_default=True, eq_default=False)
class Refusal(Exception):
    """An action is not made. Each subclass names its fields, and says why and what to do instead.

    Its `sentence` may use the fields as placeholders. One that needs more overrides `worded`.

    >>> class TooLong(Refusal):
    ...     most: int
    ...     sentence = "Use {most} letters at most."
    >>> TooLong(most=9).worded(escape=str)
    'Use 9 letters at most.'
    """

    sentence: ClassVar[str]

    def __init_subclass__(cls) -> None:
        dataclass(kw_only=True, eq=False)(cls)

    def worded(self, escape: Escape) -> str:
        texts = {name: escape(text) for name, text in vars(self).items() if isinstance(text, str)}
        return tr(self.sentence, **vars(self) | texts)


Refused = Refusal | moves.IllegalMove | squares.BadSquare
REFUSED = (Refusal, moves.IllegalMove, squares.BadSquare)


def worded(error: Refused, escape: Escape) -> str:
    if isinstance(error, Refusal):
        return error.worded(escape)
    if isinstance(error, squares.BadSquare):
        return _bad_square(error, escape)
    return _illegal_move(error)


def cause(said: object, escape: Escape) -> str:
    """What the engine finds wrong with a record. `escape` makes what it quotes safe."""
    if isinstance(said, Cause):
        return tr(said.sentence, **{name: cause(v, escape) for name, v in said.values.items()})
    return listed(said) if isinstance(said, list) else escape(printable(str(said)))


def _bad_square(error: squares.BadSquare, escape: Escape) -> str:
    match error:
        case squares.NotASquare(word=word, last=last):
            return tr(
                "Nothing was sewn: '{word}' is not a square; write a letter and a number, a1 to "
                "{last}. Try `/place at:c4`, or `/place at:a1 b1 b2`.",
                word=escape(word),
                last=last,
            )
        case squares.NoSuchSquare(square=square, last=last):
            return tr(
                "Nothing was sewn: {square} is off the quilt, which runs from a1 to {last}. Try "
                "`/place at:c4`, or `/place at:a1 b1 b2`.",
                square=square,
                last=last,
            )
        case squares.NamedTwice(square=square):
            return tr(
                "Nothing was sewn: {square} is named twice. Try `/place at:c4`, or "
                "`/place at:a1 b1 b2`.",
                square=square,
            )
        case squares.NoSquare(last=last):
            return tr(
                "Nothing was sewn: no square is named; write a letter and a number, a1 to {last}. "
                "Try `/place at:c4`, or `/place at:a1 b1 b2`.",
                last=last,
            )
    return tr("Nothing was sewn. Try `/place at:c4`, or `/place at:a1 b1 b2`.")


def _illegal_move(error: moves.IllegalMove) -> str:
    match error:
        case moves.TooDear(cost=cost, buttons=buttons):
            return trn(
                "That patch is too expensive: it costs {cost} and you have {buttons}, so you are "
                "{count} button short. Choose another, or `/pass`.",
                "That patch is too expensive: it costs {cost} and you have {buttons}, so you are "
                "{count} buttons short. Choose another, or `/pass`.",
                cost - buttons,
                cost=cost,
                buttons=buttons,
            )
        case moves.FitsNowhere():
            return tr("That patch fits nowhere on your quilt. Choose another, or `/pass`.")
        case moves.Overlaps(squares=covered):
            return tr(
                "There it overlaps your quilt at {squares}. Move it, or tap **Next fit** for a "
                "free spot.",
                squares=listed(squares.names(covered)),
            )
        case moves.OffQuilt():
            return tr(
                "There it would stick out over the edge. Pick a square further in, or rotate it."
            )
        case moves.WrongShape(patch=0):
            return tr("Leather covers one square. Name just that one, as in `/place at:c4`.")
        case moves.WrongShape(area=area, given=given) if area != given:
            return trn(
                "You named {count} square, but the patch covers {area}. Name every square that it "
                "covers, or just the one for its pin.",
                "You named {count} squares, but the patch covers {area}. Name every square that it "
                "covers, or just the one for its pin.",
                given,
                area=area,
            )
        case moves.WrongShape():
            return tr(
                "Those squares are not the shape of the patch. Name every square that it covers, "
                "or just the one for its pin."
            )
        case moves.LeatherFirst():
            return tr(
                "Sew your leather patch first: tap **Sew**, or name a free square, as in "
                "`/place at:c4`."
            )
        case moves.NoLeatherOwed():
            return tr(
                "Not now: no leather patch has been won. `/board` shows the game as it stands."
            )
        case moves.NotOnOffer():
            return tr("That patch is not on offer. `/board` shows the game as it stands.")
        case moves.GameOver():
            return tr("Not now: the game is already over. `/board` shows the game as it stands.")
    return tr("The rules don't allow that move. `/board` shows the game as it stands.")
