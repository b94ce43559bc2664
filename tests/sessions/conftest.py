import pytest

from tests.sessions.table import Table


@pytest.fixture
async def table(database_url):
    table = Table(database_url)
    await table.open()
    yield table
    await table.close()
