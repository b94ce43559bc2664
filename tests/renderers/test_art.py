import pytest
from PIL import Image

from engine import variants
from engine.squares import cells_of
from renderers import THEMES
from renderers.art import colours
from renderers.art.fabrics import fabric_of
from renderers.art.palette import CLOTH, UNCHANGED, index_of, palette_of
from renderers.art.patches import patch_sprite
from renderers.art.sprites import Sprite, SpriteCache

LOOKS = [colours.theme_named(name) for name in THEMES]
BOXES = [variants.load("classic"), variants.load("express")]


def contrast(*pair):
    """As the Web Content Accessibility Guidelines reckon it."""

    def light(colour):
        linear = [((channel / 255 + 0.055) / 1.055) ** 2.4 for channel in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(map(light, pair)) / min(map(light, pair))


@pytest.mark.parametrize("variant", BOXES)
def test_each_patch_has_its_own_fabric(variant):
    fabrics = [fabric_of(variant.patch(n)) for n in (0, *variant.patches)]
    assert len({(fabric.dye, fabric.pattern) for fabric in fabrics}) == len(fabrics)


def test_in_express_just_the_late_patches_are_blue():
    for patch in variants.load("express").patches.values():
        red, green, blue = fabric_of(patch).dye
        assert (blue > green > red) == patch.blue


@pytest.mark.parametrize("variant", BOXES)
def test_a_patch_has_a_button_for_each_of_its_income(variant):
    face = CLOTH.indices([colours.lighter(colours.GOLD, 6)])[0]
    for patch in variant.patches.values():
        pixels = patch_sprite(patch, patch.shape, 44).pixels
        squares = [(44 * x, 44 * y, 44 * x + 44, 44 * y + 44) for x, y in cells_of(patch.shape)]
        assert sum(pixels.crop(box).histogram()[face] > 120 for box in squares) == patch.income


@pytest.mark.parametrize("theme", LOOKS)
def test_the_palette_holds_a_theme_s_grounds_exactly(theme):
    palette = palette_of(theme)
    assert len(palette.colours) <= UNCHANGED
    assert palette.colours[: len(CLOTH.colours)] == CLOTH.colours
    for colour in (theme.ground, theme.card, theme.batting, theme.ink, *colours.SEAT_COLOURS):
        assert palette.colours[index_of(theme, colour)] == colour


@pytest.mark.parametrize("theme", LOOKS)
def test_lettering_stands_out_by_lightness_alone(theme):
    pairs = [(ink, on) for ink in (theme.ink, theme.muted) for on in (theme.ground, theme.card)]
    pairs += [(colours.SEAM, on) for on in (*colours.SEAT_COLOURS, colours.GOLD)]
    pairs += [(colours.CREAM, colours.ALERT), (colours.CREAM, colours.FOREST)]
    assert min(contrast(*pair) for pair in [*pairs, (theme.ink, theme.ribbon)]) >= 4.5


def test_the_cache_keeps_to_its_budget_by_dropping_what_was_used_longest_ago():
    sprite, drawn = Sprite(Image.new("L", (100, 100))), []
    cache = SpriteCache(budget=2 * sprite.weight)

    @cache
    def draw(name):
        drawn.append(name)
        return sprite

    for name in "abacab":
        draw(name)
        assert cache.weight <= cache.budget
    assert drawn == list("abcb")
