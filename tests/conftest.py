"""Fixtures for every folder: a clean environment, and a database of each kind."""

import os
import secrets
import shutil

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

from bot.runtime.workers import Worker
from bot.settings import Settings
from bot.store import migrate
from tests.club import Club

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The browser's games take minutes, so each opens one process's share of the tests."""
    games = [item for item in items if item.path.name == "test_demo.py"]
    share = len(items) // max(1, len(games))
    items[:] = [item for item in items if item not in games]
    for number, game in enumerate(games):
        items.insert(number * share, game)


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
    """An empty database on the server that TEST_POSTGRES_URL names."""
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        if os.environ.get("CI"):
            pytest.fail("TEST_POSTGRES_URL is not set, and CI may not skip PostgreSQL")
        pytest.skip("TEST_POSTGRES_URL is not set")
    import asyncpg

    name = f"test_{secrets.token_hex(6)}"
    admin = await asyncpg.connect(server)
    await admin.execute(f"CREATE DATABASE {name}")
    yield make_url(server).set(database=name).render_as_string(hide_password=False)
    await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await admin.close()


@pytest.fixture
def sqlite_url(tmp_path, migrated_file):
    """An empty database that has its tables."""
    return f"sqlite:///{shutil.copy(migrated_file, tmp_path)}"


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path}/games.db"


@pytest.fixture
async def club(database_url, request):
    if database_url.startswith("sqlite"):
        database_url = request.getfixturevalue("sqlite_url")
    async with Club(database_url) as club:
        yield club


@pytest.fixture
async def small_club(sqlite_url):
    """On SQLite alone, for a test that has no query of its own to try."""
    async with Club(sqlite_url) as club:
        yield club
