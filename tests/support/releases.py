"""The databases that each release left."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import MetaData

from bot.db import migrate
from bot.db.database import Database

RELEASES = sorted((Path(__file__).parents[1] / "fixtures").iterdir())


def contents(path):
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as file:
        file.row_factory = sqlite3.Row
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite*'"
        return {
            name: sorted(map(dict, file.execute(f"SELECT * FROM {name}")), key=str)
            for (name,) in file.execute(query).fetchall()
        }


async def install(release, url):
    """Give a database the schema and the rows that this release left. Returns the rows."""
    rows = contents(release / "patchwork.db")

    def fill(connection):
        migrate.upgrade(connection, rows["alembic_version"][0]["version_num"])
        (tables := MetaData()).reflect(connection)
        for table in tables.sorted_tables:
            if rows[table.name] and table.name != "alembic_version":
                connection.execute(table.insert(), rows[table.name])

    database = Database(url)
    if database.path:
        shutil.copy(release / "patchwork.db", database.path)
    else:
        async with database.writing() as connection:
            await connection.run_sync(fill)
    await database.close()
    return rows


OUTDATED = [
    release
    for release in RELEASES
    if contents(release / "patchwork.db")["alembic_version"][0]["version_num"]
    != migrate.revisions()[0]
]
