import discord

from bot.features.lobby.controls import FinishSetUp, ReviseSetUp, SubmitSetUp
from bot.front.pages.components import action_row, button
from bot.front.pages.controls import SetUp
from bot.game.model.settings import ServerSettings
from tests.support.admin_room import (
    change,
    lobbies,
    open_panel,
    open_set_up,
    set_up,
    settings,
)
from tests.support.room import answer, buttons, said, text


def denying(room, **flags):
    denied = discord.PermissionOverwrite(**dict.fromkeys(flags, False))
    return room.guild.create_text_channel("strict", overwrites={room.env.bot.user: denied})


async def test_an_untouched_form_gives_a_lobby_and_a_daily_post_and_forbids_nothing(room):
    assert "no lobby" in text(await open_panel(room))
    row = action_row(button("Set up", SetUp()))
    sent = await change(
        room, "create_message", room.channel.id, room.env.bot.user.id, components=[row]
    )
    done = answer(await room.fill_in(room.admin, "Set up", room.table))
    assert room.posts()[0].id == sent.id and [*buttons(room.posts()[0])] == ["Set up"]
    [lobby] = lobbies(room)
    assert {"Play", "Learn"} <= {*buttons(lobby)} and "Today's deal" in text(lobby)
    assert "Pin it" in text(done) and "any channel" in text(done)
    assert buttons(done)["Open lobby"]["url"] == lobby.jump_url
    assert await settings(room) == ServerSettings(daily_channel=room.channel.id)
    assert lobby.jump_url in text(await open_panel(room))


async def test_only_an_admin_can_set_up(room):
    assert "is for admins" in said(await room.send_control(room.cat, str(SetUp())))
    here = room.channel.id
    for control in (SubmitSetUp(0), FinishSetUp(here, True, 1, True), ReviseSetUp(here, True)):
        assert "Manage Server" in said(await room.send_control(room.cat, str(control)))
    assert not lobbies(room) and await settings(room) == ServerSettings()


async def test_missing_permissions_are_named_and_trying_again_loses_no_answer(room):
    strict = denying(room, attach_files=True, create_public_threads=True)
    told = await set_up(room, channel=[strict], daily_time="6pm Tokyo", language=["de"])
    assert "**Attach Files**\n❌ **Create Public Threads**" in text(told)
    told = await room.press(room.admin, "Try again", told)
    assert "Attach Files" in text(told) and "Go on without threads" not in buttons(told)
    assert not lobbies(room, strict) and (await settings(room)).daily_channel is None
    await change(room, "delete_overwrite", strict.id, room.env.bot.user.id)
    assert "Pin it" in text(await room.press(room.admin, "Try again", told))
    assert "Spielen" in buttons(*lobbies(room, strict))
    wanted = ServerSettings(daily_channel=strict.id, daily_time="18:00 Asia/Tokyo", language="de")
    assert await settings(room) == wanted


async def test_a_bad_time_or_a_lack_of_threads_or_a_failed_post_loses_no_answer(room):
    strict = denying(room, create_public_threads=True)
    told = await set_up(room, channel=[strict], daily=["off"], daily_time="teatime")
    assert "“teatime”" in text(told)
    told = answer(await room.fill_in(room.admin, "Change answers", told))
    room.env.inject_error("POST", "/channels/*/messages", status=503)
    told = await room.press(room.admin, "Go on without threads", told)
    assert "didn't take the lobby" in text(told)
    assert "Daily post: **off**" in text(await room.press(room.admin, "Try again", told))
    assert len(lobbies(room, strict)) == 1


async def test_other_allowed_channels_and_the_daily_posts_own_channel_are_kept(room):
    allowed, news = map(room.guild.create_text_channel, ("allowed", "news"))
    await room.slash(room.admin, "patchwork-admin allow-channel", channel=allowed)
    await room.slash(room.admin, "patchwork-admin set", daily_channel=news)
    await set_up(room)
    assert lobbies(room, allowed) and (await settings(room)).channels == (allowed.id,)
    assert news.mention in text(await set_up(room, channel=[room.channel]))
    wanted = ServerSettings(channels=(allowed.id, room.channel.id), daily_channel=news.id)
    assert await settings(room) == wanted


async def test_setting_up_again_keeps_or_moves_the_one_lobby(room):
    first, second = await open_set_up(room), await open_set_up(room)
    await room.submit(room.admin, first)
    [lobby] = lobbies(room)
    await room.submit(room.admin, second)
    assert [each.id for each in lobbies(room)] == [lobby.id]
    other = room.guild.create_text_channel("other")
    room.env.inject_error("DELETE", "/channels/*/messages/*", status=503)
    await set_up(room, channel=[other])
    await room.env.advance_time(2)
    assert lobbies(room), "the first try to delete it fails"
    await room.env.advance_time(65)
    assert not lobbies(room) and len(lobbies(room, other)) == 1
    assert (await settings(room)).daily_channel == other.id
