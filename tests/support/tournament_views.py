"""Tournaments to draw."""

from dataclasses import replace
from random import Random

from bot.features.tournaments.pages.pictures import View
from bot.features.tournaments.rules import progress
from bot.features.tournaments.rules.entrant import Entrant
from bot.features.tournaments.rules.format import Format, Programme
from bot.features.tournaments.rules.match import Leg, LegEnd
from bot.features.tournaments.rules.tournament import Tournament
from bot.game.model.pace import Pace
from bot.game.model.terms import Terms

CLOTHS = (
    *("Tweed", "Calico", "Gingham", "Velvet", "Corduroy", "Muslin", "Seersucker", "Denim"),
    *("Chintz", "Flannel", "Crêpe de Chine", "Taffeta", "Jersey", "Brocade", "Poplin", "Tartan"),
)


def event_view(kind: Format, size: int, games: int, theme: str = "linen") -> View:
    """A tournament of players named after cloths, after so many games with random scores."""
    terms = Terms(pace=Pace.BLITZ, theme=theme)
    plan = Programme(name="Winter Cup", format=kind, variant="classic", terms=terms)
    entrants, random = tuple(Entrant(user) for user in range(1, size + 1)), Random(3)
    event = Tournament(server=1, channel=1, plan=plan, created_at=1, entrants=entrants)
    event = progress.started(event, 1, {})
    for _ in range(games):
        for match in progress.unstarted(event)[:1]:
            margin = random.randint(-6, 6) or 1
            leg = Leg(1, None, LegEnd.PLAYED, int(margin < 0), margin)
            event = event.with_matches([replace(match, legs=(*match.legs, leg))])
        event = progress.advanced(event, 1, {})
    names = {user: (CLOTHS[user % len(CLOTHS)], "") for user in range(1, size + 1)}
    return replace(View.of(event), spellings=names)
