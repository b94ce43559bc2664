"""A challenge's message: open, lapsed, or pointing to its game's thread."""

from bot.front import controls
from bot.front.components import GOOD, GRAVE, action_row, button
from bot.front.page import Page
from bot.model.clock import Alarm
from bot.model.game import Game
from bot.model.outcome import Ending
from bot.model.seats import Open
from bot.words import names

_LAPSED = {
    Ending.DECLINED: "was declined",
    Ending.EXPIRED: "expired",
    Ending.ADMIN: "was ended by an admin",
}


def page(game: Game) -> Page:
    origin = game.origin
    challenger, invited = game.seats[origin.seat], game.seats[1 - origin.seat]
    if game.outcome:
        fate = _LAPSED.get(game.outcome.ending, "was withdrawn")
        who = names.person(challenger)
        return Page(f"The challenge from {who} {fate}. `/patchwork challenge` makes a new one.")
    if origin.seats_drawn:
        starts = "the first player is drawn at random"
    else:
        starts = "the challenger " + ("starts" if origin.seat == 0 else "goes second")
    buttons = [button("Accept", controls.Accept(game.id), GOOD)]
    if invited != Open():
        buttons.append(button("Decline", controls.Decline(game.id), GRAVE))
    expires = game.clock.time_of(Alarm.CLOSE)
    return Page(
        f"🧵 {names.person(challenger)} challenges {names.person(invited)} to **Patchwork**!",
        f"{names.terms(game)} · {starts}",
        f"-# Expires {names.when(expires)}. New to it? `/patchwork tutorial`",
        action_row(*buttons, button("Withdraw", controls.Withdraw(game.id))),
    )


def thread_starter(game: Game) -> Page:
    return Page(names.heading(game), "🧵 The game is in the thread below.")
