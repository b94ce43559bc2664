"""The coach, with its one line for reviews."""

from bot.features.coach.service.coach import Coach
from bot.front.app import App
from bot.front.feature import Feature


class CoachFeature(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.coach = Coach(app.services, app.runtime.workers)
