"""The running parts that every handler shares."""

from random import Random

import discord
from cachetools import LRUCache, TTLCache

from bot import metrics
from bot.front.admission import Admission
from bot.front.drawing import TABLES
from bot.front.floods import Floods
from bot.front.platform import DiscordPlatform
from bot.front.responder import DirectAnswers
from bot.model.events import Change
from bot.runtime import Runtime
from bot.runtime.tasks import Tasks
from bot.runtime.waiting_line import WaitingLine
from bot.services import Services

_DRAIN_SECONDS = 8.0  # hosts kill a process ten seconds or more after SIGTERM
_REFUSAL_IN_SIGHT = 900.0
_ANIMATIONS_IN_LINE = 20


class App:
    def __init__(
        self, client: discord.Client, services: Services, workers: int, random: Random
    ) -> None:
        self.client = client
        self.services = services
        self.tasks = Tasks()
        self.admission = Admission(lambda: services.writer.committing + TABLES.under_way)
        self.animations = WaitingLine(_ANIMATIONS_IN_LINE)
        self.platform: DiscordPlatform = DiscordPlatform(
            client,
            services,
            self.tasks,
            self.deliver,
            lambda: self.runtime.scheduler.look_again(),
            self.admission,
        )
        self.runtime: Runtime = Runtime(services, self.platform, self.tasks, workers, random)
        self.platform.tables.must_wait = self.runtime.computer.must_wait
        self.api = self.platform.api
        self.display_names = self.platform.display_names
        self.voices = self.platform.voices
        self.floods = Floods()
        self.gestures = self.platform.gestures
        # By person and channel: those whose latest command there was refused.
        self.refused: TTLCache[tuple[int, int], bool] = TTLCache(5000, _REFUSAL_IN_SIGHT)
        self._told: LRUCache[tuple[int, str], bool] = LRUCache(10_000)
        self.direct_answers = DirectAnswers()

    def first_time(self, user: int, topic: str) -> bool:
        """For a tip that each person gets once, as far as this process remembers."""
        known, self._told[user, topic] = (user, topic) in self._told, True
        return not known

    async def let_later_taps_overtake(self, change: Change, channel: int) -> None:
        """Delivery draws a game as it stands, so one picture then serves all those taps."""
        writer = self.services.writer
        if change.only_previews and await writer.after_waiting_actions(change.game.id, channel):
            metrics.SHED.labels("overtaken_preview").inc()

    def deliver(self, change: Change) -> None:
        """Show a change in the background."""
        self.runtime.delivery.send(change)

    async def close(self) -> None:
        await self.runtime.close(_DRAIN_SECONDS)
        self.api.close()
        await self.services.close()


def app_of(interaction: discord.Interaction) -> App:
    app: App = interaction.client.app  # type: ignore[attr-defined]
    return app
