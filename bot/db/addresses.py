"""`DATABASE_URL` as people and hosts write it. libpq reads a PostgreSQL address."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from sqlalchemy import URL, exc, make_url

from bot.db import options, tls
from bot.db.errors import Unusable

_FORMS = "write sqlite:///patchwork.db or postgresql://USER:PASSWORD@HOST/NAME"
APPLICATION = "patchwork"  # how the bot's connections show in pg_stat_activity

_POSTGRES = re.compile(r"(?is)(?:jdbc:)?postgres(?:ql)?(?:\+\w+)?://(.*)")
# The password ends at the first @ that a host, a name and options can follow.
_LOGIN = re.compile(
    r"([^:/?]*):(?!\d+/\w*\?\w+=)(.*?)@([\w.:,%\[\]-]*(?:/[^@?]*)?(?:\?(?:\w+=.*)?)?)"
)
# With no password before the host, any @ after the ? is in an option: user=ann@server.
_NO_PASSWORD = re.compile(r"(?:[\w.@,-]|:\d+(?=[,/]))*/[\w-]*\?\w+=.*")
# A name, an IPv6 address, or the folder or abstract name of a socket.
_HOST = re.compile(r"[\w.-]*|[\da-fA-F.]*:[\da-fA-F.]*:[\w.:%]*|(?:[/@]|[A-Za-z]:[\\/]).*")


@dataclass(frozen=True)
class Address:
    url: URL  # for SQLAlchemy, which is told nothing of a PostgreSQL server
    path: Path | None = None  # SQLite's file
    parameters: dict[str, str] = field(default_factory=dict, repr=False)  # libpq's
    settings: dict[str, str] = field(default_factory=dict, repr=False)  # the server's own
    may_prepare: bool = True

    def __str__(self) -> str:
        """The address without its password and its options."""
        if self.path:
            return str(self.path)
        given = self.parameters.get
        login = given("user", "") + (":***" if given("password") else "")
        server = ":".join(filter(None, (given("host"), given("port"))))
        return f"postgresql://{login}{'@' if login else ''}{server}/{given('dbname', '')}"


def parse(text: str) -> Address:
    """Raises `Unusable`, whose message never quotes a password."""
    if found := _POSTGRES.fullmatch(text):
        return _postgres(found[1])
    try:
        url = make_url(text.removeprefix("jdbc:"))
    except (exc.ArgumentError, ValueError):
        raise Unusable(f"DATABASE_URL is not a database address; {_FORMS}.") from None
    kind = url.get_backend_name().lower()
    if kind != "sqlite":
        raise Unusable(f"DATABASE_URL names a {kind} database, which is not supported; {_FORMS}.")
    if url.host or url.database in (None, "", ":memory:"):
        raise Unusable("DATABASE_URL must name a file, after three slashes: sqlite:///FILE.")
    path = Path(url.database or "").expanduser().resolve()
    # Read-only, so that nothing but the write queue can write or checkpoint.
    query = {"mode": "ro", "uri": "true"}
    return Address(URL.create("sqlite+aiosqlite", database=path.as_uri(), query=query), path)


def _postgres(text: str) -> Address:
    try:
        from psycopg import ProgrammingError, conninfo, pq
    except ImportError:
        raise Unusable(
            "PostgreSQL needs its driver: install this package with its 'postgres' extra, "
            "as in pip install '.[postgres]'."
        ) from None
    wrong = Unusable(f"DATABASE_URL has a wrong host, port or name; {_FORMS}.")
    place, _, query = _with_login_escaped(text).partition("?")
    known = {each.keyword.decode() for each in pq.Conninfo.get_defaults()}
    given = options.read(query, known)
    try:
        read = conninfo.conninfo_to_dict(f"postgresql://{place}", **given.parameters)
    except (ProgrammingError, UnicodeError):
        # libpq's message quotes the address.
        raise wrong from None
    parameters = {name: str(value) for name, value in read.items()}
    if not _names_a_server(parameters):
        raise wrong
    parameters |= tls.tightened(parameters)
    url = URL.create("postgresql+psycopg")
    return Address(url, None, parameters, given.settings, given.may_prepare)


def _with_login_escaped(text: str) -> str:
    """People paste a password into a host's template as it is, with its @, # or /."""
    found = None if _NO_PASSWORD.fullmatch(text) else _LOGIN.fullmatch(text)
    if found is None:
        return text
    user, password = (quote(unquote(part), safe="") for part in found.group(1, 2))
    return f"{user}:{password}@{found[3]}"


def _names_a_server(parameters: dict[str, str]) -> bool:
    """Anything else in these places may be part of a password, which errors would then show."""
    hosts = parameters.get("host", "").split(",")
    ports = filter(None, parameters.get("port", "").split(","))
    return (
        all(map(_HOST.fullmatch, hosts))
        and all(port.isdecimal() and 0 < int(port) < 65536 for port in ports)
        and not re.search("@|password=", parameters.get("dbname", ""))
    )
