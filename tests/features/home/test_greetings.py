"""The welcome, and the answer to a mention or a direct message, with the bot as a process."""

from tests.standin import BotProcess

CHOICES = ["Learn", "Play the computer", "Play a friend", "Play", "Set up"]


def from_bot(channel):
    return [message for message in channel.messages if message.author.id == channel.me.id]


def invited(standin):
    guild = standin.add_guild(has_bot=False)
    return guild, guild.add_channel()


async def greeted(standin):
    """Invite the bot to one more server. Once that has its welcome, earlier ones have theirs."""
    guild, channel = invited(standin)
    guild.invite_bot()
    return await channel.shows(control="Set up")


async def test_three_taps_lead_from_the_welcome_to_a_sewn_patch_and_it_comes_once(
    standin, tmp_path
):
    old = standin.add_guild().add_channel()
    async with BotProcess(standin, tmp_path) as bot:
        welcome = await greeted(standin)
        channel = welcome.channel
        assert [each.label for each in welcome.controls] == CHOICES and len(welcome.files) == 1
        ann = channel.guild.add_member("ann")
        ann.click(welcome, "Play the computer")
        table = await channel.shows("to move")
        buy = next(each for each in table.controls if (each.label or "").startswith("Buy"))
        ann.click(table, buy.label)
        ann.click(await channel.shows(control="Sew"), "Sew")
        await channel.shows("🔶 paid")

        unplayed = (await greeted(standin)).channel
        standin.gateway.invalidate()
        await bot.logged("Ready in 3 servers")
        await bot.terminate()
        guild, while_down = invited(standin)
        guild.invite_bot()
        await bot.start()
        await while_down.shows(control="Set up")
        assert len(from_bot(unplayed)) == 1 and not old.messages
        assert sum("Set up" in each.text for each in from_bot(channel)) == 1


async def test_the_welcome_goes_where_members_can_play_in_the_server_s_language(standin, tmp_path):
    async with BotProcess(standin, tmp_path):
        guild, shut = invited(standin)
        first, system = guild.add_channel(), guild.add_channel()
        shut.deny("send_messages")
        guild.system_channel, guild.locale = system, "de"
        guild.invite_bot()
        await system.shows(control="Einrichten")

        mute, nowhere = invited(standin)
        mute.deny("send_messages")
        mute.invite_bot()
        plain, without_files = invited(standin)
        plain.deny("attach_files")
        plain.invite_bot()
        assert not (await without_files.shows(control="Set up")).files
        assert not (shut.messages or first.messages or nowhere.messages)


async def test_a_mention_or_a_direct_message_gets_play_but_cannot_spam(standin, tmp_path):
    guild = standin.add_guild()
    channels = [guild.add_channel() for _ in range(8)]
    ann, bob, cat, dan, eve = map(guild.add_member, ("ann", "bob", "cat", "dan", "eve"))
    me = f"<@{guild.me.id}>"
    async with BotProcess(standin, tmp_path):
        ann.say(channels[0], "nice weather")
        ann.say(channels[1], f"{me} hello?")
        greeting = await channels[1].shows(control="Play")
        assert not greeting.pinged
        opened = await bob.click(greeting, "Play").reply("game for two")
        assert opened.ephemeral

        for member in (ann, bob) * 10:
            member.say(channels[1], me)
        for channel in channels[2:5]:
            ann.say(channel, me)
        bob.say(channels[5], f"<@&{guild.bot_role}>")
        reply_to = await channels[5].shows(control="Play")
        channels[6].deny("send_messages")
        cat.say(channels[6], me)
        for _ in range(5):
            dan.say(dan.dm, "hello")
        eve.say(eve.dm, "hello")
        await eve.dm.shows(control="Play")
        answers = [sum(not m.ephemeral for m in from_bot(each)) for each in (*channels[:7], dan.dm)]
        assert answers == [0, 1, 1, 0, 0, 1, 0, 1] and reply_to


async def test_a_reply_to_one_of_the_bot_s_messages_is_only_chat(standin, tmp_path):
    guild = standin.add_guild()
    channel = guild.add_channel()
    ann, bob = guild.add_member("ann"), guild.add_member("bob")
    async with BotProcess(standin, tmp_path):
        ann.slash(channel, "patchwork challenge")
        bob.say(channel, "later!", reply_to=await channel.shows(control="Accept"))
        bob.say(bob.dm, "hello")
        await bob.dm.shows(control="Play")
        assert len(from_bot(channel)) == 1
