"""The running parts that every handler shares."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from socket import socket
from typing import TypeVar

import discord
from cachetools import LRUCache, TTLCache

from bot import metrics
from bot.front.feature import Feature
from bot.front.interactions.admission import Admission
from bot.front.interactions.floods import Floods
from bot.front.interactions.responder import DirectAnswers
from bot.front.pages.decorations import Decorations
from bot.front.pages.drawing import TABLES
from bot.front.posting.own_messages import step_on
from bot.front.posting.platform import DiscordPlatform
from bot.front.transport.api import Api
from bot.front.transport.budget import Budget
from bot.front.transport.gateway_sleep import GatewaySleep
from bot.front.transport.refused_files import RefusedFiles
from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.model.outbox import Change
from bot.game.model.posts import Post
from bot.game.runtime import Runtime
from bot.game.runtime.computer import ComputerPlayer
from bot.game.runtime.scheduler import Scheduler
from bot.game.runtime.tasks import Tasks
from bot.game.runtime.timer import Timer
from bot.game.runtime.workers import Workers
from bot.game.services import Services
from bot.game.services.games import seat_at_table
from bot.game.services.requests import abort_needs_consent
from bot.game.store import Store

_DRAIN_SECONDS = 8.0  # hosts kill a process ten seconds or more after SIGTERM
_REFUSAL_IN_SIGHT = 900.0

F = TypeVar("F", bound=Feature)


@dataclass(frozen=True, kw_only=True)
class Site:
    """Where the bot serves pages of its own."""

    url: str  # the public address, with no path
    listen: Callable[[], socket]
    proxies: int  # between it and the internet
    one_browser: bool = False  # everyone shares one, so a cookie doesn't tell who has tapped


@dataclass(frozen=True, kw_only=True)
class Setup:
    """What the host decides."""

    store: Store
    features: Sequence[type[Feature]]
    now: Callable[[], float]
    random: Random
    workers: int
    has_queue: bool
    site: Site | None
    open: Callable[[Services], Awaitable[None]]  # called once the bot has logged in


class App:
    def __init__(self, client: discord.Client, setup: Setup) -> None:
        self.client = client
        self.site = setup.site
        self.tasks = Tasks()
        sleep = GatewaySleep(client)
        timer = Timer(sleep, setup.now)
        self.admission = Admission(lambda: setup.store.commits.under_way + TABLES.under_way)
        budget = Budget(lambda: self.admission.behind)
        self.api = Api(client, setup.now, timer.look_again, budget, RefusedFiles())
        self.services = services = Services(
            setup.store,
            setup.now,
            setup.random,
            partial(step_on, self.api),
            has_queue=setup.has_queue,
        )
        computer = ComputerPlayer(services, Workers(setup.workers, sleep))
        self.platform = DiscordPlatform(
            client, services, self.api, self.tasks, self.admission, computer, self
        )
        self.runtime = Runtime(services, self.platform, computer, self.tasks, timer)
        self.display_names = self.platform.display_names
        self.languages = self.platform.languages
        self.gestures = self.platform.gestures
        self.floods = Floods()
        self.direct_answers = DirectAnswers()
        # By person and channel: those whose latest command there was refused.
        self.refused: TTLCache[tuple[int, int], bool] = TTLCache(5000, _REFUSAL_IN_SIGHT)
        self._told: LRUCache[tuple[int, str], bool] = LRUCache(10_000)
        self.features = [kind(self) for kind in setup.features]
        self.scheduler = Scheduler(self.runtime, [each.serve_due for each in self.features])

    def feature(self, kind: type[F]) -> F:
        return next(each for each in self.features if isinstance(each, kind))

    async def decorations(self, game: Game, post: Post) -> Decorations:
        added = Decorations()
        for feature in self.features:
            await feature.decorate(added, game, post)
        return added

    async def thread_postponed(self, game: Game) -> None:
        for feature in self.features:
            await feature.thread_postponed(game)

    async def listings_changed(self, server: int) -> None:
        for feature in self.features:
            await feature.listings_changed(server)

    def first_time(self, user: int, topic: str) -> bool:
        """For a tip that each person gets once, as far as this process remembers."""
        known = (user, topic) in self._told
        self._told[user, topic] = True
        return not known

    async def let_later_taps_overtake(self, change: Change, channel: int) -> None:
        """Delivery draws a game as it stands, so one picture then serves all those taps."""
        writer = self.services.writer
        if change.only_previews and await writer.after_waiting_actions(change.game.id, channel):
            metrics.SHED.labels("overtaken_preview").inc()

    async def abort(self, intent: Intent) -> Change:
        """Only Discord knows whether the opponent has left, whose consent is then not needed."""
        game = await self.services.games.find(intent)
        seat = seat_at_table(game, intent.user)
        server = game.scope.server
        other = game.users[1 - seat]
        left = False
        if server and other and abort_needs_consent(game, seat, self.services.time.of(game)):
            left = await self.api.has_left(server, other)
        return await self.services.requests.abort(intent, opponent_left=left)

    def deliver(self, change: Change) -> None:
        """Show a change in the background."""
        self.runtime.delivery.send(change)

    async def close(self) -> None:
        for feature in self.features:
            await feature.close()
        await self.scheduler.close(_DRAIN_SECONDS)
        self.api.close()
        await self.services.close()


def app_of(interaction: discord.Interaction) -> App:
    app: App = interaction.client.app  # type: ignore[attr-defined]
    return app
