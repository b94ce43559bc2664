"""What two rivals see of their games, their agreement to keep dealing, and the deals."""

from contextlib import suppress
from itertools import dropwhile

from bot.db.errors import Conflict
from bot.db.soundness import LARGEST_ID
from bot.features.challenges.queries import MeetingQueries
from bot.features.challenges.service import Challenges, RolesOf
from bot.features.challenges.service.handicaps import Handicaps
from bot.features.ratings.service import Standings
from bot.features.rivalry.queries import RivalryQueries, settling
from bot.features.rivalry.refusals import NotARival
from bot.features.rivalry.rules import Rivalry, pair_of
from bot.game.model.game import Game
from bot.game.model.outbox import Change
from bot.game.services import Services
from bot.game.services.games import readable
from bot.game.services.refusals import GameGone
from bot.game.words.refusals import Refusal

_LOOKED_BACK = 100  # games


class Rivalries:
    def __init__(self, services: Services) -> None:
        self.queries = RivalryQueries(services.store.database)
        self._meetings = MeetingQueries(services.store.database)
        self._services = services
        self._games = services.games

    async def _played(self, user: int, game_id: int) -> tuple[Game, int]:
        """Return an ended game of this person's, and their opponent in it."""
        try:
            game = (await self._games.load(game_id)).game
        except GameGone:
            raise NotARival from None  # as for another's game, which may be private
        seat = game.seat_of(user)
        if seat is None or not (game.outcome and game.started and game.users[1 - seat]):
            raise NotARival
        return game, game.users[1 - seat] or 0

    async def latest_game(self, user: int, rival: int) -> int | None:
        if not 0 < rival <= LARGEST_ID:
            return None
        found = await self._meetings.latest(user, rival, None, 1)
        return found[0].game_id if found else None

    async def of(self, user: int, game_id: int) -> Rivalry:
        game, rival = await self._played(user, game_id)
        if (latest := await self.latest_game(user, rival)) is not None:
            game, _ = await self._played(user, latest)
        variant = readable(game).position.variant
        met = await self._meetings.latest(user, rival, variant.box, _LOOKED_BACK)
        scores = await self._services.of(Standings).running_scores(user, rival)
        wins, games = (scores[0].wins, scores[0].games) if scores else (0, 0)
        seat = 1 - (game.seat_of(user) or 0)
        handicaps = self._services.of(Handicaps)
        return Rivalry(
            user=user,
            rival=rival,
            latest=game,
            wins=wins,
            losses=games - wins,
            head_starts=[*dropwhile(lambda n: not n, (each.head_start for each in met[::-1]))],
            next_head_start=await handicaps.between(
                (user, rival), variant, seat, game.scope.server
            ),
            consents=await self.queries.consents((user, rival)),
        )

    async def agree(self, user: int, game_id: int, *, to_deal: bool) -> Change:
        """Either can end it for both. The change brings the game's result up to date."""
        _, rival = await self._played(user, game_id)
        if to_deal:
            await self.queries.consent(user, game_id)
        else:
            await self.queries.end((user, rival))
        return await self._services.posts.redraw(game_id)

    async def deal_after(self, game_id: int, roles_of: RolesOf) -> Change | None:
        """Begin the game that is owed after this one, unless something stands in its way."""
        with suppress(Conflict, Refusal):
            stored = await self._games.load(game_id)
            pair = pair_of(readable(stored.game))
            if pair and len(await self.queries.consents(pair)) == 2:
                challenges = self._services.of(Challenges)
                if change := await challenges.deal_after(stored, [settling(game_id)], roles_of):
                    return change
        await self.queries.drop(game_id)
        return None
