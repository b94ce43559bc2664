"""`DATABASE_URL` as people and hosts write it."""

import re
import ssl
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sqlalchemy import URL, exc, make_url

from bot.store.errors import Unusable

_FORMS = "write sqlite:///patchwork.db or postgresql://USER:PASSWORD@HOST/NAME"
APPLICATION = "patchwork"  # how the bot's connections show in pg_stat_activity

# The password ends at the first @ that a host, a name and options can follow.
_LOGIN = re.compile(
    r"(?i)(postgres[\w+]*://[^:/?]*:)(?!\d+/\w*\?\w+=)(.*?)"
    r"(@[\w.:%\[\]-]*(?:/[^@?]*)?(?:\?(?:\w+=.*)?)?)"
)
# Options that hosts add for other drivers. asyncpg would pass them to the server, which refuses.
_FOREIGN_OPTIONS = (
    "channel_binding",
    "connect_timeout",
    "connection_limit",
    "gssencmode",
    "keepalives",
    "keepalives_idle",
    "pgbouncer",
    "pool_timeout",
    "schema",
    "ssl",
    "supa",
    "uselibpqcompat",
)


@dataclass(frozen=True)
class Address:
    url: URL
    path: Path | None = None  # SQLite's file
    dsn: URL | None = None  # PostgreSQL's address, for the driver

    def connect_args(self, patience: float, statement_seconds: float) -> dict[str, Any]:
        if self.dsn is None:
            return {"timeout": patience}
        # asyncpg reads sslmode and the other libpq options from a DSN, but not as arguments.
        dsn, more = self.dsn, {}
        if dsn.query.get("sslrootcert") == "system":  # asyncpg would take it for a file's name
            dsn = dsn.difference_update_query(["sslrootcert", "sslmode"])
            more["ssl"] = ssl.create_default_context()
        written = dsn.render_as_string(hide_password=False)
        return {"dsn": written, "timeout": patience, "command_timeout": statement_seconds, **more}

    def __str__(self) -> str:
        """The address without its password."""
        return str(self.dsn.set(query={}) if self.dsn else self.path)


def parse(text: str) -> Address:
    try:
        url = make_url(_with_password_escaped(text))
    except (exc.ArgumentError, ValueError):
        raise Unusable(f"DATABASE_URL is not a database address; {_FORMS}.") from None
    kind = url.get_backend_name().lower()
    if kind == "sqlite":
        if url.host or url.database in (None, "", ":memory:"):
            raise Unusable("DATABASE_URL must name a file, after three slashes: sqlite:///FILE.")
        path = Path(url.database or "").expanduser().resolve()
        return Address(URL.create("sqlite+aiosqlite", database=str(path)), path=path)
    if kind in ("postgres", "postgresql"):
        return Address(URL.create("postgresql+asyncpg"), dsn=_for_asyncpg(url))
    raise Unusable(f"DATABASE_URL names a {kind} database, which is not supported; {_FORMS}.")


def _with_password_escaped(text: str) -> str:
    """People paste a password into a host's template as it is, with its @, # or /."""
    found = _LOGIN.fullmatch(text)
    return f"{found[1]}{quote(found[2], safe='%')}{found[3]}" if found else text


def _for_asyncpg(url: URL) -> URL:
    # An @ in these would be part of a password, which must not be shown as a host's name.
    if "@" in f"{url.host}{url.database}" or not 0 < (url.port or 1) < 65536:
        raise Unusable(f"DATABASE_URL has a wrong host, port or name; {_FORMS}.")
    options = {"application_name": APPLICATION, **url.query}
    if wanted := str(options.get("ssl", "")).lower():
        modes = {"true": "require", "1": "require", "false": "disable", "0": "disable"}
        options.setdefault("sslmode", modes.get(wanted, wanted))
    schema = options.get("schema", "public")
    if schema != "public":
        options.setdefault("search_path", schema)
    kept = {name: value for name, value in options.items() if name not in _FOREIGN_OPTIONS}
    return url.set(drivername="postgresql", query=kept)
