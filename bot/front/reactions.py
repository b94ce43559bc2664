"""The reactions under a preview: what each means, and putting them there."""

import logging

import discord

from bot.front.floods import Allowance
from bot.front.layouts.placing import EMOJI
from bot.front.presenter import Presenter
from bot.recent import Recent
from bot.sessions.game import Game

log = logging.getLogger(__name__)

REACTIONS = {how.word: emoji for how, emoji in EMOJI.items()} | {"confirm": "✅", "cancel": "❌"}
_SELECTOR = "\ufe0f"
_MEANINGS = {emoji.replace(_SELECTOR, ""): how for how, emoji in REACTIONS.items()}


def meaning(emoji: str) -> str | None:
    return _MEANINGS.get(emoji.replace(_SELECTOR, ""))


class Palette:
    """Adds the reactions once to a game's message, where they stay for its later previews."""

    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self.decorated: Recent[int, bool] = Recent(5000)
        # Each reaction counts against the global 50 requests a second, and moves come first. A
        # preview that goes without keeps its buttons, and gets its reactions at a later tap.
        self._budget = Allowance(burst=3 * len(REACTIONS), rate=16)

    def is_due(self, game: Game) -> bool:
        message_id = game.row.message_id
        if game.row.preview is None or message_id is None or self.decorated.get(message_id):
            return False
        if not self._budget.take(0, len(REACTIONS)):
            return False
        self.decorated[message_id] = True
        return True

    async def add(self, game: Game) -> None:
        assert game.row.message_id is not None
        message = self._presenter.channel(game).get_partial_message(game.row.message_id)
        try:
            for emoji in REACTIONS.values():
                await message.add_reaction(emoji)
        except discord.Forbidden:
            log.warning("game %d: needs Add Reactions and Read Message History", game.row.id)
        except discord.NotFound:
            return
        except BaseException:
            self.decorated.discard(message.id)
            raise
