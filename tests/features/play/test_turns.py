"""A turn by commands, controls and reactions, and each way in which one is refused."""

import asyncio
import time

import pytest

import renderers
from bot.front.interactions.gestures import Gestures
from bot.front.pages.drawing import TABLES
from engine.moves import Pass
from engine.squares import parse
from tests.support.positions import game_where, opening
from tests.support.room import answer, buttons, ghost_of, said, text

# An L of three for 1 button, a dear patch, and a domino.
OPENING = opening(2, 19, 1)


@pytest.fixture
async def room(room):
    await room.start_at(OPENING)
    return room


async def test_the_table_is_one_described_picture_and_says_whose_turn(room):
    assert [file.filename for file in room.table.attachments] == ["table.png"]
    assert all(file.description for file in room.table.attachments)
    assert f"{room.ann.mention} to move" in text(room.table)
    assert buttons(room.table)["🚫 2"]["disabled"] and "Pass +1" in buttons(room.table)


async def test_buying_opens_a_preview_and_pays_nothing_until_it_is_placed(room):
    await room.slash(room.ann, "buy", patch=1)
    assert "Then: 4 buttons, space 3" in text(room.table)
    assert not (await room.exported()).moves
    await room.slash(room.ann, "buy", patch=3)
    await room.slash(room.ann, "place")
    assert "🔶 paid 2 for a patch at a1" in text(room.table)
    assert [str(move) for move in (await room.exported()).moves] == ["buy 1 a1 b1"]


async def test_a_bare_place_says_once_what_it_understood_and_how_to_name_a_square(room):
    await room.slash(room.ann, "buy", patch=3)
    tip = said(await room.slash(room.ann, "place"))
    assert "where the preview stood, at a1" in tip and "`/place at:c4`" in tip
    await room.slash(room.bob, "pass")
    await room.slash(room.ann, "buy", patch=1)
    await room.slash(room.ann, "place")
    assert sum("No square was named" in str(r.json) for r in room.env.http_requests) == 1
    assert len((await room.exported()).moves) >= 3


async def test_passing_replaces_the_preview(room):
    await room.slash(room.ann, "buy", patch=1)
    await room.slash(room.ann, "pass")
    assert "passed to space 1, for 1 button" in text(room.table)
    assert "Sew" not in buttons(room.table) and len(room.posts()) == 1


@pytest.mark.parametrize("at", ["c4", "C4", "c 4", "4c", " c4, ", "d4,c5 C4", "4c 4d 5c"])
async def test_place_is_forgiving(room, at):
    await room.slash(room.ann, "buy", patch=1)
    await room.slash(room.ann, "place", at=at)
    assert (await room.exported()).moves[0].squares == parse("c4 d4 c5")


async def test_refusals_are_private_say_what_to_do_and_change_nothing(room):
    async def refusal(who, name, **options):
        return said(await room.slash(who, name, **options))

    assert "not your turn: ann" in await refusal(room.bob, "pass")
    assert "not a player" in await refusal(room.cat, "buy", patch=1)
    assert "5 buttons short" in await refusal(room.ann, "buy", patch=2)
    assert "/buy" in await refusal(room.ann, "place")
    assert "no game in this channel" in said(
        await room.ann.slash(room.guild.create_text_channel("other"), "pass")
    )
    await room.slash(room.ann, "buy", patch=1)
    assert "stick out" in await refusal(room.ann, "place", at="i9")
    assert "off the quilt" in await refusal(room.ann, "place", at="j1")
    assert "not the shape" in await refusal(room.ann, "place", at="a1 a2 a3")
    assert "named 2 squares, but the patch covers 3" in await refusal(room.ann, "place", at="a1 a2")
    assert not (await room.exported()).moves and ghost_of(room.table) == "a1 b1 a2"


async def test_what_a_player_types_comes_back_as_plain_text(room):
    await room.slash(room.ann, "buy", patch=1)
    for typed, live in (("@everyone", "@everyone"), ("<@&1>", "'<@&"), ("**x**", "**")):
        assert live not in said(await room.slash(room.ann, "place", at=typed))


async def test_an_overlap_is_shown_and_refused_with_its_squares(room):
    await room.tap_a_move()
    await room.slash(room.bob, "pass")
    await room.open_preview()
    await room.react(room.ann, "⬆️")
    await room.react(room.ann, "⬅️")
    await room.react(room.ann, "⬅️")
    assert "It overlaps" in text(room.table) and buttons(room.table)["Sew"]["disabled"]
    assert "overlaps your quilt at" in said(await room.slash(room.ann, "place"))
    await room.react(room.ann, "✅")
    assert len((await room.exported()).moves) == 2
    await room.click(room.ann, "Next fit")
    assert "overlaps" not in text(room.table)


async def test_adding_and_removing_a_reaction_both_count_and_only_for_the_mover(room):
    await room.slash(room.ann, "buy", patch=1)
    seen = []
    for who in (room.ann, room.bob, room.ann, room.cat):
        await room.react(who, "➡️")
        seen.append(ghost_of(room.table))
    assert seen == ["b1 c1 b2", "b1 c1 b2", "c1 d1 c2", "c1 d1 c2"]
    await room.react(room.ann, "🔄")
    assert ghost_of(room.table) == "b1 c1 c2"
    await room.react(room.ann, "❌")
    assert "Buy 1" in buttons(room.table)
    assert not [r for r in room.env.http_requests if r.method == "DELETE" and "reactions" in r.path]


async def fast_taps(room, emojis, *, at_once=False):
    backend, table, mover = room.env.backend, room.table, await room.mover()
    for index, emoji in enumerate(emojis):
        tap = backend.remove_reaction if emojis[:index].count(emoji) % 2 else backend.add_reaction
        tap(room.channel.id, table.id, emoji, mover.id)
        if not at_once:
            await asyncio.sleep(0)
    await room.env.settle()


@pytest.mark.parametrize("left_to_thread", [0, 100], ids=["on the loop", "in the thread"])
async def test_fast_taps_are_all_applied_and_not_each_drawn(room, monkeypatch, left_to_thread):
    monkeypatch.setattr(TABLES, "_left_to_thread", left_to_thread)
    draw = renderers.preview
    monkeypatch.setattr(renderers, "preview", lambda *a, **k: time.sleep(0.5) or draw(*a, **k))
    await room.slash(room.ann, "buy", patch=1)
    before = len(room.env.http_requests)
    # While the loop draws, it reads no taps, so there they come together.
    await fast_taps(room, ["➡️", "➡️", "➡️", "⬇️", "⬇️"], at_once=not left_to_thread)
    assert ghost_of(room.table) == "d3 e3 d4"
    assert [r.method for r in room.env.http_requests[before:]] in (["PATCH"], ["PATCH"] * 2)


async def test_a_double_or_stale_click_never_makes_a_second_move(room):
    await room.slash(room.ann, "pass")
    await room.slash(room.bob, "pass")
    old = buttons(room.table)["Pass +2"]["custom_id"]
    await room.click(room.ann, "Pass.*")
    await room.slash(room.bob, "pass")
    assert "already played" in said(await room.send_control(room.ann, old))
    assert (await room.exported()).moves == (Pass(),) * 4


async def test_sew_never_sews_somewhere_the_player_has_not_seen(room):
    await room.open_preview()
    old = buttons(room.table)["Sew"]["custom_id"]
    await room.click(room.ann, "➡️")
    assert "preview changed" in said(await room.send_control(room.ann, old))


@pytest.mark.parametrize("custom_id", ["pw:nothing", "pw:buy:1", "x", f"pw:pass:{'f' * 23}:1"])
async def test_an_unknown_control_is_refused(room, custom_id):
    assert "`/" in said(await room.send_control(room.ann, custom_id))


async def test_board_reposts_for_anyone_with_the_preview_and_retires_the_old_message(room):
    await room.slash(room.ann, "buy", patch=1)
    old = room.table
    await room.slash(room.cat, "board")
    [new] = room.posts()
    assert new.id != old.id and ghost_of(new) == ghost_of(old)
    await room.react(room.ann, "✅")
    assert len((await room.exported()).moves) == 1


async def test_autocomplete_shows_the_offer_and_legal_squares(room):
    offer = await room.ann.autocomplete(room.channel, "buy", "patch", "")
    assert [choice["value"] for choice in offer] == [1, 2, 3]
    assert offer[0]["name"] == "1: ■■ / ■□ · cost 1, time 3, income 0"
    assert offer[1]["name"].endswith("need 5 more")
    await room.slash(room.ann, "buy", patch=1)
    for typed, first in (("", "a1"), ("C", "c1"), ("c 4", "c4"), ("i9 h8 h9", "h8 h9 i9")):
        choices = await room.ann.autocomplete(room.channel, "place", "at", typed)
        assert choices[0]["value"] == first
        assert 0 < len(choices) <= 25
    assert await room.bob.autocomplete(room.channel, "place", "at", "") == []


async def test_moving_twice_is_explained(room):
    await room.tap_a_move()
    await room.slash(room.bob, "buy", patch=2)
    assert "moves again" in text(room.table)
    await room.slash(room.bob, "place")
    assert "behind on the track moves again" in text(room.table)


async def test_resigning_asks_first(room):
    assert "not a player" in said(await room.slash(room.cat, "patchwork resign"))
    question = answer(await room.slash(room.bob, "patchwork resign"))
    assert (await room.game()).live
    await room.click(room.bob, "Yes, resign", question)
    assert "ann wins" in text(room.table) and "resigned" in text(room.table)


async def test_each_tap_costs_one_request_and_none_against_the_global_limit(room):
    await room.tap_a_move()
    before = len(room.env.http_requests)
    await room.tap_a_move()
    paths = [request.path.split("/")[1] for request in room.env.http_requests[before:]]
    assert paths == ["interactions"] * 2


class TestLaterInTheGame:
    @pytest.fixture
    def room(self, empty_room):
        return empty_room

    async def test_leather_comes_first_and_a_double_confirm_does_not_sew_it(self, room):
        game, index = game_where("express", lambda _, e: e.leather_won and e.paid)
        await room.start_at(game, index)
        who, fitting = await room.mover(), game.positions()[index]
        await room.slash(who, "buy", patch=fitting.circle.index(game.moves[index].patch) + 1)
        assert "wins leather" in text(room.table)
        room.app.gestures.double_tap = Gestures.double_tap
        await fast_taps(room, ["✅", "✅"])
        assert "sews the leather" in text(room.table) and "Back" not in buttons(room.table)
        assert "leather patch first" in said(await room.slash(who, "pass"))
        assert "leather patch first" in said(await room.slash(who, "buy", patch=1))

    async def test_a_patch_that_fits_nowhere_is_marked_and_refused(self, room):
        def cramped(position, _):
            first = position.offer[:1]
            return not position.leather_owed and first and "fits" in str(position.obstacle(*first))

        await room.start_at(*game_where("express", cramped))
        assert buttons(room.table)["🚫 1"]["disabled"]
        assert "fits nowhere" in said(await room.slash(await room.mover(), "buy", patch=1))

    @pytest.mark.parametrize("automatic", [True, False])
    async def test_a_forced_pass_is_played_and_reported_unless_turned_off(self, room, automatic):
        def forces_a_pass(position, effect):
            return position.play(effect.move).must_pass and not position.must_pass

        game, index = game_where("classic", forces_a_pass)
        for who in (room.ann, room.bob):
            await room.slash(who, "patchwork settings", auto_pass=automatic)
        await room.start_at(game, index)
        await room.type_move(game.moves[index])
        assert ("had to pass" in text(room.table)) == automatic
        assert (len((await room.exported()).moves) > index + 1) == automatic

    async def test_an_export_hides_the_order_of_the_blue_patches_until_they_join(self, room):
        game, index = game_where("express", lambda _, effect: effect.reserve_joined)
        await room.start_at(game, index)
        assert (await room.exported()).deal.reserve == tuple(range(16, 24)) != game.deal.reserve
        await room.type_move(game.moves[index])
        assert "new patches join" in text(room.table)
        assert (await room.exported()).deal == game.deal
