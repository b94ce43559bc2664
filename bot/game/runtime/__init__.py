"""What the bot does by itself: keeping time, playing the computer, delivering the outbox.

It reaches Discord only through a `Platform`, so it runs in tests with none.
"""

from bot.game.runtime.computer import ComputerPlayer
from bot.game.runtime.delivery import Delivery
from bot.game.runtime.platform import Platform
from bot.game.runtime.tasks import Tasks
from bot.game.runtime.timer import Timer
from bot.game.services import Services


class Runtime:
    """What the scheduler and the features' chores work with."""

    def __init__(
        self,
        services: Services,
        platform: Platform,
        computer: ComputerPlayer,
        tasks: Tasks,
        timer: Timer,
    ) -> None:
        self.services = services
        self.platform = platform
        self.computer = computer
        self.workers = computer.workers
        self.tasks = tasks
        self.timer = timer
        self.delivery = Delivery(services, platform, computer, tasks, timer)
