"""One function for each thing that a person, a clock or the computer can do.

Only the services call the store. Those that change a game return the `Change`, which the caller
hands to `runtime.delivery`. They say no by raising one of `model.refusals.REFUSED`.
"""

from collections.abc import Callable
from random import Random

from bot.services.admin import Admin
from bot.services.alerts import Alerts
from bot.services.clocks import Clocks
from bot.services.corrections import Corrections
from bot.services.daily import Daily
from bot.services.events import Events
from bot.services.fixtures import Fixtures
from bot.services.forgetting import Forgetting
from bot.services.games import Games
from bot.services.inbox import Inbox
from bot.services.lobby import Lobby
from bot.services.members import Members
from bot.services.organisers import Organisers
from bot.services.pairing import Pairing
from bot.services.plans import Plans
from bot.services.posts import Posts
from bot.services.preferences import PreferenceCache
from bot.services.requests import Requests
from bot.services.reviews import Reviews
from bot.services.servers import Servers
from bot.services.shown_steps import ShownSteps
from bot.services.standings import Standings
from bot.services.starts import Starts
from bot.services.timekeeper import Timekeeper
from bot.services.tournaments import Tournaments
from bot.services.turns import Turns
from bot.services.upkeep import Upkeep
from bot.services.writer import Writer
from bot.store import Store


class Services:
    def __init__(
        self, store: Store, now: Callable[[], float], random: Random, *, has_queue: bool = True
    ) -> None:
        self._store = store
        self.now = now
        preferences = PreferenceCache(store)
        self.games = Games(store)
        self.shown_steps = ShownSteps()
        self.alerts = Alerts(preferences, now)
        self.time = Timekeeper(store, self.games, now)
        self.writer = writer = Writer(
            store, self.games, preferences, self.shown_steps, self.alerts, self.time
        )
        self.servers = Servers(store, self.games, now)
        self.admin = Admin(store, self.games, writer, self.servers, now)
        self.clocks = Clocks(store, writer, self.time)
        self.corrections = Corrections(store, self.games, writer, now)
        self.daily = Daily(store, self.games, writer, now)
        self.events = Events(store, now)
        self.forgetting = Forgetting(store, self.games, writer, preferences, now)
        self.inbox = Inbox(store, self.games, self.time)
        self.lobby = Lobby(store, self.games, writer, now, random)
        self.pairing = Pairing(store, self.games, writer, now, random, has_queue)
        self.plans = Plans(store, self.games, writer)
        self.posts = Posts(writer)
        self.members = Members(store, writer, self.posts, preferences)
        self.requests = Requests(writer, self.shown_steps)
        self.reviews = Reviews(store, self.games, now)
        self.standings = Standings(store)
        self.starts = Starts(store)
        self.tournaments = tournaments = Tournaments(store, writer, now)
        self.organisers = Organisers(store, tournaments, writer, now)
        self.fixtures = Fixtures(store, tournaments, self.games, writer, now, random)
        self.turns = Turns(store, writer, self.shown_steps, now)
        self.upkeep = Upkeep(store, self.games, now)

    @property
    def shared(self) -> bool:
        """Whether other processes may be changing games too."""
        return self._store.database.shared

    async def open(self) -> None:
        await self._store.database.open()
        await self.time.open()

    async def close(self) -> None:
        await self._store.database.close()

    async def note(self, name: str) -> str | None:
        """A fact that the bot keeps for itself."""
        return await self._store.notes.get(name)

    async def set_note(self, name: str, value: str) -> None:
        await self._store.notes.set(name, value)
