"""Queries on people's puzzles."""

from sqlalchemy import case, func, select, update

from bot.db.database import Database
from bot.db.soundness import sound
from bot.features.coach.rules import Puzzle
from bot.features.coach.schema import puzzles

_PUZZLE = select(*puzzles.c["game_id", "move", "due_at", "streak"]).where(sound(puzzles))


class PuzzleQueries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self, user_id: int, now: float, count: int) -> list[Puzzle]:
        """Those that were failed come first, and then the newest game's, from the worst down."""
        query = _PUZZLE.where(puzzles.c.user_id == user_id, puzzles.c.due_at <= now).order_by(
            case((puzzles.c.streak == 0, 0), else_=1),
            puzzles.c.game_id.desc(),
            puzzles.c.loss.desc(),
            puzzles.c.move,
        )
        return [*map(Puzzle._make, await self._database.all(query.limit(count)))]

    async def next_due_at(self, user_id: int, now: float) -> float | None:
        query = select(func.min(puzzles.c.due_at)).filter_by(user_id=user_id)
        query = query.where(puzzles.c.due_at > now, sound(puzzles))
        found: float | None = await self._database.scalar(query)
        return found

    async def one(self, user_id: int, game_id: int, move: int) -> Puzzle | None:
        query = _PUZZLE.filter_by(user_id=user_id, game_id=game_id, move=move)
        return next(map(Puzzle._make, await self._database.all(query)), None)

    async def save(self, puzzle: Puzzle) -> None:
        which = update(puzzles).filter_by(game_id=puzzle.game, move=puzzle.move)
        await self._database.execute(which.values(due_at=puzzle.due_at, streak=puzzle.streak))
