"""Nobody is pinged while they look at the board, and nobody loses a ping by it."""

import asyncio

import pytest

from bot.features.board.rules import LOOK_LASTS
from bot.features.board.web import audience
from bot.game.model.outbox import DELIVER_WITHIN
from tests.support.positions import random_game
from tests.support.room import buttons, text


@pytest.fixture(autouse=True)
def quick_ticks(monkeypatch):
    monkeypatch.setattr(audience, "_TICK", 0.01)


async def noted(room, *, looking):
    game = await room.game()
    async with asyncio.timeout(10):
        while True:
            with room.env._bot_scope():
                until = await room.services.alerts._ping_waits(game, 1)
            if bool(until) == looking:
                return
            await asyncio.sleep(0.01)


def pings(room):
    return [each for each in room.posts() if "your turn" in each.content]


@pytest.mark.parametrize("leaving", ["hidden", "closed"])
async def test_a_ping_waits_until_its_player_has_left(room, boards, leaving):
    await room.slash(room.bob, "patchwork settings", pings="always")
    await room.start()
    bob = await boards.of(room.bob)
    await bob.look()
    await noted(room, looking=True)
    await room.slash(room.ann, "pass")
    await room.env.advance_time(LOOK_LASTS / 3)
    assert not pings(room)
    await (bob.look(visible=False) if leaving == "hidden" else bob.close())
    await noted(room, looking=False)
    await room.env.advance_time(LOOK_LASTS)
    [ping] = pings(room)
    assert buttons(ping)["Open board"]["url"] == str(bob.url.with_fragment(None))


async def test_a_move_on_the_board_drops_the_ping_and_calls_the_opponent(room, boards):
    for who in (room.ann, room.bob):
        await room.slash(who, "patchwork settings", pings="always")
    await room.start()
    bob = await boards.of(room.bob)
    await bob.look()
    await noted(room, looking=True)
    await room.slash(room.ann, "pass")
    await bob.until(lambda: bob.state["choices"])
    await bob.do("pass")
    await room.env.advance_time(3 * LOOK_LASTS)
    assert [room.bob.id] not in room.pinged()[1:] and room.ann.mention in pings(room)[0].content
    assert not buttons(pings(room)[0]), "she has no browser that a link would do for"


@pytest.mark.parametrize(("looking", "charged"), [(True, DELIVER_WITHIN), (False, 0)])
async def test_a_late_table_gives_time_back_only_to_someone_who_had_no_board(
    room, boards, monkeypatch, looking, charged
):
    await room.start_at(random_game("classic", 1), 0, clock="10m")
    ann, bob = await boards.both()
    await bob.look(visible=looking)
    await noted(room, looking=looking)
    monkeypatch.setattr("bot.front.transport.budget._FOLLOWING_BELOW", 0)
    await ann.do("pass")
    assert "passed" not in text(room.table)
    await room.env.advance_time(DELIVER_WITHIN + 0.5)
    assert "passed" in text(room.table)
    await bob.close()
    await bob.open()
    assert bob.state["clock"]["left"][1] == pytest.approx(600 - charged, abs=1.5)
