"""Positions to draw, and ways to look at what was drawn."""

from dataclasses import replace
from functools import cache
from io import BytesIO
from random import Random

from PIL import Image, ImageChops

from engine import variants
from engine.position import Deal, Sewn
from engine.squares import bit, cells_of, whole
from tests.support.seeded_games import seeded_game


@cache
def game(variant="classic"):
    return seeded_game(variant, 3).positions()


def start(variant="classic", offer=()):
    position = Deal.shuffled(variants.load(variant), Random(0)).start()
    return replace(position, circle=(*offer, *(n for n in position.circle if n not in offer)))


def with_player(position, seat, **changes):
    players = list(position.players)
    players[seat] = replace(players[seat], **changes)
    return replace(position, players=tuple(players))


def with_leather(position, seat, squares):
    sewn = tuple(Sewn(0, bit(*cell)) for cell in cells_of(squares))
    return with_player(position, seat, filled=squares, sewn=sewn)


def opened(picture):
    return Image.open(BytesIO(picture.data)).convert("RGB")


def changed(first, second, box=None):
    """The box around all that differs between two pictures, or None."""
    return ImageChops.difference(opened(first).crop(box), opened(second).crop(box)).getbbox()


def covered(picture, quilt, batting):
    """The squares of a quilt in whose middle no batting shows."""
    image = opened(picture)
    squares = (bit(*cell) for cell in cells_of(whole(quilt.variant.side)))
    return sum(
        square
        for square in squares
        if image.crop(around(quilt.middle(square), 10)).getcolors() != [(400, batting)]
    )


def around(point, reach):
    x, y = point
    return x - reach, y - reach, x + reach, y + reach
