"""Discord's ids, which carry their time of birth."""

import time
from datetime import UTC, datetime

EPOCH_MS = 1_420_070_400_000
# Divisible by every shard count up to 16, which puts guild n on shard n % count.
_FIRST_GUILD = 720_720 * 200_000


class Snowflakes:
    def __init__(self):
        self.seconds_ahead = 0
        self._last = 0

    def __call__(self):
        now = int((time.time() + self.seconds_ahead) * 1000)
        self._last = max(self._last + 1, (now - EPOCH_MS) << 22)
        return self._last


def guild_id(number):
    return (_FIRST_GUILD + number) << 22


def timestamp(snowflake):
    return datetime.fromtimestamp(((snowflake >> 22) + EPOCH_MS) / 1000, UTC).isoformat()
