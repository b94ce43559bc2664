"""The controls that move a ghost, shared by the preview, the try-out and the tutorial.

Each carries `base` and then the adjustment's number and its value.
"""

from math import ceil

from bot.front import controls
from bot.front.controls import MENU_LIMIT, PLAIN, PRIMARY, Control, Item
from bot.front.words import spoken
from bot.front.words.names import amount
from engine.fitting import Fitting
from engine.ghost import marked
from engine.moves import listed
from engine.shapes import orientations
from engine.squares import names, spell

# Posted controls carry an index into this, so it only ever grows at the end.
ADJUSTMENTS = ("left", "up", "down", "right", "rotate", "flip", "previous", "next", "face", "spot")
EMOJI = {"rotate": "🔄", "flip": "↔️", "left": "⬅️", "up": "⬆️", "down": "⬇️", "right": "➡️"}


def adjustment(index: int) -> str:
    return ADJUSTMENTS[index] if index < len(ADJUSTMENTS) else ""


def target(base: Control, how: str, value: int = 0) -> Control:
    return base.plus(ADJUSTMENTS.index(how), value)


def whereabouts(fitting: Fitting, in_words: bool) -> str:
    if not fitting.ghost:
        return "It fits nowhere on this quilt."
    if fitting.overlap:
        covered = listed(names(fitting.overlap))
        return (
            f"⚠️ On {spell(fitting.ghost)} it **overlaps at {covered}**. Move it, or tap Next fit."
        )
    rank = fitting.fits.index(fitting.ghost) + 1
    pin = f", pinned at {spell(marked(fitting.ghost))}" if in_words else ""
    return f"On **{spell(fitting.ghost)}**{pin}: fit {rank} of {len(fitting.fits)}."


def steppers(fitting: Fitting, base: Control) -> list[Item]:
    several = len(fitting.fits) > 1 or bool(fitting.overlap)
    return [
        controls.button("Prev", target(base, "previous"), enabled=several),
        controls.button("Next fit", target(base, "next"), PRIMARY, enabled=several),
    ]


def adjusters(fitting: Fitting, base: Control, in_words: bool, *extra: Item) -> list[Item]:
    """Any legal placement is one numbered button and one choice from a menu away."""

    def mover(how: str) -> Item:
        if in_words:
            return controls.button(how.title(), target(base, how))
        return controls.button(None, target(base, how), emoji=EMOJI[how])

    buttons, menus = list(map(mover, ADJUSTMENTS[:4])), _spot_menus(fitting, base)
    if len(orientations(fitting.patch.shape)) > 1:
        faces = [
            controls.button(
                f"Orientation {number}" if in_words else str(number),
                target(base, "face", number),
                PRIMARY if number == fitting.orientation else PLAIN,
            )
            for number in fitting.spots
        ]
        buttons += [mover("rotate"), mover("flip"), *faces]
        menus.insert(0, _orientation_menu(fitting, base, in_words))
    return controls.rows([*buttons, *extra]) + menus


def _orientation_menu(fitting: Fitting, base: Control, in_words: bool) -> Item:
    faces = orientations(fitting.patch.shape)
    options = (
        controls.option(
            f"{number}: {spoken.outline(faces[number - 1], in_words)}",
            number,
            amount(len(spots), "spot"),
        )
        for number, spots in fitting.spots.items()
    )
    return controls.menu("Choose an orientation", target(base, "face"), options)


def _spot_menus(fitting: Fitting, base: Control) -> list[Item]:
    spots = fitting.spots.get(fitting.orientation, [])
    # As many menus for each orientation, so that the buttons stay put under a tapping finger.
    count = min(len(spots), ceil(max(map(len, fitting.spots.values())) / MENU_LIMIT))
    menus = []
    for index in range(count):
        part = spots[index * len(spots) // count : (index + 1) * len(spots) // count]
        options = [
            controls.option(spell(marked(mask)), mask, f"covers {spell(mask)}") for mask in part
        ]
        title = (
            f"Pin it on {options[0].label}, … {options[-1].label}" if count > 1 else "Pin it on…"
        )
        menus.append(controls.menu(title, target(base, "spot", index), options))
    return menus
