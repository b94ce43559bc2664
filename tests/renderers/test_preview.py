import pytest
from PIL import ImageChops, ImageStat

from engine.ghost import marked
from engine.shapes import orientations
from engine.squares import bit, cells_of, drawn, parse, whole
from engine.variants import LEATHER
from renderers import THEMES, preview
from renderers.art.colours import ALERT, SEAT_COLOURS, theme_named
from renderers.workbench import TILE_HEIGHT, TILE_WIDTH, large_quilt, tile_corner
from tests.renderers.looking import around, changed, covered, opened, start, with_leather

CLASSIC = start()
HOOK = CLASSIC.variant.patch(8)
QUILT = large_quilt(CLASSIC.variant)
SHEET = (*tile_corner(0), 884, 650)


def squares_showing(colour, picture, ghost):
    image = opened(picture)
    return sum(
        bit(*cell)
        for cell in cells_of(ghost)
        for count, seen in image.crop(around(QUILT.middle(bit(*cell)), 24)).getcolors(4096)
        if seen == colour and count > 100
    )


@pytest.mark.parametrize("shape", orientations(HOOK.shape))
def test_the_ghost_covers_its_squares_and_the_pin_is_on_the_marked_one(shape):
    ghost = shape << 34
    picture = preview(CLASSIC, 1, HOOK, ghost, "linen")
    assert covered(picture, QUILT, theme_named("linen").batting) == ghost
    assert squares_showing(SEAT_COLOURS[1], picture, ghost) == marked(ghost)


@pytest.mark.parametrize("variant", ["classic", "express"])
def test_every_patch_in_the_box_is_drawn_in_its_shape(variant):
    position = start(variant)
    for patch in (LEATHER, *position.variant.patches.values()):
        ghost = orientations(patch.shape)[-1] << 11
        picture = preview(position, 0, patch, ghost, "midnight")
        quilt = large_quilt(position.variant, alone=not patch.id)
        assert covered(picture, quilt, theme_named("midnight").batting) == ghost


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("square", ["a1", "b1", "c1", "a2"])
def test_an_overlap_shows_on_its_square_alone_and_without_colour(theme, square):
    clear = preview(CLASSIC, 0, HOOK, HOOK.shape, theme)
    clash = preview(with_leather(CLASSIC, 0, parse(square)), 0, HOOK, HOOK.shape, theme)
    assert squares_showing(ALERT, clash, HOOK.shape) == parse(square)
    box = around(QUILT.middle(parse(square)), 24)
    greys = (opened(picture).convert("L").crop(box) for picture in (clear, clash))
    assert ImageStat.Stat(ImageChops.difference(*greys)).mean[0] > 25
    assert f"It overlaps at {square}." in clash.alt


def test_it_is_the_named_seat_s_quilt_whoever_is_to_move():
    position = with_leather(CLASSIC, 1, parse("i9"))
    batting = theme_named("linen").batting
    seen = [covered(preview(position, seat, HOOK, 0, "linen"), QUILT, batting) for seat in (0, 1)]
    assert seen == [0, parse("i9")]


def test_the_sheet_highlights_the_orientation_and_ignores_the_spot():
    shapes = orientations(HOOK.shape)
    pictures = [preview(CLASSIC, 0, HOOK, shape, "linen") for shape in shapes]
    assert len({opened(picture).crop(SHEET).tobytes() for picture in pictures}) == 8
    assert all(f"Orientation {n} of 8" in picture.alt for n, picture in enumerate(pictures, 1))
    assert not changed(pictures[0], preview(CLASSIC, 0, HOOK, shapes[0] << 22, "linen"), SHEET)


def test_orientations_that_fit_nowhere_are_struck_out():
    position = with_leather(CLASSIC, 0, whole(9) & ~drawn("###/###"))
    picture = preview(position, 0, HOOK, HOOK.shape, "linen")
    corners = map(tile_corner, range(8))
    tiles = [opened(picture).crop((x, y, x + TILE_WIDTH, y + TILE_HEIGHT)) for x, y in corners]
    reds = [{seen: count for count, seen in tile.getcolors()}.get(ALERT, 0) for tile in tiles]
    assert [n for n, red in enumerate(reds, 1) if red > 300] == [2, 4, 6, 8]
    assert "fit nowhere: 2, 4, 6 and 8." in picture.alt


def test_a_patch_that_fits_nowhere_says_so():
    picture = preview(with_leather(CLASSIC, 0, whole(9)), 0, HOOK, 0, "linen")
    assert picture.alt.endswith("It fits nowhere.")


def test_dots_mark_the_squares_where_the_pin_can_go():
    dots = parse("e5 g8")
    picture = preview(CLASSIC, 1, HOOK, HOOK.shape, "linen", dots=dots)
    assert squares_showing(SEAT_COLOURS[1], picture, whole(9)) == dots | marked(HOOK.shape)


def test_leather_has_no_sheet():
    picture = preview(CLASSIC, 0, LEATHER, parse("e5"), "linen")
    assert len(opened(picture).crop((760, 90, 884, 650)).getcolors()) == 1
    assert "Orientation" not in picture.alt


def test_a_ghost_of_another_shape_is_refused():
    with pytest.raises(ValueError, match="not the shape"):
        preview(CLASSIC, 0, HOOK, parse("a1 b1"), "linen")
