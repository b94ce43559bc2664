"""The names in a tournament's pictures, where the room is small and the font is Latin."""

from collections.abc import Sequence

from renderers.art.colours import Colour, Theme
from renderers.art.emblems import bust
from renderers.art.lettering import cut, fitted, length
from renderers.art.sprites import Sprite

_FIRST_LETTERS = 3  # of a name that loses its middle, which are kept whatever else goes
_LEAD_IN = 5  # the most letters that such a name keeps before the one that differs


def shortened(name: str, among: Sequence[str], size: int, width: int) -> str:
    """Return a name that fits the width, and keeps what tells it from the others.

    Most names lose their end. If that would leave two alike, the first word gives way to its
    initial, as in "C. Anderson" and "C. Andrews". Failing that the middle goes, as in "Patch…01".
    """
    shared = max((_shared(name, other) for other in among if other != name), default=0)
    if _shows(name, shared, size, width):
        return cut(name, size, width)
    first, _, rest = name.partition(" ")
    initialled = f"{name[0]}. {rest}"
    dropped = len(name) - len(initialled)
    if rest and len(first) < shared and _shows(initialled, shared - dropped, size, width):
        return cut(initialled, size, width)
    room = width - length(name[:_FIRST_LETTERS] + "…", size)
    for start in _starts(name, shared):
        if _shows(name[start:], shared - start, size, room):
            break
    end = cut(name[start:], size, room)
    return cut(name[:start].rstrip() + "…", size, width - length(end, size)) + end


def _shared(name: str, other: str) -> int:
    """Count the characters with which both names begin."""
    differences = (at for at, (a, b) in enumerate(zip(name, other, strict=False)) if a != b)
    return next(differences, min(len(name), len(other)))


def _shows(text: str, index: int, size: int, width: float) -> bool:
    """Say whether a text fits the width, or at least keeps the character at the index."""
    short = cut(text, size, width)
    return short == text or len(short.removesuffix("…")) > index


def _starts(name: str, difference: int) -> list[int]:
    """Return the places where the kept end of a name could begin, the most readable first."""
    last = min(difference, len(name) - 1)
    places = range(max(_FIRST_LETTERS, last - _LEAD_IN), last + 1)
    near = range(places.start, min(last + 2, len(name)))
    words = [at for at in near if name[at].isalnum() and not name[at - 1].isalnum()]
    return [*words[-1:], *places, last]


def name_sprite(
    theme: Theme, name: str, sizes: tuple[int, ...], width: int, ink: Colour, ground: Colour
) -> Sprite:
    """Draw a name, or a head and shoulders for one that is empty because it can't be drawn."""
    if not name:
        return bust(theme, sizes[0], ink, ground)
    return fitted(theme, name, sizes, width, ink, ground)
