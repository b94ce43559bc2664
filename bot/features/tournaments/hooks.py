"""A tournament learns of its games in their own commits, and outlasts a forgotten entrant."""

from sqlalchemy import Select, delete, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.prepared import Write
from bot.db.soundness import Fault
from bot.features.tournaments.queries import legs as leg_queries
from bot.features.tournaments.queries.tournaments import DUE, REMOVED, faults, forget
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.schema import OPEN_MATCH, entrants, legs, matches, tournaments
from bot.game.model.outbox import Change
from bot.game.model.terms import TournamentOrigin
from bot.game.store.hooks import Hooks
from bot.game.store.marks import keep
from bot.game.store.schema import games, marks

_SIGNING_UP = tournaments.c.round == 0, tournaments.c.ended_at.is_(None)


class TournamentHooks(Hooks):
    deadlines = (DUE,)

    async def writes(self, game_id: int, change: Change, now: float) -> list[Write]:
        return leg_queries.writes(self.database, game_id, change, now)

    async def tournament_origin(self, game_id: int) -> TournamentOrigin | None:
        return await leg_queries.origin_of(self.database, game_id)

    def games_to_be_replayed(self) -> Select[int]:
        """Between a match's two legs no game is live, and yet the deal is still to be played."""
        query = select(games.c.id).join_from(legs, games)
        query = query.join(matches, matches.c.tournament_id == legs.c.tournament_id)
        return query.where(matches.c.number == legs.c.match_number, OPEN_MATCH)

    async def forget(self, connection: AsyncConnection, user: int, mark: int, now: float) -> None:
        removals = select(entrants.c.tournament_id).filter_by(user_id=user, gone=Exit.REMOVED)
        removals = removals.join(tournaments).where(*_SIGNING_UP)
        await connection.execute(keep(self.database, mark, REMOVED, removals, None))
        await forget(connection, user, now)

    async def prune(self, now: float) -> None:
        sign_up = exists().where(tournaments.c.id == marks.c.subject, *_SIGNING_UP)
        await self.database.execute(delete(marks).filter_by(why=REMOVED).where(~sign_up))

    async def faults(self, connection: AsyncConnection) -> list[Fault]:
        return await faults(connection)
