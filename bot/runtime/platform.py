"""What the runtime needs of the outside world. The front provides it, and so does a test."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from bot.model.daily import PostedRanking, Ranking
from bot.model.game import Game
from bot.model.posts import Post, StoredGame
from bot.model.queue import Seeker
from bot.model.shards import Shards
from bot.model.tournaments.notices import Board, Notice
from bot.model.tournaments.tournament import Tournament

# Brings one post in line with its game, and returns the game as shown. Raises `Undelivered`.
Show = Callable[[StoredGame, Post], Awaitable[Game]]


class Undelivered(Exception):
    """A post is still behind. It was `refused` if trying again at once would change nothing.

    It was `unwanted` if the person for whom it is has closed their direct messages.
    """

    def __init__(self, cause: object, *, refused: bool = False, unwanted: bool = False) -> None:
        super().__init__(cause)
        self.refused = refused
        self.unwanted = unwanted


class Postponed(Undelivered):
    """Discord has said when the request may be made again. `until` is that date."""

    def __init__(self, cause: object, until: float) -> None:
        super().__init__(cause)
        self.until = until


class OutOfReach(Exception):
    """Where the bot is a guest, a table stays behind until a player's next command or click."""


class TournamentDesk(Protocol):
    """Those that post raise `Undelivered`. Repeated within minutes, each makes one message."""

    async def show_board(self, tournament: Tournament) -> Board:
        """Returns the board as it then stands, which is still behind if its message was lost."""

    async def announce(self, tournament: Tournament, notice: Notice) -> int | None:
        """Returns the id of its message. One that has a message already is edited."""

    async def hand_on_role(
        self, tournament: Tournament, last: int | None, champion: int | None
    ) -> None:
        """Raises `Undelivered`, as refused if the organiser could no longer do this by hand."""

    async def has_left(self, server: int, user: int) -> bool:
        """False unless it is known."""

    def threads_wait_until(self, server: int) -> float | None:
        """The date before which Discord lets the bot start no thread there, if it has named one."""

    def has_lost_channel(self, tournament: Tournament) -> bool:
        """False unless it is known."""


class Platform(Protocol):
    @property
    def tournaments(self) -> TournamentDesk: ...

    async def show(self, stored: StoredGame, post: Post) -> Game:
        """A `Show`."""

    async def step_on(self, table: Post) -> int | None:
        """The step that a table's message shows, or None if that can't be found out at once."""

    async def rewrite_names(self, stored: StoredGame) -> None:
        """Edit an ended game's messages and thread, as far as allowed. Raises `Undelivered`."""

    def forget(self, is_forgotten: Callable[[int], bool]) -> None:
        """Drop the names of these people from memory."""

    async def tell_lapsed(self, seeker: Seeker) -> None:
        """Let someone know that they are no longer in the queue."""

    async def post_ranking(self, ranking: Ranking) -> int:
        """Returns its message, the same if it is repeated within minutes. Raises `Undelivered`."""

    async def edit_ranking(self, posted: PostedRanking, ranking: Ranking | None) -> None:
        """Without a ranking, delete it. Raises `Undelivered`, unless Discord refuses."""

    def room(self) -> int:
        """How many deliveries the scheduler may start now, within the budget of requests."""

    async def working_shards(self, proved_within: float) -> tuple[Shards, bool]:
        """Those on which people can play, and whether all do of which that can be found out.

        A sign of life from the last so many seconds will do.
        """

    def has_left(self, server: int) -> bool:
        """Whether the bot is known, at this moment, not to be in a server."""

    async def sleep(self, seconds: float) -> None:
        """Wait so long, or until `wake`."""

    def wake(self) -> None: ...
