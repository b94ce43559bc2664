"""Manage: all that an organiser's commands do, by controls alone."""

import pytest

from bot.features.tournaments import controls
from bot.features.tournaments.rules.match import Ruling
from tests.support.room import answer, buttons, said, text
from tests.support.tournament_room import (
    begun,
    board,
    boss_and_crown,
    enter,
    manage,
    organise,
    organiser,
    signed_up,
    stored,
)

pytestmark = pytest.mark.usefixtures("few_heartbeats")


def offered(panel):
    return [label for label in buttons(panel) if label != "Close"]


def player(member):
    return [str(member.id)]


async def test_an_organiser_runs_an_event_from_its_board(room):
    dan = await organiser(room)
    await signed_up(room, starts="in 2 hours", format="swiss")
    assert "for organisers" in said(await room.click(room.ann, "Manage", board(room)))
    assert offered(await manage(room, dan)) == ["Postpone", "Cancel event"]
    for member in (room.ann, room.bob, room.cat, dan, room.admin):
        await room.click(member, "Join", board(room))
    panel = await manage(room, dan)
    before = (await stored(room)).starts_at
    await room.fill_in(dan, "Postpone", panel, time="1h30")
    tap = buttons(panel)["Add 1 hour 30 minutes"]["custom_id"]
    await dan.click(panel, custom_id=tap)
    assert "done already" in said(await room.send_control(dan, tap))
    assert (await stored(room)).starts_at == before + 5400
    await room.fill_in(dan, "Remove a player", panel, player=player(room.admin))
    assert "admin is out of" in text(await room.press(dan, "Yes, remove", panel))
    await room.click(dan, "Start now", panel)
    assert "with 4 players?" in text(panel) and (await stored(room)).signing_up
    assert "Each player gets 4 games. It can take 160 days." in text(panel)
    await room.click(dan, "Yes, start", panel)
    await room.env.advance_time(6)

    panel = await manage(room, dan)
    everything = ["Give more time", "Set a result", "Remove a player", "Export", "Cancel event"]
    assert offered(panel) == everything
    await room.fill_in(dan, "Give more time", panel)
    assert "in 2 games" in text(await room.press(dan, "Add 1 day", panel))
    await room.fill_in(dan, "Give more time", panel, time="2 dys", player=player(room.ann))
    assert "I don't understand" in text(panel)
    await room.fill_in(dan, "Change", panel)
    assert "2 dys" in text(panel)
    await room.fill_in(dan, "Change", panel, time="2 days")
    assert "each game of ann" in text(panel)
    assert "in 1 game" in text(await room.press(dan, "Add 2 days", panel))
    await room.fill_in(dan, "Set a result", panel, player=player(room.ann), result=["draw"])
    assert "is called off" in text(panel) and len((await stored(room)).open_matches) == 2
    assert "ann drew with cat" in text(await room.press(dan, "Yes, set it", panel))
    assert len(answer(await room.click(dan, "Export", panel)).attachments) == 3
    await room.click(dan, "Cancel event", panel)
    assert offered(await room.press(dan, "Keep it", panel)) == everything
    await room.click(dan, "Cancel event", panel)
    assert offered(await room.press(dan, "Yes, cancel it", panel)) == ["Export"]
    record = await room.services.store.servers.latest_changes(room.guild.id, 20)
    deeds = sorted(each.name.removeprefix("event-") for each in record if each.user_id == dan.id)
    assert deeds == ["cancel", "extend", "extend", "extend", "remove", "result", "start"]


async def test_an_earlier_rounds_result_is_set_from_home_after_the_end(room):
    admin = room.admin
    await begun(room, room.ann, room.bob, room.cat, format="knockout")
    for winner in (room.bob, room.ann):
        await organise(room, "result", player=winner, result="win")
    panel = await room.press(admin, "Events", await room.whole_home(admin))
    await room.click(admin, "1: Cup", panel)
    assert "ann is the champion" in text(panel) and offered(panel) == ["Set a result", "Export"]
    form = (await room.click(admin, "Set a result", panel)).modal
    assert [o["label"] for o in form["components"][1]["component"]["options"]] == ["Win", "Loss"]
    await room.fill_in(admin, "Set a result", panel, player=player(room.cat), round="2")
    assert "cat has no such match" in text(panel)
    await room.fill_in(admin, "Change", panel, round="one")
    assert "from 1 to 2" in text(panel)
    await room.fill_in(admin, "Change", panel, round="1")
    await room.click(admin, "Yes, set it", panel)
    assert "**cat** beat bob" in text(panel) and "bracket has moved on" in text(panel)


async def test_a_large_event_has_discords_own_menu_of_people(room):
    members = [room.member(f"player {number}") for number in range(26)]
    await signed_up(room)
    await enter(room, members)
    panel = await manage(room)
    refused = await room.fill_in(room.admin, "Remove a player", panel, player=[room.ann])
    assert "ann is not in that event" in said(refused)
    await room.fill_in(room.admin, "Remove a player", panel, player=[members[-1]])
    await room.click(room.admin, "Yes, remove", panel)
    assert len((await stored(room)).present) == 25


async def test_rights_are_checked_at_every_tap(room):
    boss, crown = boss_and_crown(room)
    dan = await organiser(room)
    await begun(room, dan, room.ann, who=boss, role=crown)
    before = await stored(room)
    assert offered(await manage(room, dan)) == ["Give more time", "Export", "Cancel event"]
    deciding = (
        controls.ConfirmRemoval(1, room.ann.id),
        controls.ConfirmRuling(1, 1, dan.id, Ruling.WIN, 1),
    )
    for control in deciding:
        assert "champion's role" in said(await room.send_control(dan, str(control)))
    others = (
        controls.ConfirmStart(1),
        controls.ConfirmPostponement(1, 2, 60),
        controls.ConfirmExtension(1, 3, 60, 0),
        controls.ExportEvent(1),
    )
    elsewhere = type(room)(room.env, "Others")
    for control in map(str, (*deciding, *others)):
        assert "for organisers" in said(await room.send_control(room.ann, control))
        assert "no such event" in said(await elsewhere.send_control(elsewhere.admin, control))
    await room.send_control(dan, str(controls.ConfirmExtension(1, 4, 31 * 86400, 0)))
    assert await stored(room) == before
