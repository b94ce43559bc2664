"""Any legal placement in six taps, walking the controls that the bot really posts."""

from random import Random

import pytest

from bot.front.pages.control import parse as control_of
from bot.front.pages.controls import Fit
from bot.front.pages.placing import Placing, adjusted
from bot.game.model.pad import first_pad
from engine.fitting import Fitting
from engine.shapes import placements
from engine.variants import LEATHER
from tests.support.positions import game_where, opening, position_with, random_game
from tests.support.room import answer, buttons, ghost_of, menus, parts, text

POSITIONS = {
    "start": (opening(8, 1, 14), 0),
    "express-start": (opening(2, 13, 15, variant="express"), 0),
    "early": (random_game("classic", 7), 8),
    "middle": (random_game("classic", 7), 20),
    "late": (random_game("classic", 7), 33),
    "express": (random_game("express", 7), 9),
    "express-late": (random_game("express", 7), 17),
    "leather": game_where("express", lambda position, _: position.leather_owed),
}


def within(taps, fitting):
    """The ghosts that so many taps reach on the pad's enabled keys, without arrows or turns."""
    reached, states = {fitting.ghost}, {(fitting, first_pad(fitting))}
    keys = {"aim", "face", "column", "row", "opening_face", "opening_column"}
    for _ in range(taps):
        states = {
            adjusted(held, click.how, click.value)
            for held, pad in states
            for row in Placing(held, pad, lambda *how: Fit(0, 0, 0, *how)).rows({})[:2]
            for key in row["components"]
            if not key["disabled"] and (click := control_of(key["custom_id"])).how.word in keys
        }
        reached |= {held.ghost for held, _ in states}
    return reached


async def to_move(room, game, moves, **options):
    """The player to move, and the patches that they can take, by the button that does it."""
    while game.positions()[moves].must_pass:
        moves += 1
    await room.start_at(game, moves, **options)
    position = (await room.game()).position
    labels = [label for label in buttons(room.table) if label.startswith("Buy")]
    patches = {label: position.offer[int(label[-1]) - 1] for label in labels}
    return await room.mover(), position, patches or {None: LEATHER}


@pytest.mark.parametrize(("ranked", "taps"), [(True, 4), (False, 3)])
@pytest.mark.parametrize("name", ["express-start", "middle", "late", "express-late", "leather"])
def test_the_pad_reaches_every_legal_placement_and_no_other(name, ranked, taps):
    game, moves = POSITIONS[name]
    position = game.positions()[moves]
    held = [
        Fitting(position, position.mover, p, ranked).opened() for p in (LEATHER, *position.offer)
    ]
    for fitting in (each for each in held if each.fits):
        assert within(taps, fitting) == set(fitting.fits)


@pytest.mark.parametrize(("suggestions", "most"), [(True, 6), (False, 5)])
@pytest.mark.parametrize("name", POSITIONS)
async def test_a_placement_in_mind_is_sewn_within_six_taps_and_no_menu(
    room, name, suggestions, most
):
    who, position, patches = await to_move(room, *POSITIONS[name], suggestions=suggestions)
    label, patch = Random(0).choice(list(patches.items()))
    goal = Random(1).choice(list(position.fits(patch)))
    if label:
        await room.click(who, label)
    assert {menu["placeholder"] for menu in menus(room.table)} <= {"Try · Log · More"}
    assert len(buttons(room.table)) + len(menus(room.table)) <= 11
    taps = bool(label) + await room.pick_spot(who, patch, goal) + 1
    await room.click(who, "Sew")
    sewn = (await room.game()).position.players[position.mover].sewn
    assert (patch.id, goal) in sewn and taps <= most


@pytest.mark.parametrize("moves", [0, 8])
async def test_buy_and_then_sew_takes_the_first_suggestion(room, moves):
    who, position, patches = await to_move(room, random_game("classic", 7), moves)
    label, patch = next(iter(patches.items()))
    await room.click(who, label)
    await room.click(who, "Sew")
    best = Fitting(position, position.mover, patch, ranked=True).fits[0]
    assert (await room.game()).position.players[position.mover].sewn[-1] == (patch.id, best)


async def test_next_fit_walks_the_fits(room):
    await room.start_at(opening(1))
    await room.click(room.ann, "Buy 1")
    await room.click(room.ann, "Next fit")
    assert "Fit 2 of 144" in text(room.table)


async def test_a_question_of_the_pad_outlives_a_restart_and_back_keeps_the_patch(room):
    await room.start_at(opening(8))
    for label in ("Buy 1", "Pick spot", "2"):
        await room.click(room.ann, label)
    ghost = ghost_of(room.table)
    await room.restart()
    await room.slash(room.cat, "board")
    assert "Which column?" in text(room.table)
    await room.click(room.ann, "Back")
    assert "Which way round?" in text(room.table) and ghost_of(room.table) == ghost


@pytest.mark.parametrize("variant", ["classic", "express"])
@pytest.mark.parametrize(("how", "times"), [("rotate", 4), ("flip", 2)])
def test_a_whole_turn_brings_any_patch_back_from_any_edge(variant, how, times):
    position = position_with(variant)
    for patch in position.variant.patches.values():
        for ghost in placements(patch.shape, position.variant.side)[::5]:
            fitting = Fitting(position, 0, patch, False, ghost)
            for _ in range(times):
                fitting = fitting.adjusted(how)
            assert fitting.ghost == ghost


async def test_four_rotations_at_an_edge_come_back_on_the_table_and_on_a_panel(room):
    await room.start_at(opening(8))
    await room.click(room.ann, "Buy 1")
    panel = await room.press(room.bob, "1", answer(await room.click(room.bob, "Try")))
    before = ghost_of(room.table)
    for turn in range(4):
        assert (ghost_of(room.table) == before) == (turn == 0)
        await room.react(room.ann, "🔄")
        await room.click(room.bob, "🔄", panel)
        await room.restart()
    assert ghost_of(room.table) == ghost_of(panel) == before


async def test_without_suggestions_fits_come_in_reading_order(room):
    await room.start_at(opening(1), suggestions=False)
    for label in ("Buy 1", "1", "a", "1", "Next fit"):
        await room.click(room.ann, label)
    assert ghost_of(room.table) == "b1 c1" and "no suggestions" in text(room.table)


async def test_the_fullest_message_keeps_within_discords_limits(room):
    await room.slash(room.ann, "patchwork settings", text_mode=True)
    await room.start_at(opening(1, 2, 8), clock="2m")
    await room.slash(room.ann, "pass")
    await room.click(room.bob, "Buy 3")
    await room.slash(room.cat, "board")
    assert len(list(parts(room.table))) <= 40
    await room.more(room.ann, "Undo")
    await room.env.advance_time(121)
    await room.slash(room.cat, "board")
    assert {"Allow", "Claim win", "Pick spot"} <= set(buttons(room.table))
    assert len(list(parts(room.table))) <= 40 and len(text(room.table)) <= 4000
