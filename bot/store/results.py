"""Recording an ended game: results, running totals and ratings, in the caller's transaction."""

from collections.abc import Sequence

from sqlalchemy import case, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import skill
from bot.store.database import Database
from bot.store.rows import GameRow, Result
from bot.store.schema import ratings, results, tallies

PEOPLE = "people"
ANY_BOX = ""
PLAYED_OUT = "played"


async def record(
    database: Database,
    connection: AsyncConnection,
    game: GameRow,
    box: str,
    parts: Sequence[Result],
) -> None:
    # Rows are locked in one order, so two games that end at once can't deadlock.
    parts = sorted(parts, key=lambda part: part.user_id)
    rated = game.rated and game.winner is not None and len(parts) == 2
    changes = await _rate(database, connection, game, box) if rated else {}
    for part in parts:
        before, after = changes.get(part.user_id, (None, None))
        await connection.execute(
            insert(results).values(
                game_id=game.id,
                seat=part.seat,
                guild_id=game.guild_id,
                user_id=part.user_id,
                box=box,
                ended_at=game.ended_at,
                score=part.score,
                opponent_score=part.opponent_score,
                rating_before=before,
                rating_after=after,
            )
        )
        if game.winner is not None:
            await _tally(database, connection, game, box, part, game.level or PEOPLE)
            if not game.level:
                opponent = str(game.players[1 - part.seat])
                await _tally(database, connection, game, ANY_BOX, part, opponent)


async def _rate(
    database: Database, connection: AsyncConnection, game: GameRow, box: str
) -> dict[int, tuple[int, int]]:
    assert game.winner is not None
    key = {"guild_id": game.guild_id, "box": box}
    now = {}
    for user in sorted(game.players):
        new = database.insert(ratings).values(**key, user_id=user, games=0, **skill.NEW._asdict())
        await connection.execute(new.on_conflict_do_nothing())
        query = select(ratings.c.mu, ratings.c.sigma).filter_by(**key, user_id=user)
        now[user] = skill.Skill(*(await connection.execute(query.with_for_update())).one())
    order = game.players[game.winner], game.players[1 - game.winner]
    changes = {}
    for user, after in zip(order, skill.rate(now[order[0]], now[order[1]]), strict=True):
        change = update(ratings).filter_by(**key, user_id=user)
        await connection.execute(change.values(games=ratings.c.games + 1, **after._asdict()))
        changes[user] = skill.shown(now[user].mu), skill.shown(after.mu)
    return changes


async def _tally(
    database: Database,
    connection: AsyncConnection,
    game: GameRow,
    box: str,
    part: Result,
    against: str,
) -> None:
    # A resigned game has no final score, so it counts for the record and not for the averages.
    whole = game.ending == PLAYED_OUT
    sums = {
        "games": 1,
        "wins": int(game.winner == part.seat),
        "played_out": int(whole),
        "score_sum": part.score * whole,
        "empty_sum": part.empty * whole,
        "tiles": int(part.tile and whole),
    }
    key = {"user_id": part.user_id, "guild_id": game.guild_id, "against": against, "box": box}
    new = database.insert(tallies).values(**key, **sums, best=part.score if whole else None)
    best = tallies.c.best
    await connection.execute(
        new.on_conflict_do_update(
            index_elements=list(key),
            set_={name: tallies.c[name] + value for name, value in sums.items()}
            | {"best": case((best >= part.score, best), else_=part.score) if whole else best},
        )
    )
