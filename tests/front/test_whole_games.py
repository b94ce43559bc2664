import re
from random import Random

import pytest

from engine import variants
from engine.moves import Buy, Leather, Pass
from engine.squares import parse
from tests.support.positions import random_game
from tests.support.room import buttons, ghost_of, text

pytestmark = pytest.mark.slow

every_variant = pytest.mark.parametrize("variant", variants.NAMES)


def some_move(position, random):
    moves = list(position.legal_moves())
    return random.choice(moves) if random.random() < 0.85 else moves[0]


async def check_the_end(room, variant, chosen=None):
    record = await room.exported()
    end = record.positions()[-1]
    assert end.finished and record.deal.variant.name == variant
    assert record.headers["players"] == f"{room.ann.id} {room.bob.id}"
    if chosen is not None:
        history = (await room.game()).history
        assert [
            m for m, auto in zip(record.moves, history.automatic, strict=True) if not auto
        ] == chosen
    [final] = room.posts()
    assert f"{('ann', 'bob')[end.winner]} wins" in text(final)
    for seat in (0, 1):
        assert f"2 × {end.empty(seat)} empty = **{end.score(seat)}**".replace("-", "−") in text(
            final
        )
    assert all(picture.description for picture in final.attachments) and final.attachments


@pytest.mark.parametrize(("in_words", "told"), [(False, 2), (True, 3)])
async def test_a_result_with_a_picture_tells_only_the_last_two_moves(room, in_words, told):
    await room.services.members.prefer(room.ann.id, text_mode=in_words)
    await room.start_at(random_game("express", 26))
    news = [line for line in text(room.table).splitlines() if re.search("paid|passed|sewed", line)]
    assert len(news) == told


@every_variant
async def test_a_whole_game_by_commands(room, variant):
    await room.start(variant)
    random, chosen = Random(1), []
    while (game := await room.game()).live:
        chosen.append(some_move(game.position, random))
        await room.type_move(chosen[-1])
        assert len(room.posts()) <= 3
        if len(chosen) % 12 == 0:
            await room.restart()
    await check_the_end(room, variant, chosen)


@every_variant
async def test_a_whole_game_by_controls(room, variant):
    await room.start(variant)
    random, chosen = Random(2), []
    while (game := await room.game()).live:
        move, who = some_move(game.position, random), await room.mover()
        chosen.append(move)
        if isinstance(move, Pass):
            await room.click(who, r"Pass \+\d+")
            continue
        if isinstance(move, Buy):
            await room.click(who, f"Buy {game.position.circle.index(move.patch) + 1}")
        if len(chosen) % 12 == 0:
            await room.restart()
        await room.pick_spot(who, (await room.game()).fitting.patch, move.squares)
        await room.click(who, "Sew")
    await check_the_end(room, variant, chosen)


@pytest.mark.parametrize("variant", ["classic", "express"])  # one of each size of quilt
async def test_a_whole_game_placed_by_reactions(room, variant):
    await room.start(variant)
    random, sewn, restarted = Random(3), [], False
    while (await room.game()).live:
        who = await room.mover()
        if "Sew" not in buttons(room.table):
            await room.click(who, r"Buy \d|Pass.*")
            continue
        if len(sewn) == 5 and not restarted:
            await room.restart()
            restarted = True
        await room.react(who, random.choice(["🔄", "↔️", "➡️", "⬇️"]))
        if "overlaps" in text(room.table):
            await room.click(who, "Next fit")
        sewn.append(parse(ghost_of(room.table)))
        await room.react(who, "✅")
    await check_the_end(room, variant)
    moves = (await room.exported()).moves
    assert [move.squares for move in moves if isinstance(move, Buy | Leather)] == sewn
