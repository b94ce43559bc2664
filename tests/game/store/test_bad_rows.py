"""Whatever one column of one table holds, every other game, clock and chore goes on.

Each column gets one bad value, drawn with a seed, and each case spoils some columns of every table.
With BAD_ROWS=all each column gets every bad value in turn, which takes minutes.
"""

import logging
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest
import pytest_asyncio
from sqlalchemy import make_url

from bot.db.schema import metadata
from bot.db.soundness import unsound_in
from bot.features.admin.service import Admin
from bot.features.coach.queries.reviews import ReviewQueries
from bot.features.coach.rules import Source, SourceKind
from bot.features.coach.service.practice import Practice
from bot.features.coach.service.reviews import Reviews
from bot.features.daily.service import Daily
from bot.features.inbox.service import Inbox
from bot.features.queue.service import Queue
from bot.features.ratings.service import Standings
from bot.features.rivalry.service import Rivalries
from bot.features.tournaments.refusals import TournamentDamaged
from bot.features.tournaments.service.tournaments import Tournaments
from bot.game.model.days import day_of
from bot.game.runtime import scheduler
from bot.game.store import schema
from bot.game.store.damage import unreadable
from bot.game.words.refusals import Refusal
from tests.support import databases as db
from tests.support import spoiling
from tests.support.club import ANN, BOB, CAT, Club, at, by
from tests.support.postgres import postgres_database
from tests.support.spoiling import CHANNEL, bad_values, spoil, statement

pytestmark = pytest.mark.slow

THOROUGH = os.environ.get("BAD_ROWS") == "all"
TURNS_GAME = schema.turns.c.game_id
BEAT = 40  # seconds, so that a turn takes few ticks


def spoilings(table, postgres=False):
    random = Random(table.name)
    found = []
    for column in table.c:
        values = bad_values(column, postgres)
        chosen = values if THOROUGH else random.sample(values, min(1, len(values)))
        found += [(column, value) for value in chosen]
    return found


def cases(count, postgres=False):
    by_table = [spoilings(table, postgres) for table in metadata.sorted_tables]
    # With a bad end as well, a game that has lost its turn would rightly be taken for ended.
    by_table = [[each for each in found if each[0] is not TURNS_GAME] for found in by_table]
    count = max(map(len, by_table)) if THOROUGH else count
    return [[each for found in by_table for each in found[case::count]] for case in range(count)]


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def full_file(migrated_file, tmp_path_factory):
    path = shutil.copy(migrated_file, tmp_path_factory.mktemp("full"))
    async with db.opened(f"sqlite:///{path}") as club:
        return path, await spoiling.fill(club)


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def full_postgres(migrated_postgres):
    async with postgres_database(like=migrated_postgres) as url:
        async with db.opened(url) as club:
            healthy = await spoiling.fill(club)
        yield make_url(url).database, healthy


@pytest.fixture
def goes_on(monkeypatch, caplog, warm_workers):
    monkeypatch.setattr(scheduler, "QUICK_BEAT", BEAT)
    monkeypatch.setattr(scheduler, "SHARED_BEAT", BEAT)

    async def check(url, healthy, spoilt):
        await spoil(url, *(statement(column, value, healthy) for column, value in spoilt))
        async with db.opened(url) as club:
            await the_healthy_clock_runs_out_on_time(club, healthy)
            await lists_are_read(club)
            await unreadable(club.store, lambda *_: None, ended_too=True)
            await games_end_and_people_leave(club, healthy)
        logged = [each for each in caplog.records if each.levelno >= logging.WARNING]
        assert not [each for each in logged if each.levelno > logging.WARNING]
        lines = [each.getMessage() for each in logged]
        assert len(lines) == len({*lines}), "each is logged once"
        assert not any(str(user) in line for line in lines for user in (BOB, CAT))

    return check


async def the_healthy_clock_runs_out_on_time(club, healthy):
    ticks = 0
    while club.time < db.THEN + 119:
        club.time = min(db.THEN + 119, club.time + await club.bot.tick())
        ticks += 1
        assert ticks < 20, "the scheduler is in a busy loop"
    await club.bot.tick()
    assert not (await club.stored(healthy)).late
    await club.run_for(2)
    game = await club.stored(healthy)
    assert game.late
    moved = await club.do(club.services.turns.advance(at(game, game.mover)))
    assert moved.turn.step == game.turn.step + 1


async def lists_are_read(club):
    services = club.services
    for user in (ANN, BOB):
        await services.of(Inbox).of(user)
        await services.of(Standings).stats(db.FILLED_SERVER, user, user)
        await services.of(Standings).running_scores(user)
        await services.of(Standings).history(db.FILLED_SERVER, user, 0, 10)
        await services.members.preferences(user)
        await services.of(Queue).place_of(user)
    await services.of(Standings).leaderboard(db.FILLED_SERVER, "express", 0, 10)
    await services.servers.language(db.FILLED_SERVER)
    await services.servers.reconcile(
        club.bot.own_shards, [db.FILLED_SERVER, spoiling.HEALTHY_SERVER]
    )
    await services.of(Admin).latest_changes(db.FILLED_SERVER, 9)
    await services.games.open_tables()
    await services.games.challenges(db.FILLED_SERVER, 8)
    await services.of(Tournaments).listed(db.FILLED_SERVER)
    await services.of(Daily).deal(day_of(club.time))
    await services.of(Daily).standing(await club.stored(3), db.FILLED_SERVER)
    await ReviewQueries(club.store.database, club.store.actions).load(Source(SourceKind.PLAYED, 1))
    with suppress(Refusal):
        await services.of(Rivalries).of(ANN, 1)
    await services.of(Tournaments).seasons_of(db.FILLED_SERVER, 1)
    await services.of(Reviews).trend(ANN)
    await services.of(Practice).due(by(ANN))
    await services.of(Practice).next_due_at(ANN)
    with suppress(Refusal):
        await services.of(Reviews).find(by(ANN), Source(SourceKind.UPLOADED, 1))


async def games_end_and_people_leave(club, healthy):
    services = club.services
    ended = await club.do(
        services.of(Admin).end_game(by(CAT, server=db.FILLED_SERVER, game=db.LIVE))
    )
    assert ended.outcome and (await club.stored(db.LIVE)).outcome
    game = await club.both_move(await club.start(CHANNEL, server=db.FILLED_SERVER))
    assert (await club.do(services.requests.resign(at(game, ANN)))).winner == 1
    await club.queue(BOB)
    for user in (ANN, BOB, 2):
        await services.forgetting.forget(user)
        assert await services.of(Inbox).of(user) == []
    await club.bot.tick()


@pytest.mark.parametrize("spoilt", cases(6))
async def test_on_sqlite_all_else_goes_on(goes_on, full_file, tmp_path, spoilt):
    path, healthy = full_file
    await goes_on(f"sqlite:///{shutil.copy(path, tmp_path)}", healthy, spoilt)


@pytest.mark.parametrize("spoilt", cases(2, postgres=True))
async def test_on_postgres_all_else_goes_on(goes_on, full_postgres, spoilt):
    name, healthy = full_postgres
    async with postgres_database(like=name) as url:
        await goes_on(url, healthy, spoilt)


async def test_that_database_has_every_kind_of_row_and_none_is_bad(full_file, tmp_path):
    url = f"sqlite:///{shutil.copy(full_file[0], tmp_path)}"
    assert [name for name, rows in (await db.rows(url)).items() if not rows] == []
    async with Club(url) as club:
        assert await unreadable(club.store, lambda *_: None, ended_too=True) == []


@pytest.fixture
async def in_turn(full_file, tmp_path):
    """Spoils one column after another, each in a fresh copy. Leaves out values that are good."""
    source, healthy = full_file
    path = shutil.copy(source, tmp_path)

    async def each_of(table):
        for column, value in spoilings(table):
            with closing(sqlite3.connect(source)) as good, closing(sqlite3.connect(path)) as file:
                good.backup(file)
                file.text_factory = lambda text: text.decode(errors="replace")
                [(stored,)] = file.execute(f"SELECT {value}")
            if unsound_in(table, {column.name: stored}):
                await spoil(club.url, statement(column, value, healthy))
                club.services.games.cache.clear()
                yield club, f"{column} = {value}"

    async with db.opened(f"sqlite:///{path}") as club:
        yield each_of


@pytest.mark.parametrize("table", [schema.games, schema.turns, schema.seats, schema.posts], ids=str)
async def test_a_game_with_any_bad_value_is_named_and_can_be_ended(in_turn, table):
    async for club, what in in_turn(table):
        services = club.services
        faults = await unreadable(club.store, lambda *_: None, ended_too=False)
        named = [int(fault.row.removeprefix("game ")) for fault in faults]
        assert db.LIVE in named, what
        server = None if what.startswith(("games.status", "games.server_id")) else db.FILLED_SERVER
        assert db.LIVE in dict(await services.games.open_tables(server)), what
        game = (await services.games.load(db.LIVE)).game
        assert game.history.damaged or what.startswith("games.version"), what
        assert game.live and game.scope.server == db.FILLED_SERVER, what
        if ANN in game.users and game.history.damaged:
            await services.requests.abort(at(game, ANN))
        else:
            await services.of(Admin).end_game(by(CAT, server=db.FILLED_SERVER, game=db.LIVE))
        assert (await club.stored(db.LIVE)).outcome.winner is None, what
        assert await services.games.holding(CHANNEL) is None, what
        assert db.LIVE not in await club.store.games.open_for(BOB), what


@pytest.mark.parametrize(
    "table",
    [
        metadata.tables["tournaments"],
        metadata.tables["entrants"],
        metadata.tables["matches"],
        metadata.tables["legs"],
    ],
    ids=str,
)
async def test_an_event_with_any_bad_value_is_set_aside(in_turn, table):
    async for club, what in in_turn(table):
        if what.split()[0].endswith(".tournament_id"):
            continue  # the row is then no event's
        with pytest.raises(Refusal) as refusal:
            await club.services.of(Tournaments).queries.load(1)
            await club.services.of(Tournaments).queries.load(2)
        assert isinstance(refusal.value, TournamentDamaged), what
