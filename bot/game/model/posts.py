"""Posts: the messages through which a game is seen. Each fails and is tried again alone."""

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
    """How the bot can show a table in a place."""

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
    holds_channel: bool = False  # a channel has one open game, which typed commands mean
    wants_thread: bool = False  # it moves into a thread of its own when the game begins
    seat: int | None = None  # whose direct messages it is in; None for a post that both share
    calls_role: int | None = None  # pinged by an open challenge's first message

    def called(self, game: Game) -> tuple[int, ...]:
        """The seats that this ping or warning has something to tell, the chief one first."""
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
        """With a new message owed."""
        return replace(
            self, nonce=new_nonce(game.id, game.version, self.place.channel, self.number, now)
        )

    def stale(self) -> "Post":
        """A post whose only job is to have this one's message deleted."""
        assert self.message_id is not None
        message_id = self.message_id
        return Post(message_id, PostKind.STALE, self.place, message_id=message_id, seat=self.seat)

    def starter(self) -> "Post":
        """A post that keeps this table's message, once a thread has been started from it."""
        return Post(_STARTER, PostKind.STARTER, self.place, message_id=self.message_id)

    def correction(self) -> "Post":
        """A post beside this table. Each correction is news, so earlier ones are left standing."""
        return Post(_CORRECTION, PostKind.CORRECTION, self.place)


def kind_numbered(number: int) -> PostKind:
    """The kind of a post that has this number. One to be deleted has its message's id."""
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
    """The posts of a game whose players share one channel."""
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
    """A table, a ping and a warning, in one player's direct messages with the bot."""
    kinds = enumerate((PostKind.TABLE, PostKind.PING, PostKind.WARNING), _FIRST_PERSONAL + 3 * seat)
    return tuple(Post(number, kind, Place(None, channel), seat=seat) for number, kind in kinds)


@dataclass(frozen=True, slots=True)
class StoredGame:
    """A game with its posts: what is loaded, changed and committed as one."""

    game: Game
    posts: tuple[Post, ...]

    @property
    def tables(self) -> list[Post]:
        return [post for post in self.posts if post.kind is PostKind.TABLE]

    def table_of(self, seat: int | None) -> Post:
        """The table at which this seat plays."""
        return next((post for post in self.tables if post.seat == seat), self.tables[0])

    def table_in(self, channel: int) -> Post | None:
        return next((post for post in self.tables if post.place.channel == channel), None)

    def visible_to(self, intent: Intent) -> bool:
        """Outside a server: to its players, and while it is a challenge, where that stands."""
        game = self.game
        if game.scope.server is not None:
            return intent.server == game.scope.server
        return intent.user in game.users or (
            not game.started and bool(self.table_in(intent.channel))
        )

    def stops_clock(self, post: Post) -> bool:
        """Whether the clock waits for this table or warning: it is the one that the mover needs."""
        if post.seat is None:
            return True
        shared = any(each.kind is post.kind and each.seat is None for each in self.posts)
        return post.seat == self.game.position.mover and not shared

    @property
    def match_starter(self) -> Post | None:
        """For a match's first game, the message from which its thread hangs, and has its id."""
        tournament = self.game.origin.tournament
        place = self.tables[0].place
        if tournament is None or tournament.leg > 1 or place.parent is None:
            return None
        return Post(_STARTER, PostKind.STARTER, Place(place.server, place.parent), place.channel)

    @property
    def names_its_thread(self) -> bool:
        """Whether the bot started a thread for this game, and called it after the players."""
        return self.post(_STARTER) is not None or self.match_starter is not None

    def is_orphan(self, post: Post) -> bool:
        """Whether it is in the direct messages of someone who has been forgotten."""
        return post.seat is not None and self.game.users[post.seat] is None

    def post(self, number: int) -> Post | None:
        return next((post for post in self.posts if post.number == number), None)

    def with_game(self, game: Game) -> "StoredGame":
        return StoredGame(game, self.posts)

    def with_posts(self, *changed: Post) -> "StoredGame":
        """Each takes the place of the post with its number, or is added."""
        posts = {post.number: post for post in (*self.posts, *changed)}
        return replace(self, posts=tuple(posts[number] for number in sorted(posts)))

    def without_post(self, number: int) -> "StoredGame":
        return replace(self, posts=tuple(post for post in self.posts if post.number != number))
