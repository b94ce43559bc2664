"""The bot as a real process: signals, restarts and a clean environment."""

import signal
import sys

import pytest

from tests.standin import BotExited, BotProcess, tiny_bot

TINY = [sys.executable, "-P", tiny_bot.__file__]


async def test_a_bot_is_killed_at_a_request_and_starts_again(standin, channel, ann, tmp_path):
    shards = {"SHARD_COUNT": 3, "SHARD_IDS": "0,2"}
    async with BotProcess(standin, tmp_path, command=TINY, env=shards) as bot:
        assert {session.shard for session in bot.sessions} == {0, 2}
        standin.inject("POST", "*/callback", after=True, hook=lambda _: bot.kill())
        message = await ann.slash(channel, "tiny board").reply()
        assert await bot.wait() == -signal.SIGKILL
        await bot.start()
        ann.click(message, "More")
        await channel.shows("count 1")
        assert await bot.terminate() == 0
        await bot.logged("closed")
    assert standin.gateway.sessions == {}


async def test_a_bot_that_exits_early_shows_its_log(standin, tmp_path):
    bot = BotProcess(standin, tmp_path, command=TINY, env={"DISCORD_TOKEN": "wrong"})
    with pytest.raises(BotExited, match="Improper token"):
        await bot.start()


async def test_the_environment_is_clean(standin, tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "sqlite:///precious.db")
    bot = await BotProcess(standin, tmp_path, command=["env"]).start(ready=False)
    await bot.wait()
    assert f"DISCORD_API_URL={standin.api_url}" in bot.log and "precious" not in bot.log


async def test_the_addresses_cannot_be_unset(standin, tmp_path):
    with pytest.raises(ValueError, match="only to its stand-in"):
        await BotProcess(standin, tmp_path, command=["env"], env={"DISCORD_API_URL": None}).start()
