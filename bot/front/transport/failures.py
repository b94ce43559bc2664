"""What a request to Discord gives, and how it fails."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import Any

from bot.game.runtime.platform import Undelivered

Json = dict[str, Any]
Settled = asyncio.Future[Any] | None


class Code(IntEnum):
    """Discord's error codes."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_USER = 10013
    UNKNOWN_INTERACTION = 10062
    EXPLICIT_CONTENT = 20009
    WORDS_NOT_ALLOWED = 20031
    TOO_MANY_REACTIONS = 30010
    TOO_MANY_NEW_COMMANDS = 30034
    OLD_MESSAGE = 30046
    OPENING_TOO_FAST = 40003
    TOO_LARGE = 40005
    ALREADY_ACKNOWLEDGED = 40060
    MISSING_ACCESS = 50001
    DIRECT_MESSAGES_CLOSED = 50007
    TAKES_NO_MESSAGES = 50008
    MISSING_PERMISSIONS = 50013
    INVALID_BODY = 50035
    FILE_TOO_LARGE = 50045
    INVALID_UPLOAD = 50046
    ARCHIVED = 50083
    INVALID_FILE = 50110
    ENTRY_POINT_LEFT_OUT = 50240
    NO_SHARED_SERVER = 50278
    THREAD_EXISTS = 160004
    LOCKED = 160005
    TOO_MANY_THREADS = 160006
    BLOCKED_BY_AUTOMOD = 200000
    TITLE_BLOCKED_BY_AUTOMOD = 200001
    HARMFUL_LINK = 240000
    UPLOADS_LIMITED = 400001


_ABOUT_A_FILE = (
    Code.EXPLICIT_CONTENT,
    Code.TOO_LARGE,
    Code.FILE_TOO_LARGE,
    Code.INVALID_UPLOAD,
    Code.INVALID_FILE,
    Code.UPLOADS_LIMITED,
)


class RequestFailed(Undelivered):
    """Unless it was `refused`, the request may have taken effect. A `stuck` one may yet."""

    def __init__(
        self,
        cause: object,
        status: int = 0,
        code: int = 0,
        stuck: bool = False,
        retry_after: float = 0,
    ) -> None:
        too_fast = status == 429 or code == Code.OPENING_TOO_FAST
        refused = 400 <= status < 500 and not too_fast
        unwanted = code in (Code.DIRECT_MESSAGES_CLOSED, Code.NO_SHARED_SERVER)
        super().__init__(cause, refused=refused, unwanted=unwanted)
        self.status = status
        self.code = code
        self.stuck = stuck
        self.retry_after = retry_after  # seconds, for a limit too long for discord.py to sit out

    @property
    def is_about_a_file(self) -> bool:
        return self.code in _ABOUT_A_FILE


@contextmanager
def unless_refused() -> Iterator[None]:
    """For a request that may be left undone if Discord refuses it."""
    try:
        yield
    except Undelivered as failure:
        if not failure.refused:
            raise
