"""Where Discord refuses the bot's files, and what a message says in their place."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from cachetools import TTLCache

from bot.front.pages.escaping import typed_text
from bot.front.pages.page import Attachment, Body, Page
from bot.front.transport.allowance import Allowance
from bot.front.transport.failures import Json, RequestFailed, Settled
from bot.game.model.pace import HOUR
from locales import tr

log = logging.getLogger(__name__)

_FENCE = "```"
_ALT_LENGTHS = 1024, 200, 0  # tried in turn, until the page is within Discord's limit


class RefusedFiles:
    """The channels whose latest upload was refused."""

    def __init__(self, *, insists: bool = False) -> None:
        """One that `insists` lets a refusal through, for the rehearsal to report."""
        self._insists = insists
        self._channels: TTLCache[int | None, bool] = TTLCache(5000, HOUR)
        # Each refusal may count towards Discord's ban on invalid requests.
        self._further_tries = Allowance(burst=40, rate=2)

    def __contains__(self, channel: int) -> bool:
        return channel in self._channels

    async def write(
        self,
        request: Callable[[Body], Awaitable[Json]],
        channel: int | None,
        body: Body,
        settled: Settled,
        *,
        has_slow_way: bool = False,
    ) -> Json:
        """Make a request. If Discord refuses its files, make it again at once, in words."""
        if not body.files or self._insists:
            return await request(body)
        if channel not in self._channels or self._further_tries.take():
            try:
                answer = await request(body)
            except RequestFailed as failure:
                # Status 413 with no code is a proxy's, which may let an edit have its picture.
                if not (failure.is_about_a_file or (failure.status == 413 and not has_slow_way)):
                    raise
                if channel not in self._channels:
                    log.warning("channel %s: a file is refused, so words go: %s", channel, failure)
                self._channels[channel] = True
            else:
                self._channels.pop(channel, None)
                return answer
        in_words = await without_files(body)
        if settled is not None and settled.done():
            outcome: Json = settled.result()
            return outcome
        return await request(in_words)


async def without_files(body: Body) -> Body:
    """Return the same message, to the same people, with words where its files were."""
    if body.in_words is not None:
        return body.showing(await body.in_words())
    if not body.is_page:
        return _plain_without_files(body)
    shorter = (body.showing(_described(body, longest)) for longest in _ALT_LENGTHS)
    return next((each for each in shorter if each.fits), body)


def _described(body: Body, longest: int) -> Body:
    """An alt text can hold people's names, which were not escaped for a message."""
    said = "\n".join(body.texts())

    def describe(alt: str) -> str | None:
        return None if alt in said or not longest else f"🖼️ {typed_text(alt[:longest])}"

    return Page(*body.parts_with(describe)).body()


def _plain_without_files(body: Body) -> Body:
    """A plain message's picture only adorns its text, but any other file is the answer itself."""
    bare = replace(body, files=())
    documents = [file for file in body.files if file.alt is None]
    if not documents:
        return bare
    if len(documents) == 1 and (quoted := _quoted(documents[0])):
        whole = bare.with_fields(content=f"{body.fields['content']}\n{quoted}")
        if whole.fits:
            return whole
    return bare.with_fields(
        content=tr("Discord refuses my files here for now. Nothing is lost, so ask again later.")
    )


def _quoted(file: Attachment) -> str | None:
    if not file.name.endswith(".txt"):
        return None
    text = file.data.decode()
    return None if _FENCE in text else f"{_FENCE}\n{text}{_FENCE}"
