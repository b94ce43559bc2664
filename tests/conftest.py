"""Fixtures for every folder: a clean environment, and a database of each kind."""

import os
import secrets

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

from bot.settings import Settings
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


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path}/games.db"


@pytest.fixture
async def club(database_url):
    async with Club(database_url) as club:
        yield club
