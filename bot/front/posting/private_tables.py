"""Showing a table that only its player sees: as the private answer to their latest action.

Nothing is stored about the message. Once its token is spent, the table waits for the next action.
"""

from collections.abc import Callable
from contextlib import suppress

from cachetools import TTLCache

from bot.front.interactions.responder import Responder
from bot.front.pages.page import Body
from bot.front.posting.guest_tables import TOKEN_LIFE
from bot.front.transport.failures import RequestFailed
from bot.game.model.game import Game
from bot.game.model.posts import Post
from bot.game.runtime.platform import OutOfReach, Undelivered
from bot.game.services.shown_steps import ShownSteps


class PrivateTables:
    def __init__(self, shown_steps: ShownSteps) -> None:
        self._shown_steps = shown_steps
        self._latest: TTLCache[int, Responder] = TTLCache(5000, TOKEN_LIFE)  # by game

    def answer_with(self, game_id: int, via: Responder) -> Responder | None:
        """From now on the table is shown through this action. Returns the one that it was."""
        before = self._latest.get(game_id)
        self._latest[game_id] = via
        return before

    def forget(self, is_forgotten: Callable[[int], bool]) -> None:
        for game_id, via in [*self._latest.items()]:
            if is_forgotten(via.user):
                self._latest.pop(game_id, None)

    def reaches(self, game_id: int) -> bool:
        return game_id in self._latest

    async def put_up(self, game: Game, post: Post, body: Body) -> None:
        """Raises `OutOfReach`."""
        if (via := self._latest.get(game.id)) is None:
            raise OutOfReach
        table = game.id, post.place.channel
        async with self._shown_steps.awaited(table):
            try:
                await via.show_private_table(body)
            except RequestFailed as failure:
                if failure.refused and failure.status != 400:
                    raise OutOfReach from None
                raise
            self._shown_steps.shown(table, game.turn.step, 0, via.sent_at)


async def take_down(old: Responder | None, new: Responder) -> None:
    """When a table has come as a new message, the one that it replaces goes, if it still can."""
    if old is not None and old.private_table and new.private_table and not new.on_private_table:
        with suppress(Undelivered):
            await old.unpublish(old.private_table)
