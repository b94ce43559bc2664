"""An event's tallest screens, in the tallest language."""

import pytest

from bot.features.tournaments.controls import OwnMatch, ShowRound, ShowStandings
from tests.support.phone import SCREEN, phone
from tests.support.room import answer, buttons, text
from tests.support.tournament_room import board, boss_and_crown, enter, organise

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("few_heartbeats")]

FULLEST = {
    "name": "The Great Midwinter Championship of the Quilting Circle 2027",
    "format": "swiss",
    "variant": "classic-2014",
    "clock": "15m+20s",
    "starts": "in 3 days",
    "repeat": "monthly",
    "rounds": 12,
    "rated": False,
    "suggestions": False,
}


async def test_the_fullest_pages_fit_with_the_longest_names(room, discord_in):
    boss, crown = boss_and_crown(room)
    discord_in("fr", room.guild)
    discord_in("de", boss)
    await organise(room, "create", boss, role=crown, **FULLEST)
    people = [room.member(f"Александра Константиновна Ива {number:02}") for number in range(16)]
    await enter(room, people)
    async with phone(room) as screen:
        heights = [await screen.height(boss, board(room))]
        await organise(room, "start")
        for winner in people[:4]:
            await room.env.advance_time(6)
            await organise(room, "result", player=winner, result="win")
        await room.env.advance_time(6)
        assert board(room).attachments
        heights.append(await screen.height(boss, board(room)))
        for page in (ShowStandings(1, 0, 0, 0), ShowRound(1, 0, 0, 0)):
            panel = answer(await room.send_control(boss, str(page)))
            heights.append(await screen.height(boss, panel))
    assert people[0].name in text(panel)
    assert min(heights) > 400 and max(heights) <= SCREEN, heights


async def test_a_seasons_pages_and_home_fit_with_the_longest_names(room, discord_in):
    boss, crown = boss_and_crown(room)
    people = [room.member(f"Александра Константиновна Ива {number:02}") for number in range(18)]
    me = people[8]
    discord_in("fr", room.guild, me)
    terms = FULLEST | {"format": "league", "clock": "24h"}
    del terms["rounds"]
    await organise(room, "create", boss, role=crown, **terms)
    await enter(room, people)
    async with phone(room) as screen:
        heights = [await screen.height(boss, board(room))]
        await organise(room, "start")
        for round_, winner in enumerate((me, me, people[7], people[0]), 1):
            await organise(room, "result", player=winner, result="win", round=round_)
        await room.env.advance_time(600)
        heights.append(await screen.height(boss, board(room)))
        for page in (OwnMatch(1), ShowStandings(1, 0, 0, 1), ShowRound(1, 0, 1, 0), "pw:home"):
            panel = answer(await room.send_control(me, str(page)))
            heights.append(await screen.height(me, panel))
    assert str(OwnMatch(1)) in str(buttons(panel))
    assert min(heights) > 300 and max(heights) <= SCREEN, heights
