"""Names in pictures."""

import pytest

from renderers.art.colours import CREAM, SEAM, theme_named
from renderers.art.lettering import drawable, fitted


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
