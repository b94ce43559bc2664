"""The tutorial's pages, played on the real engine. Its controls carry all of its state."""

from dataclasses import dataclass, replace
from functools import partial

import renderers
from bot.features.tutorial.controls import Lesson, LessonFit, OpenLesson
from bot.front.pages.components import GOOD, PRIMARY, Item, action_row, button
from bot.front.pages.controls import Adjustment, FirstSoloGame
from bot.front.pages.page import Page, Part
from bot.front.pages.placing import Placing, adjusted
from bot.front.pages.table import buy_buttons, pass_label
from bot.game.words import names, spoken, story
from bot.game.words.text_mode import in_words
from engine import squares, variants
from engine.fitting import Fitting
from engine.moves import Buy, Pass
from engine.position import Deal, Effect, Player, Position, Sewn
from engine.variants import LEATHER
from locales import N_, tr, trc
from renderers.words import seat_name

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


def _who(seat: int) -> str:
    return f"{renderers.SEAT_EMOJI[seat]} {seat_name(seat)}"


def _go(label: str, lesson: Lesson, choice: int = 0, ghost: int = 0) -> Item:
    return button(label, OpenLesson(lesson, choice, ghost), PRIMARY)


def _title(number: int, title: str) -> str:
    return "### " + tr("{number} of 7: {title}", number=number, title=title)


@dataclass(frozen=True)
class _Tutor:
    choice: int
    ghost: int
    adjustment: tuple[Adjustment, int]
    theme: str

    def explained(self, beside_picture: str, without: str, **values: object) -> str:
        """Translate whichever wording of an explanation suits the reader."""
        return tr(without if in_words() else beside_picture, **values)

    def table(self, position: Position) -> list[Part]:
        words = spoken.table(position, [_who(0), _who(1)]) if in_words() else None
        return [renderers.overview(position, self.theme), words]

    def placing(self, fitting: Fitting, lesson: Lesson, *text: str | None) -> Page:
        fitting, pad = adjusted(fitting, *self.adjustment)
        target = partial(LessonFit, lesson, self.choice, fitting.ghost)
        placing = Placing(fitting, pad, target)
        sewn = OpenLesson(Lesson(lesson + 1), self.choice, fitting.ghost)
        return Page(
            *text,
            placing.picture(self.theme),
            spoken.free_squares(fitting.position, 0) if in_words() else None,
            placing.status(),
            *placing.rows(placing.done_button(sewn)),
        )

    @property
    def first_patch(self) -> Fitting:
        patch = _OPENING.offer[2 if self.choice == 3 else 0]
        return Fitting(_OPENING, 0, patch, ranked=True).at(self.ghost)

    def opening_moves(self) -> tuple[Position, list[str]]:
        mine, bought = _OPENING.step(self.first_patch.move)
        reply = Fitting(mine, 1, _VARIANT.patch(_FIRST[-1]), ranked=True).opened()
        position, answered = mine.step(Buy(reply.patch.id, reply.ghost))
        return position, [self.told(bought), self.told(answered)]

    def told(self, effect: Effect) -> str:
        return f"-# {story.told(effect, _who(effect.seat))}"

    def goal(self) -> Page:
        return Page(
            _title(1, tr("The goal")),
            self.explained(
                N_(
                    "You are {who}, on the left. Over your quilt stand your **buttons**, your "
                    "**income** (the button on green) and your **empty squares**. Buttons are "
                    "money, and in the end points. Each square left empty **costs 2 points**."
                ),
                N_(
                    "You are {who}. You have **buttons**, an **income** and a quilt of **empty "
                    "squares**. Buttons are money, and in the end points. Each square left empty "
                    "**costs 2 points**."
                ),
                who=_who(0),
            ),
            *self.table(_OPENING),
            action_row(_go(trc("control", "Next"), Lesson.CHOOSE)),
        )

    def choose(self) -> Page:
        buttons = buy_buttons(_OPENING, lambda n: OpenLesson(Lesson.FIT, n, 0))
        return Page(
            _title(2, tr("Buy a patch")),
            self.explained(
                N_(
                    "Three patches are on offer, each with its **cost**, its **time** (the "
                    "hourglass) and its **income**. A red sign means too dear, or no room. The "
                    "small ones come next, and those that you skip go to the back. You have 5 "
                    "buttons. **Choose one.**"
                ),
                N_(
                    "Three patches are on offer, each with its shape, **cost**, **time** and "
                    "**income**. A shape is the squares that it would cover in the corner a1. The "
                    "patches after them come next, and those that you skip go to the back. You "
                    "have 5 buttons. **Choose one.**"
                ),
            ),
            *self.table(_OPENING),
            action_row(*buttons),
        )

    def fit(self) -> Page:
        return self.placing(
            self.first_patch,
            Lesson.FIT,
            _title(3, tr("Find it a place")),
            self.explained(
                N_(
                    "A patch may be turned 🔄 and flipped ↔️, but can't overlap or move later. "
                    "**Next fit** suggests a place. **Pick spot** asks which way round, and then "
                    "where its **pin** goes. When you like it, tap **Sew**."
                ),
                N_(
                    "A patch may be turned and flipped, but can't overlap or move later. **Next "
                    "fit** suggests a place. **Pick spot** asks which way round, and then where "
                    "its **pin** goes: the square nearest its middle. When you like it, tap "
                    "**Sew**."
                ),
            ),
        )

    def time(self) -> Page:
        position, told = self.opening_moves()
        return Page(
            _title(4, tr("Time decides who moves")),
            *told,
            self.explained(
                N_(
                    "Under the quilts runs the time track. Whoever is **behind** moves, even twice "
                    "in a row, so it's you. You may also **pass**: go just ahead of your opponent, "
                    "and take a button for each space. **Try it.**"
                ),
                N_(
                    "Each player has a token on the time track. Whoever is **behind** moves, even "
                    "twice in a row, so it's you. You may also **pass**: go just ahead of your "
                    "opponent, and take a button for each space. **Try it.**"
                ),
            ),
            *self.table(position),
            action_row(_go(pass_label(position), Lesson.INCOME, self.choice, self.ghost)),
        )

    def income(self) -> Page:
        position, effect = self.opening_moves()[0].step(Pass())
        return Page(
            _title(5, tr("Payday")),
            self.told(effect),
            self.explained(
                N_(
                    "That is {earned} for the spaces, and {income} of income: you went past a "
                    "**payday**, on space {space} under the blue token. Landing on one and passing "
                    "it both count. The next is the green space on the ribbon, and the thin line "
                    "shows all that are left, so income is worth most early. When you can buy "
                    "nothing, a real game passes for you."
                ),
                N_(
                    "That is {earned} for the spaces, and {income} of income: you went past a "
                    "**payday**, on space {space}. Landing on one and passing it both count. Only "
                    "the paydays ahead of you still pay, so income is worth most early. When you "
                    "can buy nothing, a real game passes for you."
                ),
                earned=effect.earned,
                income=effect.income,
                space=_VARIANT.income_spaces[0],
            ),
            *self.table(position),
            action_row(_go(trc("control", "Skip to late in the game"), Lesson.LEATHER)),
        )

    def leather(self, correction: str | None = None) -> Page:
        fitting = Fitting(_late_game(), 0, LEATHER, ranked=False)
        return self.placing(
            fitting.at(self.ghost or fitting.fits[-1]),
            Lesson.LEATHER,
            _title(6, tr("Leather and the 7×7")),
            correction,
            self.explained(
                N_(
                    "You were first to a brown **leather** space on the track, which gives a free "
                    "one-square patch. The first to fill a whole **7×7** block gets 7 points. "
                    "**With no suggestions, find the square that completes yours, and sew it.**"
                ),
                N_(
                    "You were first to a **leather** space on the track, which gives a free "
                    "one-square patch. The first to fill a whole **7×7** block gets 7 points. "
                    "**With no suggestions, find the square that completes yours, and sew it.**"
                ),
            ),
        )

    def tile(self) -> Page:
        start = _late_game()
        if not start.play(Fitting(start, 0, LEATHER, False).at(self.ghost).move).bonus(0):
            return self.leather(tr("**Not there:** look for the hole at d4."))
        return self.quiz(tr("🎉 That wins the **7×7 tile**."))

    @property
    def ending(self) -> Position:
        start = _late_game()
        return start.play(Fitting(start, 0, LEATHER, False, squares.parse("d4")).move)

    def quiz(self, preface: str) -> Page:
        end = self.ending
        answers = (end.score(0) - end.bonus(0), end.score(0), end.score(0) + end.empty(0))
        return Page(
            _title(7, tr("The score")),
            preface,
            tr(
                "The game ends when both tokens reach the last space. Say you then have "
                "**{buttons} buttons**, the tile, and **{empty} empty squares**. "
                "Income itself scores nothing. What is your score?",
                buttons=_LATE_BUTTONS,
                empty=end.empty(0),
            ),
            renderers.table(end, self.theme)[0],
            action_row(
                *(_go(names.number(answer), Lesson.SCORE, i) for i, answer in enumerate(answers))
            ),
        )

    def score(self) -> Page:
        if self.choice != 1:
            return self.quiz(tr("Not quite. Add 7 for the tile, and take 2 for each empty square."))
        return Page(
            "### " + tr("That's the whole game"),
            tr(
                "Right: {sum}. Scores below zero are common at first.",
                sum=story.score_sum(self.ending, 0),
            ),
            tr(
                "A good patch covers many squares, or pays income, for little cost and time. "
                "Challenge a friend with `/patchwork challenge`; `/patchwork help` has the rules."
            ),
            action_row(
                button(trc("control", "Play the computer (beginner)"), FirstSoloGame(), GOOD)
            ),
        )


def lesson_page(
    lesson: Lesson, choice: int, ghost: int, adjustment: tuple[Adjustment, int], theme: str
) -> Page:
    page: Page = getattr(_Tutor(choice, ghost, adjustment, theme), lesson.name.lower())()
    return page
