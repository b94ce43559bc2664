from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from engine.moves import Buy, Leather, Pass
from engine.squares import parse
from renderers import (
    animation,
    margin_plot,
    mistake,
    podium,
    rating_plot,
    result,
    table,
)
from renderers.art.colours import SEAT_COLOURS, theme_named
from renderers.comparison import QUILT_TOP
from renderers.quilt import HALVES, side_by_side
from tests.renderers.looking import changed, covered, game, opened, start, with_player
from tests.support.positions import position_with


def test_the_result_gives_each_sum():
    alt = result(game()[-1], 0, "linen").alt
    assert "Orange wins by 25 points." in alt
    assert "Orange scores 36, with 45 buttons, the 7×7 tile and 8 empty squares." in alt
    assert "Blue scores 11, with 19 buttons and 4 empty squares." in alt


def test_a_tie_is_explained():
    tied = with_player(game()[-1], 1, buttons=44)
    assert "tied, and Blue wins by finishing first." in result(tied, tied.winner, "linen").alt


@pytest.mark.parametrize("winner", [0, 1, None])
def test_only_the_winner_s_banner_is_in_their_colour(winner):
    image = opened(result(game()[9], winner, "linen"))
    banners = [image.crop((left, 130, left + 100, 226)).getcolors() for left in HALVES]
    dyed = [SEAT_COLOURS[seat] in {colour for _, colour in banners[seat]} for seat in (0, 1)]
    assert dyed == [winner == 0, winner == 1]


def test_a_game_that_ended_early_goes_to_the_given_winner_or_to_nobody():
    pictures = [result(game()[9], winner, "midnight") for winner in (0, 1, None)]
    assert len({picture.data for picture in pictures}) == 3
    assert "It ended early, and Blue wins." in pictures[1].alt
    assert "scores" not in pictures[1].alt
    assert "no winner" in pictures[2].alt


@pytest.mark.parametrize("variant", ["classic", "express"])
def test_the_animation_loops_through_every_position_to_the_result(variant):
    positions = game(variant)[::-4][::-1]
    picture = animation(positions, 1, "linen")
    gif = Image.open(BytesIO(picture.data))
    assert (gif.format, gif.info["loop"], gif.n_frames) == ("GIF", 0, len(positions) + 1)
    assert len(picture.data) < 60_000 * len(positions)
    last = len(positions) - 1
    for frame, still in (
        (0, table(positions[0], "linen")[0]),
        (last, table(positions[last], "linen")[0]),
    ):
        gif.seek(frame)
        box = (16, 16, 884, 500)
        assert gif.convert("RGB").crop(box).tobytes() == opened(still).crop(box).tobytes()
    gif.seek(last + 1)
    ending = opened(result(positions[last], 1, "linen"))
    top, bottom = (gif.height - ending.height) // 2, ending.height - 16
    shown = gif.convert("RGB").crop((16, top + 16, 884, top + bottom))
    assert shown.tobytes() == ending.crop((16, 16, 884, bottom)).tobytes()


def test_an_animation_may_have_no_move_or_a_frame_that_changes_nothing():
    for positions in ([start()], [start(), start()]):
        gif = Image.open(BytesIO(animation(positions, None, "linen").data))
        assert gif.n_frames == len(positions) + 1


@pytest.mark.parametrize(
    ("position", "played", "better"),
    [
        (start(offer=(1, 2, 3)), Buy(1, parse("e5 e6")), Buy(2, parse("i9 h9 i8"))),
        (replace(start(), leather_owed=1), Leather(parse("c3")), Leather(parse("a1"))),
    ],
)
def test_the_played_move_is_left_of_the_better_one(position, played, better):
    picture = mistake(position, played, better, (), "linen")
    quilts = side_by_side(position.variant, QUILT_TOP)
    seen = [covered(picture, quilt, theme_named("linen").batting) for quilt in quilts]
    assert seen == [played.squares, better.squares]


def test_a_pass_can_be_either_move():
    position, buy = start(offer=(1,)), Buy(1, parse("a1 b1"))
    first, second = (mistake(position, *m, (), "linen") for m in ((Pass(), buy), (buy, Pass())))
    assert "Played, on the left: a pass for 1 button." in first.alt
    assert "Better, on the right: a pass for 1 button." in second.alt
    assert changed(first, second)


def test_a_pass_counts_the_income_that_it_collects():
    position = position_with(offer=(1,), time=3, income=4, them={"time": 5})
    picture = mistake(position, Pass(), Buy(1, parse("a1 b1")), (), "linen")
    assert "a pass for 7 buttons" in picture.alt


@pytest.mark.parametrize(
    "ratings", [[1500], [1500, 1500], [1499.6, 1500.2], [-40, 9000], range(1000, 2000, 10)]
)
def test_a_rating_line_stays_inside_its_chart(ratings):
    picture = rating_plot(ratings, "linen")
    assert f"to {round(ratings[-1])}." in picture.alt
    assert len(opened(picture).crop((140, 93, 860, 103)).getcolors()) == 1


@pytest.mark.parametrize(("margin", "half"), [(20, 0), (-20, 1)])
def test_the_favourite_s_side_of_the_chart_is_shaded(margin, half):
    image = opened(margin_plot([margin] * 5, [], "linen"))
    shaded = [image.getpixel((500, y)) != theme_named("linen").card for y in (120, 290)]
    assert shaded == [half == 0, half == 1]


def test_marks_on_neighbouring_moves_both_stay_in_view():
    picture = margin_plot([0] * 20 + [-1] * 30, [(20, 0), (21, 1), (99, 0)], "linen")
    areas = {seen: count for count, seen in opened(picture).crop((150, 20, 880, 390)).getcolors()}
    assert all(areas[colour] > 600 for colour in SEAT_COLOURS)
    assert "Move 20, by Orange, took it from 0 to -1." in picture.alt
    assert "99" not in picture.alt


@pytest.mark.parametrize(
    "draw",
    [
        lambda: rating_plot([], "linen"),
        lambda: margin_plot([], [], "linen"),
        lambda: animation([], None, "linen"),
    ],
)
def test_nothing_to_show_is_refused(draw):
    with pytest.raises(ValueError, match="at least one"):
        draw()


def test_a_margin_shows_a_late_blunder_however_large_the_lead():
    steady, blundered = (margin_plot([0, 60, 60, end], [], "linen") for end in (60, 54))
    assert changed(steady, blundered, (600, 40, 880, 200))
    marked = margin_plot([0, 60, 60, 54.2], [(3, 0), (9, 1)], "linen")
    assert marked.alt.endswith("from 0 to 54. Move 3, by Orange, took it from 60 to 54.")


def test_a_mistake_marks_the_offer_and_the_patch_that_its_reason_names():
    position, played, better = (
        start(offer=(1, 3)),
        Buy(1, parse("a1 b1")),
        Buy(3, parse("a1 b1 c1")),
    )
    plain = mistake(position, played, better, [], "linen")
    offer, coming = (0, 850, 900, 1050), (0, 1060, 900, 1190)
    swapped = mistake(position, better, played, [], "linen")
    assert changed(plain, swapped, offer) and not changed(plain, swapped, coming)
    assert changed(plain, mistake(position, played, better, position.circle[5:6], "linen"), coming)
    assert len(plain.data) < 100_000 and "Offer 3" in plain.alt and plain.alt.endswith(".")


@pytest.mark.parametrize("places", [[1], [1, 1], [1, 2, 2]])
def test_a_podium_has_a_quilt_for_each_place(places):
    picture = podium([(place, game("express")[-1]) for place in places], 0, "midnight")
    assert [picture.alt.count(f"Place {n},") for n in (1, 2)] == [places.count(n) for n in (1, 2)]
