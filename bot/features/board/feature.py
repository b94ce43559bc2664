"""The board's server, and its part in tables, alerts and the settings."""

from bot.features.board import pages
from bot.features.board.service import SignIns
from bot.features.board.web.site import BoardSite
from bot.front.app import App
from bot.front.feature import Feature
from bot.front.pages.components import Item
from bot.front.pages.decorations import Decorations
from bot.game.model.game import Game
from bot.game.model.posts import Post, PostKind


class BoardFeature(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._sign_ins = app.services.of(SignIns)
        self.server = BoardSite(app, app.site) if app.site else None

    async def open(self) -> None:
        if self.server:
            await self._sign_ins.open()
            await self.server.open()

    async def close(self) -> None:
        if self.server:
            await self.server.close()

    def url_of(self, game: Game) -> str:
        assert self.app.site is not None
        return self.app.site.url + self._sign_ins.path_of(game.id)

    async def decorate(self, added: Decorations, game: Game, post: Post) -> None:
        if self.app.site is None or not game.live:
            return
        added.own_way_in = pages.open_button(game)
        is_table = post.kind is PostKind.TABLE
        own = (0, 1) if post.seat is None else (post.seat,)
        readers = filter(None, (game.users[s] for s in (own if is_table else post.called(game))))
        signed_in = [await self._sign_ins.has_browser(user) for user in readers]
        if all(signed_in) and not self.app.site.one_browser:
            added.way_in = pages.link(self.url_of(game))
        elif is_table:
            added.way_in = added.own_way_in

    async def add_to_settings(self, user: int) -> list[Item]:
        """Also while the board is off, since it may be turned on again."""
        has_any = await self._sign_ins.has_browser(user, exactly=True)
        return [pages.sign_out_button()] if has_any else []
