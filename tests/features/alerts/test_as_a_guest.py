"""A couple in their own chat, where the bot can only answer them."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.match import BUY, PASS, Match, step_of

UNREACHED = "can't reach you"


@pytest.fixture
def couple(standin):
    """Neither shares a server with the bot."""
    ann, bob = standin.add_person("ann"), standin.add_person("bob")
    ann.install()
    return Match(standin.add_conversation(ann, bob), (ann, bob))


async def begin(match):
    """Return the challenger's command and the opponent's tap."""
    ann, bob = match.members
    command = ann.slash(match.channel, "patchwork challenge", opponent=bob, first="me")
    accept = bob.click(await command.reply("challenges"), "Accept")
    await match.channel.until(lambda: match.table and len(match.channel.messages) == 1)
    return command, accept


async def passed(match):
    """Pass, and return the tap once the next table stands alone."""
    old = match.table.copy()
    tap = match.mover(old).click(old, PASS)
    await match.channel.until(
        lambda: [step_of(each) for each in match.channel.messages] == [step_of(old) + 1]
    )
    return tap


async def prefer(match, person, **settings):
    person.install()
    await person.slash(match.channel, "patchwork settings", **settings).reply()


async def no_forced_passes(match):
    for person in match.members:
        await prefer(match, person, auto_pass=False)


async def test_both_are_told_and_called_in_the_chat_until_alerts_work(guild, bot, couple):
    ann, bob = couple.members
    guild.add_member(bob)
    bob.close_dms()
    await no_forced_passes(couple)
    command, accept = await begin(couple)
    hers, his = await command.reply(UNREACHED), await accept.reply(UNREACHED)
    assert hers.ephemeral and "share a server" in hers.text
    assert his.ephemeral and "closed to me" in his.text
    for called in (ann, bob, ann):
        assert couple.table.pinged == {called.id} and "your turn" in couple.table.push
        tap = await passed(couple)
        assert [each for each in tap.replies if each.ephemeral] == []

    home = await bob.slash(couple.channel, "patchwork play").reply("Allow my direct messages")
    bob.click(home, "Test alerts")
    await couple.channel.until(lambda: "Tested at" in home.text)
    bob.open_dms()
    await passed(couple)
    bob.click(home, "Test alerts")
    await couple.channel.until(lambda: "Alerts work" in home.text)
    assert len(bob.dm.messages) == 1
    table = couple.table
    await passed(couple)
    assert couple.table is table and couple.mover(table).id == bob.id
    assert UNREACHED not in (await bob.slash(couple.channel, "patchwork play").reply()).text


async def test_a_challenger_hears_at_their_first_tap_after_a_restart(bot, couple):
    ann, bob = couple.members
    await no_forced_passes(couple)
    challenge = await ann.slash(
        couple.channel, "patchwork challenge", opponent=bob, first="me"
    ).reply("challenges")
    await bot.kill()
    await bot.start()
    await bob.click(challenge, "Accept").reply(UNREACHED)
    await couple.channel.until(lambda: couple.table and challenge.deleted)
    assert (await (await passed(couple)).reply(UNREACHED)).ephemeral


async def test_whoever_is_reached_gets_one_silent_message_and_a_call_if_that_ends(
    guild, bot, couple
):
    ann, bob = couple.members
    for person in couple.members:
        guild.add_member(person)
        await prefer(couple, person, auto_pass=False)
    for _ in range(2):
        match = Match(guild.standin.add_conversation(ann, bob), couple.members)
        command, accept = await begin(match)
        first = await bob.dm.shows("will come here")
        await ann.dm.shows("will come here")
        await passed(match)
    assert bob.dm.messages == [first] and not first.push
    assert not any(UNREACHED in each.text for each in command.replies + accept.replies)

    await prefer(match, ann, pings="always")
    ann.close_dms()
    match.mover(match.table).click(match.table, PASS)
    await match.channel.until(
        lambda: [each.pinged for each in match.channel.messages] == [{ann.id}]
    )
    await match.channel.until(lambda: match.table)
    await (await passed(match)).reply("closed to me")


async def test_no_call_comes_unwanted_but_a_buried_table_moves_down_in_silence(bot, couple):
    ann, bob = couple.members
    now = datetime.now(UTC)
    hours = f"{now - timedelta(hours=1):%H:%M}-{now + timedelta(hours=1):%H:%M}"
    await prefer(couple, ann, auto_pass=False, quiet_hours=hours, time_zone="UTC")
    await prefer(couple, bob, auto_pass=False, pings="never")
    _, accept = await begin(couple)
    assert (await accept.reply("turned pings off")).control("Settings")
    table = couple.table
    await passed(couple)
    await passed(couple)
    assert couple.table is table

    chat = bob.say(couple.channel, "good night")
    ann.click(table, PASS)
    await couple.channel.until(lambda: table.deleted)
    assert couple.channel.messages == [chat, couple.table]
    assert not couple.table.push and not couple.table.pinged


async def test_a_request_and_a_typed_move_call_too_and_a_refused_call_leaves_an_edit(
    standin, bot, couple
):
    ann, bob = couple.members
    await no_forced_passes(couple)
    await begin(couple)
    await bob.forge(couple.channel, "pw:pause:1:0")
    await couple.channel.until(
        lambda: any("asks to pause" in m.push for m in couple.channel.messages)
    )
    await couple.channel.shows(control="Allow")
    ann.slash(couple.channel, "pass")
    await couple.channel.until(lambda: couple.table and couple.table.pinged == {bob.id})
    table = couple.table
    assert "your turn" in table.push
    await couple.channel.until(lambda: len(couple.channel.messages) == 1)
    fault = standin.inject(
        "POST", "/webhooks/*", status=400, code=200000, where=lambda r: "your turn" in str(r.body)
    )
    await passed(couple)
    assert fault.hits == 1 and couple.table is table


@pytest.mark.parametrize("closed", [False, True])
async def test_a_table_in_the_bots_own_messages_comes_up_from_under_unheard_chat(
    guild, bot, closed
):
    ann = guild.add_member("ann")
    if closed:
        ann.close_dms()
    await ann.forge(ann.dm, "pw:solo")
    old = await ann.dm.shows(control=PASS)
    ann.click(
        old, next(c.custom_id for c in old.controls if BUY.match(c.custom_id) and not c.disabled)
    )
    await ann.dm.shows(control="Sew")
    await bot.kill()
    chat = ann.say(ann.dm, "hello?")
    await bot.start()
    ann.click(old, "Sew")
    await ann.dm.until(lambda: old.deleted)
    assert ann.dm.messages[0] is chat and not (await ann.dm.shows("Game 1")).push
