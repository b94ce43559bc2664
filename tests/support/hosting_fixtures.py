"""For tests that act as a host does: in a folder of their own, with a plain stand-in."""

import logging
import socket

import discord
import pytest

from bot.hosting import startup_checks
from tests.standin import StandIn


@pytest.fixture
async def standin():
    async with StandIn(rate_limits=False) as standin:
        standin.add_guild()
        yield standin
    assert standin.unexcused == []


@pytest.fixture
def set_up_for_standin(standin, monkeypatch):
    """For a `patchwork` command that runs in this process."""
    monkeypatch.setenv("DISCORD_API_URL", standin.api_url)
    monkeypatch.setenv("DISCORD_GATEWAY_URL", standin.gateway_url)
    monkeypatch.setenv("DISCORD_TOKEN", standin.token)
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)
    gateway = discord.gateway.DiscordWebSocket
    monkeypatch.setattr(gateway, "DEFAULT_GATEWAY", gateway.DEFAULT_GATEWAY)


@pytest.fixture
def taken_port():
    """A port of this test's, which accepts no connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture(autouse=True)
def a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The tests themselves may be running in a container.
    for name in startup_checks._WIPING_HOSTS:
        monkeypatch.delenv(name, raising=False)
    # `check` sets this for the whole process.
    monkeypatch.setattr(discord.http.Route, "BASE", discord.http.Route.BASE)
