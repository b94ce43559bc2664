"""What an organiser can do. The front checks their right, which only Discord knows."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from bot.features.tournaments import refusals
from bot.features.tournaments.rules import progress, timing
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.format import Format, Programme, Repeat
from bot.features.tournaments.rules.match import Match, Ruling
from bot.features.tournaments.rules.notices import NoticeKind
from bot.features.tournaments.rules.tournament import Stage, Tournament
from bot.features.tournaments.service.tournaments import Edit, Tournaments
from bot.game.model.days import Start
from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.model.pace import Pace
from bot.game.model.playable_time import Now
from bot.game.model.settings import AdminChange, ServerSettings
from bot.game.model.terms import Terms
from bot.game.services import Services
from bot.game.services.refusals import RatingsOff
from bot.game.services.venue import Venue

MOST_OPEN = 10  # in one server


@dataclass(frozen=True, kw_only=True)
class Wishes:
    """What an organiser asks for. None takes the server's default."""

    name: str
    format: Format
    variant: str | None = None
    pace: Pace | None = None
    legs: int = 2
    starts: Start | None = None
    rounds: int | None = None
    repeat: Repeat | None = None
    role: int | None = None
    rated: bool | None = None
    suggestions: bool | None = None


class Organisers:
    def __init__(self, services: Services) -> None:
        self._tournaments = services.of(Tournaments)
        self._queries = self._tournaments.queries
        self._store = services.store
        self._writer = services.writer
        self._now = services.now

    async def usual_zone(self, user: int, server: int) -> str:
        """For a start that names no place."""
        if quiet := (await self._store.people.preferences(user)).quiet_hours:
            return quiet.zone
        return (await self._store.servers.settings(server)).daily_time.split()[1]

    async def check_room(self, server: int) -> None:
        if await self._queries.count_open(server) >= MOST_OPEN:
            raise refusals.TooManyTournaments(most=MOST_OPEN)

    async def check(self, intent: Intent, venue: Venue, wishes: Wishes) -> None:
        """Refuse as `create` would."""
        assert intent.server is not None
        settings = await self._store.servers.settings(intent.server)
        check_place(intent, venue, settings)
        if wishes.rated and not settings.ratings:
            raise RatingsOff
        if wishes.rounds and wishes.format is not Format.SWISS:
            raise refusals.RoundsForSwiss
        plan = await self._plan(intent, wishes)
        if timing.room(plan) < timing.FEWEST_TO_FIT:
            raise refusals.TooLong(remedies=[*timing.remedies(plan)])
        await self.check_room(intent.server)

    async def _plan(self, intent: Intent, wishes: Wishes) -> Programme:
        assert intent.server is not None
        settings = await self._store.servers.settings(intent.server)
        _, zone = wishes.starts or (None, await self.usual_zone(intent.user, intent.server))
        usual = Pace.ONE_DAY if settings.clock == Pace.NONE else Pace(settings.clock)
        terms = Terms(
            pace=wishes.pace or usual,
            rated=settings.ratings and wishes.rated is not False,
            suggestions=settings.suggestions if wishes.suggestions is None else wishes.suggestions,
            takebacks=False,
            theme=settings.theme,
        )
        return Programme(
            name=" ".join(wishes.name.split()),
            format=wishes.format,
            variant=wishes.variant or settings.variant,
            terms=terms,
            legs=wishes.legs,
            rounds=wishes.rounds,
            repeat=wishes.repeat,
            zone=zone,
            role=wishes.role,
            organiser=intent.user,
        )

    async def planned(self, intent: Intent, wishes: Wishes) -> Tournament:
        """Return what `create` would make, without checking or storing it."""
        assert intent.server is not None
        plan = await self._plan(intent, wishes)
        starts_at = wishes.starts.at if wishes.starts else None
        return Tournament(
            server=intent.server,
            channel=intent.channel,
            plan=timing.fitted(plan) if timing.room(plan) else plan,
            created_at=self._now(),
            starts_at=starts_at,
            anchor=starts_at,
        )

    async def create(self, intent: Intent, venue: Venue, wishes: Wishes) -> Tournament:
        tournament = await self.planned(intent, wishes)
        entry = AdminChange(intent.user, tournament.created_at, "event-create", 0)
        async with self._writer.alone("new tournament", tournament.server, intent.action):
            await self.check(intent, venue, wishes)
            tournament_id = await self._queries.create(tournament, intent.action, entry)
        return await self._tournaments.load(tournament_id)

    async def _change(
        self, intent: Intent, tournament: Tournament, deed: str, edit: Edit
    ) -> Tournament:
        entry = AdminChange(intent.user, self._now(), f"event-{deed}", tournament.id)
        return await self._tournaments.change(tournament.id, edit, intent.action, entry)

    async def start(self, intent: Intent, tournament: Tournament) -> Tournament:
        ratings = await self._tournaments.ratings(tournament)
        return await self._change(
            intent, tournament, "start", lambda old, now: progress.started(old, now, ratings)
        )

    async def cancel(self, intent: Intent, tournament: Tournament) -> Tournament:
        return await self._change(
            intent, tournament, "cancel", lambda old, now: old.ended(Stage.CANCELLED, now)
        )

    async def remove(self, intent: Intent, tournament: Tournament, user: int) -> Tournament:
        return await self._change(
            intent, tournament, "remove", lambda old, _: old.without(user, Exit.REMOVED)
        )

    async def rule(
        self, intent: Intent, tournament: Tournament, user: int, ruling: Ruling, round_: int | None
    ) -> tuple[Tournament, Match]:
        """Set a player's result in a round; by default in their latest."""
        number = tournament.match_played_by(user, round_).number
        after = await self._change(
            intent, tournament, "result", lambda old, _: old.ruled_for(user, number, ruling)
        )
        return after, after.matches[number]

    async def postpone(self, intent: Intent, tournament: Tournament, seconds: float) -> Tournament:
        def edit(old: Tournament, now: float) -> Tournament:
            return old.postponed(seconds, now).calling(NoticeKind.POSTPONED)

        return await self._change(intent, tournament, "extend", edit)

    async def extend(
        self, intent: Intent, tournament: Tournament, seconds: float, user: int | None
    ) -> int:
        """Put off the deadline of one player's game, or of all. Returns how many there were."""
        legs = tournament.legs_to_extend(user)
        await self._change(intent, tournament, "extend", lambda same, _: same)

        def edit(game: Game, now: Now) -> Game:
            return game.extended(seconds, now) if game.live else game

        for leg in legs:
            await self._writer.change(leg.game_id, edit, unattended=True)
        return len(legs)

    async def games(self, tournament: Tournament) -> AsyncIterator[tuple[Match, Game]]:
        """Past the cache, from which thousands would push out the games in play."""
        for match in tournament.matches:
            for leg in match.legs:
                if stored := await self._store.games.load(leg.game_id):
                    yield match, stored.game


def check_place(intent: Intent, venue: Venue, settings: ServerSettings) -> None:
    """Refuse a channel in which no tournament can stand."""
    if not venue.can_have_threads:
        raise refusals.NeedsThreads
    venue.check_can_show(in_new_thread=True)
    venue.check_channel(intent, settings)
