"""What a new feature's table gets without a line of code elsewhere."""

import re

import pytest
from sqlalchemy import BigInteger, Table, Text, select

from bot.db.schema import holds_a_person, key, metadata, required
from bot.game.store import schema as core
from bot.game.store.schema import game_key
from tests.support.club import ANN


def test_a_feature_names_its_people_and_servers_so_that_their_rows_are_deleted():
    for table in set(metadata.sorted_tables) - {core.games, core.posts}:
        for column in table.c:
            assert not re.fullmatch("server(_id)?|guild", column.name), f"{column}: use guild_id"
            if re.fullmatch("(user|person|member|player|owner)(_id)?", column.name):
                is_an_id = isinstance(column.type, BigInteger)
                assert holds_a_person(column) or not is_an_id, f"{column}: use user_id"


@pytest.mark.parametrize("goes", ["with its person", "with its server"])
async def test_its_row_goes_with_its_person_or_its_server(small_club, goes):
    database = small_club.store.database
    await small_club.start()
    owners = key("user_id", BigInteger), key("guild_id", BigInteger)
    table = Table("novel", metadata, game_key(), *owners, required("note", Text))
    try:
        async with database.writing() as connection:
            await connection.run_sync(table.create)
        await database.execute(table.insert().values(game_id=1, user_id=ANN, guild_id=7, note=""))
        await database.execute(table.insert().values(game_id=1, user_id=99, guild_id=8, note=""))
        if goes == "with its person":
            await small_club.services.forgetting.forget(ANN)
        else:
            await small_club.store.servers.purge(7)
        assert await database.scalars(select(table.c.user_id)) == [99]
    finally:
        metadata.remove(table)
