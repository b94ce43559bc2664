"""The coach, with its one line for reviews, and its part in a person's profile."""

from bot.features.coach.pages import lesson
from bot.features.coach.service.analyst import Analyst
from bot.features.coach.service.coach import Coach
from bot.features.coach.service.reviews import Reviews
from bot.front.app import App
from bot.front.feature import Feature
from bot.front.pages.listings import Listing


class CoachFeature(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.coach = Coach(app.services, app.runtime.workers)
        self.analyst = Analyst(app.services, app.runtime.workers, self.coach)

    async def add_to_profile(self, user: int, asker: int) -> Listing | None:
        if user != asker:
            return None
        return lesson.in_profile(await self.services.of(Reviews).trend(user))
