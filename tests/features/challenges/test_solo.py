import pytest
from simcord.builders import UserHandle

from bot.features.challenges.handlers import DEFAULT_LEVEL, solo
from bot.game.runtime.workers import Workers
from bot.game.services.refusals import LineFull
from bot.game.words import names
from engine.search.levels import NAMED
from engine.squares import spell
from tests.support.room import answer, buttons, said, text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("level", "variant"),
    [("1", "classic-2014"), ("10", "express"), ("6", "classic")],
)
async def test_a_whole_game_against_the_computer(room, level, variant):
    await room.slash(room.ann, "patchwork solo", level=level, variant=variant)
    await room.play_until(lambda game: len(game.history.effects) > 8)
    await room.restart()
    await room.play_out()
    record = await room.exported()
    assert (
        record.positions()[-1].finished and str(room.env.bot.user.id) in record.headers["players"]
    )
    assert "rating" not in text(room.table) and len(room.posts()) == 1
    won = record.headers["players"].split()[record.positions()[-1].winner] == str(room.ann.id)
    stats = await room.stats(room.ann)
    assert f"{names.level(level)}: {int(won)} won, {1 - won} lost" in stats


async def test_the_result_suggests_a_level_and_a_name_counts_with_its_number(room):
    await room.slash(room.ann, "patchwork solo", level="4", variant="express")
    await room.press(
        room.ann, ".*[Rr]esign", answer(await room.slash(room.ann, "patchwork resign"))
    )
    assert next(iter(buttons(room.table))) == "Play level 3"
    assert "not a player" in said(await room.click(room.bob, "Play level 3"))
    await room.click(room.ann, "Play level 3")
    assert "Express · Level 3" in text(room.table)
    await room.press(
        room.ann, ".*[Rr]esign", answer(await room.slash(room.ann, "patchwork resign"))
    )
    await room.slash(room.ann, "patchwork solo", level="3")
    await room.press(
        room.ann, ".*[Rr]esign", answer(await room.slash(room.ann, "patchwork resign"))
    )
    assert "Level 3: 0 won, 2 lost" in await room.stats(room.ann)


@pytest.mark.parametrize("level", ["1", "4", "5"])
async def test_while_the_search_compiles_novices_play_and_the_others_say_why_not(
    room, level, monkeypatch
):
    async def busy(*_):
        raise LineFull

    monkeypatch.setattr(Workers, "compiling", True)
    monkeypatch.setattr(Workers, "run", busy)
    await room.slash(room.ann, "patchwork solo", level=level)
    await room.play_until(lambda game: game.computer_to_move or len(game.history.effects) > 4)
    assert (await room.game()).computer_to_move == (level == "5")
    assert ("still setting itself up" in text(room.table)) == (level == "5")


async def test_challenging_the_bot_starts_at_once_and_takebacks_are_free(room):
    await room.slash(room.admin, "patchwork-admin set", takebacks=False)
    me = UserHandle(room.env, room.env.backend.bot_user)
    await room.slash(room.ann, "patchwork challenge", opponent=me, first="me")
    start = (await room.game()).position
    await room.slash(room.ann, "pass")
    assert [effect.seat for effect in (await room.game()).history.effects][:2] == [0, 1]
    await room.click(room.ann, "Undo")
    assert (await room.game()).position == start


async def test_a_move_that_the_computer_owed_is_made_after_a_restart(room):
    async def busy(game):
        raise LineFull

    await room.slash(room.ann, "patchwork solo")
    room.app.runtime.computer.move = busy
    await room.play_until(lambda game: game.computer_to_move)
    assert "is thinking" in text(room.table)
    await room.restart(down_for=60)
    assert (await room.game()).mover == room.ann.id and "to move" in text(room.table)


@pytest.mark.parametrize("text_mode", [False, True])
async def test_a_hint_names_a_move_with_its_figures_and_can_be_followed(room, text_mode):
    await room.slash(room.ann, "patchwork settings", text_mode=text_mode)
    await room.slash(room.ann, "patchwork solo", variant="express")
    while "Preview it" not in buttons(hint := answer(await room.click(room.ann, "Hint"))):
        assert "**Pass.**" in text(hint)
        await room.click(room.ann, "Pass", hint)
    advice = text(hint)
    assert "%" not in advice
    await room.click(room.ann, "Preview it", hint)
    ghost = (await room.game()).turn.preview.ghost
    assert f"on {spell(ghost)}." in advice
    assert "not a player" in said(await room.send_control(room.bob, "pw:hint:1"))


async def test_no_engine_help_reaches_a_live_game_between_people(room):
    await room.start()
    assert "Hint" not in buttons(room.table) | buttons(answer(await room.click(room.ann, "More")))
    assert "against the computer" in said(await room.send_control(room.ann, "pw:hint:1"))
    assert "isn't over" in said(await room.slash(room.ann, "patchwork review", game=1))


def test_the_level_option_lists_each_level_once_and_a_stored_name_reads_as_its_number():
    option = solo.get_parameter("level")
    assert [choice.value for choice in option.choices] == ["matched", *map(str, range(1, 11))]
    assert f"{DEFAULT_LEVEL} if left out" in option.description
    assert [names.level(name) for name in NAMED] == ["Level 1", "Level 3", "Level 7", "Level 10"]
