"""A tournament in a `Club`."""

from bot.features.tournaments.rules.format import Format
from bot.features.tournaments.service.organisers import Organisers, Wishes
from bot.features.tournaments.service.tournaments import Tournaments
from bot.game.model.pace import Pace
from bot.game.services.venue import Venue
from bot.game.words import typed
from tests.support.club import SERVER, at, by

BOSS = 99
TEXT_CHANNEL = Venue(can_have_threads=True)


class Organiser:
    def __init__(self, club, server=SERVER):
        self.club = club
        self.intent = by(BOSS, server=server)
        self.id = None

    @property
    def deeds(self):
        return self.club.services.of(Organisers)

    async def create(self, players, kind=Format.LEAGUE, clock="24h", **wishes):
        """People 1, 2 and so on join."""
        if "starts" in wishes:
            now = self.club.services.now()
            wishes["starts"] = typed.start(wishes["starts"], now, "UTC+00:00").only()
        wishes = Wishes(name="Cup", format=kind, variant="express", pace=Pace(clock), **wishes)
        self.id = (await self.deeds.create(self.intent, TEXT_CHANNEL, wishes)).id
        await self.join(*range(1, players + 1))

    async def join(self, *users):
        for user in users:
            intent = by(user, server=self.intent.server)
            await self.club.services.of(Tournaments).join(intent, TEXT_CHANNEL, self.id)

    async def begin(self, players, kind=Format.LEAGUE, **wishes):
        await self.create(players, kind, **wishes)
        await self.deeds.start(self.intent, await self.event())
        await self.club.run_for(1)

    async def event(self):
        """As a new process would read it, which must be as this one has it."""
        event = await self.club.services.of(Tournaments).queries.load(self.id)
        assert event == await self.club.services.of(Tournaments).load(self.id)
        return event

    async def live(self):
        legs = (match.live_leg for match in (await self.event()).matches)
        return [await self.club.stored(leg.game_id) for leg in legs if leg]

    async def resign(self, game, user):
        await self.club.do(self.club.services.requests.resign(at(game, user)))

    async def lowest_numbers_win(self, rounds=99):
        """For so many rounds, or to the end."""
        last = (await self.event()).round + rounds
        while not (event := await self.event()).ended_at and event.round < last:
            for game in await self.live():
                await self.resign(game, max(game.users))
            await self.club.run_for(6)

    async def points(self):
        event = await self.event()
        return [(event.user(row.player), row.points) for row in event.standings()]
