"""The table tells every move that a player has missed."""

import re
from dataclasses import replace

import pytest

from bot.front.pages import table
from bot.front.pages.decorations import Decorations
from bot.game.model.game import Game
from bot.game.model.playable_time import Now
from bot.game.model.posts import Place, posts_for
from bot.game.model.seats import Person
from bot.game.model.settings import Preferences
from bot.game.model.terms import Origin, OriginKind, Scope, Terms
from bot.game.words import story
from engine import variants
from engine.moves import Pass
from engine.squares import parse
from tests.support.positions import game_where, random_game
from tests.support.room import buttons, text

SQUARES = re.compile(r"\b[a-i][1-9] [a-i][1-9]\b")
NOW = Now(0, 0)
TABLE = posts_for(Place(1, 1))[0]


def states(record):
    """The game after each decision, with forced passes played as the bot plays them."""
    origin, preferences = Origin(OriginKind.CHALLENGE, 0, 0), [Preferences()] * 2
    game = Game.new(Terms(), (Person(1), Person(2)), record.deal, origin, Scope.of_server(1))
    game = game.turn_begun(None, preferences, NOW)
    while game.live:
        yield game
        move = record.moves[len(game.history.effects)]
        game = game.played(move, NOW).turn_begun(game, preferences, NOW)
    yield game


@pytest.mark.slow
@pytest.mark.parametrize("variant", variants.NAMES)
def test_every_move_since_either_players_last_is_told_in_a_line_without_lists(variant):
    for seed in range(25):
        for game in states(random_game(variant, seed)):
            lines, effects = story.news(game).splitlines(), game.history.effects
            for seat in (0, 1):
                missed = range(game.history.last_decision(seat) or 0, len(effects))
                told = [f"-# {story.move_told(game, index)}" for index in missed]
                assert lines[len(lines) - len(told) :] == told
            assert not SQUARES.search("\n".join(lines))


def test_the_patches_that_are_told_are_those_that_are_marked():
    for game in states(random_game("classic", 4)):
        if game.live and not game.turn.preview:
            [picture] = table.page(game, NOW, False, TABLE, Decorations()).body().files
            news = game.history.effects[game.history.news_from :]
            marked = [parse(found) for found in re.findall(r"newly covered: ([^.]+)", picture.alt)]
            sewn = [
                sum(e.move.squares for e in news if e.seat == seat and e.move != Pass())
                for seat in (0, 1)
            ]
            assert marked == [squares for squares in sewn if squares]


def test_a_table_in_words_keeps_within_discords_limit_however_much_was_missed():
    game = [each for each in states(random_game("classic", 4)) if each.live][-1]
    unattended = replace(game.history, automatic=(True,) * len(game.history.effects))
    longest = replace(game, history=unattended, seats=(Person(10**18), Person(10**18 + 1)))
    parts = table.page(longest, NOW, True, TABLE, Decorations()).body().fields["components"]
    words = "".join(part.get("content", "") for part in parts)
    assert "earlier moves are in the log" in words and len(words) < 3600


async def test_a_pass_with_income_has_one_number(room):
    game, index = game_where(
        "classic", lambda p, e: e.move == Pass() and e.income and not p.must_pass
    )
    await room.start_at(game, index)
    before, seat = game.positions()[index], game.positions()[index].mover
    gain = before.play(Pass()).players[seat].buttons - before.players[seat].buttons
    assert f"Pass +{gain}" in buttons(room.table)
    await room.click(await room.mover(), "Pass.*")
    assert f", for {gain} buttons" in text(room.table)


async def test_the_result_tells_the_last_moves(room):
    await room.start_at(random_game("express", 2))
    game = await room.game()
    assert text(room.table).count("\n-# 🔶") + text(room.table).count("\n-# 🔵") >= 2
    assert story.move_told(game, len(game.history.effects) - 1) in text(room.table)


async def test_in_text_mode_the_results_last_moves_name_their_players(room):
    await room.slash(room.ann, "patchwork settings", text_mode=True)
    await room.start_at(random_game("express", 2))
    assert re.search(r"\n[🔶🔵] (ann|bob) (paid|passed|had to pass|sewed)", text(room.table))
