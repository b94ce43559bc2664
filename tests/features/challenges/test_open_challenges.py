"""Challenges that wait: how long, and how they end."""

import pytest

from bot.game.model.pace import DAY
from tests.support.positions import random_game
from tests.support.room import answer, buttons, text


@pytest.mark.slow
@pytest.mark.parametrize("clock", ["none", "24h", "5d+12h"])
@pytest.mark.usefixtures("few_heartbeats")
async def test_a_slow_challenge_outlasts_three_days_and_holds_no_channel(room, clock):
    await room.slash(room.ann, "patchwork challenge", clock=clock)
    challenge = room.table
    await room.start(first=room.bob, second=room.cat)
    await room.more(room.bob, "Abort")
    await room.restart(down_for=0)
    await room.env.advance_time(3 * DAY + 60)
    await room.click(room.cat, "Accept", challenge)
    assert "to move" in text(room.table) and "ann" in text(room.table)


@pytest.mark.parametrize("how", ["Decline", "Withdraw"])
async def test_a_challenger_can_take_it_back_with_either_control(room, how):
    await room.slash(room.ann, "patchwork challenge", opponent=room.bob)
    await room.click(room.ann, how)
    assert "was withdrawn" in text(room.table)


async def test_a_challenge_to_someone_who_is_forgotten_is_closed(room):
    await room.slash(room.ann, "patchwork challenge", opponent=room.bob)
    await room.click(room.bob, "Yes.*", answer(await room.slash(room.bob, "patchwork forget-me")))
    assert "from ann is closed" in text(room.table) and [*buttons(room.table)] == ["Play"]


async def test_a_rematch_accepts_no_challenge_on_other_terms(room):
    await room.start_at(random_game("classic", 1), rated=False)
    final = room.table
    await room.slash(
        room.bob, "patchwork challenge", opponent=room.ann, variant="express", first="me"
    )
    await room.click(room.ann, "Rematch", final)
    assert "ann challenges" in text(room.table) and "Classic · unrated" in text(room.table)
    assert sum("Accept" in buttons(each) for each in room.posts()) == 2


async def test_an_aborted_game_and_the_history_say_what_was_rated(room):
    await room.start_at(random_game("express", 1))
    await room.start()
    await room.slash(room.ann, "pass")
    assert "Classic · rated" in text(room.table)
    await room.more(room.ann, "Abort")
    assert "Classic · unrated" in text(room.table)
    history = text(await room.past_games(room.ann))
    assert "Classic · unrated" in history and "Express · rated, " in history
