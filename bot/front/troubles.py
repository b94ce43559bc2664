"""Why Discord can't be joined, in one sentence each."""

import aiohttp
import discord

REJECTED = (
    "Discord rejected DISCORD_TOKEN; reset it on the Bot page of the Developer Portal and put "
    "the new one in .env."
)
NO_GATEWAY = (
    "Discord's gateway can't be reached; check the network and DISCORD_GATEWAY_URL, then start "
    "again."
)
NEEDS_SHARDS = "Discord requires more shards for this many servers; set or raise SHARD_COUNT."
_CLOSE_CODES = {4004: REJECTED, 4010: NEEDS_SHARDS, 4011: NEEDS_SHARDS}

FAULTS = (
    discord.LoginFailure,
    discord.ConnectionClosed,
    discord.HTTPException,
    discord.RateLimited,
    aiohttp.ClientError,
    OSError,
)


def explained(error: Exception) -> str:
    """The sentence for one of `FAULTS`."""
    if isinstance(error, discord.LoginFailure):
        return REJECTED
    if isinstance(error, discord.ConnectionClosed):
        return _CLOSE_CODES.get(error.code, f"Discord closed the connection ({error.code}).")
    # An error's own text may be a whole page of HTML, or an address with a proxy's password.
    if isinstance(error, discord.HTTPException):
        cause = f"it answered with status {error.status}"
    elif isinstance(error, aiohttp.ClientConnectorError | discord.RateLimited):
        cause = str(error).rstrip(".")
    else:
        cause = type(error).__name__
    return f"Discord can't be reached ({cause}); check the network and DISCORD_API_URL."
