"""A reviewed move as a private puzzle: choosing, placing, and the price of the answer."""

from functools import partial

import renderers
from bot.features.coach import words
from bot.features.coach.controls import PuzzleAnswer, PuzzleFit, ReviewMove
from bot.features.coach.pages import review as pages
from bot.features.coach.rules import Review
from bot.front.pages.components import PLAIN, PRIMARY, action_row, button, home_button
from bot.front.pages.control import Control
from bot.front.pages.controls import Adjustment
from bot.front.pages.page import Page
from bot.front.pages.placing import Placing
from bot.front.pages.table import buy_buttons, pass_label
from bot.game.model.pad import Pad
from bot.game.words import names, story
from engine.fitting import Fitting
from engine.moves import Move, Pass
from engine.search.answers import Assessment
from locales import tr, trc


def _task(review: Review, index: int) -> str:
    reviewed = review.reviewed
    who = pages.player(reviewed, reviewed.positions[index].mover)
    if reviewed.game is None:
        return tr("🧩 **Move {number}:** what's best for {who}?", number=index + 1, who=who)
    return tr(
        "🧩 **Game {game}, move {number}:** what's best for {who}?",
        game=reviewed.game.id,
        number=index + 1,
        who=who,
    )


def choosing(review: Review, index: int) -> Page:
    reviewed = review.reviewed
    position = reviewed.positions[index]
    state = *reviewed.source, index + 1
    buys = buy_buttons(position, lambda slot: PuzzleFit(*state, slot, 0, Adjustment.ARROWS, 0))
    passing = button(pass_label(position), PuzzleAnswer(*state, 0, 0))
    return Page(
        _task(review, index),
        renderers.overview(position, reviewed.theme),
        pages.described(reviewed, index),
        f"-# {story.foretold(position, Pass())}",
        action_row(*buys, passing),
        action_row(pages.lesson_button(reviewed)),
    )


def in_hand(review: Review, index: int, slot: int, fitting: Fitting, pad: Pad) -> Page:
    reviewed = review.reviewed
    state = *reviewed.source, index + 1, slot, fitting.ghost
    placing = Placing(fitting, pad, partial(PuzzleFit, *state))
    sew = placing.done_button(PuzzleAnswer(*state))
    back = pages.puzzle_button(reviewed, index, trc("control", "Back"))
    return Page(
        _task(review, index),
        placing.picture(reviewed.theme),
        pages.described(reviewed, index),
        placing.status(),
        *placing.rows(sew, back if slot else pages.lesson_button(reviewed)),
    )


def priced(
    review: Review, index: int, answer: Move, found: Assessment, onward: Control | None
) -> Page:
    reviewed = review.reviewed
    position = reviewed.positions[index]
    known = len(position.players[0].sewn), len(position.players[1].sewn)
    same = (
        tr("You chose the same move as in the game.")
        if answer == reviewed.record.moves[index]
        else ""
    )
    see = ReviewMove(*reviewed.source, 0, index + 1)
    buttons = [pages.puzzle_button(reviewed, index), button(trc("control", "See why"), see)]
    others = [pages.lesson_button(reviewed)]
    if onward:
        style = PLAIN if found.loss else PRIMARY
        others.insert(0, button(trc("control", "Next puzzle"), onward, style))
    return Page(
        _task(review, index),
        renderers.overview(position.play(answer), reviewed.theme, known=known),
        f"{words.verdict(answer, found)} {same}".rstrip(),
        action_row(*buttons),
        action_row(*others),
    )


def none_due(next_at: float | None) -> Page:
    if next_at is None:
        told = tr("You have no mistakes to practise yet. They come from the games that you finish.")
    else:
        told = tr(
            "🧩 **You have practised all that is due.** The next puzzle comes back {when}.",
            when=names.when(next_at),
        )
    return Page(told, action_row(home_button()))
