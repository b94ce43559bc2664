import hashlib
from importlib.resources import files
from random import Random

import pytest

from engine import moves, variants
from engine.moves import Buy, Leather, Pass
from engine.position import Deal
from engine.squares import parse, whole
from tests.support.positions import buy, position_with

ALL_BUT_D2 = "####### ###.### ####### ####### ####### ####### #######"


@pytest.mark.parametrize("name", variants.NAMES)
def test_the_set_up(name):
    start = Deal.shuffled(variants.load(name), Random(1)).start()
    assert [(p.buttons, p.time) for p in start.players] == [(5, 0), (5, 0)]
    assert start.mover == 0 and start.circle[-1] == 1 and len(start.offer) == 3
    assert (len(start.circle), len(start.reserve)) == ((15, 8) if name == "express" else (33, 0))


def test_the_classic_patches_add_up():
    patches = variants.load("classic").patches.values()
    totals = [sum(getattr(p, name) for p in patches) for name in ("area", "cost", "time", "income")]
    assert totals == [166, 133, 107, 38]


def test_released_variant_data_never_changes():
    def digest(name):
        return hashlib.sha256((files("engine") / "data" / name).read_text().encode()).hexdigest()[
            :12
        ]

    assert [digest("classic.1.toml"), digest("express.1.toml")] == ["2fed29bc73b7", "3b4d35c27987"]


def test_buying_pays_sews_advances_and_moves_the_neutral_token():
    after = position_with(offer=(3, 6, 2, 7, 8)).play(buy(6, "a1 b1 b2 c2"))
    me = after.players[0]
    assert (me.buttons, me.income, me.time, after.empty(0)) == (2, 1, 2, 77)
    assert after.circle[:3] == (2, 7, 8) and after.circle[-1] == 3 and 6 not in after.circle


def test_the_player_behind_moves_and_may_move_again():
    after = position_with(offer=(1,), them={"time": 4}).play(buy(1, "a1 a2"))
    assert after.mover == 0


def test_on_the_same_space_the_last_to_arrive_moves():
    assert (
        position_with(offer=(3,), them={"time": 2}, last_mover=1).play(buy(3, "a1 a2 a3")).mover
        == 0
    )


def test_passing_goes_just_ahead_and_pays_for_each_space():
    after = position_with(them={"time": 3}).play(Pass())
    assert (after.players[0].time, after.players[0].buttons, after.mover) == (4, 9, 1)


def test_one_pass_can_cross_two_income_spaces():
    after, effect = position_with(time=4, income=3, them={"time": 10}).step(Pass())
    assert (effect.paydays, after.players[0].buttons) == (2, 5 + 7 + 6)


def test_a_patch_pays_income_on_the_move_that_buys_it():
    assert position_with(offer=(6,), time=3).play(buy(6, "a1 b1 b2 c2")).players[0].buttons == 3


def test_a_pass_pays_only_for_spaces_really_moved_and_the_last_space_pays_income():
    after = position_with(time=51, income=4, them={"time": 53}, first_home=1).play(Pass())
    assert (after.players[0].time, after.players[0].buttons, after.finished) == (53, 11, True)


def test_no_token_moves_past_the_end_and_nothing_follows_it():
    position = position_with(offer=(9,), time=52, them={"time": 53}, first_home=1)
    after = position.play(buy(9, "a1 b1 c1 a2"))
    assert after.players[0].time == 53 and not list(after.legal_moves())
    with pytest.raises(moves.GameOver):
        after.play(Pass())


def test_the_last_button_may_be_spent_but_no_more():
    assert position_with(offer=(1,), buttons=2).play(buy(1, "a1 b1")).players[0].buttons == 0
    with pytest.raises(moves.TooDear):
        position_with(offer=(1,), buttons=1).play(buy(1, "a1 b1"))


def test_only_the_next_three_are_on_offer():
    with pytest.raises(moves.NotOnOffer, match="the choices are 2, 3 and 4"):
        position_with(offer=(2, 3, 4, 1)).play(buy(1, "a1 b1"))


def test_a_patch_that_fits_nowhere_cannot_be_bought():
    position = position_with(offer=(1,), only=True, filled=whole(9) & ~parse("a1 c1"))
    assert isinstance(position.obstacle(position.offer[0]), moves.FitsNowhere)
    assert position.must_pass and list(position.legal_moves()) == [Pass()]


@pytest.mark.parametrize(
    ("name", "patch", "free"),
    [("classic", 3, "g9 h9 i9"), ("classic", 3, "i7 i8 i9"), ("express", 1, "g7 f7 g6")],
)
def test_the_last_row_and_column_count(name, patch, free):
    side = variants.load(name).side
    position = position_with(name, offer=(patch,), filled=whole(side) & ~parse(free))
    assert list(position.fits(position.offer[0])) == [parse(free)]


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        (buy(1, "a1 b1 a2"), moves.Overlaps),
        (buy(1, "c3 d3 e3"), moves.WrongShape),
        (buy(1, "c3 d3"), moves.WrongShape),
        (buy(1, "g1 h1 g2"), moves.OffQuilt),
        (Buy(1, -7), moves.OffQuilt),
        (Buy(1, 0), moves.WrongShape),
        (Leather(parse("c3")), moves.NoLeatherOwed),
    ],
)
def test_misplaced_patches_are_refused(move, refusal):
    with pytest.raises(refusal):
        position_with("express", offer=(1,), quilt="#").play(move)


def test_a_patch_may_be_flipped_but_not_wrapped_round_the_edge():
    position = position_with(offer=(6, 1))
    assert position.play(buy(6, "b1 c1 a2 b2")).players[0].filled == parse("b1 c1 a2 b2")
    with pytest.raises(moves.WrongShape):
        position.play(buy(1, "i1 a2"))


@pytest.mark.parametrize(("name", "first"), [("classic", 26), ("classic-2014", 20), ("express", 7)])
def test_leather_goes_to_the_first_there_and_is_sewn_at_once(name, first):
    won = position_with(name, time=first - 1).play(Pass())
    assert (won.mover, won.leather_owed) == (0, 1)
    with pytest.raises(moves.LeatherFirst):
        won.play(Pass())
    sewn = won.play(Leather(parse("c3")))
    assert sewn.circle == won.circle and sewn.mover == 1
    assert sewn.play(Pass()).leather_owed == 0


def test_leather_won_with_a_full_quilt_is_discarded():
    after, effect = position_with(time=25, filled=whole(9)).step(Pass())
    assert (effect.leather_discarded, after.leather_owed, after.mover) == (1, 0, 1)
    assert 26 not in after.leather


def test_leather_can_complete_the_seven_by_seven():
    after = position_with(quilt=ALL_BUT_D2, leather_owed=1).play(Leather(parse("d2")))
    assert after.players[0].has_bonus and after.score(0) == 5 + 7 - 2 * 32


@pytest.mark.parametrize("shift", [0, 1, 2, 10, 11, 12, 20, 21, 22])
def test_any_seven_by_seven_block_wins_the_tile(shift):
    corner = parse("g7") << shift
    position = position_with(filled=whole(7) << shift & ~corner, leather_owed=1)
    assert position.bonus_gap(0) == 1 and position.play(Leather(corner)).players[0].has_bonus


def test_many_squares_with_a_hole_in_the_middle_are_no_seven_by_seven():
    position = position_with(filled=whole(9) & ~parse("e5 a1"), leather_owed=1)
    assert not position.play(Leather(parse("a1"))).players[0].has_bonus


@pytest.mark.parametrize(("name", "them"), [("classic", {"has_bonus": True}), ("express", {})])
def test_there_is_one_tile_and_express_has_none(name, them):
    position = position_with(name, quilt=ALL_BUT_D2, leather_owed=1, them=them)
    assert not position.play(Leather(parse("d2"))).players[0].has_bonus


def quilt_with(empty):
    mask = whole(9)
    for _ in range(empty):
        mask &= mask - 1
    return mask


def test_the_worked_scores():
    assert position_with(buttons=41, filled=quilt_with(22)).score(0) == -3
    them = {"buttons": 18, "filled": quilt_with(2)}
    end = position_with(time=53, buttons=14, has_bonus=True, filled=quilt_with(5), them=them)
    assert (end.score(0), end.score(1), end.winner) == (11, 14, 1)


def test_a_tie_goes_to_whoever_finished_first():
    end = position_with(time=52).play(Pass()).play(Pass())
    assert end.score(0) == end.score(1) and end.winner == 0
    assert position_with(time=52, last_mover=1).play(Pass()).play(Pass()).winner == 1


def test_the_projection_adds_the_income_still_to_come():
    assert position_with(time=41, income=6, buttons=10, filled=quilt_with(9)).projected(0) == 4


def test_the_blue_patches_join_once_behind_the_old_five():
    position = position_with("express", offer=(2, 1, 3, 4, 5, 6), only=True)
    after, effect = position.step(buy(1, "a1 b1 a2"))
    assert effect.reserve_joined and after.circle == (3, 4, 5, 6, 2, *range(16, 24))
    again = position_with("express", offer=(2, 1, 3, 4, 5, 6), only=True, reserve=())
    assert after.reserve == () and len(again.play(buy(1, "a1 b1 a2")).circle) == 5


def test_with_fewer_than_three_left_what_remains_is_offered():
    position = position_with("express", offer=(1,), only=True, reserve=())
    assert [patch.id for patch in position.offer] == [1]
    assert position.play(buy(1, "a1 b1 a2")).must_pass


def test_the_opening_has_the_move_count_worked_by_hand():
    # A pass, and 2×8×9 dominoes, 4×8×8 corners and 2×7×9 straights.
    assert len(list(position_with(offer=(1, 2, 3)).legal_moves())) == 1 + 144 + 256 + 126
