"""A person's own mistakes as puzzles, each of which comes back sooner if they fail it."""

from contextlib import suppress

from bot.features.coach.queries.puzzles import PuzzleQueries
from bot.features.coach.rules import ReviewedGame, Source, SourceKind
from bot.features.coach.service.reviews import Reviews
from bot.game.model.intent import Intent
from bot.game.services import Services
from bot.game.words.refusals import Refusal
from engine.search.answers import Assessment

_CANDIDATES = 20  # since the coach may have to keep silent on some
_LATEST_GAMES = 3


class Practice:
    def __init__(self, services: Services) -> None:
        self._queries = PuzzleQueries(services.store.database)
        self._reviews = services.of(Reviews)
        self._now = services.now

    async def due(self, intent: Intent) -> tuple[ReviewedGame, int] | None:
        """Return the next puzzle's game, and its move's index."""
        for puzzle in await self._queries.due(intent.user, self._now(), _CANDIDATES):
            with suppress(Refusal):
                reviewed = await self._reviews.find(intent, Source(SourceKind.PLAYED, puzzle.game))
                if puzzle.move <= len(reviewed.record.moves):
                    return reviewed, puzzle.move - 1
        return None

    async def next_due_at(self, user: int) -> float | None:
        return await self._queries.next_due_at(user, self._now())

    async def unreviewed(self, user: int) -> ReviewedGame | None:
        for reviewed in await self._reviews.latest_of(user, _LATEST_GAMES, reviewed=False):
            with suppress(Refusal):
                await self._reviews.check(user, reviewed)
                if not await self._reviews.explained(reviewed):
                    return reviewed
        return None

    async def note(self, user: int, source: Source, move: int, answer: Assessment) -> bool:
        """Count an answer, and return whether the move is one of this person's puzzles."""
        is_played = source.kind is SourceKind.PLAYED
        puzzle = await self._queries.one(user, source.number, move) if is_played else None
        if puzzle:
            await self._queries.save(puzzle.answered(self._now(), rightly=not answer.loss))
        return puzzle is not None
