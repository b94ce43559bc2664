import subprocess
import sys
from io import BytesIO, StringIO, TextIOWrapper
from pathlib import Path
from random import Random

import pytest

from engine import variants
from engine.position import Deal
from engine.records import MAX_BYTES, Record, parse_move
from engine.search.protocol import Allowance, converse, position_in, serve
from tests.support import greedy

DEAL = Deal.shuffled(variants.load("express"), Random(1))


def answers(text, level="7"):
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


def answers_to_bytes(data):
    """As on a terminal whose encodings are the least forgiving."""
    stdin, stdout = (TextIOWrapper(BytesIO(each), "ascii") for each in (data, b""))
    status = converse(lambda text: greedy.choose(position_in(text)), stdin, stdout)
    return status, stdout.buffer.getvalue().decode().splitlines()


NOTED = f"{Record(DEAL)}note: José\n"
FIRST_MOVE = str(greedy.choose(DEAL.start()))
ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"], ids=repr)
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_records_are_answered_however_they_were_saved(encoding, ending):
    record, go = (text.replace("\n", ending) for text in (NOTED, "go\n"))
    for data in (
        ((record + go) * 3).encode(encoding),
        ((record + go) * 3).strip().encode(encoding),
        (record + go).encode(encoding) * 3,
        (record.encode(encoding) + go.encode(encoding)) * 3,
        (record.encode(encoding) + b"go\n") * 3,
    ):
        assert answers_to_bytes(data) == (0, [FIRST_MOVE] * 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "shift-jis"])
def test_a_title_in_another_script_is_skipped(encoding):
    data = f"上、「名人戦」\n{Record(DEAL)}go\n".encode(encoding)
    assert answers_to_bytes(data * 2) == (0, [FIRST_MOVE] * 2)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ((b"#" * 99 + b"\n") * (MAX_BYTES // 40), "larger than 5 MB"),
        (b"x" * (2 * MAX_BYTES + 9) + b"\n", "larger than 5 MB"),
        (b"\x89PNG\0\0\0\0\x81\n", "not text"),
        (f"{Record(DEAL)}é\x1b[2J\n".encode(), "'??[2J' is not a move"),
    ],
    ids=["many lines", "one line", "binary", "unprintable"],
)
def test_what_is_no_record_gets_one_error_and_the_next_is_still_answered(data, cause):
    status, (error, move) = answers_to_bytes(data + f"go\n{NOTED}go\n".encode())
    assert (status, move) == (1, FIRST_MOVE) and cause in error


def test_too_much_is_refused_before_the_rest_is_read():
    source, read_by_then = BytesIO((b"#" * 999 + b"\n") * (MAX_BYTES // 500)), []

    class Output(StringIO):
        def flush(self):
            read_by_then.append(source.tell())

    assert converse(position_in, TextIOWrapper(source), Output()) == 1
    assert len(read_by_then) == 1 and read_by_then[0] < 1.1 * MAX_BYTES


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_input_may_arrive_a_byte_at_a_time(encoding):
    class Trickle(BytesIO):
        def read1(self, _):
            return self.read(1)

    data, output = (f"{NOTED}go\n" * 2).replace("\n", "\r\n").encode(encoding), StringIO()
    status = converse(
        lambda text: greedy.choose(position_in(text)), TextIOWrapper(Trickle(data)), output
    )
    assert (status, output.getvalue().splitlines()) == (0, [FIRST_MOVE] * 2)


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


@pytest.mark.slow
def test_the_modules_that_the_bot_imports_leave_numba_alone():
    code = (
        "import sys, engine.search.answers, engine.search.protocol;"
        "print(sorted({'numba', 'numpy'} & set(sys.modules)))"
    )
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True) == "[]\n"
