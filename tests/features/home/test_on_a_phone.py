"""Home fits one phone screen, however much there is to show."""

from unittest.mock import AsyncMock

import pytest

from bot.features.daily.rules import Progress
from bot.features.daily.service import Daily
from bot.game.model.settings import Reach
from tests.support.phone import SCREEN, phone
from tests.support.room import answer, buttons

pytestmark = pytest.mark.slow

TALLEST_LANGUAGE = "fr"


async def crowd(room, me):
    """They have played, are waited for in several games, are queued, and have much to join."""
    rivals = [room.member(f"Maximiliane Quiltmann {number}") for number in range(6)]
    terms = {"variant": "classic-2014", "clock": "15m+20s", "suggestions": False}
    await room.start(first=rivals[0], second=me)
    await room.both_move()
    await room.press(me, "Yes, resign", answer(await room.slash(me, "patchwork resign")))
    for rival in rivals:
        await room.slash(me, "patchwork challenge", opponent=rival, first="me", **terms)
        await room.click(rival, "Accept")
        await room.slash(rival, "patchwork challenge", **terms)
    await room.slash(room.admin, "patchwork-event create", name="Winter League", format="league")
    for who in (me, rivals[0], me):
        await room.send_control(who, "pw:queue:0:2")
        await room.env.advance_time(5)
    room.services.of(Daily).progress = AsyncMock(return_value=Progress(False, streak=100))


async def height(room, screen, who, control):
    await room.services.members.prefer(who.id, language=TALLEST_LANGUAGE)
    return await screen.height(who, answer(await room.send_control(who, f"pw:{control}")))


async def test_home_at_its_fullest_fits_a_phone(room):
    me = room.admin
    await crowd(room, me)
    await room.slash(me, "patchwork settings", quiet_hours="22-7", time_zone="Buenos Aires")
    shown = buttons(answer(await room.slash(me, "patchwork play")))
    assert {"Go there", "🔎 In the queue", "Join in (7)", "Rematch", "Events"} <= {*shown}
    async with phone(room) as screen:
        pages = "home", "inbox:0", "home-open:0", "settings"
        heights = [await height(room, screen, me, control) for control in pages]
        await room.services.members.note_reach(me.id, Reach.NO_SERVER)
        heights.append(await height(room, screen, me, "home"))
    assert min(heights) > 400 and max(heights) <= SCREEN, heights
