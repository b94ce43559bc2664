"""The control that brings a table up, for a message from which no link leads to one."""

from bot.front.pages import controls
from bot.front.pages.components import PRIMARY, Item, action_row, button
from bot.game.model.game import Game
from locales import trc


def way_back(game: Game) -> Item:
    return action_row(button(trc("control", "Show the table"), controls.Repost(game.id), PRIMARY))
