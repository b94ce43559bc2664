"""`DATABASE_URL` as people and hosts write it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sqlalchemy import URL, exc, make_url

from bot.store import tls
from bot.store.errors import Unusable
from bot.store.options import Options, sort

_FORMS = "write sqlite:///patchwork.db or postgresql://USER:PASSWORD@HOST/NAME"
APPLICATION = "patchwork"  # how the bot's connections show in pg_stat_activity

# The password ends at the first @ that a host, a name and options can follow.
_LOGIN = re.compile(
    r"(?i)(postgres[\w+]*://[^:/?]*:)(?!\d+/\w*\?\w+=)(.*?)"
    r"(@[\w.:,%\[\]-]*(?:/[^@?]*)?(?:\?(?:\w+=.*)?)?)"
)
# With no password before the host, any @ after the ? is in an option: user=ann@server.
_NO_PASSWORD = re.compile(r"(?i)(postgres[\w+]*://[\w.@-]*(?::\d+)?/[\w-]*\?\w+=)(.*)")
_SEVERAL_HOSTS = re.compile(
    r"(?i)(postgres[\w+]*://(?:[^/?]*@)?)([^/?@]*,[^/?@]*)(/[^?@]*)?(?:\?(.*))?"
)


@dataclass(frozen=True)
class Address:
    url: URL
    path: Path | None = None  # SQLite's file
    dsn: URL | None = None  # PostgreSQL's address, for the driver
    options: Options | None = None

    def connect_args(self, patience: float, statement_seconds: float) -> dict[str, Any]:
        if self.dsn is None or self.options is None:
            return {"timeout": patience}
        # asyncpg reads sslmode and the other libpq options from a DSN, but not as arguments.
        dsn, more = self.dsn, {}
        if dsn.query.get("sslrootcert") == "system":
            dsn = dsn.difference_update_query(["sslrootcert", "sslmode"])
            more["ssl"] = tls.system_context(self.options.driver)
        written = dsn.render_as_string(hide_password=False)
        return {"dsn": written, "timeout": patience, "command_timeout": statement_seconds, **more}

    def __str__(self) -> str:
        """The address without its password."""
        return str(self.dsn.set(query={}) if self.dsn else self.path)


def parse(text: str) -> Address:
    try:
        url = make_url(_with_hosts_as_option(_with_password_escaped(text.removeprefix("jdbc:"))))
    except (exc.ArgumentError, ValueError):
        raise Unusable(f"DATABASE_URL is not a database address; {_FORMS}.") from None
    kind = url.get_backend_name().lower()
    if kind == "sqlite":
        if url.host or url.database in (None, "", ":memory:"):
            raise Unusable("DATABASE_URL must name a file, after three slashes: sqlite:///FILE.")
        path = Path(url.database or "").expanduser().resolve()
        # Read-only, so that nothing but the write queue can write or checkpoint.
        query = {"mode": "ro", "uri": "true"}
        return Address(URL.create("sqlite+aiosqlite", database=path.as_uri(), query=query), path)
    if kind in ("postgres", "postgresql"):
        return _for_asyncpg(url)
    raise Unusable(f"DATABASE_URL names a {kind} database, which is not supported; {_FORMS}.")


def _with_password_escaped(text: str) -> str:
    """People paste a password into a host's template as it is, with its @, # or /."""
    if found := _NO_PASSWORD.fullmatch(text):
        return found[1] + found[2].replace("@", "%40")
    found = _LOGIN.fullmatch(text)
    return f"{found[1]}{quote(found[2], safe='%')}{found[3]}" if found else text


def _with_hosts_as_option(text: str) -> str:
    """SQLAlchemy can't read libpq's list of hosts: one:5432,two:5432."""
    found = _SEVERAL_HOSTS.fullmatch(text)
    return f"{found[1]}{found[3] or '/'}?host={found[2]}&{found[4] or ''}" if found else text


def _for_asyncpg(url: URL) -> Address:
    wrong = Unusable(f"DATABASE_URL has a wrong host, port or name; {_FORMS}.")
    # An @ in these would be part of a password, which must not be shown as a host's name.
    if "@" in f"{url.host}{url.database}" or not 0 < (url.port or 1) < 65536:
        raise wrong
    options = sort(url.query)
    query, host, port = dict(options.driver), url.host, url.port
    if "host" in query:
        # For libpq and Prisma this outranks the address's own host. For asyncpg it would not.
        query, host, port = ({"port": str(port)} if port else {}) | query, None, None
    ports = re.findall(r"(?:^|,)(?:\[.*?\]|[^/,:\[]*):([^,]*)", query.get("host", ""))
    ports += query.get("port", "1").split(",")
    if not all(each.isdecimal() and 0 < int(each) < 65536 for each in ports):
        raise wrong
    dsn = URL.create("postgresql", url.username, url.password, host, port, url.database, query)
    return Address(URL.create("postgresql+asyncpg"), dsn=dsn, options=options)
