from unittest.mock import AsyncMock, patch

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.features.admin.feature import AdminFeature
from bot.features.lobby.audience import is_in_sight
from bot.front.pages.listings import Listing
from bot.game.model.days import closes_at, day_of
from tests.support.admin_room import change, lobbies, open_panel, set_up
from tests.support.daily_room import clock
from tests.support.room import answer, buttons, text

SOON = 5  # seconds
RESTED = 35


@pytest.fixture
async def room(empty_room):
    await set_up(empty_room)
    await empty_room.env.advance_time(SOON)
    empty_room.hall = empty_room.channel
    empty_room.lobby_id = lobbies(empty_room)[0].id
    return empty_room


async def lobby_after(room, seconds):
    await room.env.advance_time(seconds)
    [lobby] = lobbies(room, room.hall)
    return text(lobby)


def edits(room):
    path = f"/messages/{room.lobby_id}"
    return sum(r.method == "PATCH" and r.path.endswith(path) for r in room.env.http_requests)


async def test_it_follows_a_game_from_its_challenge_to_its_end_with_gathered_edits(room):
    await room.slash(room.ann, "patchwork challenge", variant="express")
    shown = await lobby_after(room, SOON)
    assert f"ann · [Take it up]({room.table.jump_url})" in shown and "Express" in shown
    await room.click(room.bob, "Accept")
    assert await lobby_after(room, SOON) == shown
    shown = await lobby_after(room, RESTED)
    assert "Open challenges" not in shown and f"/{room.channel.id})" in shown and "bob" in shown
    await room.both_move()
    await room.slash(room.cat, "patchwork challenge", opponent=room.ann)
    assert await lobby_after(room, 2 * RESTED) == shown and edits(room) == 2
    await room.slash(room.admin, "patchwork-admin end", game=1)
    assert "No games just now" in await lobby_after(room, SOON)


async def test_a_game_in_a_new_thread_is_listed_there_and_loses_a_forgotten_name(room):
    await room.slash(room.admin, "patchwork-admin set", threads=True)
    await room.start()
    assert f"/{room.channel.threads[0].id})" in await lobby_after(room, SOON)
    await room.click(room.ann, "Yes.*", answer(await room.slash(room.ann, "patchwork forget-me")))
    assert "ann" not in (await lobby_after(room, RESTED)).replace("channels", "")


async def test_its_lists_are_capped_and_leave_out_what_its_readers_may_not_see(room):
    hidden = {room.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden |= {
        who: discord.PermissionOverwrite(view_channel=True) for who in (room.ann, room.env.bot.user)
    }
    secret = room.guild.create_text_channel("secret", overwrites=hidden)
    await change(room, "create_thread", room.channel.id, "side", room.ann.id, type=12)
    for number in range(5):
        await room.slash(room.member(f"*p{number}*"), "patchwork challenge")
    for place in (secret, room.channel.threads[0]):
        await room.ann.slash(place, "patchwork challenge")
    assert len(await room.services.games.open_tables(room.guild.id)) == 7
    listings = [Listing("Open cup", None, room.channel.id), Listing("Secret cup", None, secret.id)]
    with patch.object(AdminFeature, "in_lobby", AsyncMock(return_value=listings)):
        shown = await lobby_after(room, RESTED)
    assert shown.count("Take it up") == 2 and "and 3 more" in shown and r"\*p4\*" in shown
    assert "ann ·" not in shown and "Open cup" in shown and "Secret cup" not in shown


async def test_a_channel_is_in_sight_if_all_who_see_the_lobby_see_it(empty_room):
    guild = empty_room.guild
    members, muted = guild.create_role("members"), guild.create_role("muted")
    views = {
        "public": {},
        "not muted": {muted: False},
        "members": {guild.default_role: False, members: True},
        "members and ann": {guild.default_role: False, members: True, empty_room.ann: True},
    }
    channels = {}
    for name, view in views.items():
        rules = {who: discord.PermissionOverwrite(view_channel=on) for who, on in view.items()}
        made = guild.create_text_channel(name, overwrites=rules)
        await empty_room.env.settle()
        channels[name] = empty_room.env.bot.get_channel(made.id)
    in_sight = {
        name: [other for other in channels if is_in_sight(lobby, channels[other].id)]
        for name, lobby in channels.items()
    }
    assert in_sight == {
        "public": ["public"],
        "not muted": ["public", "not muted"],
        "members": ["public", "members", "members and ann"],
        "members and ann": ["public", "members and ann"],
    }


async def test_it_is_redrawn_for_a_new_language_and_a_new_day(room):
    await room.slash(room.admin, "patchwork-admin set", language="fr")
    tomorrow = day_of(clock(room)) + 1
    assert f"<t:{closes_at(tomorrow)}:" not in await lobby_after(room, SOON)
    assert "Jouer" in buttons(*lobbies(room))
    shown = await lobby_after(room, closes_at(tomorrow - 1) - clock(room) + SOON)
    assert f"<t:{closes_at(tomorrow)}:" in shown and edits(room) == 2


@pytest.mark.parametrize(("status", "code", "wait"), [(429, 30046, 60), (403, 50001, 300)])
async def test_a_change_outlasts_a_restart_and_a_failed_edit(room, status, code, wait):
    room.env.inject_error("PATCH", f"*/messages/{room.lobby_id}", status=status, code=code)
    await room.slash(room.ann, "patchwork challenge")
    await room.restart()
    assert "ann ·" not in await lobby_after(room, wait - SOON) and edits(room) == 1
    assert "ann ·" in await lobby_after(room, 3 * SOON)


@pytest.mark.parametrize("deleted", ["message", "message, unheard", "channel"])
async def test_a_deleted_lobby_stays_away_until_it_is_set_up_again(room, deleted):
    room.channel = room.guild.create_text_channel("other")
    if deleted == "channel":
        await change(room, "delete_channel", room.hall.id)
    elif deleted == "message":
        await change(room, "delete_message", room.hall.id, room.lobby_id)
    else:
        del room.env.backend.messages[room.hall.id][room.lobby_id]
    await room.slash(room.ann, "patchwork challenge")
    await room.env.advance_time(4 * RESTED)
    assert "no lobby" in text(await open_panel(room)) and edits(room) == ("unheard" in deleted)
    await set_up(room)
    assert "ann ·" in text(*lobbies(room))


async def test_a_sign_up_is_listed_and_can_be_joined_from_it(room):
    await room.slash(
        room.admin, "patchwork-event create", name="Cup", format="swiss", starts="in 2 hours"
    )
    assert "Cup" in await lobby_after(room, SOON)
    [lobby] = lobbies(room)
    await room.click(room.ann, "Join", lobby)
    assert "1 has joined" in await lobby_after(room, RESTED)


async def test_it_waits_without_a_request_while_the_bot_is_shut_out(room):
    room.channel = room.guild.create_text_channel("other")
    me, view = room.env.bot.user.id, discord.Permissions(view_channel=True).value
    await change(room, "set_overwrite", room.hall.id, Overwrite(me, 1, 0, view))
    await room.slash(room.ann, "patchwork challenge")
    await room.env.advance_time(RESTED)
    assert "can't see the [lobby]" in text(await open_panel(room)) and edits(room) == 0
    await change(room, "delete_overwrite", room.hall.id, me)
    assert "ann ·" in await lobby_after(room, 300)
