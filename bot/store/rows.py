"""What the store hands out and takes back."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

NOBODY = 0  # an open seat, or a person who asked to be forgotten
COMPUTER = -1


class Status(StrEnum):
    CHALLENGE = "challenge"
    LIVE = "live"
    OVER = "over"
    VOID = "void"  # a challenge that never became a game


OPEN = (Status.CHALLENGE, Status.LIVE)


@dataclass(frozen=True, slots=True, kw_only=True)
class GameRow:
    """A game without its moves. Options are copied in, so later settings can't change it."""

    id: int = 0
    guild_id: int
    channel_id: int
    parent_id: int | None = None  # set when the channel is a thread
    held_channel: int | None = None  # unique: one open game to a channel
    status: str = Status.CHALLENGE
    variant: str
    revision: int
    circle: str
    reserve: str
    player0: int
    player1: int
    challenger: int = 0  # a seat
    drawn_seats: bool = True  # who starts was drawn, and stays unsaid until the game begins
    level: str | None = None
    clock: str = "none"
    rated: bool = False
    suggestions: bool = True
    takebacks: bool = True
    theme: str
    text_mode: bool = False
    wants_thread: bool = False  # until its thread is made
    results_channel: int | None = None
    version: int = 0  # counts every change; a write names the version that it read
    step: int = 0  # counts changes of position, takebacks too; controls carry it
    preview: str | None = None  # 'PATCH GHOST', the ghost in hexadecimal
    request: str | None = None
    asker: int | None = None  # the seat behind the request or the remark
    remark: str | None = None  # the latest event that is no move
    notice: str | None = None  # the ping that should stand: 'KIND VERSION SEATS'
    seen0: float = 0
    seen1: float = 0
    turn_at: float = 0  # when the turn began, moved on by downtime
    stage: int = 0  # how many of the turn's alarms have rung
    wake_at: float | None = None
    ending: str | None = None
    winner: int | None = None
    created_at: float = 0
    ended_at: float | None = None
    # The rest says what stands in Discord. It changes without a new version.
    show_at: float | None = None  # set while the channel may be behind: when to try again
    message_id: int | None = None
    ping_id: int | None = None
    pinged: str | None = None  # the notice that was last posted
    litter_id: int | None = None  # a replaced table that is yet to be deleted
    wrapped_up: bool = False  # the final message is posted

    @property
    def players(self) -> tuple[int, int]:
        return self.player0, self.player1

    @property
    def open(self) -> bool:
        return self.status in OPEN


class MoveRow(NamedTuple):
    line: str
    automatic: bool = False


class Result(NamedTuple):
    """One person's part in an ended game."""

    seat: int
    user_id: int
    score: int
    opponent_score: int
    empty: int
    tile: bool


@dataclass(frozen=True, slots=True)
class Preferences:
    pings: str = "away"  # or 'always', 'never'
    auto_pass: bool = True
    text_mode: bool = False


@dataclass(frozen=True, slots=True)
class ServerSettings:
    channels: tuple[int, ...] = ()
    variant: str = "classic"
    clock: str = "none"
    suggestions: bool = True
    theme: str = "linen"
    role: int | None = None
    threads: bool = False
    takebacks: bool = True
    ratings: bool = True
    max_games: int = 0  # no limit
    results_channel: int | None = None


class Shards(NamedTuple):
    """Some of Discord's shards."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    def of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self.total
