"""Queries on the daily deal: its deals, attempts and ranks, and when each server posts them."""

import hashlib
from typing import Any

from sqlalchemy import Select, bindparam, delete, func, literal, select, update

from bot.db.database import Database
from bot.db.errors import Conflict
from bot.db.prepared import Prepared, Write
from bot.db.soundness import SPOILT, fault, report, salvaged, sound
from bot.features.daily import rules
from bot.features.daily.rules import DailyDeal, DailyRank, Leader
from bot.features.daily.schema import answers, attempts, deals, entries
from bot.game.model.days import closes_at, day_of
from bot.game.model.game import Game
from bot.game.model.shards import Shards
from bot.game.store.hooks import Deadline
from bot.game.store.outbox import on_shards
from bot.game.store.rows import history_from
from bot.game.store.schema import games, servers
from engine import records
from engine.moves import IllegalMove, Move
from engine.position import Deal, Position

ATTEMPTED = "daily"  # why a mark is kept: its person has had their attempt on that day
RANKING_DUE = Deadline(
    servers.c.ranking_due_at,
    servers.c.guild_id,
    needs=("guild_id", "ranking_due_at", "ranking_posted"),
)
_WITNESSES = 10  # attempts, among which one with a good deal is looked for
_ANSWER = Prepared(
    select(answers.c.line).filter_by(day=bindparam("day"), position=bindparam("position"))
)


def _key(position: Position) -> str:
    """All on which a move can depend. It is stored, so it spells out no class of the engine."""
    players = [(each.buttons, each.income, each.time, each.filled) for each in position.players]
    facts = position.circle, players, position.leather, position.leather_owed
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def beginning(database: Database, game_id: int, game: Game) -> Write:
    """Raises `Conflict` if the person has an attempt at that day's deal already."""
    day = day_of(game.origin.at)
    user = game.users[rules.SEAT]
    new = database.insert(attempts).values(game_id=game_id, day=day, user_id=user)
    return Write(Prepared(new.on_conflict_do_nothing()), or_else=Conflict)


def finishing(game: Game) -> Write:
    assert game.outcome is not None
    at = game.outcome.at
    margin = rules.margin_of(game.position)
    in_time = at < closes_at(day_of(game.origin.at))
    attempt = update(attempts).filter_by(game_id=game.id)
    return Write(Prepared(attempt.values(margin=margin, ranked_at=at if in_time else None)))


def _ranked(day: int, server: int | None, *columns: Any) -> Select[Any]:
    query = select(*columns).where(attempts.c.day == day, attempts.c.ranked_at.is_not(None))
    query = query.where(sound(attempts))
    if server is None:
        return query
    here = select(entries.c.game_id).filter_by(guild_id=server, day=day)
    return query.where(attempts.c.game_id.in_(here))


class AttemptQueries:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._new_answer = Prepared(database.insert(answers).on_conflict_do_nothing())

    async def deal(self, day: int) -> DailyDeal | None:
        """If its record is bad, everyone still gets the deal that others have played that day."""
        query = select(*deals.c["record", "par"]).filter_by(day=day)
        for record, par in await self._database.all(query):
            par = salvaged(deals, {"day": day, "par": par})["par"]
            try:
                return DailyDeal(day, records.read_one(record).deal, par)
            except SPOILT:
                report(fault(deals, {"day": day}, ["record"]))
            if played := await self._as_played(day):
                return DailyDeal(day, played, par)
        return None

    async def _as_played(self, day: int) -> Deal | None:
        query = select(*games.c["variant", "revision", "circle", "reserve"])
        query = query.join_from(attempts, games).where(attempts.c.day == day)
        found = await self._database.all(query.order_by(attempts.c.game_id).limit(_WITNESSES))
        starts = (history_from(row._mapping, []) for row in found)
        return next((start.deal for start in starts if not start.damaged), None)

    async def offer_deal(self, dealt: DailyDeal) -> None:
        """The first to be offered for a day stands. One that is lost moves to a day before 1970."""
        for bad in await self._database.scalars(select(deals.c.record).filter_by(day=dealt.day)):
            if await self.deal(dealt.day) is None:
                earliest = await self._database.scalar(select(func.min(deals.c.day)))
                lost = update(deals).filter_by(day=dealt.day)
                if self._database.shared:  # where another process may have replaced it by now
                    lost = lost.filter_by(record=bad)
                await self._database.execute(lost.values(day=min(0, earliest) - 1))
        new = self._database.insert(deals).on_conflict_do_nothing()
        record = str(records.Record(dealt.deal))
        await self._database.execute(new.values(day=dealt.day, record=record, par=dealt.par))
        await self._database.execute(delete(answers).where(answers.c.day < dealt.day - 1))

    async def answer(self, day: int, position: Position) -> Move | None:
        for (line,) in await self._database.fetch(_ANSWER, day=day, position=_key(position)):
            try:
                move = records.parse_move(line)
                position.play(move)
            except (*SPOILT, IllegalMove):
                report(fault(answers, {"day": day}, ["line"]))
            else:
                return move
        return None

    async def offer_answer(self, day: int, position: Position, move: Move) -> None:
        """The first to be offered for a position stands."""
        row = {"day": day, "position": _key(position), "line": str(move)}
        await self._database.commit([Write(self._new_answer, row)], durable=False)

    async def attempt(self, user_id: int, day: int) -> int | None:
        query = select(attempts.c.game_id).filter_by(user_id=user_id, day=day)
        return next(iter(await self._database.scalars(query)), None)

    async def enter(self, game_id: int, server: int) -> None:
        row = select(*attempts.c["game_id", "day"], literal(server, entries.c.guild_id.type))
        new = self._database.insert(entries).on_conflict_do_nothing()
        row = row.where(attempts.c.game_id == game_id).with_for_update()
        await self._database.execute(new.from_select(["game_id", "day", "guild_id"], row))

    async def rank(
        self, game_id: int, day: int, margin: int, server: int | None
    ) -> DailyRank | None:
        """None if the attempt is not among the ranked."""
        counts = (
            func.count().filter(attempts.c.game_id == game_id),
            func.count().filter(attempts.c.margin > margin),
            func.count(),
        )
        [(own, ahead, among)] = await self._database.all(_ranked(day, server, *counts))
        return DailyRank(ahead + 1, among) if own else None

    async def days_finished(self, user_id: int, up_to: int) -> list[int]:
        """The latest first."""
        query = select(attempts.c.day).filter_by(user_id=user_id)
        query = query.where(attempts.c.day <= up_to, attempts.c.margin.is_not(None))
        query = query.where(sound(attempts))
        return await self._database.scalars(query.order_by(attempts.c.day.desc()))

    async def leaders(self, day: int, server: int, count: int) -> tuple[list[Leader], int]:
        """The best, of equals the first to finish; and how many are ranked in all."""
        place = func.rank().over(order_by=attempts.c.margin.desc())
        columns = place, *attempts.c["user_id", "margin", "game_id"], func.count().over()
        query = _ranked(day, server, *columns)
        order = attempts.c.margin.desc(), attempts.c.ranked_at, attempts.c.game_id
        found = await self._database.all(query.order_by(*order).limit(count))
        return [Leader._make(row[:-1]) for row in found], found[0][-1] if found else 0

    async def rankings_due(self, shards: Shards, now: float, count: int) -> list[tuple[int, int]]:
        """Each server with the last day that it has dealt with."""
        query = select(servers.c.guild_id, func.coalesce(servers.c.ranking_posted, 0))
        query = query.where(servers.c.ranking_due_at <= now, on_shards(shards, servers.c.guild_id))
        query = query.where(RANKING_DUE.readable).order_by(servers.c.ranking_due_at)
        return await self._database.all(query.limit(count))

    async def claim_ranking(self, server: int, now: float, until: float) -> bool:
        """Whether this caller is to post it. Unless it says that it has, it is due again."""
        due = update(servers).filter_by(guild_id=server).where(servers.c.ranking_due_at <= now)
        return await self._database.execute(due.values(ranking_due_at=until)) > 0

    async def ranking_done(self, server: int, day: int, next_at: float | None) -> None:
        done = update(servers).filter_by(guild_id=server)
        await self._database.execute(done.values(ranking_posted=day, ranking_due_at=next_at))
