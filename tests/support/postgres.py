"""Databases on the tests' PostgreSQL server."""

import os
import secrets
from contextlib import asynccontextmanager

import pytest
from psycopg import AsyncConnection
from sqlalchemy import make_url


@asynccontextmanager
async def postgres_database(like="template1"):
    """A new database on the server that TEST_POSTGRES_URL names."""
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        if os.environ.get("CI"):
            pytest.fail("TEST_POSTGRES_URL is not set, and CI may not skip PostgreSQL")
        pytest.skip("TEST_POSTGRES_URL is not set")
    name = f"test_{secrets.token_hex(6)}"
    admin = await AsyncConnection.connect(server, autocommit=True)
    await admin.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
    yield make_url(server).set(database=name).render_as_string(hide_password=False)
    await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await admin.close()
