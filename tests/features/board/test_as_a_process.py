"""The board as a host runs it: in a guest's chat, on several processes, and behind a proxy."""

import asyncio
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from random import Random

import aiohttp
import pytest

from tests.standin import BotProcess
from tests.support import touch
from tests.support.board import Board, link_for, settings, text_of
from tests.support.forked import ForkedBot
from tests.support.match import PASS, Match, step_of
from tests.support.ports import free_port

RECIPES = Path(__file__).parents[3] / "docs/hosts/board.md"


async def test_a_guests_table_catches_up_at_the_next_tap(standin, bot, guild, http):
    ann, bob = guild.add_member("ann"), standin.add_person("bob")
    ann.install()
    match = Match(standin.add_conversation(ann, bob), (ann, bob))
    await match.start()
    board = await Board(http, await link_for(ann, match.channel)).open()
    assert not board.state["notices"]
    await board.do("pass")
    await match.channel.shows("passed")
    await bob.click(match.table, PASS)
    await board.until(lambda: board.state["choices"])

    await bot.kill()
    await bot.start()
    await board.close()
    await board.open()
    assert "can't edit the table" in text_of(board.state["notices"])
    await board.do("pass")
    stale = match.table.copy()
    assert step_of(stale) < board.state["step"]
    bob.click(stale, PASS)
    assert step_of(await match.moved_on_from(stale)) == board.state["step"]

    await board.do("resign")
    await board.go((await board.do("rematch"))["go"])
    bob.click(match.table or match.final, PASS if match.table else "Rematch")
    bob.click(await match.channel.shows(control="Rematch"), "Rematch")
    await board.until(lambda: board.state)
    await match.channel.shows("Game 2", control=PASS)
    await board.close()


async def test_any_process_behind_a_pooler_serves_any_board(
    standin, match, pooled_url, tmp_path, http
):
    url = "https://play.example.com"
    ports = free_port(), free_port()
    shared = {"DATABASE_URL": pooled_url, "SHARD_COUNT": 2, "BOARD_HOST": "127.0.0.1"}
    own_shard = (match.channel.guild.id >> 22) % 2
    environments = (
        shared | settings(port, url) | {"SHARD_IDS": str(shard)}
        for port, shard in zip(ports, (own_shard, 1 - own_shard), strict=True)
    )
    near, far = (ForkedBot(standin, tmp_path, env=each) for each in environments)
    async with near, far:
        await match.start(variant="express")
        # Each process lays the reaction once, and no person moves within its limit's window.
        await match.channel.until(lambda: match.table.reactions)
        await asyncio.sleep(0.3)
        here, there = (f"http://127.0.0.1:{port}" for port in ports)
        ann = Board(http, await link_for(match.members[0], match.channel), via=here)
        await ann.sign_in()
        assert ann.cookie.startswith("__Host-") and "Secure" in ann.set_cookie
        ann.base = there
        bob = Board(http, await link_for(match.members[1], match.channel), via=here)
        pair, random = (await ann.open(), await bob.open()), Random(1)
        assert ann.state["players"][1]["name"] == "player1"
        for _ in range(6):
            mover = pair[ann.state["mover"]]
            await mover.move(random)
            for board in pair:
                await board.until(lambda: board.state["step"] == mover.state["step"])  # noqa: B023
        await match.channel.until(lambda: step_of(match.table) == ann.state["step"])
        await bob.do("resign")
        await ann.until(lambda: ann.state["result"])
        match.channel.deny("embed_links")
        assert "Embed Links" in await ann.refusal("rematch")
        match.channel.allow("embed_links")
        await ann.go((await ann.do("rematch"))["go"])
        await bob.until(lambda: "asks for a rematch" in text_of(bob.state["notices"]))
        await match.members[0].forge(match.channel, "pw:sign-out").reply("signed out")
        await ann.until(lambda: ann.closed)
        for board in pair:
            await board.close()
    assert "Traceback" not in near.log + far.log


@contextmanager
def caddy(folder, public_port, port):
    """The recipe's own text, but for its name and port, with a certificate of Caddy's making."""
    if not shutil.which("caddy") and not os.environ.get("CI"):
        pytest.skip("caddy is not installed")
    recipe = re.search(r"```caddyfile\n(.+?)```", RECIPES.read_text(), re.DOTALL)[1]
    recipe = recipe.replace("play.example.com", f"localhost:{public_port}").replace(
        "8080", str(port)
    )
    local = "admin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1"
    (folder / "Caddyfile").write_text(f"{{\n{local}\n}}\n{recipe}")
    environment = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with (folder / "caddy.log").open("w") as log:
        process = subprocess.Popen(
            [shutil.which("caddy"), "run"], cwd=folder, env=environment, stderr=log
        )
    try:
        yield folder / "caddy/pki/authorities/local/root.crt"
    finally:
        process.kill()
        process.wait()


async def checked(standin, folder, environment):
    command = [sys.executable, "-m", "bot", "check"]
    check = await BotProcess(standin, folder, command=command, env=environment).start(ready=False)
    return await check.wait(60), check.log


async def test_the_reverse_proxys_recipe_works(standin, match, browser, tmp_path):
    public, port = free_port(), free_port()
    url = f"https://localhost:{public}"
    with caddy(tmp_path, public, port) as root:
        async with asyncio.timeout(30):
            while "certificate obtained" not in (tmp_path / "caddy.log").read_text():
                await asyncio.sleep(0.05)
        environment = settings(port, url) | {"BOARD_HOST": "127.0.0.1", "SSL_CERT_FILE": root}
        async with ForkedBot(standin, tmp_path, env=environment):
            status, said = await checked(standin, tmp_path, environment)
            assert status == 0 and f"ok      Board: {url} leads to this bot" in said, said
            await match.start()
            screen = await touch.Screen.of(browser, ignore_https_errors=True)
            await screen.open(await link_for(match.members[0], match.channel))
            await screen.make({"do": "pass"})
            await match.channel.shows("passed")
            assert not screen.errors and "#" not in screen.page.url
            trusting = ssl.create_default_context(cafile=root)
            async with (
                aiohttp.ClientSession() as http,
                http.get(f"{url}/metrics", ssl=trusting) as got,
            ):
                assert got.status == 404


async def test_a_port_that_is_taken_stops_the_start(standin, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bot = ForkedBot(standin, tmp_path, env=settings(taken.getsockname()[1]))
        await bot.start(ready=False)
        assert await bot.wait() == 1
    assert "is in use" in bot.log and "Traceback" not in bot.log
