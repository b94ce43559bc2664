import pytest
from simcord.builders import UserHandle

from bot.model.refusals import Refusal, Why
from engine.ghost import marked
from engine.squares import spell
from tests.front.room import answer, buttons, said, text
from tests.positions import random_game


@pytest.mark.parametrize(
    ("level", "variant"),
    [("beginner", "classic-2014"), ("expert", "express"), ("casual", "classic")],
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
    stats = said(await room.slash(room.ann, "patchwork stats"))
    assert f"{level.title()}: {int(won)} won, {1 - won} lost" in stats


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
        raise Refusal(Why.LINE_FULL)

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
        assert "**Pass.** It earns" in text(hint)
        await room.click(room.ann, "Pass", hint)
    advice = text(hint)
    assert "for its squares" in advice and "% to win" in advice
    await room.click(room.ann, "Preview it", hint)
    ghost = (await room.game()).turn.preview.ghost
    assert (f"on {spell(ghost)}." if text_mode else f"at {spell(marked(ghost))}.") in advice
    assert "not a player" in said(await room.slash(room.bob, "patchwork hint"))


async def test_no_engine_help_reaches_a_live_game_between_people(room):
    await room.start()
    assert "against the computer" in said(await room.slash(room.ann, "patchwork hint"))
    assert "against the computer" in said(await room.send_control(room.ann, "pw:hint:1"))
    assert "isn't over" in said(await room.slash(room.ann, "patchwork review", game=1))


async def test_a_review_shows_progress_and_the_costliest_decisions_and_is_stored(room):
    await room.start_at(random_game("express", 3))
    review = answer(await room.click(room.cat, "Review"))
    assert any("Reviewing the game" in str(request.json) for request in room.env.http_requests)
    _, *players = text(review).split("costliest decisions")
    # Which decisions a search this short blames depends on the machine.
    assert len(players) == 2 and 1 <= max(part.count("Better, right:") for part in players) <= 3
    assert len(review.attachments) == 1 + text(review).count("Better, right:")
    await room.restart()
    assert said(await room.slash(room.ann, "patchwork review")) == text(review)
    assert [worker.pid for worker in room.app.runtime.workers.all] == [None]
