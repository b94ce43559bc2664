import pytest

from bot.features.ratings.controls import ShowHistory
from bot.features.ratings.service import Standings
from bot.front.pages.control import OfGame, parse
from bot.front.pages.controls import Undo
from tests.support.positions import opening, random_game
from tests.support.room import Room, answer, buttons, said, text


async def admin(room, name, **options):
    return await room.slash(room.admin, f"patchwork-admin {name}", **options)


async def changes(room):
    return text(await room.press(room.admin, "Latest changes", answer(await admin(room, "show"))))


async def test_every_subcommand_checks_the_right_again_when_it_runs(room):
    await room.start()
    confirm = buttons(answer(await admin(room, "reset", what="ratings")))["Yes, reset ratings"]
    # A server may show the command to anyone.
    commands = {command.name: command for command in await room.env.bot.tree.fetch_commands()}
    room.guild.set_command_permissions(commands["patchwork-admin"], {room.cat: True})
    for name, options in {
        "show": {},
        "games": {},
        "end": {},
        "reset": {"what": "settings"},
        "set": {"threads": True},
        "allow-channel": {"channel": room.channel},
        "disallow-channel": {"channel": room.channel},
    }.items():
        result = await room.slash(room.cat, f"patchwork-admin {name}", **options)
        assert "Manage Server" in said(result)
    assert "Manage Server" in said(await room.send_control(room.cat, confirm["custom_id"]))
    assert "None yet" in await changes(room) and (await room.game()).live


async def test_settings_are_stored_recorded_and_apply_to_new_games_only(room):
    await room.start_at(opening(2))
    terms = {"variant": "express", "clock": "24h", "suggestions": False, "theme": "midnight"}
    await admin(room, "set", takebacks=False, ratings=False, **terms)
    await room.restart()
    assert "Express · 24 hours a turn" in said(await admin(room, "show"))
    assert "admin · Ratings: **off**" in await changes(room)
    await room.slash(room.ann, "pass")
    await room.more(room.ann, "Undo")
    assert "Classic · rated" in text(room.table) and "Allow" in buttons(room.table)
    room.channel = room.guild.create_text_channel("second")
    assert "Ratings are off" in said(await room.slash(room.ann, "patchwork challenge", rated=True))
    await room.slash(room.ann, "patchwork challenge", first="me")
    await room.click(room.bob, "Accept")
    assert "Express · unrated · 24 hours a turn · no suggestions" in text(room.table)
    assert (await room.game()).terms.theme == "midnight"
    game = await room.game()
    assert not game.terms.takebacks
    undo = str(Undo(game.id, game.turn.step))
    assert "Takebacks were off" in said(await room.send_control(room.ann, undo))


async def test_allowed_channels_and_their_threads(room):
    allowed = room.guild.create_text_channel("quilts")
    await admin(room, "allow-channel", channel=allowed)
    assert allowed.mention in said(await room.slash(room.ann, "patchwork challenge"))
    assert allowed.mention in said(await room.slash(room.ann, "patchwork solo"))
    assert "not on the list" in said(await admin(room, "disallow-channel", channel=room.channel))
    room.env.backend.create_thread(allowed.id, "side", room.ann.id)
    await room.env.settle()
    await room.ann.slash(allowed.threads[0], "patchwork challenge")
    assert "challenges anyone" in text(room.posts(allowed.threads[0])[0])
    assert "any channel" in said(await admin(room, "disallow-channel", channel=allowed))
    await room.start()


async def test_a_needed_role_binds_the_challenger_and_whoever_accepts(room):
    role = room.guild.create_role("quilter")
    dee = room.member("dee", roles=[role])
    await admin(room, "set", role=role)
    assert role.mention in said(await room.slash(room.ann, "patchwork challenge"))
    await room.slash(dee, "patchwork challenge")
    assert role.mention in said(await room.click(room.ann, "Accept"))
    await admin(room, "set", clear="role")
    await room.click(room.ann, "Accept")
    assert (await room.game()).live


async def test_live_games_for_each_player_are_limited(room):
    await admin(room, "set", max_games=1)
    await room.start()
    room.channel = room.guild.create_text_channel("second")
    assert "1 game at a time" in said(await room.slash(room.ann, "patchwork challenge"))
    await room.slash(room.cat, "patchwork challenge")
    assert "1 game at a time" in said(await room.click(room.bob, "Accept"))


async def test_results_are_posted_once_to_the_results_channel(room):
    results = room.guild.create_text_channel("results")
    await admin(room, "set", results_channel=results)
    await room.start_at(random_game("express", 1))
    await room.restart()
    await room.env.advance_time(60)
    await room.slash(room.cat, "board")
    [post] = room.posts(results)
    assert "wins" in text(post) and room.channel.mention in text(post)


async def test_an_admin_lists_games_and_ends_one_unrated(room):
    await room.start_at(random_game("express", 1), 6)
    assert f"**1** in {room.channel.mention}" in said(await admin(room, "games"))
    await admin(room, "end", game=1)
    assert "An admin ended the game" in text(room.table)
    assert "No rated games" in text((await room.slash(room.cat, "patchwork leaderboard")).response)
    assert "Ended game: **1**" in said(await admin(room, "show"))
    assert "is over" in said(await admin(room, "end", game=1))


@pytest.mark.parametrize("what", ["settings", "ratings"])
async def test_a_reset_waits_for_confirmation_and_resets_only_what_was_asked(room, what):
    await admin(room, "set", variant="express")
    await room.start_at(random_game("express", 1))

    async def left():
        board = await room.slash(room.cat, "patchwork leaderboard", variant="express")
        shown = said(await admin(room, "show"))
        return {"settings": "Express ·" in shown, "ratings": "ann **" in text(board.response)}

    await room.click(room.admin, "Cancel", answer(await admin(room, "reset", what=what)))
    assert all((await left()).values())
    await room.click(room.admin, "Yes.*", answer(await admin(room, "reset", what=what)))
    assert await left() == {"settings": True, "ratings": True} | {what: False}


async def test_one_server_never_sees_or_changes_anothers(room):
    await admin(room, "set", variant="express")
    await room.start_at(random_game("express", 1))
    controls = list(buttons(room.table).values())
    await room.slash(room.ann, "patchwork challenge", opponent=room.bob, first="me")
    controls += buttons(room.table).values()
    await room.click(room.bob, "Accept")
    controls += buttons(room.table).values()
    controls += buttons(answer(await room.click(room.ann, "More"))).values()
    await room.open_preview()
    controls += buttons(room.table).values()
    before = await room.game()

    other = Room(room.env, "Elsewhere")
    ann = other.guild.add_member(room.ann.user)
    ids = {control["custom_id"] for control in controls}
    for custom_id in (each for each in ids if isinstance(parse(each), OfGame)):
        await room.env.advance_time(5)
        assert "no such game" in said(await other.send_control(ann, custom_id))
    assert "no such game" in said(await admin(other, "end", game=2))
    assert "no such game" in said(await other.slash(ann, "patchwork export", game=1))
    assert "and challenges: 0" in said(await admin(other, "games"))
    assert "None here yet" in said(await other.send_control(ann, str(ShowHistory(ann.id, 0))))
    assert "No finished games" in said(await other.slash(ann, "patchwork stats"))
    assert "Classic · no clock" in said(await admin(other, "show"))
    await other.click(other.admin, "Yes.*", answer(await admin(other, "reset", what="ratings")))
    assert await room.services.of(Standings).leaderboard(room.guild.id, "express", 0, 1)
    assert (await room.game()).version == before.version


async def test_a_time_of_day_and_a_zone_are_shown_while_they_are_typed(room):
    async def suggested(command, option, typing):
        choices = await room.admin.autocomplete(room.channel, command, option, typing)
        return [choice["name"] for choice in choices]

    labels = await suggested("patchwork-admin set", "daily_time", "7pm CST")
    assert labels == ["19:00 America/Chicago", "19:00 America/Mexico City", "19:00 Asia/Shanghai"]
    asked = await room.slash(room.admin, "patchwork-admin set", daily_time="7pm CST")
    assert "Do you mean" in said(asked) and "Nothing changed" in said(asked)
    saved = await room.slash(room.admin, "patchwork-admin set", daily_time=labels[0])
    assert "**19:00 America/Chicago**" in said(saved)

    [hours] = await suggested("patchwork settings", "quiet_hours", "11-7am")
    [zone] = await suggested("patchwork settings", "time_zone", "new yo")
    assert (hours, zone) == ("23:00–07:00", "America/New York")
    await room.slash(room.admin, "patchwork settings", quiet_hours=hours, time_zone=zone)
    quiet = (await room.services.members.preferences(room.admin.id)).quiet_hours
    assert (quiet.start.hour, quiet.end.hour, quiet.zone) == (23, 7, "America/New_York")
    assert await suggested("patchwork settings", "quiet_hours", "23") == ["⚠ The end is missing."]
