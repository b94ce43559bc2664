"""The head start that evens a game out, from what is stored of its players."""

from bot.features.challenges import rules
from bot.features.challenges.queries import MeetingQueries
from bot.features.ratings.queries.standings import StandingQueries
from bot.game.model.terms import QUEUE_POOL
from bot.game.services import Services
from engine.variants import Variant


class Handicaps:
    """Each method answers for the first person, who takes the `seat`."""

    def __init__(self, services: Services) -> None:
        self._meetings = MeetingQueries(services.store.database)
        self._ratings = StandingQueries(services.store.database)

    async def between(
        self, pair: tuple[int, int], variant: Variant, seat: int, server: int | None
    ) -> int:
        found = await self._meetings.latest(*pair, variant.box, rules.LOOKED_BACK)
        skills = await self._ratings.skills(server or QUEUE_POOL, variant.box, pair)
        lead = skills[pair[0]] - skills[pair[1]]
        return rules.between([each.meeting for each in found], lead, variant, seat)

    async def against_computer(self, user: int, variant: Variant, seat: int) -> tuple[int, int]:
        found = await self._meetings.latest(user, None, variant.box, rules.LOOKED_BACK)
        return rules.against_computer([each.meeting for each in found], variant, seat)
