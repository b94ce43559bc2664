from dataclasses import replace

import pytest

from engine import variants
from engine.fitting import Fitting
from engine.shapes import placements
from engine.squares import parse, whole
from engine.suggestions import suggested
from engine.variants import LEATHER
from tests.support.greedy import snuggest
from tests.support.positions import position_with, random_game

DOMINO = variants.load("classic").patches[1]
# The domino fits snugly at a9 b9, but wins the tile at g7.
ONE_SHORT = """
    #######..
    #######..
    #######..
    #######..
    #######..
    #######..
    ######...
    ###......
    ..#......
"""


def test_every_placement_that_wins_the_tile_comes_before_the_snuggest():
    position = position_with(quilt=ONE_SHORT)
    assert snuggest(position, 0, DOMINO)[0] == parse("a9 b9")
    first, second, third, *_ = suggested(position, 0, DOMINO)
    assert {first, second} == {parse("g7 h7"), parse("g7 g8")} and third == parse("a9 b9")


@pytest.mark.parametrize("block", placements(whole(7), 9))
def test_a_preview_opens_where_it_wins_any_block(block):
    corner = 1 << block.bit_length() - 1
    position = position_with(filled=block ^ corner, leather_owed=1)
    assert position.play(Fitting(position, 0, LEATHER, True).opened().move).players[0].has_bonus


def test_leather_prefers_a_hole_in_the_fullest_block():
    position = position_with(filled=whole(9) & ~parse("a1 e3 e5 g7"))
    assert snuggest(position, 0, LEATHER)[0] == parse("a1")
    assert suggested(position, 0, LEATHER)[-1] == parse("a1")


def test_the_waiting_player_gets_suggestions_for_their_own_quilt():
    position = position_with(quilt=ONE_SHORT)
    swapped = replace(position, players=position.players[::-1])
    assert suggested(swapped, 1, DOMINO) == suggested(position, 0, DOMINO)


@pytest.mark.parametrize("taken", [{"has_bonus": True}, {"them": {"has_bonus": True}}])
def test_a_tile_that_is_taken_is_not_chased(taken):
    chasing = suggested(position_with(quilt=ONE_SHORT), 0, DOMINO)
    position = position_with(quilt=ONE_SHORT, **taken)
    assert suggested(position, 0, DOMINO) == snuggest(position, 0, DOMINO) != chasing


def test_express_has_no_tile_to_chase():
    for position in random_game("express", 1).positions():
        for patch in position.offer:
            assert suggested(position, 0, patch) == snuggest(position, 0, patch)


def test_every_legal_placement_is_suggested_once():
    for position in random_game("classic", 1).positions()[::3]:
        for patch in (LEATHER, *position.offer):
            assert sorted(suggested(position, 1, patch)) == sorted(position.fits(patch, 1))
