"""The options after the ? of a PostgreSQL address: libpq's own, and the few that hosts add."""

import re
from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import unquote

from bot.db.errors import Unusable

# Supabase and Neon put these in the addresses that they hand out, as labels or for Prisma's pool.
_OF_HOSTS = ("supa", "workaround", "connection_limit", "pool_timeout")
# The words of libpq's `options`: a setting, or something else. A backslash keeps a space.
_ARGUMENT = re.compile(r"(?:-c\s*|--)([\w.-]+)=((?:\\.|\S)*)|(?:\\.|\S)+")
_AS_A_SETTING = "options=-c%20NAME%3DVALUE"


class Options(NamedTuple):
    parameters: dict[str, str]  # libpq's
    settings: dict[str, str]  # the server's own, which a pooler would refuse or drop
    may_prepare: bool


def read(query: str, known: Collection[str]) -> Options:
    """Refuses by name any option that is not among those `known` to libpq."""
    given = _pairs(query)
    may_prepare = given.pop("pgbouncer", "false").lower() == "false"
    settings, routing = _split(given.pop("options", ""))
    if (schema := given.pop("schema", "public")) != "public":
        settings["search_path"] = schema
    settings.pop("client_encoding", None)
    if "application_name" in settings:
        given.setdefault("application_name", settings.pop("application_name"))
    parameters = {name: value for name, value in given.items() if name not in _OF_HOSTS}
    for name, value in parameters.items():
        if name not in known:
            # With an @ after it, the name may be the middle of a password.
            shown = "an option" if "@" in value else name
            raise Unusable(f"DATABASE_URL has {shown}, which libpq lacks; {_remedy(name, known)}.")
    if routing:
        parameters["options"] = routing
    return Options(parameters, settings, may_prepare)


def _pairs(query: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for option in filter(None, query.split("&")):
        name, equals, written = option.partition("=")
        value = unquote(written)
        if not equals or not re.fullmatch(r"[\w.-]+", name) or "\0" in value:
            raise Unusable(
                "DATABASE_URL has an option that is not NAME=VALUE; in a password, write & as %26 "
                "and ? as %3F."
            )
        # libpq would take the last, which may be the weaker.
        if pairs.setdefault(name, value) != value:
            raise Unusable(
                f"DATABASE_URL has {name} twice; keep one. Write several hosts as "
                "postgresql://USER:PASSWORD@ONE:5432,TWO:5432/NAME."
            )
    return pairs


def _remedy(name: str, known: Collection[str]) -> str:
    plain = re.sub("[-_]", "", name.lower())
    for usual in known:
        if usual.replace("_", "") == plain:
            return f"write {usual} instead"
    if re.search("ssl|tls|unauthorized", plain):
        return (
            "write sslmode=verify-full instead, with any PEM files as sslrootcert, sslcert and "
            "sslkey, or sslmode=require to encrypt without checking the server"
        )
    if "schema" in plain:
        return "write schema=NAME instead"
    if plain == "targetservertype":
        return "write target_session_attrs=primary instead"
    return f"remove it, or write {_AS_A_SETTING} if it is a setting of the server"


def _split(options: str) -> tuple[dict[str, str], str]:
    """The settings, and the rest, by which a host's proxy finds the database: endpoint=NAME."""
    settings = {}
    rest = []
    for word in _ARGUMENT.finditer(options):
        if word[1]:
            settings[word[1].lower().replace("-", "_")] = re.sub(r"\\(.)", r"\1", word[2])
        elif word[0].startswith("-"):
            raise Unusable(f"DATABASE_URL has options that can't be read; write {_AS_A_SETTING}.")
        else:
            rest.append(word[0])
    return settings, " ".join(rest)
