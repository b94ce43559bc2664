"""What the board's port refuses."""

import asyncio

import aiohttp
import pytest
from aiohttp.test_utils import make_mocked_request

from bot.features.board.web import audience, limits
from bot.features.board.web.limits import Limits
from tests.support.room import text


def address(peer, *forwarded, proxies=1):
    request = make_mocked_request("GET", "/", [("X-Forwarded-For", each) for each in forwarded])
    return Limits(proxies).address_of(request.clone(remote=peer))


def test_only_the_hosts_own_proxies_are_believed_about_an_address():
    client = address("93.184.216.34")
    assert address("127.0.0.1", "8.8.8.8, 93.184.216.34") == client
    assert address("::ffff:10.1.2.3", "8.8.8.8", "93.184.216.34") == client
    assert address("10.0.0.1", "8.8.8.8, 93.184.216.34, 1.1.1.1", proxies=2) == client
    assert address("93.184.216.34", "8.8.8.8") == client
    assert address("127.0.0.1", "8.8.8.8", proxies=0) == address("127.0.0.1", "nonsense")
    assert address("2a00:1:2:3::1") == address("2a00:1:2:3:ffff::9") != address("2a00:1:2:4::1")


async def test_the_port_has_a_strict_policy_and_nothing_but_the_board(room, boards, http):
    base = room.app.site.url
    for path in ("/metrics", "/health", "/files/x/../../pyproject.toml", "/files/x/types.d.ts"):
        async with http.get(base + path) as response:
            assert response.status == 404
    async with http.get(f"{base}/game/1-x", headers={"Accept-Language": "xx, de-AT;q=0.8"}) as page:
        policy = page.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
        assert '<html lang="de"' in await page.text()
    async with http.get(f"{base}/files/another-release/main.js") as script:
        assert script.status == 200 and script.headers["Cache-Control"] == "no-store"
    posting = http.post(f"{base}/sign-in", data="x" * 700, headers={"Origin": base})
    async with posting as response:
        assert response.status == 413


@pytest.mark.parametrize(
    "sent",
    [
        '{"do": "pass", "id": "%s"}' % ("a" * limits.LONGEST_MESSAGE),
        "pass",
        '{"do": "pass", "id": "a", "step": "1"}',
        '{"do": "pass", "id": "a", "step": 1, "user": 5}',
        b"{}",
    ],
    ids=["long", "no json", "wrong type", "unknown field", "binary"],
)
async def test_a_message_that_the_page_never_sends_ends_the_socket(room, boards, sent):
    await room.start()
    ann = await boards.of(room.ann)
    await (ann.socket.send_bytes if isinstance(sent, bytes) else ann.socket.send_str)(sent)
    await ann.until(lambda: ann.closed)
    assert not (await room.game()).history.effects and not boards.server.audience.everyone()


async def test_too_many_messages_end_the_socket_and_no_other(room, boards):
    await room.start()
    ann, bob = await boards.both()
    for _ in range(limits.MESSAGES_AT_ONCE - 2):
        await bob.look()
    await bob.do("log")
    for _ in range(30):
        await bob.socket.ping()
    await bob.until(lambda: bob.closed)
    await ann.do("log")


async def test_a_person_and_an_address_have_only_so_many_sockets(room, boards):
    await room.start()
    ann = await boards.of(room.ann)
    link = str(ann.url.with_fragment(None))

    async def is_let_in(source, cookie=""):
        return bool((await boards.at(link, cookie=cookie, X_Forwarded_For=source).open()).state)

    own = [await is_let_in(f"8.8.8.{n}", ann.cookie) for n in range(limits.SOCKETS_FOR_PERSON)]
    assert own == [True] * (limits.SOCKETS_FOR_PERSON - 1) + [False]
    assert "Too many boards" in boards.opened[-1].screen
    near = [await is_let_in("9.9.9.9") for _ in range(limits.SOCKETS_FOR_ADDRESS + 1)]
    assert near == [True] * limits.SOCKETS_FOR_ADDRESS + [False]
    assert await is_let_in("9.9.9.8")


async def test_an_address_that_asks_too_often_is_refused_and_no_other(room, boards, http):
    async def status(source):
        async with http.get(room.app.site.url, headers={"X-Forwarded-For": source}) as response:
            return response.status, response.headers.get("Connection")

    while boards.server._limits.admit(0x09090909, 1):
        pass
    assert (429, "close") in [await status("9.9.9.9") for _ in range(30)]
    assert await status("9.9.9.8") == (200, None)


async def test_a_socket_gets_beats_and_is_dropped_when_it_says_nothing(room, boards, monkeypatch):
    await room.start()
    ann = await boards.of(room.ann)
    monkeypatch.setattr(audience, "_BEAT_EVERY", 0)
    await ann.until(lambda: "{}" in ann.heard)
    monkeypatch.setattr(audience, "_SILENT_FOR", 0)
    await ann.until(lambda: ann.closed)


async def test_a_page_that_reads_nothing_holds_up_nobody(room, boards):
    await room.start()
    ann, bob = await boards.both()
    bob.socket._response.connection.transport.pause_reading()
    [stuck] = [each for each in boards.server.audience.everyone() if each.user == room.bob.id]
    async with asyncio.timeout(20):
        while not stuck.transport.is_closing():
            await stuck.send(b'"%s"' % (b"x" * 8000))
    await ann.do("log")
    with pytest.raises((ConnectionError, aiohttp.ClientError)):
        bob.socket._response.connection.transport.resume_reading()
        bob.heard = None
        await bob.do("log")


async def test_a_table_gives_way_to_discord_and_follows_once_there_is_room(
    room, boards, monkeypatch
):
    await room.start()
    pair = await boards.both()
    monkeypatch.setattr("bot.front.transport.budget._FOLLOWING_BELOW", 0)
    before = text(room.table)

    async def advance():
        mover = pair[pair[0].state["mover"]]
        await mover.until(lambda: mover.state["choices"])
        step = mover.state["step"]
        await mover.do(do="pass")
        await pair[0].until(lambda: pair[0].state["step"] > step)

    await advance()
    await advance()
    await asyncio.sleep(0.2)
    assert text(room.table) == before
    monkeypatch.setattr("bot.front.transport.budget._FOLLOWING_BELOW", 10_000)
    async with asyncio.timeout(20):  # on the real clock, by which the scheduler doesn't go here
        while text(room.table) == before:
            await asyncio.sleep(0.02)
    assert text(room.table).count("passed") == 2
