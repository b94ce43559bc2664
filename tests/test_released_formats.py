"""What each release stored and posted works in this one. Add a folder for each new format."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import bot
from bot.front import controls
from bot.front.routing import ROUTES
from engine import records
from tests.club import Club, by

RELEASES = sorted((Path(__file__).parent / "fixtures").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_text())


def recorded(release):
    return list(records.read((release / "records.txt").read_text()))


def test_its_records_replay_to_the_same_scores(release, expected):
    ends = [record.positions()[-1] for record in recorded(release)]
    assert [[end.score(0), end.score(1)] for end in ends] == expected["scores"]


async def test_its_database_opens_whole_and_play_goes_on(release, expected, tmp_path):
    path = shutil.copy(release / "patchwork.db", tmp_path)
    async with Club(f"sqlite:///{path}") as club:
        services = club.services
        with closing(sqlite3.connect(path)) as file:
            for name, count in expected["rows"].items():
                assert file.execute(f"SELECT count(*) FROM {name}").fetchone() == (count,)
        games = [await club.stored(number) for number in range(1, expected["rows"]["games"] + 1)]
        for game, record in zip(games, recorded(release), strict=False):
            assert game.history.record.moves == record.moves
        played, resigned, live, solo, challenge = games
        assert (played.outcome.ending, resigned.outcome.ending) == ("played", "resigned")
        assert (live.turn.request.kind, solo.level) == ("undo", "beginner")
        assert challenge.status == "challenge"
        server = played.scope.server
        board = await services.standings.leaderboard(server, "classic", 0, 10)
        assert list(map(list, board)) == expected["leaderboard"]
        assert (await services.servers.settings(server)).theme == "midnight"
        assert (await services.members.preferences(played.users[1])).pings == "always"
        # Its review was in winning chances, and is made again in points.
        subject = await services.reviews.subject(by(played.users[0], 1, server, game=played.id))
        assert await services.reviews.of(subject) is None
        review = await club.bot.runtime.coach.review(subject, print, lambda *_: None)
        assert (await services.reviews.of(subject)).assessments == review.assessments
        sew = controls.parse(expected["sew"])
        click = by(live.mover, 1, server, game=sew.game, step=sew.step)
        assert (await services.turns.sew(click, sew.patch, sew.ghost)).played[
            0
        ].move == live.fitting.move


def test_its_controls_and_commands_are_still_known(expected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = {
        command.qualified_name: command for command in bot.create_bot().tree.walk_commands()
    }
    for name, options in expected["commands"].items():
        assert set(options) <= {option.name for option in commands[name].parameters}
    for custom_id in expected["controls"]:
        control = controls.parse(custom_id)
        assert type(control) in ROUTES and str(control) == custom_id
