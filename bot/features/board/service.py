"""Signing browsers in and out, and noting who has a game in front of them."""

import secrets
from collections.abc import Collection

from cachetools import TTLCache

from bot.features.board import rules
from bot.features.board.queries import KeyQueries, Look, LookQueries
from bot.features.board.rules import LOOK_LASTS, digest
from bot.features.coach.rules import Source, SourceKind
from bot.game.model.pace import MINUTE
from bot.game.services import Services

_RENEW_AFTER = LOOK_LASTS / 2


class SignIns:
    """A private link has a code, which a browser trades for a cookie. Only digests are stored."""

    def __init__(self, services: Services) -> None:
        self._queries = KeyQueries(services.store.database)
        self._now = services.now
        self._secret = ""
        self._has_browser: TTLCache[int, bool] = TTLCache(10_000, MINUTE)

    async def open(self) -> None:
        self._secret = await self._queries.secret()

    def path_of(self, game_id: int) -> str:
        return f"/game/{rules.address_of(game_id, self._secret)}"

    def game_at(self, address: str) -> int | None:
        return rules.game_at(address, self._secret)

    def study_path(self, source: Source) -> str:
        return f"/study/{rules.address_of(source.number, self._secret_for(source.kind))}"

    def study_at(self, address: str) -> Source | None:
        """A game is studied under the address at which it was played."""
        for kind in SourceKind:
            if number := rules.game_at(address, self._secret_for(kind)):
                return Source(kind, number)
        return None

    def _secret_for(self, kind: SourceKind) -> str:
        return self._secret if kind is SourceKind.PLAYED else f"{self._secret} {kind.name}"

    async def new_code(self, user: int) -> str:
        code = secrets.token_urlsafe(32)
        await self._queries.add_code(digest(code), user, self._now())
        return code

    async def trade(self, code: str, old_cookie: str) -> str | None:
        """Return the cookie that takes the old one's place, unless the code is no good."""
        cookie = secrets.token_urlsafe(32)
        digests = digest(code), digest(cookie), digest(old_cookie)
        if (user := await self._queries.trade(*digests, self._now())) is None:
            return None
        self._has_browser[user] = True
        return cookie

    async def owner(self, key: str) -> int | None:
        """A `key` is a cookie's digest."""
        return await self._queries.owner(key, self._now())

    async def still_valid(self, keys: Collection[str]) -> set[str]:
        return await self._queries.still_valid(keys, self._now()) if keys else set()

    async def has_browser(self, user: int, *, exactly: bool = False) -> bool:
        """Unless asked `exactly`, it may be a minute behind another process."""
        if exactly or (found := self._has_browser.get(user)) is None:
            found = self._has_browser[user] = await self._queries.has_cookie(user, self._now())
        return found

    async def sign_out(self, user: int, key: str | None = None) -> None:
        """One browser, or else all of a person's, with the links that they have yet to use."""
        await self._queries.drop(user_id=user, **{"digest": key} if key else {})
        self._has_browser.pop(user, None)


class Looks:
    """Those at this process's boards. They are stored, since any process may send a ping."""

    def __init__(self, services: Services) -> None:
        self._queries = LookQueries(services.store.database)
        self._now = services.now
        self._stored: set[Look] = set()
        self._renewed_at = 0.0

    async def keep(self, current: set[Look]) -> None:
        now = self._now()
        renews_all = abs(now - self._renewed_at) >= _RENEW_AFTER
        await self._queries.renew(
            current if renews_all else current - self._stored, now + LOOK_LASTS
        )
        await self._queries.end(self._stored - current)
        self._stored = current
        self._renewed_at = now if renews_all else self._renewed_at
