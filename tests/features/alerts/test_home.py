"""Home warns only someone who has a game whose alerts don't arrive."""

import pytest

from bot.features.challenges.service import Challenges, Proposal
from bot.game.model.intent import Intent
from bot.game.model.seats import Open
from bot.game.model.settings import DirectAlerts, Reach
from tests.support.guests import GUEST
from tests.support.phone import SCREEN, phone
from tests.support.room import buttons, said, text


async def as_guests(room):
    challenges = room.services.of(Challenges)
    with room.env._bot_scope():
        made = await challenges.challenge(Intent(room.ann.id, None, 5), GUEST, Proposal(Open()))
        await challenges.accept(Intent(room.bob.id, None, 5, made.game.id), GUEST)


async def test_closed_direct_messages_matter_only_to_a_game_that_needs_them(room):
    await room.start()
    await room.services.members.note_reach(room.ann.id, Reach.CLOSED)
    await room.services.members.prefer(room.bob.id, direct_alerts=DirectAlerts.NEVER)
    assert "🔕" not in text(await room.home(room.ann)) + text(await room.home(room.bob))
    await as_guests(room)
    assert "alerts are off" in text(await room.home(room.bob))
    panel = await room.home(room.ann)
    assert "Allow my direct messages" in text(panel)
    assert "Alerts work" in text(await room.press(room.ann, "Test alerts", panel))
    assert "🔕" not in text(await room.home(room.ann))


async def test_pings_that_are_off_are_mentioned_once_a_game(room):
    await room.slash(room.bob, "patchwork settings", pings="never")
    assert "🔕" not in text(await room.home(room.bob))
    await room.slash(room.ann, "patchwork challenge", opponent=room.bob, first="opponent")
    assert "turned pings off" in said(await room.click(room.bob, "Accept"))
    assert not (await room.click(await room.mover(), "Pass.*")).followups
    assert "alerts are off" in text(await room.home(room.bob))


async def test_what_was_learnt_is_forgotten_for_good(room):
    members = room.services.members
    await room.start()
    await members.note_reach(room.ann.id, Reach.CLOSED)
    await room.services.forgetting.forget(room.ann.id)
    assert not await members.note_reach(room.ann.id, Reach.OPEN)
    assert (await members.preferences(room.ann.id)).reach is None


@pytest.mark.slow
async def test_the_warning_and_its_explanation_fit_a_phone(room, discord_in):
    discord_in("de", room.ann)
    await as_guests(room)
    await room.services.members.note_reach(room.ann.id, Reach.NO_SERVER)
    async with phone(room) as screen:
        panel = await room.home(room.ann)
        assert await screen.height(room.ann, panel) <= SCREEN
        room.env.inject_error("POST", "/channels/*/messages", status=403, code=50278)
        panel = await room.press(room.ann, "Hinweise testen", panel)
        assert "Auf einen Server einladen" in buttons(panel)
        assert await screen.height(room.ann, panel) <= SCREEN
