from dataclasses import asdict

import discord

from bot.features.admin import controls
from bot.features.admin.controls import Group
from bot.front.pages.control import ACTIONS
from bot.game.model.settings import ServerSettings
from tests.support.admin_room import change, fields, open_form, open_panel, settings
from tests.support.room import answer, buttons, menus, said, text


async def test_every_setting_can_be_changed_and_cleared_through_the_forms(room):
    channel = room.guild.create_text_channel("quilts")
    role = room.guild.create_role("quilter", mentionable=True)
    switches = {"suggestions": ["off"], "takebacks": ["off"], "ratings": ["off"], "threads": ["on"]}
    changed = switches | {
        "variant": ["express"],
        "clock": ["24h"],
        "theme": ["midnight"],
        "language": ["de"],
        "max_games": "3",
        "daily_time": "6pm Tokyo",
        "channels": [channel, room.channel],
        **{name: [channel] for name in ("results_channel", "daily_channel")},
        **{name: [role] for name in ("role", "challenge_role", "organiser_role")},
    }
    cleared = dict.fromkeys(changed) | {
        "variant": ["classic"],
        "clock": ["none"],
        "theme": ["linen"],
        "language": ["auto"],
        **{name: ["on" if value == ["off"] else "off"] for name, value in switches.items()},
    }

    async def fill_in_all(answers):
        for group in Group:
            shown = await open_form(room, group)
            saved = await room.submit(
                room.admin, shown, **{n: answers[n] for n in fields(shown) if n in answers}
            )
        return said(saved), asdict(await settings(room))

    panel, stored = await fill_in_all(changed)
    defaults = asdict(ServerSettings())
    assert [name for name in defaults if stored[name] == defaults[name]] == []
    assert "Saved" in panel and "18:00 Asia/Tokyo" in panel and role.mention in panel
    panel, untouched = await fill_in_all({})
    assert untouched == stored and "Nothing changed" in panel
    assert (await fill_in_all(cleared))[1] == defaults


async def test_a_late_form_keeps_what_another_admin_changed_in_the_fields_left_alone(room):
    shown = await open_form(room, Group.GAMES)
    await room.slash(room.admin, "patchwork-admin set", variant="express", clock="2m")
    await room.submit(room.admin, shown, clock=["24h"], ratings=["off"])
    assert await settings(room) == ServerSettings(variant="express", clock="24h", ratings=False)


async def test_deleted_roles_and_channels_are_left_out_of_a_form_and_cleared_by_it(room):
    role, gone = room.guild.create_role("quilter"), room.guild.create_text_channel("gone")
    await room.slash(room.admin, "patchwork-admin set", role=role, results_channel=gone)
    for channel in (gone, room.channel):
        await room.slash(room.admin, "patchwork-admin allow-channel", channel=channel)
    await change(room, "delete_role", room.guild.id, role.id)
    await change(room, "delete_channel", gone.id)
    assert "role needed to play has been deleted" in text(await open_panel(room))
    for group in (Group.CHANNELS, Group.PEOPLE):
        shown = await open_form(room, group)
        assert str(role.id) not in str(shown.modal) and str(gone.id) not in str(shown.modal)
        saved = await room.submit(room.admin, shown)
    assert await settings(room) == ServerSettings(channels=(room.channel.id,))
    assert "⚠️" not in said(saved)


async def test_a_bad_answer_is_explained_and_the_others_are_saved(room):
    shown = await open_form(room, Group.CHANNELS)
    told = said(await room.submit(room.admin, shown, daily_time="7pm CST", threads=["on"]))
    assert "“7pm CST”" in told and "Do you mean “19:00 America/Chicago”" in told
    role = room.guild.create_role("boss")
    answers = {"max_games": "**x", "organiser_role": [role]}
    shown = await open_form(room, Group.PEOPLE)
    told = said(
        await room.submit(room.admin, shown, challenge_role=[room.guild.default_role], **answers)
    )
    assert r"“\*\*x” is not a whole number" in told and "never ping everyone" in told
    assert await settings(room) == ServerSettings(threads=True, organiser_role=role.id)


async def test_the_right_is_checked_at_every_tap_and_submit(room):
    await room.start()
    for kind in ACTIONS.values():
        if kind.__module__ == controls.__name__:
            control = kind(*[1] * len(kind._fields))
            assert "Manage Server" in said(await room.send_control(room.cat, str(control)))
    shown = await open_form(room, Group.LOOK)
    await change(
        room, "remove_member_role", room.guild.id, room.admin.id, room.guild.roles["admin"].id
    )
    assert "Manage Server" in said(await room.submit(room.admin, shown, theme=["midnight"]))
    assert await settings(room) == ServerSettings() and (await room.game()).live


async def test_home_leads_an_admin_to_the_panel_and_on_to_ending_a_game_and_a_reset(room):
    await room.start()
    assert "Manage server" not in buttons(answer(await room.slash(room.ann, "patchwork play")))
    page = answer(await room.slash(room.admin, "patchwork play"))
    for label in ("Manage server", "Live games", "Game 1", "Cancel", "Game 1"):
        page = await room.press(room.admin, label, page)
    assert "End this game" in text(page) and (await room.game()).live
    page = await room.press(room.admin, "Yes, end it", page)
    assert "An admin ended the game" in text(room.table)
    page = await room.press(room.admin, "Live games", page)
    assert "challenges: 0" in text(page) and not menus(page)
    await room.slash(room.admin, "patchwork-admin set", max_games=2)
    for label in ("Back", "Reset the settings", "Yes.*"):
        page = await room.press(room.admin, label, page)
    assert "Saved" in text(page) and await settings(room) == ServerSettings()


async def test_faults_that_the_panel_has_no_room_for_are_a_tap_away(room):
    denied = {room.env.bot.user: discord.PermissionOverwrite(create_public_threads=False)}
    channels = [room.guild.create_text_channel(f"c{n}", overwrites=denied) for n in range(6)]
    panel = await open_panel(room)
    assert text(panel).count("I lack: Create Public Threads") == 2
    page = await room.press(room.admin, "⚠️ Things to mend: 6", panel)
    shown = text(page) + text(await room.press(room.admin, "Next", page))
    assert all(channel.mention in shown for channel in channels)
