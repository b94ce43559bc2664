"""A live game's message. It shows the table, and turns into the preview while a patch is held."""

import re
from collections.abc import Callable
from functools import partial

import renderers
from bot.front import controls
from bot.front.components import (
    GOOD,
    GRAVE,
    PRIMARY,
    Item,
    action_row,
    action_rows,
    button,
)
from bot.front.controls import Control
from bot.front.layouts import placing
from bot.front.page import Page
from bot.sessions import clocks
from bot.sessions.game import Game
from bot.sessions.requests import UNDO
from bot.words import names, spoken, story
from engine.fitting import Fitting
from engine.moves import Pass
from engine.position import Position

_REMARKS = {
    "undone": "↩️ {asker} took back a move.",
    "undo-refused": "{other} refused the takeback, so the move stands.",
    "abort-refused": "{other} wants to play on.",
    "more-time": "⏳ {asker} gave more time.",
}


def heading(game: Game) -> str:
    first, second = names.players(game.row)
    return f"{first} vs {second}\n-# Game {game.row.id} · {names.terms(game.row)}"


def page(game: Game, *, whole: bool = False) -> Page:
    """`whole` shows the table above an open preview, which quick edits leave out for speed."""
    row, fitting = game.row, game.fitting
    questions = _questions(game)
    page = Page(heading(game))
    # With questions too, the pictures would take a preview past Discord's 40 components.
    with_table = fitting is None or ((whole or not fitting.patch.id) and not questions)
    if with_table:
        page.extend(renderers.table(game.position, row.theme))
    if fitting is None or not fitting.patch.id or whole:
        # The computer moves too fast for each of its moves to be read on its own.
        page.add(story.lately(game.history, names.players(row), most=6 if row.level else 3))
    if fitting is not None:
        page.add(
            renderers.preview(game.position, fitting.seat, fitting.patch, fitting.ghost, row.theme)
        )
    page.add(_remark(game), _turn(game), _clock(game))
    if row.text_mode:
        # After the news, which a screen reader should reach first.
        page.add(spoken.table(game.position, names.players(row)))
    if fitting is not None:
        _add_preview(page, game, fitting, questions)
    else:
        _add_choices(page, game, questions)
    return page


def _turn(game: Game) -> str:
    who, fitting = names.player(game.row, game.position.mover), game.fitting
    if game.computer_to_move:
        return f"**{who} is thinking…**"
    if fitting is None:
        return f"**{who} to move**{story.why_again(game.history)}."
    if not fitting.patch.id:
        return f"**{who} sews the leather patch.**"
    price = f" ({spoken.price(fitting.patch)})" if game.row.text_mode else ""
    return f"**{who} is placing a patch**{price}."


def _remark(game: Game) -> str | None:
    row = game.row
    if row.asker is None:
        return None
    asker, other = names.player(row, row.asker), names.player(row, 1 - row.asker)
    if row.request:
        wish = "take back their last move" if row.request == UNDO else "abort the game, unrated"
        return f"❓ {asker} asks to {wish}. {other}, Allow or Refuse?"
    return _REMARKS.get(row.remark or "", "").format(asker=asker, other=other)


def _clock(game: Game) -> str | None:
    deadline = clocks.deadline(game.row)
    if deadline is None:
        return None
    if not game.late:
        return f"⏳ Time runs out {names.when(deadline)}."
    waiting = names.player(game.row, 1 - game.position.mover)
    return f"⌛ Time is up, but a move can still be made until {waiting} claims the win."


def _questions(game: Game) -> list[Item]:
    row = game.row
    buttons = []
    if row.request:
        answer = controls.AnswerUndo if row.request == UNDO else controls.AnswerAbort
        buttons += [
            button("Allow", answer(row.id, row.step, True), GOOD),
            button("Refuse", answer(row.id, row.step, False), GRAVE),
        ]
    if game.late:
        buttons += [
            button("Claim win", controls.AnswerLate(row.id, row.step, True), GRAVE),
            button("Give more time", controls.AnswerLate(row.id, row.step, False), GOOD),
        ]
    return action_rows(buttons)


def _opponent(game: Game) -> str:
    return names.player(game.row, 1 - game.position.mover, capital=False)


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


def _add_choices(page: Page, game: Game, questions: list[Item]) -> None:
    row, position = game.row, game.position
    if not game.computer_to_move:
        page.add(f"-# If you pass: {story.foretold(position, Pass(), _opponent(game))}")
        choices = buy_buttons(position, row.text_mode, lambda n: controls.Buy(row.id, row.step, n))
        pays = position.step(Pass())[1].earned
        choices.append(button(f"Pass +{pays}", controls.Pass(row.id, row.step)))
        page.add(action_row(*choices))
    others = [button("Try a patch", controls.Try(row.id, 0))]
    if row.level:
        others.append(button("Hint", controls.Hint(row.id)))
        others.append(button("Undo", controls.Undo(row.id, row.step)))
    else:
        others.append(button("Circle", controls.Circle(row.id)))
    page.add(action_row(*others, button("More", controls.More(row.id))), *questions)


def _add_preview(page: Page, game: Game, fitting: Fitting, questions: list[Item]) -> None:
    row, patch = game.row, fitting.patch
    page.add(placing.whereabouts(fitting, row.text_mode))
    if not fitting.overlap:
        page.add(
            f"-# If you sew it: {story.foretold(game.position, fitting.move, _opponent(game))}"
        )
    base = partial(controls.Fit, row.id, row.step, patch.id)
    sew = controls.Sew(row.id, row.step, patch.id, fitting.ghost)
    main = [
        button("Sew", sew, GOOD, enabled=not fitting.overlap),
        *placing.steppers(fitting, base),
    ]
    if patch.id:
        main.append(button("Back", controls.Back(row.id, row.step)))
    more = button("More", controls.More(row.id))
    page.add(action_row(*main), *placing.adjusters(fitting, base, row.text_mode, more), *questions)
