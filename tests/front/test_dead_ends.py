"""No screen leads nowhere, hides what has happened, or says what is not so."""

from dataclasses import replace

import pytest

from bot.model.history import History
from bot.model.plan import Plan, Planned
from engine.moves import Pass
from engine.squares import parse
from tests.front.room import alt, answer, buttons, text
from tests.front.test_planning import board, lay
from tests.positions import buy, opening

# An L of three (cost 1, time 3), a domino (2, 1), and a patch with income (3, 2, income 1).
OPENING = opening(2, 1, 6)
SKIPS_THE_L = buy(1, "a1 b1")


class TestAPatchThatIsPassedOver:
    @pytest.fixture
    async def room(self, room):
        await room.start_at(OPENING)
        return room

    @pytest.mark.parametrize("planner", ["bob", "ann"])
    async def test_it_leaves_the_plan_with_one_notice_and_frees_its_squares(self, room, planner):
        who = getattr(room, planner)
        panel = await board(room, who)
        await lay(room, who, panel, 1, "h8 i8 h9")
        await room.type_move(SKIPS_THE_L)
        await room.restart()
        await room.click(who, "Refresh", panel)
        assert "Passed over: a patch of your plan (cost 1, time 3, income 0)" in text(panel)
        assert "Patch 32 →" not in text(panel)
        assert "lies on" not in alt(panel)
        await room.click(who, "Refresh", panel)
        assert "Passed over" not in text(panel)

    async def test_the_rest_of_the_plan_stays(self, room):
        panel = await board(room, room.bob)
        await lay(room, room.bob, panel, 1)
        await lay(room, room.bob, panel, 3)
        await room.type_move(SKIPS_THE_L)
        await room.click(room.bob, "Refresh", panel)
        assert alt(panel).count("lies on") == 1
        assert "Patch 1 lies on" in alt(panel)

    async def test_it_can_be_planned_for_its_next_time_round(self, room):
        await room.type_move(SKIPS_THE_L)
        panel = await board(room, room.ann)
        for _ in range(3):
            await room.click(room.ann, "Later", panel)
        await lay(room, room.ann, panel, 32)
        await room.type_move(Pass())
        assert "Patch 32 lies on" in alt(await board(room, room.ann))

    async def test_it_stays_planned_if_the_move_is_taken_back_unseen(self, room):
        await lay(room, room.bob, await board(room, room.bob), 1)
        await room.type_move(SKIPS_THE_L)
        await room.slash(room.ann, "patchwork undo")
        await room.click(room.bob, "Allow")
        panel = await board(room, room.bob)
        assert "Patch 1 lies on" in alt(panel)
        assert "Passed over" not in text(panel)

    @pytest.mark.parametrize("label", ["➡️", "Keep"])
    async def test_whoever_has_it_in_hand_is_told(self, room, label):
        panel = await room.press(room.bob, "1", await board(room, room.bob))
        await room.type_move(SKIPS_THE_L)
        await room.click(room.bob, label, panel)
        assert "Passed over: a recent move skipped that patch, so it is now patch 32" in text(panel)

    async def test_keeping_it_again_does_not_call_its_squares_free(self, room):
        panel = await board(room, room.bob)
        await lay(room, room.bob, panel, 1)
        await room.click(room.bob, "1", panel)
        await room.type_move(SKIPS_THE_L)
        await room.click(room.bob, "Keep", panel)
        assert text(panel).count("Passed over") == 1
        assert "are free" not in text(panel)


def test_a_patch_that_has_come_round_to_the_offer_again_stays_planned():
    history = History.starting(OPENING).then(SKIPS_THE_L)
    planned = (Planned(2, parse("h8 i8 h9")),)
    come_round = replace(history, position=replace(history.position, circle=(6, 3, 2, 4)))
    assert Plan.carried_to(history, 1, planned).passed_over == (2,)
    assert Plan.carried_to(come_round, 1, planned).squares_of(2)


async def test_a_plan_says_how_many_buttons_are_missing_and_never_counts_a_debt(room):
    await room.start_at(opening(2, 1, 6, 3))
    panel = answer(await room.click(room.bob, "Try"))
    for number in (1, 2, 3, 4):
        await lay(room, room.bob, panel, number)
    assert text(panel).splitlines()[2:5] == [
        "-# Patch 2 → 2 buttons, space 4, income 0",
        "-# Patch 3 → ⚠️ 1 button short, space 6, income 1",
        "-# Patch 4 → ⚠️ 1 button short, space 8, income 1",
    ]


async def test_a_plan_cannot_be_played_in_a_pause(room):
    await room.start_at(OPENING)
    panel = await board(room, room.ann)
    await lay(room, room.ann, panel, 1)
    assert "Play patch 1 now" in buttons(panel)
    await room.slash(room.ann, "patchwork pause")
    await room.click(room.bob, "Allow")
    await room.click(room.ann, "Refresh", panel)
    assert "Play patch 1 now" not in buttons(panel)
    assert "paused" in text(panel)
