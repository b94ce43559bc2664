"""The circle and the pictures after a game need no translating, and their alt texts get it."""

import re
from collections import OrderedDict
from dataclasses import replace
from gettext import NullTranslations

import pytest
from babel import Locale
from PIL import ImageDraw

from engine.moves import Buy, Leather, Pass
from engine.squares import parse, whole
from locales import Voice, speaking
from locales.languages import Language
from renderers import (
    animation,
    circle,
    margin_plot,
    mistake,
    podium,
    rating_plot,
    result,
)
from renderers.art.sprites import cached
from tests.renderers.looking import game, start, with_leather, with_player

SQUARE = re.compile(r"\b[a-i][1-9]\b")


class Dots(NullTranslations):
    """A language that writes every word as a dot."""

    def gettext(self, message):
        return re.sub(r"(\{\w+\})|[A-Za-z]+", lambda found: found[1] or "·", message)

    def ngettext(self, one, several, count):
        return self.gettext(several)


def pictures():
    end, tied = game()[-1], with_player(game()[-1], 1, buttons=44)
    near_tile = with_leather(start(offer=(1,)), 0, whole(7) & ~parse("g6 g7"))
    return [
        result(end, 0, "linen"),
        result(tied, tied.winner, "linen"),
        result(game()[-3], 1, "linen"),
        result(game("express")[9], None, "midnight"),
        mistake(near_tile, Pass(), Buy(1, parse("g6 g7")), (), "linen"),
        mistake(replace(start(), leather_owed=1), Leather(1), Leather(2), (), "linen"),
        rating_plot([1500, 1580, 1470], "linen"),
        margin_plot([2, -7.5, 31], [(1, 0), (2, 1)], "linen"),
        mistake(near_tile, Pass(), Buy(1, parse("g6 g7")), near_tile.circle[4:5], "midnight"),
        podium([(1, game("express")[-1]), (2, game("express")[-1])], 0, "linen"),
        circle(start("express"), "linen"),
        circle(replace(start(), circle=()), "linen"),
    ]


@pytest.fixture
def lettering(monkeypatch):
    """Each text that is drawn from now on, with its size."""
    drawn, draw = [], ImageDraw.ImageDraw.text

    def noted(self, xy, text, fill, font, *more):
        drawn.append((text, font.size))
        draw(self, xy, text, fill, font, *more)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", noted)
    monkeypatch.setattr(cached, "_sprites", OrderedDict())
    monkeypatch.setattr(cached, "weight", 0)
    return drawn


def test_the_only_letters_are_coordinates_and_every_figure_reads_on_a_phone(lettering):
    pictures()
    with_letters = [text for text, _ in lettering if any(map(str.isalpha, text))]
    assert with_letters and all(re.fullmatch("[a-i][1-9]?", text) for text in with_letters)
    assert min(size for _, size in lettering) >= 32


def test_every_word_of_the_alt_texts_comes_from_the_catalogue():
    with speaking(Voice(Language("ja", Dots(), Locale("ja")))):
        alts = [picture.alt for picture in [*pictures(), animation([start()], None, "linen")]]
    assert [alt for alt in alts if re.search("[A-Za-z]", SQUARE.sub("", alt))] == []


@pytest.mark.parametrize("variant", ["classic", "express"])
def test_the_alt_text_of_a_full_circle_is_not_cut_short(variant):
    assert circle(start(variant), "linen").alt.endswith(".")
