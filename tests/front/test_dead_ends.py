"""No screen leads nowhere, hides what has happened, or says what is not so."""

from dataclasses import replace

import pytest

from bot.features.coach.controls import OpenPuzzle
from bot.features.coach.rules import Review, ReviewedGame, SourceKind
from bot.features.coach.service.reviews import Reviews
from bot.features.planning.rules import Plan, Planned
from bot.features.ratings.controls import Box, ShowLeaderboard, ShowQueueLeaderboard
from bot.front import running
from bot.front.pages.controls import FirstSoloGame
from bot.game.model.history import History
from bot.game.model.terms import QUEUE_POOL, Scope
from engine.moves import Pass
from engine.search.answers import Assessment, Option
from engine.shapes import orientations
from engine.squares import parse
from tests.support.daily_room import next_day, opened, tap
from tests.support.planning_room import board, lay
from tests.support.positions import buy, game_where, opening, random_game
from tests.support.ratings_room import leaderboard
from tests.support.room import alt, answer, buttons, ghost_of, menus, said, text

# An L of three (cost 1, time 3), a domino (2, 1), and a patch with income (3, 2, income 1).
OPENING = opening(2, 1, 6)
SKIPS_THE_L = buy(1, "a1 b1")


class TestAPatchThatIsPassedOver:
    @pytest.fixture
    async def room(self, room):
        await room.start_at(OPENING)
        return room

    @pytest.mark.parametrize("planner", ["bob", "ann"])
    async def test_it_leaves_the_plan_with_one_notice_and_frees_its_squares(self, room, planner):
        who = getattr(room, planner)
        panel = await board(room, who)
        await lay(room, who, panel, 1, "h8 i8 h9")
        await room.type_move(SKIPS_THE_L)
        await room.restart()
        await room.click(who, "Refresh", panel)
        assert "Passed over: a patch of your plan (cost 1, time 3, income 0)" in text(panel)
        assert "Patch 32 →" not in text(panel)
        assert "lies on" not in alt(panel)
        await room.click(who, "Refresh", panel)
        assert "Passed over" not in text(panel)

    async def test_the_rest_of_the_plan_stays(self, room):
        panel = await board(room, room.bob)
        await lay(room, room.bob, panel, 1)
        await lay(room, room.bob, panel, 3)
        await room.type_move(SKIPS_THE_L)
        await room.click(room.bob, "Refresh", panel)
        assert alt(panel).count("lies on") == 1
        assert "Patch 1 lies on" in alt(panel)

    async def test_it_can_be_planned_for_its_next_time_round(self, room):
        await room.type_move(SKIPS_THE_L)
        panel = await board(room, room.ann)
        for _ in range(3):
            await room.click(room.ann, "Later", panel)
        await lay(room, room.ann, panel, 32)
        await room.type_move(Pass())
        assert "Patch 32 lies on" in alt(await board(room, room.ann))

    async def test_it_stays_planned_if_the_move_is_taken_back_unseen(self, room):
        await lay(room, room.bob, await board(room, room.bob), 1)
        await room.type_move(SKIPS_THE_L)
        await room.more(room.ann, "Undo")
        await room.click(room.bob, "Allow")
        panel = await board(room, room.bob)
        assert "Patch 1 lies on" in alt(panel)
        assert "Passed over" not in text(panel)

    @pytest.mark.parametrize("label", ["➡️", "Keep"])
    async def test_whoever_has_it_in_hand_is_told(self, room, label):
        panel = await room.press(room.bob, "1", await board(room, room.bob))
        await room.type_move(SKIPS_THE_L)
        await room.click(room.bob, label, panel)
        assert "Passed over: a recent move skipped that patch, so it is now patch 32" in text(panel)

    async def test_keeping_it_again_does_not_call_its_squares_free(self, room):
        panel = await board(room, room.bob)
        await lay(room, room.bob, panel, 1)
        await room.click(room.bob, "1", panel)
        await room.type_move(SKIPS_THE_L)
        await room.click(room.bob, "Keep", panel)
        assert text(panel).count("Passed over") == 1
        assert "are free" not in text(panel)


def test_a_patch_that_has_come_round_to_the_offer_again_stays_planned():
    history = History.starting(OPENING).then(SKIPS_THE_L)
    planned = (Planned(2, parse("h8 i8 h9")),)
    come_round = replace(history, position=replace(history.position, circle=(6, 3, 2, 4)))
    assert Plan.carried_to(history, 1, planned).passed_over == (2,)
    assert Plan.carried_to(come_round, 1, planned).squares_of(2)


async def test_a_plan_says_how_many_buttons_are_missing_and_never_counts_a_debt(room):
    await room.start_at(opening(2, 1, 6, 3))
    panel = answer(await room.click(room.bob, "Try"))
    for number in (1, 2, 3, 4):
        await lay(room, room.bob, panel, number)
    assert text(panel).splitlines()[2:5] == [
        "-# Patch 2 → 2 buttons, space 4, income 0",
        "-# Patch 3 → ⚠️ 1 button short, space 6, income 1",
        "-# Patch 4 → ⚠️ 1 button short, space 8, income 1",
    ]


async def test_a_plan_cannot_be_played_in_a_pause(room):
    await room.start_at(OPENING)
    panel = await board(room, room.ann)
    await lay(room, room.ann, panel, 1)
    assert "Play patch 1 now" in buttons(panel)
    await room.more(room.ann, "Pause")
    await room.click(room.bob, "Allow")
    await room.click(room.ann, "Refresh", panel)
    assert "Play patch 1 now" not in buttons(panel)
    assert "paused" in text(panel)


def screen(message):
    """Name the question that a message asks, or else what stands in its place."""
    for question in ("way round", "column", "row"):
        if f"Which {question}?" in text(message):
            return question
    return "arrows" if "Next fit" in buttons(message) else "no patch"


async def walk(room, who, labels, panel=None):
    """Tap each label, and return the screens that follow."""
    screens = []
    for label in labels:
        await room.env.advance_time(1)
        await room.click(who, label, panel)
        screens.append(screen(panel or room.table))
    return screens


THERE_AND_BACK = ["2", "c", "Back", "Back", "Back"]
SCREENS_PASSED = ["way round", "column", "row", "column", "way round"]


class TestBackOnAKeypad:
    async def test_without_suggestions_it_retraces_the_questions_to_the_table(self, room):
        await room.start_at(OPENING, suggestions=False)
        screens = await walk(room, room.ann, ["Buy 1", "2", "c"])
        ghost = ghost_of(room.table)
        await room.restart()
        await room.slash(room.cat, "board")
        screens += await walk(room, room.ann, ["Back", "Back"])
        assert ghost_of(room.table) == ghost
        screens += await walk(room, room.ann, ["Back"])
        assert screens == [*SCREENS_PASSED, "no patch"]

    @pytest.mark.parametrize(("suggestions", "to_arrows"), [(True, []), (False, ["1", "e", "5"])])
    async def test_after_pick_spot_it_retraces_them_to_the_arrows(
        self, room, suggestions, to_arrows
    ):
        await room.start_at(OPENING, suggestions=suggestions)
        await walk(room, room.ann, ["Buy 1", *to_arrows])
        screens = await walk(room, room.ann, ["Pick spot", "2", "c"])
        ghost = ghost_of(room.table)
        screens += await walk(room, room.ann, ["Back"] * 3)
        assert screens == [*SCREENS_PASSED, "arrows"]
        assert ghost_of(room.table) == ghost

    async def test_it_skips_the_question_that_a_symmetrical_patch_skipped(self, room):
        patches = OPENING.deal.variant.patches.values()
        plus = next(p for p in patches if p.id and p.cost <= 5 and len(orientations(p.shape)) == 1)
        await room.start_at(opening(plus.id), suggestions=False)
        screens = await walk(room, room.ann, ["Buy 1", "e", "Back", "Back"])
        assert screens == ["column", "row", "column", "no patch"]

    async def test_leather_cannot_be_put_back_so_its_first_question_has_none(self, room):
        game, index = game_where("express", lambda position, _: position.leather_owed)
        await room.start_at(game, index, suggestions=False)
        assert "Back" not in buttons(room.table)
        assert "More" in menus(room.table)[0]["placeholder"]
        assert await walk(room, await room.mover(), ["g", "Back"]) == ["row", "column"]

    async def test_on_the_planning_board_it_leads_to_the_plan(self, room):
        await room.start_at(OPENING, suggestions=False)
        panel = await board(room, room.bob)
        screens = await walk(room, room.bob, ["1", *THERE_AND_BACK], panel)
        assert screens == [*SCREENS_PASSED, "no patch"]
        assert "Your plan" in text(panel)

    async def test_in_a_puzzle_it_leads_to_the_choice_of_a_patch(self, room):
        await room.start_at(OPENING)
        await room.type_move(buy(2, "e5 f5 e6"))
        await room.more(room.ann, "Abort")
        subject = ReviewedGame.of_game(await room.game())
        best = Option(buy(2, "a1 b1 a2"), 0)
        misplaced = Assessment(*best, loss=3, placing=3, options=(best,))
        with room.env._bot_scope():
            await room.services.of(Reviews).save(Review(subject, [misplaced]))
        panel = answer(await room.send_control(room.ann, str(OpenPuzzle(SourceKind.PLAYED, 1, 1))))
        screens = await walk(room, room.ann, ["Buy 1", *THERE_AND_BACK], panel)
        assert screens == [*SCREENS_PASSED, "no patch"]
        assert "Buy 1" in buttons(panel)

    async def test_in_the_tutorial_it_leads_to_the_arrows(self, room):
        panel = answer(await room.send_control(room.ann, "pw:learn"))
        await walk(room, room.ann, ["Buy 3"], panel)
        screens = await walk(room, room.ann, ["Pick spot", *THERE_AND_BACK], panel)
        assert screens == [*SCREENS_PASSED, "arrows"]


@pytest.fixture
def refusals(monkeypatch):
    """Every refusal that the bot gives from now on."""
    given = []
    refuse = running._refuse

    async def noted(ctx, refusal):
        given.append(refusal)
        await refuse(ctx, refusal)

    monkeypatch.setattr(running, "_refuse", noted)
    return given


async def refused_on(room, refusals, who, panel):
    """Tap each button that a panel offers, and return the labels of those that are refused."""
    refused = []
    for label, control in buttons(panel).items():
        if not control.get("disabled"):
            await room.env.advance_time(20)
            refusals.clear()
            await room.send_control(who, control["custom_id"])
            refused += [label] * len(refusals)
    return refused


@pytest.mark.usefixtures("few_heartbeats")
class TestWhatIsOfferedIsNotRefused:
    async def test_todays_deal_offers_its_review_only_once_the_day_has_closed(self, room, refusals):
        await next_day(room, 1)
        result = await tap(room, room.ann, await opened(room, room.ann), choice="Pass.*")
        assert await refused_on(room, refusals, room.ann, result) == []
        frame = answer(await room.click(room.ann, "Replay", result))
        assert await refused_on(room, refusals, room.ann, frame) == []
        assert "open when its day closes" in said(await room.click(room.ann, "No review.", frame))
        await next_day(room)
        await room.click(room.ann, "Next", frame)
        assert {"Review", "Export", "Play from here"} <= set(buttons(frame))

    async def test_the_history_offers_no_record_of_todays_deal(self, room):
        await next_day(room, 1)
        await tap(room, room.ann, await opened(room, room.ann), choice="Pass.*")

        async def offered():
            stats = (await room.ann.user.slash("patchwork stats")).response
            history = await room.press(room.ann.user, "Past games", stats)
            return [label for label in buttons(history) if label.endswith(" 1")]

        assert await offered() == ["Replay 1"]
        await next_day(room)
        assert await offered() == ["Replay 1", "Export 1"]

    async def test_a_replay_offers_no_review_of_a_deal_that_is_being_played(self, room, refusals):
        game = random_game("express", 3)
        await room.start_at(game)
        await room.start_at(game, 4)
        frame = await room.replay(room.cat, 1)
        assert await refused_on(room, refusals, room.cat, frame) == []
        assert "Export" in buttons(frame)
        assert "still being played" in said(await room.click(room.cat, "No review.", frame))

    async def test_a_replay_offers_no_review_of_a_game_without_a_move(self, room, refusals):
        await room.start_at(OPENING)
        await room.more(room.ann, "Abort")
        frame = await room.replay(room.cat, 1)
        assert await refused_on(room, refusals, room.cat, frame) == []

    async def test_a_hint_in_a_pause_offers_no_move(self, room, refusals):
        await room.send_control(room.ann, str(FirstSoloGame()))
        await room.more(room.ann, "Pause")
        hint = answer(await room.click(room.ann, "Hint"))
        assert await refused_on(room, refusals, room.ann, hint) == []
        assert "paused" in text(hint)

    async def test_more_offers_no_undo_in_a_pause(self, room):
        async def can_undo(who):
            return not buttons(answer(await room.click(who, "More")))["Undo"]["disabled"]

        await room.start_at(OPENING)
        await room.type_move(Pass())
        assert await can_undo(room.ann)
        await room.more(room.ann, "Pause")
        await room.click(room.bob, "Allow")
        assert not await can_undo(room.ann)


class TestALeaderboardWithOnlyExpressGames:
    @pytest.fixture(params=[False, True], ids=["server", "queue"])
    async def queue(self, room, request, monkeypatch):
        if request.param:
            scope = replace(Scope.of_server(room.guild.id), pool=QUEUE_POOL)
            monkeypatch.setattr(Scope, "of_server", lambda _: scope)
        await room.start_at(random_game("express", 1))
        return request.param

    async def test_it_shows_them_when_no_variant_is_named(self, room, queue):
        shown = text(await leaderboard(room, queue=queue))
        assert "eaderboard: Express" in shown
        assert "1 game" in shown

    async def test_the_classic_one_says_so_and_leads_to_them(self, room, queue):
        shown = await leaderboard(room, queue=queue, variant="classic")
        assert "Nobody has a rating in Classic yet" in text(shown)
        await room.click(room.cat, "Express", shown)
        assert "1 game" in text(shown)

    async def test_a_page_that_has_emptied_leads_to_the_first(self, room, queue):
        kind = ShowQueueLeaderboard if queue else ShowLeaderboard
        await room.send_control(room.cat, str(kind(Box.EXPRESS, 3)))
        assert "**1.**" in str(room.env.http_requests[-1].json)


@pytest.mark.usefixtures("few_heartbeats")
async def test_stats_that_are_empty_after_a_daily_deal_say_why(room):
    await tap(room, room.ann, await opened(room, room.ann), choice="Pass.*")
    in_the_server = answer(await room.slash(room.ann, "patchwork stats"))
    outside = (await room.ann.user.slash("patchwork stats")).response
    for stats in (in_the_server, outside):
        assert "Daily deals" in text(stats)


@pytest.mark.parametrize("since", [[], [Pass()]])
async def test_a_takeback_names_the_move_that_play_went_back_to(room, since):
    await room.start_at(OPENING)
    for move in (Pass(), Pass(), *since):
        await room.type_move(move)
    await room.more(room.bob, "Undo")
    await room.click(room.ann, "Allow")
    assert "bob took back everything from move 2 on." in text(room.table)
