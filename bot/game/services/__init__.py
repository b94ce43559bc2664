"""One function for each thing that a person, a clock or the computer can do to a game.

Those that change a game return the `Change`, which the caller hands to `runtime.delivery`.
They say no by raising one of `words.refusals.REFUSED`.
"""

from collections.abc import Callable
from random import Random
from typing import Any, TypeVar

from bot.game.services.alerts import Alerts
from bot.game.services.clocks import Clocks
from bot.game.services.forgetting import Forgetting
from bot.game.services.games import Games
from bot.game.services.members import Members
from bot.game.services.posts import Posts
from bot.game.services.preferences import PreferenceCache
from bot.game.services.requests import Requests
from bot.game.services.servers import Servers
from bot.game.services.shown_steps import ShownSteps, StepOn, no_tables
from bot.game.services.starts import Starts
from bot.game.services.timekeeper import Timekeeper
from bot.game.services.turns import Turns
from bot.game.services.upkeep import Upkeep
from bot.game.services.writer import Writer
from bot.game.store import Store

T = TypeVar("T")


class Services:
    def __init__(
        self,
        store: Store,
        now: Callable[[], float],
        random: Random,
        step_on: StepOn = no_tables,
        *,
        has_queue: bool = True,
    ) -> None:
        self.store = store
        self.now = now
        self.random = random
        self.has_queue = has_queue  # whether the host lets people from different servers meet
        self._of_features: dict[object, Any] = {}
        preferences = PreferenceCache(store)
        self.games = Games(store)
        self.shown_steps = ShownSteps(step_on)
        self.alerts = Alerts(preferences, store.hooks, now)
        self.time = Timekeeper(store, self.games, now)
        self.writer = Writer(
            store, self.games, preferences, self.shown_steps, self.alerts, self.time
        )
        self.servers = Servers(store, self.games, now)
        self.clocks = Clocks(store, self.writer, self.time)
        self.outbox = store.outbox
        self.forgetting = Forgetting(store, self.games, self.writer, preferences, now)
        self.posts = Posts(self.writer)
        self.members = Members(store, self.writer, self.posts, preferences)
        self.requests = Requests(self.writer, self.shown_steps)
        self.starts = Starts(store)
        self.turns = Turns(store, self.writer, self.shown_steps, now)
        self.upkeep = Upkeep(store, self.games, now)

    def of(self, service: Callable[["Services"], T]) -> T:
        """Return a feature's service, as in `services.of(Challenges)`. Each is made once."""
        if service not in self._of_features:
            self._of_features[service] = service(self)
        found: T = self._of_features[service]
        return found

    @property
    def shared(self) -> bool:
        """Whether other processes may be changing games too."""
        return self.store.database.shared

    async def open(self) -> None:
        await self.store.database.open()
        await self.time.open()

    async def close(self) -> None:
        await self.store.database.close()
