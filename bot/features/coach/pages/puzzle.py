"""A reviewed move as a private puzzle: choosing, placing, and the price of the answer."""

from functools import partial

import renderers
from bot.features.coach import words
from bot.features.coach.controls import OpenPuzzle, PuzzleAnswer, PuzzleFit, ReviewMove
from bot.features.coach.pages import review as pages
from bot.features.coach.rules import Review
from bot.front.pages.components import PLAIN, PRIMARY, action_row, button
from bot.front.pages.controls import Adjustment
from bot.front.pages.page import Page
from bot.front.pages.placing import Placing
from bot.front.pages.table import buy_buttons, pass_label
from bot.game.model.pad import Pad
from bot.game.words import story
from engine.fitting import Fitting
from engine.moves import Move, Pass
from engine.search.answers import Assessment
from locales import tr, trc


def _task(review: Review, index: int) -> str:
    who = pages.player(review.reviewed, review.reviewed.positions[index].mover)
    return tr("🧩 **Move {number}:** what's best for {who}?", number=index + 1, who=who)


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
        action_row(pages.summary_button(reviewed)),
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
        *placing.rows(sew, back if slot else pages.summary_button(reviewed)),
    )


def priced(review: Review, index: int, answer: Move, found: Assessment, user: int) -> Page:
    reviewed = review.reviewed
    then = review.assessments[index]
    position = reviewed.positions[index]
    known = len(position.players[0].sewn), len(position.players[1].sewn)
    played = reviewed.record.moves[index]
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
    see = ReviewMove(*reviewed.source, 0, index + 1)
    buttons = [pages.puzzle_button(reviewed, index), button(trc("control", "See why"), see)]
    others = [pages.summary_button(reviewed)]
    if (onward := pages.after(review, user, index)) is not None:
        target = OpenPuzzle(*reviewed.source, onward + 1)
        style = PLAIN if found.loss else PRIMARY
        others.insert(0, button(trc("control", "Next puzzle"), target, style))
    return Page(
        _task(review, index),
        renderers.overview(position.play(answer), reviewed.theme, known=known),
        f"{verdict} {before}",
        action_row(*buttons),
        action_row(*others),
    )
