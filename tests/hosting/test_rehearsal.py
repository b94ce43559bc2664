"""`patchwork check --channel` on the stand-in: whole, and with each step failing in turn."""

import asyncio
import re
import sys

import pytest

from bot.front import rehearsal
from tests.hosting import databases as db
from tests.process.forked import ForkedBot
from tests.shared import api_spec
from tests.standin import StandIn

FILE = "sqlite:///games.db"
STEPS = [
    *("Find the channel", "Upload the commands", "Join the gateway", "Permissions"),
    *("Post a table", "Edit its picture", "Add and read a reaction", "Answer a tap", "Ping"),
    *("Open a thread", "Delete what it made"),
]


@pytest.fixture
async def standin():
    async with StandIn(api_spec(), rate_limits=False) as standin:
        yield standin


class Host:
    """Runs the command, and taps when it asks."""

    def __init__(self, standin, monkeypatch, capsys):
        self.standin, self.monkeypatch, self.capsys = standin, monkeypatch, capsys
        self.guild = standin.add_guild()
        self.channel, self.member = self.guild.add_channel(), self.guild.add_member("host")
        self.taps, self._seen = True, {}
        standin.observe(self._see)

    def _see(self, kind, message):
        self._seen[message.id] = message
        if self.taps and kind == "edit" and "tap any button" in message.text:
            tap = self.member.click
            asyncio.get_running_loop().call_soon(tap, message, message.controls[-1].custom_id)

    async def rehearse(self, status, url=FILE, channel=None):
        """Returns each step's verdict and line."""
        wanted = channel or self.channel.id
        found = await db.patchwork(self.monkeypatch, url, "check", "--channel", wanted)
        said = "".join(self.capsys.readouterr())
        assert found == status and self.standin.token not in said and "Traceback" not in said, said
        return {
            step: (v, rest) for v, step, rest in re.findall(r"(?m)^(\w+) +([\w ]+): (.*)", said)
        }

    @property
    def posted(self):
        return list(self._seen.values())

    @property
    def left(self):
        return [message for message in self.posted if not message.deleted]


@pytest.fixture
def host(standin, set_up_for_standin, monkeypatch, capsys):
    monkeypatch.setitem(rehearsal.OPTIONS, "guild_ready_timeout", 0.2)
    return Host(standin, monkeypatch, capsys)


def failed(lines):
    return [step for step, (verdict, _) in lines.items() if verdict == "FAILED"]


async def test_every_step_passes_with_its_time_and_nothing_is_left(host, standin):
    before = await db.filled(FILE)
    lines = await host.rehearse(0)
    assert [step for step in lines if step in STEPS] == STEPS
    assert all(re.search(r"\(\d+\.\d\d s\)$", lines[step][1]) for step in STEPS)
    assert {verdict for verdict, _ in lines.values()} == {"ok"}
    table, private, ping, in_thread = host.posted
    assert table.edits == 3 and private.ephemeral and private.files and in_thread.files
    assert ping.pinged == {host.member.id}
    assert not any(control.custom_id.startswith("pw:") for control in table.controls)
    assert host.left == [] and [thread.archived for thread in host.channel.threads] == [True]
    assert {"patchwork", "buy"} < {command["name"] for command in standin.commands}
    assert standin.violations == [] and await db.rows(FILE) == before


async def test_on_another_shard_by_its_link_and_with_the_right_to_delete_the_thread(host, standin):
    host.guild = standin.add_guild()
    host.channel, host.member = host.guild.add_channel(), host.guild.add_member("host")
    host.guild.allow("manage_threads")
    host.monkeypatch.setenv("SHARD_COUNT", "2")
    link = f"https://discord.com/channels/{host.guild.id}/{host.channel.id}"
    assert "thread is gone" in (await host.rehearse(0, channel=link))["Delete what it made"][1]
    assert host.channel.threads == [] and standin.violations == []


async def test_in_a_thread_no_other_is_opened(host, standin):
    lines = await host.rehearse(0, channel=host.channel.add_thread("games").id)
    assert lines["Open a thread"][0] == "skipped" and host.left == standin.violations == []


@pytest.mark.parametrize(
    ("step", "request_", "status", "code", "remedy"),
    [
        ("Find the channel", "GET /channels/*", 404, 10003, "Copy Link"),
        ("Upload the commands", "PUT */commands", 400, 50035, "report it as a bug"),
        ("Post a table", "POST /channels/*/messages", 400, 200000, "AutoMod"),
        ("Edit its picture", "PATCH /channels/*/messages/*", 403, 50013, "Permissions"),
        ("Add and read a reaction", "PUT */reactions/*", 403, 30010, "another channel"),
        ("Answer a tap", "POST */callback", 400, 40060, "Another process"),
        ("Ping", "POST /channels/*/messages", 403, 50001, "invite link"),
        ("Open a thread", "POST */threads", 400, 160006, "Close some"),
        ("Delete what it made", "DELETE /channels/*/messages/*[0-9]", 403, 50013, "1 left"),
    ],
)
async def test_a_refused_step_quotes_discord_and_says_how_to_mend_it(
    host, standin, step, request_, status, code, remedy
):
    where = {"where": lambda request: not request.uploads} if step == "Ping" else {}
    standin.inject(*request_.split(), status=status, code=code, **where)
    lines = await host.rehearse(1)
    assert failed(lines) == [step] and remedy in lines[step][1]
    assert f'"Injected fault" (status {status}, code {code})' in lines[step][1]
    assert len(host.left) == (step == "Delete what it made")


async def test_without_the_gateway_nothing_is_posted(host, taken_port):
    host.monkeypatch.setenv("DISCORD_GATEWAY_URL", f"ws://ann:secret@127.0.0.1:{taken_port}")
    lines = await host.rehearse(1)
    assert failed(lines) == ["Join the gateway"] and "secret" not in str(lines)
    assert lines["Post a table"][0] == "skipped" and host.posted == []


async def test_a_gateway_that_ignores_early_heartbeats_is_found_out(host, standin):
    host.monkeypatch.setattr(standin.gateway, "_beat", lambda *_: None)
    lines = await host.rehearse(1)
    assert failed(lines) == ["Join the gateway"] and "heartbeat" in lines["Join the gateway"][1]


async def test_a_missing_permission_is_named(host):
    host.channel.deny("add_reactions")
    lines = await host.rehearse(1)
    assert failed(lines) == ["Permissions", "Add and read a reaction"]
    assert "allow the bot Add Reactions." in lines["Permissions"][1]


async def test_a_gateway_that_drops_events_is_found_out(host):
    host.monkeypatch.setattr(rehearsal, "HEAR_WITHIN", 0.5)
    dispatch = host.channel.dispatch
    host.channel.dispatch = lambda event, data: "REACTION" in event or dispatch(event, data)
    lines = await host.rehearse(1)
    assert "never reported it" in lines["Add and read a reaction"][1] and host.left == []


async def test_a_tap_that_never_comes(host):
    host.taps = False
    host.monkeypatch.setattr(rehearsal, "TAP_WITHIN", 0.1)
    lines = await host.rehearse(1)
    assert failed(lines) == ["Answer a tap"] and host.left == []


async def test_a_forum_is_no_place_to_rehearse(host):
    lines = await host.rehearse(1, channel=host.guild.add_forum().id)
    assert "give a text channel" in lines["Find the channel"][1] and host.posted == []


async def test_a_running_bot_must_be_stopped_first(host, standin, database_url, tmp_path):
    async with ForkedBot(standin, tmp_path, env={"DATABASE_URL": database_url}) as bot:
        await host.member.slash(host.channel, "board").reply("no game")
        lines = await host.rehearse(1, database_url)
        assert failed(lines) == ["Rehearsal"] and "Stop it" in lines["Rehearsal"][1]
        assert len(host.posted) == 1 and await bot.terminate() == 0
    await host.rehearse(0, database_url)


async def test_it_clears_up_when_it_is_stopped(host, standin, tmp_path):
    host.taps = False
    command = [sys.executable, "-m", "bot", "check", "--channel", str(host.channel.id)]
    check = await ForkedBot(standin, tmp_path, command=command).start(ready=False)
    try:
        await check.logged("waiting Answer a tap", 30)
        assert await check.terminate() == 1
    finally:
        await check.kill()
    assert len(host.posted) == 1 and host.left == [] and "Traceback" not in check.log
