"""The admins' screens and the lobby, at their fullest."""

import discord
import pytest

from bot.features.admin.controls import Group
from bot.features.admin.pages.fields import FIELDS
from bot.features.admin.pages.forms import NAMES, SettingsForm, title
from bot.features.lobby.pages import set_up as pages
from bot.front.posting.languages import voice_of
from bot.game.model.settings import ServerSettings
from locales import speaking
from locales.languages import codes
from tests.support.admin_room import lobbies, open_form, set_up
from tests.support.phone import SCREEN, phone
from tests.support.room import answer

TALLEST = "de"


@pytest.mark.parametrize("code", codes())
def test_every_form_keeps_within_discords_limits(code):
    with speaking(voice_of(code, None)):
        titles = [title(group) for group in Group]
        fields = [SettingsForm(NAMES[group], None).items(ServerSettings()) for group in Group]
        for settings in (ServerSettings(), ServerSettings(channels=(1,))):
            form = pages.questions(SettingsForm(pages.SETTINGS, None), settings, 1, daily=True)
            titles.append(form["title"])
            fields.append(form["components"])
    assert max(map(len, fields)) <= 5
    parts = [part for each in fields for part in each]
    assert max(map(len, [*titles, *(part["label"] for part in parts)])) <= 45
    assert max(len(part.get("description", "")) for part in parts) <= 100


async def fullest_lobby(room, code):
    """Every list is cut short, and every name is long."""
    await set_up(room, language=[code])
    hall = room.channel
    people = [room.member(f"Maximiliane Wollenweber-Webb {n:03}") for n in range(9)]
    terms = {"variant": "classic-2014", "clock": "15m+20s"}
    for number in range(1, 4):
        room.channel = room.guild.create_text_channel(f"patchwork-and-quilts-{number}")
        await room.slash(people.pop(), "patchwork challenge", **terms)
        await people.pop().click(room.table, custom_id=f"pw:accept:{number}")
    for who in people:
        await room.slash(who, "patchwork challenge", **terms)
    for number in range(2):
        plan = {"name": f"The Grand Winter Championship {number}", "format": "swiss"}
        await room.slash(room.admin, "patchwork-event create", starts="in 2 hours", **plan)
    room.channel = hall
    await room.env.advance_time(35)
    return lobbies(room)[0]


async def fullest_panel(room):
    """Every setting has a long value, there are faults, and a form has just been saved."""
    denied = discord.PermissionOverwrite(send_messages=False)
    rules = {"overwrites": {room.env.bot.user: denied}}
    shut = [room.guild.create_text_channel(f"board-games-night-{n}", **rules) for n in range(5)]
    role = room.guild.create_role("Board game regulars", mentionable=True)
    options = {name: role for name in FIELDS if name.endswith("role")}
    options |= {"results_channel": shut[0], "daily_channel": shut[1], "theme": "midnight"}
    options |= {"daily_time": "9:00 Los Angeles", "variant": "classic-2014", "clock": "15m+20s"}
    await room.slash(room.admin, "patchwork-admin set", **options)
    return answer(
        await room.submit(room.admin, await open_form(room, Group.CHANNELS), channels=shut)
    )


@pytest.mark.slow
async def test_the_tallest_screens_fit_a_phone(room, discord_in):
    discord_in(TALLEST, room.admin)
    async with phone(room) as screen:
        assert await screen.height(room.admin, await fullest_lobby(room, TALLEST)) <= SCREEN
        assert await screen.height(room.admin, await fullest_panel(room)) <= SCREEN
