"""Leaderboards, stats and history. A pool is a set of games that count together."""

from bot.db.prepared import write_each
from bot.db.soundness import LARGEST_ID
from bot.features.ratings.queries.standings import StandingQueries, clear_ratings
from bot.features.ratings.rules.standings import PEOPLE, PastGame, Rating, Rival, Stats
from bot.game.model.intent import Intent
from bot.game.model.settings import AdminChange
from bot.game.model.terms import PRIVATE_POOL, QUEUE_POOL
from bot.game.services import Services
from bot.game.store.servers import log_entry
from engine.search.levels import SPELLINGS

_BOXES = ("classic", "express")
_PLOTTED = 60  # rated games
_REVIEWED = 100  # games


class Standings:
    def __init__(self, services: Services) -> None:
        self._queries = StandingQueries(services.store.database)
        self._store = services.store
        self._now = services.now

    async def leaderboard(self, pool: int, box: str, start: int, count: int) -> list[Rating]:
        return await self._queries.leaderboard(pool, box, start, count)

    async def rated_boxes(self, pool: int) -> list[str]:
        """Return the boxes in which anyone has a rating."""
        return [box for box in _BOXES if await self._queries.has_ratings(pool, box)]

    async def stats(self, pool: int, user: int, asker: int) -> Stats:
        """People see their own chief rivals, and of anyone else the record between the two."""
        ratings = {
            box: found for box in _BOXES if (found := await self._queries.rating(pool, box, user))
        }
        return Stats(
            await self._queries.tallies(pool, user, [PEOPLE, str(asker), *SPELLINGS]),
            await self._queries.rivals(pool, user, 3) if user == asker else [],
            ratings,
            {box: await self._queries.course(pool, box, user, _PLOTTED) for box in ratings},
            {box: await self._queries.losses(pool, box, user, _REVIEWED) for box in _BOXES},
        )

    async def running_scores(self, user: int, other: int | None = None) -> list[Rival]:
        """Wherever they met: against one person, or against the chief rivals."""
        return await self._queries.running_scores(user, other, 5)

    async def history(self, server: int, user: int, start: int, count: int) -> list[PastGame]:
        if user > LARGEST_ID:
            return []
        return await self._queries.history([server], user, None, start, count)

    async def private_history(
        self, asker: int, user: int, start: int, count: int
    ) -> list[PastGame]:
        """The asker's games outside servers. Of another user's, only those between the two."""
        if user > LARGEST_ID:
            return []
        pools = [PRIVATE_POOL, QUEUE_POOL]
        against = None if user == asker else user
        return await self._queries.history(pools, asker, against, start, count)

    async def rating_changes(self, game_id: int) -> dict[int, tuple[int, int]]:
        """Return each seat's rating before and after a rated game."""
        return await self._queries.rating_changes(game_id)

    async def secret_among(self, game_ids: list[int]) -> set[int]:
        """Return those whose record may not be handed out yet."""
        queries = (hooks.secret_games(self._now()) for hooks in self._store.hooks)
        among = (q.where(q.selected_columns[0].in_(game_ids)) for q in queries if q is not None)
        return {game for query in among for game in await self._store.database.scalars(query)}

    async def reset(self, intent: Intent) -> None:
        """Start a server's ratings afresh. The caller has checked the admin's right."""
        assert intent.server is not None
        entry = AdminChange(intent.user, self._now(), "reset", "ratings")
        async with self._store.database.writing(slow=True) as connection:
            await write_each(connection, self._store.actions.writes(intent.action, entry.at))
            await self._store.servers.locked(connection, intent.server)
            await clear_ratings(connection, intent.server)
            await write_each(connection, [log_entry(intent.server, entry)])
