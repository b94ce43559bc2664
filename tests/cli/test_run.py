"""`patchwork run` as a real process, on the stand-in."""

import asyncio
import sys
from pathlib import Path

import aiohttp
import pytest

from tests.standin import BotProcess, StandIn
from tests.support import databases as db
from tests.support.forked import ForkedBot
from tests.support.ports import free_port
from tests.support.shared import api_spec

FILE = "sqlite:///patchwork.db"
SYNC = "PUT /applications/{application_id}/commands"


async def last_words(standin, **env):
    bot = await ForkedBot(standin, Path.cwd(), env={"LOG_LEVEL": "ERROR", **env}).start(ready=False)
    try:
        assert await bot.wait() == 1
    finally:
        await bot.kill()
    [sentence] = bot.log.splitlines()
    assert standin.token not in sentence and "secret" not in sentence
    return sentence


async def test_a_life_from_the_first_start_to_sigterm(standin, tmp_path):
    port = free_port()
    env = {"LOG_LEVEL": "DEBUG", "MONITOR_PORT": port}
    channel = standin.guilds[0].add_channel()
    ann, bob = map(channel.guild.add_member, ("ann", "bob"))
    async with (
        BotProcess(standin, tmp_path, env=env) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):

        async def health_becomes(status):
            async with asyncio.timeout(20):
                while (answer := await http.get("/health")).status != status:
                    await answer.read()
                    await asyncio.sleep(0.05)
            return await answer.json()

        await bot.logged(f"oauth2/authorize?client_id={standin.user.id}")
        assert await health_becomes(200) == {"gateway": True, "database": True}
        ann.slash(channel, "patchwork challenge", opponent=bob)
        await channel.shows("challenges")
        assert "patchwork_moves_total" in await (await http.get("/metrics")).text()

        await db.execute(FILE, "ALTER TABLE notes RENAME TO hidden")
        assert await health_becomes(503) == {"gateway": True, "database": False}
        await db.execute(FILE, "ALTER TABLE hidden RENAME TO notes")
        with standin.gateway.held():
            standin.gateway.reconnect()
            assert await health_becomes(503) == {"gateway": False, "database": True}
        await health_becomes(200)
        assert await bot.terminate() == 0

        await bot.start()
        assert await bot.terminate() == 0 and standin.counts[SYNC] == 1
        await db.execute(FILE, "UPDATE notes SET value = 'the commands of an older release'")
        await bot.start()
        assert await bot.terminate() == 0 and standin.counts[SYNC] == 2
    assert standin.violations == []  # a privileged intent is one
    assert bot.log.count("Closed cleanly") == 3
    assert standin.token not in bot.log and "Traceback" not in bot.log


@pytest.mark.slow
async def test_an_entry_point_is_kept_and_causes_no_further_upload(tmp_path):
    async with StandIn(api_spec()) as standin:
        standin.turn_activities_on()
        async with ForkedBot(standin, tmp_path) as bot:
            assert await bot.terminate() == 0
            uploads = standin.counts[SYNC]
            await bot.start()
    kept = {command["name"]: command for command in standin.commands}
    assert kept["launch"]["handler"] == 2 and kept["launch"]["default_member_permissions"] == "8"
    assert "patchwork" in kept and standin.counts[SYNC] == uploads and standin.violations == []


async def test_any_other_refusal_of_the_commands_quotes_discord(standin):
    standin.inject("PUT", "*/commands", status=400, code=30034)
    sentence = await last_words(standin)
    assert '"Injected fault" (status 400, code 30034)' in sentence and "tomorrow" in sentence
    assert "network" not in sentence


async def test_sigterm_while_logging_in(standin, tmp_path):
    fault = standin.inject("PUT", "*/commands", delay=60)
    bot = await BotProcess(standin, tmp_path).start(ready=False)
    try:
        async with asyncio.timeout(30):
            while not fault.hits:
                await asyncio.sleep(0.02)
        assert await bot.terminate() == 0
    finally:
        await bot.kill()
    assert "Closed cleanly" in bot.log and "Traceback" not in bot.log


async def test_sigterm_while_importing(standin, tmp_path):
    script = (
        "import signal, sys\nfrom bot.cli import main\n"
        "sys.addaudithook(lambda event, of: event == 'import' and of[0] == 'discord'"
        " and signal.raise_signal(signal.SIGTERM))\n"
        "sys.exit(main(['run']))"
    )
    bot = BotProcess(standin, tmp_path, command=[sys.executable, "-c", script])
    await bot.start(ready=False)
    try:
        assert await bot.wait() == 0 and not standin.requests
    finally:
        await bot.kill()
    assert not Path("patchwork.db").exists()


async def test_a_crash_loop_waits_before_it_spends_the_last_logins(standin, tmp_path):
    standin.gateway.identifies = 960
    bot = await ForkedBot(standin, tmp_path).start(ready=False)
    try:
        await bot.logged("Only 40 of today's 1000 logins are left", 30)
        assert await bot.terminate() == 0 and standin.gateway.identifies == 960
    finally:
        await bot.kill()


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        ({"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "secret"}, "Discord rejected DISCORD_TOKEN"),
        ({"SHARD_COUNT": "secret"}, "SHARD_COUNT should be"),
        ({"DYNO": "worker.1"}, "WILL BE LOST: Heroku"),
        ({"SHARD_COUNT": 2, "SHARD_IDS": 0}, "only one can use SQLite"),
    ],
)
async def test_a_bad_setting_gives_one_sentence(standin, env, cause):
    assert cause in await last_words(standin, **env)


async def test_a_port_in_use_gives_one_sentence(standin):
    port = standin.url.rpartition(":")[2]
    assert f"MONITOR_PORT {port} is in use" in await last_words(standin, MONITOR_PORT=port)


async def test_an_unreachable_discord_gives_one_sentence(standin, taken_port):
    standin.url = f"http://127.0.0.1:{taken_port}"
    assert "Discord can't be reached" in await last_words(standin)


@pytest.mark.slow
async def test_an_unreachable_gateway_gives_no_traceback(taken_port, tmp_path):
    class NoGateway(StandIn):
        gateway_url = f"ws://127.0.0.1:{taken_port}"

    async with NoGateway() as standin:
        bot = await BotProcess(standin, tmp_path).start(ready=False)
        try:
            assert await bot.wait() == 1
        finally:
            await bot.kill()
    assert "gateway can't be reached" in bot.log.splitlines()[-1] and "Traceback" not in bot.log


async def test_an_unreachable_database_gives_one_sentence(standin, taken_port):
    url = f"postgres://ann:secret@127.0.0.1:{taken_port}/games"
    assert "The database can't be used" in await last_words(standin, DATABASE_URL=url)


@pytest.mark.parametrize("cause", ["is damaged", "newer release"])
async def test_a_database_that_is_refused_is_left_untouched(standin, cause):
    async with db.opened(FILE) as club:
        await db.start_game(club, 1)
    path = Path("patchwork.db")
    db.damage(path) if cause == "is damaged" else await db.make_newer(FILE)
    before = path.read_bytes()
    assert cause in await last_words(standin)
    assert path.read_bytes() == before
