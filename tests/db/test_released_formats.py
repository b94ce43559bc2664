"""What each release stored and posted works in this one. Add a folder for each new format."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import bot
from bot.features.coach.service.practice import Practice
from bot.features.coach.service.reviews import Reviews
from bot.features.queue.service import Queue
from bot.features.ratings.service import Standings
from bot.features.rivalry.service import Rivalries
from bot.front.pages.control import ACTIONS, parse
from bot.front.routing import ROUTES
from bot.game.store.damage import unreadable
from engine import records
from engine.search.levels import NAMED
from tests.support import databases as db
from tests.support.club import ANN, BOB, CAT, Club, at, by
from tests.support.organiser import Organiser

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASES = sorted(FIXTURES.iterdir())
# The changelog says where each of these commands went.
NOW_A_CONTROL = {
    f"patchwork {name}": name
    for name in ("try", "circle", "hint", "undo", "pause", "abort", "replay", "history", "rematch")
} | {"patchwork tutorial": "learn", "patchwork find": "show-queue", "patchwork games": "inbox"}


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


async def test_its_database_is_a_backup_that_restores_whole(
    release, expected, database_url, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    backup = shutil.copy(release / "patchwork.db", tmp_path)
    assert await db.patchwork(monkeypatch, database_url, "restore", backup) == 0
    rows = await db.rows(database_url)
    assert {name: len(rows[name]) for name in expected["rows"]} == expected["rows"]


async def test_none_of_its_rows_counts_as_damaged_and_its_settings_are_on_record(release, tmp_path):
    async with Club(f"sqlite:///{shutil.copy(release / 'patchwork.db', tmp_path)}") as club:
        assert await unreadable(club.store, lambda *_: None, ended_too=True) == []
        servers = club.store.servers
        settings = {server: await servers.settings(server) for server in await servers.known()}
        await db.execute(club.url, "UPDATE servers SET settings = ''")
        assert {server: await servers.settings(server) for server in settings} == settings


def assert_every_row_is_there(path, expected):
    with closing(sqlite3.connect(path)) as file:
        for name, count in expected["rows"].items():
            assert file.execute(f"SELECT count(*) FROM {name}").fetchone() == (count,)


async def assert_the_preview_can_be_sewn(club, expected):
    sew = parse(expected["sew"])
    live = await club.stored(sew.game)
    change = await club.services.turns.sew(at(live, live.mover), sew.patch, sew.ghost)
    assert sew.step == live.turn.step and change.played[0].move == live.fitting.move


@pytest.mark.slow
@pytest.mark.parametrize("release", [FIXTURES / "1.0.0"], ids=["1.0.0"])
async def test_schema_0001_opens_whole_and_play_goes_on(release, expected, tmp_path):
    path = shutil.copy(release / "patchwork.db", tmp_path)
    async with Club(f"sqlite:///{path}") as club:
        services = club.services
        assert_every_row_is_there(path, expected)
        games = [await club.stored(number) for number in range(1, expected["rows"]["games"] + 1)]
        for game, record in zip(games, recorded(release), strict=False):
            assert game.history.record.moves == record.moves
        played, resigned, live, solo, challenge = games
        assert (played.outcome.ending, resigned.outcome.ending) == ("played", "resigned")
        assert (live.turn.request.kind, solo.level) == ("undo", "beginner")
        assert challenge.status == "challenge"
        server = played.scope.server
        board = await services.of(Standings).leaderboard(server, "classic", 0, 10)
        assert list(map(list, board)) == expected["leaderboard"]
        assert (await services.servers.settings(server)).theme == "midnight"
        assert (await services.members.preferences(played.users[1])).pings == "always"
        # Its review was in winning chances, and is made again in points.
        subject = await services.of(Reviews).find(by(played.users[0], 1, server, game=played.id))
        assert await services.of(Reviews).of(subject) is None
        review = await club.bot.coach.review(1, subject, print, lambda *_: None)
        assert (await services.of(Reviews).of(subject)).margins == review.margins
        await assert_the_preview_can_be_sewn(club, expected)


@pytest.mark.slow
@pytest.mark.parametrize("release", [FIXTURES / "1.1.0"], ids=["1.1.0"])
async def test_schema_0007_opens_whole_and_play_goes_on(release, expected, tmp_path):
    path, server = shutil.copy(release / "patchwork.db", tmp_path), expected["server"]
    async with Club(f"sqlite:///{path}", expected["time"]) as club:
        services = club.services
        assert_every_row_is_there(path, expected)
        games = {number: await club.stored(int(number)) for number in expected["games"]}
        moves = {number: game.history.record.moves for number, game in games.items()}
        found = {
            n: f"{game.origin.kind} {game.status} {len(moves[n])}" for n, game in games.items()
        }
        assert found == expected["games"]
        assert [*filter(None, moves.values())] == [record.moves for record in recorded(release)]
        assert games["1"].outcome.correction.remedy == "reverse"
        board = await services.of(Standings).leaderboard(server, "classic", 0, 10)
        assert list(map(list, board)) == expected["leaderboard"]
        assert await services.servers.language(server) == ("ja", "fr")
        own = await services.members.preferences(CAT)
        assert (own.language, own.quiet_hours.zone) == ("pt-BR", "Europe/Berlin")
        assert (await services.of(Queue).place_of(BOB)).variant == "classic"
        subject = await services.of(Reviews).find(by(ANN, 1, server, game=expected["reviewed"]))
        kept = await services.of(Reviews).of(subject)
        assert len(kept.assessments) == 42 and kept.mistakes(0)
        # Its figures stand, but not its reasons, which are found again when it is next opened.
        assert not any(each.why.reasons for each in kept.assessments)
        assert await services.of(Reviews).explained(subject) is None
        await assert_the_preview_can_be_sewn(club, expected)
        assert (await club.play(games["7"])).position.finished
        organiser = Organiser(club, server)
        organiser.id = expected["event"]
        await organiser.lowest_numbers_win()
        event = await organiser.event()
        assert event.user(event.champion) == 1


@pytest.mark.slow
@pytest.mark.parametrize("release", [FIXTURES / "1.2.0"], ids=["1.2.0"])
async def test_schema_0012_opens_whole_and_play_goes_on(release, expected, tmp_path):
    path, server = shutil.copy(release / "patchwork.db", tmp_path), expected["server"]
    async with Club(f"sqlite:///{path}", expected["time"]) as club:
        services = club.services
        assert_every_row_is_there(path, expected)
        games = {number: await club.stored(int(number)) for number in expected["games"]}
        kept = {number: game.history.record for number, game in games.items()}
        assert expected["games"] == {
            n: f"{game.origin.kind} {game.status} {len(kept[n].moves)} {kept[n].deal.handicap}"
            for n, game in games.items()
        }
        assert [each.moves for each in kept.values() if each.moves] == [
            record.moves for record in recorded(release)
        ]
        board = await services.of(Standings).leaderboard(server, "express", 0, 10)
        assert list(map(list, board)) == expected["leaderboard"]
        subject = await services.of(Reviews).find(by(ANN, 11, server, game=expected["reviewed"]))
        review = await services.of(Reviews).explained(subject)
        reasons = [" ".join(r.cause for r in each.why.reasons) for each in review.assessments]
        assert reasons == expected["reasons"] and await services.of(Practice).due(by(ANN))

        await assert_the_preview_can_be_sewn(club, expected)
        evened = await club.play(await club.stored(parse(expected["sew"]).game))
        dealt = await services.of(Rivalries).deal_after(evened.id, None)
        assert dealt.game.terms.evened and dealt.game.users == evened.users[::-1]

        organiser = Organiser(club, server)
        organiser.id = expected["event"]
        season = await organiser.event()
        entrants = [f"{each.user_id} {each.division} {each.came}" for each in season.entrants]
        assert (entrants, season.ends_at) == (expected["entrants"], expected["ends_at"])
        await organiser.lowest_numbers_win()
        season = await organiser.event()
        assert season.user(season.champion) == 1


def test_its_controls_and_commands_are_still_known(expected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = {
        command.qualified_name: command for command in bot.create_bot().tree.walk_commands()
    }
    for name, options in expected["commands"].items():
        if name in NOW_A_CONTROL:
            assert name not in commands and ACTIONS[NOW_A_CONTROL[name]] in ROUTES
        else:
            assert set(options) <= {option.name for option in commands[name].parameters}
    for where, values in expected.get("choices", {}).items():
        name, option = where.split(":")
        offered = {each.value for each in commands[name].get_parameter(option).choices}
        # The changelog says that the numbers have taken the place of the levels' names.
        assert set(values) - offered <= (set(NAMED) if where == "patchwork solo:level" else set())
    for custom_id in expected["controls"]:
        meaning = expected["controls"][custom_id] if isinstance(expected["controls"], dict) else ""
        if custom_id.startswith("pw:lesson"):
            # These were only ever on a private panel, whose lessons have been replaced.
            assert parse(custom_id) is None
            continue
        if "how=PREVIOUS" in meaning:
            # No table shows that adjustment, so the control is tried with the next in its place.
            assert parse(custom_id) is None
            custom_id = re.sub(r":6(:\w+)$", r":7\1", custom_id)
            meaning = meaning.replace("PREVIOUS", "NEXT")
        control = parse(custom_id)
        assert type(control) in ROUTES and str(control) == custom_id
        if meaning:
            meant = [field.split("=")[1] for field in meaning.split()]
            assert [str(getattr(v, "name", v)) for v in vars(control).values()] == meant
