"""New event, from Home to a posted sign-up, and where sign-ups are listed."""

import re
from datetime import UTC, datetime

import discord
import pytest

from bot.features.tournaments.controls import JoinTournament, NewEvent, PostDraft
from bot.features.tournaments.feature import TournamentFeature
from bot.features.tournaments.service.tournaments import Tournaments
from tests.support.room import buttons, menus, said, text
from tests.support.tournament_room import (
    board,
    boss_and_crown,
    drafted,
    in_thread,
    organise,
    organiser,
    signed_up,
    stored,
)

pytestmark = pytest.mark.usefixtures("few_heartbeats")

ODD_NAME = "@everyone **x** <@!1> \\ 🕒 כוס 1."


def start_of(tournament):
    return f"{datetime.fromtimestamp(tournament.starts_at, UTC):%m-%d %H:%M}"


async def test_an_organiser_posts_a_sign_up_by_typing_only_its_name(room):
    dan = await organiser(room)
    assert "New event" not in buttons(await room.whole_home(room.ann))
    assert "for organisers" in said(await room.send_control(room.ann, str(NewEvent())))
    summary = await drafted(room, dan, name="Cup")
    assert "Swiss · Classic · rated · 24 hours a turn" in text(summary) and room.posts() == []
    message = room.env.backend.get_message(room.channel.id, summary.id)
    as_first_tapped = message.components
    assert "I am posting" in text(await room.press(dan, "Post sign-up", summary))
    message.components = as_first_tapped
    assert "done already" in said(await room.click(dan, "Post sign-up", summary))
    await room.env.advance_time(3)
    assert len(room.posts()) == 1 and "Join" in buttons(board(room))
    assert (await stored(room)).plan.organiser == dan.id


async def test_the_forms_make_what_the_command_makes_even_across_a_restart(room):
    boss, crown = boss_and_crown(room)
    same = {"name": ODD_NAME, "starts": "friday 8pm Berlin"}
    summary = await drafted(room, boss, clock=["10m"], **same)
    assert "2026-01-02 20:00 Europe/Berlin" in text(summary).replace("\\", "")
    assert "@everyone" not in text(summary)
    more = {"variant": ["express"], "rounds": ["5"], "repeat": ["monthly"], "role": [crown]}
    await room.fill_in(boss, "More options", summary, terms=[], **more)
    await room.restart()
    for unchanged in ("Change", "More options"):
        await room.fill_in(boss, unchanged, summary)
    await room.click(boss, "Post sign-up", summary)
    options = {"format": "swiss", "clock": "10m", "variant": "express", "rounds": 5, "legs": 1}
    options |= {"repeat": "monthly", "role": crown, "rated": False, "suggestions": False}
    await organise(room, "create", boss, **same, **options)
    by_form, by_command = await stored(room, 1), await stored(room, 2)
    assert by_form.plan == by_command.plan and start_of(by_form) == "01-02 19:00"


async def test_what_is_unclear_is_asked_and_what_is_refused_is_kept(room):
    admin = room.admin
    summary = await drafted(room, name="Cup", format=["league"], starts="fridy *8pm*")
    assert "I don't understand" in text(summary) and "Post sign-up" not in buttons(summary)
    form = (await room.click(admin, "Change", summary)).modal
    typed = [field["component"].get("value") for field in form["components"]]
    assert list(filter(None, typed)) == ["Cup", "fridy *8pm*"]
    await room.fill_in(admin, "Change", summary, starts="tomorrow at 8")
    assert "Post sign-up" not in buttons(summary)
    _, evening = (each["label"] for each in menus(summary)[0]["options"])
    await room.click(admin, evening, summary)
    await room.fill_in(admin, "More options", summary, role=[room.guild.create_role("mods")])
    assert "could not give that role" in text(summary)
    await room.fill_in(admin, "More options", summary, role=[])
    await room.click(admin, "Post sign-up", summary)
    made = await stored(room)
    assert (made.title, made.plan.format, start_of(made)) == ("Cup", "league", "01-02 20:00")


async def test_a_draft_is_checked_again_when_it_is_posted(room):
    dan = await organiser(room)
    summary = await drafted(room, dan, name="Cup", starts="in 1 minute")
    await room.env.advance_time(90)
    await room.click(dan, "Post sign-up", summary)
    assert "has passed" in text(summary) and "Cup" in text(summary)
    await room.fill_in(dan, "Change", summary, starts="", name="\u200b")
    assert "nothing in it that can be seen" in text(summary)
    await room.fill_in(dan, "Change", summary, name="Cup")
    await room.slash(room.admin, "patchwork-admin set", organiser_role=room.guild.create_role("b"))
    assert "for organisers" in said(await room.click(dan, "Post sign-up", summary))
    await room.send_control(room.admin, str(PostDraft(1, room.channel.id, 0, 0xFF)))
    assert await room.services.of(Tournaments).listed(room.guild.id) == []


async def test_from_a_thread_the_sign_up_goes_to_a_channel_that_can_hold_it(room):
    hall = room.channel
    read_only = {room.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = room.guild.create_text_channel("news", overwrites=read_only)
    room.env.backend.create_thread(hall.id, "chat", room.ann.id)
    await in_thread(room)
    summary = await drafted(room, name="Cup")
    assert f"goes in <#{hall.id}>" in text(summary)
    await room.fill_in(room.admin, "Change", summary, channel=[news])
    assert "can't post in that channel" in text(summary)
    await room.fill_in(room.admin, "Change", summary, channel=[hall])
    await room.click(room.admin, "Post sign-up", summary)
    await room.env.advance_time(3)
    assert "🏆 Cup" in text(room.posts(hall)[-1]) and room.posts() == []


async def test_a_sign_up_is_listed_on_home_and_in_the_lobby_until_it_starts(room):
    feature = room.app.feature(TournamentFeature)
    heard = []

    async def look(server):
        heard.append([each.text for each in await feature.in_lobby(server)])

    room.app.listings_changed = look
    hall = room.channel
    await signed_up(room, room.ann)
    assert re.match(rf"🏆 \*\*Cup\*\* · \[1 has joined\]\(.*/{board(room).id}\)", heard[-1][0])
    room.channel = room.guild.create_text_channel("chat")
    listed = await room.press(room.bob, r"Join in \(1\)", await room.whole_home(room.bob))
    assert "You have joined" in said(await room.click(room.bob, "Join", listed))
    assert "**Cup** ✅" in text(await room.whole_home(room.bob))
    await room.env.advance_time(3)
    assert "2 have joined" in heard[-1][0]
    room.channel = hall
    await organise(room, "start")
    await room.env.advance_time(3)
    assert heard[-1] == [] and "Cup" not in text(await room.whole_home(room.cat))


async def test_a_sign_up_in_a_hidden_channel_is_hidden_too(room):
    hall = room.channel
    overwrites = {
        room.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        room.env.bot.get_guild(room.guild.id).me: discord.PermissionOverwrite(view_channel=True),
    }
    room.channel = room.guild.create_text_channel("staff", overwrites=overwrites)
    rights = discord.Permissions(administrator=True)
    owner = room.member("owner", roles=[room.guild.create_role("owners", permissions=rights)])
    await signed_up(room, who=owner, name="Secret")
    assert "Secret" in text(board(room))
    room.channel = hall
    assert "Secret" not in text(await room.whole_home(room.ann))
    assert "no such event" in said(await room.send_control(room.ann, str(JoinTournament(1))))
    assert not menus(await room.press(room.admin, "Events", await room.whole_home(room.admin)))
