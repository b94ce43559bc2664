from random import Random

import pytest

from engine import variants
from engine.moves import Leather, Pass
from engine.position import Deal
from engine.records import Record
from engine.squares import whole
from tests.support.positions import buy, game_where, opening
from tests.support.room import answer, buttons, said, text


def wins_the_tile():
    """Random play never fills a 7×7, so one player here packs and the other passes."""
    for seed in range(300):
        deal = Deal.shuffled(variants.load("classic"), Random(seed))
        position, moves = deal.start(), []
        while not position.finished:
            free = ~position.players[0].filled
            legal = [m for m in position.legal_moves() if m != Pass()]
            if position.mover == 1 and not position.leather_owed:
                legal = []
            move = min(legal, key=lambda m: _gaps(whole(7) & free & ~m.squares), default=Pass())
            moves.append(move)
            position, effect = position.step(move)
            if effect.bonus_won and not position.finished:
                return Record(deal, tuple(moves)), len(moves) - 1
    raise LookupError("no tile in 300 games")


def _gaps(free):
    return 3 * free.bit_count() - (free & free << 1).bit_count() - (free & free << 10).bit_count()


def then_a_forced_pass(position, effect):
    after = position.play(effect.move)
    return after.must_pass and not position.must_pass


@pytest.mark.parametrize(
    "find",
    [
        lambda: game_where("classic", lambda p, e: e.income and not p.must_pass),
        lambda: game_where("express", lambda p, e: e.leather_won and not p.must_pass),
        lambda: game_where("express", lambda _, e: isinstance(e.move, Leather)),
        lambda: game_where("express", lambda _, e: e.reserve_joined),
        lambda: game_where("classic", then_a_forced_pass),
        wins_the_tile,
    ],
    ids=["income", "leather-won", "leather-sewn", "blue-patches", "automatic-pass", "tile"],
)
async def test_an_allowed_takeback_restores_the_position_exactly(room, find):
    game, index = find()
    await room.start_at(game, index)
    who, other = await room.mover(), await room.waiter()
    await room.type_move(game.moves[index])
    await room.more(who, "Undo")
    await room.restart()
    await room.click(other, "Allow")
    assert (await room.game()).position == game.positions()[index]
    assert (await room.exported()).moves == game.moves[:index]
    assert "took back everything from move" in text(room.table)


async def test_a_takeback_also_removes_the_opponents_reply_and_old_controls_stay_dead(room):
    await room.start_at(opening(2, 3, 1))
    old_pass = buttons(room.table)["Pass +1"]["custom_id"]
    await room.type_move(buy(2, "a1 b1 a2"))
    await room.slash(room.bob, "pass")
    await room.more(room.ann, "Undo")
    await room.click(room.bob, "Allow")
    assert "already played" in said(await room.send_control(room.ann, old_pass))
    assert (await room.exported()).moves == ()


async def test_only_the_opponent_answers_and_a_refusal_stands_until_the_next_move(room):
    await room.start_at(opening(2, 3, 1))
    assert "no move to take back" in said(await room.send_control(room.ann, "pw:undo:1:1"))
    await room.slash(room.ann, "pass")
    await room.more(room.ann, "Undo")
    assert "for bob to decide" in said(await room.click(room.ann, "Allow"))
    assert "not a player" in said(await room.click(room.cat, "Allow"))
    await room.click(room.bob, "Refuse")
    assert "refused the takeback" in text(room.table) and len((await room.exported()).moves) == 1
    assert "after the next move" in said(await room.more(room.ann, "Undo"))


async def test_a_request_lapses_with_the_next_move(room):
    await room.start_at(opening(2, 3, 1))
    await room.slash(room.ann, "pass")
    await room.more(room.ann, "Undo")
    allow = buttons(room.table)["Allow"]["custom_id"]
    await room.slash(room.bob, "pass")
    assert "no longer open" in said(await room.send_control(room.bob, allow))


@pytest.mark.parametrize(("request_", "word"), [("Undo", "takeback"), ("Abort", "abort")])
async def test_whoever_asked_in_vain_is_told_until_they_move(room, request_, word):
    await room.start_at(opening(2, 3, 1))
    await room.slash(room.ann, "pass")
    await room.slash(room.bob, "pass")
    await room.type_move(buy(2, "a1 b1 a2"))
    await room.more(room.ann, request_)
    await room.type_move(buy(1, "a1 b1"))
    await room.slash(room.bob, "pass")
    await room.restart()
    await room.slash(room.cat, "board")
    assert f"played on instead of allowing the {word}" in text(room.table)
    await room.slash(room.ann, "pass")
    assert "played on" not in text(room.table)


async def test_the_question_marks_every_move_that_would_go(room):
    await room.start_at(opening(2, 1, 3))
    await room.type_move(buy(2, "a1 b1 a2"))
    await room.type_move(buy(1, "a1 b1"))
    await room.slash(room.bob, "pass")
    await room.more(room.ann, "Undo")
    assert "take back the 3 moves marked" in text(room.table)
    assert text(room.table).count("-# ↩️") == 3
    await room.click(room.bob, "Allow")
    assert (await room.exported()).moves == ()


async def test_a_refusal_by_mistake_can_be_allowed_after_all_by_the_refuser_alone(room):
    await room.start_at(opening(2, 3, 1))
    await room.slash(room.ann, "pass")
    await room.more(room.ann, "Undo")
    await room.click(room.bob, "Refuse")
    assert "Refuse" not in buttons(room.table)
    assert "to decide" in said(await room.click(room.ann, "Allow"))
    await room.click(room.bob, "Allow")
    assert (await room.exported()).moves == ()


async def test_undo_on_an_older_panel_asks_for_the_takeback(room):
    await room.start_at(opening(2, 3, 1))
    assert buttons(answer(await room.click(room.ann, "More")))["Undo"]["disabled"]
    await room.both_move()
    panel = answer(await room.click(room.ann, "More"))
    await room.slash(room.ann, "pass")
    await room.click(room.ann, "Undo", panel)
    assert "take back the 1 move marked" in text(room.table)


async def test_abort_is_free_before_both_have_moved_and_by_consent_after(room):
    await room.start()
    await room.slash(room.ann, "pass")
    await room.more(room.bob, "Abort")
    assert "aborted" in text(room.table)
    await room.start_at(opening(2, 3, 1))
    await room.slash(room.ann, "pass")
    await room.slash(room.bob, "pass")
    await room.more(room.bob, "Abort")
    await room.click(room.ann, "Refuse")
    assert (await room.game()).live
    await room.more(room.ann, "Abort")
    await room.click(room.bob, "Allow")
    assert "aborted" in text(room.table) and "rating" not in text(room.table)
