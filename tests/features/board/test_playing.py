"""What a player can do on the board, and what the table in Discord then shows."""

from random import Random

import discord
import pytest
from simcord import ChannelHandle
from simcord.backend.models.channel import Overwrite
from simcord.enums import OverwriteType

from bot.features.board.rules import Piece
from bot.features.board.service import SignIns
from engine import moves, variants
from engine.shapes import placements
from tests.support.board import some_move, squares_of, text_of
from tests.support.daily_room import opened
from tests.support.positions import random_game
from tests.support.room import answer, buttons, text
from tests.support.tournament_room import begun, in_thread

CLASSIC = random_game("classic", 1)


@pytest.mark.parametrize("name", ["classic", "express"])
def test_the_page_can_name_every_placement_and_nothing_else(name):
    variant = variants.load(name)
    for patch in map(variant.patch, (0, *variant.patches)):
        named = set()
        for face in range(-1, 9):
            for x in range(-1, 11):
                for y in range(-1, 11):
                    piece = Piece(patch.id, face, x, y)
                    try:
                        squares = piece.squares(variant)
                    except moves.OffQuilt:
                        continue
                    assert Piece.covering(variant, patch.id, squares) == piece
                    named.add(squares)
        assert named == set(placements(patch.shape, variant.side))


async def test_each_move_leads_to_what_was_foretold(room, boards):
    await room.start("classic")
    for who in (room.ann, room.bob):
        await room.services.members.prefer(who.id, auto_pass=False)
    pair, random = await boards.both(), Random(4)
    kit = await pair[0].kit()
    while not (state := pair[0].state)["result"]:
        seat = state["mover"]
        board = pair[seat]
        await board.until(lambda: board.state["step"] == state["step"])  # noqa: B023
        choices = board.state["choices"]
        move = some_move(board.state, random, buys=1)
        piece = move.get("piece")
        told = text_of((choices["patches"][str(piece[0])] if piece else choices["pass"])["outlook"])
        covers = squares_of(kit, piece) if piece else set()
        wins = any({*map(tuple, gap)} <= covers for gap in choices["tile"])
        await board.do(**move)
        position = (await room.game()).position
        player = position.players[seat]
        assert f"{player.buttons} button" in told
        assert f"space {player.time}, income {player.income}" in told
        assert wins == (player.has_bonus and not state["players"][seat]["tile"])
        assert ("You win leather" in told) == bool(
            position.leather_owed and (not piece or piece[0])
        )
        if not position.leather_owed:
            assert ("You move again" in told) == (not position.finished and position.mover == seat)
            assert ("The game ends" in told) == position.finished
        await pair[0].until(lambda: pair[0].state["step"] > state["step"])
    await room.env.settle()
    assert "rating 1500 →" in text_of(state["result"]["told"]) and " wins" in text(room.table)


async def test_the_table_follows_and_the_opponent_sees_no_patch_in_hand(room, boards):
    await room.start_at(CLASSIC, 0)
    ann, bob = await boards.both()
    heard = len([each for each in bob.heard if each != "{}"])
    await room.open_preview()
    await ann.do("lay", piece=[ann.state["coming"][4], 0, 0, 0])
    assert len([each for each in bob.heard if each != "{}"]) == heard
    await ann.do("pass")
    await room.env.settle()
    assert "passed to space 1" in text(room.table)
    await bob.until(lambda: bob.state["choices"])
    assert bob.state["plan"]["laid"] == []
    await room.slash(room.bob, "pass")
    await ann.until(lambda: ann.state["moves"] == 2)


async def test_a_patch_is_new_to_the_opponent_until_they_have_moved(room, boards):
    await room.start_at(CLASSIC, 0)
    ann, bob = await boards.both()
    await ann.do(**some_move(ann.state, Random(0), buys=1))
    await bob.until(lambda: bob.state["choices"])
    assert (len(bob.state["players"][0]["sewn"]), bob.state["players"][0]["known"]) == (1, 0)
    await bob.do("pass")
    assert bob.state["players"][0]["known"] == 1


async def test_a_forced_pass_stays_on_its_players_board_until_they_move(room, boards):
    await room.start_at(CLASSIC, 0)
    pair, random, seen = await boards.both(), Random(4), set()
    while not (state := pair[0].state)["result"]:
        history = (await room.game()).history
        for seat, board in enumerate(pair):
            await board.until(lambda: board.state["step"] == state["step"])  # noqa: B023
            moves = zip(history.effects, history.automatic, strict=True)
            own = [forced for effect, forced in moves if effect.seat == seat]
            told = "Nothing to buy" in text_of(board.state["notices"])
            assert told == (own[-1:] == [True])
            seen.add((told, state["mover"] == seat))
        await pair[state["mover"]].move(random)
        await pair[0].until(lambda: pair[0].state["step"] > state["step"])
        if len(seen) == 4:
            return
    raise AssertionError(f"the game had too few forced passes: {seen}")


async def test_a_move_counts_once_and_only_for_the_position_that_was_seen(room, boards):
    await room.start_at(CLASSIC, 0)
    ann, bob = await boards.both()
    first = ann.state["step"]
    assert "ann" in await bob.refusal("pass")
    await ann.do("pass", id="abc")
    await bob.move(Random(0))
    made = len((await room.game()).history.effects)
    await ann.close()
    await ann.open()
    await ann.do("pass", id="abc", step=first)
    await ann.do("pass", id="abc")
    assert await ann.refusal("pass", step=first)
    assert len((await room.game()).history.effects) == made


async def test_a_placement_that_is_none_is_refused(room, boards):
    await room.start_at(CLASSIC, 0)
    ann = await boards.of(room.ann)
    patch = some_move(ann.state, Random(0), buys=1)["piece"][0]
    later = ann.state["coming"][5]
    for piece in ([patch, 0, 9, 0], [patch, 0, 0, 10**30], [99, 0, 0, 0], [0, 0, 0, 0], None):
        assert await ann.refusal("sew", piece=piece)
    assert await ann.refusal("sew", piece=[later, 0, 0, 0])
    assert not (await room.game()).history.effects


async def test_the_plan_is_that_of_try(room, boards):
    await room.start_at(CLASSIC, 0)
    bob = await boards.of(room.bob)
    patch = bob.state["coming"][6]
    await bob.do("lay", piece=[patch, 0, 2, 3])
    assert bob.state["plan"]["laid"] == [[patch, 0, 2, 3]]
    panel = answer(await room.click(room.bob, "Try"))
    assert text_of(bob.state["plan"]["steps"]).replace("→ ", "→ ⚠️ ")[:9] in text(panel)
    await room.click(room.bob, "Clear", panel)
    await bob.look(renew=True)
    await bob.until(lambda: not bob.state["plan"]["laid"])


async def test_without_suggestions_none_is_sent(room, boards):
    await room.start_at(CLASSIC, 0, suggestions=False)
    choices = (await boards.of(room.ann)).state["choices"]["patches"].values()
    assert any("outlook" in each for each in choices)
    assert not any(each.get("suggestions") for each in choices)


async def test_a_takeback_a_pause_and_resigning(room, boards):
    await room.start_at(CLASSIC, 0, clock="10m")
    ann, bob = await boards.both()
    await ann.do("pass")
    await ann.do("undo")
    await bob.until(lambda: "allow" in bob.state["can"])
    assert "allow" not in ann.state["can"] and await ann.refusal("allow", about="undo")
    assert await bob.refusal("allow", about="abort")
    await bob.do("allow", about="undo")
    assert bob.state["moves"] == 0
    await bob.do("pause")
    await room.env.settle()
    await room.click(room.ann, "Allow")
    await ann.until(lambda: "resume" in ann.state["can"])
    assert ann.state["clock"]["runs"] is None and "paused" in await ann.refusal("pass")
    assert "Resign game 1?" in text_of((await ann.do("ask-resign"))["panel"]["lines"])
    await ann.do("resign")
    assert "bob wins" in text_of(ann.state["result"]["told"])


async def test_a_late_player_can_be_given_time_or_beaten(room, boards):
    await room.start_at(CLASSIC, 0, clock="2m")
    bob = await boards.of(room.bob)
    assert bob.state["clock"] == {"left": [pytest.approx(120, abs=5), None], "runs": 0}
    assert await bob.refusal("claim")
    for deed in ("give-time", "claim"):
        await room.env.advance_time(125)
        await bob.until(lambda: "claim" in bob.state["can"])
        await bob.do(deed)
        await room.env.settle()
        assert "claim" not in bob.state["can"]
    assert "ann ran out of time" in text(room.table)


async def test_a_rematch_is_asked_for_and_accepted_without_discord(room, boards):
    await room.start_at(CLASSIC)
    ann, bob = await boards.both()
    await ann.go((await ann.do("rematch"))["go"])
    assert "ann challenges bob" in ann.screen and "state" not in ann.latest
    await bob.until(lambda: "ann asks for a rematch" in text_of(bob.state["notices"]))
    await bob.go((await bob.do("rematch"))["go"])
    await ann.until(lambda: ann.state)
    assert (bob.state["me"], ann.state["me"]) == (0, 1)
    await room.env.settle()
    assert "Game 2" in text(room.table) and "Open board" in buttons(room.table)


async def test_a_rematch_keeps_to_the_servers_rules(room, boards):
    await room.start_at(CLASSIC)
    ann, bob = await boards.both()
    await room.slash(room.admin, "patchwork-admin set", role=room.guild.create_role("quilters"))
    assert "role" in await ann.refusal("rematch")
    await room.slash(room.admin, "patchwork-admin set", clear="role")
    room.guild.remove_member(room.bob)
    assert "can't post" in await bob.refusal("rematch")


async def test_a_rematch_of_a_game_in_a_thread_stays_there(room, boards):
    await room.slash(room.admin, "patchwork-admin set", threads=True)
    await room.start()
    thread = (await room.services.games.load(1)).tables[0].place
    room.channel = ChannelHandle(room.env, room.guild, room.env.backend.channels[thread.channel])
    ann = await boards.of(room.ann)
    await ann.do("resign")
    await ann.do("rematch")
    assert thread.parent and (await room.services.games.load(2)).tables[0].place == thread


async def test_someone_who_can_no_longer_see_the_channel_starts_no_game_there(room, boards):
    await room.start_at(CLASSIC)
    ann, bob = await boards.both()
    unseen = discord.Permissions(view_channel=True).value
    hidden = Overwrite(room.ann.id, OverwriteType.MEMBER, deny=unseen)
    room.env.backend.set_overwrite(room.channel.id, hidden)
    assert "can't post" in await ann.refusal("rematch")
    assert (await bob.do("rematch"))["go"]


async def test_next_game_leads_to_one_that_waits_and_a_challenge_can_be_accepted(room, boards):
    await room.start_at(CLASSIC, 0)
    bob = await boards.of(room.bob)
    assert "next" not in bob.state["can"]
    room.channel = room.guild.create_text_channel("more")
    await room.slash(room.cat, "patchwork challenge", opponent=room.bob, first="me")
    await bob.until(lambda: "next" in bob.state["can"])
    await bob.go((await bob.do("next"))["go"])
    await bob.do("accept")
    panel = (await bob.do("next"))["panel"]
    assert "No other game waits" in text_of(panel["lines"]) and len(panel["buttons"]) == 2


async def test_the_computer_answers_and_gives_hints(room, boards):
    await room.send_control(room.ann, "pw:solo")
    ann = await boards.of(room.ann)
    hint = (await ann.do("hint"))["panel"]
    piece = hint["buttons"][0].get("piece")
    assert ("Buy patch" in text_of(hint["lines"])) == bool(piece)
    await ann.do("sew" if piece else "pass", piece=piece)
    await ann.until(lambda: ann.state["choices"])
    await ann.do("pass")
    await ann.until(lambda: ann.state["choices"] and ann.state["recent"][-1]["seat"] == 1)
    await ann.do("undo")
    log = text_of((await ann.do("log"))["panel"]["lines"])
    assert len(log.splitlines()) == ann.state["moves"] >= 1


async def test_the_daily_deal_has_no_aid_and_ends_with_its_rank(room, boards):
    await opened(room, room.ann)
    ann = await boards.of(room.ann)
    assert ann.state["can"] == ["ask-resign"] and ann.latest["about"]["table"] is None
    for deed in ("hint", "undo", "abort", "pause"):
        assert "daily deal" in await ann.refusal(deed)
    while (
        await ann.until(lambda: ann.state["choices"] or ann.state["result"])
        is not ann.state["result"]
    ):
        await ann.do(**some_move(ann.state, Random(0), buys=0))
    assert "Rank 1 of 1" in text_of(ann.state["result"]["told"])
    assert "rematch" not in ann.state["can"] and await ann.refusal("rematch")


@pytest.mark.usefixtures("few_heartbeats")
async def test_in_an_event_looking_is_showing_up_and_nothing_can_be_agreed(room, boards):
    await begun(room, room.ann, room.bob, name="*Cup* <@1>")
    await in_thread(room)
    waiter = await room.waiter()
    mover = await boards.of(await room.mover())
    with room.env._bot_scope():
        code = await room.services.of(SignIns).new_code(waiter.id)
    board = await boards.at(str(mover.url.with_fragment(code))).open()
    assert "*Cup* <@\u200b1> · Round 1" in text_of(board.state["heading"])
    assert (await room.game()).absent_seat is not None
    await board.look()
    await mover.until(lambda: not mover.state["notices"])
    assert (await room.game()).absent_seat is None
    assert board.state["can"] == ["standings", "ask-resign"] and await board.refusal("pause")


async def test_rivals_see_their_score_and_agree_to_keep_dealing(room, boards):
    await room.start(handicap="even")
    await room.both_move()
    ann, bob = await boards.both()
    await ann.do("resign")
    panel = (await bob.do("rivalry"))["panel"]
    assert "bob 1 – 0 ann" in text_of(panel["lines"])
    await bob.do("keep-dealing")
    assert "Each game's end deals the next" in text_of(
        (await ann.do("keep-dealing"))["panel"]["lines"]
    )
    await ann.do("rematch")
    await room.click(room.bob, "Accept")
    await room.both_move()
    await ann.go((await ann.do("rematch"))["go"])
    await ann.do("resign")
    await room.env.advance_time(5)
    await ann.go((await ann.do("rematch"))["go"])
    assert (await room.game()).id == 3 and not ann.state["result"]
    given = [player["headStart"] for player in ann.state["players"]]
    assert given == [(await room.game()).position.handicap, 0] and given[0] > 5


async def test_a_seasons_game_leads_to_my_division(room, boards):
    people = [room.member(f"player{number}") for number in range(7)]
    await begun(room, *people, room.ann)
    await room.env.advance_time(20)
    [stored, *_] = await room.services.games.open_for(room.ann.id)
    board = await boards.of(room.ann, stored.game.id)
    told = text_of((await board.do("standings"))["panel"]["lines"])
    assert "Division 2 of 2" in told and told.count("ann") == 4 and "It ends" in told
    assert "player6" in told and "player3" not in told
