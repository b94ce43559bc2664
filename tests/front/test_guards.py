"""Floods, unexpected errors, the control-id parser, and memory over many games."""

import asyncio
import gc
import re

import pytest
from cachetools import LRUCache
from hypothesis import given
from hypothesis import strategies as st
from simcord.builders import UserHandle

from bot.db.errors import Unavailable
from bot.features.challenges.service import Challenges, Proposal
from bot.features.planning.controls import TryFit
from bot.front.pages import controls
from bot.front.pages.control import ACTIONS, parse
from bot.front.routing import ROUTES
from bot.game.model.intent import Intent
from bot.game.model.seats import Open
from bot.game.services.venue import Venue
from bot.hosting import features
from engine.moves import Pass
from tests.support.positions import opening
from tests.support.room import Room, answer, buttons, said, text


@given(st.text() | st.from_regex(r"pw:[a-z-]*(:[0-9a-fA-F٣_ -]*)*\n?"), st.none() | st.text())
def test_any_text_is_a_control_or_none(custom_id, choice):
    found = parse(custom_id, choice)
    assert found is None or parse(str(found)) == found


@given(st.integers(0, 2**90), st.sampled_from(controls.Adjustment), st.integers(0, 2**90))
def test_a_control_survives_the_round_trip_and_a_choice_replaces_its_last_field(ghost, how, choice):
    control = TryFit(1, 2, ghost, how, 0)
    assert parse(str(control)) == control
    assert parse(str(control), f"{choice:x}") == TryFit(1, 2, ghost, how, choice)


def test_every_control_has_a_handler():
    features.load()
    assert set(ROUTES) == set(ACTIONS.values())


async def test_a_flood_from_one_person_is_refused_and_holds_up_nobody_else(room):
    await room.start_at(opening(2))
    answers = [said(await room.slash(room.cat, "pass")) for _ in range(110)]
    assert "not a player" in answers[90] and "too fast" in answers[-1]
    await room.slash(room.ann, "pass")
    assert "passed" in text(room.table)
    await room.env.advance_time(1)
    assert "not a player" in said(await room.slash(room.cat, "pass"))


async def test_a_flood_from_one_server_leaves_other_servers_alone(room):
    with room.env._bot_scope():
        admitted = [room.app.floods.admit(user, room.guild.id) for user in range(500)]
    assert sum(admitted) == 400
    assert "too fast" in said(await room.slash(room.ann, "patchwork help"))
    other = Room(room.env, "Elsewhere")
    assert "Two players" in said(await other.slash(other.ann, "patchwork help"))


async def test_an_unexpected_error_gives_the_player_a_reference_that_the_log_has(
    room, caplog, monkeypatch
):
    room.expects_errors = True
    await room.start_at(opening(2))
    monkeypatch.setattr("engine.position.Position._pass", None)
    reference = re.search(r"reference: `(\w+)`", said(await room.click(room.ann, "Pass.*")))[1]
    assert f"game 1: unexpected error, reference {reference}" in caplog.text


async def test_a_player_is_told_when_the_database_fails(room, monkeypatch):
    room.expects_errors = True
    await room.start_at(opening(2))
    await room.open_preview()

    async def fail(*_, **__):
        raise Unavailable("disk full")

    with monkeypatch.context() as broken:
        broken.setattr("bot.front.gateway.reactions._NOTICE_STANDS", 200)
        broken.setattr(room.services.store.commits, "save", fail)
        assert "can't reach my database" in said(await room.click(room.ann, "Sew"))
        await room.react(room.ann, "✅")
        broken.setattr(room.services.store.games, "holding", fail)
        chat = await room.cat.send(room.channel, "lunch?")
        await room.ann.react(chat, "✅")
        await room.ann.unreact(chat, "✅")
        [notice] = room.pings
        assert "didn't count" in notice.content
    await room.click(room.ann, "Sew")
    await room.env.advance_time(300)
    assert len((await room.exported()).moves) == 1 and len(room.posts()) == 1


async def test_after_200_games_views_locks_tasks_and_caches_are_back_to_their_caps(
    room, monkeypatch
):
    client, app, services = room.env.bot, room.app, room.services
    caches = [LRUCache(2) for _ in range(3)]
    services.games.cache, app.runtime.delivery._delivered, app.platform.reaction_bar.added = caches
    monkeypatch.setattr("renderers.table", lambda *_: ())
    tasks = len(asyncio.all_tasks())
    ann, bob = (Intent(who.id, room.guild.id, room.channel.id) for who in (room.ann, room.bob))

    async def short_game():
        """What the handlers do, without simcord's pause after each action."""
        await services.of(Challenges).challenge(ann, Venue(), Proposal(Open(bob.user), seat=0))
        for action in (services.of(Challenges).accept(bob, Venue()), services.requests.abort(ann)):
            change = await action
            await app.runtime.delivery.send_now(change, change.after.tables[0], app.platform.show)

    for number in range(200):
        if number % 25:
            with room.env._bot_scope():
                await short_game()
        else:
            await room.start()
            await room.open_preview()
            answer(await room.slash(room.ann, "patchwork resign"))
            await room.more(room.ann, "Abort")
        room.env.backend.delete_message(room.channel.id, room.table.id)
    await room.env.settle()
    gc.collect()
    views = client._connection._view_store
    assert (await room.game()).id == 200 and not views._views and not views._synced_message_views
    assert not (
        services.writer.queues
        or app.runtime.delivery.queues
        or app.tasks.running
        or app.api.under_way
    )
    assert [len(cache) for cache in caches] == [2] * 3 and len(asyncio.all_tasks()) == tasks
    assert sum(map(len, client._listeners.values())) <= 2


async def allowance(room, who):
    """How many actions a person has left."""
    with room.env._bot_scope():
        return room.app.floods._people.level(who.id)


async def test_a_move_earns_back_its_taps_but_no_loop_earns_more_than_it_cost(room):
    me = UserHandle(room.env, room.env.backend.bot_user)
    for _ in range(40):
        await room.slash(room.ann, "patchwork settings")
    await room.slash(room.ann, "patchwork challenge", opponent=me, first="me")
    levels = [await allowance(room, room.ann)]
    for _ in range(4):
        await room.slash(room.ann, "pass")
        await room.click(room.ann, "Undo")
        levels.append(await allowance(room, room.ann))
    assert levels == pytest.approx([55, 54, 52, 50, 48], abs=0.5)


async def test_a_move_refunds_its_own_taps_and_no_heavy_work(room):
    await room.start_at(opening(2))
    for _ in range(6):
        await room.slash(room.ann, "board")
    before = await allowance(room, room.ann)
    await room.slash(room.ann, "buy", patch=1)
    await room.click(room.ann, "Next fit")
    await room.click(room.ann, "Sew")
    assert before < 75 and await allowance(room, room.ann) == pytest.approx(before, abs=0.5)


async def test_board_says_so_when_the_table_cannot_be_posted_again(room):
    await room.start()
    old = room.table.id
    room.env.inject_error("POST", f"/channels/{room.channel.id}/messages", status=400, code=200000)
    assert "stays where it was" in said(await room.slash(room.cat, "board"))
    await room.tap_a_move()
    assert [message.id for message in room.posts()] == [old] and (await room.exported()).moves


async def test_a_stale_click_mends_a_table_that_is_behind_for_an_unknown_reason(room):
    """As after a backup has been restored."""
    await room.start_at(opening(2))
    await room.services.writer.change(1, lambda game, now: game.played(Pass(), now))
    await room.services.outbox.settle(await room.services.outbox.of_game(1), [], [])
    await room.restart()
    assert "already played" in said(await room.click(room.ann, "Pass.*"))
    assert f"{room.bob.mention} to move" in text(room.table)


@pytest.mark.parametrize("custom_id", ["pw:gone:1", "pw:fit:1:1:1:6:0", "pw:pass:1", "other"])
async def test_a_control_that_is_not_understood_makes_no_move_and_renews_its_table(room, custom_id):
    await room.start_at(opening(2))
    before = await room.game()
    button = {"type": 2, "style": 1, "label": "Old", "custom_id": custom_id}
    stored = room.env.backend.get_message(room.channel.id, room.table.id)
    stored.components = [{"type": 1, "components": [button]}]
    assert "out of date, so nothing changed" in said(await room.click(room.ann, "Old"))
    assert "to move" in text(room.table) and "Old" not in buttons(room.table)
    assert (await room.game()).history == before.history
    elsewhere = await room.send_control(room.ann, custom_id)
    assert "I don't know that control" in said(elsewhere)
