"""The writes that go with a corrected result. Ratings follow later, by `recounts`."""

from sqlalchemy import ColumnElement, case, delete, func, literal, select, update

from bot.db.database import Database
from bot.db.prepared import Prepared, Write
from bot.features.ratings.queries.results import ANY_BOX, UNTALLIED, sums_of, tallies_of
from bot.features.ratings.schema import recounts, results, tallies
from bot.game.model.game import Game
from bot.game.model.outcome import Ending
from bot.game.store.schema import games, seats


def writes(database: Database, old: Game, game: Game, now: float) -> list[Write]:
    """They come after the write to the game's own row, which they read."""
    rated = results.c.game_id == game.id, results.c.rating_before.is_not(None)
    own = select(*results.c["game_id", "pool", "box"], literal(game.version), literal(now))
    recount = database.insert(recounts).from_select(recounts.c.keys(), own.where(*rated).limit(1))
    again = {"version": game.version, "due_at": now}
    found = [Write(Prepared(recount.on_conflict_do_update(index_elements=["game_id"], set_=again)))]
    if game.winner is None:
        unrated = update(results).where(*rated).values(rating_before=None, rating_after=None)
        found.append(Write(Prepared(unrated)))
    for user, seat in sorted((u, s) for s, u in enumerate(game.users) if u is not None):
        for box, against in tallies_of(old, seat):
            found += _retally(old, game, user, seat, box, against)
    return found


def _retally(old: Game, game: Game, user: int, seat: int, box: str, against: str) -> list[Write]:
    before = sums_of(old, seat)
    after = sums_of(game, seat)
    values = {name: tallies.c[name] + (after[name] - before[name]) for name in before}
    key = {"user_id": user, "pool": game.scope.pool, "box": box, "against": against}
    change = update(tallies).filter_by(**key).values(values)
    if after["played_out"] < before["played_out"]:
        was_best = tallies.c.best == old.position.own_score(seat)
        change = change.values(best=case((was_best, _best(game, seat, box)), else_=tallies.c.best))
    return [Write(Prepared(change)), Write(Prepared(delete(tallies).filter_by(**key, games=0)))]


def _best(game: Game, seat: int, box: str) -> ColumnElement[int]:
    """The best score in the games that the same tally still counts."""
    handicap = games.c.handicap * (1 - 2 * results.c.seat)
    query = (
        select(func.max(results.c.score - case((handicap > 0, handicap), else_=0)))
        .join_from(results, games)
        .join(seats, (seats.c.game_id == games.c.id) & (seats.c.seat != results.c.seat))
        .where(results.c.user_id == game.users[seat], results.c.pool == game.scope.pool)
        .where(games.c.ending == Ending.PLAYED, games.c.winner.is_not(None))
        .where(*(games.c.origin != kind for kind in UNTALLIED))
    )
    if box == ANY_BOX:
        return query.where(seats.c.user_id == game.users[1 - seat]).scalar_subquery()
    return query.where(results.c.box == box, seats.c.level == game.level).scalar_subquery()
