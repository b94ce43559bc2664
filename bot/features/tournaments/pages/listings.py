"""Tournaments in lists: on Home, in the lobby, and in an organiser's menu."""

from bot.features.tournaments import controls
from bot.features.tournaments.rules.tournament import Stage, Tournament
from bot.front.pages.components import Item, button
from bot.front.pages.escaping import escaped_name, typed_text, unescaped
from bot.front.pages.listings import Listing
from bot.game.model.posts import Place
from bot.game.words import names
from locales import trc, trn

_IN_A_LINE = 28  # characters of a title
_ON_A_BUTTON = 12


def sign_up(tournament: Tournament, user: int | None = None) -> Listing:
    """For one person, or else for everyone."""
    own = next((each for each in tournament.entrants if user and each.user_id == user), None)
    is_in = own is not None and own.gone is None
    owes_check_in = own and is_in and tournament.stage is Stage.CHECK_IN and not own.checked_in
    link = names.link_to(Place(tournament.server, tournament.channel), tournament.board.message_id)
    count = trn("{count} has joined", "{count} have joined", len(tournament.present))
    facts = [f"[{count}]({link})"]
    facts += [names.when(tournament.starts_at)] if tournament.starts_at else []
    title = f"🏆 **{_shortened(tournament, _IN_A_LINE)}**" + " ✅" * is_in
    control = None
    if owes_check_in:
        control = button(trc("control", "Check in"), controls.CheckIn(tournament.id))
    elif own is None:
        name = unescaped(_shortened(tournament, _ON_A_BUTTON))
        join = trc("control", "Join {event}", event=name)
        control = button(join, controls.JoinTournament(tournament.id))
    return Listing(f"{title} · {' · '.join(facts)}", control, tournament.channel)


def _shortened(tournament: Tournament, longest: int) -> str:
    return escaped_name(tournament.title, longest) + "…" * (len(tournament.title) > longest)


def duties(*, has_events: bool) -> list[Item]:
    new = button(trc("control", "New event"), controls.NewEvent())
    return [new, *[button(trc("control", "Events"), controls.ListEvents())] * has_events]


def label(number: int, title: str) -> str:
    """For a menu or a command's suggestions, which read no markup."""
    return f"{number}: {unescaped(typed_text(title))}"
