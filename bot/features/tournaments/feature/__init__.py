"""A tournament's part in its games' messages, Home, the lobby, stats and the bot's other news."""

from collections.abc import Collection

from bot.features.tournaments import words
from bot.features.tournaments.chores import TournamentChores
from bot.features.tournaments.feature import roles
from bot.features.tournaments.feature.posting import TournamentMessages
from bot.features.tournaments.pages import game as game_pages
from bot.features.tournaments.pages import listings, season
from bot.features.tournaments.service.rounds import Rounds
from bot.features.tournaments.service.tournaments import Tournaments
from bot.front.app import App
from bot.front.feature import Feature
from bot.front.pages.decorations import Decorations
from bot.front.pages.escaping import typed_text
from bot.front.pages.listings import HomeParts, Listing, Visitor
from bot.game.model.game import Game
from bot.game.model.posts import Post
from bot.game.model.shards import Shards
from bot.game.runtime.platform import Undelivered
from locales import tr, trn

_TITLES = 3  # in a person's stats


class TournamentFeature(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.messages = TournamentMessages(app)
        self.chores = TournamentChores(app.runtime, self.messages)
        self._tournaments = app.services.of(Tournaments)
        self._rounds = app.services.of(Rounds)

    async def serve_due(self, shards: Shards) -> None:
        await self.chores.serve_due(shards)

    async def decorate(self, added: Decorations, game: Game, post: Post) -> None:
        if origin := game.origin.tournament:
            added.subtitle = game_pages.line(game, origin)
            added.thread_title = game_pages.starter(game, origin)
            added.onward = game_pages.standings_button(origin.id)
            added.reviewable = not game_pages.is_played_again(game, origin)
            added.closing.append(game_pages.consequence(game, origin))

    async def thread_postponed(self, game: Game) -> None:
        if origin := game.origin.tournament:
            await self._rounds.redraw_board(origin.id)

    async def messages_deleted(self, server: int, messages: Collection[int]) -> None:
        await self._rounds.messages_deleted(server, messages)

    async def add_to_home(self, home: HomeParts, visitor: Visitor) -> None:
        if visitor.server is None:
            return
        sign_ups = await self._tournaments.signing_up(visitor.server)
        home.open += [listings.sign_up(each, visitor.user) for each in sign_ups]
        for tournament in await self._tournaments.seasons_of(visitor.server, visitor.user):
            home.seasons.append(season.on_home(tournament, tournament.player(visitor.user) or 0))
        if roles.organises(visitor, await self.services.servers.settings(visitor.server)):
            has_events = bool(await self._tournaments.listed(visitor.server, most=1))
            home.duties += listings.duties(has_events=has_events)

    async def in_lobby(self, server: int) -> list[Listing]:
        return [listings.sign_up(each) for each in await self._tournaments.signing_up(server)]

    async def honours(self, server: int, user: int) -> str | None:
        if not (titles := await self._tournaments.queries.won_by(server, user)):
            return None
        won = trn("🏆 **{count} event won**", "🏆 **{count} events won**", len(titles))
        more = ["…"] if len(titles) > _TITLES else []
        return " · ".join([won, *map(typed_text, titles[:_TITLES]), *more])

    async def after_correction(self, game: Game) -> str | None:
        if (origin := game.origin.tournament) is None:
            return None
        tournament = await self._tournaments.change(origin.id)
        match = tournament.matches[origin.match]
        return words.stands(tournament, match) if tournament.is_overtaken(match) else None

    async def before_forgetting(self, user: int) -> str | None:
        """Afterwards, nothing would know from whom the next champion takes a role."""
        kept = None
        for crown in await self._tournaments.queries.crowns(user_id=user):
            try:
                await self.app.api.set_role(crown.server, user, crown.role, held=False)
            except Undelivered:
                kept = tr("I couldn't take your champion's role away. An admin of that server can.")
        return kept
