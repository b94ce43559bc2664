"""What keeps the bot from starting or rehearsing on Discord, and how its host can mend it."""

import aiohttp
import discord

from bot.front.transport import permissions
from bot.front.transport.failures import Code

REJECTED = (
    "Discord rejected DISCORD_TOKEN; reset it on the Bot page of the Developer Portal and put "
    "the new one in .env."
)
NO_GATEWAY = (
    "Discord's gateway can't be reached; check the network and DISCORD_GATEWAY_URL, then start "
    "again."
)
NEEDS_SHARDS = "Discord requires more shards for this many servers; set or raise SHARD_COUNT."
_NEEDED = permissions.missing(discord.Permissions.none(), makes_threads=True)
NO_BOT_SCOPE = (
    "Add App gives a server the commands without the bot, so it gets no clocks, ratings or "
    "events; in the Developer Portal, under Installation > Default Install Settings > Guild "
    "Install, add the scope bot, with the permissions "
    f"{', '.join(_NEEDED)}."
)
_CLOSE_CODES = {4004: REJECTED, 4010: NEEDS_SHARDS, 4011: NEEDS_SHARDS}

_REOPEN = "Reopen the thread, or choose a text channel."
_EXEMPT = "Exempt the bot's role in Server Settings > AutoMod."
_REMEDIES: dict[int, str] = {
    Code.UNKNOWN_CHANNEL: "Choose Copy Link in the channel's menu, and give that link.",
    Code.UNKNOWN_MESSAGE: "Something deleted the message; see whether a moderation bot did.",
    Code.UNKNOWN_INTERACTION: (
        "The answer missed Discord's 3 seconds; host the bot on a faster line or a less busy "
        "machine."
    ),
    Code.TOO_MANY_REACTIONS: "Something fills messages with reactions; choose another channel.",
    Code.TOO_MANY_NEW_COMMANDS: "Discord takes 200 new commands a day; try again tomorrow.",
    Code.ALREADY_ACKNOWLEDGED: "Another process with this token answered first; stop it.",
    Code.MISSING_ACCESS: (
        "Add the bot to the server with its invite link, and give it View Channel there."
    ),
    Code.MISSING_PERMISSIONS: (
        f"In Edit Channel > Permissions, the bot needs: {', '.join(_NEEDED)}."
    ),
    Code.ARCHIVED: _REOPEN,
    Code.LOCKED: _REOPEN,
    Code.TOO_MANY_THREADS: "Close some of the server's threads.",
    Code.BLOCKED_BY_AUTOMOD: _EXEMPT,
    Code.TITLE_BLOCKED_BY_AUTOMOD: _EXEMPT,
    Code.EXPLICIT_CONTENT: "Discord's filter took a picture for explicit; games then use words.",
    Code.UPLOADS_LIMITED: (
        "Discord has limited this server's uploads; until it lifts that, games there use words."
    ),
}
_REPORT = "If that names nothing that you can change, report it as a bug, with this output."
_LONGEST_QUOTE = 400


class NoGateway(Exception):
    """The very first connection to the gateway has failed."""


FAULTS = (
    NoGateway,
    discord.LoginFailure,
    discord.ConnectionClosed,
    discord.HTTPException,
    discord.RateLimited,
    aiohttp.ClientError,
    OSError,
)


def explained(error: BaseException) -> str:
    """The cause and the way forward, on one line, for one of `FAULTS`."""
    status = error.status if isinstance(error, discord.HTTPException) else None
    if isinstance(error, discord.LoginFailure) or status == 401:
        return REJECTED
    if isinstance(error, NoGateway):
        return NO_GATEWAY
    if isinstance(error, discord.ConnectionClosed):
        return _CLOSE_CODES.get(error.code, f"Discord closed the connection ({error.code}).")
    if isinstance(error, discord.RateLimited):
        return f"Discord is limiting this bot; try again in {error.retry_after:.0f} seconds."
    if status == 429:
        return (
            "Discord is limiting this machine's address, which may be shared with other bots; "
            "wait an hour, or move to another host."
        )
    # Without a code, the text may be a whole page of HTML, from something in between.
    if isinstance(error, discord.HTTPException) and error.code and error.status < 500:
        said = " ".join(error.text.split())[:_LONGEST_QUOTE]
        remedy = _REMEDIES.get(error.code, _REPORT)
        return f'Discord refused: "{said}" (status {status}, code {error.code}). {remedy}'
    if status and status >= 500:
        return (
            f"Discord, or a proxy before it, is in trouble (status {status}); see "
            "discordstatus.com, and try again later."
        )
    # An error's own text may be an address with a proxy's password.
    if status:
        cause = f"the answer had status {status}"
    elif isinstance(error, aiohttp.ClientConnectorError):
        cause = str(error).rstrip(".")
    else:
        cause = (
            "no answer came in time" if isinstance(error, TimeoutError) else type(error).__name__
        )
    return f"Discord can't be reached ({cause}); check the network and DISCORD_API_URL."
