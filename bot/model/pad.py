"""The pad: which set of controls stands under a patch in hand."""

from enum import StrEnum

from engine.fitting import Fitting
from engine.shapes import orientations


class Pad(StrEnum):
    """From the arrows, one control leads through the others in order, and so to any placement."""

    ARROWS = "arrows"
    ORIENTATIONS = "orientations"
    COLUMNS = "columns"
    ROWS = "rows"


def first_pad(fitting: Fitting) -> Pad:
    """Without suggestions a patch opens nowhere in particular, so it asks at once where to go."""
    return Pad.ARROWS if fitting.ranked or len(fitting.fits) == 1 else pad_after(fitting, "aim")


def pad_after(fitting: Fitting, how: str) -> Pad:
    """`fitting` is as that adjustment left it. A question that has one answer is skipped."""
    if how == "aim":
        return Pad.ORIENTATIONS if len(orientations(fitting.patch.shape)) > 1 else Pad.COLUMNS
    if how == "face" and len(fitting.pins) > 1:
        return Pad.COLUMNS
    if how == "column" and sum(column == fitting.pin[0] for column, _ in fitting.pins) > 1:
        return Pad.ROWS
    return Pad.ARROWS
