"""Names in pictures."""

import pytest
from hypothesis import given, strategies

from renderers.art.colours import CREAM, SEAM, theme_named
from renderers.art.lettering import drawable, fitted, length
from renderers.entrants import shortened


@pytest.mark.parametrize(
    ("spellings", "drawn"),
    [
        (("Zoë Müller", "zoe"), "Zoë Müller"),
        (("🧵 Ann 🧵", "ann_1"), "Ann"),
        (("\U0001d400\U0001d427\U0001d427", "ann_1"), "Ann"),
        (("Nguyễn", "ng"), "Nguyen"),
        (("山田 7", "yamada"), "yamada"),
        (("a\u0301\u0301\u202eb", "ab"), "áb"),
        (("Мария", ""), ""),
    ],
)
def test_a_name_is_drawn_with_no_missing_glyph(spellings, drawn):
    assert drawable(*spellings) == drawn


@pytest.mark.parametrize("name", ["W" * 32, "Ann", ""])
def test_a_name_keeps_to_its_width(name):
    assert fitted(theme_named("linen"), name, (36, 32), 150, SEAM, CREAM).width <= 152


@pytest.mark.parametrize(
    ("names", "drawn"),
    [
        (["Bartholomew Featherstone", "Barbara"], ["Bartholomew…", "Barbara"]),
        (["Christopher Anderson", "Christopher Andrews"], ["C. Anderson", "C. Andrews"]),
        (["PatchworkFanatic_01", "PatchworkFanatic_02"], ["Patchwork…01", "Patchwork…02"]),
    ],
)
def test_a_long_name_keeps_what_tells_it_from_the_others(names, drawn):
    assert [shortened(name, names, 32, 230) for name in names] == drawn


@given(
    stem=strategies.text("Wim _.1", max_size=30),
    ends=strategies.lists(strategies.text("Wim _.1", max_size=12), min_size=2, max_size=2),
    width=strategies.integers(180, 600),
)
def test_any_name_is_shortened_to_its_width(stem, ends, width):
    names = [drawable(stem + end) for end in ends]
    for name in names:
        assert length(shortened(name, names, 32, width), 32) <= width + 2
