"""A tournament that is not posted yet. Nothing of it is stored: its panel holds it all."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import discord

from bot.features.tournaments.controls import OfDraft
from bot.features.tournaments.pages import kept
from bot.features.tournaments.rules.format import LONGEST_NAME, MOST_SWISS_ROUNDS, Format, Repeat
from bot.features.tournaments.service.organisers import Wishes
from bot.front.interactions.refusals import UnknownControl
from bot.game.model.days import Start
from bot.game.model.pace import Pace
from bot.game.words import names

C = TypeVar("C", bound=OfDraft)

# A control's `terms` has a byte for each: the place of its value here. So add only at the ends.
_TERMS: dict[str, Sequence[Any]] = {
    "format": [*Format],
    "variant": [*names.VARIANTS],
    "pace": [*Pace],
    "legs": [1, 2],
    "rounds": [None, *range(1, MOST_SWISS_ROUNDS + 1)],
    "repeat": [None, *Repeat],
    "rated": [False, True],
    "suggestions": [False, True],
}


@dataclass(frozen=True, kw_only=True)
class Draft:
    key: int  # of the tap that began it; it is posted only once
    channel: int | None
    name: str = ""
    starts: str = ""  # as it was typed, until that is understood
    role: int | None = None
    format: Format
    variant: str
    pace: Pace
    legs: int
    rounds: int | None = None  # kept while another format is tried
    repeat: Repeat | None = None
    rated: bool
    suggestions: bool

    @classmethod
    def read(cls, click: OfDraft, panel: discord.Message | None) -> "Draft":
        try:
            places = click.terms.to_bytes(len(_TERMS), "little")
            terms = {name: _TERMS[name][n] for name, n in zip(_TERMS, places, strict=True)}
        except (OverflowError, IndexError):
            raise UnknownControl from None
        return cls(
            key=click.key,
            channel=click.channel or None,
            name=kept.name_on(panel)[:LONGEST_NAME],
            starts=kept.time_on(panel),
            role=click.role or None,
            **terms,
        )

    def control(self, kind: type[C], *more: int) -> C:
        places = bytes(values.index(getattr(self, name)) for name, values in _TERMS.items())
        terms = int.from_bytes(places, "little")
        return kind(self.key, self.channel or 0, self.role or 0, terms, *more)

    def wishes(self, starts: Start | None) -> Wishes:
        return Wishes(
            name=self.name,
            format=self.format,
            variant=self.variant,
            pace=self.pace,
            legs=self.legs,
            starts=starts,
            rounds=self.rounds if self.format is Format.SWISS else None,
            repeat=self.repeat,
            role=self.role,
            rated=None if self.rated else False,  # an admin may have turned ratings off since
            suggestions=self.suggestions,
        )
