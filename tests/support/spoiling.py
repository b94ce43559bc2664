"""A database with every kind of row beside one healthy game, and the ways to spoil a column."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from sqlalchemy import BigInteger, Boolean, Double, Integer

from bot.db.schema import metadata
from bot.features.challenges.service import Challenges, Proposal
from bot.features.tournaments.service.rounds import Rounds
from bot.game.model.days import day_of
from bot.game.model.pace import Pace
from bot.game.model.seats import Open
from bot.game.services.venue import Venue
from bot.game.store import schema
from tests.support import databases as db
from tests.support.club import ANN, BOB, CAT, by
from tests.support.organiser import Organiser

HEALTHY_SERVER, HEALTHY_CHANNEL, DAN, EVE = 9 << 22, 90, 91, 92
CHANNEL = 2  # of `db.LIVE`

_NOT_UTF_8 = "CAST(x'61ff' AS TEXT)"
_IN_SQLITE = {
    BigInteger: ["'x'", "x'00'", "1.5", "-5", "1e300"],
    Integer: ["'x'", "x'00'", "1.5", "-5", "9", "9223372036854775807"],
    Double: ["'x'", "x'00'", "9e999", "-9e999", "1e15"],
    Boolean: ["'x'", "7"],
    None: ["'x'", "''", "'{\"channels\": 5'", "'[1]'", "x'ff'", _NOT_UTF_8],
}
_IN_POSTGRES = {
    BigInteger: ["-5"],
    Integer: ["-5", "9", "2147483647"],
    Double: ["'NaN'", "'Infinity'", "'-Infinity'", "1e15"],
    Boolean: [],
    None: ["'x'", "''", "'{\"channels\": 5'", "'[1]'"],
}


def bad_values(column, postgres):
    """As SQL. An id that the database gives out is its row's own, and can't be spoilt."""
    if column is column.table.autoincrement_column or (postgres and column.foreign_keys):
        return []
    if column is metadata.tables["daily_deals"].c.day:
        return ["-5"]  # SQLite keeps it as the number of the row
    values = _IN_POSTGRES if postgres else _IN_SQLITE
    return values.get(type(column.type), values[None]) + ["NULL"] * column.nullable


def statement(column, value, healthy):
    """It spoils every row but the healthy game's, or one of them if the column is unique."""
    table = column.table
    own = "id" if table is schema.games else "game_id"
    where = f"{own} != {healthy}" if own in table.c else "true"
    if column.primary_key or any(
        each.unique and column.name in each.columns for each in table.indexes
    ):
        keys = ", ".join(f'"{key.name}"' for key in table.primary_key)
        live = f"game_id = {db.LIVE} DESC, " if "game_id" in table.c else ""
        where = (
            f"({keys}) IN (SELECT {keys} FROM {table} WHERE {where} ORDER BY {live}{keys} LIMIT 1)"
        )
    return f'UPDATE {table} SET "{column.name}" = {value} WHERE {where}'


async def spoil(url, *statements):
    if not url.startswith("sqlite"):
        for each in statements:
            await db.execute(url, each)
        return
    # As a tool would that doesn't enforce the foreign keys.
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as file, file:
        for each in statements:
            file.execute(each)


async def fill(club):
    """Leaves every chore something to do. Returns the id of the healthy game."""
    services = club.services
    await db.fill(club)
    await club.queue(CAT, "5m+10s")
    boss = Organiser(club, db.FILLED_SERVER)
    await boss.create(3, clock="5d+12h")
    await boss.deeds.start(boss.intent, await boss.event())
    await services.of(Rounds).begin(boss.id, (await boss.event()).matches[-1].number)
    await services.of(Rounds).begin(boss.id, 0)
    challenge = Proposal(Open(BOB), "express", Pace.BLITZ)
    await services.of(Challenges).challenge(by(ANN, 6, db.FILLED_SERVER), Venue(), challenge)
    await services.of(Challenges).decline(by(BOB, 6, db.FILLED_SERVER))
    await services.of(Challenges).challenge(by(ANN, 7, db.FILLED_SERVER), Venue(), challenge)
    await services.servers.change_settings(
        by(CAT, server=db.FILLED_SERVER), lambda old: replace(old, daily_channel=8)
    )
    await spoil(
        club.url,
        f"UPDATE servers SET ranking_due_at = {club.time}, role_called_at = 1",
        f"UPDATE rankings SET due_at = {club.time}, day = {day_of(club.time)}",
        f"UPDATE daily_attempts SET margin = 3, ranked_at = {club.time}",
        "INSERT INTO notes VALUES ('mark key', 'abc')",
    )
    healthy = await club.start(HEALTHY_CHANNEL, DAN, EVE, HEALTHY_SERVER, "2m")
    return healthy.id
