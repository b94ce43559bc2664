"""The writes that record an ended game: results, running totals and ratings."""

from typing import NamedTuple

from sqlalchemy import case, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.errors import Conflict
from bot.db.prepared import Prepared, Write
from bot.db.soundness import fault, report, sound, unsound, unsound_in
from bot.features.ratings.rules import skill
from bot.features.ratings.rules.standings import PEOPLE
from bot.features.ratings.schema import ratings, results, tallies
from bot.game.model.game import Game
from bot.game.model.outcome import Ending
from bot.game.model.terms import OriginKind

ANY_BOX = ""
# A win from a chosen position says nothing of a record, and the daily deal has its own ranks.
UNTALLIED = OriginKind.CONTINUED, OriginKind.DAILY


class _Known(NamedTuple):
    """A player's rating before a game."""

    games: int = 0
    was: skill.Skill = skill.NEW
    rebuilt: bool = False  # its row is bad, so it comes from their results


async def writes(database: Database, game_id: int, game: Game) -> list[Write]:
    outcome = game.outcome
    position = game.position
    pool = game.scope.pool
    assert outcome is not None
    if game.history.damaged:
        return []
    moved = (game.history.last_decision(s) is not None for s in (0, 1) if game.users[s] is not None)
    worth_keeping = outcome.winner is not None or any(moved)
    if pool is None or not game.started or not worth_keeping:
        return []
    box = position.variant.box
    people = {u: s for s, u in enumerate(game.users) if u is not None}
    rated = outcome.rated and len(people) == 2
    skills = await _rated(database, game, box, people) if rated else {}
    writes = []
    # Rows are locked in one order, so two games that end at once can't deadlock.
    for user, seat in sorted(people.items()):
        key = {"pool": pool, "box": box, "user_id": user}
        result = insert(results).values(
            **key,
            game_id=game_id,
            seat=seat,
            ended_at=outcome.at,
            score=position.score(seat),
            opponent_score=position.score(1 - seat),
        )
        if rated:
            (games, before, rebuilt), after = skills[user]
            result = result.values(
                rating_before=skill.shown(before.mu), rating_after=skill.shown(after.mu)
            )
            values = {"games": games + 1, **after._asdict()}
            # If the rating has changed since the read, this whole change is decided again.
            first = database.insert(ratings).values(**key, **values).on_conflict_do_nothing()
            later = update(ratings).filter_by(**key, games=games, mu=before.mu).values(values)
            if rebuilt:
                later = update(ratings).filter_by(**key).where(unsound(ratings)).values(values)
            writes.append(Write(Prepared(later if games or rebuilt else first), or_else=Conflict))
        writes.append(Write(Prepared(result)))
        writes += [_tally(database, game, seat, *which) for which in tallies_of(game, seat)]
    return writes


async def _rated(
    database: Database, game: Game, box: str, people: dict[int, int]
) -> dict[int, tuple[_Known, skill.Skill]]:
    """For each player: their rating so far, and their skill after this game."""
    order = sorted(people, key=lambda user: people[user] != game.winner)
    query = select(*ratings.c["user_id", "games", "mu", "sigma"])
    query = query.where(ratings.c.user_id.in_(order))
    known = dict.fromkeys(order, _Known())
    async with database.reading() as connection:
        found = await connection.execute(query.filter_by(pool=game.scope.pool, box=box))
        for row in found.mappings().all():
            user = row["user_id"]
            if bad := unsound_in(ratings, dict(row)):
                report(fault(ratings, {}, bad))
                known[user] = await _rebuilt(connection, user, game.scope.pool, box)
            else:
                known[user] = _Known(row["games"], skill.Skill(row["mu"], row["sigma"]))
    after = skill.rate(known[order[0]].was, known[order[1]].was)
    return {user: (known[user], now) for user, now in zip(order, after, strict=True)}


async def _rebuilt(connection: AsyncConnection, user: int, pool: int | None, box: str) -> _Known:
    """As the player was last shown it, and as uncertain as a newcomer's."""
    query = select(results.c.rating_after, func.count().over())
    query = query.filter_by(user_id=user, pool=pool, box=box)
    query = query.where(results.c.rating_before.is_not(None), sound(results))
    latest = query.order_by(results.c.ended_at.desc()).limit(1)
    for shown, games in await connection.execute(latest):
        return _Known(games, skill.moved(skill.NEW, shown - skill.shown(skill.NEW.mu)), True)
    return _Known(rebuilt=True)


def tallies_of(game: Game, seat: int) -> list[tuple[str, str]]:
    """The box and the `against` of each running total that a game counts for."""
    if game.winner is None or game.origin.kind in UNTALLIED:
        return []
    overall = (game.position.variant.box, game.level or PEOPLE)
    other = game.users[1 - seat]
    return [overall] if other is None else [overall, (ANY_BOX, str(other))]


def sums_of(game: Game, seat: int) -> dict[str, int]:
    # A resigned game has no final score, so it counts for the record and not for the averages.
    decided = game.winner is not None
    position = game.position
    whole = decided and game.outcome is not None and game.outcome.ending is Ending.PLAYED
    return {
        "games": int(decided),
        "wins": int(game.winner == seat),
        "played_out": int(whole),
        "score_sum": position.own_score(seat) * whole,
        "empty_sum": position.empty(seat) * whole,
        "tiles": int(position.players[seat].has_bonus and whole),
    }


def _tally(database: Database, game: Game, seat: int, box: str, against: str) -> Write:
    sums = sums_of(game, seat)
    whole = sums["played_out"]
    score = sums["score_sum"]
    key = {"user_id": game.users[seat], "pool": game.scope.pool, "against": against, "box": box}
    new = database.insert(tallies).values(**key, **sums, best=score if whole else None)
    best = tallies.c.best
    added: dict[str, object] = {name: tallies.c[name] + value for name, value in sums.items()}
    added["best"] = case((best >= score, best), else_=score) if whole else best
    new = new.on_conflict_do_update(index_elements=list(key), set_=added, where=sound(tallies))
    return Write(Prepared(new))
