"""Finding the stored rows that can't be read. Nothing here writes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from sqlalchemy import Table, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db import migrate
from bot.db.schema import metadata
from bot.db.soundness import SPOILT, Fault, Row, as_stored, fault, named, unsound, unsound_in
from bot.db.sqlite_file import Progress
from bot.game.model.game import Status
from bot.game.model.terms import OriginKind
from bot.game.store import Store, rows, server_settings
from bot.game.store.games import numbered_lines
from bot.game.store.salvage import GameRows, Salvage
from bot.game.store.schema import changes, games, moves, players, posts, seats, servers, turns

_BATCH = 500  # games
_MOST_ROWS = 1000  # of each table
_OF_GAMES = games, turns, seats, posts, moves
_DEAL = "id", "variant", "revision", "circle", "reserve"  # as every released schema has them


def _check_settings(row: Row) -> None:
    if server_settings.parse(row["settings"]).unreadable:
        raise ValueError("a setting is bad")


def _check_quiet_hours(row: Row) -> None:
    if row["quiet_hours"] and rows.quiet_hours_from(row["quiet_hours"]) is None:
        raise ValueError("they are no hours")


# Columns whose text has a form of its own, each with a function that raises for a bad one.
_FORMS: Sequence[tuple[Table, str, Callable[[Row], object]]] = (
    (servers, "settings", _check_settings),
    (changes, "value", lambda row: server_settings.entry_value(row["name"], row["value"])),
    (players, "quiet_hours", _check_quiet_hours),
)


async def unreadable(store: Store, progress: Progress, *, ended_too: bool) -> list[Fault]:
    """Games first. Without `ended_too`, only open games are read, and no other table.

    In an earlier release's schema, it finds only games with bad moves.
    """
    found = [*(await _of_games(store, progress, ended_too)).values()]
    async with store.database.reading(slow=True) as connection:
        if not (ended_too and await _is_current(connection)):
            return found
        for table in metadata.sorted_tables:
            if table not in _OF_GAMES and "noun" not in table.info:  # those are read whole
                found += await unsound_rows(connection, table)
        for table, name, read in _FORMS:
            found += await malformed(connection, table, name, read)
        for hooks in store.hooks:
            found += await hooks.faults(connection)
    return [*dict.fromkeys(found)]


async def unsound_rows(connection: AsyncConnection, table: Table, *names: str) -> list[Fault]:
    query = select(*as_stored(table.c)).where(unsound(table, *names)).limit(_MOST_ROWS)
    found = (named(table, values) for values in await connection.execute(query))
    return [fault(table, row, unsound_in(table, row) or ["text"]) for row in found]


async def _is_current(connection: AsyncConnection) -> bool:
    revision = await connection.scalar(text("SELECT max(version_num) FROM alembic_version"))
    return bool(revision == migrate.revisions()[0])


async def malformed(
    connection: AsyncConnection, table: Table, name: str, read: Callable[[Row], object]
) -> list[Fault]:
    """Return the rows on which `read` raises, because the text in a column has lost its form."""
    found = []
    done = 0
    query = select(*as_stored(table.c)).order_by(*table.primary_key).limit(_MOST_ROWS)
    while page := (await connection.execute(query.offset(done))).all():
        done += len(page)
        for row in (named(table, values) for values in page):
            try:
                read(row)
            except SPOILT:
                found.append(fault(table, row, [name]))
    return found


async def _of_games(store: Store, progress: Progress, ended_too: bool) -> dict[int, Fault]:
    found: dict[int, Fault] = {}
    done = 0
    last = -(2**63)
    async with store.database.reading(slow=True) as connection:
        current = await _is_current(connection)
        wanted = select(*as_stored(games.c if current else games.c[_DEAL]))
        if not ended_too:
            wanted = wanted.where(games.c.status.not_in([Status.OVER, Status.VOID]))
        total = await connection.scalar(select(func.count()).select_from(wanted.subquery())) or 0
        wanted = wanted.order_by(games.c.id).limit(_BATCH)
        while batch := (await connection.execute(wanted.where(games.c.id > last))).all():
            if current:
                suspects = await _whole(store, connection, batch)
                found |= await _confirmed(store, connection, suspects)
            else:
                found |= await _unplayable(connection, batch)
            done += len(batch)
            last = batch[-1][0]
            progress(done, total)
    return found


async def _confirmed(
    store: Store, connection: AsyncConnection, suspects: dict[int, Fault]
) -> dict[int, Fault]:
    """A running bot may have changed a game between two of the queries, so it is read again."""
    if not suspects:
        return {}
    query = select(*as_stored(games.c)).where(games.c.id.in_(suspects)).order_by(games.c.id)
    return await _whole(store, connection, await connection.execute(query))


async def _by_game(
    connection: AsyncConnection, table: Table, ids: list[int], *names: str
) -> dict[int, list[Any]]:
    query = select(table.c.game_id, *as_stored(table.c[names] if names else table.c))
    query = query.where(table.c.game_id.in_(ids)).order_by(*table.primary_key)
    found = defaultdict(list)
    for game_id, *values in await connection.execute(query):
        found[game_id].append(values if names else named(table, values))
    return found


async def _unplayable(connection: AsyncConnection, batch: Sequence[Any]) -> dict[int, Fault]:
    deals = {row[0]: dict(zip(_DEAL, row, strict=True)) for row in batch}
    played = await _by_game(connection, moves, [*deals], "number", "line", "automatic")
    return {
        game_id: fault(games, deal, [rows.history_fault(deal)])
        for game_id, deal in deals.items()
        if rows.history_from(deal, numbered_lines(played[game_id])).damaged
    }


async def _whole(store: Store, connection: AsyncConnection, raw: Iterable[Any]) -> dict[int, Fault]:
    batch = [named(games, values) for values in raw]
    ids = [row["id"] for row in batch]
    played = await _by_game(connection, moves, ids, "number", "line", "automatic")
    turn = await _by_game(connection, turns, ids)
    seated = await _by_game(connection, seats, ids)
    posted = await _by_game(connection, posts, ids)
    found = {}
    for game_id, row in zip(ids, batch, strict=True):
        tournament = None
        if row["origin"] == OriginKind.TOURNAMENT:
            tournament = await store.games.tournament_origin(game_id)
        own = GameRows(row, next(iter(turn[game_id]), None), seated[game_id], posted[game_id])
        history = rows.history_from(row, numbered_lines(played[game_id]))
        for each in Salvage(own, history, tournament).faults:
            found[game_id] = each
    return found
