"""Discord's reports, over the gateway, of the messages that the bot itself sends and edits.

They come in order with players' actions, so they say exactly what was on show before each. They
also confirm a request whose own answer is slow or lost.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

from cachetools import TTLCache

from bot.front.pages import controls
from bot.front.pages.control import parse
from bot.front.pages.page import EPHEMERAL, Body, gist
from bot.front.transport.api import Api
from bot.front.transport.failures import Json
from bot.game.model.posts import Post
from bot.game.runtime.platform import Undelivered
from bot.game.services.shown_steps import ShownSteps

# Every table of a live game has one of these controls.
_NAMING_A_STEP = controls.Pass, controls.Sew, controls.Undo, controls.Refresh
_PREFIXES = tuple(f"pw:{kind.action}:" for kind in _NAMING_A_STEP)
_NONCE_LIFE = 300.0
_ROUNDING = 0.002  # ids count whole milliseconds


class OwnMessages:
    def __init__(self, shown_steps: ShownSteps) -> None:
        self._shown_steps = shown_steps
        self._edits: dict[int, tuple[list[str], asyncio.Future[Json]]] = {}  # by message
        self._sends: TTLCache[str, Callable[[Json], None]] = TTLCache(5000, _NONCE_LIFE)

    def hear(self, message: Json) -> None:
        """Takes the answer to a request as well, since either may come first."""
        if message.get("flags", 0) & EPHEMERAL:
            return
        message_id = int(message["id"])
        found = gist(message)
        if control := step_named(found):
            table = control.game, int(message["channel_id"])
            self._shown_steps.shown(table, control.step, message_id, shown_since(message))
        wanted, landed = self._edits.get(message_id, (None, None))
        if landed is not None and wanted == found and not landed.done():
            landed.set_result(message)
        if "nonce" in message and (tell := self._sends.pop(str(message["nonce"]), None)):
            tell(message)

    @contextmanager
    def of_edit(self, message_id: int, body: Body) -> Iterator[asyncio.Future[Json]]:
        """A future that gets the message once it shows this body."""
        landed: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        # Without a file, discord.py's retries can't be stopped, and have to be waited for.
        if body.files:
            self._edits[message_id] = gist(body.fields), landed
        try:
            yield landed
        finally:
            self._edits.pop(message_id, None)

    def expect(self, nonce: str, tell: Callable[[Json], None] | None) -> None:
        """Say whom to tell if a message with this nonce appears in the next minutes."""
        if tell is None:
            self._sends.pop(nonce, None)
        else:
            self._sends[nonce] = tell


def step_named(
    found: list[str],
) -> controls.Pass | controls.Sew | controls.Undo | controls.Refresh | None:
    """A control in a message's `gist` that names its game and step."""
    control = parse(next((i for i in reversed(found) if i.startswith(_PREFIXES)), ""))
    return control if isinstance(control, _NAMING_A_STEP) else None


def shown_since(message: Json) -> float:
    """By Discord's clock."""
    written = message.get("edited_timestamp") or message["timestamp"]
    return datetime.fromisoformat(written).timestamp() - _ROUNDING


async def step_on(api: Api, table: Post) -> int | None:
    """Ask Discord which step a table shows."""
    if table.message_id is None or not table.place.can_post:
        return None
    try:
        message = await api.message(table.place.channel, table.message_id, patience=1.5)
    except Undelivered:
        return None
    named = step_named(gist(message))
    return named.step if named else None
