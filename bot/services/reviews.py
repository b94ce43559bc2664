"""Stored reviews. Each game is searched once."""

import json
from dataclasses import asdict

from bot.model.game import Game
from bot.model.review import Review
from bot.store import Store
from engine.records import parse_move
from engine.search.answers import Verdict


class Reviews:
    def __init__(self, store: Store) -> None:
        self._games = store.games

    async def of(self, game: Game) -> Review | None:
        """None if there is none yet, or if it can't be read and must be made again."""
        try:
            fields = json.loads(await self._games.review(game.id) or "[]")
            verdicts = [Verdict(**each | {"best": parse_move(each["best"])}) for each in fields]
        except (ValueError, TypeError, KeyError):
            return None
        return Review(game, verdicts) if len(verdicts) == len(game.history.effects) else None

    async def save(self, review: Review) -> None:
        fields = [asdict(verdict) | {"best": str(verdict.best)} for verdict in review.verdicts]
        await self._games.save_review(review.game.id, json.dumps(fields))
