"""What a player types, pastes or picks for /buy and /place means what they meant."""

from unittest.mock import patch

import pytest
from simcord import interactions

from bot.front.posting.reaction_bar import REACTIONS
from engine.squares import parse, spell
from tests.support.positions import game_where, opening
from tests.support.room import said

# A T of four, an L of three, and a domino.
OPENING = opening(5, 2, 1)


@pytest.fixture
async def room(room):
    await room.start_at(OPENING)
    return room


async def suggestions(room, command, typed):
    await room.env.advance_time(1)  # as a person types, within the flood limit
    option = {"buy": "patch", "place": "at"}[command]
    return await (await room.mover()).autocomplete(room.channel, command, option, typed)


async def sewn(room):
    return [spell(move.squares) for move in (await room.game()).history.record.moves]


@pytest.mark.parametrize(
    ("slot", "typed", "meant"),
    [
        (1, "b1 (covers a1 b1 c1 b2)", "a1 b1 c1 b2"),
        (1, "a1-c1, b2", "a1 b1 c1 b2"),
        (2, "\u04414", "c4 d4 c5"),
        (2, "c4.", "c4 d4 c5"),
        (2, "c4\u200b", "c4 d4 c5"),
        (2, "at:c4", "c4 d4 c5"),
        (3, "a1-b1", "a1 b1"),
        (3, "a1 and b1", "a1 b1"),
    ],
    ids=ascii,
)
async def test_it_is_sewn_where_it_was_meant(room, slot, typed, meant):
    await room.slash(room.ann, "buy", patch=slot)
    await room.slash(room.ann, "place", at=typed)
    assert await sewn(room) == [meant]


async def test_a_label_is_sewn_as_it_says_after_the_patch_was_turned(room):
    await room.slash(room.ann, "buy", patch=1)
    first, *_ = await suggestions(room, "place", "e5")
    await room.react(room.ann, REACTIONS["rotate"])
    await room.slash(room.ann, "place", at=first["name"])
    assert first["name"] == f"e5 ({(await sewn(room))[0]})"


async def test_every_label_of_place_means_its_value_and_suggests_itself(room):
    await room.slash(room.ann, "buy", patch=1)
    fitting = (await room.game()).fitting
    choices = await suggestions(room, "place", "c4")
    assert {"(" in choice["name"] for choice in choices} == {True, False}
    for choice in choices:
        meant = fitting.covering(parse(choice["value"]))
        assert parse(choice["name"]) == meant and meant & parse("c4")
        [again] = await suggestions(room, "place", choice["name"])
        assert parse(again["value"]) == meant


async def test_place_suggests_first_what_was_typed(room):
    await room.slash(room.ann, "buy", patch=2)
    for typed in ("c4", "4c", "4 C", "c-4", "\u04414", "c4.", "at:c4", "\uff43\uff14"):
        assert (await suggestions(room, "place", typed))[0]["value"] == "c4"
    assert (await suggestions(room, "place", "4"))[0]["value"].endswith("4")
    assert (await suggestions(room, "place", "4d-4c and 5d"))[0]["value"] == "c4 d4 d5"
    begun = await suggestions(room, "place", "a1 a2 b")
    assert {choice["value"] for choice in begun} == {"a1 b1 a2", "a1 a2 b2"}
    for typed in ("c10", "j1", "not c4", "a1 i9"):
        assert await suggestions(room, "place", typed) == []


async def test_leather_is_suggested_by_its_square(empty_room):
    record, index = game_where("express", lambda position, _: position.leather_owed)
    await empty_room.start_at(record, index)
    square = spell(record.moves[index].squares)
    [choice] = await suggestions(empty_room, "place", square[::-1])
    assert choice["name"] == choice["value"] == square


async def test_buy_suggests_only_what_was_typed(room):
    labels = [choice["name"] for choice in await suggestions(room, "buy", " ")]
    for typed in (2, "2", " 2.", "#2", "\uff12", "\u0662", "\u200b2", "patch:2", labels[1]):
        assert await suggestions(room, "buy", typed) == [{"name": labels[1], "value": 2}]
    for typed in (0, "4", "12", "-1", "1.5", "cost 2"):
        assert await suggestions(room, "buy", typed) == []


async def test_buy_takes_its_own_labels(room):
    async def send(text):
        option = {"name": "patch", "type": 4, "value": text}
        with patch.object(interactions, "build_options", return_value=([option], {})):
            return await room.slash(room.ann, "buy", patch=1)

    for choice, meant in zip(await suggestions(room, "buy", ""), (5, 2, 1), strict=True):
        await send(choice["name"])
        assert (await room.game()).fitting.patch.id == meant
    assert "Choose from those" in said(await send("any"))


async def test_the_option_of_buy_is_still_an_integer_from_1_to_3(room):
    tree = room.env.bot.tree
    [option] = tree.get_command("buy").to_dict(tree)["options"]
    expected = {"name": "patch", "type": 4, "min_value": 1, "max_value": 3, "required": True}
    assert expected.items() <= option.items()
