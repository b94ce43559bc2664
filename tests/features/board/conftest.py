import aiohttp
import pytest

from bot.features.board.feature import BoardFeature
from tests.support import touch
from tests.support.board import Board, link_for, settings
from tests.support.forked import ForkedBot
from tests.support.network import Network
from tests.support.phone import require_chromium
from tests.support.ports import free_port
from tests.support.room import answer, buttons


@pytest.fixture
async def http():
    options = {"cookie_jar": aiohttp.DummyCookieJar(), "connector": aiohttp.TCPConnector(limit=0)}
    async with aiohttp.ClientSession(**options) as session:
        yield session


@pytest.fixture
def board_on(monkeypatch):
    for name, value in settings().items():
        monkeypatch.setenv(name, value)


class Boards:
    """Those of a `room`."""

    def __init__(self, room, http):
        self.room = room
        self.http = http
        self.opened = []

    @property
    def server(self):
        return self.room.app.feature(BoardFeature).server

    async def link(self, who, game=1):
        page = answer(await self.room.send_control(who, f"pw:open-board:{game:x}"))
        return next(iter(buttons(page).values()))["url"]

    def at(self, link, **options):
        self.opened.append(Board(self.http, link, **options))
        return self.opened[-1]

    async def of(self, who, game=1):
        return await self.at(await self.link(who, game)).open()

    async def both(self):
        return await self.of(self.room.ann), await self.of(self.room.bob)


@pytest.fixture
def room(board_on, empty_room):
    return empty_room


@pytest.fixture
async def boards(room, http):
    made = Boards(room, http)
    yield made
    for board in made.opened:
        await board.close()
    await made.server.close()
    await room.env.settle()


@pytest.fixture
async def network():
    async with Network(free_port()) as made:
        yield made


@pytest.fixture
async def bot(standin, match, network, tmp_path):
    async with ForkedBot(standin, tmp_path, env=settings(network.to_port, network.url)) as bot:
        yield bot
    assert "Traceback" not in bot.log, bot.log


@pytest.fixture
async def browser():
    require_chromium()
    async with touch.browser() as started:
        yield started


@pytest.fixture
async def seated(bot, match, browser):
    """Starts a game, and returns the first player's screen."""
    screens = []

    async def seat(size=touch.SMALL, *, context=None, **terms):
        await match.start(**terms)
        screens.append(await touch.Screen.of(browser, size, **context or {}))
        return await screens[-1].open(await link_for(match.members[0], match.channel))

    yield seat
    assert not any(screen.errors for screen in screens), [screen.errors for screen in screens]
