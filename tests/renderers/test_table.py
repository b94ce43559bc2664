from dataclasses import replace
from itertools import pairwise

import pytest

from engine import variants
from engine.position import Sewn
from engine.shapes import orientations, size
from engine.squares import STRIDE, whole
from renderers import THEMES, circle, overview, plan, players, stretch, table
from renderers.art.canvas import MARGIN
from renderers.art.colours import SEAT_COLOURS, theme_named
from renderers.quilt import side_by_side
from renderers.track import spiral
from tests.renderers.looking import (
    around,
    changed,
    covered,
    game,
    opened,
    start,
    with_leather,
    with_player,
)


def quilts_of(position):
    return side_by_side(position.variant, players.QUILT_TOP)


def space_at(position, space):
    x, y = spiral(position.variant.last_space)[space]
    return MARGIN + x, MARGIN + y


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("variant", ["classic", "express"])
def test_the_quilts_are_covered_on_exactly_their_filled_squares(variant, theme):
    for position in game(variant)[::-6]:
        picture = table(position, theme)[0]
        seen = [covered(picture, q, theme_named(theme).batting) for q in quilts_of(position)]
        assert seen == [player.filled for player in position.players]


@pytest.mark.parametrize("shape", orientations(variants.load("classic").patch(29).shape))
def test_a_turned_or_mirrored_patch_is_drawn_so_in_the_last_row_and_column(shape):
    width, height = size(shape)
    squares = shape << (9 - height) * STRIDE + 9 - width
    position = with_player(start(), 1, filled=squares, sewn=(Sewn(29, squares),))
    picture = table(position, "linen")[0]
    assert covered(picture, quilts_of(position)[1], theme_named("linen").batting) == squares


def test_the_last_patch_sewn_is_marked():
    position = game()[20]
    reordered = with_player(position, 0, sewn=position.players[0].sewn[::-1])
    assert changed(table(position, "linen")[0], table(reordered, "linen")[0])


@pytest.mark.parametrize("seat", [0, 1])
def test_only_the_mover_has_a_ribbon_and_lies_on_top(seat):
    position = replace(start(), last_mover=seat)
    quilts, track, _ = table(position, "linen")
    ribbons = [opened(quilts).getpixel((q.left + 170, 24)) for q in quilts_of(position)]
    assert [colour in SEAT_COLOURS for colour in ribbons] == [seat == 0, seat == 1]
    _, commonest = max(opened(track).crop(around(space_at(position, 0), 8)).getcolors())
    assert commonest == SEAT_COLOURS[seat]
    assert f"{('Orange', 'Blue')[seat]} on top" in track.alt


@pytest.mark.parametrize("variant", variants.NAMES)
def test_every_space_of_the_track_has_its_own_place_next_to_the_last(variant):
    last = variants.load(variant).last_space
    places = spiral(last)[: last + 1]
    assert len(set(places)) == last + 1
    for (x0, y0), (x1, y1) in pairwise(places):
        assert (x0 == x1 or y0 == y1) and abs(x1 - x0) + abs(y1 - y0) < 90


@pytest.mark.parametrize("variant", variants.NAMES)
def test_leather_leaves_the_track_at_its_own_space(variant):
    position = start(variant)
    taken = replace(position, leather=position.leather[1:])
    difference = changed(table(position, "linen")[1], table(taken, "linen")[1])
    assert difference == around(space_at(position, position.leather[0]), 22)


@pytest.mark.parametrize(
    "change", [{"buttons": 6}, {"income": 1}, {"has_bonus": True}, {"filled": 1}]
)
def test_each_figure_shows(change):
    before, after = table(start(), "linen")[0], table(with_player(start(), 1, **change), "linen")[0]
    assert changed(before, after)
    assert before.alt != after.alt


def test_a_patch_that_cannot_be_bought_is_marked_with_the_reason():
    free = start(offer=(1, 19, 3))
    cramped = with_leather(free, 0, whole(9) & ~0b11)
    rich, usual, tight = (
        table(position, "linen")[2]
        for position in (with_player(free, 0, buttons=10), free, cramped)
    )
    left, _, right, _ = changed(rich, usual)
    assert left > 300 and right < 600
    assert "(cost 10, time 3, income 2). 5 buttons short." in usual.alt
    assert changed(usual, tight)[0] > 600
    assert "(cost 2, time 2, income 0). No room for it." in tight.alt


def test_owed_leather_is_told():
    assert "Orange is to sew leather" in overview(replace(start(), leather_owed=1), "linen").alt


def test_just_the_patches_after_those_known_are_marked():
    position = game()[20]
    counts = [len(player.sewn) for player in position.players]
    plain = overview(position, "linen", known=counts)
    assert changed(plain, overview(position, "linen", known=(counts[0], counts[1] - 2)))[0] > 450
    one, two = (overview(position, "linen", known=(counts[0] - n, counts[1])) for n in (1, 2))
    assert changed(plain, one)[2] < 450 and changed(one, two)[2] < 450


@pytest.mark.parametrize("variant", variants.NAMES)
def test_the_stretch_of_track_holds_both_tokens_and_wherever_a_move_leads(variant):
    for position in game(variant)[:-1]:
        ends = {position.step(move)[1].end for move in list(position.legal_moves())[::20]}
        assert {p.time for p in position.players} | ends <= set(stretch.centres(position, 0))


@pytest.mark.parametrize("variant", variants.NAMES)
def test_the_overview_shows_each_part_of_the_position(variant):
    position = start(variant)
    others = [
        with_player(position, 1, time=3),
        with_player(position, 0, buttons=99),
        replace(position, leather=position.leather[:-1]),
        replace(position, circle=(*position.circle[:2], *position.circle[3:])),
        replace(position, circle=(*position.circle[:8], *position.circle[9:])),
    ]
    assert all(changed(overview(position, "linen"), overview(other, "linen")) for other in others)


def test_the_offer_may_run_out():
    position = replace(start("express"), reserve=())
    offers = [table(replace(position, circle=position.circle[:n]), "linen")[2] for n in range(4)]
    assert len({offer.data for offer in offers}) == 4
    assert [offer.alt.count("cost") for offer in offers] == [0, 1, 2, 3]


def test_a_finished_table_names_the_winner_and_offers_nothing():
    pictures = table(game()[-1], "linen")
    assert [picture.name for picture in pictures] == ["quilts.png", "track.png"]
    assert "Orange has won" in pictures[0].alt


@pytest.mark.parametrize("variant", variants.NAMES)
def test_the_overview_keeps_one_size_and_its_whole_alt_text(variant):
    pictures = [overview(position, "linen") for position in game(variant)[::3]]
    [(width, height)] = {opened(picture).size for picture in pictures}
    assert 300 * height / width <= 360
    assert not any(picture.alt.endswith("…") for picture in pictures)


def test_the_order_of_the_waiting_blue_patches_changes_no_byte():
    waiting = [position for position in game("express") if position.reserve]
    for position in (waiting[0], waiting[-1]):
        reordered = replace(position, reserve=position.reserve[::-1])
        assert table(position, "linen") == table(reordered, "linen")
        assert overview(position, "linen") == overview(reordered, "linen")
        assert plan(position, 0, (), 8, "linen") == plan(reordered, 0, (), 8, "linen")
        assert circle(position, "linen") == circle(reordered, "linen")


def test_the_circle_tells_every_place():
    position = start()
    assert "Place 33: 2, 2, 1, 0." in circle(position, "linen").alt
    swapped = replace(position, circle=(*position.circle[:-2], *position.circle[:-3:-1]))
    assert changed(circle(position, "linen"), circle(swapped, "linen"))
    assert circle(replace(position, circle=()), "linen").alt == "The circle is empty."
