"""Tournaments in lists: on Home, in the lobby, and in an organiser's menu."""

from bot.features.tournaments import controls
from bot.features.tournaments.labels import FORMATS
from bot.features.tournaments.pages import board
from bot.features.tournaments.rules.entrant import Entrant
from bot.features.tournaments.rules.tournament import Stage, Tournament
from bot.front.pages.components import Item, button
from bot.front.pages.controls import ListEvents
from bot.front.pages.escaping import escaped_name, typed_text, unescaped
from bot.front.pages.listings import Listing
from bot.game.model.posts import Place
from bot.game.words import names
from locales import tr, trc, trn

_LONGEST_TITLE = 28  # characters


def sign_up(tournament: Tournament, user: int | None = None) -> Listing:
    """For one person, or else for everyone."""
    own = next((each for each in tournament.entrants if user and each.user_id == user), None)
    is_in = own is not None and own.gone is None
    title = escaped_name(tournament.title, _LONGEST_TITLE)
    title += "…" * (len(tournament.title) > _LONGEST_TITLE)
    link = names.link_to(Place(tournament.server, tournament.channel), tournament.board.message_id)
    count = trn("{count} has joined", "{count} have joined", len(tournament.present))
    plan = tournament.plan
    details = [tr(FORMATS[plan.format]), names.clock(plan.terms.pace)]
    details += [names.when(tournament.starts_at)] if tournament.starts_at else []
    text = f"🏆 **{title}**{' ✅' * is_in} · [{count}]({link})\n-# {' · '.join(details)}"
    return Listing(text, _way_in(tournament, own), tournament.channel)


def _way_in(tournament: Tournament, own: Entrant | None) -> Item | None:
    if own is None:
        return board.join_button(tournament)
    must_check_in = tournament.stage is Stage.CHECK_IN and not (own.checked_in or own.gone)
    return board.check_in_button(tournament) if must_check_in else None


def duties(*, has_events: bool) -> list[Item]:
    new = button(trc("control", "New event"), controls.NewEvent())
    return [new, *[button(trc("control", "Events"), ListEvents())] * has_events]


def label(number: int, title: str) -> str:
    """For a menu or a command's suggestions, which read no markup."""
    return f"{number}: {unescaped(typed_text(title))}"
