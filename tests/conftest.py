"""Fixtures for every folder: a clean environment, and a database of each kind."""

import gc
import math
import shutil

import pytest
import pytest_asyncio
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

from bot.db import migrate
from bot.game.runtime import scheduler
from bot.game.runtime.workers import Worker
from bot.hosting import features
from bot.hosting.settings import Settings
from tests.support.club import Club
from tests.support.pgbouncer import pooler
from tests.support.postgres import postgres_database

pytest_plugins = [
    "tests.support.process_fixtures",
    "tests.support.quick",
    "tests.support.room_fixtures",
]

features.load_tables()  # some tests are made from the list of them

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The stand-in lives in this process, and a long collection makes it miss deadlines."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def few_heartbeats(monkeypatch):
    """For tests in which days pass. A crash would then leave far too much time uncounted."""
    monkeypatch.setattr(scheduler, "_BEATS_TO_AN_ALARM", 2)
    monkeypatch.setattr(scheduler, "_SLOWEST_BEAT", math.inf)
    monkeypatch.setattr(scheduler, "SHARED_BEAT", math.inf)


@pytest.fixture(autouse=True)
def no_settings_of_the_host(monkeypatch):
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """A database to copy, since migrating a new one would be a tenth of a short test."""
    path = tmp_path_factory.mktemp("migrated") / "games.db"
    migrate.prepare_file(path, lambda *_: None)
    return path


@pytest.fixture(scope="session")
def kept_worker():
    worker = Worker()
    yield worker.start
    worker.stop()


@pytest.fixture
def warm_workers(kept_worker, monkeypatch):
    """Tests share one real search process, since loading a new one takes two seconds."""

    def start(worker):
        worker.pid = "shared"
        return kept_worker()

    monkeypatch.setattr(Worker, "start", start)


@pytest.fixture
async def postgres_url():
    async with postgres_database() as url:
        yield url


@pytest.fixture
def pooled_url(postgres_url):
    """The database of `postgres_url`, through PgBouncer in transaction mode."""
    with pooler(postgres_url) as url:
        yield url


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def migrated_postgres():
    """The name of a database to copy."""
    async with postgres_database() as url:
        async with Club(url):
            pass
        yield make_url(url).database


@pytest.fixture
def sqlite_url(tmp_path, migrated_file):
    """An empty database that has its tables."""
    return f"sqlite:///{shutil.copy(migrated_file, tmp_path)}"


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path}/games.db"


@pytest.fixture(params=["sqlite", "postgres"])
def migrated_url(request):
    return request.getfixturevalue(
        {"sqlite": "sqlite_url", "postgres": "migrated_postgres_url"}[request.param]
    )


@pytest.fixture
async def migrated_postgres_url(migrated_postgres):
    async with postgres_database(like=migrated_postgres) as url:
        yield url


@pytest.fixture
async def club(migrated_url, warm_workers):
    async with Club(migrated_url) as club:
        yield club


@pytest.fixture
async def small_club(sqlite_url, warm_workers):
    """On SQLite alone, for a test that has no query of its own to try."""
    async with Club(sqlite_url) as club:
        yield club
