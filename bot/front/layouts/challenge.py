"""A challenge's message: open, lapsed, or pointing to its game's thread."""

from bot.front import controls
from bot.front.components import GOOD, GRAVE, Item, action_row, button
from bot.front.page import Body, Page, plain
from bot.model.clock import Alarm
from bot.model.game import Game
from bot.model.outcome import Ending
from bot.model.seats import Open
from bot.words import names
from locales import N_, tr, trc

_LAPSED = {
    Ending.DECLINED: N_("The challenge from {who} was declined."),
    Ending.EXPIRED: N_("The challenge from {who} expired."),
    Ending.ADMIN: N_("The challenge from {who} was ended by an admin."),
}
_WITHDRAWN = N_("The challenge from {who} was withdrawn.")


def page(game: Game) -> Page:
    seat = game.origin.seat
    if game.outcome:
        who = names.readable(game.seats[seat])
        fate = tr(_LAPSED.get(game.outcome.ending, _WITHDRAWN), who=who)
        return Page(" ".join([fate, tr("`/patchwork challenge` makes a new one.")]))
    return Page(_invitation(game, names.readable(game.seats[1 - seat])), _answers(game))


def call(game: Game) -> Body:
    """The same as a plain message that mentions the invited player."""
    invited = names.person(game.seats[1 - game.origin.seat])
    return plain(_invitation(game, invited)).with_fields(components=[_answers(game)])


def _for_anyone(game: Game) -> bool:
    return game.seats[1 - game.origin.seat] == Open()


def _invitation(game: Game, invited: str) -> str:
    origin = game.origin
    who = names.readable(game.seats[origin.seat])
    if _for_anyone(game):
        # Discord drops a name that is typed outside the option, so this may not have been meant.
        lines = [
            tr("🧵 {who} challenges anyone to **Patchwork**!", who=who),
            tr(
                "It is **open to anyone**: the first to accept plays. To name someone instead, "
                "withdraw it and use `/patchwork challenge opponent:`."
            ),
        ]
    else:
        lines = [tr("🧵 {who} challenges {invited} to **Patchwork**!", who=who, invited=invited)]
    if origin.seats_drawn:
        starts = tr("the first player is drawn at random")
    else:
        starts = tr("the challenger goes second") if origin.seat else tr("the challenger starts")
    expires = names.when(game.clock.time_of(Alarm.CLOSE))
    footnote = tr("Expires {when}. New to it? `/patchwork tutorial`", when=expires)
    return "\n".join([*lines, f"{names.terms(game)} · {starts}", f"-# {footnote}"])


def _answers(game: Game) -> Item:
    buttons = [button(trc("control", "Accept"), controls.Accept(game.id), GOOD)]
    if not _for_anyone(game):
        buttons.append(button(trc("control", "Decline"), controls.Decline(game.id), GRAVE))
    return action_row(*buttons, button(trc("control", "Withdraw"), controls.Withdraw(game.id)))


def thread_starter(game: Game) -> Page:
    return Page(names.heading(game), tr("🧵 The game is in the thread below."))
