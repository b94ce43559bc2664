"""Some of a server's settings on a form, and what submitting that changes.

A form stays open while other admins act, and sends back even the fields that were left alone. So
its control carries a fingerprint of what it showed, by which those fields are recognised.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple
from zlib import crc32

import discord

from bot.features.admin.controls import Group
from bot.features.admin.pages.fields import FIELDS, Field
from bot.front.pages.components import Item
from bot.front.pages.escaping import quoted_back
from bot.front.pages.forms import Answers
from bot.game.model.settings import ServerSettings
from bot.game.words.refusals import Refusal
from locales import tr, trc

NAMES = {
    Group.GAMES: ("variant", "clock", "suggestions", "takebacks", "ratings"),
    Group.CHANNELS: ("channels", "threads", "results_channel", "daily_channel", "daily_time"),
    Group.PEOPLE: ("role", "max_games", "challenge_role", "organiser_role"),
    Group.LOOK: ("language", "theme"),
}
_BITS = 18  # for each field, so that five fit one of a control's numbers
_MASK = (1 << _BITS) - 1


def title(group: Group) -> str:
    """Of its form, its part of the panel, and the button there."""
    return {
        Group.GAMES: trc("control", "Games"),
        Group.CHANNELS: trc("control", "Channels"),
        Group.PEOPLE: trc("control", "Members"),
        Group.LOOK: trc("control", "Look"),
    }[group]


class Submitted(NamedTuple):
    values: dict[str, Any]
    problems: list[str]  # a line for each answer that can't be used. The others count


class SettingsForm:
    def __init__(self, names: Sequence[str], guild: discord.Guild) -> None:
        self._fields = [FIELDS[name] for name in names]
        self._guild = guild

    def _offered(self, field: Field, settings: ServerSettings) -> Any:
        return field.offered(getattr(settings, field.name), self._guild)

    def items(self, settings: ServerSettings) -> list[Item]:
        return [
            each.item(self._offered(each, settings), tr(each.label), each.note and tr(each.note))
            for each in self._fields
        ]

    def fingerprint(self, settings: ServerSettings) -> int:
        prints = (_print(self._offered(field, settings)) for field in self._fields)
        return sum(each << _BITS * number for number, each in enumerate(prints))

    def read(self, answers: Answers) -> Submitted:
        submitted = Submitted({}, [])
        for field in self._fields:
            try:
                submitted.values[field.name] = field.read(answers, self._guild)
            except Refusal as refusal:
                kept = tr("⚠️ **{setting}** stays as it was.", setting=tr(field.label))
                submitted.problems.append(f"{kept} {refusal.worded(quoted_back)}")
        return submitted

    def applied(self, submitted: Submitted, seen: int, settings: ServerSettings) -> ServerSettings:
        """A field that was left alone gives way, if its setting has changed since it was `seen`."""
        values = dict(submitted.values)
        for number, field in enumerate(self._fields):
            shown = (seen >> _BITS * number) & _MASK
            left_alone = field.name in values and _print(values[field.name]) == shown
            if left_alone and _print(self._offered(field, settings)) != shown:
                del values[field.name]
        return replace(settings, **values)


def _print(value: object) -> int:
    """Discord may send back a list of channels in another order."""
    alike = sorted(value) if isinstance(value, tuple) else value
    return crc32(str(alike).encode()) & _MASK
