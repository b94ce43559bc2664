"""What a player types for squares means what they meant."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import ghost, squares, variants
from engine.shapes import placements
from engine.squares import parse, parse_list, parse_unfinished, spell

C4 = [
    *("c4", "C4", "c 4", "4c", "4 C", "c-4", "4-c", "c,4", "(c, 4)", "c.4", "c04"),
    *("c4.", "c4!", "c4?", "c4...", "c4\u3002", "'c4'", "“c4”", "`c4`", "**c4**", "[c4]", "<c4>"),
    *("at:c4", "at: c4", "AT:4c", "at=c4", "/place at:c4", "/place c4", "at:at:c4", "on c4"),
    *("leather c4", "square c4", "c4 please"),
    *("c4\u200b", "c\u200b4", "\ufeffc4", "\u202ac4\u202c", "c\u00ad4", "c\u00a04", "c4\u3164"),
    *("\u04414", "\u04214", "\u03f24", "\uff43\uff14", "\U0001d41c\U0001d7d2", "ⓒ④", "c⁴", "ç4"),
    *("c\u0664", "c\u096a", "\U0001f1e84\ufe0f\u20e3", "\U0001f1724"),
]


@pytest.mark.parametrize("typed", C4, ids=ascii)
def test_one_square(typed):
    assert spell(parse(typed)) == "c4"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("\u04301 \u04121 \u04411 \u04351 \u041d1 \u04561", "a1 b1 c1 e1 h1 i1"),
        ("\u03911 \u03921 \u03951 \u03971 \u03991", "a1 b1 e1 h1 i1"),
        ("\u01301 \u01312 \u04313", "i1 i2 b3"),
        *(
            (f"a1{gap}b1", "a1 b1")
            for gap in ("", "-", " - ", "–", "/", "+", " & ", "\n", "\u3001")
        ),
        *((f"a1 {word} b1", "a1 b1") for word in ("and", "AND", "und", "et", "y", "e", "\u0438")),
        ("1a and 1b", "a1 b1"),
        ("1a-1b", "a1 b1"),
        ("1a1b", "a1 b1"),
        ("a1, b1, and b2.", "a1 b1 b2"),
        *((f"a1{to}c1", "a1 b1 c1") for to in ("-", " to ", "..", "…", ":", "→", "->", "\uff5e")),
        ("c1-a1", "a1 b1 c1"),
        ("from a1 to a3", "a1 a2 a3"),
        ("a1-b2", "a1 b1 a2 b2"),
        ("at:a1-c1 b2", "a1 b1 c1 b2"),
        ("a2-c2 b1-b3", "b1 a2 b2 c2 b3"),
        ("a1-c1-c2", "a1 b1 c1 c2"),
        ("a1-b1-a2", "a1 b1 a2"),
        ("a1-c1-a2-b2-c2", "a1 c1 a2 b2 c2"),
        ("a1 (b1 b2)", "a1 b1 b2"),
    ],
    ids=ascii,
)
def test_several_squares(typed, meant):
    assert spell(parse(typed)) == meant


@pytest.mark.parametrize(
    "label",
    [
        "b1 (a1 b1 c1 b2)",
        "b1 (covers a1 b1 c1 b2)",
        "b1 (covers a1 b1 c1 b2",
        "/place at:b1 (covers a1 b1 c1 b2) ",
        "b1 (bedeckt a1, b1, c1 und b2)",
        "b1 (занимает a1 b1 c1 b2)",
        "b1\uff08a1 b1 c1 b2を覆う\uff09",
    ],
    ids=ascii,
)
def test_a_label_means_all_that_it_covers(label):
    assert spell(parse(label)) == "a1 b1 c1 b2"


def test_every_label_is_read_back():
    for patch in (variants.LEATHER, *variants.load("classic").patches.values()):
        for mask in placements(patch.shape, 9)[::11]:
            assert parse(squares.label(ghost.marked(mask), mask)) == mask


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("\u200b", squares.NoSquare("g7")),
        ("...", squares.NoSquare("g7")),
        ("not c4", squares.NotASquare("not", "g7")),
        ("c4 or d4", squares.NotASquare("or", "g7")),
        ("c4 (rotated)", squares.NotASquare("(rotated)", "g7")),
        ("c4 🔄", squares.NotASquare("🔄", "g7")),
        ("c4 e", squares.NotASquare("e", "g7")),
        ("c4 and", squares.NotASquare("and", "g7")),
        ("c4 5", squares.NotASquare("5", "g7")),
        ("\u200b\u200b\u200ba1… Ж1 b1", squares.NotASquare("Ж1", "g7")),
        ("x" * 200, squares.NotASquare("x" * 20, "g7")),
        ("c4444", squares.NotASquare("c4444", "g7")),
        ("h1", squares.NoSuchSquare("h1", "g7")),
        ("c10", squares.NoSuchSquare("c10", "g7")),
        ("a0", squares.NoSuchSquare("a0", "g7")),
        ("a1-a8", squares.NoSuchSquare("a8", "g7")),
        ("a1 (covers a1 h1)", squares.NoSuchSquare("h1", "g7")),
        ("a1 1a", squares.NamedTwice("a1")),
        ("a1-a1", squares.NamedTwice("a1")),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_what_might_mean_something_else_is_refused_with_its_reason(typed, error):
    with pytest.raises(squares.BadSquare) as raised:
        parse(typed, 7)
    assert raised.value == error


@given(
    st.lists(st.from_regex(r"([a-iA-I] ?[1-9]|[1-9] ?[a-i])[ ,;]{0,2}", fullmatch=True), max_size=5)
)
def test_a_list_reads_the_same_typed_as_in_a_record(names):
    def read(parse):
        try:
            return parse("".join(names))
        except squares.BadSquare as error:
            return error

    assert read(parse) == read(parse_list)


@pytest.mark.parametrize(
    ("typed", "named", "begun"),
    [
        ("", "", ""),
        ("at:", "", ""),
        ("4c", "c4", ""),
        ("\u0421", "", "c1 c2 c3 c4"),
        ("at:2", "", "a2 b2 c2 d2"),
        ("a1 b", "a1", "b1 b2 b3 b4"),
        ("a1b", "a1", "b1 b2 b3 b4"),
        ("1a 2", "a1", "a2 b2 c2 d2"),
        ("a1-", "a1", ""),
        ("a1 and", "a1", ""),
        ("a1 and b", "a1", "b1 b2 b3 b4"),
    ],
    ids=ascii,
)
def test_unfinished_text(typed, named, begun):
    assert tuple(map(spell, parse_unfinished(typed, 4))) == (named, begun)


@pytest.mark.parametrize("typed", ["z", "0", "a1 z", "hello", "no b", "c10", "a1 a1"])
def test_unfinished_text_that_can_come_to_nothing(typed):
    with pytest.raises(squares.BadSquare):
        parse_unfinished(typed)
