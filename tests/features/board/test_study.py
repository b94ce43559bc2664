"""Studying an ended game or an attached record, as the server answers it."""

from dataclasses import replace

from bot.features.board.web.study.place import token
from bot.features.coach.controls import Analyse
from bot.features.coach.rules import SourceKind
from engine.moves import Buy, Pass
from engine.records import Record
from tests.support import greedy
from tests.support.board import text_of
from tests.support.idle_games import GAME, idle_game, review_of
from tests.support.room import answer, buttons, said, text

VARIANT = GAME.deal.variant


def line_of(*moves, variant=VARIANT):
    return "".join(token(variant, move) for move in moves)


async def link(room, who, kind=SourceKind.PLAYED, number=1, move=1):
    result = await room.send_control(who, str(Analyse(kind, number, move)))
    return buttons(answer(result))["Open board"]["url"]


async def studied(room, boards, who=None, **which):
    board = await boards.at(await link(room, who or room.ann, **which)).open()
    await settled(board)
    return board


async def settled(board):
    await board.until(lambda: board.state["study"]["final"] and board.state["study"]["margins"])
    return board.state["study"]


async def go(board, at, line="", **more):
    await board.do("study", place={"at": at, "line": line, **more})
    await board.until(lambda: "Thinking" not in told(board))
    return await settled(board)


def told(board):
    return text_of(board.state["study"]["told"])


async def test_the_chart_and_the_mistakes_are_the_reviews_which_it_makes_if_need_be(room, boards):
    await room.start_at(GAME)
    board = await studied(room, boards)
    review, study = await review_of(room), board.state["study"]
    assert study["margins"] == review.margins and study["mistakes"] == sorted(review.mistakes(0))
    assert len(study["marks"]) == sum(bool(each.loss) for each in review.assessments)
    worst = review.mistakes(0)[0]
    study = await go(board, worst)
    worths = [float(each["worth"].replace("−", "-")) for each in study["best"]]
    assert len(worths) >= 3 and worths == sorted(worths, reverse=True)
    [played] = (w for w, each in zip(worths, study["best"], strict=True) if each["blamed"])
    assert f"Played: a pass. It loses {round(round(worths[0] - played, 1))} points" in told(board)
    lesson = text_of((await board.do("lesson"))["panel"]["lines"])
    assert "You lost by" in lesson and "passing too much" in lesson
    assert "Analyse" in buttons(answer(await room.click(room.ann, "Review")))


async def test_either_side_moves_down_a_branch_and_each_move_has_the_price_on_show(room, boards):
    await room.start_at(GAME)
    board = await studied(room, boards)
    at = (await review_of(room)).mistakes(0)[0]
    study, line, movers = await go(board, at), "", set()
    for rank in (0, 0, -1, 0, -1, 0):
        best, chosen = study["best"][0], study["best"][rank]
        gap = float(best["worth"].replace("−", "-")) - float(chosen["worth"].replace("−", "-"))
        movers.add(board.state["me"])
        piece = chosen["piece"]
        line += "".join("0123456789abcdefghijklmnopqrstuvwxyz"[n] for n in piece or ()) or "pass"
        study = await go(board, at, line)
        assert (study["at"], study["line"]) == (at, line)
        assert ("Good move" if gap < 1.5 else f"That loses {round(round(gap, 1))} p") in told(board)
    assert movers == {0, 1}
    assert (await go(board, 0, line_of(*GAME.moves[:3])))["at"] == 3
    assert (await room.game()).history.record == GAME


async def test_a_link_opens_its_position_for_those_who_may_see_the_game(room, boards):
    await room.start_at(GAME)
    address = (await link(room, room.ann)).partition("?")[0]
    move = greedy.choose(GAME.positions()[0])
    other = Pass() if move == GAME.moves[0] else move
    stranger = await boards.at(f"{address}?at=0&line={line_of(other)}&utm=1").open()
    assert (await settled(stranger))["line"] == line_of(other) and stranger.state["moves"] == 1
    assert stranger.state["can"] == ["lesson"] and await stranger.refusal("play-on")
    for query in ("at=-1", "at=x", "line=zzzz", "line=abc", "at=999&line=pass"):
        lost = await boards.at(f"{address}?{query}").open()
        assert lost.state["study"]["at"] == 0 and lost.state["moves"] == 0
    for wrong in (address[:-1] + "8", address.replace("/1-", "/2-")):
        assert "can't open that game" in (await boards.at(wrong).open()).screen


async def test_a_live_game_and_a_private_one_are_not_to_be_studied(room, boards):
    await room.start()
    live = (await boards.link(room.ann)).replace("/game/", "/study/")
    board = await boards.at(live).open()
    assert not board.state and "can't open" not in board.screen
    alone = room.cat.user
    await alone.slash("patchwork solo")
    await alone.slash("pass")
    await room.press(alone, "Yes.*", answer(await alone.slash("patchwork resign")))
    own = await link(room, room.cat, number=2)
    assert (await boards.at(own).open()).state["study"]
    for cookie in ("", board.cookie):
        other = await boards.at(own.partition("#")[0], cookie=cookie).open()
        assert "can't open that game" in other.screen


async def test_a_record_is_studied_and_played_on_by_its_sender_alone(room, boards):
    await room.slash(room.ann, "patchwork review", record=("game.txt", str(GAME).encode()))
    address = await link(room, room.ann, SourceKind.UPLOADED, move=3)
    assert "can't open" in (await boards.at(address.partition("#")[0]).open()).screen
    assert "no longer have" in said(
        await room.send_control(room.bob, str(Analyse(SourceKind.UPLOADED, 1, 1)))
    )
    board = await boards.at(address).open()
    assert (await settled(board))["at"] == 2
    await board.go((await board.do("play-on"))["go"])
    assert board.state["moves"] >= 2 and board.state["choices"]
    await room.env.settle()
    assert "from move 3" in text(room.ann.user.dm_channel.history()[-1])


async def test_play_goes_on_from_a_branch_in_the_games_channel(room, boards):
    await room.start_at(GAME)
    board = await studied(room, boards, room.bob)
    at = (await review_of(room)).mistakes(0)[0]
    move = greedy.choose(GAME.positions()[at])
    await go(board, at, line_of(move))
    await board.do("play-on")
    await room.env.settle()
    game = await room.game()
    assert game.history.record.moves[: at + 1] == (*GAME.moves[:at], move)
    assert game.users == (None, room.bob.id) and game.level == "7"


async def test_solving_keeps_the_answer_back_and_counts_for_practice(room, boards):
    await room.start_at(GAME)
    board = await studied(room, boards)
    review = await review_of(room)
    first, second, third = review.puzzles(0)[:3]
    study = await go(board, first, solving=True)
    assert not study["best"] and "is better" not in told(board)
    assert (await go(board, first, line_of(review.assessments[first].best), solving=True))["right"]
    study = await go(board, second, line_of(GAME.moves[second]), solving=True)
    assert study["right"] is False and not board.state["choices"]
    assert f"move {third + 1}:" in said(await room.send_control(room.ann, "pw:practise"))


async def test_no_branch_leads_to_a_position_that_two_people_are_playing(room, boards):
    """The deals differ from the first patch on, and meet once both of those are bought."""
    ended = idle_game(5, variant="classic")
    variant, circle = ended.deal.variant, ended.deal.circle
    cheap = [patch for patch in circle if variant.patch(patch).cost <= 2][:3]
    rest = [patch for patch in circle if patch not in cheap]
    deals = [
        replace(ended.deal, circle=(*cheap, *rest)),
        replace(ended.deal, circle=(*cheap[::-1], *rest[:3], *rest[:2:-1])),
    ]

    def buying(deal):
        position, moves = deal.start(), []
        for patch in deal.circle[:3]:
            moves.append(Buy(patch, next(position.fits(variant.patch(patch)))))
            position = position.play(moves[-1])
        return moves

    await room.start_at(Record(deals[0], (Pass(),)))
    await room.more(room.ann, "Abort")
    board = await studied(room, boards, room.cat)
    line = line_of(*buying(deals[0]), variant=variant)
    assert (await go(board, 0, line))["best"]
    await room.start_at(Record(deals[1], tuple(buying(deals[1]))))
    assert (await go(board, 0, line[:4]))["best"]
    for beyond in ("", "pass"):
        place = {"at": 0, "line": line + beyond}
        assert "still being played" in await board.refusal("study", place=place)
    linked = boards.at(str(board.url.with_query(line=line).with_fragment(None)))
    assert (await linked.open()).state["moves"] == 0


async def test_a_deal_that_two_people_take_up_again_closes_its_study(room, boards):
    await room.start_at(GAME)
    board = await studied(room, boards, room.cat)
    await room.start_at(GAME, 4)
    assert "still being played" in await board.refusal("study", place={"at": 4})
    assert "still being played" in await board.refusal("play-on")
    await board.close()
    assert "still being played" in (await board.open()).screen and not board.state


async def test_a_line_that_the_rules_refuse_changes_nothing(room, boards):
    await room.start_at(GAME, 3)
    await room.press(room.ann, "Yes.*", answer(await room.slash(room.ann, "patchwork resign")))
    board = await studied(room, boards)
    for line in ("zzzz", "1z00", "1099", "0000", "pass" * 80):
        assert "went wrong" not in await board.refusal("study", place={"line": line})
    assert board.state["moves"] == 0
