"""What a challenger asks for, whether they may, and the terms that come of it."""

from dataclasses import dataclass, replace

from bot.features.challenges import refusals
from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.model.pace import SEASON_PACES, Pace
from bot.game.model.seats import Computer, Forgotten, Open, Person
from bot.game.model.settings import ServerSettings
from bot.game.model.terms import OriginKind, Terms
from bot.game.services.refusals import OpponentForgotten, RatingsOff
from bot.game.services.venue import Venue
from engine.position import Deal
from engine.records import Record


@dataclass(frozen=True)
class Proposal:
    """What a challenger asks for. None takes the server's default."""

    opponent: Open | Computer
    variant: str | None = None
    pace: Pace | None = None
    rated: bool | None = None
    suggestions: bool | None = None
    seat: int | None = None  # the challenger's; drawn if None
    handicap: int = 0  # the challenger's head start, or if it is negative, the opponent's
    evened: bool = False  # the bot chooses that, and against the computer the level too
    start: Deal | Record | None = None  # a fresh deal of the variant if None
    opens_with_a_choice: bool = False  # a fresh deal must let the first player buy

    @property
    def is_solo(self) -> bool:
        return isinstance(self.opponent, Computer)

    @classmethod
    def after(cls, old: Game, seat: int) -> "Proposal":
        """Return a rematch, as the player in this seat would ask for it."""
        other = old.seats[1 - seat]
        if isinstance(other, Forgotten):
            raise OpponentForgotten
        handicap = 0 if old.terms.evened else old.history.deal.handicap
        return cls(
            Open(other.id) if isinstance(other, Person) else other,
            old.position.variant.name,
            Pace.FIVE_DAYS if old.terms.pace in SEASON_PACES else old.terms.pace,
            None if old.terms.rated else False,
            old.terms.suggestions,
            seat=1 - seat,
            handicap=-handicap if seat else handicap,
            evened=old.terms.evened,
        )


def origin_of(proposal: Proposal, rematch_of: Game | None) -> OriginKind:
    if rematch_of:
        return OriginKind.REMATCH
    if isinstance(proposal.start, Record):
        return OriginKind.CONTINUED
    return OriginKind.SOLO if proposal.is_solo else OriginKind.CHALLENGE


def check_proposal(
    intent: Intent, venue: Venue, settings: ServerSettings, proposal: Proposal
) -> None:
    if proposal.opponent == Open(intent.user):
        raise refusals.SelfChallenge
    if intent.server is None and not venue.guest and not proposal.is_solo:
        raise refusals.NobodyHere
    venue.check_channel(intent, settings)
    if proposal.rated and (proposal.handicap or proposal.evened):
        raise refusals.HandicapUnrated
    if proposal.rated and not settings.ratings:
        raise RatingsOff if intent.server else refusals.NoRatingsHere
    if venue.guest and not proposal.is_solo and proposal.pace not in (None, Pace.NONE):
        raise refusals.NoClockHere


def terms_of(proposal: Proposal, settings: ServerSettings) -> Terms:
    is_level = not (proposal.is_solo or proposal.handicap or proposal.evened)
    return Terms(
        pace=Pace.NONE if proposal.is_solo else proposal.pace or Pace(settings.clock),
        rated=is_level and settings.ratings and proposal.rated is not False,
        suggestions=settings.suggestions if proposal.suggestions is None else proposal.suggestions,
        takebacks=proposal.is_solo or settings.takebacks,
        theme=settings.theme,
        evened=proposal.evened,
    )


def same_terms(one: Terms, other: Terms) -> bool:
    """In all that a challenger chooses."""
    return replace(one, takebacks=other.takebacks, theme=other.theme) == other
