"""Keeping track of a game's messages, as the front sends, moves and deletes them."""

from collections.abc import Callable
from dataclasses import replace

from bot.db.errors import ChannelTaken
from bot.game.model.intent import Intent
from bot.game.model.outbox import Change
from bot.game.model.outcome import Ending
from bot.game.model.playable_time import Now
from bot.game.model.posts import UNOPENED, Place, Post, PostKind, StoredGame, posts_for
from bot.game.services.writer import Writer

_WITH_THE_TABLE = (PostKind.TABLE, PostKind.PING, PostKind.WARNING)


class Posts:
    """Each method that takes a post takes it as it was when the front set out to deliver it."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    async def repost(self, target: Intent | int) -> Change:
        """Have a person's table, or each of a game's, sent anew at the bottom of its channel."""

        def edit(stored: StoredGame, now: Now) -> StoredGame:
            if isinstance(target, int):
                return _owing(stored, now, *stored.tables)
            game = stored.game
            seat = game.seat_of(target.user)
            # Of several games in one chat, it is now the one that their commands mean.
            if game.live and seat is not None:
                stored = stored.with_game(game.active(seat, now))
            table = stored.table_of(seat)
            if stored.is_private:
                here = Place(target.server, target.channel).in_private()
                return stored.with_posts(replace(table, place=here))
            return _owing(stored, now, table)

        return await self._writer.change_with_posts(target, edit, redraw=True, or_latest=True)

    async def redraw(self, target: Intent | int) -> Change:
        """As `repost`, but in place, though the game has not changed."""
        return await self._writer.change_with_posts(target, lambda same, _: same, redraw=True)

    async def direct_messages_opened(self, game_id: int, seat: int, channel: int) -> Change:
        def edit(stored: StoredGame, _: Now) -> StoredGame:
            own = (p for p in stored.posts if p.seat == seat and p.place.channel == UNOPENED)
            if stored.game.users[seat] is None:
                return stored
            return stored.with_posts(*(replace(post, place=Place(None, channel)) for post in own))

        return await self._writer.change_with_posts(game_id, edit)

    async def _change(
        self, game_id: int, post: Post, edit: Callable[[StoredGame, Post, Now], StoredGame]
    ) -> Change:
        """The `edit` is given the post as it now stands. If that is gone, nothing changes."""

        def if_it_stands(stored: StoredGame, now: Now) -> StoredGame:
            return edit(stored, current, now) if (current := stored.post(post.number)) else stored

        return await self._writer.change_with_posts(game_id, if_it_stands)

    async def retire_message(self, game_id: int, post: Post) -> Change:
        """The new message has to wait, and the old one is not to stand meanwhile."""

        def edit(stored: StoredGame, current: Post, _: Now) -> StoredGame:
            if current.message_id is None or current.nonce is None:
                return stored
            return stored.with_posts(current.stale(), replace(current, message_id=None))

        return await self._change(game_id, post, edit)

    async def waive_warning(self, game_id: int, post: Post) -> Change:
        """The alarms go on without this message."""

        def edit(stored: StoredGame, current: Post, now: Now) -> StoredGame:
            return _settled(stored, current, now) if current.nonce == post.nonce else stored

        return await self._change(game_id, post, edit)

    async def owe_message(self, game_id: int, post: Post) -> Change:
        """Committed before a message is sent, so that after a crash its nonce is used again."""
        return await self._change(game_id, post, lambda stored, own, now: _owing(stored, now, own))

    async def keep_message(self, game_id: int, post: Post) -> Change:
        """The new message could not be sent, and the old one will do."""

        def edit(stored: StoredGame, current: Post, _: Now) -> StoredGame:
            if current.nonce != post.nonce:
                return stored
            return stored.with_posts(replace(current, nonce=None))

        return await self._change(game_id, post, edit)

    async def sent(self, game_id: int, post: Post, message_id: int) -> Change:
        """A message now stands for the post. The one that it replaces is to be deleted."""
        return await self._writer.change_with_posts(
            game_id, lambda stored, now: _sent(stored, post, message_id, now)
        )

    async def sent_late(self, game_id: int, post: Post, message_id: int) -> Change:
        """A message that was given up on has appeared. It is deleted, unless it is still owed."""

        def edit(stored: StoredGame, now: Now) -> StoredGame:
            if stored.is_orphan(post) or any(p.message_id == message_id for p in stored.posts):
                return stored
            current = stored.post(post.number)
            if current is not None and current.nonce == post.nonce:
                return _sent(stored, post, message_id, now)
            return stored.with_posts(replace(post, message_id=message_id).stale())

        # A table that comes late may show an older position.
        return await self._writer.change_with_posts(
            game_id, edit, redraw=post.kind is PostKind.TABLE
        )

    async def deleted(self, game_id: int, post: Post) -> Change:
        def edit(stored: StoredGame, current: Post, _: Now) -> StoredGame:
            if current.message_id != post.message_id:
                return stored
            if current.kind is PostKind.STALE:
                return stored.without_post(post.number)
            return stored.with_posts(replace(current, message_id=None))

        return await self._change(game_id, post, edit)

    async def relocate(self, game_id: int, old: Place, new: Place, *, can_answer: bool) -> Change:
        """Move a game into its new thread, or out of a locked one.

        With the same place twice, Discord has refused a thread. If another game holds the new
        place, this one shares it. Against the computer it gets a private table instead, provided
        that the front `can_answer` its player.
        """

        def move(stored: StoredGame, _: Now) -> StoredGame:
            shares = stored.game.in_tournament and new.parent is None
            return _moved(stored, old, new, holds=stored.game.live and not shares)

        def make_room(stored: StoredGame, _: Now) -> StoredGame:
            if stored.game.level and can_answer:
                return _made_private(stored)
            return _moved(stored, old, new, holds=False)

        try:
            return await self._writer.change_with_posts(game_id, move, redraw=True)
        except ChannelTaken:
            return await self._writer.change_with_posts(game_id, make_room, redraw=True)

    async def channel_gone(self, game_id: int) -> Change:
        """End a game whose channel was deleted, or in which it could never be shown."""
        return await self._writer.change_with_posts(game_id, _ended)


def _moved(stored: StoredGame, old: Place, new: Place, *, holds: bool) -> StoredGame:
    for post in stored.posts:
        if post.place != old or post.kind not in _WITH_THE_TABLE:
            continue
        if new == old and stored.game.in_tournament and post.message_id is not None:
            stored = stored.with_posts(post.stale())  # a new message calls the players
            post = replace(post, message_id=None, nonce=None)
        elif new != old:
            # The old table stays, as the thread's first message or in the locked thread.
            if post.message_id is not None and post.kind is not PostKind.TABLE:
                stored = stored.with_posts(post.stale())
            elif post.message_id == new.channel and not stored.game.in_tournament:
                stored = stored.with_posts(post.starter())
            post = replace(post, place=new, message_id=None, nonce=None)
        if post.kind is PostKind.TABLE:
            post = replace(post, wants_thread=False, holds_channel=holds)
        stored = stored.with_posts(post)
    return stored


def _made_private(stored: StoredGame) -> StoredGame:
    """What the game has posted in the channel is to be deleted."""
    place = stored.tables[0].place
    for post in stored.posts:
        if post.place == place and post.kind in _WITH_THE_TABLE:
            stored = stored.without_post(post.number)
            stored = stored.with_posts(post.stale()) if post.message_id else stored
    return stored.with_posts(*posts_for(place.in_private()))


def _sent(stored: StoredGame, post: Post, message_id: int, now: Now) -> StoredGame:
    current = stored.post(post.number)
    if stored.is_orphan(post):
        return stored
    if current is None or current.place != post.place:
        return stored.with_posts(replace(post, message_id=message_id).stale())
    if current.message_id not in (None, message_id) and post.kind is not PostKind.CORRECTION:
        stored = stored.with_posts(current.stale())
    current = replace(current, message_id=message_id)
    if current.nonce != post.nonce:
        return stored.with_posts(current)
    return _settled(stored, current, now)


def _settled(stored: StoredGame, post: Post, now: Now) -> StoredGame:
    """No message is owed any more."""
    if post.kind is PostKind.WARNING and stored.stops_clock(post):
        game = stored.game
        stored = stored.with_game(game.with_clock(game.clock.warned(now)))
    return stored.with_posts(replace(post, nonce=None))


def _owing(stored: StoredGame, now: Now, *posts: Post) -> StoredGame:
    # A message that is owed already may have been sent, and only its own nonce would find it.
    unowed = (post for post in posts if post.nonce is None)
    return stored.with_posts(*(post.owed(stored.game, now.wall) for post in unowed))


def _ended(stored: StoredGame, now: Now) -> StoredGame:
    game = stored.game
    return stored if game.outcome else stored.with_game(game.ended(Ending.NO_CHANNEL, now))
