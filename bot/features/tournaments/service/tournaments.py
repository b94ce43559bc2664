"""Finding a tournament, the one way in which it changes, and what its players can do."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto

from cachetools import LRUCache

from bot.db.errors import Conflict, Unavailable
from bot.db.soundness import LARGEST_ID
from bot.features.ratings.queries.standings import StandingQueries
from bot.features.tournaments import refusals
from bot.features.tournaments.queries.tournaments import REMOVED, TournamentQueries
from bot.features.tournaments.rules import progress
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.progress import Ratings
from bot.features.tournaments.rules.tournament import Listed, Tournament
from bot.game.model.intent import Intent
from bot.game.model.settings import AdminChange
from bot.game.services import Services
from bot.game.services.venue import Venue
from bot.game.services.writer import ATTEMPTS
from engine import variants

_KEPT_MATCHES = 40_000  # in memory, over all tournaments
_SEARCHED = 200  # a server's latest, among which a name is looked for

# It may run again if another process wins a race, so it only decides.
Edit = Callable[[Tournament, float], Tournament]


class Wanted(Enum):
    """Which of several tournaments a command is likely to mean."""

    OPEN = auto()
    SIGNING_UP = auto()
    BEGUN = auto()


class Tournaments:
    def __init__(self, services: Services) -> None:
        self.queries = TournamentQueries(services.store.database, services.store.actions)
        self._ratings = StandingQueries(services.store.database)
        self._store = services.store
        self._writer = services.writer
        self._now = services.now
        self._cache: LRUCache[int, Tournament] = LRUCache(
            _KEPT_MATCHES, lambda each: len(each.matches) + len(each.entrants) + 10
        )

    async def load(self, tournament_id: int) -> Tournament:
        if not 0 < tournament_id <= LARGEST_ID:
            raise refusals.NoSuchTournament
        tournament = await self.queries.load(tournament_id, self._cache.get(tournament_id))
        if tournament is None:
            raise refusals.NoSuchTournament
        self._cache[tournament_id] = tournament
        return tournament

    async def find(self, intent: Intent, tournament_id: int) -> Tournament:
        """One of another server is as good as missing."""
        tournament = await self.load(tournament_id)
        if tournament.server != intent.server:
            raise refusals.NoSuchTournament
        return tournament

    async def listed(self, server: int, most: int = _SEARCHED) -> list[Listed]:
        """The newest first."""
        return await self.queries.listed(server, most)

    async def signing_up(self, server: int) -> list[Tournament]:
        """The newest first, without any that is damaged."""
        return await self._loaded(await self.queries.signing_up(server))

    async def seasons_of(self, server: int, user: int) -> list[Tournament]:
        return await self._loaded(await self.queries.seasons_of(server, user))

    async def _loaded(self, ids: list[int]) -> list[Tournament]:
        found = []
        for tournament_id in ids:
            with suppress(refusals.TournamentDamaged, refusals.NoSuchTournament):
                found.append(await self.load(tournament_id))
        return found

    async def named(
        self, intent: Intent, venue: Venue, typed: str | None, wanted: Wanted = Wanted.OPEN
    ) -> Tournament:
        """By its number or its name, or else this thread's or the channel's."""
        assert intent.server is not None
        if typed is None:
            return await self.load(await self._here(intent.server, intent.channel, venue, wanted))
        name = " ".join(typed.casefold().split())
        # An app may send a suggestion's label, "7: Spring Cup", in place of its value.
        number = int(found[1]) if (found := re.fullmatch(r"([0-9]{1,18})(: .*)?", name)) else 0
        listed = await self.listed(intent.server)
        named = [e for e in listed if name in (e.name.casefold(), e.title.casefold())]
        is_number = any(each.id == number for each in listed)
        return await self.find(intent, number if is_number or not named else _one(named, wanted))

    async def _here(self, server: int, channel: int, venue: Venue, wanted: Wanted) -> int:
        if venue.parent and (own := await self.queries.played_in(server, venue.parent, channel)):
            return own
        if not (here := await self.queries.listed(server, _SEARCHED, venue.parent or channel)):
            raise refusals.NoTournamentHere
        return _one(here, wanted)

    async def change(
        self,
        tournament_id: int,
        edit: Edit = lambda same, _: same,
        action: str | None = None,
        entry: AdminChange | None = None,
    ) -> Tournament:
        """Edit it, and let all follow that is due. It is then for the chores to look at."""
        async with self._writer.alone("tournament", tournament_id, action):
            for _ in range(ATTEMPTS):
                old = await self.load(tournament_id)
                now = self._now()
                new = edit(await self._with_earned_places(old), now)
                ratings = await self.ratings(new) if progress.deadline(new) <= now else {}
                new = progress.advanced(new, now, ratings).noting_news(old)
                if new == old and action is None:
                    return old
                new = replace(new, version=old.version + 1)
                successor = None if old.ended_at else progress.next_edition(new)
                try:
                    await self.queries.save(old, new, now, action, entry, successor)
                except Conflict:
                    continue
                self._cache[tournament_id] = new
                return new
        raise Unavailable("the tournament kept changing under this write")

    async def _with_earned_places(self, tournament: Tournament) -> Tournament:
        if tournament.signing_up and tournament.edition > 1 and tournament.plan.is_season:
            last = await self.queries.season_before(tournament)
            for season in await self._loaded([last] if last else []):
                return progress.following(tournament, season)
        return tournament

    async def ratings(self, tournament: Tournament) -> Ratings:
        users = [each.user_id for each in tournament.entrants if each.user_id is not None]
        box = variants.load(tournament.plan.variant).box
        return await self._ratings.skills(tournament.server, box, users)

    async def put_off(self, tournament: Tournament, until: float) -> None:
        """The chores need not look at it before then, unless it changes."""
        due_at = None if until == math.inf else until
        await self.queries.put_off(tournament, self._now(), due_at)

    async def join(self, intent: Intent, venue: Venue, tournament_id: int) -> Tournament:
        """Or check in. The front checks that they can see its channel."""
        tournament = await self.find(intent, tournament_id)
        venue.check_role(intent, await self._store.servers.settings(tournament.server))
        if await self._store.marks.has(intent.user, REMOVED, tournament.id):
            raise refusals.RemovedByOrganiser
        return await self.change(
            tournament.id, lambda old, _: old.joined(intent.user), intent.action
        )

    async def leave(self, intent: Intent, tournament_id: int, *, sure: bool) -> Tournament:
        """Once it has begun there is no way back in, so they must be `sure`."""

        def edit(old: Tournament, _: float) -> Tournament:
            old.playing(intent.user)
            return old.without(intent.user, Exit.WITHDREW) if sure or old.signing_up else old

        return await self.change((await self.find(intent, tournament_id)).id, edit, intent.action)


def _one(listed: list[Listed], wanted: Wanted) -> int:
    """Return the only open one that is wanted, or else the latest. Refuses if several are open."""
    open_ = [each for each in listed if not each.ended]
    fitting = [e for e in open_ if wanted is Wanted.OPEN or e.begun == (wanted is Wanted.BEGUN)]
    if len(fitting) > 1:
        raise refusals.WhichTournament(titles={each.id: each.title for each in fitting})
    # The next sign-up of a series, which opens by itself, doesn't hide the last one's results.
    played = [each for each in listed if each.begun and wanted is Wanted.BEGUN]
    return [*fitting, *played, *open_, *listed][0].id
