"""discord.py and the members understand each other through the stand-in."""

import asyncio
import re

import discord
import pytest

from tests.standin import File, Impossible
from tests.standin.tiny_bot import PICTURE, board, picture


async def test_a_command_shows_a_board_and_a_click_edits_it(standin, bot, channel, ann):
    seen = []
    standin.observe(lambda kind, message: seen.append((kind, message)))
    command = await ann.slash(channel, "tiny board", start=4)
    message = await command.reply()
    assert command.acknowledged and not command.late
    assert [(f.name, f.data, f.description) for f in message.files] == [
        ("board.png", PICTURE, "A board")
    ]
    ann.click(message, "More")
    assert await channel.shows("count 5", control=re.compile("^count:")) is message
    assert [(kind, each.text) for kind, each in seen] == [
        ("create", "count 4"),
        ("edit", "count 5"),
    ]
    assert standin.counts["exempt"] == 2


async def test_a_stale_copy_can_be_clicked_twice_at_once(bot, channel, ann):
    message = await ann.slash(channel, "tiny board").reply()
    stale = message.copy()
    await ann.click(message, "count:0")
    with pytest.raises(Impossible):
        ann.click(message, "count:0")
    clicks = await asyncio.gather(ann.click(stale, "count:0"), ann.click(stale, "count:0"))
    assert [click.callback_type for click in clicks] == [7, 7]


async def test_an_ephemeral_reply_is_for_one_member(bot, channel, ann):
    message = await ann.slash(channel, "tiny board").reply()
    reply = await ann.select(message, "pick", "b").reply("picked ['b']")
    assert channel.seen_by(ann) == [message, reply]
    assert channel.seen_by(channel.guild.add_member("bob")) == channel.messages == [message]
    with pytest.raises(Impossible):
        ann.react(reply, "👍")


async def test_only_a_new_message_that_allows_it_pings(bot, channel, ann):
    bob = channel.guild.add_member("bob")
    command = ann.slash(channel, "tiny greet", who=bob)
    filled = await command.reply(bob.mention)
    assert command.replies == [filled] and filled.pinged == set()
    only_bob = discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(bob.id)])
    await bot.get_channel(channel.id).send(ann.mention + bob.mention, allowed_mentions=only_bob)
    assert channel.messages[-1].pinged == {bob.id}


async def test_options_follow_the_registered_command(bot, channel, ann):
    suggested = await ann.autocomplete(channel, "tiny greet", "word", word="hi")
    assert suggested.choices == [{"name": "hi!", "value": "hi"}]
    await ann.slash(channel, "tiny read", file=File("game.txt", b"1. pass")).reply("1. pass")
    assert [command.name for command in await bot.tree.fetch_commands()] == ["tiny"]
    for unfinished in ("tiny", "tiny greet", "huge"):
        with pytest.raises(Impossible):
            ann.slash(channel, unfinished)


async def test_changes_reach_the_bot_as_events(standin, bot, channel, ann):
    events = []

    async def on_socket_event_type(event):
        events.append(event)

    bot.event(on_socket_event_type)
    sent = await bot.get_channel(channel.id).send(view=board(0), file=picture())
    await sent.edit(view=board(1))
    await sent.add_reaction("➡️")
    message = channel.messages[0]
    ann.tap(message, "➡️")
    ann.tap(message, "➡️")
    assert message.reactions == {"➡️": {standin.user.id}}
    ann.say(channel, "unseen").delete(event=False)
    await sent.delete()
    thread = channel.add_thread()
    thread.update(locked=True)
    thread.delete()
    channel.delete()
    channel.guild.remove_bot()
    await standin.gateway.caught_up()
    assert events == [
        *("MESSAGE_CREATE", "MESSAGE_UPDATE", "MESSAGE_REACTION_ADD", "MESSAGE_REACTION_ADD"),
        *("MESSAGE_REACTION_REMOVE", "MESSAGE_CREATE", "MESSAGE_DELETE"),
        *("THREAD_CREATE", "THREAD_UPDATE", "THREAD_DELETE", "CHANNEL_DELETE", "GUILD_DELETE"),
    ]
    assert not bot.guilds


async def test_the_bot_computes_the_permissions_that_are_enforced(standin, bot, channel):
    channel.guild.deny("add_reactions")
    channel.deny("attach_files")
    channel.allow("manage_threads")
    await standin.gateway.caught_up()
    cached = bot.get_channel(channel.id)
    assert cached.permissions_for(cached.guild.me).value == channel.bot_permissions


async def test_everyone_has_discords_default_permissions(standin, bot, channel, ann):
    guild = bot.get_guild(channel.guild.id)
    assert guild.default_role.permissions.value == ann.permissions == 2248473465835073
    channel.guild.deny_members("attach_files")
    channel.guild.deny("add_reactions")
    await standin.gateway.caught_up()
    everyone, own = guild.default_role.permissions, guild.me.guild_permissions
    assert everyone.view_channel and not (everyone.attach_files or everyone.add_reactions)
    assert own.attach_files and not own.add_reactions


async def test_a_message_starts_one_thread(standin, bot, channel, ann):
    sent = await bot.get_channel(channel.id).send("game")
    thread = await sent.create_thread(name="game")
    await thread.add_user(discord.Object(ann.id))
    await thread.edit(archived=True)
    assert thread.id == sent.id and ann.id in channel.threads[0].thread_members
    assert (await bot.fetch_channel(thread.id)).archived
    with pytest.raises(discord.HTTPException, match="160004"):
        await sent.create_thread(name="again")


async def test_what_is_gone_is_not_found_and_breaks_no_rule(standin, bot, channel, ann):
    cached = bot.get_channel(channel.id)
    said = ann.say(channel, "hello")
    assert [each.id async for each in cached.history()] == [said.id]
    assert (await cached.guild.fetch_member(ann.id)).name == "ann"
    said.delete(event=False)
    with pytest.raises(discord.NotFound, match="10008"):
        await cached.fetch_message(said.id)
    ann.leave()
    with pytest.raises(discord.NotFound, match="10007"):
        await cached.guild.fetch_member(ann.id)
    channel.delete(event=False)
    with pytest.raises(discord.NotFound, match="10003"):
        await cached.send("anyone?")


async def test_a_wait_that_fails_says_what_the_channel_holds(channel, ann):
    ann.say(channel, "only this")
    with pytest.raises(TimeoutError, match="only this"):
        await channel.shows("something else", timeout=0)
