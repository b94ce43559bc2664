import asyncio

import aiohttp
import discord
import pytest
import yarl

from tests.standin import StandIn
from tests.standin.tiny_bot import TinyBot
from tests.support.shared import api_spec


@pytest.fixture
async def standin():
    async with StandIn(api_spec(), keep_files=True, rate_limits=False) as standin:
        yield standin
    assert standin.unexcused == []


@pytest.fixture
def channel(standin):
    return standin.add_guild().add_channel()


@pytest.fixture
def ann(channel):
    return channel.guild.add_member("ann")


@pytest.fixture
async def bot(standin, channel, monkeypatch):
    """The tiny bot, in this process, where a test can call discord.py directly."""
    monkeypatch.setattr(discord.http.Route, "BASE", standin.api_url)
    gateway = yarl.URL(standin.gateway_url)
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    async with TinyBot() as bot:
        await bot.login(standin.token)
        connection = asyncio.create_task(bot.connect())
        await asyncio.wait_for(bot.wait_until_ready(), 10)
        yield bot
    await connection


@pytest.fixture
async def call(standin):
    """Makes a bare request, with none of discord.py's checks. Gives the status and the body."""
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {standin.token}"}) as http:

        async def call(method, path, body=None, **more):
            async with http.request(method, standin.api_url + path, json=body, **more) as answer:
                return answer.status, await answer.json() if answer.status != 204 else None

        yield call


@pytest.fixture
def register(call):
    """Uploads one command, /go, with these fields."""

    async def register(**fields):
        command = {"name": "go", "description": "Go", **fields}
        return await call("PUT", "/applications/1/commands", [command])

    return register


@pytest.fixture
def refusal(call):
    """Makes a bare request. Gives the status and the error code, or None if it succeeds."""

    async def refusal(*request):
        status, body = await call(*request)
        return (status, body["code"]) if status >= 400 else None

    return refusal


@pytest.fixture
def events(bot):
    """The names of the events that the tiny bot reads from now on."""
    events = []

    @bot.event
    async def on_socket_event_type(event):
        events.append(event)

    return events
