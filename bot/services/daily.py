"""The daily deal: beginning and resuming an attempt, its standing, and each server's ranking."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.model import daily
from bot.model.daily import DailyDeal, PostedRanking, Ranking, Standing
from bot.model.events import Change
from bot.model.game import Game
from bot.model.intent import Intent
from bot.model.pace import MINUTE, Pace
from bot.model.playable_time import Now
from bot.model.posts import StoredGame, posts_for
from bot.model.refusals import Refusal, Repeated, Why
from bot.model.seats import Computer, Person
from bot.model.settings import OUTSIDE_SERVERS
from bot.model.shards import Shards
from bot.model.terms import Origin, OriginKind, Scope, Terms
from bot.services.games import Games
from bot.services.venue import Venue
from bot.services.writer import Writer
from bot.store import Store
from bot.store.errors import Conflict
from bot.store.marks import Kept
from engine.moves import Move

_POST_WITHIN = MINUTE  # or it is tried again, while Discord still knows the nonce
_LISTED, _PICTURED = 10, 3


class Outdated(NamedTuple):
    posted: PostedRanking
    ranking: Ranking | None  # as it is now, unless nobody is left in it
    until: float  # when it is due again, if it has not been edited


class Daily:
    def __init__(
        self, store: Store, games: Games, writer: Writer, now: Callable[[], float]
    ) -> None:
        self._store = store
        self._games = games
        self._writer = writer
        self._now = now

    async def deal(self, day: int) -> DailyDeal | None:
        return await self._store.daily.deal(day)

    async def offer(self, dealt: DailyDeal) -> None:
        """If another process has made the day's deal first, that one stands."""
        await self._store.daily.offer_deal(dealt)

    async def open(self, intent: Intent, venue: Venue, dealt: DailyDeal) -> Change:
        """Begin a person's attempt, or show it again, in the place where they now are."""
        server, store = intent.server, self._store
        settings = await store.servers.settings(server) if server else OUTSIDE_SERVERS
        venue.check_role(intent, settings)
        place = venue.place(intent)._replace(guest=True, private=True)

        def move_here(stored: StoredGame, now: Now) -> StoredGame:
            if stored.game.live:
                stored = stored.with_game(stored.game.active(daily.SEAT, now))
            return stored.with_posts(replace(stored.tables[0], place=place))

        async with self._writer.as_person(intent.user, intent.action):
            change = None
            if await store.daily.attempt(intent.user, dealt.day) is None:
                if await store.marks.has(intent.user, Kept.DAILY, dealt.day):
                    raise Refusal(Why.DAILY_USED_UP, number=dealt.day)
                terms = Terms(pace=Pace.DAILY, takebacks=False, theme=settings.theme)
                # Its day is that of its origin, even if midnight has just passed.
                at = min(self._now(), daily.closes_at(dealt.day) - 1)
                origin = Origin(OriginKind.DAILY, daily.SEAT, at)
                seats = Person(intent.user), Computer(daily.LEVEL)
                scope = Scope.of_players(guest_in=place.server)
                game = Game.new(terms, seats, dealt.deal, origin, scope)
                with suppress(Conflict):  # they have just begun it through another process
                    change = await self._writer.create(game, posts_for(place), intent.action)
            if change is None:
                attempt = await store.daily.attempt(intent.user, dealt.day) or 0
                change = await self._writer.change_with_posts(
                    replace(intent, game=attempt), move_here
                )
            if server:
                await store.daily.enter(change.game.id, server)
            return change

    async def answer(self, game: Game) -> Move | None:
        """The computer's move in this position, if anyone has reached it on the game's day."""
        return await self._store.daily.answer(daily.day_of(game.origin.at), game.position)

    async def settle_answer(self, game: Game, move: Move) -> Move:
        """The first answer stands for the day, even if the engine is upgraded. Returns that one."""
        await self._store.daily.offer_answer(daily.day_of(game.origin.at), game.position, move)
        known = await self.answer(game)
        return move if known is None else known

    async def attempt(self, user: int, day: int) -> int:
        found = day <= daily.day_of(self._now()) and await self._store.daily.attempt(user, day)
        if not found:
            raise Refusal(Why.DAILY_NOT_PLAYED)
        return found

    def check_closed(self, game: Game) -> None:
        """For what would give away a deal that others have yet to play."""
        day = daily.day_of(game.origin.at)
        if game.is_daily and self._now() < daily.closes_at(day):
            raise Refusal(Why.DAILY_STILL_OPEN, number=day)

    async def claim_share(self, intent: Intent) -> None:
        """Refuses a second tap in the same channel, for as long as actions are remembered."""
        await self._store.actions.claim(intent.action, self._now())
        try:
            await self._store.actions.claim(f"share {intent.game} {intent.channel}", self._now())
        except Repeated:
            raise Refusal(Why.DAILY_SHARED) from None

    async def standing(self, game: Game, server: int | None) -> Standing:
        store, day = self._store.daily, daily.day_of(game.origin.at)
        dealt, user = await store.deal(day), game.users[daily.SEAT] or 0
        margin, played_out = daily.margin_of(game.position), game.position.finished
        days = await store.days_finished(user, day)
        return Standing(
            day,
            dealt.par if dealt else 0,
            margin if played_out else None,
            await store.rank(game.id, day, margin, None),
            await store.rank(game.id, day, margin, server) if server else None,
            streak=sum(each == day - back for back, each in enumerate(days)),
            played_the_day_before=day - 1 in days,
        )

    async def take_due(self, shards: Shards, most: int) -> list[Ranking]:
        """The rankings to post now. The caller says which are `done`; the rest come due again."""
        now, store, rankings = self._now(), self._store.daily, []
        for server, last in await store.rankings_due(shards, now, most):
            if not await store.claim_ranking(server, now, now + _POST_WITHIN):
                continue
            settings = await self._store.servers.settings(server)
            day = daily.day_to_post(settings.daily_time, now)
            # When the clocks change, a time near midnight UTC can step over a day.
            day = last + 1 if last + 2 == day else day
            channel = settings.daily_channel
            if last < day and channel and (ranking := await self._ranking(server, day, channel)):
                rankings.append(ranking)
            else:
                await self.done(server, max(last, day))
        return rankings

    async def _ranking(self, server: int, day: int, channel: int) -> Ranking | None:
        settings, dealt = await self._store.servers.settings(server), await self.deal(day)
        leaders, players = await self._store.daily.leaders(day, server, _LISTED)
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
        await self._store.rankings.keep(posted, listed, self._now())

    async def take_outdated(self, shards: Shards, most: int) -> list[Outdated]:
        """The posted rankings that count someone who has since been forgotten."""
        until = self._now() + _POST_WITHIN
        return [
            Outdated(posted, await self._ranking(posted.server, posted.day, posted.channel), until)
            for posted in await self._store.rankings.claim_due(shards, self._now(), until, most)
        ]

    async def edited(self, outdated: Outdated) -> None:
        await self._store.rankings.edited(outdated.posted, outdated.until)

    async def done(self, server: int, day: int) -> None:
        settings = await self._store.servers.settings(server)
        now = self._now()
        behind = settings.daily_channel and day < daily.day_to_post(settings.daily_time, now)
        await self._store.daily.ranking_done(
            server, day, now if behind else settings.next_ranking(now)
        )
