"""The More panel, with all that a table has no room for, and the circle."""

import renderers
from bot.features.play.controls import Resign, ShowCircle
from bot.front.pages import controls
from bot.front.pages.components import GRAVE, action_row, button, close_button, home_button
from bot.front.pages.decorations import Decorations
from bot.front.pages.page import Page
from bot.front.pages.table import abort_button, described, hint_button, picture
from bot.game.model.game import Game
from bot.game.words import names, spoken
from bot.game.words.text_mode import in_words
from locales import tr, trc, trn


def more_panel(game: Game, seat: int | None, added: Decorations) -> Page:
    """`seat` is that of a player whose game is live."""
    playing = seat is not None
    page = Page(names.heading(game), picture(game), described(game))
    views = [
        button(trc("control", "Log"), controls.Log(game.id, 0)),
        button(trc("control", "Circle"), ShowCircle(game.id)),
    ]
    if playing:
        views.insert(0, button(trc("control", "Try"), controls.Try(game.id)))
        if game.level and not game.is_daily:
            views.append(hint_button(game))
    page.add(action_row(*views))
    resign = button(trc("control", "Resign"), Resign(game.id), GRAVE, enabled=playing)
    settings = button(trc("control", "Settings"), controls.ShowSettings())
    if game.is_daily:
        return page.add(action_row(resign, settings), action_row(home_button(), close_button()))
    if playing and game.in_tournament and added.onward:
        page.add(action_row(added.onward, resign))
    elif seat is not None:
        undo = controls.Undo(game.id, game.turn.step)
        pause = controls.Pause(game.id, False)
        page.add(
            action_row(
                button(trc("control", "Undo"), undo, enabled=game.can_undo(seat)),
                button(trc("control", "Pause"), pause, enabled=not game.clock.paused),
                abort_button(game),
                resign,
            )
        )
    repost = button(trc("control", "Repost"), controls.Repost(game.id))
    export = button(trc("control", "Export"), controls.Export(game.id))
    page.add(action_row(repost, export, settings))
    get_help = button(trc("control", "Help"), controls.Help())
    page.add(action_row(*added.controls) if added.controls else None)
    return page.add(action_row(home_button(), get_help, close_button()))


def circle_page(game: Game) -> Page:
    position = game.position
    if in_words():
        title = tr("**The circle** holds every patch still to come. The first three are on offer.")
    else:
        title = tr(
            "**The circle** holds every patch still to come. The first three are on offer. "
            "Under each stand its cost, time and income."
        )
    blue = trn(
        "The waiting blue patches join, shuffled, when {count} other is left.",
        "The waiting blue patches join, shuffled, when {count} others are left.",
        position.variant.reserve_joins_at,
    )
    page = Page(
        title, blue if position.reserve else None, renderers.circle(position, game.terms.theme)
    )
    return page.add(spoken.circle(position) if in_words() else None, action_row(close_button()))
