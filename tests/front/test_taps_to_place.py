"""Any legal placement in five taps, walking the controls that the bot really posts.

A button is one tap. A menu is two: one to open it, one to choose.
"""

from random import Random

import pytest

from engine.moves import Buy, Leather
from engine.squares import parse
from tests.front.room import buttons, ghost_of, menus, parts, text
from tests.positions import game_where, opening, random_game


def listed_spots(table):
    return {
        parse(option["description"].removeprefix("covers ")): (menu, option["value"])
        for menu in menus(table)
        for option in menu["options"]
        if option["description"].startswith("covers")
    }


async def taps_to_each_placement(room, who, opened_in):
    """With a preview open: every placement that the controls reach, and the taps, with Sew."""
    taps = {parse(ghost_of(room.table)): opened_in + 1}
    for mask in listed_spots(room.table):
        taps.setdefault(mask, opened_in + 2 + 1)
    for number in [label for label in buttons(room.table) if label.isdigit()] or [None]:
        await room.env.advance_time(1)
        if number:
            await room.click(who, number)
        spots = listed_spots(room.table)
        for mask in spots:
            taps.setdefault(mask, opened_in + 1 + 2 + 1)
        # Each option carries its own mask, so a sample shows that choosing one goes there.
        for mask in Random(0).sample(sorted(spots), min(2, len(spots))):
            menu, value = spots[mask]
            await who.select(room.table, [value], custom_id=menu["custom_id"])
            assert (
                parse(ghost_of(room.table)) == mask and not buttons(room.table)["Sew"]["disabled"]
            )
        assert all(int(value, 16) == mask for mask, (_, value) in spots.items())
        assert len(list(parts(room.table))) <= 40
    return taps


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        (opening(8, 1, 14), 0),
        (opening(2, 13, 15, variant="express"), 0),
        *((random_game("classic", 7), moves) for moves in (8, 20, 33)),
        *((random_game("express", 7), moves) for moves in (9, 17)),
        game_where("express", lambda position, _: position.leather_owed),
    ],
    ids=["start", "express-start", "early", "middle", "late", "express", "express-late", "leather"],
)
async def test_every_legal_placement_is_within_five_taps_and_the_first_in_two(room, game, moves):
    while game.positions()[moves].must_pass:
        moves += 1
    await room.start_at(game, moves)
    position, who, reached = game.positions()[moves], await room.mover(), {}
    if position.leather_owed:
        found = await taps_to_each_placement(room, who, 0)
        reached = {Leather(mask): taps for mask, taps in found.items()}
    for label in [label for label in buttons(room.table) if label.startswith("Buy")]:
        await room.click(who, label)
        patch = position.offer[int(label[-1]) - 1].id
        found = await taps_to_each_placement(room, who, 1)
        assert min(found.values()) == 2
        reached |= {Buy(patch, mask): taps for mask, taps in found.items()}
        await room.click(who, "Back")
    assert set(reached) == {
        move for move in position.legal_moves() if isinstance(move, Buy | Leather)
    }
    assert max(reached.values()) <= 5


async def test_previous_and_next_walk_the_fits(room):
    await room.start_at(opening(1))
    await room.click(room.ann, "Buy 1")
    await room.click(room.ann, "Next fit")
    assert "fit 2 of 144" in text(room.table)
    await room.click(room.ann, "Prev")
    await room.click(room.ann, "Prev")
    assert "fit 144 of 144" in text(room.table)


async def test_without_suggestions_fits_come_in_reading_order(room):
    await room.start_at(opening(1), suggestions=False)
    await room.click(room.ann, "Buy 1")
    await room.click(room.ann, "Next fit")
    assert ghost_of(room.table) == "b1 c1" and "no suggestions" in text(room.table)


async def test_the_fullest_message_keeps_within_discords_limits(room):
    await room.slash(room.ann, "patchwork settings", text_mode=True)
    await room.start_at(opening(1, 2, 8), clock="2m")
    await room.slash(room.ann, "pass")
    await room.click(room.bob, "Buy 3")
    await room.slash(room.cat, "board")
    assert len(list(parts(room.table))) <= 40
    await room.slash(room.ann, "patchwork undo")
    await room.env.advance_time(121)
    await room.slash(room.cat, "board")
    assert {"Allow", "Claim win", "Orientation 8"} <= set(buttons(room.table))
    assert len(list(parts(room.table))) <= 40 and len(text(room.table)) <= 4000
