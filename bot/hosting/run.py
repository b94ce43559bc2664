"""`patchwork run`: connect to Discord, and close cleanly on SIGTERM."""

import asyncio
import gc
import logging
import signal
import sys
import threading
from contextlib import suppress

import aiohttp
import discord

import renderers
from bot.front.client import Patchwork, build
from bot.hosting import logs
from bot.settings import Settings

log = logging.getLogger(__name__)

NO_TOKEN = "DISCORD_TOKEN is not set; put your bot's token in .env, as the README shows."
REJECTED = (
    "Discord rejected DISCORD_TOKEN; reset it on the Bot page of the Developer Portal and put "
    "the new one in .env."
)
NEEDS_SHARDS = "Discord requires more shards for this many servers; set or raise SHARD_COUNT."
_CLOSE_CODES = {4004: REJECTED, 4010: NEEDS_SHARDS, 4011: NEEDS_SHARDS}


def run(settings: Settings) -> int:
    if settings.discord_token is None:
        print(NO_TOKEN, file=sys.stderr)
        return 1
    logs.start(settings)
    try:
        asyncio.run(_serve(build(settings), settings, settings.discord_token.get_secret_value()))
    except discord.LoginFailure:
        trouble = REJECTED
    except discord.ConnectionClosed as error:
        trouble = _CLOSE_CODES.get(error.code, f"Discord closed the connection ({error.code}).")
    except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
        trouble = f"Discord can't be reached ({error}); check the network, then start again."
    else:
        return 0
    print(trouble, file=sys.stderr)
    return 1


async def _serve(client: Patchwork, settings: Settings, token: str) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers; there Ctrl+C cancels this task instead.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    # What the imports made lives for good, and scanning it would lengthen every full collection.
    gc.freeze()
    # Sprites are sewn while the bot logs in, so that the first game doesn't wait for them.
    threading.Thread(target=renderers.warm, args=renderers.THEMES[:1], daemon=True).start()
    async with client:
        playing = asyncio.create_task(client.start(token))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait((playing, stopping), return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if playing.done():
            playing.result()
        elif not client.is_ready():
            playing.cancel()
            await asyncio.wait([playing])
    playing.cancel()
    await asyncio.gather(playing, return_exceptions=True)
    log.info("Closed cleanly")
