"""The controls that move a ghost, shared by the preview, the try-out and the tutorial."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil

from bot.front.components import MENU_LIMIT, PLAIN, PRIMARY, Item, action_rows, button, menu, option
from bot.front.controls import Adjustment, Control
from bot.words import spoken
from bot.words.names import amount
from engine.fitting import Fitting
from engine.ghost import marked
from engine.moves import listed
from engine.shapes import orientations
from engine.squares import names, spell

# Makes the control for an adjustment and its value.
Target = Callable[[Adjustment, int], Control]

EMOJI = {
    Adjustment.ROTATE: "🔄",
    Adjustment.FLIP: "↔️",
    Adjustment.LEFT: "⬅️",
    Adjustment.UP: "⬆️",
    Adjustment.DOWN: "⬇️",
    Adjustment.RIGHT: "➡️",
}
_ARROWS = Adjustment.LEFT, Adjustment.UP, Adjustment.DOWN, Adjustment.RIGHT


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


def steppers(fitting: Fitting, target: Target) -> list[Item]:
    several = len(fitting.fits) > 1 or bool(fitting.overlap)
    return [
        button("Prev", target(Adjustment.PREVIOUS, 0), enabled=several),
        button("Next fit", target(Adjustment.NEXT, 0), PRIMARY, enabled=several),
    ]


def adjusters(fitting: Fitting, target: Target, in_words: bool, *extra: Item) -> list[Item]:
    """Any legal placement is one numbered button and one choice from a menu away."""

    def mover(how: Adjustment) -> Item:
        if in_words:
            return button(how.name.title(), target(how, 0))
        return button(None, target(how, 0), emoji=EMOJI[how])

    buttons, menus = list(map(mover, _ARROWS)), _spot_menus(fitting, target)
    if len(orientations(fitting.patch.shape)) > 1:
        faces = [
            button(
                f"Orientation {number}" if in_words else str(number),
                target(Adjustment.FACE, number),
                PRIMARY if number == fitting.orientation else PLAIN,
            )
            for number in fitting.spots
        ]
        buttons += [mover(Adjustment.ROTATE), mover(Adjustment.FLIP), *faces]
        menus.insert(0, _orientation_menu(fitting, target, in_words))
    return action_rows([*buttons, *extra]) + menus


def _orientation_menu(fitting: Fitting, target: Target, in_words: bool) -> Item:
    faces = orientations(fitting.patch.shape)
    options = (
        option(
            f"{number}: {spoken.outline(faces[number - 1], in_words)}",
            number,
            amount(len(spots), "spot"),
        )
        for number, spots in fitting.spots.items()
    )
    return menu("Choose an orientation", target(Adjustment.FACE, 0), options)


@lru_cache(maxsize=4096)
def _spot_option(mask: int) -> Item:
    return option(spell(marked(mask)), mask, f"covers {spell(mask)}")


def _spot_menus(fitting: Fitting, target: Target) -> list[Item]:
    spots = fitting.spots.get(fitting.orientation, [])
    # As many menus for each orientation, so that the buttons stay put under a tapping finger.
    count = min(len(spots), ceil(max(map(len, fitting.spots.values())) / MENU_LIMIT))
    menus = []
    for index in range(count):
        part = spots[index * len(spots) // count : (index + 1) * len(spots) // count]
        options = list(map(_spot_option, part))
        first, last = options[0]["label"], options[-1]["label"]
        title = f"Pin it on {first}, … {last}" if count > 1 else "Pin it on…"
        menus.append(menu(title, target(Adjustment.SPOT, index), options))
    return menus
