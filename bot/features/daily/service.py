"""The daily deal: beginning and resuming an attempt, its standing, and each server's ranking."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.db.errors import Conflict, Repeated
from bot.features.daily import rules
from bot.features.daily.queries.attempts import ATTEMPTED, AttemptQueries
from bot.features.daily.queries.rankings import RankingQueries
from bot.features.daily.refusals import AlreadyShared, AttemptUsedUp, DayNotPlayed
from bot.features.daily.rules import AttemptResult, DailyDeal, PostedRanking, Progress, Ranking
from bot.game.model.days import closes_at, day_of
from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.model.outbox import Change
from bot.game.model.pace import MINUTE, Pace
from bot.game.model.playable_time import Now
from bot.game.model.posts import StoredGame, TableKind, posts_for
from bot.game.model.seats import Computer, Person
from bot.game.model.shards import Shards
from bot.game.model.terms import Origin, OriginKind, Scope, Terms
from bot.game.services import Services
from bot.game.services.refusals import GameGone
from bot.game.services.venue import Venue

_POST_WITHIN = MINUTE  # or it is tried again, while Discord still knows the nonce
_LISTED = 10
_PICTURED = 3


class OutdatedRanking(NamedTuple):
    posted: PostedRanking
    ranking: Ranking | None  # as it is now, unless nobody is left in it
    until: float  # when it is due again, if it has not been edited


class Daily:
    def __init__(self, services: Services) -> None:
        self._attempts = AttemptQueries(services.store.database)
        self._rankings = RankingQueries(services.store.database)
        self._store = services.store
        self._settings = services.servers.settings
        self._writer = services.writer
        self._now = services.now

    async def deal(self, day: int) -> DailyDeal | None:
        return await self._attempts.deal(day)

    async def offer(self, dealt: DailyDeal) -> None:
        """If another process has made the day's deal first, that one stands."""
        await self._attempts.offer_deal(dealt)

    async def open(self, intent: Intent, venue: Venue, dealt: DailyDeal) -> Change:
        """Begin a person's attempt, or show it again, in the place where they now are."""
        settings = await self._settings(intent.server)
        venue.check_role(intent, settings)
        place = venue.place(intent)._replace(kind=TableKind.PRIVATE)

        def move_here(stored: StoredGame, now: Now) -> StoredGame:
            if stored.game.live:
                stored = stored.with_game(stored.game.active(rules.SEAT, now))
            return stored.with_posts(replace(stored.tables[0], place=place))

        async with self._writer.as_person(intent.user, intent.action):
            change = None
            if await self._attempts.attempt(intent.user, dealt.day) is None:
                if await self._store.marks.has(intent.user, ATTEMPTED, dealt.day):
                    raise AttemptUsedUp(day=dealt.day)
                terms = Terms(pace=Pace.DAILY, takebacks=False, theme=settings.theme)
                # Its day is that of its origin, even if midnight has just passed.
                at = min(self._now(), closes_at(dealt.day) - 1)
                origin = Origin(OriginKind.DAILY, rules.SEAT, at)
                seats = Person(intent.user), Computer(rules.LEVEL)
                scope = Scope.of_players(guest_in=place.server)
                game = Game.new(terms, seats, dealt.deal, origin, scope)
                with suppress(Conflict):  # they have just begun it through another process
                    change = await self._writer.create(game, posts_for(place), intent.action)
            if change is None:
                if (attempt := await self._attempts.attempt(intent.user, dealt.day)) is None:
                    raise GameGone  # they have just been forgotten
                intent = replace(intent, game=attempt)
                change = await self._writer.change_with_posts(intent, move_here)
            if intent.server:
                await self._attempts.enter(change.game.id, intent.server)
            return change

    async def attempt(self, user: int, day: int) -> int:
        found = day <= day_of(self._now()) and await self._attempts.attempt(user, day)
        if not found:
            raise DayNotPlayed
        return found

    async def claim_share(self, intent: Intent) -> None:
        """Refuses a second tap in the same channel, for as long as actions are remembered."""
        await self._store.actions.claim(intent.action, self._now())
        try:
            await self._store.actions.claim(f"share {intent.game} {intent.channel}", self._now())
        except Repeated:
            raise AlreadyShared from None

    async def standing(self, game: Game, server: int | None) -> AttemptResult:
        day = day_of(game.origin.at)
        dealt = await self._attempts.deal(day)
        user = game.users[rules.SEAT]
        margin = rules.margin_of(game.position)
        days = await self._attempts.days_finished(user, day) if user else []
        return AttemptResult(
            day,
            dealt.par if dealt else 0,
            margin if game.position.finished else None,
            await self._attempts.rank(game.id, day, margin, None),
            await self._attempts.rank(game.id, day, margin, server) if server else None,
            streak=rules.streak(days, day),
            played_the_day_before=day - 1 in days,
        )

    async def progress(self, user: int) -> Progress:
        today = day_of(self._now())
        days = await self._attempts.days_finished(user, today)
        done = today in days
        return Progress(done, rules.streak(days, today if done else today - 1))

    async def take_due(self, shards: Shards, most: int) -> list[Ranking]:
        """The rankings to post now. The caller says which are `done`; the rest come due again."""
        now = self._now()
        rankings = []
        for server, last in await self._attempts.rankings_due(shards, now, most):
            if not await self._attempts.claim_ranking(server, now, now + _POST_WITHIN):
                continue
            settings = await self._settings(server)
            day = rules.day_to_post(settings.daily_time, now)
            # When the clocks change, a time near midnight UTC can step over a day.
            day = last + 1 if last + 2 == day else day
            channel = settings.daily_channel
            if last < day and channel and (ranking := await self._ranking(server, day, channel)):
                rankings.append(ranking)
            else:
                await self.done(server, max(last, day))
        return rankings

    async def _ranking(self, server: int, day: int, channel: int) -> Ranking | None:
        settings = await self._settings(server)
        dealt = await self.deal(day)
        leaders, players = await self._attempts.leaders(day, server, _LISTED)
        if not (leaders and dealt):
            return None
        best = [await self._store.games.load(entry.game_id) for entry in leaders[:_PICTURED]]
        if not all(best):
            return await self._ranking(server, day, channel)  # one has just been forgotten
        quilts = [stored.game.position for stored in best if stored]
        return Ranking(server, channel, day, dealt.par, players, leaders, quilts, settings.theme)

    async def posted(self, ranking: Ranking, message_id: int) -> None:
        posted = PostedRanking(ranking.server, ranking.day, ranking.channel, message_id)
        listed = [entry.game_id for entry in ranking.leaders]
        await self._rankings.keep(posted, listed, self._now())

    async def take_outdated(self, shards: Shards, most: int) -> list[OutdatedRanking]:
        """The posted rankings that count someone who has since been forgotten."""
        until = self._now() + _POST_WITHIN
        return [
            OutdatedRanking(
                posted, await self._ranking(posted.server, posted.day, posted.channel), until
            )
            for posted in await self._rankings.claim_due(shards, self._now(), until, most)
        ]

    async def edited(self, outdated: OutdatedRanking) -> None:
        await self._rankings.edited(outdated.posted, outdated.until)

    async def done(self, server: int, day: int) -> None:
        settings = await self._settings(server)
        now = self._now()
        behind = settings.daily_channel and day < rules.day_to_post(settings.daily_time, now)
        next_at = now if behind else settings.next_ranking(now)
        await self._attempts.ranking_done(server, day, next_at)
