"""Finding the stored games whose moves can't be replayed. Reads any released schema."""

from sqlalchemy import func, select

from bot.store import rows
from bot.store.database import Database
from bot.store.games import numbered_lines
from bot.store.migrate import Progress
from bot.store.schema import games, moves

_BATCH = 500  # games


async def damaged_games(database: Database, progress: Progress, *, ended_too: bool) -> list[int]:
    wanted = select(*games.c["id", "variant", "revision", "circle", "reserve"])
    if not ended_too:
        wanted = wanted.where(games.c.ended_at.is_(None))
    damaged: list[int] = []
    done = last = 0
    async with database.reading(slow=True) as connection:
        total = await connection.scalar(select(func.count()).select_from(wanted.subquery())) or 0
        while True:
            query = wanted.where(games.c.id > last).order_by(games.c.id).limit(_BATCH)
            batch = (await connection.execute(query)).mappings().all()
            if not batch:
                return damaged
            played: dict[int, list[list[object]]] = {game["id"]: [] for game in batch}
            lines = select(*moves.c["game_id", "number", "line", "automatic"])
            lines = lines.where(moves.c.game_id.in_(played)).order_by(*moves.primary_key)
            for game_id, *move in await connection.execute(lines):
                played[game_id].append(move)
            for game in batch:
                if rows.history_from(dict(game), numbered_lines(played[game["id"]])).damaged:
                    damaged.append(game["id"])
            done, last = done + len(batch), batch[-1]["id"]
            progress(done, total)
