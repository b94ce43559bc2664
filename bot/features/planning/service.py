"""A player's planning board. It is private, so nothing here changes a game or its table."""

from collections.abc import Callable

from bot.features.planning.queries import PlanQueries
from bot.features.planning.rules import Plan, Planned
from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.services import Services
from bot.game.services.games import readable, seat_at_table


class Plans:
    def __init__(self, services: Services) -> None:
        self._queries = PlanQueries(services.store.database)
        self._games = services.games
        self._writer = services.writer

    async def open(self, intent: Intent) -> tuple[Game, Plan]:
        """The plan in the game as it stands. What that has cost it is reported only this once."""
        return await self._edit(intent, lambda plan: plan)

    async def stored(self, game: Game, seat: int) -> tuple[Planned, ...]:
        """For `Plan.carried_to`, by a reader who follows a game and changes nothing."""
        return await self._queries.load(game.id, seat, game.position.variant)

    async def lay(self, intent: Intent, patch_id: int, squares: int) -> tuple[Game, Plan]:
        """Add a patch or move it. If it can't lie there any more, the plan stays as it is."""

        def edit(plan: Plan) -> Plan:
            if patch_id not in plan.position.coming or not plan.has_room_for(patch_id):
                return plan
            fits = plan.fitting(plan.position.variant.patch(patch_id), ranked=False).fits
            return plan.laying(patch_id, squares) if squares in fits else plan

        return await self._edit(intent, edit)

    async def remove(self, intent: Intent, patch_id: int) -> tuple[Game, Plan]:
        return await self._edit(intent, lambda plan: plan.without(patch_id))

    async def clear(self, intent: Intent) -> tuple[Game, Plan]:
        return await self._edit(intent, lambda plan: Plan(plan.position, plan.seat))

    async def _edit(self, intent: Intent, edit: Callable[[Plan], Plan]) -> tuple[Game, Plan]:
        async with self._writer.as_person(intent.user):
            game = readable(await self._games.find(intent))
            seat = seat_at_table(game, intent.user)
            stored = await self.stored(game, seat)
            plan = edit(Plan.carried_to(game.history, seat, stored))
            if plan.stored != stored:
                await self._queries.save(game.id, seat, plan.stored)
        return game, plan
