"""All the sessions on one store."""

from collections.abc import Callable
from random import Random, SystemRandom

from bot.sessions.computer import Computer
from bot.sessions.ledger import Ledger
from bot.sessions.lobby import Lobby
from bot.sessions.members import Members
from bot.sessions.requests import Requests
from bot.sessions.timekeeper import Timekeeper
from bot.sessions.turns import Turns
from bot.sessions.workers import Workers
from bot.store import Store


class Club:
    def __init__(
        self,
        store: Store,
        now: Callable[[], float],
        random: Random | None = None,
        workers: int = 1,
    ) -> None:
        random = random or SystemRandom()
        self.store = store
        self.now = now
        self.ledger = Ledger(store, now)
        self.workers = Workers(workers)
        self.lobby = Lobby(self.ledger, random)
        self.turns = Turns(self.ledger)
        self.requests = Requests(self.ledger)
        self.members = Members(self.ledger)
        self.computer = Computer(self.ledger, self.workers, random)
        self.timekeeper = Timekeeper(self.ledger)

    async def close(self) -> None:
        self.workers.close()
        await self.store.database.close()
