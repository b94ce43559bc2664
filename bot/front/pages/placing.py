"""A patch in hand, as the preview, the planning board and the tutorial all show it.

The text keeps its lines and the pad its three rows, so that nothing moves under a finger.
"""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace

import renderers
from bot.front.pages.components import GOOD, PLAIN, PRIMARY, Item, action_row, button, menu, option
from bot.front.pages.control import Control
from bot.front.pages.controls import Adjustment
from bot.game.model.pad import Pad, after_tap
from bot.game.words.text_mode import in_words
from engine.fitting import Fitting
from engine.ghost import marked, square_numbered
from engine.shapes import orientations
from engine.squares import COLUMNS, Cell, mask_of, names, spell
from locales import N_, either, listed, tr, trc
from renderers.words import outline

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
_LABELS = {
    Adjustment.ROTATE: N_("Rotate"),
    Adjustment.FLIP: N_("Flip"),
    Adjustment.LEFT: N_("Left"),
    Adjustment.UP: N_("Up"),
    Adjustment.DOWN: N_("Down"),
    Adjustment.RIGHT: N_("Right"),
}
_QUESTIONS = {
    Pad.ORIENTATIONS: N_("Which way round? Tap its number."),
    Pad.COLUMNS: N_("Which column? The pin can go on any dot."),
    Pad.ROWS: N_("Which row? The pin can go on any dot."),
}
_ARROWS = Adjustment.LEFT, Adjustment.UP, Adjustment.DOWN, Adjustment.RIGHT
_TURNS = Adjustment.ROTATE, Adjustment.FLIP
_WHILE_OPENING = {
    Adjustment.AIM: Adjustment.OPENING_AIM,
    Adjustment.FACE: Adjustment.OPENING_FACE,
    Adjustment.COLUMN: Adjustment.OPENING_COLUMN,
}


def adjusted(fitting: Fitting, how: Adjustment, value: int) -> tuple[Fitting, Pad]:
    """After a tap on a private panel, whose controls carry all that there is to know."""
    if how in _TURNS:
        fitting = replace(fitting, pivot=square_numbered(value))
    return after_tap(fitting, how.word, value)


@dataclass(frozen=True)
class Placing:
    fitting: Fitting
    pad: Pad
    target: Target

    def picture(self, theme: str) -> renderers.Picture:
        held = self.fitting
        dots = mask_of(self._choices)
        return renderers.preview(held.position, held.seat, held.patch, held.ghost, theme, dots=dots)

    @property
    def _choices(self) -> list[Cell]:
        """The squares for the pin among which the keypad chooses."""
        if self.pad.plain is Pad.COLUMNS:
            return list(self.fitting.pins)
        if self.pad.plain is Pad.ROWS:
            return [pin for pin in self.fitting.pins if pin[0] == self.fitting.pin[0]]
        return []

    def status(self) -> str:
        """One line, unless it is in words."""
        if not in_words():
            line = self._verdict() if self.pad is Pad.ARROWS else tr(_QUESTIONS[self.pad.plain])
            return f"-# {line}"
        if self.pad is Pad.ARROWS:
            return f"{self._covered()} {self._verdict()}"
        # For an overlap the verdict names Next fit, which a keypad lacks.
        verdict = None if self.fitting.overlap else self._verdict()
        return " ".join(filter(None, [self._covered(), verdict, self._question_in_words()]))

    def _question_in_words(self) -> str:
        if self.pad.plain is Pad.COLUMNS:
            columns = sorted({COLUMNS[x] for x, _ in self._choices})
            return tr("Which column? The pin can go in {columns}.", columns=either(columns))
        if self.pad.plain is Pad.ROWS:
            return tr(
                "Which row? In column {column}, the pin can go in {rows}.",
                column=COLUMNS[self.fitting.pin[0]],
                rows=either(sorted(y + 1 for _, y in self._choices)),
            )
        return tr(_QUESTIONS[Pad.ORIENTATIONS])

    def _covered(self) -> str:
        held = tr("It is held over {squares}.", squares=spell(self.fitting.ghost))
        if covered := names(self.fitting.overlap):
            return f"{held} " + tr("Already covered: {squares}.", squares=listed(covered))
        return held

    def _verdict(self) -> str:
        fitting = self.fitting
        pin = spell(marked(fitting.ghost))
        if fitting.overlap:
            return tr("⚠️ It overlaps. Move it, or tap Next fit.")
        if fitting.position.wins_bonus(fitting.seat, fitting.ghost):
            return tr("At {square} it **wins the 7×7 tile**.", square=pin)
        rank = fitting.fits.index(fitting.ghost) + 1
        total = len(fitting.fits)
        return tr("Fit {rank} of {total}, pinned at {square}.", rank=rank, total=total, square=pin)

    def done_button(self, target: Control, label: str | None = None) -> Item:
        """Return Sew, or its like, which can't be tapped while the patch overlaps."""
        label = label or trc("control", "Sew")
        return button(label, target, GOOD, enabled=not self.fitting.overlap)

    def rows(self, done: Item, *others: Item) -> list[Item]:
        """Return the pad's three rows. The last has `done`, and with the arrows the `others`.

        A keypad has Back in their place. Where no step lies behind it, it has the first of the
        `others`, which should lead to where the patch was picked up.
        """
        if self.pad is Pad.ARROWS:
            arrows = action_row(*map(self._mover, _ARROWS))
            return [arrows, self._turners(), action_row(done, *others)]
        how, labels, fitting, now = self._keypad()
        keys = [
            button(
                label,
                self._key(how, value),
                PRIMARY if value == now else PLAIN,
                enabled=value in fitting,
            )
            for value, label in labels.items()
        ]
        half = -(-len(keys) // 2)
        step_back = self._step_back()
        back = [button(trc("control", "Back"), step_back)] if step_back else others[:1]
        return [action_row(*keys[:half]), action_row(*keys[half:]), action_row(done, *back)]

    def short_rows(self, done: Item, *others: Item) -> list[Item]:
        """As `rows`, where there is less room: with no arrows, and a keypad as one menu."""
        rows = self.rows(done, *others)
        if self.pad is Pad.ARROWS:
            return rows[1:]
        how, labels, fitting, _ = self._keypad()
        keys = [option(label, value) for value, label in labels.items() if value in fitting]
        return [menu(trc("control", "Pick spot"), self._key(how, 0), keys), rows[-1]]

    def _step_back(self) -> Control | None:
        """Return the control that asks the previous question again, and moves nothing."""
        can_turn = len(orientations(self.fitting.patch.shape)) > 1
        if self.pad.plain is Pad.ROWS:
            return self._key(Adjustment.FACE, 0)  # no orientation has this number, so none is taken
        if self.pad.plain is Pad.COLUMNS and can_turn:
            return self._key(Adjustment.AIM, 0)
        return None if self.pad.is_opening else self.target(Adjustment.ARROWS, 0)

    def _key(self, how: Adjustment, value: int) -> Control:
        return self.target(_WHILE_OPENING.get(how, how) if self.pad.is_opening else how, value)

    def _mover(self, how: Adjustment) -> Item:
        turns = how in _TURNS
        target = self.target(how, self.fitting.pivot.bit_length() if turns else 0)
        enabled = not turns or len(orientations(self.fitting.patch.shape)) > 1
        if in_words():
            return button(tr(_LABELS[how]), target, enabled=enabled)
        return button(None, target, emoji=EMOJI[how], enabled=enabled)

    def _turners(self) -> Item:
        others = len(self.fitting.fits) > 1 or bool(self.fitting.overlap)
        onward = self.target(Adjustment.NEXT, 0)
        next_fit = button(trc("control", "Next fit"), onward, PRIMARY, enabled=others)
        aim = button(trc("control", "Pick spot"), self.target(Adjustment.AIM, 0))
        return action_row(*map(self._mover, _TURNS), next_fit, aim)

    def _keypad(self) -> tuple[Adjustment, dict[int, str], Container[int], int]:
        """Return what the keys do, each value's label, the values that fit, and the present one."""
        fitting = self.fitting
        column, row = fitting.pin
        if self.pad.plain is Pad.ORIENTATIONS:
            labels = {
                number: f"{number}: {outline(shape)}" if in_words() else str(number)
                for number, shape in enumerate(orientations(fitting.patch.shape), 1)
            }
            return Adjustment.FACE, labels, fitting.spots, fitting.orientation
        if self.pad.plain is Pad.COLUMNS:
            labels = dict(enumerate(COLUMNS[: fitting.side]))
            return Adjustment.COLUMN, labels, {x for x, _ in fitting.pins}, column
        labels = {y: str(y + 1) for y in range(fitting.side)}
        rows = {y for x, y in fitting.pins if x == column}
        return Adjustment.ROW, labels, rows, row
