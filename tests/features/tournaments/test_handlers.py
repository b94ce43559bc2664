"""Events and corrections, as organisers and players meet them."""

import csv
import io
import re
import subprocess
import sys
from datetime import UTC, datetime

import discord
import openpyxl
import pytest

from bot.features.corrections.controls import ConfirmCorrection
from bot.features.ratings.controls import ShowHistory
from bot.features.tournaments.controls import (
    ConfirmCancel,
    JoinTournament,
    OwnMatch,
    ShowRound,
)
from bot.features.tournaments.handlers.commands import group
from bot.features.tournaments.pages import exports
from bot.features.tournaments.service.tournaments import Tournaments
from engine import records
from tests.support.room import answer, buttons, said, text
from tests.support.tournament_room import (
    begun,
    board,
    enter,
    in_thread,
    organise,
    show_commands_to_everyone,
    signed_up,
)

pytestmark = pytest.mark.usefixtures("few_heartbeats")

EVIL = "@everyone **x** <@!1> [a](https://b.c)"


@pytest.mark.slow
async def test_from_two_commands_to_a_champion(room):
    hall = room.channel
    await begun(room, room.ann, room.bob)
    assert "⏳ ann vs bob · [game 1](" in text(board(room))
    await in_thread(room)
    assert f"/{room.channel.id})" in said(
        await room.click(room.ann, "My division", room.posts(hall)[0])
    )
    assert [users for users in room.pinged() if users] == [[room.ann.id, room.bob.id]]
    assert "🏆 Cup · Round 1 · first of two games" in text(room.table)
    assert "Undo" not in buttons(answer(await room.click(room.ann, "More")))
    await room.play_out()
    assert "The second game follows here" in text(room.table)
    assert not {"Rematch", "Review"} & buttons(room.table).keys()
    await room.env.advance_time(3)
    assert re.search(r"second game · (🔶|🔵) leads by \d+", text(room.table))
    await room.click(await room.mover(), "Pass.*")
    await room.play_out()
    winner = re.search(r"\*\*. (\w+) wins the match\*\* by (\d+)", text(room.table))
    await room.env.advance_time(5)
    room.channel = hall
    assert f"**{winner[1]} is the champion.**" in text(board(room))
    assert f" by {winner[2]} · [games 1 and 2]" in text(board(room))
    champion = getattr(room, winner[1])
    assert room.pinged()[-1] == [champion.id] and room.posts()[-1].attachments
    assert "**1 event won** · Cup" in said(await room.slash(champion, "patchwork stats"))


async def test_a_start_time_is_shown_as_understood_and_a_quick_event_has_a_check_in(room):
    assert "can't tell when" in said(
        await organise(room, "create", name="A", format="swiss", starts="x")
    )
    assert room.posts() == []
    await signed_up(room, room.ann, room.bob, room.cat, starts="in 20 minutes", clock="2m")
    at = int(re.search(r"<t:(\d+):F>", text(board(room)))[1])
    assert at - board(room).created_at.timestamp() == pytest.approx(1200, abs=5)
    assert list(buttons(board(room))) == ["Join", "Leave", "Manage"]
    await room.env.advance_time(5 * 60)
    assert room.pinged()[-1] == [room.ann.id, room.bob.id, room.cat.id]
    for member in (room.ann, room.cat):
        assert "checked in" in said(await room.click(member, "Check in"))
    await organise(room, "extend", time="2 minutes")
    await room.env.advance_time(3)
    assert "has put off **Cup**" in text(room.posts()[-1]) and len(room.pinged()[-1]) == 3
    await room.env.advance_time(17 * 60 + 5)
    assert "ann vs cat" in text(board(room)).replace("cat vs ann", "ann vs cat")
    assert "has begun" in said(await room.send_control(room.bob, str(JoinTournament(1))))


async def test_in_a_matchs_thread_commands_mean_its_own_event(room):
    hall = room.channel
    await begun(room, room.ann, room.bob, room.cat, clock="10m")
    assert "ann sits this round out" in text(board(room))
    await organise(room, "create", name="Later", format="swiss")
    await in_thread(room)
    assert "1 game is put off" in said(await organise(room, "extend", time="1h"))
    await room.env.advance_time(3)
    assert "An organiser has given more time" in text(room.table)
    await room.click(
        room.bob, "Yes, resign", answer(await room.slash(room.bob, "patchwork resign"))
    )
    room.channel = hall
    options = {"game": 1, "action": "reverse", "reason": "A slip"}
    question = answer(await room.slash(room.admin, "patchwork-admin correct", **options))
    await room.click(room.admin, "Yes, reverse it", question)
    await room.env.advance_time(3)
    first = await room.send_control(room.ann, str(ShowRound(1, 0, 1, 0)))
    assert "**bob** beat cat, by an admin's correction" in said(first)
    assert "`2` Later or `1` Cup" in said(await organise(room, "cancel"))
    assert "Cancel **Later**?" in said(await organise(room, "cancel", event="2"))


async def test_leaving_is_free_before_the_start_and_asked_about_after_it(room):
    await signed_up(room, room.ann, room.bob, room.cat, room.ann)
    assert "3 have joined" in text(board(room))
    assert "You have left" in said(await room.click(room.cat, "Leave", board(room)))
    assert "You haven't joined" in said(await room.click(room.cat, "Leave", board(room)))
    await room.click(room.cat, "Join", board(room))
    await organise(room, "remove", player=room.cat)
    assert "can't join it again" in said(await room.click(room.cat, "Join", board(room)))
    assert "2 players" in said(await organise(room, "start"))
    await room.env.advance_time(3)
    question = answer(await room.click(room.ann, "Leave", board(room)))
    await room.env.advance_time(3)
    assert "⏳" in text(board(room))
    await room.click(room.ann, "Yes, leave", question)
    await room.env.advance_time(5)
    assert "**bob** has a walkover against ann" in text(board(room))


async def test_someone_without_the_right_can_change_nothing(room):
    await begun(room, room.ann, room.bob)
    show_commands_to_everyone(room)
    before = await room.services.of(Tournaments).load(1)
    options = {
        "create": {"name": "Mine", "format": "league"},
        "remove": {"player": room.bob},
        "extend": {"time": "1h"},
        "result": {"player": room.ann, "result": "win"},
    }
    for command in group.commands:
        refused = await organise(room, command.name, room.ann, **options.get(command.name, {}))
        assert "Manage Server" in said(refused), command.name
    elsewhere = type(room)(room.env, "Others")
    cancel, join = str(ConfirmCancel(1)), str(JoinTournament(1))
    assert "Manage Server" in said(await room.send_control(room.ann, cancel))
    for control in (cancel, join, str(ShowRound(1, 0, 0, 0)), str(OwnMatch(1))):
        assert "no such event" in said(await elsewhere.send_control(elsewhere.admin, control))
    assert "no such event" in said(await organise(elsewhere, "cancel", event="1"))
    assert await room.services.of(Tournaments).load(1) == before

    role = room.guild.create_role("organisers")
    dan = room.member("dan", roles=[role])
    await room.slash(room.admin, "patchwork-admin set", organiser_role=role)
    assert "Manage Server" in said(await room.send_control(dan, str(ConfirmCorrection(1))))
    assert "is put off" in said(await organise(room, "extend", dan, time="2 days"))
    await room.click(
        dan, "Yes, cancel it", answer(await organise(room, "cancel", dan, event="cup"))
    )
    await room.env.advance_time(5)
    assert "has cancelled **Cup**" in text(board(room))
    assert room.pinged().count([room.ann.id, room.bob.id]) == 2  # for their match, and now
    assert "dan · Cancelled event: **1**" in said(
        await room.slash(room.admin, "patchwork-admin show")
    )


async def test_an_organiser_cannot_pick_who_gets_a_role_that_they_could_not_give(room):
    rights = discord.Permissions(manage_guild=True, manage_roles=True)
    top = room.guild.create_role("top", permissions=rights)
    helpers, crown = room.guild.create_role("helpers"), room.guild.create_role("champion")
    boss, dan = room.member("boss", roles=[top]), room.member("dan", roles=[helpers])
    await room.slash(boss, "patchwork-admin set", organiser_role=helpers)
    show_commands_to_everyone(room)
    await signed_up(room, dan, room.ann, who=boss, role=crown)
    assert "has begun" in said(await organise(room, "start", dan))
    assert "role" in said(await organise(room, "result", dan, player=dan, result="win"))
    assert "role" in said(await organise(room, "remove", dan, player=room.ann))
    assert (await room.services.of(Tournaments).load(1)).champion is None
    assert "is out of" in said(await organise(room, "remove", boss, player=dan))


async def test_the_export_is_safe_in_a_spreadsheet_and_no_name_is_markup(room):
    members = [room.member(name) for name in ("=1+1", "-Zoë", "a;@SUM(1)")]
    await begun(room, *members, name=EVIL, legs=1)
    which = said(await organise(room, "result", player=members[2], result="win"))
    assert re.search(r"name the round as well:\n- 1, against .*Zoë\n- 2, against .*1$", which)
    await organise(room, "result", player=members[2], result="win", round=1)
    await room.env.advance_time(6)
    await organise(room, "result", player=members[0], result="draw", round=2)
    await room.env.advance_time(6)
    shown = [text(m) for place in (room.channel, *room.channel.threads) for m in room.posts(place)]
    assert not any(bad in each for each in shown for bad in ("@everyone", "**x**", "<@!1>", "[a]("))
    table, games, _ = [
        await file.read() for file in answer(await organise(room, "export")).attachments
    ]
    rows = list(csv.DictReader(table.decode("utf-8-sig").splitlines()))
    assert [(r["rank"], r["user_id"], r["name"], r["points"]) for r in rows] == [
        ("1", f"'{members[2].id}", "a;'@SUM(1)", "1.5"),
        ("2", f"'{members[0].id}", "'=1+1", "0.5"),
        ("3", f"'{members[1].id}", "'-Zoë", "0"),
    ]
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row.values())
    assert [each.headers["round"] for each in records.read(games.decode())] == ["1", "2", "3"]


async def test_the_workbook_has_numbers_as_numbers_and_names_as_text(room):
    names = ["007", "3-1", "=1+1", "{=1+1}", "https://a.b", "山田", "_x0041_", "<r>&</r>"]
    members = [room.member(name) for name in names]
    await begun(room, *members, legs=1)
    await organise(room, "result", player=members[0], result="draw", round=1)
    *_, file = answer(await organise(room, "export")).attachments
    assert file.filename == "event-1-standings.xlsx"
    header, *lines = openpyxl.load_workbook(io.BytesIO(await file.read())).active.rows
    rows = [{key.value: cell for key, cell in zip(header, line, strict=True)} for line in lines]
    by_id = {row["user_id"].value: row for row in rows}
    shown = [by_id[str(member.id)]["name"] for member in members]
    assert {cell.data_type for cell in shown} == {"s"}
    assert [cell.value for cell in shown] == names
    assert [row["points"].value for row in rows] == [0.5, 0.5, 0, 0, 0, 0, 0, 0]
    assert [row["rank"].value for row in rows] == [1, 2, 3, 4] * 2
    assert [row["division"].value for row in rows] == [1] * 4 + [2] * 4

    event = await room.services.of(Tournaments).load(1)
    odd = exports.workbook(event, {members[0].id: ("a\0\x07\x1b\uffffz",)})
    cells = [line[3] for line in openpyxl.load_workbook(io.BytesIO(odd)).active.values]
    assert any(re.fullmatch("a.+z", cell or "") for cell in cells)


@pytest.mark.slow
def test_the_workbooks_library_is_not_loaded_until_an_export():
    program = (
        "import sys, bot.features.tournaments.pages.exports; sys.exit('xlsxwriter' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


async def suggested(room, command, option, typing):
    return await room.admin.autocomplete(room.channel, command, option, typing)


async def start_of(room, starts):
    """In UTC, or else the refusal."""
    reply = said(await organise(room, "create", name="Cup", format="league", starts=starts))
    stamp = re.search(r"<t:(\d+):F>", reply)
    return f"{datetime.fromtimestamp(int(stamp[1]), UTC):%m-%d %H:%M}" if stamp else reply


@pytest.mark.parametrize(
    ("code", "typing", "label"),
    [
        ("en-US", "tomorrow evening at 8", "Fri, 2 Jan 2026 20:00 Europe/Berlin"),
        ("de", "Freitag 20 Uhr MEZ", "Fr., 2. Jan. 2026 20:00 Europe/Berlin"),
        ("ja", "金曜の午後８時", "2026年1月2日(金) 20:00 Europe/Berlin"),
    ],
)
async def test_a_start_is_shown_while_it_is_typed(room, discord_in, code, typing, label):
    await room.slash(room.admin, "patchwork-admin set", daily_time="9:00 Berlin")
    discord_in(code, room.admin)
    [choice] = await suggested(room, "patchwork-event create", "starts", typing)
    assert choice["name"] == label
    for sent in (typing, choice["name"], choice["value"]):
        assert await start_of(room, sent) == "01-02 19:00"
    assert (await room.services.of(Tournaments).load(3)).plan.zone == "Europe/Berlin"


async def test_an_unclear_start_is_asked_about_and_a_wrong_one_explained(room, discord_in):
    discord_in("de", room.admin)
    early, late = await suggested(room, "patchwork-event create", "starts", "morgen halb 8")
    question = await start_of(room, "morgen halb 8")
    assert f"Meinst du „{early['name']}“ oder „{late['name']}“?" in question
    [why] = await suggested(room, "patchwork-event create", "starts", "Freitag 5.1. 20 Uhr")
    assert why["name"] == "⚠ Tag und Datum passen nicht zusammen: Mo., 5. Jan. 2026."
    assert "passen nicht zusammen" in await start_of(room, why["value"])
    assert "nichts erstellt" in await start_of(room, why["name"])
    assert "„\\*" in await start_of(room, "**@everyone**")
    assert room.posts() == []
    assert await start_of(room, late["value"]) == "01-02 19:30"


async def test_more_time_is_shown_while_it_is_typed(room, discord_in):
    await start_of(room, "tomorrow 18:00")
    discord_in("ja", room.admin)
    [choice] = await suggested(room, "patchwork-event extend", "time", "１時間半")
    assert choice["name"] == "1 時間 30 分"
    before = (await room.services.of(Tournaments).load(1)).starts_at
    for sent in ("１時間半", choice["name"], choice["value"]):
        await organise(room, "extend", time=sent)
    assert (await room.services.of(Tournaments).load(1)).starts_at == before + 3 * 5400
    assert await suggested(room, "patchwork-event extend", "time", " ") == []


@pytest.mark.parametrize("kind", ["league", "knockout"])
async def test_a_large_event_has_pages(room, kind):
    members = [room.member(f"player {n} " + "*" * 20) for n in range(40)]
    await organise(room, "create", name="Big", format=kind, clock="10m")
    await enter(room, members)
    await organise(room, "start")
    await room.env.advance_time(6)
    panel, pages = answer(await room.click(room.ann, "All rounds", board(room))), []
    while pages.append(text(panel)) or not buttons(panel)["Next"]["disabled"]:
        panel = await room.press(room.ann, "Next", panel)
    assert len(pages) == {"league": 5, "knockout": 8}[kind]
    assert sum(page.count("\n- ") for page in pages) == {"league": 20, "knockout": 32}[kind]
    panel = await room.press(room.ann, "Standings", panel)
    assert f"{len(pages)}/{len(pages)}" in text(panel) and panel.attachments
    assert ("**40.** player 39" in text(panel)) == (kind == "league")


async def test_a_correction_is_confirmed_told_and_recorded(room):
    results = room.guild.create_text_channel("results")
    await room.slash(room.admin, "patchwork-admin set", results_channel=results)
    await room.start()
    await room.both_move()
    await room.click(
        room.ann, "Yes, resign", answer(await room.slash(room.ann, "patchwork resign"))
    )
    options = {"game": 1, "action": "reverse", "reason": EVIL}
    question = answer(await room.slash(room.admin, "patchwork-admin correct", **options))
    assert "🔶 ann will be the winner" in text(question) and "bob wins" in text(room.table)
    await room.click(room.admin, "Yes, reverse it", question)
    await room.env.advance_time(3)
    assert "ann wins**, by an admin's correction" in text(room.table)
    assert "ann: rating 1500 → 1579" in text(room.table)
    assert "ann wins" in text(room.posts(results)[0])
    assert room.pinged()[-1] == [room.ann.id, room.bob.id]
    assert "Reason: @\u200beveryone \\*\\*x" in text(room.pings[-1])
    history = said(await room.send_control(room.ann, str(ShowHistory(room.ann.id, 0))))
    assert "**Won** against bob" in history and "rated, +79" in history and "corrected" in history
    assert "admin · Reversed game: **1 · @" in said(
        await room.slash(room.admin, "patchwork-admin show")
    )
    assert (await room.exported()).headers["correction"] == "reverse"
