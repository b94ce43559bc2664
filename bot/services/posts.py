"""Keeping track of a game's messages, as the front sends, moves and deletes them."""

from dataclasses import replace

from bot.model.clock import Hold
from bot.model.events import Change
from bot.model.intent import Intent
from bot.model.outcome import Ending
from bot.model.posts import Hosted, Place, Post, PostKind
from bot.services.writer import Writer
from bot.store.errors import ChannelTaken

_WITH_THE_TABLE = (PostKind.TABLE, PostKind.PING, PostKind.WARNING)


class Posts:
    """Each method that takes a post takes it as it was when the front set out to deliver it."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    async def repost(self, target: Intent | int) -> Change:
        """Have a game's table sent anew, at the bottom of its channel."""
        return await self._writer.change_hosted(
            target,
            lambda hosted, now: _owing(hosted, now, *hosted.tables),
            redraw=True,
            or_latest=True,
        )

    async def owe_message(self, game_id: int, post: Post) -> Change:
        """Committed before a message is sent, so that after a crash its nonce is used again."""

        def edit(hosted: Hosted, now: float) -> Hosted:
            return _owing(hosted, now, current) if (current := hosted.post(post.number)) else hosted

        return await self._writer.change_hosted(game_id, edit)

    async def keep_message(self, game_id: int, post: Post) -> Change:
        """The new message could not be sent, and the old one will do."""

        def edit(hosted: Hosted, _: float) -> Hosted:
            current = hosted.post(post.number)
            if current is None or current.nonce != post.nonce:
                return hosted
            return hosted.with_posts(replace(current, nonce=None))

        return await self._writer.change_hosted(game_id, edit)

    async def sent(self, game_id: int, post: Post, message_id: int) -> Change:
        """A message now stands for the post. The one that it replaces is to be deleted."""
        return await self._writer.change_hosted(
            game_id, lambda hosted, now: _sent(hosted, post, message_id, now)
        )

    async def sent_late(self, game_id: int, post: Post, message_id: int) -> Change:
        """A message that was given up on has appeared. It is deleted, unless it is still owed."""

        def edit(hosted: Hosted, now: float) -> Hosted:
            if any(each.message_id == message_id for each in hosted.posts):
                return hosted
            current = hosted.post(post.number)
            if current is not None and current.nonce == post.nonce:
                return _sent(hosted, post, message_id, now)
            return hosted.with_posts(replace(post, message_id=message_id).stale())

        # A table that comes late may show an older position.
        return await self._writer.change_hosted(game_id, edit, redraw=post.kind is PostKind.TABLE)

    async def deleted(self, game_id: int, post: Post) -> Change:
        def edit(hosted: Hosted, _: float) -> Hosted:
            current = hosted.post(post.number)
            if current is None or current.message_id != post.message_id:
                return hosted
            if current.kind is PostKind.STALE:
                return hosted.without_post(post.number)
            return hosted.with_posts(replace(current, message_id=None))

        return await self._writer.change_hosted(game_id, edit)

    async def relocate(self, game_id: int, old: Place, new: Place) -> Change:
        """Move a game into its new thread, or out of a locked one. Ends it if that is taken."""

        def moved(hosted: Hosted, holds: bool) -> Hosted:
            for post in hosted.posts:
                if post.place != old or post.kind not in _WITH_THE_TABLE:
                    continue
                if new != old:
                    # The old table stays, as the thread's first message or in the locked thread.
                    if post.message_id is not None and post.kind is not PostKind.TABLE:
                        hosted = hosted.with_posts(post.stale())
                    post = replace(post, place=new, message_id=None, nonce=None)
                if post.kind is PostKind.TABLE:
                    post = replace(post, wants_thread=False, holds_channel=holds)
                hosted = hosted.with_posts(post)
            return hosted

        def move(hosted: Hosted, _: float) -> Hosted:
            return moved(hosted, holds=hosted.game.outcome is None)

        def move_and_end(hosted: Hosted, now: float) -> Hosted:
            return _ended(moved(hosted, holds=False), now)

        try:
            return await self._writer.change_hosted(game_id, move, redraw=True)
        except ChannelTaken:
            return await self._writer.change_hosted(game_id, move_and_end, redraw=True)

    async def channel_gone(self, game_id: int) -> Change:
        """End a game whose channel was deleted."""
        return await self._writer.change_hosted(game_id, _ended)


def _sent(hosted: Hosted, post: Post, message_id: int, now: float) -> Hosted:
    current = hosted.post(post.number)
    if current is None or current.place != post.place:
        return hosted.with_posts(replace(post, message_id=message_id).stale())
    if current.message_id not in (None, message_id):
        hosted = hosted.with_posts(current.stale())
    current = replace(current, message_id=message_id)
    if current.nonce != post.nonce:
        return hosted.with_posts(current)
    if post.kind is PostKind.WARNING:
        game = hosted.game
        hosted = hosted.with_game(game.with_clock(game.clock.released(Hold.WARNING, now)))
    return hosted.with_posts(replace(current, nonce=None))


def _owing(hosted: Hosted, now: float, *posts: Post) -> Hosted:
    # A message that is owed already may have been sent, and only its own nonce would find it.
    unowed = (post for post in posts if post.nonce is None)
    return hosted.with_posts(*(post.owed(hosted.game, now) for post in unowed))


def _ended(hosted: Hosted, now: float) -> Hosted:
    game = hosted.game
    return hosted if game.outcome else hosted.with_game(game.ended(Ending.NO_CHANNEL, now))
