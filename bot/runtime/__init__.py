"""What the bot does by itself: keeping time, playing the computer, delivering events.

It reaches Discord only through a `Platform`, so it runs in tests with none.
"""

from random import Random

from bot.runtime.coach import Coach
from bot.runtime.computer import Computer
from bot.runtime.dealer import Dealer
from bot.runtime.delivery import Delivery
from bot.runtime.director import Director
from bot.runtime.platform import Platform
from bot.runtime.recounter import Recounter
from bot.runtime.scheduler import Scheduler
from bot.runtime.tasks import Tasks
from bot.runtime.timer import Timer
from bot.runtime.workers import Workers
from bot.services import Services


class Runtime:
    def __init__(
        self, services: Services, platform: Platform, tasks: Tasks, workers: int, random: Random
    ) -> None:
        self.tasks = tasks
        services.shown_steps.ask = platform.step_on
        self.workers = Workers(workers, platform.sleep)
        self.computer = Computer(services, self.workers, random)
        self.coach = Coach(services, self.workers)
        self.dealer = Dealer(services, platform, self.computer, tasks, random)
        timer = Timer(platform, services.now)
        self.delivery = Delivery(services, platform, self.computer, self.tasks, timer)
        self.director = Director(services, platform, self.delivery, tasks, timer)
        recounter = Recounter(services, self.delivery, tasks)
        chores = self.dealer.post_due, self.director.serve_due, recounter.serve_due
        self.scheduler = Scheduler(services, platform, self.delivery, chores, timer)

    async def close(self, seconds: float) -> None:
        """Let the work under way finish, for so long at most."""
        await self.scheduler.halt()
        await self.tasks.drain(seconds)
        await self.scheduler.release()
        self.workers.close()
