"""A review as a player uses it: the summary, a mistake, its puzzle, and playing on."""

import re
from dataclasses import replace

import pytest

from bot.features.coach.controls import OpenPuzzle, PlayFrom, PuzzleAnswer, PuzzleFit, ReviewMove
from bot.features.coach.queries.reviews import ReviewQueries
from bot.features.coach.rules import Source, SourceKind
from bot.front.pages import controls
from bot.front.pages.controls import Adjustment
from engine.moves import Buy, Leather, Pass
from tests.support.positions import random_game
from tests.support.room import alt, answer, buttons, menus, said, text

GAME = random_game("express", 3)


async def stored(room):
    with room.env._bot_scope():
        game = await room.game()
        return await ReviewQueries(room.services.store.database, room.services.store.actions).load(
            Source(SourceKind.PLAYED, game.id)
        )


async def attach(room, who, data, **options):
    file = ("game.txt", data if isinstance(data, bytes) else str(data).encode())
    return await room.slash(who, "patchwork review", record=file, **options)


async def test_own_mistakes_come_first_with_progress_shown_and_the_review_is_stored(room):
    await room.start_at(GAME)
    summary = answer(await room.click(room.bob, "Review"))
    assert any("Reviewing the game" in str(request.json) for request in room.env.http_requests)
    summary = await room.press(room.bob, "All mistakes", summary)
    assert text(summary).index("bob** made") < text(summary).index("ann** made")
    assert "margin that Orange can expect" in alt(summary)
    found, movers = await stored(room), [position.mover for position in GAME.positions()]
    own = sorted(
        (i for i, each in enumerate(found) if movers[i] and each.loss), key=lambda i: -found[i].loss
    )
    assert [int(n) - 1 for n in re.findall(r"# Move (\d+)", text(summary))][:3] == own[:3]
    assert len(menus(summary)[0]["options"]) == sum(each.loss > 0 for each in found)
    page = await room.press(room.bob, "Try it again", summary)
    page = await room.press(room.bob, "Pass.*", page)
    page = await room.press(room.bob, "See why", page)
    assert f"**Move {own[0] + 1} of" in text(page) and " is better.**" in text(page)
    assert "Offer 1:" in alt(page) and "on space" in alt(page)
    page = await room.press(room.bob, "Next mistake", page)
    assert f"**Move {own[1] + 1} of" in text(page)
    page = await room.press(room.bob, "All mistakes", await room.press(room.bob, "Lesson", page))
    for label, move in (("Step through", 1), ("Next", 2), ("Next", 3), ("Back", 2)):
        assert f"**Move {move} of" in text(await room.press(room.bob, label, page))
    await room.restart()
    others = said(await room.slash(room.ann, "patchwork review"))
    assert f"You {'lost' if GAME.positions()[-1].winner else 'won'} by" in others
    assert [worker.pid for worker in room.app.runtime.workers.all] == [None]
    lost = sum(found[i].loss for i in own) / sum(
        position.mover and not position.must_pass for position in GAME.positions()[:-1]
    )
    stats = await room.stats(room.cat, player=room.bob)
    assert f"Express: **{lost:.1f}** a decision in 1 reviewed game" in stats


@pytest.mark.parametrize("kind", [Buy, Leather, Pass])
async def test_a_mistake_is_a_puzzle_whose_answer_is_priced(room, kind):
    game = random_game("classic", 3) if kind is Leather else GAME
    await room.start_at(game)
    await room.click(room.ann, "Review")
    found = await stored(room)
    index = next(i for i, each in enumerate(found) if each.loss and isinstance(each.best, kind))
    position, best = game.positions()[index], found[index].best
    panel = answer(
        await room.send_control(room.ann, str(OpenPuzzle(SourceKind.PLAYED, 1, index + 1)))
    )
    for move, verdict in (
        (game.moves[index], f"That loses {round(found[index].loss)} point"),
        (best, "Good move"),
    ):
        assert "what's best for" in text(panel) and "Better" not in text(panel)
        if isinstance(move, Buy):
            panel = await room.press(
                room.ann, f"Buy {position.circle.index(move.patch) + 1}", panel
            )
        if not isinstance(move, Pass):
            patch = position.variant.patch(getattr(move, "patch", 0))
            await room.pick_spot(room.ann, patch, move.squares, panel)
        panel = await room.press(room.ann, "Pass.*" if isinstance(move, Pass) else "Sew", panel)
        assert verdict in text(panel)
        panel = await room.press(room.ann, "Try it again", panel)
    assert (await room.game()).history.record == game and len(room.posts()) == 1


async def test_forged_puzzles_are_refused(room):
    await room.start_at(GAME)
    for control in (
        OpenPuzzle(SourceKind.PLAYED, 1, 0),
        ReviewMove(SourceKind.PLAYED, 1, 0, len(GAME.moves) + 1),
        PlayFrom(SourceKind.UPLOADED, 2**80, 1),
        PuzzleFit(SourceKind.PLAYED, 1, 1, 4, 0, Adjustment.NEXT, 0),
        PuzzleAnswer(SourceKind.PLAYED, 1, 1, 0, 1),
        PuzzleAnswer(SourceKind.PLAYED, 1, 1, 1, 2**88 - 1),
        controls.RematchAtLevel(1, 11),
    ):
        reply = answer(await room.send_control(room.ann, str(control)))
        assert not reply.attachments and "went wrong" not in text(reply)


async def test_play_goes_on_from_any_move_and_counts_for_no_record(room):
    await room.start_at(GAME)
    frame = await room.replay(room.bob, 1, move=9)
    await room.click(room.bob, "Play from here", frame)
    game = await room.game()
    assert game.history.record.moves[:9] == GAME.moves[:9] and game.users == (None, room.bob.id)
    assert "Level 7 · from move 10" in text(room.table)
    assert "💡" in said(await room.click(room.bob, "Hint"))
    await room.play_out()
    assert not re.search("Next, try|Play level", f"{text(room.table)} {[*buttons(room.table)]}")
    listed = await room.press(
        room.bob, "All mistakes", answer(await room.click(room.bob, "Review"))
    )
    assert min(map(int, re.findall(r"# Move (\d+)", text(listed)))) > 9
    stats = await room.stats(room.bob)
    assert "Against the computer" not in stats and "Points lost" not in stats


async def test_a_record_is_reviewed_as_people_save_it_and_for_its_sender_alone(room):
    mine = replace(GAME, headers={"players": f"7 {room.ann.id}"})
    saved = f"My game!\r\n```\r\n{str(mine).upper()}```\r\n".encode("utf-16")
    summary = answer(await attach(room, room.ann, saved))
    assert f"You {'won' if GAME.positions()[-1].winner else 'lost'} by" in text(summary)
    assert not {"Share", "Practise"} & {*buttons(summary)}
    theirs = buttons(summary)["See why"]["custom_id"]
    assert "no longer have that one" in said(await room.send_control(room.bob, theirs))
    await room.restart()
    page = await room.press(room.ann, "See why", summary)
    await room.click(room.ann, "Play from here", page)
    assert (await room.game()).history.deal == GAME.deal
    await room.press(room.ann, "Yes.*", answer(await room.slash(room.ann, "patchwork forget-me")))
    assert "no longer have that one" in said(await room.send_control(room.ann, theirs))


@pytest.mark.parametrize(
    ("data", "options", "told"),
    [
        (b"x" * 100_001, {}, "larger than 100 kB"),
        (b"\x89PNG\0\0\0\r", {}, "it is not text"),
        (b"hello", {}, "it holds no game"),
        (f"{replace(GAME, moves=())}@everyone **hi** a1", {}, "line 4: '@\u200beveryone \\*\\*hi"),
        (replace(GAME, moves=()), {}, "no moves"),
        (GAME, {"game": 2}, "its last is number 1"),
        (f"{GAME}{replace(GAME, moves=GAME.moves[:2])}", {"game": 2}, "game 2 of 2 in the file"),
    ],
    ids=range(7),
)
async def test_what_is_wrong_with_a_file_is_told(room, data, options, told):
    assert told in said(await attach(room, room.ann, data, **options))


async def test_nothing_gives_the_engines_view_of_a_deal_that_two_people_are_playing(room):
    await room.start_at(GAME)
    await room.click(room.ann, "Review")
    await room.send_control(room.cat, str(PlayFrom(SourceKind.PLAYED, 1, 1)))
    solo, room.channel = room.table, room.guild.create_text_channel("second-leg")
    await room.start_at(GAME, 4)
    exported, circle = await room.exported(), GAME.deal.circle
    swapped = (*circle[:4], *circle[:3:-1])
    disguised = replace(GAME, deal=replace(GAME.deal, circle=swapped), moves=GAME.moves[:1])
    for result in (
        await attach(room, room.cat, exported),
        await attach(room, room.ann, disguised),
        await room.slash(room.cat, "patchwork review", game=1),
        await room.click(room.cat, "Hint", solo),
        await room.send_control(room.ann, str(PlayFrom(SourceKind.PLAYED, 1, 3))),
        await room.send_control(room.ann, str(ReviewMove(SourceKind.PLAYED, 1, 0, 3))),
        await room.send_control(room.ann, str(PuzzleAnswer(SourceKind.PLAYED, 1, 1, 0, 0))),
    ):
        assert "still being played between two people" in said(result)
    await room.play_out()
    assert "An attached record" in said(await attach(room, room.cat, exported))
