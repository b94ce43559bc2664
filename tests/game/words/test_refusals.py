"""Every refusal reaches a player as one whole sentence from the catalogue."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import fields
from gettext import NullTranslations

import pytest
from babel import Locale

from bot.features.admin.refusals import TooManyChannels
from bot.features.tournaments.rules.format import Format, Programme, Repeat
from bot.game.model.posts import Place, Post, PostKind
from bot.game.model.seats import Person, Seat
from bot.game.model.terms import Terms
from bot.game.services.refusals import MissingPermissions, NoSuchSlot, TooManyGames, WrongChannel
from bot.game.words.refusals import Refusal, worded
from bot.hosting import features
from engine import moves, squares
from locales import Voice, speaking
from locales.extraction import extracted
from locales.languages import Language

BROKEN_RULES = [
    moves.GameOver(),
    moves.LeatherFirst(),
    moves.NoLeatherOwed(),
    moves.NotOnOffer(7, (1, 2, 3)),
    moves.TooDear(7, 3, 2),
    moves.FitsNowhere(7),
    moves.WrongShape(7, 4, 4),
    moves.WrongShape(7, 4, 3),
    moves.WrongShape(0, 1, 2),
    moves.OffQuilt(),
    moves.Overlaps(squares.parse("a1 b1 c1")),
    squares.NoSquare("i9"),
    squares.NotASquare("?", "i9"),
    squares.NoSuchSquare("j1", "i9"),
    squares.NamedTwice("a1"),
]


SAMPLES = {
    int: 2,
    float: 2.0,
    str: "",
    Seat: Person(1),
    Post: Post(0, PostKind.TABLE, Place(1, 2), 3),
    tuple[int, ...]: (3, 4),
    tuple[str, ...]: ("Attach Files", "Embed Links"),
    dict[int, str]: {1: "", 2: ""},
    Mapping[int, Seat]: {1: Person(1), 2: Person(2)},
    Sequence[Programme]: [
        Programme(name="", format=Format.LEAGUE, variant="", terms=Terms(), repeat=Repeat.WEEKLY)
    ],
}


def every_refusal(base=Refusal):
    """One of each kind that can be raised, in the core and in every feature."""
    features.load()
    for kind in base.__subclasses__():
        if kind.__subclasses__():
            yield from every_refusal(kind)
        elif kind.__module__.startswith("bot."):
            yield kind(**{field.name: SAMPLES[field.type] for field in fields(kind)})


@pytest.fixture(scope="module")
def sentences():
    return {each.id[0] if each.pluralizable else each.id for each in extracted()}


class Blanked(NullTranslations):
    """A language that has nothing but the placeholders, and notes what it was asked for."""

    def __init__(self):
        super().__init__()
        self.asked = []

    def gettext(self, message):
        self.asked.append(message)
        return "«" + " ".join(re.findall(r"{\w+}", message)) + "»"

    def ngettext(self, one, several, count):
        return self.gettext(one)


@pytest.fixture
def blanked():
    catalogue = Blanked()
    with speaking(Voice(Language("ru", catalogue, Locale("ru")))):
        yield catalogue


def test_every_broken_rule_has_a_sentence_of_its_own():
    kinds = {*moves.IllegalMove.__subclasses__(), *squares.BadSquare.__subclasses__()}
    assert {type(error) for error in BROKEN_RULES} == kinds
    errors = [*BROKEN_RULES, moves.IllegalMove(), squares.BadSquare()]
    assert len({worded(error, str) for error in errors}) == len(errors)


@pytest.mark.parametrize(
    "error", [*BROKEN_RULES, *every_refusal(), NoSuchSlot(offered=0)], ids=repr
)
def test_a_refusal_is_one_sentence_that_a_translator_gets(error, blanked, sentences):
    assert re.fullmatch(r"«([^A-Za-z]|[a-j]\d|<t:\d+:R>|https://\S+)*»", worded(error, str))
    assert blanked.asked[-1] in sentences


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (TooManyGames(most=1), "allows 1 game at"),
        (TooManyGames(most=3), "allows 3 games at"),
        (TooManyChannels(most=25), "25 channels at most"),
        (NoSuchSlot(offered=0), "No patches are left"),
        (WrongChannel(channels=(1, 2, 3)), "<#1>, <#2> or <#3>"),
        (MissingPermissions(permissions=("A", "B", "C")), "**A, B and C**"),
        (moves.TooDear(7, 3, 2), "1 button short"),
        (moves.TooDear(7, 3, 0), "3 buttons short"),
        (moves.Overlaps(squares.parse("a1 b1 c1")), "at a1, b1 and c1."),
        (squares.NotASquare("{x}", "g7"), "'{X}' is not a square"),
    ],
)
def test_plurals_lists_and_quotations(error, words):
    assert words in worded(error, escape=str.upper)
