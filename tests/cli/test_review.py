import json
from dataclasses import replace

import pytest

from bot.cli import main
from engine.records import parse_move
from tests.engine.search.endings import forgetful, perfect
from tests.support.positions import random_game

GAME = random_game("express", 4)


@pytest.fixture
def review(tmp_path, capsys):
    def run(content, *flags):
        (tmp_path / "games.txt").write_bytes(content.encode("utf-16"))
        status = main(["review", str(tmp_path / "games.txt"), "--seconds", "0.002", *flags])
        return status, *capsys.readouterr()

    return run


def test_the_json_has_a_line_for_each_game_and_exact_losses_at_the_end(review):
    unfinished, empty = replace(GAME, moves=GAME.moves[:2]), replace(GAME, moves=())
    status, out, _ = review(f"{GAME}{unfinished}pass a1\n{unfinished}{empty}", "--json")
    whole, illegal, short, none = map(json.loads, out.splitlines())
    assert (status, illegal["illegal_move"], none) == (1, 3, {"moves": []})
    assert short["moves"] == whole["moves"][:2]
    steps = list(zip(whole["moves"], GAME.positions(), GAME.moves, strict=False))
    assert len(steps) == len(GAME.moves)
    for number, (told, position, played) in enumerate(steps, 1):
        assert list(told) == ["number", "player", "played", "best", "loss"]
        assert (told["number"], told["player"]) == (number, position.mover + 1)
        assert told["played"] == str(played) and told["loss"] >= 0
        position.play(parse_move(told["best"]))
    for told, position, played in steps[-3:]:
        best, actual = (
            round(perfect(forgetful(each))) for each in (position, position.play(played))
        )
        assert told["loss"] == abs(best - actual)


def test_in_words_it_gives_each_players_mistakes_the_worst_first(review):
    status, out, _ = review(str(GAME))
    first = out.split("Player 2")[0]
    losses = [float(line.split()[2][:-1]) for line in first.splitlines() if "  Move " in line]
    assert status == 0 and len(losses) > 2 and losses == sorted(losses, reverse=True)
    end = GAME.positions()[-1]
    assert f"Player 1: margin {end.score(0) - end.score(1):+} (income" in first
    assert "Costliest habit: " in first and "Better: " in first


def test_a_file_that_is_no_record_is_told_so(review):
    status, out, err = review("hello")
    assert (status, out) == (2, "") and "it holds no game" in err
