"""The bot with a planted fault: it commits a move only after showing it.

`python -m benchmarks.crashes --commit-after-post` runs this, to show that the benchmark can fail.
"""

import sys
from dataclasses import fields, replace
from typing import Any

from bot.cli import main
from bot.front.presenter import Presenter
from bot.store.games import Games
from bot.store.rows import GameRow

_save, _get, _show = Games.save, Games.get, Presenter.show
_held: dict[int, tuple[GameRow, GameRow, dict[str, Any]]] = {}


async def _commit(games: Games, game_id: int) -> None:
    if held := _held.pop(game_id, None):
        await _save(games, held[0], held[1], **held[2])


async def hold(games: Games, before: GameRow, after: GameRow, **change: Any) -> None:
    await _commit(games, before.id)
    if change["played"] and after.open:
        _held[before.id] = before, after, change
    else:
        await _save(games, before, after, **change)


async def get(games: Games, game_id: int) -> GameRow | None:
    row = await _get(games, game_id)
    if row is None or game_id not in _held:
        return row
    before, after, _ = _held[game_id]
    names = [f.name for f in fields(row) if getattr(before, f.name) != getattr(after, f.name)]
    return replace(row, **{name: getattr(after, name) for name in names})


async def show(presenter: Presenter, game_id: int, *arguments: Any, **options: Any) -> Any:
    try:
        return await _show(presenter, game_id, *arguments, **options)
    finally:
        await _commit(presenter._club.store.games, game_id)


if __name__ == "__main__":
    Games.save, Games.get, Presenter.show = hold, get, show  # type: ignore[method-assign, assignment]
    sys.exit(main(["run"]))
