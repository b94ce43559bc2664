"""Any legal placement in five taps, walking the controls that the bot really posts.

A button is one tap. A menu is two: one to open it, one to choose.
"""

from random import Random

import pytest

from engine.ghost import orientation
from engine.moves import Buy, Leather
from engine.squares import parse, spell
from engine.variants import LEATHER
from tests.front.room import buttons, ghost_of, menus, parts, text
from tests.positions import game_where, opening, random_game


def listed_spots(table):
    return {
        parse(option["description"].removeprefix("covers ")): (menu, option["value"])
        for menu in menus(table)
        for option in menu["options"]
        if option["description"].startswith("covers")
    }


class Finger:
    """Uses the controls for the player to move, and counts the taps since the patch was chosen."""

    def __init__(self, room, who, position):
        self.room, self.who, self.position = room, who, position
        self.taps = 0

    async def press(self, label):
        self.taps += 1
        await self.room.click(self.who, label)

    async def choose(self, menu, value):
        self.taps += 2
        await self.who.select(self.room.table, [value], custom_id=menu["custom_id"])

    async def pick_up(self, label):
        """Start afresh. Leather has no label: it is in hand already, and can't be put back."""
        await self.room.env.advance_time(1)
        if "Back" in buttons(self.room.table):
            await self.press("Back")
        self.taps = 0
        if label:
            await self.press(label)

    async def steer(self, patch, goal):
        """Do what the screen suggests, for as long as it takes to get the ghost there."""
        while parse(ghost_of(self.room.table)) != goal:
            assert self.taps < 20, f"{spell(goal)} is out of reach"
            if listed := listed_spots(self.room.table).get(goal):
                await self.choose(*listed)
            else:
                await self.press(str(orientation(patch, goal)))

    async def sew(self, goal):
        """Tap Sew until the patch is on the quilt."""
        seat = self.position.mover
        while (now := (await self.room.game()).position) == self.position:
            assert self.taps < 20, "Sew does not sew"
            await self.press("Sew")
        assert now.players[seat].filled == self.position.players[seat].filled | goal


async def survey(finger, label, patch):
    """The placements that the menus list, and the taps that one of each orientation took.

    Each option carries its own mask, so its neighbours in the menus take the same taps.
    """
    listed, taps, fits = set(), {}, sorted(finger.position.fits(patch))
    for goal in {orientation(patch, m): m for m in Random(0).sample(fits, len(fits))}.values():
        await finger.pick_up(label)
        await finger.steer(patch, goal)
        table, taps[goal] = finger.room.table, finger.taps
        spots = listed_spots(table)
        assert all(int(value, 16) == mask for mask, (_, value) in spots.items())
        assert not buttons(table)["Sew"]["disabled"] and len(list(parts(table))) <= 40
        listed |= set(spots)
    return listed, taps


async def to_move(room, game, moves):
    """The player's finger, and the patches that they can take, by the button that does it."""
    while game.positions()[moves].must_pass:
        moves += 1
    await room.start_at(game, moves)
    position = (await room.game()).position
    labels = [label for label in buttons(room.table) if label.startswith("Buy")]
    patches = {label: position.offer[int(label[-1]) - 1] for label in labels}
    return Finger(room, await room.mover(), position), patches or {None: LEATHER}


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
async def test_every_legal_placement_is_within_five_taps(room, game, moves):
    finger, patches = await to_move(room, game, moves)
    reached, walks = set(), []
    for label, patch in patches.items():
        listed, taps = await survey(finger, label, patch)
        reached |= {Buy(patch.id, mask) if label else Leather(mask) for mask in listed}
        walks += [(count, label, goal) for goal, count in taps.items()]
    assert reached == {m for m in finger.position.legal_moves() if isinstance(m, Buy | Leather)}
    # Only one patch can be sewn, so it is the one that was the longest way off.
    _, label, goal = max(walks)
    if label:
        await finger.pick_up(label)
    await finger.steer(patches[label], goal)
    await finger.sew(goal)
    assert finger.taps <= 5


@pytest.mark.parametrize("moves", [0, 8])
async def test_the_first_suggestion_takes_two_taps(room, moves):
    finger, patches = await to_move(room, random_game("classic", 7), moves)
    await finger.pick_up(next(iter(patches)))
    await finger.sew(parse(ghost_of(room.table)))
    assert finger.taps == 2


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
