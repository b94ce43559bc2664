"""The More panel, with all that a table has no room for, and the circle."""

import renderers
from bot.features.play.controls import Resign, ShowCircle
from bot.front.pages import controls
from bot.front.pages.components import GRAVE, Item, action_row, button, close_button, home_button
from bot.front.pages.decorations import Decorations
from bot.front.pages.page import Page
from bot.front.pages.table import abort_button, described, hint_button, picture
from bot.game.model.game import Game
from bot.game.words import names, spoken
from bot.game.words.text_mode import in_words
from locales import tr, trc, trn


def more_panel(game: Game, seat: int | None, added: Decorations) -> Page:
    """`seat` is that of a player whose game is live. A row of four would wrap on a phone."""
    log = button(trc("control", "Log"), controls.Log(game.id, 0))
    circle = button(trc("control", "Circle"), ShowCircle(game.id))
    way_in = [added.own_way_in] if added.own_way_in else []
    if seat is None:
        rows = [[log, circle], [*way_in, *added.controls]]
    else:
        plan = button(trc("control", "Try"), controls.Try(game.id))
        resign = button(trc("control", "Resign"), Resign(game.id), GRAVE)
        own = [*way_in, *_beside_resign(game, added), resign]
        rows = [[plan, log, circle], _requests(game, seat), own]
    repost = button(trc("control", "Repost"), controls.Repost(game.id))
    export = button(trc("control", "Export"), controls.Export(game.id))
    settings = button(trc("control", "Settings"), controls.ShowSettings())
    if game.is_daily:
        rows[-1].append(settings)
    else:
        rows.append([repost, export, settings])
    rows.append([home_button(), button(trc("control", "Help"), controls.Help()), close_button()])
    page = Page(names.heading(game), picture(game), described(game))
    return page.extend(action_row(*row) for row in rows if row)


def _requests(game: Game, seat: int) -> list[Item]:
    if game.is_daily or game.in_tournament:
        return []
    undo = controls.Undo(game.id, game.turn.step)
    pause = controls.Pause(game.id, False)
    return [
        button(trc("control", "Undo"), undo, enabled=game.can_undo(seat)),
        button(trc("control", "Pause"), pause, enabled=not game.clock.paused),
        abort_button(game),
    ]


def _beside_resign(game: Game, added: Decorations) -> list[Item]:
    if game.level and not game.is_daily:
        return [hint_button(game)]
    return [added.onward] if game.in_tournament and added.onward else added.controls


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
