"""Doing once, in a real channel, each kind of thing that the bot relies on.

It makes its requests as the bot does, but has no database, and ignores every other interaction.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.front.gateway import commands, connection
from bot.front.gateway.client import OPTIONS
from bot.front.pages.page import Body, plain
from bot.front.posting.reaction_bar import REACTIONS
from bot.front.posting.threads import TEXT_CHANNELS
from bot.front.rehearsal.listening import Listener
from bot.front.rehearsal.props import FORM, Props
from bot.front.rehearsal.taps import Answers
from bot.front.rehearsal.verdicts import Failed, Report, Untried
from bot.front.transport import permissions, startup_errors
from bot.front.transport.api import Api
from bot.front.transport.budget import Budget
from bot.front.transport.failures import Code, RequestFailed
from bot.front.transport.refused_files import RefusedFiles
from bot.front.transport.signs_of_life import GatewayLink
from bot.game.model.posts import Place, new_nonce
from bot.game.model.shards import Shards
from bot.game.runtime.platform import Undelivered

TAP_WITHIN = 120.0
FILL_IN_WITHIN = 20.0
HEAR_WITHIN = 10.0
_PATIENCE = 60.0
_TYPES = discord.ChannelType
_IN_VOICE = _TYPES.voice.value, _TYPES.stage_voice.value
_THREADS = _TYPES.public_thread.value, _TYPES.private_thread.value, _TYPES.news_thread.value


class _Tap(NamedTuple):
    step: str
    answer: Callable[[Answers, discord.Interaction], Awaitable[str]]
    on_challenge: bool = False  # otherwise it is on a table


_TAPS = (
    _Tap("Answer a tap", Answers.with_a_table, on_challenge=True),
    _Tap("Answer a tap slowly", Answers.slowly, on_challenge=True),
    _Tap("Answer with a private page", Answers.with_a_panel),
    _Tap("Answer with a file", Answers.with_a_file),
    _Tap("Answer after thinking", Answers.after_thinking),
    _Tap("Open a form", Answers.with_a_form),  # the last, since its submit comes next
)
_READ_FORM = "Read the form"
_READ_PICK = "Read a picked person"


class _Deaf(app_commands.CommandTree[Any]):
    async def interaction_check(self, _: discord.Interaction, /) -> bool:
        return False


async def rehearse(token: str, channel: int, shard_count: int | None, report: Report) -> bool:
    """Returns whether no step failed. It clears up even when it is cancelled."""
    async with discord.Client(shard_count=shard_count, **OPTIONS) as client:
        rehearsal = _Rehearsal(client, channel, report)
        try:
            await rehearsal.run(token)
        finally:
            await rehearsal.end()
    return rehearsal.passed


class _Rehearsal:
    def __init__(self, client: discord.Client, channel: int, report: Report) -> None:
        self._client = client
        self._channel = channel
        self._report = report
        self._listener = Listener(client, report)
        self._api = Api(
            client, time.time, lambda: None, Budget(lambda: False), RefusedFiles(insists=True)
        )
        self._connection: asyncio.Task[None] | None = None
        self._made: list[tuple[int, int]] = []  # each message's channel and id
        self._table = self._server = self._kind = 0
        self._thread: int | None = None
        self._host: int | None = None
        self._taps_come = True
        self.passed = True

    async def run(self, token: str) -> None:
        step = self._step
        found = await step("Find the channel", lambda: self._find(token))
        await step("Upload the commands", self._upload, found)
        joined = await step("Join the gateway", self._join, found)
        await step("Permissions", self._permissions, joined)
        await step("Post a table", self._post, joined)
        posted = bool(self._table)
        await step("Edit its picture", self._edit, posted)
        await step("Add and read a reaction", self._react, posted)
        await step("Turn a message into a table", self._convert, posted)
        with self._listener.expecting("interaction", _is_submit) as submit:
            for tap in _TAPS:
                can_tap = posted and self._taps_come
                answered = await step(tap.step, partial(self._answer, tap), can_tap)
            submitted = await step(_READ_FORM, partial(self._read_form, submit), answered)
        await step(_READ_PICK, self._read_pick, submitted)
        await step("Ping", self._ping, joined)
        if found and self._kind not in TEXT_CHANNELS:
            self._report("skipped", "Open a thread", "only a text channel can have one.")
        else:
            await step("Open a thread", self._open_thread, posted)

    async def end(self) -> None:
        if self._made:
            await self._step("Delete what it made", self._clear_up)
        self._api.close()
        await self._client.close()
        if self._connection:
            self._connection.cancel()
            await asyncio.gather(self._connection, return_exceptions=True)

    async def _step(
        self, name: str, do: Callable[[], Awaitable[str]], possible: bool = True
    ) -> bool:
        if not possible:
            self._report("skipped", name, "it needs a step that did not pass.")
            return False
        began = time.perf_counter()
        try:
            if self._client.is_closed():
                raise self._disconnection()
            verdict = "ok"
            text = await do()
        except Untried as untried:
            verdict = "warning"
            text = str(untried)
        except (Failed, Undelivered, *startup_errors.FAULTS) as error:
            verdict = "FAILED"
            text = _explained(error)
            self.passed = False
        seconds = time.perf_counter() - max(began, self._listener.host_acted_at)
        self._report(verdict, name, f"{text} ({seconds:.2f} s)")
        return verdict == "ok"

    async def _find(self, token: str) -> str:
        async with asyncio.timeout(_PATIENCE):
            await self._client.login(token)
        found = await self._api.channel(self._channel)
        self._kind = found["type"]
        self._server = int(found.get("guild_id") or 0)
        if self._kind not in (*TEXT_CHANNELS, *_IN_VOICE, *_THREADS):
            raise Failed("that is no channel for a game; give a text channel of a server.")
        assert self._client.user is not None
        self._props = Props(Place(self._server, self._channel), self._client.user.id)
        return f"#{found['name']}."

    async def _upload(self) -> str:
        commands.add_to(tree := _Deaf(self._client))
        ours = await commands.described(tree)
        async with asyncio.timeout(_PATIENCE):
            await commands.upload(self._client, ours)
            listed = await commands.registered(self._client)
        if listed != {command["name"] for command in ours}:
            raise Failed("Discord lists other commands; stop any other program with this token.")
        return f"Discord took all {len(ours)}, with their translations."

    async def _join(self) -> str:
        client = self._client
        if client.shard_count:
            client.shard_id = Shards(client.shard_count).of(self._server)
        await connection.pace_logins(client, 1)
        self._connection = asyncio.create_task(client.connect())
        ready = asyncio.create_task(client.wait_until_ready())
        ends = ready, self._connection
        await asyncio.wait(ends, timeout=_PATIENCE, return_when=asyncio.FIRST_COMPLETED)
        ready.cancel()
        if not client.is_ready():
            raise self._disconnection()
        if not await GatewayLink(client.ws, time.time).answers():
            raise Failed(
                "it doesn't acknowledge an early heartbeat, so clocks would stand still; see that "
                "no proxy at DISCORD_GATEWAY_URL drops them."
            )
        return "connected, and it answers a heartbeat."

    def _disconnection(self) -> Failed:
        task = self._connection
        error = task.exception() if task and task.done() else None
        closed = isinstance(error, discord.ConnectionClosed)
        return Failed(
            startup_errors.explained(error) if error and closed else startup_errors.NO_GATEWAY
        )

    async def _permissions(self) -> str:
        channel = self._client.get_channel(self._channel)
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            raise Failed("the gateway doesn't list this channel; choose an open text channel.")
        lacking = permissions.missing(
            channel.permissions_for(channel.guild.me),
            in_thread=self._kind in _THREADS,
            makes_threads=self._kind in TEXT_CHANNELS,
            in_voice=self._kind in _IN_VOICE,
        )
        if lacking:
            raise Failed(f"in Edit Channel > Permissions, allow the bot {', '.join(lacking)}.")
        return "the bot has all that it needs here."

    async def _send(self, channel: int, body: Body) -> dict[str, Any]:
        """Twice if need be: the nonce makes one message of both, and so it can be deleted."""
        once = body.once(new_nonce(time.time()))
        try:
            sent = await self._api.send(channel, once)
        except RequestFailed as failure:
            if failure.refused:
                raise
            sent = await self._api.send(channel, once)
        self._made.append((channel, int(sent["id"])))
        return sent

    async def _heard(self, event: str, check: Callable[[Any], bool], act: Awaitable[Any]) -> None:
        """Act, and see that the gateway reports it, as the bot needs it to."""
        with self._listener.expecting(event, check) as hearing:
            await act
            await asyncio.wait([hearing], timeout=HEAR_WITHIN)
            if not hearing.done():
                raise Failed(
                    "Discord took it, but its gateway never reported it; see that no proxy at "
                    "DISCORD_GATEWAY_URL drops events."
                )

    async def _post(self) -> str:
        body = self._props.table()

        async def send() -> None:
            self._table = int((await self._send(self._channel, body))["id"])

        def is_ours(message: discord.Message) -> bool:
            return message.author == self._client.user and message.channel.id == self._channel

        await self._heard("message", is_ours, send())
        return f"with a picture of {len(body.files[0].data) // 1000} kB."

    def _is_on_table(self, event: Any) -> bool:
        return bool(event.message_id == self._table)

    async def _edit(self) -> str:
        edit = self._api.edit(self._channel, self._table, self._props.preview())
        await self._heard("raw_message_edit", self._is_on_table, edit)
        return "it shows a patch being placed."

    async def _react(self) -> str:
        emoji = REACTIONS["rotate"]
        react = self._api.react(self._channel, self._table, emoji)
        await self._heard("raw_reaction_add", self._is_on_table, react)
        message = await self._api.message(self._channel, self._table, _PATIENCE)
        if emoji not in (each["emoji"]["name"] for each in message.get("reactions", ())):
            raise Failed("it was gone at once; see whether another bot removes reactions here.")
        await self._api.unreact(self._channel, self._table, emoji)
        return "added, read and removed."

    async def _convert(self) -> str:
        """A table that pings is sent as plain text, and edited at once."""
        call = await self._send(self._channel, self._props.challenge())
        await self._api.edit(self._channel, int(call["id"]), self._props.table().over_plain())
        return "its text is gone, and the picture is there."

    async def _answer(self, wanted: _Tap) -> str:
        return await wanted.answer(Answers(self._api, self._props), await self._tap(wanted))

    async def _tap(self, wanted: _Tap) -> discord.Interaction:
        """Ask on the newest message, which the host has before their eyes."""
        asking = Props.asking(_TAPS.index(wanted) + 1, len(_TAPS))
        body = self._props.challenge(asking) if wanted.on_challenge else self._props.table(asking)
        if wanted.on_challenge:
            await self._send(self._channel, self._props.challenge())
        else:
            body = body.over_plain()
        how = "tap any button on its last message"
        if (tap := await self._ask(wanted.step, body, how, TAP_WITHIN)) is None:
            self._taps_come = False
            raise Failed(
                "no tap came. If you did tap, another process with this token may have taken it; "
                "stop that, and try again."
            )
        self._host = tap.user.id
        return tap

    async def _ask(
        self, step: str, body: Body, how: str, within: float
    ) -> discord.Interaction | None:
        message = self._made[-1][1]

        def is_on_it(interaction: discord.Interaction) -> bool:
            return interaction.message is not None and interaction.message.id == message

        with self._listener.expecting("interaction", is_on_it) as coming:
            await self._api.edit(self._channel, message, body)
            return await self._listener.host(step, coming, how, within)

    async def _read_form(self, coming: Awaitable[discord.Interaction]) -> str:
        submit = await self._listener.host(_READ_FORM, coming, "submit the form", FILL_IN_WITHIN)
        if submit is None:
            raise Untried("nobody submitted it, so reading a form is untried.")
        return await Answers(self._api, self._props).to_a_form(submit)

    async def _read_pick(self) -> str:
        body = Props.person_picker(asking=True)
        pick = await self._ask(_READ_PICK, body, "pick anyone in its menu", FILL_IN_WITHIN)
        if pick is None:
            raise Untried("nobody was picked, so reading a pick is untried.")
        return await Answers(self._api, self._props).to_a_pick(pick)

    async def _ping(self) -> str:
        assert self._client.application is not None
        who = self._host or self._client.application.owner.id
        call = plain(f"<@{who}>, this ping is part of a rehearsal.").pinging([who])
        sent = await self._send(self._channel, call)
        if self._host and str(who) not in (each["id"] for each in sent["mentions"]):
            raise Failed("Discord posted it without the mention; report this as a bug.")
        # The bot asks for a member to learn their name, and whether they have left.
        await self._api.member(self._server, self._host or int(sent["author"]["id"]))
        return f"sent to {'whoever tapped' if self._host else 'the owner of the application'}."

    async def _open_thread(self) -> str:
        await self._api.start_thread(self._channel, self._table, "Patchwork rehearsal")
        self._thread = self._table  # a thread shares its first message's id
        await self._send(self._thread, self._props.table())
        await self._api.rename_thread(self._thread, "Patchwork rehearsal, renamed")
        return "opened and renamed, with a table in it."

    async def _clear_up(self) -> str:
        left = []
        for channel, message in reversed(self._made):
            try:
                await self._api.delete(channel, message)
            except Undelivered as failure:
                if getattr(failure, "code", 0) != Code.UNKNOWN_MESSAGE:
                    left.append(failure)
        thread = await self._remove_thread(self._thread) if self._thread else ""
        if left:
            raise Failed(f"{len(left)} left, to delete by hand. {_explained(left[0])}")
        return f"every message is gone.{thread}"

    async def _remove_thread(self, thread: int) -> str:
        guild = self._client.get_guild(self._server)
        parent = guild.get_channel(self._channel) if guild else None
        if parent and parent.permissions_for(parent.guild.me).manage_threads:
            await self._api.delete_thread(thread)
            return " The thread is gone too."
        await self._api.close_thread(thread)
        return " The empty thread is closed: deleting it takes Manage Threads, which no game needs."


def _is_submit(interaction: discord.Interaction) -> bool:
    data: Mapping[str, Any] = interaction.data or {}
    return data.get("custom_id") == FORM


def _explained(error: BaseException) -> str:
    if isinstance(error, Failed):
        return str(error)
    if isinstance(error, RequestFailed) and isinstance(error.args[0], Exception):
        return startup_errors.explained(error.args[0])
    return startup_errors.explained(TimeoutError() if isinstance(error, Undelivered) else error)
