"""Forums, private threads, voice channels and roles."""

import discord
import pytest

from tests.standin import Impossible, StandIn
from tests.standin.bare_requests import HELLO, broken, callback, messages_of, path_of


async def test_a_forum_takes_messages_only_in_its_posts(standin, bot, refusal, channel, ann):
    forum = channel.guild.add_forum()
    post = forum.add_thread("game")
    await ann.slash(post, "tiny board").reply()
    assert isinstance(bot.get_channel(post.id).parent, discord.ForumChannel)
    assert await refusal("POST", messages_of(post), HELLO) is None
    assert await refusal("POST", messages_of(forum), HELLO) == (400, 50008)
    assert broken(standin) == ["channel type"]
    with pytest.raises(Impossible):
        ann.slash(forum, "tiny board")


async def test_a_private_thread_is_shut_until_the_bot_is_added(
    standin, ann, bot, events, refusal, channel
):
    thread = channel.add_thread("secret", private=True)
    ann.react(await ann.slash(thread, "tiny board").reply(), "👍")
    thread.update(name="still secret")
    assert await refusal("POST", messages_of(thread), HELLO) == (403, 50001)
    assert channel.guild.payload()["threads"] == []
    thread.add_bot()
    await standin.gateway.caught_up()
    assert events == ["INTERACTION_CREATE", "THREAD_CREATE", "THREAD_MEMBERS_UPDATE"]
    cached = bot.get_channel(thread.id)
    assert cached.is_private() and cached.me.id == standin.user.id
    await cached.send("hello")


async def test_a_moderating_bot_enters_any_private_thread(refusal, channel):
    channel.allow("manage_threads")
    assert await refusal("POST", messages_of(channel.add_thread(private=True)), HELLO) is None


async def test_a_voice_chat_needs_connect_and_holds_no_threads(standin, bot, refusal, channel, ann):
    voice = channel.guild.add_voice_channel()
    board = await ann.slash(voice, "tiny board").reply()
    cached = bot.get_channel(voice.id)
    assert cached.permissions_for(cached.guild.me).value == voice.bot_permissions
    await cached.send("hello")
    assert await refusal("POST", path_of(board) + "/threads", {"name": "game"}) == (400, 50024)
    voice.deny("connect")
    assert await refusal("POST", messages_of(voice), HELLO) == (403, 50001)
    assert (await ann.click(board, "More")).acknowledged
    assert not cached.permissions_for(cached.guild.me).connect
    assert broken(standin) == ["channel type", "permission"]


async def test_only_active_threads_count_towards_the_limit(standin, refusal, channel, ann):
    channel.guild.thread_limit = 1
    other, start = channel.add_thread(), path_of(ann.say(channel, "hello")) + "/threads"
    assert await refusal("POST", start, {"name": "game"}) == (400, 160006)
    other.update(archived=True)
    assert await refusal("POST", start, {"name": "game"}) is None


async def test_a_limit_on_new_threads_holds_across_a_guilds_channels(
    standin, refusal, channel, ann
):
    standin.rates["thread"] = (1, 300)
    places = channel, channel.guild.add_channel()
    first, second = (path_of(ann.say(each, "hello")) + "/threads" for each in places)
    assert await refusal("POST", first, {"name": "game"}) is None
    assert await refusal("POST", second, {"name": "game"}) == (429, 0)
    standin.excuse("rate limit")


class TestWithoutTheSchema:
    @pytest.fixture
    async def standin(self):
        async with StandIn() as standin:
            yield standin
        assert standin.unexcused == []

    async def test_a_threads_name_has_1_to_100_characters(self, standin, refusal, channel, ann):
        start = path_of(ann.say(channel, "hello")) + "/threads"
        outcomes = [await refusal("POST", start, {"name": "x" * size}) for size in (0, 101, 100)]
        assert outcomes == [(400, 50035), (400, 50035), None]
        await refusal("PATCH", f"/channels/{channel.threads[0].id}", {"name": "x" * 101})
        assert broken(standin) == ["length"] * 3


async def test_a_role_is_held_picked_and_deleted(standin, bot, channel, ann):
    role = channel.guild.add_role("quilters")
    await ann.slash(channel, "tiny call", role=role).reply("quilters held=False")
    ann.add_role(role)
    await ann.slash(channel, "tiny call", role=role).reply("quilters held=True")
    role.delete()
    await standin.gateway.caught_up()
    assert bot.get_guild(channel.guild.id).get_role(role.id) is None
    assert ann.payload()["roles"] == []
    with pytest.raises(Impossible):
        ann.slash(channel, "tiny call", role=role)


async def test_a_role_is_pinged_if_the_message_and_the_server_allow(register, call, channel, ann):
    free, guarded = channel.guild.add_role("free"), channel.guild.add_role("guarded", False)
    both = {"content": free.mention + guarded.mention}

    async def pinged(allowed):
        await call("POST", messages_of(channel), both | {"allowed_mentions": allowed})
        return channel.messages[-1].pinged_roles

    assert await pinged(None) == {free.id, guarded.id}  # @everyone has Mention Everyone
    channel.deny("mention_everyone")
    assert await pinged(None) == await pinged({"parse": ["roles"]}) == {free.id}
    assert await pinged({"parse": ["users"]}) == await pinged({"roles": [guarded.id]}) == set()
    channel.allow("mention_everyone")
    assert await pinged({"roles": [guarded.id]}) == {guarded.id}
    await register()
    command = ann.slash(channel, "go")
    await call("POST", callback(command), {"type": 4, "data": both})
    assert command.replies[0].pinged_roles == set()
