"""A challenge's message: open, lapsed, or pointing to its game's thread."""

from bot.front.pages import controls, result
from bot.front.pages.components import (
    GOOD,
    GRAVE,
    PRIMARY,
    Item,
    action_row,
    button,
    learn_button,
    link_button,
    play_button,
)
from bot.front.pages.decorations import Decorations
from bot.front.pages.page import Body, Page, plain
from bot.game.model.game import Game
from bot.game.model.outcome import Ending
from bot.game.model.pace import Alarm
from bot.game.model.posts import Post
from bot.game.model.seats import Open
from bot.game.model.terms import OriginKind
from bot.game.words import names
from locales import N_, tr, trc

_LAPSED = {
    Ending.DECLINED: N_("The challenge from {who} was declined."),
    Ending.EXPIRED: N_("The challenge from {who} expired."),
    Ending.ADMIN: N_("The challenge from {who} was ended by an admin."),
    Ending.WITHDRAWN: N_("The challenge from {who} was withdrawn."),
}
_CLOSED = N_("The challenge from {who} is closed.")
_AS_A_GUEST = N_(
    "Here I can only answer taps and commands, so there are no reactions, clocks or ratings."
)


def page(game: Game, post: Post) -> Page:
    if game.outcome:
        return Page(fate(game), action_row(play_button(PRIMARY)))
    invited = names.readable(game.seats[1 - game.origin.seat])
    return Page(_invitation(game, post, invited), *_answers(game))


def fate(game: Game) -> str:
    """Of a challenge that never became a game."""
    assert game.outcome is not None
    who = names.readable(game.seats[game.origin.seat])
    return tr(_LAPSED.get(game.outcome.ending, _CLOSED), who=who)


def call(game: Game, post: Post) -> Body:
    """The same as a plain message that mentions the invited player, or the server's role."""
    text = _invitation(game, post, names.person(game.seats[1 - game.origin.seat]))
    role = f"<@&{post.calls_role}> " if post.calls_role else ""
    return plain(role + text).with_fields(components=_answers(game))


def _for_anyone(game: Game) -> bool:
    return game.seats[1 - game.origin.seat] == Open()


def _invitation(game: Game, post: Post, invited: str) -> str:
    origin = game.origin
    who = names.readable(game.seats[origin.seat])
    if _for_anyone(game):
        # It is spelt out, since Discord drops a name that is typed outside the option.
        lines = [
            tr("🧵 {who} challenges anyone to **Patchwork**!", who=who),
            tr("It is **open to anyone**: the first to accept plays."),
        ]
    else:
        lines = [tr("🧵 {who} challenges {invited} to **Patchwork**!", who=who, invited=invited)]
    if origin.seats_drawn:
        starts = tr("the first player is drawn at random")
    else:
        starts = tr("the challenger goes second") if origin.seat else tr("the challenger starts")
    expires = names.when(game.clock.date_of(Alarm.CLOSE))
    footnote = tr("Expires {when}. New to it? Tap Learn.", when=expires)
    lines.append(f"{names.terms(game)} · {starts}")
    if not post.place.can_post:
        # Whoever has not installed the bot has no commands.
        footnote = tr("Expires {when}. There is nothing to install: just tap Accept.", when=expires)
        lines += [] if origin.kind is OriginKind.REMATCH else [f"-# {tr(_AS_A_GUEST)}"]
    return "\n".join([*lines, f"-# {footnote}"])


def _answers(game: Game) -> list[Item]:
    """Three buttons fill a phone's row."""
    accept = button(trc("control", "Accept"), controls.Accept(game.id), GOOD)
    withdraw = button(trc("control", "Withdraw"), controls.Withdraw(game.id))
    learn = learn_button()
    if _for_anyone(game):
        return [action_row(accept, learn, withdraw)]
    decline = button(trc("control", "Decline"), controls.Decline(game.id), GRAVE)
    return [action_row(accept, decline, learn), action_row(withdraw)]


def before_thread(game: Game, added: Decorations, until: float | None = None) -> Page:
    """For the message from which a thread is yet to be started, perhaps only at some date."""
    heading = added.thread_title
    if until is not None:
        return Page(heading or names.heading(game), waiting_for_thread(until))
    return Page(heading) if heading else Page(names.heading(game), tr("🧵 Opening a thread…"))


def waiting_for_thread(until: float) -> str:
    return tr(
        "⏸️ Discord is limiting new threads, so this game waits, with its clock stopped. I'll try "
        "again {when}, and ping you when it begins.",
        when=names.when(until),
    )


def way_to_thread(table: Post) -> Page:
    go = link_button(trc("control", "Go there"), names.link(table))
    return Page(tr("🧵 Your game has a thread of its own."), action_row(go))


def thread_starter(game: Game, added: Decorations) -> Page:
    if added.thread_title:
        return Page(added.thread_title)
    if game.outcome:
        return Page(names.heading(game), result.verdict(game))
    return Page(names.heading(game), tr("🧵 The game is in the thread below."))
