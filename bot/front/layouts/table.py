"""A live game's message. It shows the table, and turns into the preview while a patch is held.

A chat grows upwards. So all that comes and goes stands above the picture, and moves no control.
"""

from collections.abc import Callable
from functools import partial

import renderers
from bot.front import controls
from bot.front.components import GOOD, PRIMARY, Item, action_row, button
from bot.front.controls import Control
from bot.front.layouts import questions
from bot.front.layouts.placing import Placing
from bot.front.page import Page
from bot.model.game import Game
from bot.model.pad import Pad
from bot.model.refusals import Why
from bot.words import names, refusals, spoken, story
from engine.fitting import Fitting
from engine.moves import Pass
from engine.position import Position
from locales import tr, trc

MOST_CONTROLS = 11


def page(game: Game, now: float, in_words: bool) -> Page:
    page = Page(names.heading(game))
    if game.history.damaged:
        abort = button(trc("control", "Abort"), controls.Abort(game.id))
        return page.add(tr(refusals.CATALOGUE[Why.DAMAGED], number=game.id), action_row(abort))
    fitting, answers = game.fitting, questions.answers(game)
    page.add(story.news(game, in_words, questions.undone_from(game)))
    if fitting is None and (reason := story.why_again(game.history)):
        page.add(f"-# {reason}")
    page.add(*questions.lines(game), action_row(*answers) if answers else None)
    if fitting is None:
        known = game.history.sewn_before(game.history.news_from)
        page.add(renderers.overview(game.position, game.terms.theme, known=known))
        page.add(_turn(game, now, in_words), *_in_words(game, in_words), *_choices(game, in_words))
    else:
        _add_preview(page, game, fitting, now, in_words, room=MOST_CONTROLS - len(answers))
    return page


def _in_words(game: Game, in_words: bool) -> list[str]:
    return [spoken.table(game.position, names.players(game))] if in_words else []


def _turn(game: Game, now: float, in_words: bool) -> str:
    seat, preview = game.position.mover, game.turn.preview
    # A mention catches the eye, and the heading has the name for an app that can't show it.
    who = f"{renderers.SEAT_EMOJI[seat]} {names.person(game.seats[seat])}"
    if game.computer_to_move:
        line = tr("**{who} is thinking…**", who=who)
    elif preview is None:
        line = tr("**{who} to move**", who=who)
    elif not preview.patch:
        line = tr("**{who} sews the leather patch**", who=who)
    elif in_words:
        price = spoken.price(game.position.variant.patch(preview.patch))
        line = tr("**{who} is placing a patch** ({price})", who=who, price=price)
    else:
        line = tr("**{who} is placing a patch**", who=who)
    deadline = game.clock.running(now).deadline
    if deadline is None:
        return line
    clock = (
        tr("⌛ Time is up.")
        if game.late
        else tr("⏳ Time runs out {when}.", when=names.when(deadline))
    )
    return f"{line}\n-# {clock}"


def buy_buttons(position: Position, in_words: bool, target: Callable[[int], Control]) -> list[Item]:
    """One for each patch on offer, all about as wide, so that the row never wraps on a phone."""
    buttons = []
    for slot, patch in enumerate(position.offer, 1):
        why_not = spoken.obstacle(position, patch)
        if why_not is None:
            buttons.append(button(trc("control", "Buy {slot}", slot=slot), target(slot), PRIMARY))
        else:
            told = tr("Patch {slot}: {reason}", slot=slot, reason=why_not)
            buttons.append(button(told if in_words else f"🚫 {slot}", target(slot), enabled=False))
    return buttons


def pass_label(position: Position) -> str:
    return trc("control", "Pass +{buttons}", buttons=story.gain(position.step(Pass())[1]))


def _choices(game: Game, in_words: bool) -> list[str | Item]:
    position, step = game.position, game.turn.step
    if game.computer_to_move:
        # It holds the place of the player's choices, so that the row below stays where it is.
        line = tr("Meanwhile, Try lets you plan ahead.")
        choices = [button(trc("control", "Thinking…"), controls.Repost(game.id), enabled=False)]
    else:
        line = story.foretold(position, Pass())
        choices = buy_buttons(position, in_words, partial(controls.Buy, game.id, step))
        choices.append(button(pass_label(position), controls.Pass(game.id, step)))
    others = [button(trc("control", "Try"), controls.Try(game.id, 0))]
    if game.level:
        others.append(button(trc("control", "Hint"), controls.Hint(game.id)))
        others.append(button(trc("control", "Undo"), controls.Undo(game.id, step)))
    else:
        others.append(button(trc("control", "Log"), controls.Log(game.id, 0)))
    more = button(trc("control", "More"), controls.More(game.id))
    return [f"-# {line}", action_row(*choices), action_row(*others, more)]


def _add_preview(
    page: Page, game: Game, fitting: Fitting, now: float, in_words: bool, room: int
) -> None:
    """`room` is how many controls it may have."""
    assert game.turn.preview is not None
    patch, step = fitting.patch, game.turn.step
    target = partial(controls.Fit, game.id, step, patch.id)
    placing = Placing(fitting, game.turn.preview.pad, target, in_words)
    sew = button(
        trc("control", "Sew"),
        controls.Sew(game.id, step, patch.id, fitting.ghost),
        GOOD,
        enabled=not fitting.overlap,
    )
    others = [button(trc("control", "Back"), controls.Back(game.id, step))] if patch.id else []
    rows = placing.rows(sew, *others, button(trc("control", "More"), controls.More(game.id)))
    if placing.pad is Pad.ARROWS:
        # To make room for a question's answers, More goes, or if that isn't enough, the arrows.
        excess = sum(len(row["components"]) for row in rows) - room
        rows = rows[1:] if excess > 1 else placing.rows(sew, *others) if excess == 1 else rows
    page.add(placing.picture(game.terms.theme), _turn(game, now, in_words))
    if patch.id:
        page.add(f"-# {story.foretold(game.position, fitting.move_to(fitting.fits[0]))}")
    page.add(placing.status(), *_in_words(game, in_words), *rows)
