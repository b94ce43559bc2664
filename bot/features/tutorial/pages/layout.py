"""The frame that every lesson shares: a title, a few words, a position, and a move to make."""

from dataclasses import dataclass, replace
from functools import partial

import renderers
from bot.features.tutorial import script
from bot.features.tutorial.controls import Lesson, LessonFit, OpenLesson
from bot.features.tutorial.script import YOU
from bot.front.pages.components import Item, action_row, button
from bot.front.pages.controls import Adjustment, ShowHome
from bot.front.pages.page import Page, Part
from bot.front.pages.placing import Placing, adjusted
from bot.game.model.pad import Pad
from bot.game.words import spoken
from bot.game.words.text_mode import in_words
from engine.fitting import Fitting
from engine.position import Position
from engine.squares import spell
from locales import tr, trc
from renderers.players import facts
from renderers.pointing import Pointers, pointing
from renderers.track import track_alt
from renderers.words import seat_name, summed_up


def who(seat: int) -> str:
    return f"{renderers.SEAT_EMOJI[seat]} {seat_name(seat)}"


@dataclass(frozen=True)
class Layout:
    """In text mode, the words that a lesson needs take its picture's place."""

    at: OpenLesson
    theme: str
    how: Adjustment = Adjustment.ARROWS
    value: int = 0

    def onward(self, **chosen: int) -> OpenLesson:
        return replace(self.at, lesson=Lesson(self.at.lesson + 1), **({"ghost": 0} | chosen))

    def back_button(self, lesson: Lesson | None = None) -> Item:
        """It leads to the lesson before, unless another is named, and from the first to Home."""
        if self.at.lesson is Lesson.BUY:
            return button(trc("control", "Back"), ShowHome())
        earlier = replace(self.at, lesson=lesson or Lesson(self.at.lesson - 1), ghost=0)
        return button(trc("control", "Back"), earlier)

    def heading(self, title: str) -> str:
        return f"### {self.at.lesson:d}/{len(Lesson)} · {title}"

    def table(
        self,
        title: str,
        text: str,
        position: Position,
        pointers: Pointers,
        choices: list[Item],
        note: str | None = None,
    ) -> Page:
        if in_words():
            shown: Part = _told(position, pointers)
        else:
            shown = pointing(position, self.theme, pointers)
        row = action_row(*choices, self.back_button())
        return Page(self.heading(title), text, shown, note and f"-# {note}", row)

    def placing(self, title: str, text: str, fitting: Fitting, kept_as: str = "ghost") -> Page:
        """`kept_as` is the field of `Progress` in which the next lessons find the squares."""
        if self.how is Adjustment.NEXT:
            fitting = script.next_fit(fitting)
            pad = Pad.ARROWS
        else:
            fitting, pad = adjusted(fitting, self.how, self.value)
        at = self.at
        target = partial(LessonFit, at.lesson, at.first, at.second, at.slot, fitting.ghost)
        placing = Placing(fitting, pad, target)
        if pad is not Pad.ARROWS:
            text = tr("You place a patch by its **pin**, the square nearest its middle.")
        shown = (
            spoken.free_squares(fitting.position, YOU)
            if in_words()
            else placing.picture(self.theme)
        )
        sew = placing.done_button(self.onward(**{kept_as: fitting.ghost}))
        rows = placing.rows(sew, self.back_button())
        if script.next_fit(fitting).ghost == fitting.ghost:
            _disable(target(Adjustment.NEXT, 0), rows)
        return Page(self.heading(title), text, shown, placing.status(), *rows)


def _told(position: Position, pointers: Pointers) -> str:
    """Say the learner's figures, whatever is pointed at, and the patches that they can buy."""
    lines = [summed_up(who(YOU), facts(position, YOU))]
    if pointers.spaces:
        lines.append(track_alt(position))
    if hole := pointers.squares & ~position.players[YOU].filled:
        lines.append(tr("Your 7×7 lacks {squares}.", squares=spell(hole)))
    if affordable := [patch.id for patch in position.offer if not position.obstacle(patch)]:
        lines.append(spoken.numbered(position, affordable))
        lines.append("-# " + tr("A shape is the squares that it would cover at the top left."))
    return "\n".join(lines)


def _disable(control: LessonFit, rows: list[Item]) -> None:
    for row in rows:
        for item in row["components"]:
            item["disabled"] |= item["custom_id"] == str(control)
