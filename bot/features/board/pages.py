"""What Discord shows of the touch board: the ways to it."""

from bot.features.board.controls import OpenBoard, SignOut
from bot.front.pages.components import GOOD, Item, action_row, button, link_button
from bot.front.pages.page import Page
from bot.game.model.game import Game
from locales import tr, trc


def open_button(game: Game) -> Item:
    return button(trc("control", "Open board"), OpenBoard(game.id), GOOD)


def link(url: str) -> Item:
    return link_button(trc("control", "Open board"), url)


def sign_out_button() -> Item:
    return button(trc("control", "Sign browsers out"), SignOut())


def for_player(url: str) -> Page:
    return Page(
        tr("On the board, you drag the patches onto your quilt. You can still move here too."),
        "-# " + tr("This link signs a browser in as you. It works once, within 10 minutes."),
        action_row(link_button(trc("control", "Take my seat"), url)),
    )


def for_study(url: str) -> Page:
    return Page(
        tr("On the board, you can try any move for either side, and see what it costs."),
        "-# " + tr("This link signs a browser in as you. It works once, within 10 minutes."),
        action_row(link_button(trc("control", "Open board"), url)),
    )


def for_watcher(url: str) -> Page:
    return Page(
        tr("On the board, you can watch this game live."),
        action_row(link_button(trc("control", "Watch"), url)),
    )
