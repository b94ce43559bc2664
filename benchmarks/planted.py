"""The bot with a planted fault, to show that `benchmarks.crashes` can fail.

late-commit   a move is committed only a moment after it has been shown
doubled       an action is made on whatever position it finds
wall-time     a running process never stops its clocks
"""

import asyncio
import sys
from typing import Any

from bot.cli import main
from bot.front.posting.tables import Tables
from bot.game.model.outbox import Change
from bot.game.model.playable_time import Now, Stopwatch
from bot.game.services.shown_steps import ShownSteps
from bot.game.store.commits import Commits

_LATE = 0.05  # seconds, as on a slow disk


def commit_late() -> None:
    save, show = Commits.save, Tables.show
    held: dict[int, tuple[Any, ...]] = {}
    waiting: list[asyncio.Task[None]] = []

    async def release(game_id: int, after: float = 0) -> None:
        if after:
            await asyncio.sleep(after)
        if arguments := held.pop(game_id, None):
            await save(*arguments)

    async def hold(commits: Commits, change: Change, *rest: Any) -> None:
        await release(change.game.id)
        if change.played and change.game.live:
            held[change.game.id] = commits, change, *rest
        else:
            await save(commits, change, *rest)

    async def show_first(tables: Tables, stored: Any, *rest: Any, **options: Any) -> Any:
        try:
            return await show(tables, stored, *rest, **options)
        finally:
            waiting.append(asyncio.create_task(release(stored.game.id, _LATE)))

    Commits.save, Tables.show = hold, show_first  # type: ignore[method-assign, assignment]


def ignore_steps() -> None:
    ShownSteps.check = lambda *_: None  # type: ignore[method-assign]


def never_stop() -> None:
    def read(watch: Stopwatch, wall: float) -> Now:
        return Now(wall, watch.played + (wall - watch.at if watch.at else 0))

    Stopwatch.read = read  # type: ignore[method-assign, assignment]
    Stopwatch.stopped = lambda watch, *_: watch  # type: ignore[method-assign]


if __name__ == "__main__":
    {"late-commit": commit_late, "doubled": ignore_steps, "wall-time": never_stop}[sys.argv[1]]()
    sys.exit(main(["run"]))
