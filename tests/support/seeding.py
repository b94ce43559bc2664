"""Filling an SQLite database with many games, faster than playing them would."""

import secrets
import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from bot.db.database import Database
from engine import variants
from engine.fitting import Fitting
from engine.moves import Move, Pass
from engine.position import Deal
from engine.records import Record
from engine.variants import LEATHER

COMPUTER = -1
REGULAR = 1000  # a player who is in every tenth stored game
# Seconds from the start of a turn, for each clock.
FIRST_ALARM = {"2m": 90, "10m": 8 * 60, "24h": 20 * 3600, "3d": 60 * 3600, "none": 7 * 86_400}


@dataclass(frozen=True)
class SeededGame:
    """A game to store. `grace` is the seconds until the present turn's clock starts to run."""

    deal: Deal
    guild: int
    channel: int
    players: Sequence[int]
    moves: Sequence[Move] = ()
    clock: str = "none"
    grace: float = 0

    @property
    def solo(self) -> bool:
        return COMPUTER in self.players


def plausible_game(seed: int) -> Record:
    """Classic, buying at random whenever possible and placing snugly."""
    random = Random(seed)
    deal = Deal.shuffled(variants.load("classic"), random)
    position = deal.start()
    moves: list[Move] = []
    while not position.finished:
        patches = [patch for patch in position.offer if not position.obstacle(patch)]
        if position.leather_owed or patches:
            patch = LEATHER if position.leather_owed else random.choice(patches)
            moves.append(Fitting(position, position.mover, patch, True).opened().move)
        else:
            moves.append(Pass())
        position = position.play(moves[-1])
    return Record(deal, tuple(moves))


async def create(path: Path) -> None:
    """Make an empty database that has its tables."""
    database = Database(f"sqlite:///{path}")
    await database.open()
    await database.close()


def set_pings(path: Path, choices: Iterable[tuple[int, str]]) -> None:
    """Store people's `pings` setting: 'away', 'always' or 'never'."""
    with closing(sqlite3.connect(path)) as file, file:
        for user, pings in choices:
            _insert(file, "players", user_id=user, pings=pings, auto_pass=True, text_mode=False)


def add_live(path: Path, games: Iterable[SeededGame], *, due: bool = False) -> None:
    """Store games under way. The bot posts their tables at once if `due`, or else on /board."""
    with closing(sqlite3.connect(path)) as file, file:
        for game in games:
            number = _add_game(file, game, status="live", ended_rated=False)
            _add_turn(file, game, number)
            _add_post(
                file,
                game,
                number,
                "table",
                held_channel=game.channel,
                nonce=secrets.token_hex(12),
                shown_version=-1 if due else 0,
            )
            _add_post(file, game, number, "ping")
            _add_post(file, game, number, "warning")
            if due:
                _add_event(file, game, number, "table")
            if game.solo:
                _add_event(file, game, number, "computer")


def add_finished(path: Path, count: int, guild: int) -> None:
    """Store finished games in one server, with a player for every twenty, and their standings."""
    random = Random(1)
    records = [plausible_game(seed) for seed in range(20)]
    people = range(REGULAR + 1, REGULAR + 3 + count // 20)
    with closing(sqlite3.connect(path)) as file, file:
        for index in range(count):
            record = records[index % len(records)]
            first, second = random.sample(people, 2)
            players = REGULAR if index % 10 == 0 else first, second
            game = SeededGame(record.deal, guild, 1, players, record.moves)
            number = _add_game(
                file,
                game,
                status="over",
                ending="played",
                winner=random.randrange(2),
                ended_rated=True,
                ended_at=1.7e9 + index,
            )
            _add_post(file, game, number, "table")
        _add_standings(file)


def _insert(file: sqlite3.Connection, table: str, **values: object) -> int:
    marks = ", ".join(f":{name}" for name in values)
    statement = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})"
    return file.execute(statement, values).lastrowid or 0


def _add_game(file: sqlite3.Connection, game: SeededGame, **state: object) -> int:
    """Store a game with its server, seats and moves, and return its number."""
    file.execute(
        "INSERT OR IGNORE INTO servers (guild_id, settings) VALUES (?, '{}')", [game.guild]
    )
    number = _insert(
        file,
        "games",
        version=0,
        step=1,
        variant=game.deal.variant.name,
        revision=game.deal.variant.revision,
        circle=" ".join(map(str, game.deal.circle)),
        reserve=" ".join(map(str, game.deal.reserve)),
        given_moves=0,
        pace=game.clock,
        rated=not game.solo,
        suggestions=True,
        takebacks=True,
        theme="linen",
        origin="solo" if game.solo else "challenge",
        origin_seat=0,
        seats_drawn=True,
        created_at=time.time(),
        server_id=game.guild,
        shard_key=game.guild,
        pool=game.guild,
        kept_for=game.guild,
        **state,
    )
    for seat, user in enumerate(game.players):
        if user == COMPUTER:
            _insert(file, "seats", game_id=number, seat=seat, kind="computer", level="10")
        else:
            _insert(file, "seats", game_id=number, seat=seat, kind="person", user_id=user)
    file.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, 0)",
        ((number, count, _line(move)) for count, move in enumerate(game.moves, 1)),
    )
    return number


@cache
def _line(move: Move) -> str:
    """Millions of stored moves repeat a few thousand, so each is spelt only once."""
    return str(move)


def _add_turn(file: sqlite3.Connection, game: SeededGame, number: int) -> None:
    now = time.time()
    _insert(
        file,
        "turns",
        game_id=number,
        first_active_at=now,
        second_active_at=now,
        since_version=0,
        started_at=now + game.grace,
        holds=0,
        held_since=0,
        alarm_at=now + game.grace + FIRST_ALARM[game.clock],
    )


def _add_post(
    file: sqlite3.Connection,
    game: SeededGame,
    number: int,
    kind: str,
    shown_version: int = 0,
    **more: object,
) -> None:
    _insert(
        file,
        "posts",
        game_id=number,
        number=("table", "ping", "warning").index(kind),
        kind=kind,
        server_id=game.guild,
        channel_id=game.channel,
        language="en",
        shown_version=shown_version,
        wants_thread=False,
        **more,
    )


def _add_event(file: sqlite3.Connection, game: SeededGame, number: int, kind: str) -> None:
    now = time.time()
    _insert(
        file,
        "events",
        game_id=number,
        kind=kind,
        post=0,
        version=0,
        shard_key=game.guild,
        raised_at=now,
        needed_by=now,
        due_at=0,
    )


def _add_standings(file: sqlite3.Connection) -> None:
    """The scores and ratings are made up, since only the number of rows sways a measurement."""
    file.execute(
        "INSERT INTO results (game_id, seat, pool, user_id, box, ended_at, score, opponent_score, "
        "rating_before, rating_after) SELECT id, seat, pool, user_id, 'classic', ended_at, "
        "id % 40, id % 30, 1450 + id % 99, 1450 + id % 97 FROM games JOIN seats ON id = game_id "
        "WHERE status = 'over'"
    )
    for against, box in (("'people'", "'classic'"), ("CAST(other.user_id AS TEXT)", "''")):
        file.execute(
            f"INSERT INTO tallies SELECT own.user_id, own.pool, {against}, {box}, count(*), "
            "sum(winner = own.seat), count(*), sum(score), max(score), 9 * count(*), 0 "
            "FROM results AS own JOIN games ON id = own.game_id "
            "JOIN seats AS other ON other.game_id = id AND other.seat != own.seat GROUP BY 1, 2, 3"
        )
    file.execute(
        "INSERT INTO ratings SELECT pool, box, user_id, 15 + 20.0 * wins / games, 3, games "
        "FROM tallies WHERE against = 'people'"
    )
