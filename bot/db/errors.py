"""How the database fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

# How SQLite and PostgreSQL name the index that gives a channel to one game.
_CHANNEL_INDEX = ("UNIQUE constraint failed: posts.held_channel", "posts_held_channel")


class Unusable(Exception):
    """This database can't be used, and was left untouched. The message is for the host."""


class Unavailable(Exception):
    """The database is full, locked or out of reach for now. Nothing was half-written."""


class Repeated(Exception):
    """This very action has been made already, by another process or an earlier delivery."""


class Conflict(Exception):
    """Another write got there first. Read again and decide again."""


class ChannelTaken(Exception):
    """Another open game holds the channel."""


@contextmanager
def translated() -> Iterator[None]:
    """Turn the drivers' errors into the store's.

    A broken constraint other than the channel's is a bug, and is SQLAlchemy's `IntegrityError`.
    """
    try:
        yield
    except exc.IntegrityError as error:
        raise clash(error.orig or error, error.statement) from None
    except sqlite3.IntegrityError as error:
        raise clash(error, None) from None
    except exc.DBAPIError as error:
        raise Unavailable(first_line(error.orig or error)) from None
    except (exc.TimeoutError, TimeoutError) as error:
        raise Unavailable("it did not answer in time") from error
    except (OSError, sqlite3.DatabaseError) as error:
        raise Unavailable(str(error)) from error


def first_line(error: BaseException) -> str:
    """PostgreSQL's further lines quote rows, with people's ids, which the log must not hold."""
    return " ".join(str(error).partition("\n")[0].split())


def clash(error: BaseException, statement: str | None) -> Exception:
    cause = first_line(error)
    if any(name in cause for name in _CHANNEL_INDEX):
        return ChannelTaken()
    return exc.IntegrityError(statement, None, ValueError(cause))
