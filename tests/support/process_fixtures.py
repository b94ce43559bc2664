"""The real `patchwork run`, as a process, on the stand-in."""

import pytest

from tests.standin import StandIn
from tests.support.forked import ForkedBot
from tests.support.match import Match
from tests.support.shared import api_spec
from tests.support.strangers import NEEDED


@pytest.fixture
async def standin():
    async with StandIn(api_spec(), keep_files=True) as standin:
        # Tests tap faster than people do.
        standin.rates.update(edit=None, send=None, webhook=None)
        yield standin
    assert standin.unexcused == []


@pytest.fixture
def guild(standin):
    return standin.add_guild()


@pytest.fixture
def match(guild):
    return Match.seated(guild)


@pytest.fixture
def strangers(standin):
    return [standin.add_person(f"stranger{n}") for n in range(NEEDED)]


@pytest.fixture
async def bot(standin, match, tmp_path):
    async with ForkedBot(standin, tmp_path) as bot:
        yield bot
    assert "Traceback" not in bot.log and standin.token not in bot.log, bot.log
