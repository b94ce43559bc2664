"""The writes that record an ended game: results, running totals and ratings."""

from sqlalchemy import case, insert, select, update

from bot.model.game import Game
from bot.model.outcome import Ending
from bot.model.standings import PEOPLE
from bot.model.terms import OriginKind
from bot.store import skill
from bot.store.database import Database
from bot.store.errors import Conflict
from bot.store.prepared import Prepared, Write
from bot.store.schema import ratings, results, tallies

ANY_BOX = ""
# A win from a chosen position says nothing of a record, and the daily deal has its own ranks.
UNTALLIED = OriginKind.CONTINUED, OriginKind.DAILY


async def writes(database: Database, game_id: int, game: Game) -> list[Write]:
    outcome, position, pool = game.outcome, game.position, game.scope.pool
    assert outcome is not None
    moved = (game.history.last_decision(s) is not None for s in (0, 1) if game.users[s] is not None)
    worth_keeping = outcome.winner is not None or any(moved)
    if pool is None or not game.started or not worth_keeping or game.history.damaged:
        return []
    box, people = position.variant.box, {u: s for s, u in enumerate(game.users) if u is not None}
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
            games, before, after = skills[user]
            result = result.values(
                rating_before=skill.shown(before.mu), rating_after=skill.shown(after.mu)
            )
            values = {"games": games + 1, **after._asdict()}
            # If the rating has changed since the read, this whole change is decided again.
            first = database.insert(ratings).values(**key, **values).on_conflict_do_nothing()
            later = update(ratings).filter_by(**key, games=games, mu=before.mu).values(values)
            writes.append(Write(Prepared(later if games else first), or_else=Conflict))
        writes.append(Write(Prepared(result)))
        writes += [_tally(database, game, seat, *which) for which in tallies_of(game, seat)]
    return writes


async def _rated(
    database: Database, game: Game, box: str, people: dict[int, int]
) -> dict[int, tuple[int, skill.Skill, skill.Skill]]:
    """For each player: their rated games so far, and their skill before and after this one."""
    order = sorted(people, key=lambda user: people[user] != game.winner)
    query = select(*ratings.c["user_id", "games", "mu", "sigma"]).where(
        ratings.c.user_id.in_(order)
    )
    async with database.reading() as connection:
        found = await connection.execute(query.filter_by(pool=game.scope.pool, box=box))
        known = {user: (games, skill.Skill(mu, sigma)) for user, games, mu, sigma in found}
    before = [known.get(user, (0, skill.NEW)) for user in order]
    after = skill.rate(before[0][1], before[1][1])
    return {user: (*was, now) for user, was, now in zip(order, before, after, strict=True)}


def tallies_of(game: Game, seat: int) -> list[tuple[str, str]]:
    """The box and the `against` of each running total that a game counts for."""
    if game.winner is None or game.origin.kind in UNTALLIED:
        return []
    overall, other = (game.position.variant.box, game.level or PEOPLE), game.users[1 - seat]
    return [overall] if other is None else [overall, (ANY_BOX, str(other))]


def sums_of(game: Game, seat: int) -> dict[str, int]:
    # A resigned game has no final score, so it counts for the record and not for the averages.
    decided, position = game.winner is not None, game.position
    whole = decided and game.outcome is not None and game.outcome.ending is Ending.PLAYED
    return {
        "games": int(decided),
        "wins": int(game.winner == seat),
        "played_out": int(whole),
        "score_sum": position.score(seat) * whole,
        "empty_sum": position.empty(seat) * whole,
        "tiles": int(position.players[seat].has_bonus and whole),
    }


def _tally(database: Database, game: Game, seat: int, box: str, against: str) -> Write:
    sums = sums_of(game, seat)
    whole, score = sums["played_out"], sums["score_sum"]
    key = {"user_id": game.users[seat], "pool": game.scope.pool, "against": against, "box": box}
    new = database.insert(tallies).values(**key, **sums, best=score if whole else None)
    best = tallies.c.best
    added = {name: tallies.c[name] + value for name, value in sums.items()}
    higher = case((best >= score, best), else_=score) if whole else best
    return Write(
        Prepared(new.on_conflict_do_update(index_elements=list(key), set_=added | {"best": higher}))
    )
