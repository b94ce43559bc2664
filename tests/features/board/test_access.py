"""Who gets a seat, who may watch, and who sees nothing."""

import asyncio
import logging
import sqlite3
from contextlib import closing

import aiohttp
import pytest
from yarl import URL

from bot.db import exporting
from bot.features.board.queries import KeyQueries
from bot.features.board.rules import CODE_LASTS, COOKIE_LASTS, MOST_KEYS
from bot.features.board.service import SignIns
from bot.features.board.web import audience
from tests.support.board import text_of
from tests.support.daily_room import opened
from tests.support.room import answer, buttons, said


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    monkeypatch.setattr(audience, "_TICK", 0.02)
    monkeypatch.setattr(audience, "_CHECK_EVERY", 0)


def plain(link):
    return str(URL(link).with_fragment(None))


async def test_two_taps_sign_in_and_then_the_table_has_a_plain_link(room, boards, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    await room.start()
    cookies = []
    for who in (room.ann, room.bob):
        assert "url" not in buttons(room.table)["Open board"]
        link = buttons(answer(await room.click(who, "Open board")))["Take my seat"]["url"]
        cookies.append((await boards.at(link).open()).cookie)
        await room.slash(who, "board")
    shared = buttons(room.table)["Open board"]["url"]
    assert shared == plain(link)
    seats = [(await boards.at(shared, cookie=each).open()).state["me"] for each in (*cookies, "")]
    assert seats == [0, 1, None]
    assert "Take my seat" in buttons(answer(await room.more(room.ann, "Open board")))
    assert "Watch" in buttons(answer(await room.more(room.cat, "Open board")))
    for secret in (URL(link).fragment, *(each.partition("=")[2] for each in cookies)):
        assert secret not in caplog.text


async def test_a_code_works_once_and_no_preview_spends_it(room, boards, http):
    await room.start()
    link = await boards.link(room.ann)
    async with http.get(link) as page:
        assert page.status == 200 and "Set-Cookie" not in page.headers
    racers = [boards.at(link) for _ in range(4)]
    assert sorted(await asyncio.gather(*(each.sign_in() for each in racers))) == [
        204,
        410,
        410,
        410,
    ]
    winner = next(each for each in racers if each.cookie)
    assert "HttpOnly" in winner.set_cookie and "SameSite=Lax" in winner.set_cookie
    # Neither kind of key does for the other.
    code = URL(await boards.link(room.ann)).fragment
    assert (await boards.at(plain(link), cookie=f"seat={code}").open()).state["me"] is None
    assert await boards.at(f"{plain(link)}#{winner.cookie[5:]}").sign_in() == 410


async def test_keys_expire_and_a_person_has_only_so_many(club):
    keys = KeyQueries(club.services.store.database)
    await keys.add_code("late", 7, 0)
    assert await keys.trade("late", "cookie", "", CODE_LASTS + 1) is None
    for number in range(MOST_KEYS + 2):
        await keys.add_code(f"code {number}", 7, number)
        assert await keys.trade(f"code {number}", f"{number}", "", number) == 7
    every = [f"{number}" for number in range(MOST_KEYS + 2)]
    assert await keys.still_valid(every, 20) == {*every[2:]}
    await keys.add_code("another's", 8, 20)
    assert await keys.trade("another's", "shared browser", "5", 20) == 8
    assert [await keys.owner(each, 20) for each in ("5", "6", "shared browser")] == [None, 7, 8]
    assert await keys.owner("6", COOKIE_LASTS + 7) is None


async def test_a_watcher_sees_each_move_and_can_do_nothing(room, boards):
    await room.start("express")
    watchers = [
        await boards.of(room.cat),
        await boards.at(plain(await boards.link(room.ann))).open(),
    ]
    room.channel, first = room.guild.create_text_channel("other"), room.channel
    await room.slash(room.cat, "patchwork solo")
    cookie = (await boards.of(room.cat, 2)).cookie
    watchers.append(await boards.at(str(watchers[0].url), cookie=cookie).open())
    for watcher in watchers:
        assert (watcher.state["plan"], watcher.state["choices"], watcher.state["can"]) == (
            None,
            None,
            [],
        )
        for deed in ("pass", "resign", "abort", "clear", "games", "hint"):
            assert "not a player" in await watcher.refusal(deed)
    room.channel = first
    await room.slash(await room.mover(), "pass")
    for watcher in watchers:
        await watcher.until(lambda: watcher.state["moves"])  # noqa: B023


async def test_nobody_is_sent_the_order_of_the_blue_patches(room, boards):
    await room.start("express")
    position = (await room.game()).position
    assert [*position.reserve] != sorted(position.reserve)
    for who in (room.ann, room.cat):
        board = await boards.of(who)
        assert board.state["coming"] == [*position.circle, *sorted(position.reserve)]
        assert ",".join(map(str, position.reserve)) not in "".join(board.heard)


async def test_a_private_game_is_as_good_as_missing_for_anyone_else(room, boards):
    await room.start()
    bobs = (await boards.of(room.bob)).cookie
    await opened(room, room.ann)
    await room.ann.user.slash("patchwork solo")
    room.env.inject_error("POST", "*/threads", status=403, code=50013, times=None)
    await room.slash(room.ann, "patchwork solo")
    assert (await room.services.games.load(4)).is_private
    path_of = room.services.of(SignIns).path_of
    base = URL(await boards.link(room.ann)).origin()
    forged = path_of(1).replace("/1-", "/2-")
    shown = set()
    for path in (*map(path_of, (2, 3, 4, 99)), forged, "/game/2"):
        for cookie in ("", bobs):
            board = await boards.at(f"{base}{path}", cookie=cookie).open()
            await board.until(lambda: board.closed)  # noqa: B023
            shown.add("".join(board.heard))
    assert len(shown) == 1 and "can't open that game" in shown.pop()
    for game in (2, 3, 4):
        assert not buttons(answer(await room.send_control(room.bob, f"pw:open-board:{game}")))
        assert (await boards.of(room.ann, game)).state["me"] is not None


async def test_another_site_can_neither_sign_in_nor_open_a_socket(room, boards):
    await room.start()
    link = await boards.link(room.ann)
    for origin in ("https://elsewhere.example", "null", ""):
        assert await boards.at(link, Origin=origin).sign_in() == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await boards.at(plain(link), Origin=origin).open()
    assert await boards.at(link).sign_in() == 204


@pytest.mark.parametrize("way", ["settings", "board", "forget-me"])
async def test_a_browser_that_is_signed_out_loses_its_seat_at_once(room, boards, way):
    await room.start()
    assert "Sign browsers out" not in buttons(
        answer(await room.slash(room.ann, "patchwork settings"))
    )
    ann = await boards.of(room.ann)
    unused = await boards.link(room.ann)
    if way == "board":
        await ann.send("sign-out")
    elif way == "settings":
        panel = answer(await room.slash(room.ann, "patchwork settings"))
        assert "signed out" in said(await room.click(room.ann, "Sign browsers out", panel))
    else:
        await room.send_control(room.ann, "pw:forgotten")
    await ann.until(lambda: ann.closed)
    await ann.close()
    assert (await ann.open()).state["me"] is None
    assert await boards.at(unused).sign_in() == (204 if way == "board" else 410)
    assert (ann.state["players"][0]["name"] == "Former player") == (way == "forget-me")


async def test_no_deed_is_done_between_a_sign_out_and_the_next_check(room, boards, monkeypatch):
    await room.start()
    ann = await boards.of(room.ann)
    monkeypatch.setattr(audience, "_CHECK_EVERY", 3600)
    await asyncio.sleep(0.05)
    await room.services.of(SignIns).sign_out(room.ann.id)
    assert await ann.refusal("resign") and (await room.game()).live


async def test_a_backup_holds_no_key(room, boards, tmp_path):
    await room.start()
    await boards.of(room.ann)
    path = room.services.store.database.path
    with closing(sqlite3.connect(path)) as file:
        [(digest,)] = file.execute("SELECT digest FROM fleeting_board_keys")
    exporting.export_file(path, tmp_path / "backup.db", lambda *_: None)
    assert digest.encode() not in (tmp_path / "backup.db").read_bytes()


async def test_a_name_is_a_run_of_its_own(room, boards):
    name = "**<img src=x>** 🔵 <@1>"
    await room.start(first=(odd := room.member(name)))
    await room.slash(odd, "pass")
    bob = await boards.of(room.bob)
    assert bob.state["players"][0]["name"] == name
    assert bob.state["recent"][0]["told"][:2] == [["seat", 0], ["name", name]]
    assert text_of(bob.state["turn"]) == "bob to move"


async def test_with_the_board_off_there_is_no_control_and_no_port(empty_room):
    room = empty_room
    await room.start()
    assert "Open board" not in {
        *buttons(room.table),
        *buttons(answer(await room.click(room.ann, "More"))),
    }
    assert "turned off" in said(await room.send_control(room.ann, "pw:open-board:1"))
    assert room.app.site is None
