"""Filling an SQLite database with many games, faster than playing them would.

The file has the first release's schema, which never changes. So the same file serves that release
and today's bot, which migrates it as it starts.
"""

import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from sqlalchemy import URL, NullPool, create_engine

from bot.store import migrate
from bot.store.database import Database
from engine import variants
from engine.fitting import Fitting
from engine.moves import Move, Pass
from engine.position import Deal
from engine.records import Record
from engine.variants import LEATHER

REVISION = "0001"
COMPUTER = -1
REGULAR = 1000  # a player who is in every tenth stored game
# Seconds from the start of a turn, for each clock.
FIRST_ALARM = {"2m": 90, "10m": 8 * 60, "24h": 20 * 3600, "3d": 60 * 3600, "none": 7 * 86_400}


@dataclass(frozen=True, kw_only=True)
class GameRow:
    """A row of the release's `games` table, without the columns that stay NULL."""

    guild_id: int
    channel_id: int
    held_channel: int | None
    status: str
    variant: str
    revision: int
    circle: str
    reserve: str
    player0: int
    player1: int
    challenger: int = 0
    drawn_seats: bool = True
    level: str | None
    clock: str
    rated: bool
    suggestions: bool = True
    takebacks: bool = True
    theme: str = "linen"
    text_mode: bool = False
    wants_thread: bool = False
    version: int = 0
    step: int = 1
    seen0: float
    seen1: float
    turn_at: float
    stage: int = 0
    wake_at: float | None
    ending: str | None = None
    winner: int | None = None
    created_at: float
    ended_at: float | None = None
    wrapped_up: bool = False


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


def live_row(
    deal: Deal,
    guild: int,
    channel: int,
    players: Sequence[int],
    *,
    clock: str = "none",
    grace: float = 0,
) -> GameRow:
    """`grace` is the seconds until the present turn's clock starts to run."""
    now, solo = time.time(), COMPUTER in players
    return GameRow(
        guild_id=guild,
        channel_id=channel,
        held_channel=channel,
        status="live",
        variant=deal.variant.name,
        revision=deal.variant.revision,
        circle=" ".join(map(str, deal.circle)),
        reserve=" ".join(map(str, deal.reserve)),
        player0=players[0],
        player1=players[1],
        level="expert" if solo else None,
        clock=clock,
        rated=not solo,
        seen0=now,
        seen1=now,
        turn_at=now + grace,
        wake_at=now + grace + FIRST_ALARM[clock],
        created_at=now,
    )


async def create(path: Path) -> None:
    """An empty database, as the release would make it."""
    engine = create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)
    with engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        migrate.upgrade(connection, REVISION)


async def upgrade(path: Path) -> None:
    """Migrate to today's schema. Nothing here can add to the file after that."""
    database = Database(f"sqlite:///{path}")
    await database.open()
    await database.close()


def set_pings(path: Path, choices: Iterable[tuple[int, str]]) -> None:
    """Store people's `pings` setting: 'away', 'always' or 'never'."""
    with closing(sqlite3.connect(path)) as file, file:
        file.executemany("INSERT INTO players VALUES (?, ?, 1, 0)", choices)


def add_games(path: Path, games: Iterable[tuple[GameRow, Sequence[str]]]) -> None:
    """Store games, each with the lines of its moves."""
    with closing(sqlite3.connect(path)) as file, file:
        for row, lines in games:
            values = vars(row)
            marks = ", ".join(f":{name}" for name in values)
            game = file.execute(f"INSERT INTO games ({', '.join(values)}) VALUES ({marks})", values)
            file.executemany(
                "INSERT INTO moves VALUES (?, ?, ?, 0)",
                ((game.lastrowid, number, line) for number, line in enumerate(lines, 1)),
            )
        file.execute(
            "INSERT OR IGNORE INTO servers SELECT DISTINCT guild_id, '{}', NULL FROM games"
        )


def add_finished(path: Path, count: int, guild: int) -> None:
    """Finished games in one server, with a player for every twenty, and their standings."""
    random, records = Random(1), [plausible_game(seed) for seed in range(20)]
    rows = [live_row(record.deal, guild, 1, (0, 0)) for record in records]
    lines = [list(map(str, record.moves)) for record in records]
    people = range(REGULAR + 1, REGULAR + 3 + count // 20)

    def finished(number: int) -> tuple[GameRow, list[str]]:
        first, second = random.sample(people, 2)
        row = replace(
            rows[number % len(rows)],
            player0=REGULAR if number % 10 == 0 else first,
            player1=second,
            status="over",
            held_channel=None,
            wake_at=None,
            ending="played",
            winner=random.randrange(2),
            ended_at=1.7e9 + number,
            wrapped_up=True,
        )
        return row, lines[number % len(rows)]

    add_games(path, map(finished, range(count)))
    with closing(sqlite3.connect(path)) as file, file:
        for seat in (0, 1):
            file.execute(
                f"INSERT INTO results SELECT id, {seat}, guild_id, player{seat}, 'classic', "
                "ended_at, id % 40, id % 30, 1450 + id % 99, 1450 + id % 97 FROM games "
                "WHERE status = 'over'"
            )
        opponent = "CAST(player0 + player1 - user_id AS TEXT)"
        for against, box in (("'people'", "'classic'"), (opponent, "''")):
            file.execute(
                f"INSERT INTO tallies SELECT user_id, games.guild_id, {against}, {box}, count(*), "
                "sum(winner = seat), count(*), sum(score), max(score), 9 * count(*), 0 "
                "FROM results JOIN games ON id = game_id GROUP BY 1, 2, 3"
            )
        file.execute(
            "INSERT INTO ratings SELECT guild_id, box, user_id, 15 + 20.0 * wins / games, 3, games "
            "FROM tallies WHERE against = 'people'"
        )
