import shlex
import sys
from pathlib import Path

import pytest

from benchmarks import arena
from engine import records

pytestmark = pytest.mark.slow

PYTHON = shlex.quote(sys.executable)
GREEDY = f"{PYTHON} -m benchmarks.greedy"


@pytest.fixture(autouse=True)
def in_the_project(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])


def script(code):
    return f"{PYTHON} -u -c {shlex.quote(code)}"


def answering(line):
    return script(f"import sys\nfor text in sys.stdin:\n if text == 'go\\n': print({line!r})")


def test_a_player_against_itself_splits_each_deal(tmp_path, capsys):
    path = tmp_path / "games.txt"
    options = ["--games", "4", "--variant", "express", "--seed", "1", "--records", str(path)]
    assert arena.main([GREEDY, GREEDY, *options]) == 0
    output = capsys.readouterr().out
    assert "won 2 of 4" in output and "mean margin +0.0" in output
    games = list(records.read(path.read_text()))
    assert games[0].deal == games[1].deal != games[2].deal
    assert all(game.positions()[-1].finished for game in games)


def test_wins_go_to_the_command_and_not_to_the_seat(capsys):
    idle = script(
        "import sys; from benchmarks.greedy import *; from engine.moves import Pass\n"
        "def idle(p): return choose(p) if p.leather_owed else Pass()\n"
        "converse(lambda text: idle(position_in(text)), sys.stdin, sys.stdout)"
    )
    assert arena.main([GREEDY, idle, "--games", "2", "--variant", "express", "--seed", "1"]) == 0
    assert "won 2 of 2" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (answering("leather a1"), "no leather patch has been won"),
        (answering("resign"), "is not a move"),
        (script("pass"), "ended"),
        ("no-such-engine", "could not be started"),
    ],
)
def test_a_failing_command_is_named_with_the_cause(command, cause, capsys):
    assert arena.main([command, GREEDY, "--games", "2"]) == 1
    error = capsys.readouterr().err
    assert command in error and cause in error


def test_a_silent_command_is_stopped(capsys):
    silent = script("import sys; sys.stdin.read()")
    assert arena.main([silent, silent, "--games", "2", "--timeout", "0.1"]) == 1
    assert "took over 0.1 s" in capsys.readouterr().err


def test_the_interval_is_wilsons():
    assert arena.wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
