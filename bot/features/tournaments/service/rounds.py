"""What the bot does for a tournament: beginning and ending its games, and keeping its posts."""

from collections.abc import Collection
from dataclasses import replace

from bot.db.errors import ChannelTaken, Conflict, Unavailable
from bot.features.tournaments.queries.legs import earlier_time_lead
from bot.features.tournaments.queries.tournaments import Crown, unchanged
from bot.features.tournaments.rules import progress
from bot.features.tournaments.rules.entrant import Exit
from bot.features.tournaments.rules.match import Leg, LegEnd, Match, State
from bot.features.tournaments.rules.notices import Board, Notice, NoticeKind
from bot.features.tournaments.rules.tournament import Stage, Tournament
from bot.features.tournaments.service.tournaments import Tournaments
from bot.game.model.game import Game
from bot.game.model.outbox import Change
from bot.game.model.outcome import Ending
from bot.game.model.playable_time import Now
from bot.game.model.posts import Place, posts_for
from bot.game.model.seats import Person
from bot.game.model.terms import Origin, OriginKind, Scope, TournamentOrigin
from bot.game.services import Services
from bot.game.services.writer import ATTEMPTS
from engine import variants
from engine.position import Deal


class Rounds:
    def __init__(self, services: Services) -> None:
        self._tournaments = services.of(Tournaments)
        self._queries = self._tournaments.queries
        self._store = services.store
        self._games = services.games
        self._writer = services.writer
        self._now = services.now
        self._random = services.random

    async def begin(self, tournament_id: int, number: int) -> Change | None:
        """Begin a match's next game, if that is still due."""
        holds_thread = True
        async with self._writer.alone("tournament", tournament_id):
            for _ in range(ATTEMPTS):
                tournament = await self._tournaments.load(tournament_id)
                match = tournament.matches[number]
                seated = len(tournament.users_of(match)) == 2
                if not seated or match not in progress.unstarted(tournament):
                    return None
                try:
                    return await self._begin(tournament, match, holds_thread)
                except ChannelTaken:
                    holds_thread = False  # someone has begun another game there between the legs
                except Conflict:
                    continue
        raise Unavailable("the tournament kept changing under this write")

    async def _begin(self, tournament: Tournament, match: Match, holds_thread: bool) -> Change:
        plan = tournament.plan
        earlier = match.legs[0] if match.legs else None
        first, second = map(Person, tournament.users_of(match))
        if earlier:
            deal = (await self._games.load(earlier.game_id)).game.history.deal
        else:
            deal = Deal.shuffled(variants.load(plan.variant), self._random)
        leg = len(match.legs) + 1
        met = earlier is not None and earlier.end is LegEnd.PLAYED
        lead = -earlier.margin if earlier and met else 0
        part = TournamentOrigin(
            tournament.id, tournament.title, match.round, match.number, leg, plan.legs, lead, met
        )
        origin = Origin(OriginKind.TOURNAMENT, 0, self._now(), tournament=part)
        seats = (second, first) if earlier else (first, second)
        game = Game.new(plan.terms, seats, deal, origin, Scope.of_server(tournament.server))
        results = (await self._store.servers.settings(tournament.server)).results_channel
        results = None if results == tournament.channel else results
        if earlier and earlier.thread:
            place = Place(tournament.server, earlier.thread, tournament.channel)
            posts = posts_for(place, holds_channel=holds_thread, results=results)
        else:
            place = Place(tournament.server, tournament.channel)
            posts = posts_for(place, in_new_thread=True, results=results)
        return await self._writer.create(game, posts, conditions=[unchanged(tournament)])

    async def end_overtaken(self, tournament: Tournament, match: Match) -> Change:
        """Someone who withdraws resigns their game. Otherwise it ends with no result."""
        assert match.live_leg is not None
        entrants = (tournament.entrants[player] for player in match.players if player is not None)
        quitters = [each.user_id for each in entrants if each.gone is Exit.WITHDREW]

        def edit(game: Game, now: Now) -> Game:
            if game.outcome:
                return game
            if match.state is State.WALKOVER and len(quitters) == 1 and quitters[0] in game.users:
                return game.given_up(game.users.index(quitters[0]), now)
            return game.ended(Ending.OVERTAKEN, now)

        return await self._writer.change(match.live_leg.game_id, edit, unattended=True)

    async def settle(self, leg: Leg) -> Change:
        origin = (await self._games.load(leg.game_id)).game.origin.tournament
        brought = await earlier_time_lead(self._store.database, origin) if origin else 0

        def edit(game: Game, now: Now) -> Game:
            return game if game.outcome else game.settled(now, brought)

        return await self._writer.change(leg.game_id, edit, unattended=True)

    async def left_server(self, tournament_id: int, user: int) -> None:
        def edit(tournament: Tournament, _: float) -> Tournament:
            if tournament.ended_at or not any(each.user_id == user for each in tournament.present):
                return tournament
            return tournament.without(user, Exit.LEFT_SERVER)

        await self._tournaments.change(tournament_id, edit)

    async def channel_gone(self, tournament_id: int) -> Tournament:
        def edit(tournament: Tournament, now: float) -> Tournament:
            return tournament if tournament.ended_at else tournament.ended(Stage.NO_CHANNEL, now)

        return await self._tournaments.change(tournament_id, edit)

    async def board_shown(self, tournament_id: int, board: Board) -> None:
        """`board` is as it now stands in Discord. There may have been more news meanwhile."""

        def edit(tournament: Tournament, _: float) -> Tournament:
            return replace(tournament, board=replace(board, news=tournament.board.news))

        await self._tournaments.change(tournament_id, edit)

    async def messages_deleted(self, server: int, messages: Collection[int]) -> None:
        """A board among them is shown again, since nobody could join without it."""
        for tournament_id in await self._queries.with_board_among(server, messages):
            await self.redraw_board(tournament_id)

    async def redraw_board(self, tournament_id: int) -> None:
        await self._tournaments.change(tournament_id, lambda old, _: old.with_news())

    async def announced(self, seen: Tournament, notice: Notice, message_id: int | None) -> None:
        """If an entrant has been forgotten since it was `seen`, the notice is owed once more."""
        await self._tournaments.change(seen.id, lambda tournament, _: tournament.announced(notice))
        if message_id is not None:
            await self._queries.keep_message(seen.id, notice.number, message_id)
        if _users(seen) - _users(await self._tournaments.load(seen.id)):
            await self._queries.owe_again(seen.id, notice.number)

    async def crown(self, tournament: Tournament) -> Crown | None:
        """Return who was last given its champion's role."""
        role = tournament.plan.role
        return next(iter(await self._queries.crowns(role_id=role)), None) if role else None

    async def set_crown(self, tournament: Tournament, user: int | None) -> None:
        if role := tournament.plan.role:
            await self._queries.set_crown(tournament.server, role, user, tournament.ended_at or 0)

    async def crowned(self, seen: Tournament, *, refused: bool) -> None:
        def edit(tournament: Tournament, _: float) -> Tournament:
            if tournament.champion != seen.champion or not tournament.crown_owed:
                return tournament
            tournament = replace(tournament, crown_owed=False)
            return tournament.announcing(NoticeKind.ROLE_REFUSED) if refused else tournament

        await self._tournaments.change(seen.id, edit)

    async def champions_game(self, tournament: Tournament) -> Game | None:
        """The last that they played out and won, or else played out."""
        played = [
            (leg.winner == match.players.index(tournament.champion), leg.game_id)
            for match in tournament.matches
            if tournament.champion is not None and tournament.champion in match.players
            for leg in match.legs
            if leg.end is LegEnd.PLAYED
        ]
        return (await self._games.load(max(played)[1])).game if played else None


def _users(tournament: Tournament) -> set[int | None]:
    return {entrant.user_id for entrant in tournament.entrants}
