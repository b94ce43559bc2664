"""Each state in which a release can leave people survives an upgrade, and play goes on from it.

A test starts from a fixture, and puts it into that state with SQL at the release's own revision.
The rows are as the release wrote them, so never change one to mend a test.
"""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from bot.db.errors import Unusable
from bot.features.challenges.refusals import NotYourChallenge
from bot.features.challenges.service import Challenges
from bot.features.ratings.service import Standings
from bot.features.tournaments.service.tournaments import Tournaments
from bot.game.model.pace import DAY, HOUR, Alarm
from bot.game.model.posts import PostKind
from bot.game.model.turn import RequestKind
from bot.game.services.refusals import AlreadyPlayed, JustRefused, NotYoursToAnswer
from bot.game.services.venue import Venue
from tests.support import databases as db
from tests.support.club import CAT, Club, at, by, refusal_of
from tests.support.releases import RELEASES, install

pytestmark = pytest.mark.usefixtures("few_heartbeats", "warm_workers")

FIRST, SECOND = RELEASES[:2]
LONG = 10 * DAY

# What the first release's fixture holds. In the live game Ann is to move, with a preview open,
# and Bob asks for a takeback. The challenge is the third person's, for Ann.
STOPPED = 1_767_225_600
SERVER = 1456074443980800008
CHANNEL = 1456074443980800011
CHALLENGE_CHANNEL = 1456074443980800416
ANN = 1456074443980800012
BOB = 1456074443980800013
RESIGNED, LIVE, SOLO, CHALLENGE = 2, 3, 4, 5
TABLE = 1456074443980800289
PING = 77
RESULTS_CHANNEL = 88

# The second release's fixture stopped then. In its game with banks, seat 1 is to move.
SECOND_STOPPED = 1_700_000_007.123456
BANKED = 11


@pytest.fixture
def upgraded(database_url):
    """Runs statements on what a release left, and gives a club that is yet to open it."""

    async def upgraded(*statements, release=FIRST, last_game=CHALLENGE, down=60):
        await install(release, database_url)
        counter = (
            f"UPDATE sqlite_sequence SET seq = {last_game} WHERE name = 'games'"
            if database_url.startswith("sqlite")
            else f"SELECT setval('games_id_seq', {last_game})"
        )
        for statement in (counter, *statements):
            await db.execute(database_url, statement)
        return Club(database_url, (STOPPED if release == FIRST else SECOND_STOPPED) + down)

    return upgraded


def game_with(columns, number=LIVE):
    return f"UPDATE games SET {columns} WHERE id = {number}"


def standing_ping(kind, seats="0"):
    return f"notice = '{kind} 24 {seats}', pinged = '{kind} 24 {seats}', ping_id = {PING}"


def first_nonce(kind, key, number=LIVE):
    text = f"{number} {float(STOPPED)} {CHANNEL} {kind} {key}"
    return hashlib.sha256(text.encode()).hexdigest()[:25]


def sent(club):
    return [post for _, post in club.sent]


async def messages(club, number=LIVE):
    posts = (await club.store.games.load(number)).posts
    return {post.message_id for post in posts} - {None}


async def test_live_games_are_played_out_and_ratings_go_on(upgraded):
    async with await upgraded() as club:
        await club.run_for(1)
        assert sent(club) == []
        for number in (LIVE, SOLO):
            before = await club.stored(number)
            while (game := await club.stored(number)).live:
                await club.move(game)
            made = before.history.record.moves
            assert game.position.finished and game.history.record.moves[: len(made)] == made
            assert game.history.deal == before.history.deal
        standings = club.services.of(Standings)
        assert [games for *_, games in await standings.leaderboard(SERVER, "express", 0, 9)] == [
            1,
            1,
        ]
        again = await club.both_move(await club.start(9, ANN, BOB, SERVER, variant="classic"))
        await club.do(club.services.requests.resign(at(again, BOB)))
        [winner, loser] = map(list, await standings.leaderboard(SERVER, "classic", 0, 9))
        assert (winner[::2], loser[::2]) == ([ANN, 3], [BOB, 3]) and winner[1] > 1512 > loser[1]


async def test_history_stats_and_settings_read_the_same(upgraded):
    settings = (
        '{"channels": [5, 6], "variant": "express", "clock": "3d", "suggestions": false, '
        '"theme": "midnight", "role": 7, "threads": true, "takebacks": false, "ratings": false, '
        '"max_games": 1, "results_channel": 8}'
    )
    async with await upgraded(
        f"UPDATE servers SET settings = '{settings}'",
        "UPDATE players SET auto_pass = false, text_mode = true",
    ) as club:
        found = await club.services.servers.settings(SERVER)
        for name, value in (json.loads(settings) | {"channels": (5, 6)}).items():
            assert getattr(found, name) == value
        own = await club.services.members.preferences(BOB)
        assert (own.pings, own.auto_pass, own.text_mode) == ("always", False, True)
        standings = club.services.of(Standings)
        board = await standings.leaderboard(SERVER, "classic", 0, 9)
        assert list(map(list, board)) == [[ANN, 1512, 2], [BOB, 1488, 2]]
        assert len(await standings.history(SERVER, ANN, 0, 9)) == 2
        stats = await standings.stats(SERVER, ANN, ANN)
        assert [list(rival) for rival in stats.rivals] == [[BOB, 1, 2]]  # one win in two games


async def test_owed_leather_is_sewn(upgraded):
    passes = ", ".join(f"({LIVE}, {number}, 'pass', false)" for number in range(1, 8))
    async with await upgraded(
        f"DELETE FROM moves WHERE game_id = {LIVE}",
        f"INSERT INTO moves VALUES {passes}",
        game_with("preview = '0 200000000', request = NULL"),
    ) as club:
        game = await club.do(club.services.turns.place(at(await club.stored(LIVE), ANN)))
        assert str(game.history.record.moves[7]) == "leather d4"


async def test_a_takeback_is_allowed_and_an_older_step_stays_stale(upgraded):
    async with await upgraded(game_with(standing_ping("undo"))) as club:
        await club.run_for(1)
        before = await club.stored(LIVE)
        assert await messages(club) == {TABLE, PING} and before.turn.step == 12
        allowing = club.services.requests.answer(at(before, ANN), RequestKind.UNDO, allow=True)
        game = await club.do(allowing)
        assert len(game.history.effects) < len(before.history.effects)
        assert PING not in await messages(club)
        stale = club.services.turns.advance(at(before, game.mover))
        assert await refusal_of(stale) is AlreadyPlayed


async def test_an_abort_is_allowed_by_the_other_player(upgraded):
    async with await upgraded(game_with("request = 'abort'")) as club:
        game = await club.stored(LIVE)
        answer = club.services.requests.answer
        own = answer(at(game, BOB), RequestKind.ABORT, allow=True)
        assert await refusal_of(own) is NotYoursToAnswer
        game = await club.do(answer(at(game, ANN), RequestKind.ABORT, allow=True))
        assert game.outcome.ending == "aborted"


async def test_a_refused_request_stays_refused(upgraded):
    async with await upgraded(game_with("request = NULL, remark = 'undo-refused'")) as club:
        again = club.services.requests.undo(at(await club.stored(LIVE), BOB))
        assert await refusal_of(again) is JustRefused


@pytest.mark.parametrize(
    ("kind", "stage", "hours", "next_alarm"),
    [("turn", 0, 0, 60), ("reminder", 1, 61, 72), ("late", 2, 73, 168)],
)
async def test_a_ping_stands_until_the_move(upgraded, kind, stage, hours, next_alarm):
    began = STOPPED - hours * HOUR
    clock = f"stage = {stage}, turn_at = {began}, wake_at = {began + next_alarm * HOUR}"
    async with await upgraded(game_with(f"request = NULL, {clock}, {standing_ping(kind)}")) as club:
        await club.run_for(5)
        assert sent(club) == [] and await messages(club) == {TABLE, PING}
        game = await club.do(club.services.turns.advance(at(await club.stored(LIVE), ANN)))
        assert not game.late and PING not in await messages(club)


async def test_the_win_is_claimed_from_a_late_player_and_goes_to_the_results_channel(upgraded):
    clock = f"stage = 2, turn_at = {STOPPED - 73 * HOUR}, wake_at = {STOPPED + 95 * HOUR}"
    async with await upgraded(
        game_with(f"request = NULL, {clock}, {standing_ping('late', '01')}"),
        f"UPDATE games SET results_channel = {RESULTS_CHANNEL}",
    ) as club:
        await club.run_for(1)
        assert sent(club) == []
        claim = club.services.requests.answer_lateness(at(await club.stored(LIVE), BOB), claim=True)
        assert (await club.do(claim)).winner == 1
        assert [game.id for game in club.posted(PostKind.RESULT)] == [LIVE]
        board = await club.services.of(Standings).leaderboard(SERVER, "express", 0, 1)
        assert list(map(list, board)) == [[BOB, 1579, 1]]


@pytest.mark.parametrize("thread", [False, True])
async def test_a_challenge_is_accepted_by_the_invited_on_its_terms(upgraded, thread):
    terms = f"rated = false, suggestions = false, wants_thread = {thread}"
    async with await upgraded(game_with(terms, CHALLENGE)) as club:
        await club.run_for(1)
        accept = club.services.of(Challenges).accept
        assert (
            await refusal_of(accept(by(CAT, CHALLENGE_CHANNEL, SERVER), Venue()))
            is NotYourChallenge
        )
        game = await club.do(
            accept(by(ANN, CHALLENGE_CHANNEL, SERVER), Venue(can_have_threads=True))
        )
        assert game.live and game.mover == ANN
        assert (game.terms.pace, game.terms.rated, game.terms.suggestions) == ("3d", False, False)
        [table] = (await club.store.games.load(CHALLENGE)).tables
        assert (table.place.parent is not None) == thread


async def test_an_open_challenge_is_for_anyone(upgraded):
    async with await upgraded(game_with("player0 = 0", CHALLENGE)) as club:
        await club.run_for(1)
        accepting = club.services.of(Challenges).accept(by(CAT, CHALLENGE_CHANNEL, SERVER), Venue())
        assert (await club.do(accepting)).mover == CAT


async def test_a_rematch_begins_when_the_other_player_asks_too(upgraded):
    asked = f"variant = 'classic-2014', player0 = {BOB}, player1 = {ANN}, drawn_seats = false"
    async with await upgraded(game_with(asked, CHALLENGE)) as club:
        await club.run_for(1)
        intent = by(BOB, CHALLENGE_CHANNEL, SERVER, game=RESIGNED)
        game = await club.do(club.services.of(Challenges).rematch(intent, Venue()))
        assert game.live and (game.id, game.mover) == (CHALLENGE, BOB)


async def test_a_game_goes_on_in_its_thread(upgraded):
    async with await upgraded(game_with("parent_id = 5")) as club:
        await club.run_for(1)
        await club.do(club.services.turns.advance(by(ANN, CHANNEL, SERVER)))
        [table] = (await club.store.games.load(LIVE)).tables
        assert table.place[:3] == (SERVER, CHANNEL, 5)


async def test_only_a_move_that_was_never_shown_is_shown_unasked(upgraded):
    async with await upgraded(
        f"UPDATE games SET show_at = NULL WHERE id != {LIVE}", down=0
    ) as club:
        await club.run_for(1)
        assert [game.id for game in club.posted(PostKind.TABLE)] == [LIVE]


async def test_a_result_that_was_never_shown_is_posted_once_and_not_rated_again(upgraded):
    unshown = f"wrapped_up = false, results_channel = {RESULTS_CHANNEL}"
    async with await upgraded(game_with(unshown, RESIGNED)) as club:
        await club.run_for(5)
        await club.restart(5)
        assert sorted((post.kind, post.place.channel) for post in sent(club)) == [
            (PostKind.RESULT, RESULTS_CHANNEL),
            (PostKind.TABLE, CHANNEL),
        ]
        assert first_nonce("result", None, RESIGNED) in {post.nonce for post in sent(club)}
        board = await club.services.of(Standings).leaderboard(SERVER, "classic", 0, 1)
        assert list(map(list, board)) == [[ANN, 1512, 2]]


@pytest.mark.parametrize(
    ("columns", "nonce"),
    [
        ("notice = 'turn 24 0'", first_nonce("ping", "turn 24 0")),
        (f"message_id = NULL, litter_id = {TABLE}", first_nonce("table", TABLE)),
    ],
    ids=["ping", "table"],
)
async def test_a_message_that_may_have_been_sent_keeps_its_nonce(upgraded, columns, nonce):
    """With the same nonce, Discord makes no second message."""
    async with await upgraded(game_with(f"request = NULL, {columns}")) as club:
        await club.run_for(1)
        assert [post.nonce for post in sent(club)] == [nonce]


async def test_the_numbers_of_deleted_games_are_not_used_again(upgraded):
    async with await upgraded(last_game=5000) as club:
        assert (await club.start()).id == 5001


async def test_a_backup_is_restored_with_its_numbers_and_plays_on(
    database_url, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    backup = shutil.copy(FIRST / "patchwork.db", tmp_path / "backup.db")
    with closing(sqlite3.connect(backup)) as file, file:
        file.execute("UPDATE sqlite_sequence SET seq = 5000 WHERE name = 'games'")
    assert await db.patchwork(monkeypatch, database_url, "restore", backup) == 0
    async with Club(database_url, STOPPED + LONG) as club:
        await club.run_for(1)
        assert (await club.play(await club.stored(LIVE))).position.finished
        assert (await club.start()).id == 5001


@pytest.mark.slow
async def test_a_file_that_an_older_bot_has_open_is_left_untouched(tmp_path):
    path = tmp_path / "games.db"
    shutil.copy(FIRST / "patchwork.db", path)
    club = Club(f"sqlite:///{path}", STOPPED)
    with closing(sqlite3.connect(path)) as older_bot:
        older_bot.execute("PRAGMA journal_mode=WAL")
        before = list(older_bot.iterdump())
        with pytest.raises(Unusable, match="still running"):
            await club.open()
        await club.close()
        assert list(older_bot.iterdump()) == before
    async with club:
        assert (await club.stored(LIVE)).live


async def test_a_clock_of_the_first_release_has_the_time_that_it_had(upgraded):
    async with await upgraded("UPDATE shards SET beat_at = beat_at + 600", down=LONG) as club:
        await club.run_for(1)
        timed, untimed, challenge = [await club.stored(each) for each in (LIVE, SOLO, CHALLENGE)]
        assert timed.clock.deadline - club.time == pytest.approx(3 * DAY - 600, abs=2)
        assert untimed.clock.next_alarm[1] - club.played == pytest.approx(7 * DAY - 600, abs=2)
        assert challenge.clock.next_alarm[1] - club.played == pytest.approx(1200, abs=2)


async def test_after_a_long_upgrade_a_player_with_seconds_left_is_warned_again(upgraded):
    clock = f"clock = '10m', stage = 1, turn_at = {STOPPED - 597}, wake_at = {STOPPED + 3}"
    async with await upgraded(
        game_with(f"{clock}, {standing_ping('reminder')}"), down=HOUR
    ) as club:
        await club.run_for(10)
        game = await club.stored(LIVE)
        assert [post.kind for post in sent(club)] == [PostKind.WARNING]
        assert not game.late and game.clock.deadline - club.time > 3


def second_clock(pace, used, alarm_in, rung="NULL", holds=0, held_for=None, banks=None):
    """The statements that give a game this clock, at the moment when the second release stopped."""
    first_bank, second_bank = banks or ("NULL", "NULL")
    return (
        game_with(f"pace = '{pace}'", BANKED),
        f"UPDATE turns SET started_at = {SECOND_STOPPED - used}, rung = {rung}, holds = {holds}, "
        f"alarm_at = {SECOND_STOPPED + alarm_in}, "
        f"held_since = {SECOND_STOPPED - held_for if held_for else 0}, "
        f"first_bank = {first_bank}, second_bank = {second_bank}, "
        f"bank_seat = {1 if banks else 'NULL'} WHERE game_id = {BANKED}",
    )


# Each has the seconds to the deadline and the banks, as the second release itself gave them.
SECOND_CLOCKS = {
    "2m": (second_clock("2m", 40, 50), 80, None),
    "24h": (second_clock("24h", 76_140, 10_260, rung=2), 10_260, None),
    "3d": (second_clock("3d", 76_140, 139_860), 183_060, None),
    "15m+20s": (second_clock("15m+20s", 40, 820, banks=(940, 920)), 880, (940, 880)),
    "5d+12h": (
        second_clock("5d+12h", 76_140, 363_060, banks=(518_400, 475_200)),
        399_060,
        (518_400, 399_060),
    ),
    "warning owed": (
        second_clock("5m+10s", 540, 777_340, rung=2, holds=2, held_for=260, banks=(320, 310)),
        30,
        (320, 30),
    ),
    "paused": (
        second_clock("5m+10s", 540, 1_209_160, holds=4, held_for=440, banks=(310, 320)),
        220,
        (310, 220),
    ),
}


@pytest.mark.parametrize(("rows", "left", "banks"), SECOND_CLOCKS.values(), ids=SECOND_CLOCKS)
async def test_each_kind_of_clock_of_the_second_release_does_too(upgraded, rows, left, banks):
    async with await upgraded(*rows, release=SECOND, last_game=BANKED, down=LONG) as club:
        game = await club.stored(BANKED)
        now = club.services.time.of(game)
        assert game.clock.banks_at(now) == (banks and pytest.approx(banks, abs=0.01))
        clock = game.clock.running(now)
        assert clock.deadline - clock.skew - now.played == pytest.approx(left, abs=0.01)
        await club.run_for(20)
        assert (await club.stored(BANKED)).live


async def test_an_idle_player_is_warned_again_now_that_a_rated_game_would_be_lost(upgraded):
    rows = second_clock("none", 767_340, 10_260, rung=4)
    async with await upgraded(*rows, release=SECOND, last_game=BANKED, down=LONG) as club:
        await club.run_for(20)
        warned = (game for game in club.posted(PostKind.WARNING) if game.id == BANKED)
        assert {game.clock.rung for game in warned} == {Alarm.IDLE}
        assert (await club.stored(BANKED)).clock.next_alarm[1] - club.played > 2 * DAY - 25


# A match is its round, its slot, its two players, the side that had a walkover, and its legs.
# A leg is its ending, its winning side, and the margin of side 0.
LEAGUE = [
    (1, 0, 1, 4, None, [("forfeit", 0, 0)]),
    (1, 1, 3, 2, None, [("no-show", 1, 0)]),
    (2, 1, 4, 3, None, [("no-show", 1, 0)]),
    (2, 0, 2, 0, None, [("played", 1, -72), ("no-show", 0, 0)]),
    (3, 0, 3, 1, None, [("played", 1, -55), ("no-show", 0, 0)]),
    (3, 1, 0, 4, None, [("played", 0, 67), ("no-show", 0, 0)]),
    (4, 0, 4, 2, 1, []),
    (4, 1, 1, 0, None, [("played", 1, -69), ("no-show", 0, 0)]),
    (5, 0, 0, 3, 1, []),
    (5, 1, 2, 1, None, [("played", 1, -65), ("no-show", 0, 0)]),
]
SWISS = [
    (1, 2, 4, None, 0, []),
    (1, 0, 0, 2, None, [("forfeit", 0, 0)]),
    (1, 1, 3, 1, None, [("no-show", 1, 0)]),
    (2, 2, 3, None, 0, []),
    (2, 0, 1, 0, None, [("played", 1, -66)]),
    (2, 1, 2, 4, None, [("no-show", 1, 0)]),
    (3, 2, 2, None, 0, []),
    (3, 0, 0, 3, None, [("played", 0, 64)]),
    (3, 1, 4, 1, None, [("played", 1, -71)]),
]
KNOCKOUT = [
    (1, 0, 0, None, 0, []),
    (1, 2, 1, None, 0, []),
    (1, 3, 2, None, 0, []),
    (1, 1, 4, 3, None, [("no-show", 1, 0)]),
    (2, 0, 3, 0, None, [("played", 1, -72), ("no-show", 0, 0)]),
    (2, 1, 2, 1, None, [("played", 1, -66), ("no-show", 0, 0)]),
    (3, 0, 3, 2, None, [("forfeit", 0, 0)]),
]
# Each has its legs a match, the players who stayed away, and its standings as the second release
# gave them: player, points and margin.
ENDED = {
    "league": (LEAGUE, 2, {0, 4}, [(2, 4, 80), (3, 3, 40), (1, 2, 0), (0, 1, -40), (4, 0, -80)]),
    "swiss": (SWISS, 1, (), [(0, 3, 150), (1, 2, 25), (4, 2, -51), (2, 1, -40), (3, 1, -84)]),
    "knockout": (KNOCKOUT, 2, (), [(3, 3, 60), (2, 2, 0), (0, 1, -20), (1, 1, -20), (4, 0, -20)]),
}
GAME = (
    "version, step, status, variant, revision, circle, reserve, given_moves, pace, rated, "
    "suggestions, takebacks, theme, origin, origin_seat, seats_drawn, created_at, shard_key, "
    "ended_rated"
)


def values(*row):
    return "(" + ", ".join("NULL" if each is None else repr(each) for each in row) + ")"


def ended_tournament(kind):
    """The statements that put an ended tournament in the place of the fixture's first one."""
    matches, legs_each, gone, standings = ENDED[kind]
    rounds = matches[-1][0]
    yield (
        f"UPDATE tournaments SET format = '{kind}', stage = 'finished', legs = {legs_each}, "
        f"round = {rounds}, rounds = {rounds}, champion = {standings[0][0]} WHERE id = 1"
    )
    for table in ("legs", "matches", "entrants"):
        yield f"DELETE FROM {table} WHERE tournament_id = 1"
    for player in range(len(standings)):
        why_gone = "no-shows" if player in gone else None
        yield f"INSERT INTO entrants VALUES {values(1, player, player + 1, False, why_gone)}"
    games = count(100)
    for number, (round_, slot, first, second, awarded, legs) in enumerate(matches):
        state = "played" if legs else "walkover"
        row = values(1, number, round_, slot, 1, first, second, awarded, state)
        yield f"INSERT INTO matches VALUES {row}"
        for leg, (ending, winner, margin) in enumerate(legs, 1):
            game = next(games)
            yield f"INSERT INTO games (id, {GAME}) SELECT {game}, {GAME} FROM games WHERE id = 8"
            yield (
                "INSERT INTO legs (game_id, tournament_id, match_number, number, margin, "
                "changed_in, ending, winner) "
                f"VALUES {values(game, 1, number, leg, margin, 1, ending, winner)}"
            )


@pytest.mark.parametrize("kind", ENDED)
async def test_a_tournament_that_has_ended_keeps_its_results(upgraded, kind):
    standings = ENDED[kind][-1]
    async with await upgraded(*ended_tournament(kind), release=SECOND, last_game=200) as club:
        await club.run_for(5)
        event = await club.services.of(Tournaments).queries.load(1)
    assert [(row.player, row.points, row.margin) for row in event.standings()] == standings
    assert event.champion == standings[0][0]


@pytest.mark.parametrize("kind", ["league", "swiss"])
async def test_todays_rules_would_count_it_otherwise(upgraded, kind):
    async with await upgraded(*ended_tournament(kind), release=SECOND, last_game=200) as club:
        await db.execute(club.url, "UPDATE matches SET flat = false")
        event = await club.services.of(Tournaments).queries.load(1)
    assert [(row.player, row.points, row.margin) for row in event.standings()] != ENDED[kind][-1]
