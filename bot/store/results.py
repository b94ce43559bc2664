"""The writes that record an ended game: results, running totals and ratings."""

from collections.abc import Sequence

from sqlalchemy import case, insert, select

from bot.store import skill
from bot.store.database import Database
from bot.store.prepared import Prepared, Write
from bot.store.rows import GameRow, Result
from bot.store.schema import ratings, results, tallies

PEOPLE = "people"
ANY_BOX = ""
PLAYED_OUT = "played"


async def writes(
    database: Database, game: GameRow, box: str, parts: Sequence[Result]
) -> list[Write]:
    rated = game.rated and game.winner is not None and len(parts) == 2
    skills = await _rated(database, game, box) if rated else {}
    writes = []
    # Rows are locked in one order, so two games that end at once can't deadlock.
    for part in sorted(parts, key=lambda part: part.user_id):
        key = {"guild_id": game.guild_id, "box": box, "user_id": part.user_id}
        result = insert(results).values(
            **key,
            game_id=game.id,
            seat=part.seat,
            ended_at=game.ended_at,
            score=part.score,
            opponent_score=part.opponent_score,
        )
        if rated:
            games, before, after = skills[part.user_id]
            result = result.values(
                rating_before=skill.shown(before.mu), rating_after=skill.shown(after.mu)
            )
            values = {"games": games + 1, **after._asdict()}
            # If another game was rated since the read, this whole change is decided again.
            rating = database.insert(ratings).values(**key, **values)
            rating = rating.on_conflict_do_update(
                index_elements=list(key), set_=values, where=ratings.c.games == games
            )
            writes.append(Write(Prepared(rating), guard=True))
        writes.append(Write(Prepared(result)))
        if game.winner is not None:
            writes.append(_tally(database, game, box, part, game.level or PEOPLE))
            if not game.level:
                opponent = str(game.players[1 - part.seat])
                writes.append(_tally(database, game, ANY_BOX, part, opponent))
    return writes


async def _rated(
    database: Database, game: GameRow, box: str
) -> dict[int, tuple[int, skill.Skill, skill.Skill]]:
    """For each player: their rated games so far, and their skill before and after this one."""
    assert game.winner is not None
    order = game.players[game.winner], game.players[1 - game.winner]
    query = select(*ratings.c["user_id", "games", "mu", "sigma"]).where(
        ratings.c.user_id.in_(order)
    )
    async with database.reading() as connection:
        found = await connection.execute(query.filter_by(guild_id=game.guild_id, box=box))
        known = {user: (games, skill.Skill(mu, sigma)) for user, games, mu, sigma in found}
    before = [known.get(user, (0, skill.NEW)) for user in order]
    after = skill.rate(before[0][1], before[1][1])
    return {user: (*was, now) for user, was, now in zip(order, before, after, strict=True)}


def _tally(database: Database, game: GameRow, box: str, part: Result, against: str) -> Write:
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
    added = {name: tallies.c[name] + value for name, value in sums.items()}
    higher = case((best >= part.score, best), else_=part.score) if whole else best
    return Write(
        Prepared(new.on_conflict_do_update(index_elements=list(key), set_=added | {"best": higher}))
    )
