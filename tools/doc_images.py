"""Redraws the pictures in `docs/images` from seeded games: `python -m tools.doc_images`."""

from collections.abc import Sequence
from io import BytesIO
from itertools import accumulate
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

import renderers
from bot.features.tournaments.pages import pictures as event_pictures
from bot.features.tournaments.rules.format import Format
from engine import ledger
from engine.ghost import shifted
from engine.moves import Buy, Pass
from engine.position import Position, Sewn
from renderers import Picture
from renderers.trophy import trophy
from tests.support.seeded_games import seeded_game
from tests.support.tournament_views import CLOTHS, event_view

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "images"
_SEED, _MOVE = 30, 25  # a colourful middle game, with one patch too dear or too big
_GAP = 16
_PHONE, _DESKTOP = 300, 600

# Machado, Oliveira and Fernandes's matrices for full dichromacy, in linear RGB.
_DICHROMACIES = (
    (0.152, 1.053, -0.205, 0, 0.115, 0.786, 0.099, 0, -0.004, -0.048, 1.052, 0),
    (0.367, 0.861, -0.228, 0, 0.280, 0.673, 0.047, 0, -0.012, 0.043, 0.969, 0),
    (1.256, -0.077, -0.179, 0, -0.078, 0.931, 0.148, 0, 0.005, 0.691, 0.304, 0),
)


def _opened(picture: Picture) -> Image.Image:
    return Image.open(BytesIO(picture.data)).convert("RGB")


def _shown(image: Image.Image, width: int) -> Image.Image:
    """Scaled and with round corners, as Discord shows it."""
    size = width, round(image.height * width / image.width)
    corners = Image.new("L", (size[0] * 3, size[1] * 3))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *corners.size), width // 16, 255)
    shown = image.resize(size, Image.Resampling.LANCZOS)
    shown.putalpha(corners.reduce(3))
    return shown


def _stacked(images: Sequence[Image.Image], width: int) -> Image.Image:
    shown = [_shown(image, width) for image in images]
    tops = [0, *accumulate(image.height + width // 60 for image in shown)]
    column = Image.new("RGBA", (width, tops[-2] + shown[-1].height))
    for image, top in zip(shown, tops, strict=False):
        column.paste(image, (0, top))
    return column


def _column(pictures: Sequence[Picture], width: int = _DESKTOP) -> Image.Image:
    return _stacked([_opened(picture) for picture in pictures], width)


def _save(name: str, columns: Sequence[Image.Image]) -> None:
    lefts = [0, *accumulate(column.width + _GAP for column in columns)]
    sheet = Image.new("RGBA", (lefts[-1] - _GAP, max(column.height for column in columns)))
    for column, left in zip(columns, lefts, strict=False):
        sheet.paste(column, (left, 0))
    # With 255 colours and one for the gaps, the files take a third of the room in the repository.
    indexed = sheet.convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2000)
    indexed.paste(255, mask=sheet.getchannel("A").point(lambda alpha: 255 * (alpha < 128)))
    indexed.putpalette(bytes(indexed.getpalette() or ()).ljust(768, b"\0"))
    indexed.save(FOLDER / name, optimize=True, transparency=255)


def _seen_with(matrix: tuple[float, ...], picture: Picture) -> Image.Image:
    linear = _opened(picture).point(lambda value: round(255 * (value / 255) ** 2.2))
    return linear.convert("RGB", matrix).point(lambda value: round(255 * (value / 255) ** 0.4545))


def _events(end: Position) -> None:
    league = event_view(Format.LEAGUE, 12, 90)
    knockout = event_view(Format.KNOCKOUT, 14, 22, "midnight")
    cup = trophy("Winter Cup", CLOTHS[1:4], end.variant, (end, end.winner or 0), "linen")
    pictures = event_pictures.picture(league), event_pictures.picture(knockout), cup
    _save("events.png", [_column([picture], 450) for picture in pictures])


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    game = seeded_game("classic", _SEED)
    classic, express = game.positions(), seeded_game("express", 2).positions()
    middle, move = classic[_MOVE], game.moves[_MOVE]
    assert isinstance(move, Buy)
    _events(classic[-1])
    tables = [
        renderers.overview(classic[8], "linen"),
        renderers.overview(middle, "midnight"),
        renderers.overview(express[22], "linen"),
    ]
    _save("tables.png", [_column([table], 450) for table in tables])
    held = middle, middle.mover, middle.variant.patch(move.patch)
    previews = [
        renderers.preview(*held, move.squares, "linen"),
        renderers.preview(*held, shifted(move.squares, 0, -1, 9), "midnight"),
    ]
    planned = renderers.plan(middle, middle.mover, [Sewn(move.patch, move.squares)], 0, "linen")
    _save("previews.png", [_column([picture], 450) for picture in (*previews, planned)])
    _save("circle.png", [_column([renderers.circle(express[4], "linen")])])
    results = [
        renderers.result(classic[-1], classic[-1].winner, "linen"),
        renderers.result(express[-1], express[-1].winner, "midnight"),
    ]
    _save("results.png", [_column([result]) for result in results])
    (FOLDER / "game.gif").write_bytes(
        renderers.animation(classic, classic[-1].winner, "linen").data
    )
    random = Random(4)
    ratings = list(accumulate((random.uniform(-24, 30) for _ in range(40)), initial=1500.0))
    margins = list(accumulate((random.uniform(-3, 3.4) for _ in game.moves), initial=2.0))
    parts = ledger.of_margin(classic, game.moves, 0)
    charts = [
        renderers.ledger(parts, 0, middle.variant, "midnight"),
        renderers.margin_plot(margins, [(9, 1), (24, 0), (26, 1)], "linen"),
        renderers.rating_plot(ratings, "midnight"),
    ]
    wrong = renderers.mistake(middle, Pass(), move, middle.circle[3:4], "linen")
    ends = [seeded_game("express", seed).positions()[-1] for seed in range(2, 5)]
    ends.sort(key=lambda end: end.score(1) - end.score(0))
    podium = renderers.podium(list(enumerate(ends, 1)), 0, "linen")
    _save("review.png", [_column(charts, 450), _column([wrong], 450), _column([podium], 450)])
    pictures = (renderers.overview(middle, "linen"), previews[1])
    seen = [[_seen_with(matrix, picture) for picture in pictures] for matrix in _DICHROMACIES]
    _save("colour-blindness.png", [_stacked(column, _PHONE) for column in seen])


if __name__ == "__main__":
    main()
