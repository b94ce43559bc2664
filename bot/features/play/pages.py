"""The More panel: all that a table has no room for."""

import renderers
from bot.features.play.controls import Resign, ShowCircle
from bot.front.pages import controls
from bot.front.pages.components import GRAVE, action_row, button, close_button
from bot.front.pages.decorations import Decorations
from bot.front.pages.page import Page
from bot.front.pages.table import hint_button
from bot.game.model.game import Game
from bot.game.words import names, spoken
from bot.game.words.text_mode import in_words
from locales import trc


def more_panel(game: Game, seat: int | None, added: Decorations) -> Page:
    """`seat` is that of a player whose game is live."""
    playing = seat is not None
    position = game.position
    known = game.history.sewn_before(game.history.news_from)
    page = Page(names.heading(game), renderers.overview(position, game.terms.theme, known=known))
    page.add(spoken.table(position, names.players(game)) if in_words() else None)
    views = [
        button(trc("control", "Log"), controls.Log(game.id, 0)),
        button(trc("control", "Circle"), ShowCircle(game.id)),
    ]
    if playing:
        views.insert(0, button(trc("control", "Try"), controls.Try(game.id)))
        if game.level and not game.is_daily:
            views.append(hint_button(game))
    page.add(action_row(*views))
    if game.is_daily:
        resign = button(trc("control", "Resign"), Resign(game.id), GRAVE, enabled=playing)
        settings = button(trc("control", "Settings"), controls.ShowSettings())
        return page.add(action_row(resign, settings, close_button()))
    if playing and game.in_tournament and added.onward:
        resign = button(trc("control", "Resign"), Resign(game.id), GRAVE)
        page.add(action_row(added.onward, resign))
    elif playing:
        undo = controls.Undo(game.id, game.turn.step)
        pause = controls.Pause(game.id, False)
        can_undo = seat is not None and game.can_undo(seat)
        page.add(
            action_row(
                button(trc("control", "Undo"), undo, enabled=can_undo),
                button(trc("control", "Pause"), pause, enabled=not game.clock.paused),
                button(trc("control", "Abort"), controls.Abort(game.id)),
                button(trc("control", "Resign"), Resign(game.id), GRAVE),
            )
        )
    return page.add(
        action_row(
            button(trc("control", "Repost"), controls.Repost(game.id)),
            button(trc("control", "Export"), controls.Export(game.id)),
            button(trc("control", "Settings"), controls.ShowSettings()),
        ),
        action_row(
            *added.controls, button(trc("control", "Help"), controls.Help()), close_button()
        ),
    )
