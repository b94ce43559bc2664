"""Posts are the messages through which a game is seen. Each fails, and is tried again, alone."""

import hashlib
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.game.model.clock import Hold
from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.model.pace import Alarm

UNOPENED = 0  # in place of a direct message's channel, until the bot has asked Discord for it
OLD_EDITS_EVERY = 30.0  # seconds, since Discord limits the edits of a channel's old messages
_STARTER = 4  # numbers of posts
_CORRECTION = 5
_FIRST_PERSONAL = 10


class TableKind(Enum):
    """This says how the bot can show a table in a place."""

    POSTED = auto()  # it is a member there, and sends and edits messages in its own name
    GUEST = auto()  # it is not, and can only answer commands and taps
    PRIVATE = auto()  # it only answers, and only the player sees the answers


class Place(NamedTuple):
    server: int | None
    channel: int
    parent: int | None = None  # set when the channel is a thread
    kind: TableKind = TableKind.POSTED

    @property
    def can_post(self) -> bool:
        return self.kind is TableKind.POSTED

    @property
    def is_private(self) -> bool:
        return self.kind is TableKind.PRIVATE

    def in_private(self) -> "Place":
        return self._replace(kind=TableKind.PRIVATE)


class PostKind(StrEnum):
    TABLE = "table"  # the challenge, then the game, then its result
    PING = "ping"
    WARNING = "warning"
    RESULT = "result"  # in a results channel
    STARTER = "starter"  # the message from which the game's thread hangs
    CORRECTION = "correction"  # tells the players that an admin has changed the result
    STALE = "stale"  # a replaced message that is yet to be deleted


@dataclass(frozen=True, slots=True)
class Post:
    number: int  # unique within its game
    kind: PostKind
    place: Place
    message_id: int | None = None
    # Set while a new message is owed. Every attempt sends this, so Discord makes the message once.
    nonce: str | None = None
    shown_version: int = 0
    holds_channel: bool = False  # one game does, so that the next gets a thread; others may share
    wants_thread: bool = False  # it moves into a thread of its own when the game begins
    seat: int | None = None  # whose direct messages it is in; None for a post that both share
    calls_role: int | None = None  # pinged by an open challenge's first message

    def called(self, game: Game) -> tuple[int, ...]:
        """Return the seats that this ping or warning has news for, the chief one first."""
        seats: tuple[int, ...] = ()
        clock = game.clock
        mover = game.position.mover
        if self.kind is PostKind.PING and game.turn.ping:
            seats = (game.turn.ping.seat,)
        elif self.kind is PostKind.WARNING and clock.rung:
            # By a message of their own, the opponent hears only once the mover has.
            both = clock.rung >= Alarm.LATE and (
                self.seat is None or Hold.WARNING not in clock.holds
            )
            seats = (mover, 1 - mover) if both or game.absent_seat is not None else (mover,)
        return tuple(seat for seat in seats if self.seat in (None, seat))

    def owed(self, game: Game, now: float) -> "Post":
        """Return the post with a fresh nonce, which makes delivery send a new message for it."""
        nonce = new_nonce(game.id, game.version, self.place.channel, self.number, now)
        return replace(self, nonce=nonce)

    def stale(self) -> "Post":
        """Return a post whose only job is to have this one's message deleted."""
        assert self.message_id is not None
        return Post(self.message_id, PostKind.STALE, self.place, self.message_id, seat=self.seat)

    def starter(self) -> "Post":
        """Return a post that keeps this table's message, once a thread hangs from that."""
        return Post(_STARTER, PostKind.STARTER, self.place, message_id=self.message_id)

    def correction(self) -> "Post":
        """Return a post beside this table. Each correction is news, so earlier ones stay."""
        return Post(_CORRECTION, PostKind.CORRECTION, self.place._replace(kind=TableKind.POSTED))


def kind_numbered(number: int) -> PostKind:
    """Return the kind of post that has this number. A stale one has its message's id."""
    shared = posts_for(Place(None, UNOPENED), results=UNOPENED)
    kinds = {post.number: post.kind for post in shared + personal_posts(0) + personal_posts(1)}
    kinds |= {_STARTER: PostKind.STARTER, _CORRECTION: PostKind.CORRECTION}
    return kinds.get(number, PostKind.STALE)


def new_nonce(*unique: object) -> str:
    return hashlib.sha256(repr(unique).encode()).hexdigest()[:25]  # Discord takes no more


def posts_for(
    place: Place,
    *,
    holds_channel: bool = False,
    in_new_thread: bool = False,
    results: int | None = None,
    calls_role: int | None = None,
) -> tuple[Post, ...]:
    """Return the posts of a game whose players share one channel."""
    table = Post(
        0,
        PostKind.TABLE,
        place,
        holds_channel=holds_channel,
        wants_thread=in_new_thread,
        calls_role=calls_role,
    )
    if not place.can_post:
        return (table,)
    posts = table, Post(1, PostKind.PING, place), Post(2, PostKind.WARNING, place)
    if results is None:
        return posts
    return *posts, Post(3, PostKind.RESULT, Place(place.server, results))


def personal_posts(seat: int, channel: int = UNOPENED) -> tuple[Post, ...]:
    """Return a table, a ping and a warning for one player's direct messages with the bot."""
    kinds = enumerate((PostKind.TABLE, PostKind.PING, PostKind.WARNING), _FIRST_PERSONAL + 3 * seat)
    return tuple(Post(number, kind, Place(None, channel), seat=seat) for number, kind in kinds)


@dataclass(frozen=True, slots=True)
class StoredGame:
    """A game and its posts are loaded, changed and committed as one."""

    game: Game
    posts: tuple[Post, ...]

    @property
    def tables(self) -> list[Post]:
        return [post for post in self.posts if post.kind is PostKind.TABLE]

    @property
    def is_private(self) -> bool:
        """This is true if the game's table is shown to its one player alone."""
        return self.tables[0].place.is_private

    @property
    def is_guest(self) -> bool:
        """This is true if the game's table is in a chat of which the bot is no member."""
        return self.tables[0].place.kind is TableKind.GUEST

    def table_of(self, seat: int | None) -> Post:
        """Return the table at which this seat plays: its own, or else the first."""
        return next((post for post in self.tables if post.seat == seat), self.tables[0])

    def table_in(self, channel: int) -> Post | None:
        return next((post for post in self.tables if post.place.channel == channel), None)

    def visible_to(self, intent: Intent) -> bool:
        """Tell whether the person who acts may see the game, from where they are.

        A server's game is seen in that server. Any other is seen by its players, and while it is a
        challenge by everyone in its channel. A private table follows its player, and nobody else.
        """
        if self.is_private:
            return intent.user in self.game.users
        if self.game.scope.server is not None:
            return intent.server == self.game.scope.server
        is_challenge_here = not self.game.started and self.table_in(intent.channel) is not None
        return intent.user in self.game.users or is_challenge_here

    def stops_clock(self, post: Post) -> bool:
        """Tell whether the mover needs this table or warning, so that the clock waits for it."""
        if post.seat is None:
            return True
        shared = any(each.kind is post.kind and each.seat is None for each in self.posts)
        return post.seat == self.game.position.mover and not shared

    @property
    def match_starter(self) -> Post | None:
        """In a match's first game, this is the message from which the thread hangs."""
        tournament = self.game.origin.tournament
        place = self.tables[0].place
        if tournament is None or tournament.leg > 1 or place.parent is None:
            return None
        return Post(_STARTER, PostKind.STARTER, Place(place.server, place.parent), place.channel)

    @property
    def names_its_thread(self) -> bool:
        """This is true if the bot started a thread for the game, and named the players in it."""
        return self.post(_STARTER) is not None or self.match_starter is not None

    def is_orphan(self, post: Post) -> bool:
        """Tell whether a post is in the direct messages of someone who has been forgotten."""
        return post.seat is not None and self.game.users[post.seat] is None

    def post(self, number: int) -> Post | None:
        return next((post for post in self.posts if post.number == number), None)

    def with_game(self, game: Game) -> "StoredGame":
        return StoredGame(game, self.posts)

    def with_posts(self, *changed: Post) -> "StoredGame":
        """Put each of these posts in the place of the one with its number, or else add it."""
        posts = {post.number: post for post in (*self.posts, *changed)}
        return replace(self, posts=tuple(posts[number] for number in sorted(posts)))

    def without_post(self, number: int) -> "StoredGame":
        return replace(self, posts=tuple(post for post in self.posts if post.number != number))
