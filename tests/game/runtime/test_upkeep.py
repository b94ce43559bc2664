"""What has served is pruned, at a cost that doesn't grow with the stored games."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from bot.features.admin.service import Admin
from bot.features.challenges.service import Challenges, Proposal
from bot.game.model.pace import DAY, HOUR
from bot.game.model.seats import Open
from bot.game.services import upkeep
from bot.game.services.refusals import GameGone
from bot.game.services.venue import Venue
from tests.support.club import ANN, BOB, CAT, SERVER, at, by, refusal_of
from tests.support.databases import execute

pytestmark = pytest.mark.usefixtures("few_heartbeats")


async def challenge(club, channel):
    return await club.do(
        club.services.of(Challenges).challenge(by(ANN, channel), Venue(), Proposal(Open(BOB)))
    )


async def ids(club):
    return [each for (each,) in await execute(club.url, "SELECT id FROM games ORDER BY id")]


async def test_challenges_that_came_to_nothing_go_after_a_week_and_games_stay(club, monkeypatch):
    monkeypatch.setattr(upkeep, "_BATCH", 2)
    challenges = club.services.of(Challenges)
    await club.do(club.services.requests.abort(at(await club.start(), ANN)))
    await challenge(club, 2)  # and lapses
    await club.do(challenges.withdraw(at(await challenge(club, 3), ANN)))
    await club.do(challenges.decline(at(await challenge(club, 4), BOB)))
    await club.do(club.services.of(Admin).end_game(at(await challenge(club, 5), CAT)))
    await club.run_for(7 * DAY - HOUR)
    assert await ids(club) == [1, 2, 3, 4, 5]
    await execute(club.url, "UPDATE games SET status = 'void' WHERE id = 1")
    club.time += 2 * HOUR
    assert await club.bot.tick() <= 1 and len(await ids(club)) == 3, "a batch at a time"
    await club.run_for(2)
    assert await ids(club) == [1, 2]
    await club.run_for(5 * DAY)
    assert await ids(club) == [1]

    assert await refusal_of(challenges.accept(by(BOB, 5, game=5), Venue())) is GameGone
    assert (await club.services.of(Admin).latest_changes(SERVER, 1))[0].value == 5
    await club.restart(down_for=1)
    assert (await challenge(club, 5)).id == 6


async def test_they_are_found_through_an_index(small_club):
    queries = []
    engine = small_club.store.database.engine.sync_engine
    event.listen(engine, "before_cursor_execute", lambda _, __, *query: queries.append(query[:2]))
    await small_club.bot.tick()
    [(query, values)] = [each for each in queries if "'void'" in each[0]]
    with closing(sqlite3.connect(small_club.store.database.path)) as file:
        plan = " ".join(row[3] for row in file.execute(f"EXPLAIN QUERY PLAN {query}", values))
    assert "games_void" in plan and "SCAN" not in plan


async def test_the_ids_of_actions_go_though_nobody_plays(small_club):
    await small_club.store.actions.claim("1", small_club.time)
    await small_club.run_for(DAY)
    assert not await small_club.store.actions.made("1")


async def test_slow_ticks_and_an_outage_write_as_many_rows_at_any_size(small_club, monkeypatch):
    club = small_club
    await execute(club.url, "CREATE TABLE writes (name TEXT)")
    for table in ("games", "turns", "posts", "events", "shards"):
        for deed in ("INSERT", "UPDATE"):
            count = f"BEGIN INSERT INTO writes VALUES ('{table}'); END"
            await execute(
                club.url, f"CREATE TRIGGER {table}_{deed} AFTER {deed} ON {table} {count}"
            )
    settle = club.bot.runtime.delivery.settle

    async def slowly():
        club.time += 2.5
        await settle()

    async def written_with(channels):
        for channel in channels:
            await club.start(channel)
        await club.run_for(5)
        await execute(club.url, "DELETE FROM writes")
        generation = club.services.games.generation
        with monkeypatch.context() as patch:
            patch.setattr(club.bot.runtime.delivery, "settle", slowly)
            for gap in (0, 0, 30 * DAY, 0, 0):
                club.time += gap
                await club.bot.tick()
        assert club.services.games.generation == generation
        return await execute(club.url, "SELECT name, count(*) FROM writes GROUP BY name")

    assert await written_with([1]) == await written_with(range(2, 12)) == [("shards", 5)]
