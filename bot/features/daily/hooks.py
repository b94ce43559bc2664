"""An attempt is recorded with its game, meets the same answers as all others, and stays secret."""

from collections.abc import Awaitable, Callable

from sqlalchemy import Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.prepared import Write
from bot.db.soundness import Fault
from bot.features.daily.queries import attempts as queries
from bot.features.daily.queries.rankings import outdate_rankings
from bot.features.daily.refusals import DayStillOpen
from bot.features.daily.schema import answers, attempts, deals, rankings
from bot.game.model.days import closes_at, day_of
from bot.game.model.game import Game
from bot.game.model.likeness import are_alike
from bot.game.model.outbox import Change
from bot.game.store.damage import malformed
from bot.game.store.hooks import Deadline, Hooks
from bot.game.store.marks import keep
from engine.moves import Move
from engine.position import Deal
from engine.records import parse_move, read_one
from engine.search.levels import seed_of


class DailyHooks(Hooks):
    deadlines = queries.RANKING_DUE, Deadline(rankings.c.due_at, rankings.c.guild_id)

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._queries = queries.AttemptQueries(database)

    async def writes(self, game_id: int, change: Change, now: float) -> list[Write]:
        game = change.game
        if game.is_daily and change.old is None:
            return [queries.beginning(self.database, game_id, game)]
        if game.is_daily and change.ends_game and game.position.finished:
            return [queries.finishing(game)]
        return []

    async def computer_move(
        self, game: Game, choose: Callable[[int], Awaitable[Move]]
    ) -> Move | None:
        """The first answer in a position stands for the day, even if the engine is upgraded."""
        if not game.is_daily:
            return None
        day = day_of(game.origin.at)
        if (known := await self._queries.answer(day, game.position)) is not None:
            return known
        move = await choose(seed_of(game.position))
        await self._queries.offer_answer(day, game.position, move)
        first = await self._queries.answer(day, game.position)
        return move if first is None else first

    def secret_games(self, now: float) -> Select[int]:
        return select(attempts.c.game_id).filter_by(day=day_of(now))

    async def check_deal(self, deal: Deal, now: float) -> None:
        today = await self._queries.deal(day_of(now))
        if today and are_alike(deal, today.deal):
            raise DayStillOpen(day=today.day)

    def check_export(self, game: Game, now: float) -> None:
        day = day_of(game.origin.at)
        if game.is_daily and now < closes_at(day):
            raise DayStillOpen(day=day)

    async def forget(self, connection: AsyncConnection, user: int, mark: int, now: float) -> None:
        today = day_of(now)
        attempted = select(attempts.c.day).filter_by(user_id=user, day=today)
        await connection.execute(
            keep(self.database, mark, queries.ATTEMPTED, attempted, closes_at(today))
        )
        await outdate_rankings(connection, user, now)

    async def faults(self, connection: AsyncConnection) -> list[Fault]:
        found = await malformed(connection, deals, "record", lambda row: read_one(row["record"]))
        return found + await malformed(
            connection, answers, "line", lambda row: parse_move(row["line"])
        )
