"""A game's end owes the next deal in its own commit, or else ends the agreement."""

from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.prepared import Write
from bot.features.rivalry import queries
from bot.features.rivalry.rules import both_stayed, pair_of
from bot.features.rivalry.schema import next_deals, rivalries
from bot.game.model.outbox import Change
from bot.game.store.hooks import Deadline, Hooks


class RivalryHooks(Hooks):
    deadlines = (Deadline(next_deals.c.due_at, next_deals.c.shard_key, few_rows=True),)

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._queries = queries.RivalryQueries(database)

    async def writes(self, game_id: int, change: Change, now: float) -> list[Write]:
        game = change.game
        if not change.ends_game or (pair := pair_of(game)) is None:
            return []
        if both_stayed(game):
            return [self._queries.owing(game_id, pair, game.scope.shard_key, now)]
        return [queries.ending(pair)]

    async def forget(self, connection: AsyncConnection, user: int, mark: int, now: float) -> None:
        await connection.execute(delete(rivalries).filter_by(rival_id=user))
