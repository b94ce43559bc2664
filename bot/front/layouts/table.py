"""A live game's message. It shows the table, and turns into the preview while a patch is held."""

import re
from collections.abc import Callable
from functools import partial

import renderers
from bot.front import controls
from bot.front.components import GOOD, GRAVE, PRIMARY, Item, action_row, action_rows, button
from bot.front.controls import Control
from bot.front.layouts import placing
from bot.front.page import Page
from bot.model.game import Game
from bot.model.refusals import Why
from bot.model.turn import RemarkKind, Request, RequestKind
from bot.words import names, refusals, spoken, story
from engine.fitting import Fitting
from engine.moves import Pass
from engine.position import Position

_REMARKS = {
    RemarkKind.UNDONE: "↩️ {asker} took back a move.",
    RemarkKind.UNDO_REFUSED: "{other} refused the takeback, so the move stands.",
    RemarkKind.ABORT_REFUSED: "{other} wants to play on.",
    RemarkKind.MORE_TIME: "⏳ {asker} gave more time.",
}


def page(game: Game, now: float, in_words: bool) -> Page:
    if game.history.damaged:
        notice = refusals.CATALOGUE[Why.DAMAGED].format(number=game.id)
        return Page(
            names.heading(game), notice, action_row(button("Abort", controls.Abort(game.id)))
        )
    fitting = game.fitting
    questions = _questions(game)
    page = Page(names.heading(game))
    # With questions too, the pictures would take a preview past Discord's 40 components.
    with_table = fitting is None or (not fitting.patch.id and not questions)
    if with_table:
        page.extend(renderers.table(game.position, game.terms.theme))
    if fitting is None or not fitting.patch.id:
        # The computer moves too fast for each of its moves to be read on its own.
        page.add(story.lately(game.history, names.players(game), most=6 if game.level else 3))
    if fitting is not None:
        page.add(
            renderers.preview(
                game.position, fitting.seat, fitting.patch, fitting.ghost, game.terms.theme
            )
        )
    page.add(_remark(game), _turn(game, in_words), _clock(game, now))
    if in_words:
        # After the news, which a screen reader should reach first.
        page.add(spoken.table(game.position, names.players(game)))
    if fitting is not None:
        _add_preview(page, game, fitting, questions, in_words)
    else:
        _add_choices(page, game, questions, in_words)
    return page


def _turn(game: Game, in_words: bool) -> str:
    who, fitting = names.player(game, game.position.mover), game.fitting
    if game.computer_to_move:
        return f"**{who} is thinking…**"
    if fitting is None:
        return f"**{who} to move**{story.why_again(game.history)}."
    if not fitting.patch.id:
        return f"**{who} sews the leather patch.**"
    price = f" ({spoken.price(fitting.patch)})" if in_words else ""
    return f"**{who} is placing a patch**{price}."


def _remark(game: Game) -> str | None:
    about = game.turn.request or game.turn.remark
    if about is None:
        return None
    asker, other = names.player(game, about.seat), names.player(game, 1 - about.seat)
    if isinstance(about, Request):
        undo = about.kind is RequestKind.UNDO
        wish = "take back their last move" if undo else "abort the game, unrated"
        return f"❓ {asker} asks to {wish}. {other}, Allow or Refuse?"
    return _REMARKS[about.kind].format(asker=asker, other=other)


def _clock(game: Game, now: float) -> str | None:
    deadline = game.clock.running(now).deadline
    if deadline is None:
        return None
    if not game.late:
        return f"⏳ Time runs out {names.when(deadline)}."
    waiting = names.player(game, 1 - game.position.mover)
    return f"⌛ Time is up, but a move can still be made until {waiting} claims the win."


def _questions(game: Game) -> list[Item]:
    buttons = []
    if request := game.turn.request:
        answer = controls.AnswerUndo if request.kind is RequestKind.UNDO else controls.AnswerAbort
        buttons += [
            button("Allow", answer(game.id, game.turn.step, True), GOOD),
            button("Refuse", answer(game.id, game.turn.step, False), GRAVE),
        ]
    if game.late:
        buttons += [
            button("Claim win", controls.AnswerLate(game.id, game.turn.step, True), GRAVE),
            button("Give more time", controls.AnswerLate(game.id, game.turn.step, False), GOOD),
        ]
    return action_rows(buttons)


def _opponent(game: Game) -> str:
    return names.player(game, 1 - game.position.mover)


def buy_buttons(position: Position, in_words: bool, target: Callable[[int], Control]) -> list[Item]:
    """One for each patch on offer."""
    buttons = []
    for slot, patch in enumerate(position.offer, 1):
        why_not = spoken.obstacle(position, patch)
        if why_not is None:
            buttons.append(button(f"Buy {slot}", target(slot), PRIMARY))
        else:
            # Short, to keep the four choices in one row on a phone.
            brief = re.sub(r"(\d+) more", r"+\1", why_not).capitalize()
            label = f"Patch {slot}: {why_not}" if in_words else brief
            buttons.append(button(label, target(slot), enabled=False))
    return buttons


def _add_choices(page: Page, game: Game, questions: list[Item], in_words: bool) -> None:
    position = game.position
    if not game.computer_to_move:
        page.add(f"-# If you pass: {story.foretold(position, Pass(), _opponent(game))}")
        choices = buy_buttons(
            position, in_words, lambda n: controls.Buy(game.id, game.turn.step, n)
        )
        pays = position.step(Pass())[1].earned
        choices.append(button(f"Pass +{pays}", controls.Pass(game.id, game.turn.step)))
        page.add(action_row(*choices))
    others = [button("Try a patch", controls.Try(game.id, 0))]
    if game.level:
        others.append(button("Hint", controls.Hint(game.id)))
        others.append(button("Undo", controls.Undo(game.id, game.turn.step)))
    else:
        others.append(button("Circle", controls.Circle(game.id)))
    page.add(action_row(*others, button("More", controls.More(game.id))), *questions)


def _add_preview(
    page: Page, game: Game, fitting: Fitting, questions: list[Item], in_words: bool
) -> None:
    patch = fitting.patch
    page.add(placing.whereabouts(fitting, in_words))
    if not fitting.overlap:
        page.add(
            f"-# If you sew it: {story.foretold(game.position, fitting.move, _opponent(game))}"
        )
    base = partial(controls.Fit, game.id, game.turn.step, patch.id)
    sew = controls.Sew(game.id, game.turn.step, patch.id, fitting.ghost)
    main = [
        button("Sew", sew, GOOD, enabled=not fitting.overlap),
        *placing.steppers(fitting, base),
    ]
    if patch.id:
        main.append(button("Back", controls.Back(game.id, game.turn.step)))
    more = button("More", controls.More(game.id))
    page.add(action_row(*main), *placing.adjusters(fitting, base, in_words, more), *questions)
