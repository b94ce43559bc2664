"""A challenge's message: open, lapsed, or pointing to its game's thread."""

from bot.front import controls
from bot.front.components import (
    GOOD,
    GRAVE,
    action_row,
    button,
)
from bot.front.layouts.table import heading
from bot.front.page import Page
from bot.sessions import clocks
from bot.sessions.game import Ending, Game
from bot.store.rows import NOBODY
from bot.words import names

_LAPSED: dict[str | None, str] = {
    Ending.DECLINED: "was declined",
    Ending.EXPIRED: "expired",
    Ending.ADMIN: "was ended by an admin",
}


def page(game: Game) -> Page:
    row = game.row
    challenger, invited = row.players[row.challenger], row.players[1 - row.challenger]
    if not row.open:
        fate = _LAPSED.get(row.ending, "was withdrawn")
        who = names.person(challenger, capital=False)
        return Page(f"The challenge from {who} {fate}. `/patchwork challenge` makes a new one.")
    whom = "anyone" if invited == NOBODY else names.person(invited)
    if row.drawn_seats:
        starts = "the first player is drawn at random"
    else:
        starts = "the challenger " + ("starts" if row.challenger == 0 else "goes second")
    buttons = [button("Accept", controls.Accept(row.id), GOOD)]
    if invited != NOBODY:
        buttons.append(button("Decline", controls.Decline(row.id), GRAVE))
    return Page(
        f"🧵 {names.person(challenger)} challenges {whom} to **Patchwork**!",
        f"{names.terms(row)} · {starts}",
        f"-# Expires {names.when(clocks.time_of(row, 'expire'))}. New to it? `/patchwork tutorial`",
        action_row(*buttons, button("Withdraw", controls.Withdraw(row.id))),
    )


def thread_starter(game: Game) -> Page:
    return Page(heading(game), "🧵 The game is in the thread below.")
