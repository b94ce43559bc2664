"""The pad: which set of controls stands under a patch in hand."""

from enum import StrEnum

from engine.fitting import Fitting
from engine.shapes import orientations

_OPENING = "opening_"


class Pad(StrEnum):
    """From the arrows, one control leads through the keypads in order, and so to any placement.

    A patch can also open at a keypad. Until the player reaches the arrows, its keypads are the
    opening ones, which ask the same but never lead back to the arrows.
    """

    ARROWS = "arrows"
    ORIENTATIONS = "orientations"
    COLUMNS = "columns"
    ROWS = "rows"
    OPENING_ORIENTATIONS = "opening_orientations"
    OPENING_COLUMNS = "opening_columns"
    OPENING_ROWS = "opening_rows"

    @property
    def is_opening(self) -> bool:
        return self.startswith(_OPENING)

    @property
    def plain(self) -> "Pad":
        """The pad that asks the same, when it is reached from the arrows."""
        return Pad(self.removeprefix(_OPENING))


def first_pad(fitting: Fitting) -> Pad:
    """Without suggestions a patch opens nowhere in particular, so it asks at once where to go."""
    if fitting.ranked or len(fitting.fits) == 1:
        return Pad.ARROWS
    return Pad(_OPENING + _pad_after(fitting, "aim"))


def after_tap(fitting: Fitting, how: str, value: int) -> tuple[Fitting, Pad]:
    """Return the patch and its pad after an adjustment.

    `how` and `value` are as for `Fitting.adjusted`, except that the keys of an opening keypad
    put "opening_" before their `how`.
    """
    adjustment = how.removeprefix(_OPENING)
    fitting = fitting.adjusted(adjustment, value)
    pad = _pad_after(fitting, adjustment)
    if how.startswith(_OPENING) and pad is not Pad.ARROWS:
        pad = Pad(_OPENING + pad)
    return fitting, pad


def _pad_after(fitting: Fitting, how: str) -> Pad:
    """`fitting` is as that adjustment left it. A question that has one answer is skipped."""
    if how == "aim":
        return Pad.ORIENTATIONS if len(orientations(fitting.patch.shape)) > 1 else Pad.COLUMNS
    if how == "face" and len(fitting.pins) > 1:
        return Pad.COLUMNS
    if how == "column" and sum(column == fitting.pin[0] for column, _ in fitting.pins) > 1:
        return Pad.ROWS
    return Pad.ARROWS
