"""Rate limits, with the headers by which discord.py paces itself."""

import math
import time

from tests.standin.refusals import Refusal

# Requests and seconds. Discord publishes only the global limit; the rest are reported or assumed.
USUAL = {
    "global": (50, 1),
    "send": (5, 5),
    "edit": (5, 5),
    "delete": (5, 1),
    "react": (1, 0.25),
    "webhook": (5, 2),
    "old edit": (3, 6),
}
NEW_THREADS = (50, 300)  # in a guild, as reported. It holds once `rates["thread"]` is set to it


def too_many(seconds, *, code=0, everywhere=False, rule=None, headers=None):
    headers = {
        **(headers or {}),
        "Retry-After": str(math.ceil(seconds)),
        "X-RateLimit-Scope": "global" if everywhere else "user",
        **({"X-RateLimit-Global": "true"} if everywhere else {}),
    }
    body = {"retry_after": seconds, "global": everywhere}
    return Refusal(429, code, "You are being rate limited.", rule, body=body, headers=headers)


class Windows:
    def __init__(self, rates):
        self._rates = rates
        self._open = {}

    def spend(self, bucket, key=None):
        """Counts a request and returns its headers, or raises the 429."""
        if not self._rates.get(bucket):
            return {}
        limit, period = self._rates[bucket]
        now = time.monotonic()
        closes, used = self._open.get((bucket, key), (0, 0))
        if now >= closes:
            closes, used = now + period, 0
        # Rounded up, so that a client that waits as told is never early.
        wait = math.ceil((closes - now) * 1000) / 1000
        headers = {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(0, limit - used - 1)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": str(wait),
        }
        if used < limit:
            self._open[bucket, key] = closes, used + 1
            return headers
        if bucket == "global":
            raise too_many(wait, everywhere=True, rule="global rate limit")
        if bucket == "old edit":
            raise too_many(wait, code=30046, rule="old edit")
        raise too_many(wait, rule="rate limit", headers=headers)
