"""A server's settings as stored text, and what holds when that can't be read.

Every change of a setting is also in the server's record of changes. So a setting that can't be
read is taken from there, and what the admins chose still holds.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.ranges import FLAG, TEXT, or_null
from bot.db.soundness import COUNT, ID, SPOILT, fault, report
from bot.game.model.days import next_post
from bot.game.model.settings import ServerSettings
from bot.game.store.schema import PACE, THEME, VARIANT, changes, servers

_DEFAULTS = asdict(ServerSettings())
_SET_ASIDE = "set aside"  # the text that could not be read, once an admin's change replaces it
_NOWHERE = 1  # the id of no channel and no role
# For a setting whose latest change can't be read either. Admins see these, and can change them.
_STRICTEST = {"channels": [_NOWHERE], "role": _NOWHERE, "ratings": False, "takebacks": False}

_IDS = "role", "results_channel", "challenge_role", "daily_channel", "organiser_role"
_TESTS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(_IDS, or_null(ID).holds),
    **dict.fromkeys(("suggestions", "threads", "takebacks", "ratings"), FLAG.holds),
    "channels": lambda value: type(value) is list and all(map(ID.holds, value)),
    "variant": VARIANT.holds,
    "clock": PACE.holds,
    "theme": THEME.holds,
    "max_games": COUNT.holds,
    "daily_time": lambda value: next_post(value, 1e9),
    "language": or_null(TEXT).holds,
}
# The record of changes also has entries that are no settings.
_ENTRIES: dict[str, Callable[[Any], object]] = _TESTS | dict.fromkeys(
    ("void", "reverse"), lambda value: ID.holds(value[0]) and TEXT.holds(value[1])
)


class Parsed(NamedTuple):
    values: dict[str, Any]  # among them any that only a newer process knows, during a deploy
    unreadable: list[str]


def parse(text: Any) -> Parsed:
    with suppress(*SPOILT):
        values = json.loads(text)
        bad = [name for name, value in values.items() if not _passes(_TESTS.get(name), value)]
        return Parsed({name: values[name] for name in values if name not in bad}, bad)
    return Parsed({}, [*_DEFAULTS])


def entry_value(name: Any, text: Any) -> Any:
    """Of an entry in the record of changes. Raises one of `SPOILT`."""
    value = json.loads(text)
    if not _passes(_ENTRIES.get(name, lambda other: type(other) in (int, str)), value):
        raise ValueError("the value doesn't suit its setting")
    return value


def _passes(test: Callable[[Any], object] | None, value: object) -> bool:
    with suppress(*SPOILT):
        return test is None or bool(test(value))
    return False


async def read(connection: AsyncConnection, guild_id: int, text: Any) -> ServerSettings:
    values, unreadable = parse(text)
    if unreadable:
        report(fault(servers, {"guild_id": guild_id}, ["settings"]))
        values |= await _as_recorded(connection, guild_id, unreadable)
    known = {name: value for name, value in values.items() if name in _DEFAULTS}
    known["channels"] = tuple(known.get("channels", ()))
    return ServerSettings(**known)


async def _as_recorded(
    connection: AsyncConnection, guild_id: int, names: list[str]
) -> dict[str, Any]:
    query = select(*changes.c["name", "value"]).filter_by(guild_id=guild_id)
    found = await connection.execute(query.where(changes.c.name.in_(names)).order_by(changes.c.id))
    values = {}
    for name, text in found:
        try:
            values[name] = entry_value(name, text)
        except SPOILT:
            values[name] = _STRICTEST.get(name, _DEFAULTS[name])
    return values


def written(settings: ServerSettings, over: Any) -> str:
    """The text to store in place of an earlier one, of which nothing is lost."""
    values, unreadable = parse(over)
    if unreadable:
        values[_SET_ASIDE] = str(over)
    return json.dumps(values | asdict(settings))
