"""`DATABASE_URL` as people and hosts write it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import URL, exc, make_url

from bot.store.errors import Refused

_FORMS = "write sqlite:///patchwork.db or postgresql://USER:PASSWORD@HOST/NAME"


@dataclass(frozen=True)
class Address:
    url: URL
    path: Path | None = None  # SQLite's file
    dsn: URL | None = None  # PostgreSQL's address, for the driver

    def connect_args(self, patience: float) -> dict[str, Any]:
        if self.dsn is None:
            return {"timeout": patience}
        # asyncpg reads sslmode and the other libpq options from a DSN, but not as arguments.
        dsn = self.dsn.render_as_string(hide_password=False)
        return {"dsn": dsn, "timeout": patience, "command_timeout": patience * 6}

    def __str__(self) -> str:
        """The address without its password."""
        return str(self.dsn.set(query={}) if self.dsn else self.path)


def parse(text: str) -> Address:
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        raise Refused(f"DATABASE_URL is not a database address; {_FORMS}.") from None
    kind = url.get_backend_name().lower()
    if kind == "sqlite":
        if url.host or url.database in (None, "", ":memory:"):
            raise Refused("DATABASE_URL must name a file, after three slashes: sqlite:///FILE.")
        path = Path(url.database or "").expanduser().resolve()
        return Address(URL.create("sqlite+aiosqlite", database=str(path)), path=path)
    if kind in ("postgres", "postgresql"):
        # Some hosts add options that asyncpg would pass on to the server, which refuses them.
        url = url.difference_update_query(["channel_binding", "connect_timeout", "pgbouncer"])
        return Address(URL.create("postgresql+asyncpg"), dsn=url.set(drivername="postgresql"))
    raise Refused(f"DATABASE_URL names a {kind} database, which is not supported; {_FORMS}.")
