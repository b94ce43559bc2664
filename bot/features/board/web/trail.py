"""The tables in Discord, which follow the moves made on boards.

A tap's table is its answer, and is free. This one takes a request, so it gives way to what people
in Discord wait for. A table that waits is drawn once, however many moves come meanwhile.
"""

import asyncio
from itertools import islice

from bot.features.board.web.scope import Scope
from bot.front.app import App
from bot.game.model.outbox import Change, OutboxItem, OutboxKey

_TICK = 0.05
_MOST_A_TICK = 3  # a request counts against the budget only once its picture is drawn


class Trail:
    def __init__(self, app: App, scope: Scope) -> None:
        self._app = app
        self._scope = scope
        # The longest wait comes first. The outbox has them too, should the process end.
        self._waiting: dict[OutboxKey, OutboxItem] = {}
        self._any_waits = asyncio.Event()

    def follow(self, change: Change) -> None:
        delivery = self._app.runtime.delivery
        if self._waiting or self._app.api.budget.to_follow <= 0:
            self._waiting |= {item.key: item for item in delivery.send_but_tables(change)}
            self._any_waits.set()
        else:
            delivery.send(change)

    async def run(self) -> None:
        while await self._any_waits.wait():
            while self._waiting:
                await asyncio.sleep(_TICK)
                await self._scope.run(self._show_some())
            self._any_waits.clear()

    async def _show_some(self) -> None:
        room = max(0, min(_MOST_A_TICK, self._app.api.budget.to_follow))
        first = [*islice(self._waiting, room)]
        self._app.runtime.delivery.start(map(self._waiting.pop, first))
