import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import ghost, records, squares, variants
from engine.fitting import Fitting
from engine.moves import Buy, IllegalMove
from engine.shapes import orientations, placements, shape_of
from tests.support.positions import position_with, random_game
from tests.support.shared import shared

games = st.builds(random_game, st.sampled_from(variants.NAMES), st.integers(0, 10**6))


@settings(max_examples=40)
@given(games)
def test_every_move_keeps_the_invariants(game):
    variant = game.deal.variant
    for before, after in pairwise(game.positions()):
        assert after.players[1 - before.mover] == before.players[1 - before.mover]
        sewn = [each for player in after.players for each in player.sewn]
        patches = [*after.circle, *after.reserve, *(each.patch for each in sewn if each.patch)]
        assert sorted(patches) == sorted(variant.patches)
        assert sum(player.has_bonus for player in after.players) <= 1
        for was, player in zip(before.players, after.players, strict=True):
            held = [variant.patch(each.patch) for each in player.sewn]
            assert player.buttons >= 0 and was.time <= player.time <= variant.last_space
            assert player.filled.bit_count() == sum(patch.area for patch in held)
            assert player.income == sum(patch.income for patch in held)
            assert not player.filled & ~squares.whole(variant.side)
    assert after.finished and after.winner in (0, 1) and not after.leather


@settings(max_examples=40)
@given(games, st.integers(0, 30), st.integers(0, 33), st.integers(0, 500))
def test_a_purchase_is_accepted_exactly_when_it_is_listed_as_legal(game, ply, slot, spot):
    position = game.positions()[min(ply, len(game.moves))]
    patch = position.variant.patch((*position.circle[:4], 1)[slot % len((*position.circle[:4], 1))])
    spots = placements(patch.shape, position.variant.side)
    move = Buy(patch.id, spots[spot % len(spots)])
    if move in position.legal_moves():
        assert position.play(move) != position
    else:
        with pytest.raises(IllegalMove):
            position.play(move)


@settings(max_examples=30)
@given(games, st.integers(0, 60))
def test_a_record_survives_the_round_trip_from_any_point(game, length):
    cut = records.Record(game.deal, game.moves[:length], {"players": "1 2"})
    assert records.read_one(str(cut)) == cut


@pytest.mark.slow
@pytest.mark.parametrize("parse", [squares.parse, squares.parse_list])
@given(text=st.text() | st.text("abcjz0129- ,;\t\uff14().\u0441\u200b"))
def test_any_text_is_squares_on_the_quilt_or_a_clear_refusal(parse, text):
    try:
        mask = parse(text, 7)
    except squares.BadSquare as error:
        assert "a1 to g7" in str(error) or "twice" in str(error)
    else:
        assert mask and not mask & ~squares.whole(7) and squares.parse(squares.spell(mask)) == mask


@pytest.mark.slow
@given(st.integers(0, 2000), st.integers(0, 20), st.text(), st.binary())
def test_any_damage_to_a_record_is_read_or_refused_by_line(at, length, junk, data):
    text = str(random_game("express", 1))
    at %= len(text)
    for raw in ((text[:at] + junk + text[at + length :]).encode(), data):
        try:
            read = list(records.read(records.decode(raw)))
        except records.Unreadable:
            continue
        assert all(isinstance(game, records.Record) or game.line >= 1 for game in read)


@pytest.mark.parametrize("name", ["classic", "express"])
def test_turning_and_flipping_stay_close_stay_on_the_quilt_and_change_what_they_can(name):
    variant = variants.load(name)
    for patch in variant.patches.values():
        every = placements(patch.shape, variant.side)
        for mask in every[::7]:
            for moved in (ghost.rotated(mask, variant.side), ghost.flipped(mask, variant.side)):
                assert moved in every and ghost.marked(moved) & moved
                assert (moved != mask) == (len(orientations(patch.shape)) > 1)
                [(x, y)], [(u, v)] = (squares.cells_of(ghost.marked(m)) for m in (mask, moved))
                assert max(abs(x - u), abs(y - v)) <= 2


def test_rotate_and_flip_reach_every_orientation():
    for patch in variants.load("classic").patches.values():
        seen = {patch.shape}
        for _ in range(5):
            seen |= {shape_of(turn(s, 9)) for s in seen for turn in (ghost.rotated, ghost.flipped)}
        assert seen == set(orientations(patch.shape))


def test_suggestions_put_the_snug_fit_first_and_the_neutral_order_does_not():
    position = position_with(
        offer=(2,), quilt="/".join(["." * 9] * 5 + ["....####", "....#..#", "....#.##", "....####"])
    )
    ranked, neutral = (Fitting(position, 0, position.offer[0], on) for on in (True, False))
    assert ranked.opened().ghost == squares.parse("f7 g7 f8")
    assert neutral.opened().ghost == squares.parse("a1 b1 a2")
    assert sorted(ranked.fits) == sorted(neutral.fits)


@pytest.mark.parametrize("name", variants.NAMES)
def test_the_variant_data_agrees_with_the_reference(name):
    variant = variants.load(name)
    data = json.loads(shared(f"rules/{variant.box}.json").read_text())
    if name == "halloween":
        for prices in json.loads(shared("rules/halloween.json").read_text())["repriced"]:
            next(p for p in data["patches"] if p["id"] == prices["id"]).update(prices)
        name = "classic"
    assert list(variant.leather_spaces) == data["leather_spaces"][name]
    assert list(variant.income_spaces) == data["income_spaces"]
    assert {p.id: (p.cost, p.time, p.income, p.shape) for p in variant.patches.values()} == {
        p["id"]: (p["cost"], p["time"], p["income"], squares.drawn(p["shape"].replace("X", "#")))
        for p in data["patches"] + data.get("reserve", [])
    }
