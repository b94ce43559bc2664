"""Where a command is offered, on whose installation, and what the bot is told of the place."""

import asyncio

import discord
import pytest

from tests.standin import Impossible
from tests.standin.bare_requests import (
    EVERYWHERE,
    HELLO,
    broken,
    callback,
    messages_of,
    path_of,
    webhook,
)
from tests.standin.permissions import bits


@pytest.fixture
def bob(standin):
    return standin.add_person("bob", global_name="Bobbin")


@pytest.fixture
def places(standin, channel, ann, bob):
    botless = standin.add_guild(has_bot=False)
    for person in (ann, bob):
        botless.add_member(person)
    return {
        "server": channel,
        "dm": ann.dm,
        "pair": standin.add_conversation(ann, bob),
        "group": standin.add_conversation(ann, bob, standin.add_person("cat")),
        "botless": botless.add_channel(),
    }


def offering(member, places):
    def offered(place):
        try:
            return member.slash(place, "go")
        except Impossible:
            return None

    return " ".join(name for name, place in places.items() if offered(place))


async def received(bot, action, *arguments):
    arriving = asyncio.ensure_future(bot.wait_for("interaction", timeout=10))
    return await action(*arguments), await arriving


@pytest.mark.parametrize(
    ("fields", "before", "after"),
    [
        ({}, "server dm", "server dm"),
        ({"dm_permission": False}, "server", "server"),
        (EVERYWHERE, "server dm", "server dm pair group botless"),
        (EVERYWHERE | {"contexts": [0]}, "server", "server botless"),
        (EVERYWHERE | {"integration_types": [0]}, "server dm", "server dm"),
        ({"contexts": [1, 2], "integration_types": [1]}, "", "dm pair group"),
    ],
)
async def test_a_command_is_offered_where_it_says(register, ann, places, fields, before, after):
    await register(**fields)
    assert offering(ann, places) == before
    ann.install()
    assert offering(ann, places) == after


async def test_user_installs_can_be_turned_off(standin, call, register, ann):
    async def supported():
        return list((await call("GET", "/oauth2/applications/@me"))[1]["integration_types_config"])

    assert await supported() == ["0", "1"]
    standin.user_install = False
    assert await supported() == ["0"]
    assert (await register(**EVERYWHERE))[0] == 400 and broken(standin) == ["integration type"]
    with pytest.raises(Impossible):
        ann.install()


async def test_a_user_acts_wherever_they_belong(standin, register, channel, ann, bob, places):
    await register(**EVERYWHERE)
    there = standin.add_guild().add_member(ann, nick="Annie")
    there.install()
    assert there.dm is ann.dm
    assert ann.slash(there.guild.add_channel(), "go").member is there
    assert ann.slash(places["pair"], "go").owners == {1: ann.id}
    for elsewhere in (channel, ann.dm):
        with pytest.raises(Impossible):
            bob.say(elsewhere, "hello")


async def test_the_library_reads_each_kind_of_place(standin, bot, channel, ann, places):
    ann.install()
    told = bits("attach_files", "embed_links", "mention_everyone")
    expected = {
        "server": (discord.TextChannel, 0, {0: channel.guild.id}, channel.bot_permissions),
        "dm": (discord.DMChannel, 1, {0: 0}, told | bits("use_external_emojis")),
        "pair": (discord.DMChannel, 2, {}, told),
        "group": (discord.GroupChannel, 2, {}, told),
        "botless": (discord.TextChannel, 0, {}, ann.permissions),
    }
    for name, (kind, context, owners, granted) in expected.items():
        command, seen = await received(bot, ann.slash, places[name], "tiny board")
        assert type(seen.channel) is kind and seen.context.to_array() == [context]
        assert seen._integration_owners == owners | {1: ann.id}
        assert seen.app_permissions.value == granted
        assert seen.user.id == ann.id and isinstance(seen.user, discord.Member) == (context == 0)
        assert (await ann.click(await command.reply(), "More")).callback_type == 7


async def test_anyone_clicks_on_the_strength_of_the_installer(standin, bot, ann, bob, places):
    await standin.gateway.caught_up()
    ann.install()
    for name in ("pair", "botless"):
        board = await ann.slash(places[name], "tiny board").reply()
        _, seen = await received(bot, bob.click, board, "More")
        assert seen.user.id == bob.id and seen._integration_owners == {1: ann.id}
        assert board.text == "count 1"


async def test_a_forged_click_leaves_no_trace(standin, bot, channel, ann, bob, places):
    click = await ann.forge(channel, "count:41")
    assert click.source.text == "count 42" and channel.seen_by(ann) == []
    await bob.forge(places["pair"], "pick", "z").reply("picked ['z']")


@pytest.mark.parametrize("name", ["pair", "botless"])
async def test_without_the_bot_only_the_token_works(
    standin, register, call, refusal, ann, places, name
):
    await register(**EVERYWHERE)
    ann.install()
    command = ann.slash(places[name], "go")
    click = ann.forge(places[name], "anything")
    for each, kind in ((command, 4), (click, 7)):
        body = {"type": kind, "data": HELLO}
        _, receipt = await call("POST", callback(each) + "?with_response=true", body)
        assert receipt["resource"]["message"]["content"] == "hello"
    outcomes = [await refusal("POST", webhook(command), HELLO) for _ in range(6)]
    assert outcomes == [None] * 5 + [(400, 40094)]
    assert await refusal("PATCH", webhook(command) + "/messages/@original", HELLO) is None
    assert await refusal("PATCH", path_of(command.replies[0]), HELLO) == (403, 50001)
    assert broken(standin) == ["follow-up limit", "place without the bot"]


async def test_a_server_that_has_the_bot_takes_any_number_of_follow_ups(
    standin, register, refusal, channel, ann
):
    standin.excuse("deprecated")
    await register(**EVERYWHERE)
    ann.install()
    command = ann.slash(channel, "go")
    await refusal("POST", callback(command), {"type": 5})
    assert [await refusal("POST", webhook(command), HELLO) for _ in range(6)] == [None] * 6


async def test_after_a_removal_only_installs_reach_the_bot(standin, bot, refusal, channel, ann):
    board = await ann.slash(channel, "tiny board").reply()
    channel.guild.remove_bot()
    assert ann.click(board, "More").deliveries == 0
    with pytest.raises(Impossible):
        ann.slash(channel, "tiny board")
    ann.install()
    assert (await ann.slash(channel, "tiny board")).owners == {1: ann.id}
    assert await refusal("POST", messages_of(channel), HELLO) == (403, 50001)


@pytest.mark.parametrize("name", ["use_external_apps", "send_messages"])
async def test_a_server_can_keep_other_apps_private(register, call, ann, places, name):
    async def is_private(member, place):
        member.install()
        command = member.slash(place, "go")
        await call("POST", callback(command), {"type": 4, "data": HELLO})
        return command.replies[0].ephemeral

    await register(**EVERYWHERE)
    server, botless = places["server"], places["botless"]
    assert not await is_private(ann, botless)
    for place in (server, botless):
        place.guild.deny_members(name)
    assert await is_private(ann, botless) and not await is_private(ann, server)
    assert not await is_private(botless.guild.add_member("mod", name), botless)


@pytest.mark.parametrize(
    ("needed", "seeing"), [(bits("manage_guild"), "mod boss"), (0, "boss"), (None, "ann mod boss")]
)
async def test_default_permissions_hide_a_command(register, channel, ann, needed, seeing):
    guild = channel.guild
    below = [{"type": 1, "name": "on", "description": "On"}]
    await register(default_member_permissions=needed, options=below)
    mod, boss = guild.add_member("mod", "manage_guild"), guild.add_member("boss", "administrator")
    assert " ".join(each.name for each in (ann, mod, boss) if each.commands(channel)) == seeing
    if needed is not None:
        with pytest.raises(Impossible):
            ann.slash(channel, "go on")
    ann.add_role(role := guild.add_role("crew"))
    guild.allow_command("go", role)
    assert ann.commands(channel) == ["go on"]
