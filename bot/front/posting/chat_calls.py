"""Calling a player in a chat where the bot is a guest, since no direct message reaches them.

The table is then posted anew. It begins as a line of plain text, because the push notification of
a page is empty, and an edit notifies nobody.
"""

from dataclasses import dataclass

from cachetools import LRUCache

from bot.front.pages.page import Body, plain
from bot.front.pages.way_back import way_back
from bot.front.posting.languages import Languages
from bot.game.model.game import Game
from bot.game.model.posts import StoredGame
from bot.game.model.turn import Ping
from bot.game.services.alerts import Alerts
from bot.game.words import pings
from locales import speaking


@dataclass(slots=True)
class _Call:
    ping: Ping
    occasion: tuple[int, float]
    made: bool = False


class ChatCalls:
    """Nothing is stored, since a call needs an interaction's token, which a restart loses too."""

    def __init__(self, alerts: Alerts, languages: Languages) -> None:
        self._alerts = alerts
        self._languages = languages
        self._latest: LRUCache[int, _Call] = LRUCache(5000)  # by game

    async def owe(self, stored: StoredGame, ping: Ping) -> bool:
        """Have the game's next table call a player, if they need that. Return whether it will."""
        game = stored.game
        if not await self._alerts.needs_the_chat(stored, ping.seat):
            return False
        latest = self._latest.get(game.id)
        if latest and (latest.ping, latest.occasion) == (ping, _occasion(game)):
            return False
        self._latest[game.id] = _Call(ping, _occasion(game))
        return True

    async def take(self, game: Game, looking: int | None) -> Body | None:
        """Return the call that is owed, once. Whoever is `looking` at the table needs none."""
        call = self._latest.get(game.id)
        if call is None or call.made or call.occasion != _occasion(game):
            return None
        call.made = True
        user = game.users[call.ping.seat]
        if user == looking or not game.live:
            return None
        with speaking(await self._languages.of_person(user)):
            body = plain(pings.reason(game, call.ping)).pinging([user])
            # The control is for a line that could not be turned into the table.
            return body.with_fields(components=[way_back(game)])


def _occasion(game: Game) -> tuple[int, float]:
    return game.turn.step, game.turn.asked_at
