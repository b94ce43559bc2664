"""The tutorial's pages, played on the real engine. Its controls carry all of its state."""

from dataclasses import dataclass, replace
from functools import partial

import renderers
from bot.front import controls
from bot.front.components import GOOD, PLAIN, PRIMARY, Item, action_row, button
from bot.front.controls import Lesson
from bot.front.layouts import placing
from bot.front.layouts.table import buy_buttons
from bot.front.page import Page, Part
from bot.words import names, spoken, story
from engine import squares, variants
from engine.fitting import Fitting
from engine.moves import Buy, Pass
from engine.position import Deal, Player, Position, Sewn
from engine.variants import LEATHER

_WHO = (f"{renderers.SEAT_EMOJI[0]} You", f"{renderers.SEAT_EMOJI[1]} Your opponent")
_VARIANT = variants.load("classic", 1)
# Two patches with income that five buttons can buy, and one that they can't. Whichever is taken,
# the opponent can then buy 23, whose time lets the learner's pass reach an income space.
_FIRST = (6, 19, 21, 23)
_OPENING = Deal(
    _VARIANT, (*_FIRST, *(p for p in _VARIANT.circle_ids[::-1] if p not in _FIRST))
).start()

# A quilt that lacks only d4 for its 7×7.
_LATE_QUILT = (
    "13:a1 a2 b2 a3 b3;27:b1 c1 d1 c2 c3 c4;11:e1 d2 e2 d3;"
    "30:f1 f2 e3 f3 e4 f4;17:g1 g2 h2 i2 g3;8:a4 a5 a6 b6;"
    "20:b4 b5 c5 c6 d6;15:h3 g4 h4 h5 h6;19:d5 e5 e6 e7 e8;"
    "23:f5 g5 f6 f7 f8 g8;6:g6 g7 h7 h8;12:a7 b7 a8 a9 b9;"
    "29:c7 d7 c8 d8 d9 e9"
)
_LATE_BUTTONS = 31


def _late_game() -> Position:
    sewn = tuple(
        Sewn(int(patch), squares.parse(covered))
        for patch, covered in (part.split(":") for part in _LATE_QUILT.split(";"))
    )
    income = sum(_VARIANT.patch(each.patch).income for each in sewn)
    filled = sum(each.squares for each in sewn)
    you = Player(_LATE_BUTTONS, income, 50, filled, sewn=sewn)
    return replace(_OPENING, players=(you, Player(5, time=49)), leather=(), leather_owed=1)


def _go(label: str, lesson: Lesson, choice: int = 0, ghost: int = 0, *, ok: bool = True) -> Item:
    style = (GOOD if label == "Sew" else PRIMARY) if ok else PLAIN
    return button(label, controls.OpenLesson(lesson, choice, ghost), style, enabled=ok)


@dataclass(frozen=True)
class _Tutor:
    choice: int
    ghost: int
    adjustment: tuple[str, int]
    theme: str
    in_words: bool

    def table(self, position: Position) -> list[Part]:
        words = spoken.table(position, _WHO) if self.in_words else None
        return [*renderers.table(position, self.theme), words]

    def fitting(self, fitting: Fitting, lesson: Lesson, text: str) -> Page:
        position, ghost = fitting.position, fitting.ghost
        base = partial(controls.LessonFit, lesson, self.choice, ghost)
        sew = _go("Sew", Lesson(lesson + 1), self.choice, ghost, ok=not fitting.overlap)
        return Page(
            text,
            renderers.preview(position, 0, fitting.patch, ghost, self.theme),
            spoken.free_squares(position, 0) if self.in_words else None,
            placing.whereabouts(fitting, self.in_words),
            action_row(sew, *placing.steppers(fitting, base)),
            *placing.adjusters(fitting, base, self.in_words),
        )

    @property
    def first_patch(self) -> Fitting:
        patch = _OPENING.offer[2 if self.choice == 3 else 0]
        return Fitting(_OPENING, 0, patch, ranked=True).at(self.ghost).adjusted(*self.adjustment)

    def opening_moves(self) -> tuple[Position, str]:
        mine, bought = _OPENING.step(self.first_patch.move)
        reply = Fitting(mine, 1, _VARIANT.patch(_FIRST[-1]), ranked=True).opened()
        position, answered = mine.step(Buy(reply.patch.id, reply.ghost))
        return position, f"{story.told(bought, _WHO[0])}\n{story.told(answered, _WHO[1])}"

    def goal(self) -> Page:
        return Page(
            *self.table(_OPENING),
            "### 1 of 7: The goal",
            f"You are {renderers.SEAT_EMOJI[0]}. You and your opponent each fill a quilt with "
            "patches. **Buttons** are your money, and at the end they are your points. Each square "
            "left **empty costs 2 points**, so cover as much as you can. That is why "
            "the projected scores start so low.",
            action_row(_go("Next", Lesson.CHOOSE)),
        )

    def choose(self) -> Page:
        buttons = buy_buttons(
            _OPENING, self.in_words, lambda n: controls.OpenLesson(Lesson.FIT, n, 0)
        )
        return Page(
            *self.table(_OPENING),
            "### 2 of 7: Buy a patch",
            "Three patches are on offer. Under each stand its **cost** (the button), the **time** "
            "that it takes on the track (the hourglass), and its **income** (the button on green). "
            "Patches that you skip go to the back of the **circle** of those to come. "
            "You have 5 buttons. **Choose one.**",
            action_row(*buttons),
        )

    def fit(self) -> Page:
        return self.fitting(
            self.first_patch,
            Lesson.FIT,
            "### 3 of 7: Find it a place\nA patch may be turned and flipped, but can't overlap or "
            "move later. Try **Next fit**, the arrows and the numbers; the last menus put its "
            "**pin** on a square. Then tap **Sew**.",
        )

    def time(self) -> Page:
        position, told = self.opening_moves()
        pays = position.step(Pass())[1].earned
        return Page(
            *self.table(position),
            "### 4 of 7: Time decides who moves",
            told,
            "Whoever is **behind** on the track moves, even twice in a row, so it's you. Instead "
            "of buying you may **pass**: go just ahead of your opponent, and take a button for "
            "each space. **Try it.**",
            action_row(_go(f"Pass +{pays}", Lesson.INCOME, self.choice, self.ghost)),
        )

    def income(self) -> Page:
        position, effect = self.opening_moves()[0].step(Pass())
        return Page(
            *self.table(position),
            "### 5 of 7: Payday",
            story.told(effect, _WHO[0]),
            "You reached a green space on the track: **payday**. It pays one button for each "
            "sewn on your quilt, so income is worth most early in the game.",
            action_row(_go("Skip to late in the game", Lesson.LEATHER)),
        )

    def leather(self, preface: str = "") -> Page:
        fitting = Fitting(_late_game(), 0, LEATHER, ranked=False)
        fitting = fitting.at(self.ghost or fitting.fits[-1]).adjusted(*self.adjustment)
        return self.fitting(
            fitting,
            Lesson.LEATHER,
            f"### 6 of 7: Leather and the 7×7\n{preface}You were first to a brown **leather** "
            "space on the track, which gives a free one-square patch. The first to fill a whole "
            "**7×7** block gets 7 points. **Find the square that completes yours, and sew it.**",
        )

    def tile(self) -> Page:
        start = _late_game()
        if not start.play(Fitting(start, 0, LEATHER, False).at(self.ghost).move).bonus(0):
            return self.leather("**Not there:** look for the hole at d4.\n")
        return self.quiz("🎉 That wins the **7×7 tile**.")

    @property
    def ending(self) -> Position:
        start = _late_game()
        return start.play(Fitting(start, 0, LEATHER, False, squares.parse("d4")).move)

    def quiz(self, preface: str) -> Page:
        end = self.ending
        answers = (end.score(0) - end.bonus(0), end.score(0), end.score(0) + end.empty(0))
        return Page(
            renderers.table(end, self.theme)[0],
            "### 7 of 7: The score",
            preface,
            "The game ends when both tokens reach the last space. Say you then have "
            f"**{_LATE_BUTTONS} buttons**, the tile, and **{end.empty(0)} empty squares**. "
            "What is your score?",
            action_row(
                *(_go(names.number(answer), Lesson.SCORE, i) for i, answer in enumerate(answers))
            ),
        )

    def score(self) -> Page:
        if self.choice != 1:
            return self.quiz("Not quite. Add 7 for the tile, and take 2 for each empty square.")
        return Page(
            f"### That's the whole game\nRight: {story.score_sum(self.ending, 0)}. Scores below "
            "zero are common at first.",
            "A good patch covers many squares, or pays income, for little cost and time. "
            "Challenge a friend with `/patchwork challenge`; `/patchwork help` has the rules.",
            action_row(button("Play the computer (beginner)", controls.FirstSoloGame(), GOOD)),
        )


def lesson_page(
    lesson: Lesson, choice: int, ghost: int, adjustment: tuple[str, int], theme: str, in_words: bool
) -> Page:
    tutor = _Tutor(choice, ghost, adjustment, theme, in_words)
    page: Page = getattr(tutor, lesson.name.lower())()
    return page
