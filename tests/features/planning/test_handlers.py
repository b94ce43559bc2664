"""The private planning board."""

import pytest

from bot.features.planning.queries import PlanQueries
from bot.features.planning.rules import MOST_PATCHES
from tests.support.planning_room import board, lay
from tests.support.positions import buy, game_where, opening
from tests.support.room import alt, answer, buttons, ghost_of, said, text

# An L of three (cost 1, time 3), a domino (2, 1), and a patch with income (3, 2, income 1).
OPENING = opening(2, 1, 6)


@pytest.fixture
async def room(room):
    await room.start_at(OPENING)
    return room


async def test_several_patches_are_laid_with_the_figures_after_each_and_nobody_sees(room):
    version, panel = (await room.game()).version, answer(await room.click(room.bob, "Try"))
    for number in (3, 1, 2):
        await lay(room, room.bob, panel, number)
    assert text(panel).splitlines()[1:4] == [
        "-# Patch 1 → 4 buttons, space 3, income 0",
        "-# Patch 2 → 2 buttons, space 4, income 0",
        "-# Patch 3 → ⚠️ 1 button short, space 6, income 1",
    ]
    assert (await room.game()).version == version
    assert "lies on" not in alt(await board(room, room.ann))
    assert "not a player" in said(await room.click(room.cat, "Try"))


async def test_a_planned_patch_is_kept_moved_and_removed(room):
    panel = await board(room, room.bob)
    await lay(room, room.bob, panel, 1, "a1 b1 a2")
    await lay(room, room.bob, panel, 2, "h9 i9")
    await room.restart()
    panel = await board(room, room.bob)
    await lay(room, room.bob, panel, 2, "e4 e5")
    assert "Patch 1 lies on a1 b1 a2. Patch 2 lies on e4 e5." in alt(panel)
    for label in ("1", "➡️", "Back"):
        await room.click(room.bob, label, panel)
    assert "Patch 1 lies on a1 b1 a2." in alt(panel)
    for label in ("1", "Remove"):
        await room.click(room.bob, label, panel)
    assert alt(panel).count("lies on") == 1
    await room.click(room.bob, "Clear", panel)
    assert "lies on" not in alt(await board(room, room.bob))


async def test_planned_patches_cannot_share_a_square(room):
    panel = await board(room, room.bob)
    await lay(room, room.bob, panel, 1, "a1 b1 a2")
    await lay(room, room.bob, panel, 2, "c1 d1")
    for label in ("2", "⬅️"):
        await room.click(room.bob, label, panel)
    assert "It overlaps" in text(panel) and buttons(panel)["Keep"]["disabled"]
    await room.send_control(room.bob, buttons(panel)["Keep"]["custom_id"])
    assert "Patch 2 lies on c1 d1." in alt(await board(room, room.bob))


async def test_one_tap_plays_the_first_patch_with_no_preview_and_the_rest_stays(room):
    panel = await board(room, room.bob)
    await lay(room, room.bob, panel, 2, "h9 i9")
    await lay(room, room.bob, panel, 3)
    assert "Play patch 2 now" not in buttons(panel)
    await room.slash(room.ann, "pass")
    await room.click(room.bob, "Refresh", panel)
    play, before = buttons(panel)["Play patch 2 now"]["custom_id"], len(room.env.http_requests)
    await room.click(room.bob, "Play patch 2 now", panel)
    assert "is placing" not in str([request.json for request in room.env.http_requests[before:]])
    assert "already played" in said(await room.send_control(room.bob, play))
    assert (await room.exported()).moves[1:] == (buy(1, "h9 i9"),)
    panel = await board(room, room.bob)
    assert "Your opponent" not in text(panel) and "Play patch 1 now" in buttons(panel)


async def test_the_board_says_once_that_the_opponent_bought_a_planned_patch(room):
    panel, in_hand = await board(room, room.bob), await board(room, room.bob)
    await lay(room, room.bob, panel, 1)
    await room.click(room.bob, "1", in_hand)
    await room.type_move(buy(2, "a1 b1 a2"))
    await room.click(room.bob, "Refresh", panel)
    assert "Your opponent bought a patch of your plan (cost 1, time 3," in text(panel)
    await room.click(room.bob, "➡️", in_hand)
    assert "has been bought" in text(in_hand) and "Your opponent" not in text(in_hand)


async def test_the_board_says_when_a_planned_patch_is_sewn_over(room):
    panel = await board(room, room.ann)
    await lay(room, room.ann, panel, 2, "a1 b1")
    await room.type_move(buy(2, "a1 b1 a2"))
    assert "Patch 1 no longer fits where you laid it" in text(await board(room, room.ann))


async def test_later_patches_are_a_tap_away_and_a_plan_has_a_limit(room):
    panel = await board(room, room.bob)
    await room.click(room.bob, "Later", panel)
    for number in range(9, 9 + MOST_PATCHES):
        await lay(room, room.bob, panel, number)
    await room.click(room.bob, "16", panel)
    assert "Remove one first" in text(panel)


async def test_close_takes_the_board_away_and_keeps_the_plan(room):
    panel = await board(room, room.bob)
    await lay(room, room.bob, panel, 1)
    await room.click(room.bob, "Close", panel)
    assert room.env.http_requests[-1].method == "DELETE" and len(room.posts()) == 1
    assert "Patch 1 lies on" in alt(await board(room, room.bob))


async def test_a_plan_goes_when_its_game_ends(room):
    await lay(room, room.bob, await board(room, room.bob), 1)
    plans, game = PlanQueries(room.services.store.database), await room.game()
    laid = await plans.load(game.id, 1, game.position.variant)
    assert laid
    await room.more(room.ann, "Abort")
    await plans.save(game.id, 1, laid)
    assert await plans.load(game.id, 1, game.position.variant) == ()


class TestLaterInTheGame:
    @pytest.fixture
    def room(self, empty_room):
        return empty_room

    async def test_an_arrow_for_a_patch_that_no_longer_fits_says_so(self, room):
        def crowded_out(position, effect):
            after = position.play(effect.move)
            patches = [position.variant.patch(n) for n in position.circle[:8] if n in after.circle]
            return [
                p for p in patches if any(position.fits(p)) and not any(after.fits(p, effect.seat))
            ]

        game, index = game_where("express", crowded_out)
        await room.start_at(game, index)
        who, position = await room.mover(), game.positions()[index]
        patch = crowded_out(position, position.step(game.moves[index])[1])[0]
        panel = await room.press(
            who, str(position.circle.index(patch.id) + 1), await board(room, who)
        )
        assert ghost_of(panel)
        await room.type_move(game.moves[index])
        await room.click(who, "➡️", panel)
        assert "There is no room left for patch" in text(panel)
