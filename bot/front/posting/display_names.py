"""Putting people's names in the place of `words.names.readable`'s mentions.

Names are kept in memory only. Interactions bring most of them, and the rest are fetched.
"""

import asyncio
import re
from collections.abc import Callable, Iterable

from cachetools import TTLCache

from bot.front.pages.escaping import as_typed, escaped_name, shortened, unescaped
from bot.front.pages.page import Body
from bot.front.transport.allowance import Allowance
from bot.front.transport.api import Api
from bot.front.transport.failures import Code, Json, RequestFailed
from bot.game.model.pace import DAY, MINUTE
from bot.game.runtime.platform import Undelivered
from bot.game.runtime.tasks import Tasks

_READABLE = re.compile(r"<@!(\d{1,20})>")
_PATIENCE = 1.0  # seconds for which a message waits for its names
_BURST = 30  # fetches; the longest list names 30 people
_A_SECOND = 10


Spellings = dict[int, tuple[str, str]]  # by user: their display name, and their username
_Key = tuple[int | None, int]  # a server, if there is one, and a user


class DisplayNames:
    def __init__(self, api: Api, tasks: Tasks) -> None:
        self._api = api
        self._tasks = tasks
        self._known: TTLCache[_Key, str] = TTLCache(20_000, DAY)
        self._usernames: TTLCache[_Key, str] = TTLCache(20_000, DAY)
        self._not_found: TTLCache[_Key, bool] = TTLCache(5000, MINUTE)
        self._fetching: dict[_Key, asyncio.Task[None]] = {}
        self._allowance = Allowance(_BURST, _A_SECOND)

    def hear(self, interaction: Json) -> None:
        """Learn the names of whoever acts, and of those whom their command's options name."""
        server = int(interaction["guild_id"]) if interaction.get("guild_id") else None
        member = interaction.get("member") or {}
        if user := member.get("user") or interaction.get("user"):
            self._learn(server, user, member)
        resolved = (interaction.get("data") or {}).get("resolved") or {}
        for user_id, user in (resolved.get("users") or {}).items():
            self._learn(server, user, (resolved.get("members") or {}).get(user_id) or {})

    def _learn(self, server: int | None, user: Json, member: Json) -> None:
        self._usernames[server, int(user["id"])] = user.get("username") or ""
        for name in (member.get("nick"), user.get("global_name"), user.get("username")):
            if name and (shown := escaped_name(name)):
                self._known[server, int(user["id"])] = shown
                return

    def as_typed(self, server: int | None, user: int) -> str | None:
        """For a page of the bot's own, where no name can act."""
        name = self._known.get((server, user))
        return name and as_typed(name)

    def plain(self, server: int | None, user: int) -> str | None:
        """For a place that reads no markup, such as a thread's name."""
        name = self._known.get((server, user))
        return name and unescaped(name)

    async def spellings(
        self, server: int | None, users: Iterable[int], patience: float
    ) -> Spellings:
        """For a picture or a file. Unknown names are fetched for so many seconds at most."""
        users = list(users)
        loop = asyncio.get_running_loop()
        end = loop.time() + patience
        while loop.time() < end and self._unknown(server, users):
            if fetches := self._fetch_unknown(server, users):
                await asyncio.wait(fetches, timeout=end - loop.time())
            else:
                await asyncio.sleep(1 / _A_SECOND)
        return {
            user: (as_typed(name), self._usernames.get((server, user), ""))
            for user in users
            if (name := self._known.get((server, user)))
        }

    def forget(self, is_forgotten: Callable[[int], bool]) -> None:
        for held in (self._known, self._usernames, self._not_found, self._fetching):
            for key in [key for key in held if is_forgotten(key[1])]:
                held.pop(key, None)

    async def fill(self, body: Body, server: int | None, *, wait: bool = True) -> Body:
        """A name that is unknown, even after a short `wait`, leaves an ordinary mention."""
        if wait:
            named = (int(user) for text in body.texts() for user in _READABLE.findall(text))
            if fetches := self._fetch_unknown(server, named):
                await asyncio.wait(fetches, timeout=_PATIENCE)

        def name(found: re.Match[str]) -> str:
            if (known := self._known.get((server, int(found[1])))) is None:
                return f"<@{found[1]}>"
            return shortened(known) if body.short_names else known

        filled = body.rewritten(lambda text: _READABLE.sub(name, text))
        # A name can be three times as long as a mention.
        return filled if filled.fits else body.rewritten(lambda t: _READABLE.sub(r"<@\1>", t))

    def prepare(self, server: int | None, users: Iterable[int | None]) -> None:
        """Fetch names for a later message, if nothing more pressing needs the requests."""
        unknown = [user for user in users if user and (server, user) not in self._known]
        if unknown and self._api.budget.idle and self._allowance.level() > _BURST / 2:
            self._fetch_unknown(server, unknown)

    def _unknown(self, server: int | None, users: Iterable[int]) -> list[_Key]:
        keys = dict.fromkeys((server, user) for user in users)
        return [key for key in keys if key not in self._known and key not in self._not_found]

    def _fetch_unknown(self, server: int | None, users: Iterable[int]) -> list[asyncio.Task[None]]:
        unknown = self._unknown(server, users)
        for key in unknown:
            if key not in self._fetching and self._allowance.take():
                self._fetching[key] = self._tasks.spawn("fetching a name", self._fetch(key))
        return [self._fetching[key] for key in unknown if key in self._fetching]

    async def _fetch(self, key: _Key) -> None:
        try:
            member = await self._member(*key)
        except Undelivered:
            member = None
        finally:
            wanted = self._fetching.pop(key, None)  # unless they were forgotten meanwhile
        if wanted and member:
            self._learn(key[0], member["user"], member)
        if wanted and key not in self._known:
            self._not_found[key] = True

    async def _member(self, server: int | None, user: int) -> Json:
        """Someone who has left the server still has their own name."""
        try:
            if server:
                return await self._api.member(server, user)
        except RequestFailed as failure:
            if not failure.refused or failure.code == Code.UNKNOWN_USER:
                raise
        return {"user": await self._api.user(user)}
