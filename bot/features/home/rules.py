"""The terms on which Home starts a game."""

from dataclasses import dataclass, replace

from bot.game.model.game import Game
from bot.game.model.pace import Pace
from bot.game.model.settings import ServerSettings
from engine.search.levels import SPELLINGS, number_of

MATCHED = 0


@dataclass(frozen=True, kw_only=True)
class Wish:
    variant: str
    suggestions: bool
    pace: Pace  # this and the next are for a game against a person
    rated: bool
    evened: bool = False
    level: int = 1  # or `MATCHED`
    seat: int | None = None  # drawn if None

    @classmethod
    def usual(cls, settings: ServerSettings) -> "Wish":
        return cls(
            variant=settings.variant,
            suggestions=settings.suggestions,
            pace=Pace(settings.clock),
            rated=settings.ratings,
        )

    def after(self, game: Game) -> "Wish":
        """Return it with what the person chose for a game. Who moved first is not kept."""
        wish = replace(self, variant=game.position.variant.name, suggestions=game.terms.suggestions)
        if game.level is None:
            # A handicap made it unrated, and not the person.
            is_level = not (game.terms.evened or game.history.deal.handicap)
            rated = self.rated and (game.terms.rated or not is_level)
            return replace(wish, pace=game.terms.pace, rated=rated, evened=game.terms.evened)
        if game.terms.evened:
            return replace(wish, level=MATCHED)
        return replace(wish, level=number_of(game.level)) if game.level in SPELLINGS else wish
