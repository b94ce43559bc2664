"""Filling, reading and spoiling databases."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random

from sqlalchemy import select

from bot.cli import main
from bot.sessions.club import Club
from bot.sessions.game import Intent
from bot.sessions.lobby import Terms, Venue
from bot.store import Store, schema
from bot.store.database import Database
from bot.store.rows import Shards

GUILD, ANN, BOB = 2**62 + 1, 2**61 + 1, 2**61 + 2
THEN = 1_700_000_000.123456
LIVE, LAST_ID = 2, 3


@asynccontextmanager
async def opened(url, now=THEN):
    club = Club(Store(Database(url)), lambda: now, Random(1))
    await club.store.database.open()
    try:
        yield club
    finally:
        await club.close()


async def start_game(club, channel, guild=GUILD):
    await club.lobby.challenge(Intent(ANN, guild, channel), Venue(), Terms(BOB, "express"))
    return await club.lobby.accept(Intent(BOB, guild, channel), Venue())


async def play(club, game, turns=1000):
    while game.live and turns:
        intent = Intent(game.mover, game.row.guild_id, game.row.channel_id)
        game = await (club.turns.place if game.position.leather_owed else club.turns.advance)(
            intent
        )
        turns -= 1
    return game


async def fill(club):
    """A row in every table: an ended game, a live one, and the newest one deleted."""
    store = club.store
    for user in (ANN, BOB):
        await club.members.prefer(user, auto_pass=False)
    await store.servers.change(GUILD, ANN, THEN, lambda old: replace(old, max_games=9))
    ended = await play(club, await start_game(club, 1))
    await store.games.save_review(ended.row.id, "é 🧵 '\"\\\t\n")
    await play(club, await start_game(club, 2), 2)
    await start_game(club, 3, guild=7)
    await store.servers.mark_removed([7], 1.0)
    await store.servers.purge(2.0)
    await store.schedule.set_note("commands", "digest")
    await club.timekeeper.tick(Shards())


async def filled(url):
    async with opened(url) as club:
        await fill(club)
    return await rows(url)


async def rows(url):
    """Every row of every table, but for which process holds a shard."""
    database = Database(url)
    found = {}
    async with database.reading() as connection:
        for table in schema.metadata.sorted_tables:
            columns = [column for column in table.c if column is not schema.shards.c.owner]
            query = select(*columns).order_by(*table.primary_key)
            found[table.name] = [tuple(row) for row in await connection.execute(query)]
    await database.close()
    return found


async def execute(url, statement):
    database = Database(url)
    async with database.writing() as connection:
        result = await connection.exec_driver_sql(statement)
        found = result.all() if result.returns_rows else None
    await database.close()
    return found


async def make_newer(url):
    await execute(url, "UPDATE alembic_version SET version_num = '9999'")


def damage(path):
    """Spoil the last page, so that the header and the list of tables still read well."""
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)


async def patchwork(monkeypatch, url, *arguments):
    monkeypatch.setenv("DATABASE_URL", url)
    return await asyncio.to_thread(main, [str(each) for each in arguments])
