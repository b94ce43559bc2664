"""Home, as a member uses it."""

import discord
import pytest

from bot.features.home.controls import PlayComputer
from bot.features.home.rules import Wish
from bot.game.model.pace import DAY, Pace
from bot.game.model.seats import Computer, Open
from bot.game.words import names
from tests.support.room import answer, buttons, parts, said, text
from tests.support.walking import control


async def pick(who, panel, person):
    picker = next(part for part in parts(panel) if part["type"] == 5)
    return await who.select(panel, [person], custom_id=picker["custom_id"])


async def resign(room, who):
    await room.press(who, "Yes, resign", answer(await room.slash(who, "patchwork resign")))


async def test_a_first_visit_offers_three_things_and_a_way_to_the_rest(room):
    panel = await room.home(room.ann)
    assert [*buttons(panel)] == ["Learn", "Play the computer", "Play a friend", "Everything else"]
    assert len(panel.attachments) == 1
    whole = await room.press(room.ann, "Everything else", panel)
    assert whole.id == panel.id and not whole.attachments
    assert {"Anyone", "Today's deal", "Learn", "Profile", "Settings", "Rules"} <= {*buttons(whole)}


async def test_a_friend_is_challenged_from_a_first_visit_with_nothing_typed(room):
    panel = await room.press(room.ann, "Play a friend", await room.home(room.ann))
    await pick(room.ann, panel, room.bob)
    assert Open(room.bob.id) in (await room.game()).seats and room.pinged() == [[room.bob.id]]
    theirs = await room.home(room.bob)
    assert text(theirs).startswith("**Challenge for you**") and "Learn" in buttons(theirs)
    assert buttons(theirs)["Go there"]["url"].endswith(f"/{room.table.id}")


async def test_picking_oneself_or_another_bot_starts_nothing(room):
    other = room.guild.add_member(room.env.create_user("robot", bot=True))
    assert "play yourself" in said(await pick(room.ann, await room.whole_home(room.ann), room.ann))
    assert "Other bots" in said(await pick(room.ann, await room.whole_home(room.ann), other))
    assert not room.posts()


async def test_the_form_s_terms_are_shown_used_and_remembered(room):
    panel = await room.whole_home(room.ann)
    chosen = {"variant": ["express"], "clock": ["10m"], "first": ["me"], "level": ["4"]}
    await room.fill_in(room.ann, "Change terms", panel, options=[], **chosen)
    terms = "**New game**\n-# Express · unrated · 10 minutes a turn · no suggestions"
    assert f"{terms} · you start" in text(panel) and "Computer (level 4)" in buttons(panel)
    await room.click(room.ann, "Anyone", panel)
    game = await room.game()
    assert (game.position.variant.name, game.terms.pace) == ("express", Pace.TEN_MINUTES)
    assert (game.terms.rated, game.terms.suggestions, game.origin.seat) == (False, False, 0)
    await room.restart()
    assert f"{terms}\n" in text(await room.home(room.ann))
    assert "**New game**\n-# Classic · rated\n" in text(await room.whole_home(room.bob))


async def test_a_game_against_the_computer_keeps_the_clock_for_people(room):
    await room.slash(room.ann, "patchwork challenge", clock="24h")
    await room.slash(room.ann, "patchwork solo", level="2", variant="express")
    await resign(room, room.ann)
    panel = await room.home(room.ann)
    assert "**New game**\n-# Express · rated · 24 hours a turn" in text(panel)
    await room.click(room.ann, r"Computer \(level 2\)", panel)
    game = await room.game()
    assert game.live and Computer("2") in game.seats and game.terms.pace is Pace.NONE


async def test_ratings_that_were_turned_off_meanwhile_refuse_no_game(room):
    panel = await room.whole_home(room.ann)
    await room.slash(room.admin, "patchwork-admin set", ratings=False)
    await room.click(room.ann, "Anyone", panel)
    assert not (await room.game()).terms.rated


@pytest.mark.parametrize("variant", names.VARIANTS)
@pytest.mark.parametrize("clock", names.CLOCKS)
def test_a_control_carries_any_terms(variant, clock):
    wish = Wish(variant=variant, pace=Pace(clock), rated=True, suggestions=False, level=10, seat=1)
    assert PlayComputer.of(wish).wish == wish


async def test_forged_terms_start_nothing(room):
    for forged in (
        "play-computer:9:0:0:1:0:0:0",
        "play-computer:0:0:0:b:0:0:0",
        "play-person:0:0:0:1:0:0:0:5",
    ):
        assert "don't know that control" in said(await room.send_control(room.ann, f"pw:{forged}"))
    assert not room.posts()


async def test_the_last_game_can_be_reviewed_and_played_again(room):
    await room.start("express")
    await room.both_move()
    await resign(room, room.bob)
    panel = await room.home(room.ann)
    assert "Last game: **Won" in text(panel) and "Learn" not in buttons(panel)
    assert buttons(panel)["Review"]["custom_id"] == buttons(room.table)["Review"]["custom_id"]
    await room.click(room.ann, "Rematch", panel)
    assert (await room.game()).seats[0] == Open(room.bob.id)


async def test_only_challenges_that_one_could_see_and_accept_are_listed(room):
    hidden = {room.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden[room.admin] = discord.PermissionOverwrite(view_channel=True)
    staff = room.guild.create_text_channel("staff", overwrites=hidden)
    await room.admin.slash(staff, "patchwork challenge")
    await room.slash(room.bob, "patchwork challenge", opponent=room.cat)
    await room.slash(room.ann, "patchwork challenge")
    await room.slash(room.cat, "patchwork challenge")
    panel = await room.home(room.ann)
    assert text(panel).count("challenges anyone") == 1 and f"/{room.table.id})" in text(panel)
    listed = await room.press(room.ann, r"Join in \(1\)", panel)
    assert "cat [challenges anyone]" in text(listed)


async def test_in_direct_messages_home_offers_no_challenge_that_nobody_would_see(room):
    ann = room.ann.user
    panel = (await ann.slash("patchwork play")).response
    friend = await room.press(ann, "Play a friend", panel)
    assert "nobody would see" in text(friend)
    whole = await room.press(ann, "Home", friend)
    assert "Anyone" not in buttons(whole) and 5 not in {part["type"] for part in parts(whole)}


async def test_every_control_of_home_leads_somewhere(room):
    await room.slash(room.admin, "patchwork challenge")
    await room.slash(room.bob, "patchwork challenge")
    labels = [*buttons(await room.home(room.admin))]
    assert len(labels) > 10
    for label in labels:
        panel = await room.home(room.admin)
        if not label.startswith(("Anyone", "Computer", "Today")):
            before = text(panel)
            result = await room.admin.click(panel, custom_id=buttons(panel)[label]["custom_id"])
            assert result.modal or text(result.response) != before, label
            assert result.modal or "don't know" not in text(result.response), label


async def test_a_restart_brings_no_welcome(room):
    await room.restart()
    assert not room.posts()
    await room.invite()
    await room.restart(down_for=3600)
    assert len(room.posts()) == 1 and "Set up" in buttons(room.table)


@pytest.mark.usefixtures("few_heartbeats")
async def test_the_streak_stands_until_today_s_deal_has_been_missed(room):
    table = answer(await room.slash(room.ann, "patchwork daily"))
    while wanted := control(table, "sew|pass"):
        await room.env.advance_time(1)
        await room.ann.click(table, custom_id=wanted["custom_id"])
    for state in ("🔥 Streak: 1 day ✅", "🔥 Streak: 1 day", "**Today's deal** awaits"):
        panel = await room.home(room.ann)
        assert text(panel).endswith(state)
        await room.env.advance_time(DAY)
