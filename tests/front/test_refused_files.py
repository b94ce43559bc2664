"""What a message says when Discord refuses its files."""

import asyncio
import time
from collections import Counter
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.front.pages.page import PRIVATE_TABLE, Attachment, Page, plain
from bot.front.transport.api import Api
from bot.front.transport.budget import Budget
from bot.front.transport.failures import Code, RequestFailed
from bot.front.transport.refused_files import RefusedFiles, without_files
from renderers import Picture
from tests.standin import StandIn


def pictured(alt, *texts):
    return Page("Heading", Picture("a.png", b"png", alt), *texts).body()


async def test_the_message_keeps_all_but_its_pictures():
    body = pictured("@everyone **x**").as_private_table().private().once("n").pinging([7])
    bare = await without_files(body)
    [text] = bare.fields["components"]
    assert text["id"] == PRIVATE_TABLE and not bare.files and bare.pings == [7]
    assert text["content"] == "Heading\n🖼️ @\u200beveryone \\*\\*x\\*\\*"
    assert bare.fields | {"components": None} == body.fields | {"components": None}


@pytest.mark.parametrize(("text", "alt_shown"), [(100, 1000), (3500, 200), (3990, 0)])
async def test_an_alt_text_is_shortened_until_the_page_fits(text, alt_shown):
    bare = await without_files(pictured("z" * 1000, "y" * text))
    said = "".join(bare.texts())
    assert bare.fits and not bare.files and (said.count("y"), said.count("z")) == (text, alt_shown)


@pytest.mark.parametrize(
    ("name", "data"), [("a.txt", b"x" * 2000), ("a.txt", b"``` @everyone"), ("a.csv", b"1,2")]
)
async def test_a_file_that_cannot_be_quoted_is_not_claimed_to_be_there(name, data):
    bare = await without_files(plain("Here it is.", Attachment(name, data)))
    assert not bare.files and bare.fields["content"].startswith("Discord refuses my files")


async def test_an_abandoned_edit_in_words_is_not_retried_over_a_newer_one(monkeypatch):
    async with StandIn() as standin, aiohttp.ClientSession() as session:
        monkeypatch.setattr(discord.http.Route, "BASE", standin.api_url)
        given_up = asyncio.get_running_loop().create_future()
        standin.inject(
            "PATCH", "*", status=500, hook=lambda _: given_up.set_exception(RequestFailed("late"))
        )
        tap = SimpleNamespace(application_id=1, token="t", channel_id=1, _session=session)
        api = Api(None, time.time, lambda: None, Budget(lambda: False), RefusedFiles())
        with pytest.raises(RequestFailed):
            await api.edit_reply(tap, "@original", Page("old").body(), given_up)
        await asyncio.wait(api.under_way)
        assert len(standin.requests) == 1


async def test_refused_uploads_are_not_repeated_without_limit():
    refused = RefusedFiles()
    uploads = Counter()

    async def send(channel, *, takes_files):
        async def request(body):
            uploads[channel] += bool(body.files)
            if body.files and not takes_files:
                raise RequestFailed("refused", 400, Code.UPLOADS_LIMITED)
            return {}

        await refused.write(request, channel, plain("hi", Attachment("a.png", b"", "a")), None)

    await send(3, takes_files=False)
    assert 3 in refused
    await send(3, takes_files=True)
    assert 3 not in refused
    for _ in range(1000):
        await send(1, takes_files=False)
    await send(2, takes_files=True)
    assert 1 < uploads[1] < 100 and uploads[2] == 1
