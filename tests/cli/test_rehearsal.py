"""`patchwork check --channel` on the stand-in: whole, and with each step failing in turn."""

import asyncio
import re
import sys
from random import Random

import pytest

from bot.front import rehearsal
from tests.standin import BotProcess, StandIn
from tests.standin.messages import EPHEMERAL, V2
from tests.support import databases as db
from tests.support.forked import ForkedBot
from tests.support.match import Match
from tests.support.shared import api_spec

FILE = "sqlite:///games.db"
STEPS = [
    *("Find the channel", "Upload the commands", "Join the gateway", "Permissions"),
    *("Post a table", "Edit its picture", "Add and read a reaction"),
    *("Turn a message into a table", "Answer a tap", "Answer a tap slowly"),
    *("Answer with a private page", "Answer with a file", "Answer after thinking"),
    *("Open a form", "Read the form", "Read a picked person"),
    *("Ping", "Open a thread", "Delete what it made"),
]


@pytest.fixture
async def standin():
    async with StandIn(api_spec(), rate_limits=False) as standin:
        yield standin
    assert standin.unexcused == []


class Host:
    """Runs the command, and taps, submits and picks when it asks."""

    def __init__(self, standin, monkeypatch, capsys):
        self.standin, self.monkeypatch, self.capsys = standin, monkeypatch, capsys
        self.guild = standin.add_guild()
        self.channel, self.member = self.guild.add_channel(), self.guild.add_member("host")
        self.taps, self._seen = True, {}
        self.submits = self.picks = True
        standin.observe(self._see)
        standin.inject("POST", "*/callback", where=self._see_form)  # it claims no request

    def _see(self, kind, message):
        self._seen[message.id] = message
        if self.taps and kind == "edit" and "tap any button" in message.text:
            tap = self.member.click
            asyncio.get_running_loop().call_soon(tap, message, message.controls[-1].custom_id)
        if self.picks and kind == "edit" and "pick anyone" in message.text:
            pick = self.member.select
            asyncio.get_running_loop().call_soon(pick, message, message.controls[0], self.member)

    def _see_form(self, request):
        if self.submits and request.body["type"] == 9:
            tap = self.standin.interactions[request.params["interaction_token"]]
            asyncio.get_running_loop().call_soon(lambda: tap.modal and self.member.submit(tap))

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
    *_, ping, in_thread = host.posted
    assert ping.pinged == {host.member.id} and in_thread.files
    controls = [control for message in host.posted for control in message.controls]
    assert controls and not any(control.custom_id.startswith("pw:") for control in controls)
    assert host.left == [] and [thread.archived for thread in host.channel.threads] == [True]
    assert {"patchwork", "buy"} < {command["name"] for command in standin.commands}
    assert await db.rows(FILE) == before


def kinds_of_request(standin):
    """Fills a set with each request's route and callback type, alone and with each trait."""
    kinds = set()

    def note(request):
        callback = request.route.endswith("/callback")
        body = request.body.get("data", {}) if callback else request.body
        original = request.path.endswith("@original")
        name = request.method, request.route, original, callback and request.body["type"]
        traits = ["any", *(traits_of(request, body) if isinstance(body, dict) else ())]
        kinds.update((*name, trait) for trait in traits)

    def traits_of(request, body):
        flags = body.get("flags") or 0
        edited = None
        if request.method == "PATCH" or request.body.get("type") == 7:
            edited = message_meant(request)
        traits = {
            "page": flags & V2,
            "plain": body.get("content"),
            "private": flags & EPHEMERAL,
            "upload": request.uploads,
            "content: null": body.get("content", "") is None,
            "plain to page": flags & V2 and edited and edited.contents.content,
            "nonce": body.get("nonce"),
            "ping": body.get("allowed_mentions", {}).get("users"),
        }
        return [name for name, present in traits.items() if present]

    def message_meant(request):
        params = request.params
        if token := params.get("interaction_token") or params.get("webhook_token"):
            interaction = standin.interactions[token]
            return interaction.channel.message(interaction.original_id)
        return standin.channels[request.id("channel_id")].message(int(params.get("message_id", 0)))

    standin.inject("*", "*", where=note)  # it claims no request, and sees each before it acts
    return kinds


async def test_it_makes_every_kind_of_request_that_a_first_game_makes(host, standin, tmp_path):
    made = kinds_of_request(standin)
    await host.rehearse(0)
    rehearsed = set(made)
    made.clear()
    match = Match.seated(host.guild)
    ann, bob = match.members
    admin = host.guild.add_member("admin", "manage_guild")
    async with ForkedBot(standin, tmp_path):
        table = await match.start(variant="express")
        await bob.click(table, "More").reply()
        await bob.slash(match.channel, "pass").reply("turn")
        # A first answer that fails sends a tap, and then a command, the slow way.
        standin.inject("POST", "*/callback", drop=True)
        await match.tap(Random(1))
        standin.inject("POST", "*/callback", drop=True)
        await ann.slash(match.channel, "patchwork export").reply("record")
        while not match.final:
            await match.tap(Random(1))
        await ann.click(match.final, "Export").reply("record")
        await admin.slash(match.channel, "patchwork-admin set", threads=True).reply()
        ann.click(match.final, "Rematch")
        bob.click(await match.channel.shows(control="Accept"), "Accept")
        [thread] = await match.channel.until(lambda: match.channel.threads)
        await thread.shows("to move")
    assert {kind[3] for kind in made} == {False, 4, 5, 6, 7}
    assert {"plain to page", "content: null"} < {kind[4] for kind in made}
    assert made - rehearsed == set()


async def test_check_warns_if_add_app_would_leave_the_bot_out(host, standin):
    async def said():
        assert await db.patchwork(host.monkeypatch, FILE, "check") == 0
        return host.capsys.readouterr().out

    assert "Default Install Settings" not in await said()
    standin.install_scopes = ["applications.commands"]
    assert re.search(r"warning +Token: .*Default Install Settings.*scope bot", await said())


async def test_on_another_shard_by_its_link_and_with_the_right_to_delete_the_thread(host, standin):
    host.guild = standin.add_guild()
    host.channel, host.member = host.guild.add_channel(), host.guild.add_member("host")
    host.guild.allow("manage_threads")
    host.monkeypatch.setenv("SHARD_COUNT", "2")
    link = f"https://discord.com/channels/{host.guild.id}/{host.channel.id}"
    assert "thread is gone" in (await host.rehearse(0, channel=link))["Delete what it made"][1]
    assert host.channel.threads == []


async def test_in_a_thread_no_other_is_opened(host, standin):
    lines = await host.rehearse(0, channel=host.channel.add_thread("games").id)
    assert lines["Open a thread"][0] == "skipped" and host.left == []


@pytest.mark.parametrize(
    ("step", "request_", "status", "code", "remedy"),
    [
        ("Find the channel", "GET /channels/*", 404, 10003, "Copy Link"),
        ("Upload the commands", "PUT */commands", 400, 50035, "report it as a bug"),
        ("Post a table", "POST /channels/*/messages", 400, 200000, "AutoMod"),
        ("Post a table", "POST /channels/*/messages", 403, 400001, "games there use words"),
        ("Edit its picture", "PATCH /channels/*/messages/*", 403, 50013, "Permissions"),
        ("Add and read a reaction", "PUT */reactions/*", 403, 30010, "another channel"),
        ("Turn a message into a table", "PATCH /channels/*", 400, 50035, "report it as a bug"),
        ("Answer after thinking", "POST */callback", 404, 10062, "3 seconds"),
        ("Open a form", "POST */callback", 400, 50035, "report it as a bug"),
        ("Answer a tap", "POST */callback", 400, 40060, "Another process"),
        ("Ping", "POST /channels/*/messages", 403, 50001, "invite link"),
        ("Open a thread", "POST */threads", 400, 160006, "Close some"),
        ("Delete what it made", "DELETE /channels/*/messages/*[0-9]", 403, 50013, "1 left"),
    ],
)
async def test_a_refused_step_quotes_discord_and_says_how_to_mend_it(
    host, standin, step, request_, status, code, remedy
):
    where = {
        "Ping": lambda request: "this ping" in request.body.get("content", ""),
        "Turn a message into a table": lambda request: "content" in request.body,
        "Answer after thinking": lambda request: request.body["type"] == 5,
        "Open a form": lambda request: request.body["type"] == 9,
    }
    standin.inject(*request_.split(), status=status, code=code, where=where.get(step))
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


async def test_a_missing_permission_is_named(standin, host):
    standin.excuse("permission")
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
    assert lines["Answer after thinking"][0] == "skipped"


@pytest.mark.parametrize(
    ("idle", "verdicts"), [("submits", ["warning", "skipped"]), ("picks", ["ok", "warning"])]
)
async def test_a_form_or_a_menu_that_is_left_alone_is_only_a_warning(host, idle, verdicts):
    setattr(host, idle, False)
    host.monkeypatch.setattr(rehearsal, "FILL_IN_WITHIN", 0.2)
    lines = await host.rehearse(0)
    assert [lines[step][0] for step in ("Read the form", "Read a picked person")] == verdicts
    assert lines["Open a form"][0] == lines["Ping"][0] == "ok" and host.left == []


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
    # A new process has imported no feature yet, and must still upload every command.
    check = await BotProcess(standin, tmp_path, command=command).start(ready=False)
    try:
        await check.logged("waiting Answer a tap", 30)
        assert await check.terminate() == 1
    finally:
        await check.kill()
    assert host.posted and host.left == [] and "Traceback" not in check.log
    assert "buy" in {command["name"] for command in standin.commands}
