"""Connections to PostgreSQL, on which every wait ends. Importing this needs the driver."""

import asyncio
import math
import struct
from collections.abc import Mapping
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Loader

# After a statement's time is up, the server has this many seconds to confirm that it is cancelled.
_TO_CANCEL = 1.0


class Connection(psycopg.AsyncConnection[Any]):
    seconds: float  # the longest wait for an answer

    async def wait(self, *arguments: Any, **named: Any) -> Any:
        """psycopg waits for the server only here, and has no time limit of its own."""
        # When interrupted, it asks the server to cancel. When interrupted again, it hangs up.
        async with asyncio.timeout(self.seconds + _TO_CANCEL), asyncio.timeout(self.seconds):
            return await super().wait(*arguments, **named)

    def cursor(self, *arguments: Any, **named: Any) -> Any:
        # As text, a server with extra_float_digits=0 rounds floats, and a rating that was read
        # would never match its row again.
        return super().cursor(*arguments, **{**named, "binary": True})


class _ColumnNumbers(Loader):
    """SQLAlchemy describes an index from this type's text, and psycopg can't read its bytes."""

    format = psycopg.pq.Format.BINARY

    def load(self, data: Buffer) -> str:
        # An array has a header of 20 bytes, and a length before each element.
        return " ".join(str(number) for _, number in struct.iter_unpack("!ih", data[20:]))


async def connect(
    parameters: Mapping[str, str], patience: float, seconds: float, *, prepares: bool
) -> Connection:
    """`patience` is for reaching each host, and `seconds` for each statement."""
    given: dict[str, Any] = {"connect_timeout": math.ceil(patience), **parameters}
    given["client_encoding"] = "UTF8"
    # A statement is prepared at its second use.
    threshold = 1 if prepares else None
    connection = await Connection.connect(autocommit=True, prepare_threshold=threshold, **given)
    connection.seconds = seconds
    connection.adapters.register_loader("int2vector", _ColumnNumbers)
    return connection
