import subprocess
import sys
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import renderers
from engine import records
from renderers import THEMES, Picture, circle, result, table
from renderers.art import patches, png
from renderers.art.sprites import cached
from tests.renderers.looking import game, opened, start
from tests.support.shared import shared


@pytest.mark.parametrize("name", ["course-games", "engine-games"])
def test_the_fullest_pictures_of_real_games_are_sound_files_within_the_limits(name):
    games = records.read(shared(f"games/{name}.txt").read_text("utf-8"))
    for number, record in enumerate(games):
        theme, (*_, late, last) = THEMES[number % 2], record.positions()
        pictures = [*table(late, theme), circle(late, theme), result(last, last.winner, theme)]
        assert len({picture.name for picture in pictures}) == len(pictures)
        for picture in pictures:
            Image.open(BytesIO(picture.data), formats=["PNG"]).verify()
            assert len(picture.data) <= 100_000
            assert len(picture.alt) <= 1024 and picture.alt.endswith(".")


def test_overlong_alt_text_is_cut_to_discord_s_limit():
    assert Picture("a.png", b"", "x" * 2000).alt == "x" * 1023 + "…"


def test_a_picture_over_the_size_limit_is_compressed_harder(monkeypatch):
    quick = result(game()[-1], 0, "linen")
    monkeypatch.setattr(png, "SIZE_LIMIT", len(quick.data) - 1)
    tight = result(game()[-1], 0, "linen")
    assert len(tight.data) < len(quick.data)
    assert opened(tight) == opened(quick)


@pytest.mark.slow
def test_drawing_needs_no_numpy():
    script = """
import sys
sys.modules.update( numpy=None, numba=None)
from renderers import table
from tests.renderers.looking import start
sys.stdout.buffer.write(table(start(), "linen")[1].data)
"""
    root = Path(__file__).parents[2]
    data = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True).stdout
    assert opened(Picture("", data, "")) == opened(table(start(), "linen")[1])


def test_threads_draw_the_same_bytes_as_one():
    jobs = [(position, theme) for position in game("express")[::2] for theme in THEMES]
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(lambda job: table(*job), jobs))
    assert together == [table(*job) for job in jobs]


def test_after_warming_no_patch_of_a_game_s_tables_has_to_be_drawn(monkeypatch):
    monkeypatch.setattr(cached, "_sprites", OrderedDict())
    monkeypatch.setattr(cached, "weight", 0)
    renderers.warm("linen")
    monkeypatch.delattr(patches, "cloth")
    assert all(renderers.overview(position, "linen") for position in game())


def test_an_unknown_theme_is_named():
    with pytest.raises(ValueError, match="'velvet'; choose linen or midnight"):
        table(start(), "velvet")
