"""Finding out who can't be alerted, and telling them: when a game begins, and on Home."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from bot.features.alerts import pages, rules
from bot.front.app import App
from bot.front.feature import Feature, Tell
from bot.front.pages.listings import HomeParts, Visitor
from bot.front.posting.direct_messages import reach_after
from bot.front.posting.guest_tables import TOKEN_LIFE
from bot.front.transport import permissions
from bot.front.transport.failures import RequestFailed
from bot.game.model.outbox import Change
from bot.game.model.posts import StoredGame, new_nonce
from bot.game.model.settings import Reach
from bot.game.runtime.platform import Undelivered
from locales import Voice, current, speaking


class _Listener(NamedTuple):
    """A person, and the interaction through which they can be told something in private."""

    user: int
    tell: Tell
    voice: Voice


class AlertsFeature(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._direct = app.platform.direct_messages
        self._challengers: TTLCache[int, _Listener] = TTLCache(3000, TOKEN_LIFE)  # by game
        self._told: LRUCache[tuple[int, int], bool] = LRUCache(10_000)  # by game and seat

    @property
    def invite(self) -> str:
        return permissions.invite_link(self.app.client.application_id or 0)

    async def add_to_home(self, home: HomeParts, visitor: Visitor) -> None:
        chosen = await self.services.members.preferences(visitor.user)
        if rules.in_settings(chosen, guest=True) or rules.in_discord(chosen.reach):
            games = await self.services.games.open_for(visitor.user)
            obstacles = filter(None, (rules.in_game(each, chosen) for each in games))
            if obstacle := next(obstacles, None):
                home.warning = pages.warning(obstacle)

    async def after_action(self, change: Change, user: int, tell: Tell) -> None:
        """A challenger hears by the token of their challenge, or else at their first tap."""
        game = change.game
        if game.level or game.outcome or user not in game.users:
            return
        actor = _Listener(user, tell, current())
        if change.old is None:
            self._challengers[game.id] = actor
        elif game.live and not change.old.live:
            await asyncio.gather(*(self._check(change.after, each) for each in game.users if each))
            for listener in filter(None, (actor, self._challengers.pop(game.id, None))):
                await self._warn(change.after, listener)
        elif self._is_newly_shut(change.after, user) or _challenger_returns(change, user):
            await self._warn(change.after, actor)

    async def before_forgetting(self, user: int) -> None:
        """An interaction holds the name of whoever made it."""
        for game_id, challenger in [*self._challengers.items()]:
            if challenger.user == user:
                self._challengers.pop(game_id, None)

    async def probe(self, user: int, occasion: object, *, silent: bool) -> Reach:
        """Send a direct message. Raises `Undelivered` if that settles nothing."""
        body = pages.first_message()
        try:
            await self._direct.send(
                user, body.silent() if silent else body, new_nonce(user, occasion)
            )
        except RequestFailed as failure:
            if (reach := reach_after(failure)) is None:
                raise
            return reach
        return Reach.OPEN

    async def _check(self, stored: StoredGame, user: int) -> None:
        """Someone whom the last direct message reached is spared another."""
        chosen = await self.services.members.preferences(user)
        wanted = stored.is_guest and not rules.in_settings(chosen, guest=True)
        if wanted and chosen.reach is not Reach.OPEN:
            with speaking(await self.app.languages.of_person(user)), suppress(Undelivered):
                await self.probe(user, stored.game.id, silent=True)

    def _is_newly_shut(self, stored: StoredGame, user: int) -> bool:
        in_need = stored.game.live and stored.is_guest
        return in_need and self._direct.newly_shut.pop(user, False)

    async def _warn(self, stored: StoredGame, listener: _Listener) -> None:
        obstacle = rules.in_game(stored, await self.services.members.preferences(listener.user))
        told = stored.game.id, stored.game.users.index(listener.user)
        if obstacle is None or told in self._told:
            return
        with speaking(listener.voice), suppress(Undelivered):
            await listener.tell(pages.notice(obstacle, self.invite))
            self._told[told] = True


def _challenger_returns(change: Change, user: int) -> bool:
    """Tell whether this is the challenger's first action since they made the challenge."""
    game = change.game
    seat = game.origin.seat
    if change.old is None or not game.live or game.is_arranged or game.users[seat] != user:
        return False
    return change.old.turn.active_at[seat] == game.origin.at != game.turn.active_at[seat]
