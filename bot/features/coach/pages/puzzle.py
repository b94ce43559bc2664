"""A reviewed move as a private puzzle: choosing, placing, and the price of the answer."""

from functools import partial

import renderers
from bot.features.coach import words
from bot.features.coach.controls import OpenPuzzle, PuzzleAnswer, PuzzleFit, ReviewMove
from bot.features.coach.pages import review as pages
from bot.features.coach.rules import Review
from bot.front.pages.components import GOOD, PLAIN, PRIMARY, action_row, button
from bot.front.pages.controls import Adjustment
from bot.front.pages.page import Page
from bot.front.pages.placing import Placing
from bot.front.pages.table import buy_buttons, pass_label
from bot.game.model.pad import Pad
from bot.game.words import spoken, story
from bot.game.words.text_mode import in_words
from engine.fitting import Fitting
from engine.moves import Move, Pass
from engine.search.answers import Assessment
from locales import tr, trc


def _task(review: Review, index: int) -> str:
    subject = review.subject
    who = pages.player(subject, subject.positions[index].mover)
    return tr("🧩 **Move {number}:** what's best for {who}?", number=index + 1, who=who)


def _table_in_words(review: Review, index: int) -> str:
    subject = review.subject
    return spoken.table(subject.positions[index], [pages.player(subject, seat) for seat in (0, 1)])


def choosing(review: Review, index: int) -> Page:
    subject = review.subject
    position = subject.positions[index]
    (kind, number) = subject.source
    buys = buy_buttons(
        position,
        in_words(),
        lambda slot: PuzzleFit(kind, number, index + 1, slot, 0, Adjustment.ARROWS, 0),
    )
    passing = button(pass_label(position), PuzzleAnswer(kind, number, index + 1, 0, 0))
    return Page(
        _task(review, index),
        renderers.overview(position, subject.theme),
        _table_in_words(review, index) if in_words() else None,
        f"-# {story.foretold(position, Pass())}",
        action_row(*buys, passing),
        action_row(pages.summary_button(subject)),
    )


def in_hand(review: Review, index: int, slot: int, fitting: Fitting, pad: Pad) -> Page:
    subject = review.subject
    state = *subject.source, index + 1, slot, fitting.ghost
    placing = Placing(fitting, pad, partial(PuzzleFit, *state))
    sew = button(trc("control", "Sew"), PuzzleAnswer(*state), GOOD, enabled=not fitting.overlap)
    back = pages.puzzle_button(subject, index, trc("control", "Back"))
    return Page(
        _task(review, index),
        placing.picture(subject.theme),
        _table_in_words(review, index) if in_words() else None,
        placing.status(),
        *placing.rows(sew, back if slot else pages.summary_button(subject)),
    )


def priced(review: Review, index: int, answer: Move, found: Assessment, user: int) -> Page:
    subject = review.subject
    then = review.assessments[index]
    position = subject.positions[index]
    (kind, number) = subject.source
    known = len(position.players[0].sewn), len(position.players[1].sewn)
    played = subject.record.moves[index]
    named = words.named(position, answer)
    if answer != played:
        named = words.named_beside(position, answer, played)
    if found.loss:
        cost = words.points(found.loss)
        mistake = words.kind(answer, found)
        verdict = tr(
            "❓ Your answer, {move}, **loses {cost}**: {kind}.", move=named, cost=cost, kind=mistake
        )
    else:
        verdict = tr("✅ Your answer, {move}, **loses nothing** that I can find.", move=named)
    if answer == played:
        before = tr("That is the move that was played.")
    elif then.loss:
        before = tr("The move that was played lost {cost}.", cost=words.points(then.loss))
    else:
        before = tr("The move that was played lost nothing.")
    see = ReviewMove(kind, number, 0, index + 1)
    buttons = [pages.puzzle_button(subject, index), button(trc("control", "See why"), see)]
    others = [pages.summary_button(subject)]
    if (onward := pages.after(review, user, index)) is not None:
        target = OpenPuzzle(kind, number, onward + 1)
        others.insert(
            0, button(trc("control", "Next puzzle"), target, PLAIN if found.loss else PRIMARY)
        )
    return Page(
        _task(review, index),
        renderers.overview(position.play(answer), subject.theme, known=known),
        f"{verdict} {before}",
        action_row(*buttons),
        action_row(*others),
    )
