"""How a feature joins in with what is stored, whether or not Discord is there."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, ClassVar, NamedTuple

from sqlalchemy import Column, Select, TextClause
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.prepared import Write
from bot.db.soundness import Fault, sound
from bot.game.model.game import Game
from bot.game.model.outbox import Change
from bot.game.model.terms import TournamentOrigin
from engine.moves import Move
from engine.position import Deal


class Deadline(NamedTuple):
    """A column of dates. When one comes, the scheduler calls each feature's `serve_due`."""

    date: Column[Any]
    shard_key: Column[Any] | None  # without one, it is the first shard's
    needs: tuple[str, ...] = ()  # the columns that must be readable; by default all
    few_rows: bool = False  # the table holds only what is under way

    @property
    def readable(self) -> TextClause:
        return sound(self.date.table, *self.needs)


class Hooks:
    """A feature that needs any of these overrides it, in a subclass in its `hooks.py`."""

    deadlines: ClassVar[Sequence[Deadline]] = ()

    def __init__(self, database: Database) -> None:
        self.database = database

    async def writes(self, game_id: int, change: Change, now: float) -> list[Write]:
        """Return what to commit together with a change. For a new game, it must read nothing."""
        return []

    async def tournament_origin(self, game_id: int) -> TournamentOrigin | None:
        """Return the rest of a game's origin, while the game is being read."""
        return None

    async def computer_move(
        self, game: Game, choose: Callable[[int], Awaitable[Move]]
    ) -> Move | None:
        """Return the computer's move, if it is not free to `choose` one from a random seed."""
        return None

    async def looks_until(self, game: Game, seat: int, now: float) -> float | None:
        """If a player has the game in front of them elsewhere, return the date to ask again."""
        return None

    def secret_games(self, now: float) -> Select[int] | None:
        """Return the ids of games whose positions would give a deal away, even once they end."""
        return None

    def games_to_be_replayed(self) -> Select[int] | None:
        """Return the ids of games whose deal two people have yet to finish playing."""
        return None

    async def check_deal(self, deal: Deal, now: float) -> None:
        """Refuse if the coach must not look at this deal."""

    def check_export(self, game: Game, now: float) -> None:
        """Refuse if this game's record must not be handed out."""

    async def forget(self, connection: AsyncConnection, user: int, mark: int, now: float) -> None:
        """Do what forgetting a person needs, before the rows with their `user_id` are deleted."""

    async def purge(self, connection: AsyncConnection, server: int) -> None:
        """Delete what belongs to a server that the bot has left, but has no `guild_id`."""

    async def prune(self, now: float) -> None:
        """Delete what has served. It is called about once an hour."""

    async def faults(self, connection: AsyncConnection) -> list[Fault]:
        """Return the bad rows that their columns' ranges don't reveal, for `patchwork check`."""
        return []
