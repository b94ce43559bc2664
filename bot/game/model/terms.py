"""What is settled when a game is made, and never changes."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.game.model.pace import Pace

# A server's pool is its id. These two hold the games that belong to no server.
PRIVATE_POOL = -1
QUEUE_POOL = -2


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """How the game is played. Its variant and its handicap are those of its deal."""

    pace: Pace = Pace.NONE
    rated: bool = False
    suggestions: bool = True
    takebacks: bool = True
    theme: str = "linen"
    evened: bool = False  # the bot chose the handicap, and against the computer the level too


@dataclass(frozen=True, slots=True, kw_only=True)
class Scope:
    """Where a game belongs. For a game in a server, all four are that server's id."""

    server: int | None  # whose members may see it; with None, only its players may
    shard_key: int  # the id whose shard runs its clock
    pool: int | None  # whose ratings and stats it counts for
    kept_for: int | None  # it is deleted some time after the bot leaves this server

    @classmethod
    def of_server(cls, server: int) -> "Scope":
        return cls(server=server, shard_key=server, pool=server, kept_for=server)

    @classmethod
    def of_players(cls, pool: int = PRIVATE_POOL, guest_in: int | None = None) -> "Scope":
        """Discord sends direct messages to shard 0, and a server's commands to that server's."""
        return cls(server=None, shard_key=guest_in or 0, pool=pool, kept_for=None)


class OriginKind(StrEnum):
    CHALLENGE = "challenge"
    SOLO = "solo"
    REMATCH = "rematch"
    QUEUE = "queue"
    CONTINUED = "continued"  # from a position of another game
    DAILY = "daily"
    TOURNAMENT = "tournament"


class TournamentOrigin(NamedTuple):
    """A game's place in a tournament."""

    id: int
    title: str  # as the organiser typed it
    round: int
    match: int
    leg: int  # from 1
    legs: int
    lead: int = 0  # that seat 0 brings from the first leg
    met: bool = False  # the two have played the first leg out


@dataclass(frozen=True, slots=True)
class Origin:
    """How the game came about."""

    kind: OriginKind
    seat: int  # of the person who asked for it
    at: float
    seats_drawn: bool = False  # who starts was drawn, and stays unsaid until the game begins
    tournament: TournamentOrigin | None = None
