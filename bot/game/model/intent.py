"""Who acts, where, and on what."""

import time
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Intent:
    """A control names its game and step. A command or a reaction names only its channel."""

    user: int
    server: int | None  # None in a direct message, and in a server that lacks the bot
    channel: int
    game: int | None = None
    step: int | None = None
    action: str | None = None  # unique for each command and click, which is then made once
    sent_at: float | None = None  # by Discord's clock, which a reaction doesn't carry
    arrived: float = field(default_factory=time.perf_counter)
    message: int | None = None  # the one that a reaction is on
