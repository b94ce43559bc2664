"""The bot's joining of a server, and how long it has been in each."""

from datetime import timedelta

import discord


def is_new(guild):
    return discord.utils.utcnow() - guild.me.joined_at < timedelta(minutes=1)


async def test_a_server_added_while_connected_joins_with_its_channels(standin, bot, channel):
    guild = standin.add_guild()
    guild.system_channel = guild.add_channel("general")
    joined = await bot.wait_for("guild_join", timeout=10)
    assert joined.system_channel.name == "general" and is_new(joined)
    assert not is_new(bot.get_guild(channel.guild.id))


async def test_the_join_comes_before_anything_that_happens_there(standin, bot, events):
    guild = standin.add_guild()
    guild.add_member("ann").say(guild.add_channel(), "hello")
    await bot.wait_for("message", timeout=10)
    assert events == ["GUILD_CREATE", "MESSAGE_CREATE"]


async def test_an_invitation_after_a_removal_is_a_new_join(bot, channel):
    channel.guild.remove_bot()
    channel.guild.invite_bot()
    joined = await bot.wait_for("guild_join", timeout=10)
    assert joined.system_channel is None and is_new(joined)
