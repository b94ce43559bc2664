"""Head starts: given by hand, chosen by Even it out, and matched against the computer."""

from dataclasses import replace
from random import Random

import pytest

from bot.features.challenges import rules
from bot.features.challenges.rules import Meeting
from bot.features.challenges.service import Challenges, Proposal
from bot.game.model.seats import Computer, Open
from bot.game.services.venue import Venue
from engine import variants
from engine.position import MOST_HANDICAP
from engine.search.coach import assess
from tests.support.club import ANN, BOB, CAT, at, by
from tests.support.idle_games import GAME
from tests.support.room import alt, buttons, said, text

CLASSIC, EXPRESS = variants.load("classic"), variants.load("express")
END = GAME.positions()[-1]
BEHIND = END.score(1) - END.score(0)  # the first player, Ann


async def test_a_head_start_shows_counts_and_is_kept_by_a_rematch(room):
    points = BEHIND + 3
    await room.start_at(GAME, 4, handicap="me", points=points)
    assert f"unrated · head start: 🔶 +{points}" in text(room.table)
    assert f"a head start of {points} points" in alt(room.table)
    while (game := await room.game()).live:
        await room.type_move(GAME.moves[len(game.history.effects)])
    result = text(room.table)
    assert "ann wins** by 3 points" in result and f"+ {points} head start" in result
    assert "rating" not in result and (await room.exported()).deal.handicap == points
    assert f"best {END.score(0)}".replace("-", "−") in await room.stats(room.ann)
    lesson = said(await room.click(room.ann, "Review"))
    assert "You won by 3 points" in lesson and f"Head start\xa0+{points}" in lesson
    await room.click(room.bob, "Rematch")
    assert f"head start: ann +{points}" in text(room.table)
    await room.click(room.ann, "Accept")
    game = await room.game()
    assert game.position.head_start(game.seat_of(room.ann.id)) == points and game.seat_of(
        room.ann.id
    )


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"points": 7}, "head start: bob +7"),
        ({"handicap": "opponent"}, "head start: bob +10"),
        ({"handicap": "even", "first": "me"}, "evened out: bob +2"),
        ({"handicap": "even", "points": 5}, "chooses the points itself"),
        ({"points": 5, "rated": True}, "is unrated. Leave out"),
    ],
)
async def test_a_challenge_says_who_gets_what(room, options, told):
    result = await room.slash(room.ann, "patchwork challenge", opponent=room.bob, **options)
    assert told in (text(room.table) if room.posts() else said(result))


async def test_home_offers_both_and_remembers_them(room):
    home = await room.whole_home(room.cat)
    await room.fill_in(room.cat, "Change terms", home, level=["matched"], options=["evened"])
    assert "evened out" in text(home)
    await room.click(room.cat, r"Computer \(matched\)", home)
    await room.slash(room.cat, "patchwork challenge", opponent=room.ann, handicap="even")
    await room.click(room.ann, "Accept")
    again = await room.whole_home(room.cat)
    assert "evened out" in text(again) and "Computer (matched)" in buttons(again)


async def evened(club, opponent, seat=0, user=ANN):
    proposal = Proposal(opponent, "express", seat=seat, evened=True)
    game = await club.do(club.services.of(Challenges).challenge(by(user), Venue(), proposal))
    return game if game.started else await accepted(club, game)


async def accepted(club, game, user=BOB):
    return await club.do(club.services.of(Challenges).accept(at(game, user), Venue()))


async def test_even_it_out_goes_by_ratings_and_then_moves_after_each_game(club):
    for _ in range(3):
        game = await club.both_move(await club.start(first=ANN, second=CAT, variant="express"))
        await club.do(club.services.requests.resign(at(game, CAT)))
    game = await evened(club, Open())  # to anyone, so it is chosen when Bob accepts
    by_ratings = game.position.head_start(1)
    assert by_ratings > 2 and not game.terms.rated
    await club.restart(0)
    assert (await club.stored(game.id)).position.head_start(1) == by_ratings
    given = [by_ratings]
    for _ in range(3):
        await club.do(club.services.requests.resign(at(await club.both_move(game), BOB)))
        asked = await club.do(club.services.of(Challenges).rematch(at(game, ANN), Venue()))
        game = await accepted(club, asked)
        given.append(game.position.head_start(game.seat_of(BOB)))
    assert game.terms.evened and given == sorted({*given})


async def test_a_matched_computer_follows_its_player(club):
    game, levels = await evened(club, Computer("matched")), []
    for _ in range(2):
        levels.append(game.level)
        await club.do(club.services.requests.resign(at(game, ANN)))
        game = await club.do(club.services.of(Challenges).rematch(at(game, ANN), Venue()))
    assert [*levels, game.level] == ["2", "1", "1"] and game.terms.evened
    assert game.position.head_start(game.seat_of(ANN)) > 3


def test_the_first_move_is_paid_for_and_the_two_seats_mirror_each_other():
    assert [rules.between([], 0, CLASSIC, seat) for seat in (0, 1)] == [-2, 2]
    random = Random(1)
    for _ in range(50):
        mine = [Meeting(random.randint(-40, 40), random.randrange(2), "classic") for _ in range(5)]
        theirs = [Meeting(-each.margin, 1 - each.seat, each.edition) for each in mine]
        assert rules.between(mine, 3, CLASSIC, 0) == -rules.between(theirs, -3, CLASSIC, 1)
    assert rules.between([Meeting(-999, 0, "classic")], 0, CLASSIC, 0) == MOST_HANDICAP


@pytest.mark.parametrize("level", range(1, 11))
def test_someone_who_draws_with_a_level_is_matched_with_it(level):
    drawn = [Meeting(0, number % 2, "express", level) for number in range(12)]
    found, head_start = rules.against_computer(drawn, EXPRESS, 0)
    assert found == level and abs(head_start) <= 1
    ahead = [each._replace(margin=15) for each in drawn]
    found, head_start = rules.against_computer(ahead, EXPRESS, 0)
    assert found > level or (level == 10 and head_start <= -14)


def test_the_review_counts_the_head_start_and_judges_alike():
    position, move = GAME.positions()[6], GAME.moves[6]
    plain, given = (assess(replace(position, handicap=n), move, 0.002) for n in (0, 12))
    assert given.loss == plain.loss
    assert given.margin == pytest.approx(plain.margin + (-12 if position.mover else 12))
