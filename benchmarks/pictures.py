"""The CPU time and size of the pictures: `python -m benchmarks.pictures [--json]`.

Drawing plus encoding is set against Pillow merely saving the same finished pictures as palette
PNG at its fastest compression, which gives files of like size. The RGB save at Pillow's default
level is timed too. The games take turns, as on a busy bot, and no picture is asked for twice.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from itertools import zip_longest
from statistics import mean
from time import process_time
from typing import Any

from PIL import Image

import renderers
from benchmarks.reporting import positive
from engine import variants
from engine.moves import Buy, Pass
from engine.records import Record
from renderers import Picture
from renderers.art.sprites import cached
from tests.support.seeded_games import seeded_game

GOAL_RATIO = 0.5
GOAL_BYTES = 100_000

_Job = tuple[str, bool, Callable[[], Picture | tuple[Picture, ...]]]


@dataclass
class _Tally:
    calls: int = 0
    seconds: float = 0
    sizes: list[int] = field(default_factory=list)
    compared: int = 0
    compared_seconds: float = 0
    compared_sizes: list[int] = field(default_factory=list)
    baseline_seconds: float = 0
    baseline_sizes: list[int] = field(default_factory=list)
    rgb_seconds: float = 0

    def compare(self, pictures: Sequence[Picture], seconds: float) -> None:
        self.compared += 1
        self.compared_seconds += seconds
        for picture in pictures:
            taken, size = _saving_with_palette(picture)
            self.compared_sizes.append(len(picture.data))
            self.baseline_seconds += taken
            self.baseline_sizes.append(size)
            self.rgb_seconds += _saving_as_rgb(picture)

    def figures(self) -> dict[str, float]:
        return {
            "calls": self.calls,
            "cpu_ms": round(1000 * self.seconds / self.calls, 2),
            "baseline_ms": round(1000 * self.baseline_seconds / self.compared, 2),
            "ratio": round(self.compared_seconds / self.baseline_seconds, 3),
            "mean_kb": round(sum(self.sizes) / len(self.sizes) / 1000, 1),
            "max_kb": round(max(self.sizes) / 1000, 1),
            "compared_kb": round(mean(self.compared_sizes) / 1000, 1),
            "baseline_kb": round(mean(self.baseline_sizes) / 1000, 1),
            "rgb_ms": round(1000 * self.rgb_seconds / self.compared, 2),
            "rgb_ratio": round(self.compared_seconds / self.rgb_seconds, 3),
        }


def _jobs(record: Record, theme: str, compared: bool) -> Iterator[_Job]:
    """What one game asks for, in order."""

    def job(draw: Callable[..., Picture | tuple[Picture, ...]], *arguments: object) -> _Job:
        return draw.__name__, compared, partial(draw, *arguments, theme)

    positions = record.positions()
    for number, (position, move) in enumerate(zip(positions, record.moves, strict=False)):
        yield job(renderers.overview, position)
        if number % 10 == 5:
            yield job(renderers.table, position)
        if not isinstance(move, Pass):
            patch = position.variant.patch(move.patch if isinstance(move, Buy) else 0)
            yield job(renderers.preview, position, position.mover, patch, move.squares)
        if number % 20 == 1:
            yield job(renderers.circle, position)
    yield job(renderers.result, positions[-1], positions[-1].winner)
    middle = len(record.moves) // 2
    other = next(positions[middle].legal_moves())
    yield job(renderers.mistake, positions[middle], other, record.moves[middle], ())
    leads = [position.projected(0) - position.projected(1) for position in positions]
    yield job(renderers.margin_plot, leads, [(middle, 0)])
    yield job(renderers.rating_plot, [1500 + 5 * lead for lead in leads])


def _saving_with_palette(picture: Picture) -> tuple[float, int]:
    """The seconds and the bytes. Decoding is done first, so that only the save is timed."""
    image, file = Image.open(BytesIO(picture.data)).copy(), BytesIO()
    assert image.mode == "P"
    start = process_time()
    image.save(file, "PNG", compress_level=1)
    return process_time() - start, file.tell()


def _saving_as_rgb(picture: Picture) -> float:
    image = Image.open(BytesIO(picture.data)).convert("RGB")
    start = process_time()
    image.save(BytesIO(), "PNG")
    return process_time() - start


def _timed(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return round(1000 * (process_time() - start), 1)


def measure(games: int, compare_every: int) -> dict[str, Any]:
    """Cold figures mean something only in a process that has drawn nothing yet."""
    names, themes = variants.NAMES, renderers.THEMES
    records = [seeded_game(names[seed % len(names)], seed) for seed in range(games)]
    extra = seeded_game("classic", -1 - games).positions()
    cold = {
        "first_table_ms": _timed(partial(renderers.overview, extra[len(extra) // 2], themes[0])),
        "warm_ms": round(sum(_timed(partial(renderers.warm, theme)) for theme in themes)),
    }
    tallies: dict[str, _Tally] = {}
    queues = [
        _jobs(record, themes[number % len(themes)], compared=number % compare_every == 0)
        for number, record in enumerate(records)
    ]
    for kind, compared, draw in (job for turn in zip_longest(*queues) for job in turn if job):
        tally = tallies.setdefault(kind, _Tally())
        start = process_time()
        drawn = draw()
        seconds = process_time() - start
        pictures = drawn if isinstance(drawn, tuple) else (drawn,)
        if compared:
            tally.compare(pictures, seconds)
        tally.calls += 1
        tally.seconds += seconds
        tally.sizes += [len(picture.data) for picture in pictures]
    start = process_time()
    gif = renderers.animation(extra, extra[-1].winner, themes[0])
    gif_ms = round(1000 * (process_time() - start))
    ours = sum(tally.compared_seconds for tally in tallies.values())
    ratio = ours / sum(tally.baseline_seconds for tally in tallies.values())
    largest = max(size for tally in tallies.values() for size in tally.sizes)
    our_bytes = sum(sum(tally.compared_sizes) for tally in tallies.values())
    baseline_sizes = [size for tally in tallies.values() for size in tally.baseline_sizes]
    return {
        "games": games,
        "ratio": round(ratio, 3),
        "rgb_ratio": round(ours / sum(tally.rgb_seconds for tally in tallies.values()), 3),
        "size_ratio": round(our_bytes / sum(baseline_sizes), 3),
        "max_kb": round(largest / 1000, 1),
        "baseline_max_kb": round(max(baseline_sizes) / 1000, 1),
        "oversized": sum(size > GOAL_BYTES for tally in tallies.values() for size in tally.sizes),
        "goal_met": ratio <= GOAL_RATIO and largest <= GOAL_BYTES,
        "kinds": {kind: tally.figures() for kind, tally in tallies.items()},
        "cold": cold,
        "animation": {"cpu_ms": gif_ms, "kb": round(len(gif.data) / 1000)},
        "cache_mb": round(cached.weight / 1e6, 1),
    }


def _report(found: dict[str, Any]) -> str:
    headings = ["calls", "CPU ms", "Pillow ms", "ratio", "mean kB", "largest kB"]
    headings += ["compared kB", "Pillow kB", "RGB ms", "RGB ratio"]
    rows = [("", headings), *((kind, row.values()) for kind, row in found["kinds"].items())]
    cold, gif = found["cold"], found["animation"]
    return "\n".join(
        [
            *(f"{kind:12}" + "".join(f"{cell:>12}" for cell in row) for kind, row in rows),
            "",
            f"{found['games']} games, compressed by {found['compressor']}; "
            f"{found['cache_mb']} MB of sprites kept",
            f"Cold: first table {cold['first_table_ms']} ms, then warm-up {cold['warm_ms']} ms",
            f"Animation: {gif['cpu_ms']} ms, {gif['kb']} kB",
            f"Files are {found['size_ratio']} times the size of Pillow's; "
            f"the ratio to its RGB save is {found['rgb_ratio']}",
            f"Ratio {found['ratio']} (goal {GOAL_RATIO}), largest picture {found['max_kb']} kB "
            f"(goal {GOAL_BYTES // 1000}): {'met' if found['goal_met'] else 'MISSED'}",
        ]
    )


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pictures", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument("--games", type=positive, default=30, help="games drawn in turn (30)")
    parser.add_argument(
        "--compare-every",
        type=positive,
        default=7,
        metavar="N",
        help="time Pillow's saves on the pictures of every Nth game (7)",
    )
    options = parser.parse_args(arguments)
    found = measure(options.games, options.compare_every)
    print(json.dumps(found) if options.json else _report(found))
    return int(bool(found["oversized"]))


if __name__ == "__main__":
    sys.exit(main())
