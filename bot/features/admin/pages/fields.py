"""Each setting as a field of a form: how it is asked for, and how its answer is read."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord

from bot.features.admin import words
from bot.features.admin.refusals import BadLimit, NotOnOffer, UnclearTime
from bot.features.admin.rules import LONGEST_TIME, MOST_CHANNELS, MOST_GAMES, to_ping
from bot.front.pages.components import Item, Pick
from bot.front.pages.forms import Answers, choice_field, pick_field, text_field
from bot.game.model.settings import ServerSettings
from bot.game.words import names, typed
from bot.game.words.typed.refusals import BadTime
from locales import N_, either, tr
from locales.languages import codes

_MOST_READINGS = 3


def can_be_picked(guild: discord.Guild, what: Pick, id_: int) -> bool:
    if what is Pick.ROLE:
        return guild.get_role(id_) is not None
    channel = guild.get_channel(id_)
    return channel is not None and channel.type.value in what.channel_types


@dataclass(frozen=True)
class Field(ABC):
    name: str
    label: str
    note: str | None

    def offered(self, value: Any, guild: discord.Guild) -> Any:
        """Return what the field holds at first, which is what it gives if it is left alone."""
        return value

    @abstractmethod
    def item(self, value: Any, label: str, note: str | None) -> Item: ...

    @abstractmethod
    def read(self, answers: Answers, guild: discord.Guild) -> Any:
        """Return the setting's new value, or raise a `Refusal`."""


@dataclass(frozen=True)
class _Choice(Field):
    options: Callable[[], Mapping[Any, str]]  # the label of each value

    def item(self, value: Any, label: str, note: str | None) -> Item:
        options = {_key(each): text for each, text in self.options().items()}
        return choice_field(label, self.name, options, _key(value), note=note)

    def read(self, answers: Answers, guild: discord.Guild) -> Any:
        values = {_key(each): each for each in self.options()}
        if (key := answers.choice(self.name, values)) is None:
            raise NotOnOffer
        return values[key]


def _key(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return names.AUTOMATIC if value is None else str(value)


def _named(labels: Mapping[str, str]) -> Callable[[], dict[str, str]]:
    return partial(names.translated, labels)


def _switch() -> dict[bool, str]:
    return {on: names.switch(on) for on in (True, False)}


def _languages() -> dict[str | None, str]:
    return {code: names.language(code) for code in (None, *codes())}


@dataclass(frozen=True)
class _One(Field):
    """A role or a channel, or none. Discord would refuse the form if it held a deleted one."""

    what: Pick

    def offered(self, value: int | None, guild: discord.Guild) -> int | None:
        return value if value and can_be_picked(guild, self.what, value) else None

    def item(self, value: int | None, label: str, note: str | None) -> Item:
        return pick_field(label, self.name, self.what, filter(None, [value]), note=note)

    def read(self, answers: Answers, guild: discord.Guild) -> int | None:
        picked = answers.id(self.name)
        if picked != self.offered(picked, guild):
            raise NotOnOffer
        return picked


class _RoleToPing(_One):
    def read(self, answers: Answers, guild: discord.Guild) -> int | None:
        return to_ping(super().read(answers, guild), guild.id)


class _Channels(Field):
    def offered(self, value: tuple[int, ...], guild: discord.Guild) -> tuple[int, ...]:
        return tuple(each for each in value if can_be_picked(guild, Pick.GAME_CHANNEL, each))

    def item(self, value: tuple[int, ...], label: str, note: str | None) -> Item:
        return pick_field(label, self.name, Pick.GAME_CHANNEL, value, most=MOST_CHANNELS, note=note)

    def read(self, answers: Answers, guild: discord.Guild) -> tuple[int, ...]:
        picked = tuple(dict.fromkeys(answers.ids(self.name)))
        if picked != self.offered(picked, guild)[:MOST_CHANNELS]:
            raise NotOnOffer
        return picked


class _Limit(Field):
    def item(self, value: int, label: str, note: str | None) -> Item:
        return text_field(label, self.name, str(value), longest=10, required=False, note=note)

    def read(self, answers: Answers, guild: discord.Guild) -> int:
        text = answers.text(self.name)[:10] or "0"
        if not text.isdecimal() or int(text) > MOST_GAMES:
            raise BadLimit(typed=text, most=MOST_GAMES)
        return int(text)


class _TimeOfDay(Field):
    def item(self, value: str, label: str, note: str | None) -> Item:
        shown = words.value_of(self.name, value)
        return text_field(label, self.name, shown, longest=LONGEST_TIME, required=False, note=note)

    def read(self, answers: Answers, guild: discord.Guild) -> str:
        if not (text := answers.text(self.name)[:LONGEST_TIME]):
            return ServerSettings().daily_time
        try:
            found = typed.post_time(text).found
        except BadTime as refusal:
            raise UnclearTime(typed=text, cause=refusal.cause) from None
        if len(found) > 1:
            labels = either(tr("“{text}”", text=each.label) for each in found[:_MOST_READINGS])
            raise UnclearTime(typed=text, cause=tr("Do you mean {readings}?", readings=labels))
        return found[0].value


_ALL = (
    _Choice(
        "variant",
        N_("Default variant"),
        N_("Classic takes about 30 minutes, Express about 10"),
        _named(names.VARIANTS),
    ),
    _Choice("clock", N_("Default clock"), None, _named(names.CLOCKS)),
    _Choice(
        "suggestions", N_("Suggestions"), N_("Whether the best fits come first by default"), _switch
    ),
    _Choice(
        "takebacks", N_("Takebacks"), N_("Whether players may ask to take back a move"), _switch
    ),
    _Choice("ratings", N_("Ratings"), N_("Whether games between people are rated"), _switch),
    _Channels(
        "channels", N_("Channels where games may start"), N_("With none, games may start anywhere")
    ),
    _Choice(
        "threads",
        N_("A thread for each game"),
        N_("If off, a game gets a thread only when its channel is in use"),
        _switch,
    ),
    _One(
        "results_channel",
        N_("Results channel"),
        N_("A channel where every result is posted"),
        Pick.TEXT_CHANNEL,
    ),
    _One(
        "daily_channel",
        N_("Channel for the daily post"),
        N_("A channel for the daily deal's ranking, with a button to play"),
        Pick.TEXT_CHANNEL,
    ),
    _TimeOfDay(
        "daily_time",
        N_("Time of the daily post"),
        N_("When that is posted, such as 9:00 Berlin; without a place, in UTC"),
    ),
    _One("role", N_("Role needed to play"), N_("With none, everyone may play"), Pick.ROLE),
    _Limit("max_games", N_("Limit of games"), N_("Live games for each player; 0 for no limit")),
    _RoleToPing(
        "challenge_role",
        N_("Role that open challenges ping"),
        N_("A role that open challenges ping, at most twice an hour"),
        Pick.ROLE,
    ),
    _One(
        "organiser_role",
        N_("Role that may run events"),
        N_("With none, only admins may"),
        Pick.ROLE,
    ),
    _Choice(
        "language",
        N_("Language"),
        N_("For tables and posts. Private replies follow each person's own"),
        _languages,
    ),
    _Choice("theme", N_("Theme"), N_("The look of the pictures"), _named(words.THEMES)),
)
FIELDS = {field.name: field for field in _ALL}
