"""What the bot does by itself: keeping time, playing the computer, delivering the outbox.

It reaches Discord only through a `Platform`, so it runs in tests with none.
"""

from dataclasses import dataclass

from bot.game.runtime.computer import ComputerPlayer
from bot.game.runtime.delivery import Delivery
from bot.game.runtime.platform import Platform
from bot.game.runtime.tasks import Tasks
from bot.game.runtime.timer import Timer
from bot.game.services import Services


@dataclass
class Runtime:
    """What the scheduler and the features' chores work with."""

    services: Services
    platform: Platform
    computer: ComputerPlayer
    tasks: Tasks
    timer: Timer

    def __post_init__(self) -> None:
        self.workers = self.computer.workers
        self.delivery = Delivery(
            self.services, self.platform, self.computer, self.tasks, self.timer
        )
