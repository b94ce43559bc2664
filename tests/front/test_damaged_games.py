"""A game whose stored form can't be read affects no other, and can be ended."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.positions import random_game
from tests.support.room import answer, buttons, said, text

SPOILT = {
    "move": "UPDATE moves SET line = 'pasz' WHERE number = 3",
    "illegal move": "UPDATE moves SET line = 'buy 99 a1' WHERE number = 3",
    "missing move": "DELETE FROM moves WHERE number = 3",
    "deal": "UPDATE games SET circle = '1 2 x'",
    "variant": "UPDATE games SET variant = 'chess'",
    "preview": "UPDATE turns SET preview_patch = 1, preview_ghost = 'zz'",
    "clock": "UPDATE turns SET rung = 9, started_at = 'x'",
    "warning of no clock": "UPDATE turns SET wait = 'arrival', rung = 2, holds = 2",
    "origin and terms": "UPDATE games SET origin = 'challengd', theme = 'x', pace = x'00'",
    "posts": "UPDATE posts SET kind = 'pinf', guest = 'x'",
    "seats": "UPDATE seats SET kind = 'persom'",
}


@pytest.fixture
def spoil(room, tmp_path):
    async def spoil(what):
        await room.start_at(random_game("express", 1), 6, clock="2m")
        with closing(sqlite3.connect(tmp_path / "games.db")) as file, file:
            file.execute(SPOILT[what])
        await room.restart()

    return spoil


@pytest.mark.parametrize("what", SPOILT)
async def test_its_players_are_told_and_may_abort_it(room, spoil, what):
    await spoil(what)
    assert "Damaged" in text(await room.inbox(room.ann))
    for command in ("pass", "patchwork export"):
        assert "Game 1 can't go on" in said(await room.slash(room.ann, command))
    for control in ("pw:undo:1:7", "pw:try:1:0"):
        assert "Game 1 can't go on" in said(await room.send_control(room.ann, control))
    await room.slash(room.cat, "board")
    await room.click(room.bob, "Abort")
    assert "aborted" in text(room.table) and list(buttons(room.table)) == ["Rematch", "Home"]
    await room.start()
    assert (await room.game()).live


async def test_an_older_table_and_resigning_both_lead_to_abort(room, spoil):
    await spoil("move")
    assert [*buttons(answer(await room.send_control(room.ann, "pw:more:1")))] == ["Abort"]
    await room.click(room.ann, "Abort", answer(await room.slash(room.ann, "patchwork resign")))
    assert "aborted" in text(room.table)


async def test_an_admin_can_list_and_end_it(room, spoil):
    await spoil("move")
    assert "and challenges: 1" in said(await room.slash(room.admin, "patchwork-admin games"))
    assert "is ended" in said(await room.slash(room.admin, "patchwork-admin end"))
    assert "An admin ended the game" in text(room.table)


async def test_its_player_can_be_forgotten(room, spoil):
    await spoil("move")
    question = answer(await room.slash(room.ann, "patchwork forget-me"))
    assert "Done" in text(await room.press(room.ann, "Yes, forget me", question))
    assert (await room.game()).users == (None, room.bob.id) and "aborted" in text(room.table)


async def test_nobody_loses_it_on_time(room, spoil):
    await spoil("move")
    await room.env.advance_time(200)
    assert not (await room.game()).late and room.pings == []


async def test_a_damaged_challenge_cannot_be_accepted_but_can_be_withdrawn(room, tmp_path):
    await room.slash(room.ann, "patchwork challenge", opponent=room.bob)
    with closing(sqlite3.connect(tmp_path / "games.db")) as file, file:
        file.execute("UPDATE turns SET wait = 'x', holds = -1")
    await room.restart()
    assert "Game 1 can't go on" in said(await room.click(room.bob, "Accept"))
    await room.click(room.ann, "Withdraw")
    assert "withdrawn" in text(room.table)


async def test_the_admins_list_marks_it(room, spoil):
    await spoil("seats")
    assert "⚠️ damaged" in said(await room.slash(room.admin, "patchwork-admin games"))
