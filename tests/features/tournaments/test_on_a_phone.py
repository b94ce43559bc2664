"""An event's tallest screens, in the tallest language."""

import pytest

from tests.support.phone import SCREEN, phone
from tests.support.tournament_room import board, boss_and_crown, enter, organise

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("few_heartbeats")]

FULLEST = {
    "name": "The Great Midwinter Championship of the Quilting Circle 2027",
    "format": "swiss",
    "variant": "classic-2014",
    "clock": "15m+20s",
    "starts": "in 3 days",
    "repeat": "weekly",
    "rounds": 12,
    "rated": False,
    "suggestions": False,
}


async def test_the_fullest_sign_up_and_board_fit(room, discord_in):
    boss, crown = boss_and_crown(room)
    discord_in("fr", room.guild)
    await organise(room, "create", boss, role=crown, **FULLEST)
    await enter(room, [room.member(f"Александра {number}") for number in range(20)])
    async with phone(room) as screen:
        assert await screen.height(boss, board(room)) <= SCREEN
        await organise(room, "start")
        await room.env.advance_time(3)
        assert board(room).attachments and await screen.height(boss, board(room)) <= SCREEN
