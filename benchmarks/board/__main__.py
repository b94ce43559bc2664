"""The touch board: its page in Chromium, a move's way, many boards, a flood, and studies."""

import asyncio
import sys

from benchmarks import reporting
from benchmarks.board import crowd, flood, page, study

PARTS = "page", "latency", "crowd", "flood", "study"


def main() -> int:
    parser = reporting.parser(__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="a part to run; repeatable")
    parser.add_argument("--boards", type=reporting.positive, default=2000)
    parser.add_argument("--rate", type=reporting.positive, default=40, help="moves a second")
    parser.add_argument("--seconds", type=reporting.positive, default=40, help="of each load")
    parser.add_argument(
        "--postgres", metavar="URL", help="an empty database, to time a move across processes"
    )
    options = parser.parse_args()
    parts = options.only or PARTS
    figures: dict[str, float] = {}
    if "page" in parts:
        figures |= asyncio.run(page.weight_and_frames())
    if "latency" in parts:
        figures |= asyncio.run(page.latency("one_process", None))
        if options.postgres:
            figures |= asyncio.run(page.latency("two_processes", options.postgres))
    if "crowd" in parts:
        figures |= asyncio.run(crowd.measure(options.boards, options.rate, options.seconds))
    if "flood" in parts:
        figures |= asyncio.run(flood.measure(options.seconds / 2))
    if "study" in parts:
        figures |= asyncio.run(study.measure())
    reporting.report(figures, options.json)
    return reporting.status(figures, *(name for name in figures if name.endswith("errors")))


if __name__ == "__main__":
    sys.exit(main())
