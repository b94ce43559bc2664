import json
import re
import unicodedata
from random import Random

import pytest
from PIL import Image

from bot.cli import main
from engine import records
from engine.records import read_one
from tests.support.positions import random_game
from tests.support.shared import shared

GAME = random_game("express", 4)
CLEAN = str(GAME)


@pytest.fixture
def replay(tmp_path, capsys):
    def run(content, *flags):
        file = tmp_path / "games.txt"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["replay", str(file), *flags])
        out, err = capsys.readouterr()
        return status, [json.loads(s) for s in out.splitlines()] if "--json" in flags else out, err

    return run


@pytest.mark.parametrize("name", ["course-games", "course-illegal", "engine-games"])
def test_it_agrees_with_other_engines(replay, name):
    expected = shared(f"games/{name}.expected.jsonl").read_text().splitlines()
    status, results, _ = replay(shared(f"games/{name}.txt").read_bytes(), "--json")
    assert status == ("illegal" in name)
    for ours, theirs in zip(results, map(json.loads, expected), strict=True):
        for seat, player in enumerate(theirs.pop("players", ())):
            assert player.items() <= ours["players"][seat].items()
        assert theirs.items() <= ours.items()


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.upper(),
        CLEAN.title(),
        re.sub(r"(\d) ", r"\1, ", CLEAN),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\u00a0 ").replace("\n", " \u200b\n\n  "),
        CLEAN.replace(":", " :"),
        f"Our game, Tuesday: a good one!\n==========\n\n{CLEAN}",
        f"Pass the thimble\n{CLEAN}",
        f"```text\n{CLEAN}```",
        f"```{CLEAN.strip()}```",
        f"Look at this\n```\n{CLEAN}```\nwhat a game!",
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("pass\n", "pass # nothing fits\n") + "# the end\nresult: close",
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        f"Zoë’s game\n{CLEAN}".encode("cp1252"),
        f"「名人戦」、\n{CLEAN}".encode("shift-jis"),
        CLEAN.encode("utf-8-sig") + "note: José".encode("cp1252"),
    ],
    ids=lambda saved: ascii(saved[:16]),
)
def test_a_record_as_people_save_it_reads_like_a_clean_one(replay, saved):
    assert replay(saved, "--json") == replay(CLEAN, "--json")


WESTERN = ["", "é", "Zoë’s game", "José – Müller", "€5 “cup” …", "ÑANDÚ ÆØÅ", "!!! *** ---" * 9]
WORLDWIDE = [
    *WESTERN,
    "「名人戦」、",
    "名人戦の第三局です" * 30,
    "Партия Ивана",
    "🧵 🎉",
    "한국어 기보",
]
TITLES = {
    **dict.fromkeys(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"], WORLDWIDE),
    "cp1252": WESTERN,
    "cp932": ["「名人戦」、", "表", "名人戦の第三局です"],
    "cp1251": ["Партия Ивана", "Ђ ђ Ѓ"],
    "cp1250": ["Łódź ťŤ"],
    "gbk": ["第一局比赛"],
}


def texts_with(titles, spaces):
    """Short and long records, each with a title, a note or a comment."""
    random, lines = Random(1), CLEAN.splitlines()
    for _ in range(100):
        game = "\n".join(lines[: random.choice([3, 4, 5, 9, None])])
        game = random.choice([game, game.upper(), f"{game}\n" * 12])
        game = game.replace(" ", random.choice(spaces))
        title = random.choice(titles)
        text = random.choice([f"{title}\n{game}", f"{game}\nnote: {title}", f"{game}\n# {title}\n"])
        yield text.replace("\n", random.choice(["\n", "\r\n", "\r"]))


@pytest.mark.parametrize("encoding", [*TITLES][:6])
def test_a_listed_encoding_is_read_letter_for_letter(encoding):
    for text in texts_with(TITLES[encoding], [" ", " ", ", ", "\t", "\u00a0"]):
        assert records.decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", [*TITLES][6:])
def test_another_code_page_keeps_the_moves(encoding):
    for text in texts_with(TITLES[encoding], [" ", ", ", "\t"]):
        lines = records.decode(text.encode(encoding)).splitlines()
        assert {*filter(str.isascii, text.splitlines())} <= {*lines}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_a_nul_byte_is_named_with_its_line(encoding):
    for at in range(0, len(CLEAN), 7):
        line = CLEAN.count("\n", 0, at) + 1
        for end in ("", "\n"):
            with pytest.raises(records.Unreadable, match=f"line {line} holds a NUL byte"):
                records.decode(f"{CLEAN[:at]}\0{CLEAN[at:]}{end}".encode(encoding))


def test_each_game_may_have_a_title_and_a_fence(replay):
    clean = replay(CLEAN * 2, "--json")
    assert replay(f"Game 1\n{CLEAN}\nGame 2\n{CLEAN}", "--json") == clean
    assert replay(f"Game 1\n{CLEAN}Game 2\n{CLEAN}", "--json") == clean
    assert replay(f"First\n```\n{CLEAN}```\nSecond\n```\n{CLEAN}```", "--json") == clean


def test_a_game_split_over_two_messages_is_one_game(replay):
    lines = CLEAN.splitlines()
    split = "\n".join(["```", *lines[:9], "```", "ann — Today at 12:01", "```", *lines[9:], "```"])
    assert replay(split, "--json") == replay(CLEAN, "--json")


HEAD = "".join(CLEAN.splitlines(keepends=True)[:3])


@pytest.mark.parametrize(
    ("text", "move", "cause"),
    [
        (HEAD + "pass\nsew 1 a1", 2, "line 5: 'sew 1 a1' is not a move"),
        (HEAD + "pass\n\npsas\n", 2, "line 6: 'psas' is not a move"),
        (HEAD + "pass\nhmm", 2, "line 5: 'hmm' is not a move"),
        (HEAD + "buy", 1, "line 4: 'buy' needs a patch id"),
        (HEAD + "buy 1 a1 h1", 1, "line 4: h1 is off the quilt"),
        (HEAD + "buy 1 a1 a-1", 1, "line 4: a-1 is off the quilt"),
        (HEAD + "buy 1 a1 a1", 1, "line 4: a1 is named twice"),
        (HEAD + "buy 1 a1-b1", 1, "line 4: '-b1' is not a square"),
        (HEAD + "pass 3", 1, "line 4: nothing may follow 'pass'"),
        (HEAD + "leather a1", 1, "line 4: no leather"),
        ("variant: chess", 0, "line 1: there is no variant 'chess'"),
        ("variant: express\nrevision: 9", 0, "no revision 9"),
        ("variant: express", 0, "line 1: this game needs a line 'circle:'"),
        (HEAD.replace(" 1\n", "\n", 1), 0, "line 2: the circle lacks patch 1"),
        (HEAD.replace(" 1\n", " 1 1\n", 1), 0, "line 2: patch 1 is in the circle twice"),
    ],
)
def test_a_bad_game_names_its_line_and_cause_and_stops_no_other(replay, text, move, cause):
    status, (bad, good), _ = replay(f"{text}\n{CLEAN}", "--json")
    assert (status, bad["illegal_move"], good["finished"]) == (1, move, True)
    assert cause in bad["error"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no game"),
        (b"pass\n" + CLEAN.encode(), "line 1: a game must start with"),
        (b"\x89PNG\0\0\0\0\x81", "not text"),
        (b"#" * (records.MAX_BYTES + 1), "larger than 5 MB"),
    ],
    ids=["empty", "headless", "binary", "huge"],
)
def test_an_unreadable_file_exits_with_2(replay, content, cause):
    status, out, err = replay(content)
    assert (status, out) == (2, "") and cause in err


@pytest.mark.parametrize(("start", "status"), [("note: a", 0), ("# a", 0), ("buy 1 a1", 1)])
def test_a_long_run_of_accents_is_never_sorted_whole(replay, monkeypatch, start, status):
    """Sorting them takes quadratic time."""
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    assert replay(HEAD + start + "\u0301" * 20_000 + "\u0316" * 20_000)[0] == status
    assert max(lengths) < 200


def test_a_long_note_keeps_its_accents():
    record = records.read_one(f"{HEAD}note: {'Zoë ' * 500}".replace("ë", "e\u0308"))
    assert record.headers["note"].split() == ["Zoë"] * 500


def test_a_missing_file_exits_with_2(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "none.txt")]) == 2
    assert "none.txt" in capsys.readouterr().err


def test_an_unfinished_game_has_scores_and_no_winner(replay):
    _, [result], _ = replay(HEAD + "pass", "--json")
    assert (result["finished"], result["winner"]) == (False, None)
    assert [player["score"] for player in result["players"]] == [6 - 98, 5 - 98]
    assert "unfinished, player 2 to move" in replay(HEAD + "pass")[1]


def test_it_writes_the_pictures_of_each_move(replay, tmp_path):
    status, out, _ = replay(CLEAN, "--pictures", str(tmp_path / "out"))
    assert status == 0 and f"player {GAME.positions()[-1].winner + 1} wins" in out
    files = sorted((tmp_path / "out").iterdir())
    assert len({file.name[:13] for file in files}) == len(GAME.moves) + 1
    assert Image.open(files[-1]).format == "PNG" and "result" in files[-1].name


def test_a_handicap_is_counted_and_can_turn_the_result(tmp_path, capsys):
    game = random_game("express", 4)
    end = game.positions()[-1]
    loser = 1 - end.winner
    points = end.score(end.winner) - end.score(loser) + 1
    typed = str(game).replace("\ncircle:", f"\nHandicap : {loser + 1}, +{points}\ncircle:")
    (tmp_path / "game.txt").write_text(typed)
    assert main(["replay", str(tmp_path / "game.txt"), "--json"]) == 0
    told = json.loads(capsys.readouterr().out)
    assert told["winner"] == loser + 1
    assert told["players"][loser]["score"] == end.score(loser) + points
    assert f"\nhandicap: {loser + 1} {points}\n" in str(read_one(typed))


@pytest.mark.parametrize(
    "line",
    ["", "10", "0 5", "3 5", "1 -5", "1 5.5", "1 201", "ann 5", "1 5 2 5", "1 5\nhandicap: 2 5"],
)
def test_a_bad_handicap_is_refused_by_its_line(tmp_path, capsys, line):
    typed = str(random_game("express", 4)).replace("\ncircle:", f"\nhandicap: {line}\ncircle:")
    (tmp_path / "game.txt").write_text(typed)
    assert main(["replay", str(tmp_path / "game.txt"), "--json"]) == 1
    told = json.loads(capsys.readouterr().out)
    assert told["illegal_move"] == 0 and "handicap" in told["error"]
    assert told["error"].startswith(f"line {2 + line.count(chr(10))}: ")
