"""Gathering what a viewer's state needs, and wording it for them."""

from dataclasses import dataclass, field, replace

import orjson

from bot.features.board.web import panels
from bot.features.board.web.files import Files, kit_name
from bot.features.board.web.state import Sight, state
from bot.features.board.web.viewer import Viewer
from bot.features.inbox.service import Inbox
from bot.features.planning.rules import Planned
from bot.features.planning.service import Plans
from bot.front.app import App
from bot.front.interactions import apologies
from bot.front.pages.decorations import Decorations
from bot.game.model.game import Game
from bot.game.model.posts import StoredGame
from bot.game.model.terms import OriginKind
from bot.game.words import names
from locales import speaking, tr

NAMES_WITHIN = 1.0


@dataclass(slots=True)
class Kept:
    """What changes without the game, by seat. It is read anew when a player asks for the state."""

    plans: dict[int, tuple[Planned, ...]] = field(default_factory=dict)
    has_another: dict[int, bool] = field(default_factory=dict)

    def drop(self, seat: int) -> None:
        self.plans.pop(seat, None)
        self.has_another.pop(seat, None)


def may_see(stored: StoredGame, user: int | None) -> bool:
    """Whoever has the address of a server's game was given it in that server."""
    is_public = stored.game.scope.server is not None and not stored.is_private
    return is_public or (user is not None and user in stored.game.users)


class Sights:
    def __init__(self, app: App, files: Files) -> None:
        self._app = app
        self._services = app.services
        self._files = files

    async def learn_names(self, stored: StoredGame, patience: float = NAMES_WITHIN) -> None:
        users = filter(None, stored.game.users)
        await self._app.display_names.spellings(stored.tables[0].place.server, users, patience)

    def bare(self, stored: StoredGame, user: int | None) -> Sight:
        """Enough for a panel."""
        game = stored.game
        server = stored.tables[0].place.server
        known = {u: self._app.display_names.as_typed(server, u) for u in filter(None, game.users)}
        return Sight(
            game=game,
            seat=None if user is None else game.seat_of(user),
            now=self._services.time.of(game),
            people={person: name for person, name in known.items() if name},
            added=Decorations(),
        )

    async def message(self, stored: StoredGame, viewer: Viewer, kept: Kept) -> bytes:
        code = viewer.voice.language.code
        about = {"files": self._files.folder, "language": code, "signedIn": bool(viewer.user)}
        sight = self.bare(stored, viewer.user)
        table = stored.table_of(sight.seat)
        about["table"] = None if stored.is_private else names.link(table)
        with speaking(viewer.voice):
            if panel := panels.in_place_of_board(sight):
                return orjson.dumps({"about": about, "screen": panel})
            sight = await self._whole(stored, sight, kept)
            kit = kit_name(stored.game.position.variant, code)
            return orjson.dumps({"about": about, "state": state(sight) | {"kit": kit}})

    async def _whole(self, stored: StoredGame, sight: Sight, kept: Kept) -> Sight:
        game = sight.game
        seat = sight.seat
        if game.outcome or game.in_tournament:
            sight = replace(sight, added=await self._app.decorations(game, stored.table_of(seat)))
        if seat is None:
            return sight
        user = game.users[seat] or 0
        if game.outcome or seat not in kept.has_another:
            kept.has_another[seat] = await self._services.store.games.has_another(user, game.id)
        if game.live and seat not in kept.plans:
            kept.plans[seat] = await self._services.of(Plans).stored(game, seat)
        sight = replace(
            sight,
            planned=kept.plans.get(seat, ()),
            has_another=kept.has_another.get(seat, False),
        )
        return replace(sight, notices=(*await self._notices(stored, sight),))

    async def _notices(self, stored: StoredGame, sight: Sight) -> list[str]:
        game = stored.game
        found = []
        if self._app.runtime.computer.must_wait(game):
            found.append(tr(apologies.COMPILING))
        if stored.is_guest and not self._app.platform.tables.reaches(game, stored.tables[0]):
            behind = tr(
                "I can't edit the table in your chat. It catches up when one of you taps it."
            )
            found.append(f"-# {behind}")
        if game.outcome and sight.has_another and await self._is_asked_again(game, sight.seat or 0):
            who = names.player(game, 1 - (sight.seat or 0))
            found.append(tr("**{who} asks for a rematch.**", who=who))
        return found

    async def _is_asked_again(self, game: Game, seat: int) -> bool:
        waiting = await self._services.of(Inbox).waiting_for(game.users[seat] or 0, game.id)
        asked = (each.game for each in waiting if not each.game.started)
        rematch = OriginKind.REMATCH, game.users[::-1]
        return any((each.origin.kind, each.users) == rematch for each in asked)
