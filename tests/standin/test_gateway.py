"""Sessions start, break and resume as Discord's do."""

import asyncio
import json

import aiohttp
import discord
import pytest

from tests.standin.bare_requests import broken


@pytest.fixture
async def connect(standin):
    async with aiohttp.ClientSession() as http:

        async def connect(op=2, **data):
            socket = await http.ws_connect(standin.gateway_url)
            sockets.append(socket)
            assert (await socket.receive_json())["op"] == 10
            await socket.send_json({"op": op, "d": {"token": standin.token, "intents": 1} | data})
            return socket

        # A socket that nothing refers to is closed.
        sockets = []
        yield connect


@pytest.fixture
def no_backoff(monkeypatch):
    monkeypatch.setattr(discord.backoff.ExponentialBackoff, "delay", lambda _: 0)


@pytest.mark.parametrize("trouble", ["reconnect", "drop"])
async def test_a_resume_replays_what_was_missed(standin, no_backoff, bot, channel, ann, trouble):
    with standin.gateway.held():
        getattr(standin.gateway, trouble)()
        command = ann.slash(channel, "tiny board")
    await command.reply("count 0")
    assert (standin.gateway.identifies, standin.gateway.resumes) == (1, 1)


async def test_a_silent_socket_delivers_nothing_until_it_is_resumed(
    standin, no_backoff, bot, channel, ann
):
    standin.gateway.silence()
    command = ann.slash(channel, "tiny board")
    await asyncio.sleep(0.3)
    assert standin.gateway.connected and not command.acknowledged
    standin.gateway.drop()
    await command.reply("count 0")


async def test_the_121st_event_in_a_minute_closes_the_socket(standin, connect):
    socket = await connect()
    for _ in range(119):
        await socket.send_json({"op": 1, "d": None})
    await standin.until(lambda: len(standin.gateway.heartbeats) == 119)
    assert broken(standin) == []
    await socket.send_json({"op": 1, "d": None})
    async for _ in socket:
        pass
    assert socket.close_code == 4008 and broken(standin) == ["gateway rate limit"]


async def test_an_invalid_session_loses_what_was_missed(standin, bot, channel, ann):
    standin.gateway.invalidate()
    lost = ann.slash(channel, "tiny board")
    await standin.until(lambda: standin.gateway.connected)
    await ann.slash(channel, "tiny board").reply()
    assert not lost.acknowledged and standin.gateway.identifies == 2
    assert standin.gateway.heartbeats


@pytest.mark.parametrize(
    ("data", "code"),
    [({"token": "wrong"}, 4004), ({"shard": [2, 2]}, 4010), ({"intents": 1 << 15}, 4014)],
)
async def test_a_bad_identify_is_closed(standin, connect, data, code):
    standin.excuse("privileged intent")
    assert (await (await connect(**data)).receive()).data == code


async def test_an_unknown_session_cannot_resume(connect):
    socket = await connect(op=6, session_id="none", seq=1)
    assert (await socket.receive_json())["op"] == 9


async def test_events_follow_shards_and_intents(standin, connect):
    even, odd = standin.add_guild(), standin.add_guild()
    sockets = [await connect(shard=[1, 2]) for _ in range(2)]
    await standin.until(lambda: len(standin.gateway.connected) == 2)
    even.add_channel()
    channel = odd.add_channel()
    odd.add_member("ann").say(channel, "takes the messages intent")
    channel.delete()
    for socket in sockets:
        events = [await socket.receive_json() for _ in range(4)]
        assert [(each["t"], each["d"].get("id")) for each in events] == [
            ("READY", None),
            ("GUILD_CREATE", str(odd.id)),
            ("CHANNEL_CREATE", str(channel.id)),
            ("CHANNEL_DELETE", str(channel.id)),
        ]


@pytest.mark.parametrize(
    ("shard", "intents", "expected"),
    [
        (0, 1 << 12, ["MESSAGE_CREATE", "INTERACTION_CREATE"]),
        (0, 1 << 13, ["MESSAGE_REACTION_ADD", "INTERACTION_CREATE"]),
        (0, 1 << 9 | 1 << 10, ["INTERACTION_CREATE"]),
        (1, 1 << 12 | 1 << 13, []),
    ],
)
async def test_direct_messages_go_to_the_first_shard_by_their_own_intents(
    standin, connect, ann, shard, intents, expected
):
    await connect(shard=[shard, 2], intents=intents)
    [session] = await standin.until(lambda: standin.gateway.connected)
    ann.react(ann.say(ann.dm, "hello"), "👍")
    ann.forge(ann.dm, "anything")
    assert [json.loads(each)["t"] for each in session.history] == ["READY", *expected]


async def test_a_server_without_the_bot_sends_its_shard_only_interactions(standin, connect):
    standin.add_guild()
    await connect(shard=[1, 2], intents=1 | 1 << 9 | 1 << 10)
    [session] = await standin.until(lambda: standin.gateway.connected)
    guild = standin.add_guild(has_bot=False)
    channel, ann = guild.add_channel(), guild.add_member("ann")
    ann.react(ann.say(channel, "hello"), "👍")
    ann.forge(channel, "anything")
    assert [json.loads(each)["t"] for each in session.history] == ["READY", "INTERACTION_CREATE"]


async def test_an_interaction_names_the_last_message_though_it_is_deleted(standin, connect):
    ann, bob = standin.add_person("ann"), standin.add_person("bob")
    chat = standin.add_conversation(ann, bob)
    await connect()
    [session] = await standin.until(lambda: standin.gateway.connected)
    ann.forge(chat, "anything")
    (said := bob.say(chat, "hello")).delete()
    ann.forge(chat, "anything")
    told = [json.loads(each)["d"]["channel"] for each in list(session.history)[1:]]
    assert [channel["last_message_id"] for channel in told] == [None, str(said.id)]
