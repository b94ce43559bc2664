"""The dyes of the cloth, which never change, and the themes of the table around it."""

from dataclasses import dataclass

Colour = tuple[int, int, int]


def rgb(code: int) -> Colour:
    return code >> 16, code >> 8 & 255, code & 255


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


SEAM = rgb(0x281C1E)
CREAM = rgb(0xFFF8E8)

MADDER = rgb(0xB8383C)
CORAL = rgb(0xEC8468)
RUST = rgb(0xC0602C)
GOLD = rgb(0xE8B03C)
MOSS = rgb(0x8CA04C)
FOREST = rgb(0x3C7448)
TEAL = rgb(0x309088)
PLUM = rgb(0x7C3C68)
ROSE = rgb(0xDC809C)
WALNUT = rgb(0x845030)
LILAC = rgb(0xA484BC)
NAVY = rgb(0x28488C)
DENIM = rgb(0x4078C0)
SKY = rgb(0x7CB4E4)
DYES = (MADDER, CORAL, RUST, GOLD, MOSS, FOREST, TEAL, PLUM, ROSE, WALNUT, LILAC, NAVY, DENIM, SKY)

# The orange and the blue of the seats' emoji. Both are light enough to carry dark lettering.
SEAT_COLOURS = (rgb(0xF49020), rgb(0x54A8F0))
ALERT = rgb(0xB01C28)


def lighter(dye: Colour, steps: int) -> Colour:
    """A tint that the palette holds exactly, for 0 to 8 steps."""
    return mix(dye, CREAM, steps / 8)


def darker(dye: Colour, steps: int) -> Colour:
    """A shade that the palette holds exactly, for 0 to 6 steps."""
    return mix(dye, SEAM, steps / 6)


@dataclass(frozen=True, eq=False)
class Theme:
    ground: Colour
    card: Colour
    batting: Colour  # an empty square
    felt: Colour  # under the time track
    ribbon: Colour  # the track itself
    thread: Colour
    ink: Colour
    muted: Colour
    faded: Colour  # what cloth fades towards when something else should stand out
    fade: float


_THEMES = {
    "linen": Theme(
        ground=rgb(0xF0E0C4),
        card=CREAM,
        batting=CREAM,
        felt=lighter(WALNUT, 2),
        ribbon=CREAM,
        thread=rgb(0xC0A078),
        ink=rgb(0x3C2820),
        muted=rgb(0x70543C),
        faded=CREAM,
        fade=0.38,
    ),
    "midnight": Theme(
        ground=rgb(0x181C34),
        card=rgb(0x2C3454),
        batting=rgb(0x0C1020),
        felt=rgb(0x0C1020),
        ribbon=rgb(0x404870),
        thread=rgb(0x747CA8),
        ink=rgb(0xF8ECD4),
        muted=rgb(0xB8BCD8),
        faded=SEAM,
        fade=0.2,
    ),
}
THEMES = tuple(_THEMES)


def theme_named(name: str) -> Theme:
    if name not in _THEMES:
        raise ValueError(f"there is no theme '{name}'; choose {' or '.join(THEMES)}")
    return _THEMES[name]
