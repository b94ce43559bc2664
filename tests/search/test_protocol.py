import subprocess
import sys
from io import StringIO
from pathlib import Path
from random import Random

import pytest

from benchmarks import greedy
from engine import variants
from engine.position import Deal
from engine.records import Record, parse_move
from engine.search.protocol import Allowance, serve

DEAL = Deal.shuffled(variants.load("express"), Random(1))


def answers(text, level="strong"):
    output = StringIO()
    status = serve(level, 0.01, StringIO(text), output)
    return status, output.getvalue().splitlines()


def whole_game():
    position, moves = DEAL.start(), []
    while not position.finished:
        moves.append(greedy.choose(position))
        position = position.play(moves[-1])
    return Record(DEAL, tuple(moves))


def test_each_go_is_answered_by_one_legal_move():
    game = whole_game()
    text = "".join(f"{Record(DEAL, game.moves[:n])} GO \r\n" for n in range(len(game.moves)))
    status, lines = answers(text + "\n# the end\n")
    assert status == 0
    for position, line in zip(game.positions()[:-1], lines, strict=True):
        assert parse_move(line) in set(position.legal_moves())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it holds no game"),
        ("variant: chess\n", "line 1: there is no variant 'chess'"),
        (f"{Record(DEAL)}leather a1\n", "line 4: no leather patch has been won"),
        (f"{Record(DEAL)}{Record(DEAL)}", "several games"),
        (str(whole_game()), "the game is already over"),
    ],
)
def test_a_bad_record_gets_an_error_line_and_the_next_is_still_answered(text, cause):
    status, (error, move) = answers(f"{text}go\n{Record(DEAL)}go\n")
    assert status == 1
    assert error.startswith("error: ") and cause in error
    assert parse_move(move) in set(DEAL.start().legal_moves())


def test_a_forgotten_go_is_pointed_out():
    status, [error] = answers(str(Record(DEAL)))
    assert status == 1 and "'go'" in error


@pytest.mark.parametrize(
    ("level", "seconds"), [("master", 1), ("expert", 0), ("expert", float("nan"))]
)
def test_bad_settings_are_refused(level, seconds, capsys):
    assert serve(level, seconds, StringIO(), StringIO()) == 2
    assert capsys.readouterr().err.startswith("error: ")


def test_time_saved_on_forced_moves_is_spent_on_the_others():
    allowance, spent = Allowance(1.0), []
    for move in range(400):
        spent.append(0 if move % 4 == 0 else allowance.next())
        allowance.spend(spent[-1])
    assert sum(spent) / len(spent) == pytest.approx(1, rel=0.01)


def test_the_modules_that_the_bot_imports_leave_numba_alone():
    code = (
        "import sys, engine.search.answers, engine.search.protocol;"
        "print(sorted({'numba', 'numpy'} & set(sys.modules)))"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True) == "[]\n"
