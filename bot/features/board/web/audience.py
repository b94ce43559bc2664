"""All of this process's open boards, and keeping each up to date.

A commit in this process is heard at once. Any other is found by asking for the games' versions,
since a pooler carries no notifications.
"""

import asyncio
import logging
import time
from collections import Counter
from dataclasses import dataclass, field

from bot.db.errors import Unavailable
from bot.db.soundness import LARGEST_ID
from bot.features.board.service import Looks, SignIns
from bot.features.board.web import limits, panels
from bot.features.board.web.scope import Scope
from bot.features.board.web.sights import Kept, Sights, may_see
from bot.features.board.web.state import face_of
from bot.features.board.web.viewer import Viewer
from bot.front.app import App
from bot.game.model.outbox import Change
from bot.game.model.posts import StoredGame
from bot.game.words.refusals import Refusal
from locales import speaking

log = logging.getLogger(__name__)

_TICK = 0.4
_CHECK_EVERY = 4.0  # seconds, for sign-outs, and for changes where no other process makes any
_BEAT_EVERY = 2.8  # the page takes two missed beats for a dead connection
_SILENT_FOR = 45.0


@dataclass(slots=True)
class _Gathering:
    """The boards of one game. One task at a time serves them, so no state overtakes a newer one."""

    viewers: list[Viewer] = field(default_factory=list)
    kept: Kept = field(default_factory=Kept)
    version: int = 0
    shown: StoredGame | None = None
    heard: StoredGame | None = None  # from a commit, which saves reading it
    is_behind: bool = False
    serving: asyncio.Task[None] | None = None


class Audience:
    def __init__(self, app: App, sights: Sights, scope: Scope) -> None:
        self._scope = scope
        self._app = app
        self._services = app.services
        self._sights = sights
        self._everyone: set[Viewer] = set()
        self._games: dict[int, _Gathering] = {}
        self._by_address: Counter[int] = Counter()
        self._by_person: dict[int | None, list[Viewer]] = {}
        self._checked_at = 0.0
        app.services.writer.listeners.append(self._hear)

    def has_room(self, viewer: Viewer) -> bool:
        own = len(self._by_person.get(viewer.user, ()))
        near = self._by_address[viewer.address]
        return own < limits.SOCKETS_FOR_PERSON and near < limits.SOCKETS_FOR_ADDRESS

    def add(self, viewer: Viewer) -> None:
        self._everyone.add(viewer)
        if viewer.game:
            self._games.setdefault(viewer.game, _Gathering()).viewers.append(viewer)
        self._by_address[viewer.address] += 1
        if viewer.user:
            self._by_person.setdefault(viewer.user, []).append(viewer)

    def remove(self, viewer: Viewer) -> None:
        self._everyone.remove(viewer)
        if gathering := self._games.get(viewer.game):
            gathering.viewers.remove(viewer)
            if not gathering.viewers:
                del self._games[viewer.game]
        self._by_address[viewer.address] -= 1
        if not self._by_address[viewer.address]:
            del self._by_address[viewer.address]
        if viewer.user:
            self._by_person[viewer.user].remove(viewer)
            if not self._by_person[viewer.user]:
                del self._by_person[viewer.user]

    def everyone(self) -> list[Viewer]:
        return [*self._everyone]

    def shown_to(self, viewer: Viewer) -> StoredGame | None:
        """Return a viewer's game, as its boards last got it."""
        gathering = self._games.get(viewer.game)
        return gathering.shown if gathering else None

    def _hear(self, change: Change) -> None:
        game = change.game
        if gathering := self._games.get(game.id):
            gathering.heard = change.after
            self._wake(game.id)
        if change.old is None or change.ends_game:
            for user in game.users:
                self.renew(*self._by_person.get(user, ()))  # they have another game now, or none

    def renew(self, *viewers: Viewer) -> None:
        """Send these the state, whether or not the game has changed."""
        for viewer in viewers:
            if gathering := self._games.get(viewer.game):
                viewer.face = None
                if viewer.seat is not None:
                    gathering.kept.drop(viewer.seat)
                self._wake(viewer.game)

    def renew_seat(self, viewer: Viewer) -> None:
        self.renew(*(v for v in self._by_person.get(viewer.user, ()) if v.game == viewer.game))

    async def served(self, game_id: int) -> None:
        """Wait until the game's boards have been sent all that is known."""
        if (gathering := self._games.get(game_id)) and gathering.serving:
            await asyncio.wait([gathering.serving])

    def _wake(self, game_id: int) -> None:
        gathering = self._games[game_id]
        gathering.is_behind = True
        if gathering.serving is None and not self._app.tasks.closing:
            serving = self._serve(game_id, gathering)
            gathering.serving = self._scope.spawn(f"game {game_id}", serving)

    async def _serve(self, game_id: int, gathering: _Gathering) -> None:
        try:
            while gathering.is_behind:
                gathering.is_behind = False
                stored = gathering.heard
                gathering.heard = None
                if stored is None or stored.game.version < gathering.version:
                    stored = await self._services.games.load(game_id, version=gathering.version)
                gathering.version = stored.game.version
                gathering.shown = stored
                await self._show(stored, gathering)
        except Refusal:
            for viewer in [*gathering.viewers]:
                await turn_away(viewer)
        except Exception:
            # A page that stays connected would take its old state for the present one.
            for viewer in gathering.viewers:
                viewer.cut_off()
            raise
        finally:
            gathering.serving = None

    async def _show(self, stored: StoredGame, gathering: _Gathering) -> None:
        game = stored.game
        face = face_of(game)
        if any(viewer.face is None for viewer in gathering.viewers):
            await self._sights.learn_names(stored)
        made: dict[object, bytes] = {}
        for viewer in [*gathering.viewers]:
            if not may_see(stored, viewer.user):
                await turn_away(viewer)
            elif viewer.face != face:
                viewer.face = face
                viewer.seat = game.seat_of(viewer.user) if viewer.user else None
                alike = viewer.seat, viewer.voice, viewer.user is None
                if alike not in made:
                    made[alike] = await self._sights.message(stored, viewer, gathering.kept)
                await viewer.send(made[alike])

    async def run(self) -> None:
        """The beats don't wait for the database, whose failure is no dead connection."""
        await asyncio.gather(self._beat(), self._follow())

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            now = time.perf_counter()
            for viewer in self.everyone():
                if now - viewer.heard_at > _SILENT_FOR:
                    viewer.cut_off()
                elif now - viewer.sent_at >= _BEAT_EVERY:
                    await viewer.send(b"{}")

    async def _follow(self) -> None:
        was_open = False  # the last board to close leaves a look to be ended
        while True:
            await asyncio.sleep(_TICK)
            try:
                if self._everyone or was_open:
                    was_open = bool(self._everyone)
                    await self._scope.run(self._look_at_database(time.perf_counter()))
            except Unavailable:
                continue  # the scheduler says so
            except Exception:
                log.exception("the boards could not be brought up to date")

    async def _look_at_database(self, now: float) -> None:
        checks = now - self._checked_at >= _CHECK_EVERY
        if self._games and (checks or self._services.shared):
            asked = [*self._games]
            versions = await self._services.games.versions(asked)
            for game_id in asked:
                gathering = self._games.get(game_id)
                # One that is gone is found to be so when it is read.
                if gathering and (found := versions.get(game_id, LARGEST_ID)) > gathering.version:
                    gathering.version = found
                    self._wake(game_id)
        players = [viewer for own in self._by_person.values() for viewer in own]
        looking = (v for v in players if v.is_looking(now))
        await self._services.of(Looks).keep(
            {(v.game, v.seat) for v in looking if v.seat is not None}
        )
        if checks:
            self._checked_at = now
            valid = await self._services.of(SignIns).still_valid({v.key for v in players})
            for viewer in players:
                if viewer.key not in valid:
                    viewer.cut_off()  # it comes back as nobody


async def turn_away(viewer: Viewer, panel: object = None) -> None:
    with speaking(viewer.voice):
        about = {"language": viewer.voice.language.code}
        await viewer.tell(about=about, screen=panel or panels.no_entry(), final=True)
    viewer.transport.close()
