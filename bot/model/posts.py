"""Posts: the messages through which a game is seen. Each fails and is tried again alone."""

import hashlib
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.model.game import Game


class Place(NamedTuple):
    server: int | None
    channel: int
    parent: int | None = None  # set when the channel is a thread


class PostKind(StrEnum):
    TABLE = "table"  # the challenge, then the game, then its result
    PING = "ping"
    WARNING = "warning"
    RESULT = "result"  # in a results channel
    STALE = "stale"  # a replaced message that is yet to be deleted


@dataclass(frozen=True, slots=True)
class Post:
    number: int  # unique within its game
    kind: PostKind
    place: Place
    language: str = "en"
    message_id: int | None = None
    # Set while a new message is owed. Every attempt sends this, so Discord makes the message once.
    nonce: str | None = None
    shown_version: int = 0
    holds_channel: bool = False  # a channel has one open game, which typed commands mean
    wants_thread: bool = False  # it moves into a thread of its own when the game begins

    def owed(self, game: Game, now: float) -> "Post":
        """With a new message owed."""
        return replace(
            self, nonce=new_nonce(game.id, game.version, self.place.channel, self.number, now)
        )

    def stale(self) -> "Post":
        """A post whose only job is to have this one's message deleted."""
        assert self.message_id is not None
        return Post(self.message_id, PostKind.STALE, self.place, message_id=self.message_id)


def new_nonce(*unique: object) -> str:
    return hashlib.sha256(repr(unique).encode()).hexdigest()[:25]  # Discord takes no more


def posts_for(place: Place, *, in_new_thread: bool = False, results: int | None = None) -> "Posts":
    """The posts of a game that is played in one channel of a server."""
    table = Post(
        0,
        PostKind.TABLE,
        place,
        holds_channel=not in_new_thread,
        wants_thread=in_new_thread,
    )
    posts = table, Post(1, PostKind.PING, place), Post(2, PostKind.WARNING, place)
    if results is None:
        return posts
    return *posts, Post(3, PostKind.RESULT, Place(place.server, results))


Posts = tuple[Post, ...]


@dataclass(frozen=True, slots=True)
class StoredGame:
    """A game with its posts: what is loaded, changed and committed as one."""

    game: Game
    posts: Posts

    @property
    def tables(self) -> list[Post]:
        return [post for post in self.posts if post.kind is PostKind.TABLE]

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
