"""Filling an SQLite database with many games, faster than playing them would."""

import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path
from random import Random

from bot.sessions import clocks
from bot.store import migrate
from bot.store.database import Database
from bot.store.rows import COMPUTER, GameRow, Status
from engine import variants
from engine.fitting import Fitting
from engine.moves import Move, Pass
from engine.position import Deal
from engine.records import Record
from engine.variants import LEATHER

REGULAR = 1000  # a player who is in every tenth stored game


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


def live_row(deal: Deal, guild: int, channel: int, players: Sequence[int]) -> GameRow:
    now, solo = time.time(), COMPUTER in players
    return GameRow(
        guild_id=guild,
        channel_id=channel,
        held_channel=channel,
        status=Status.LIVE,
        variant=deal.variant.name,
        revision=deal.variant.revision,
        circle=" ".join(map(str, deal.circle)),
        reserve=" ".join(map(str, deal.reserve)),
        player0=players[0],
        player1=players[1],
        level="expert" if solo else None,
        rated=not solo,
        theme="linen",
        step=1,
        seen0=now,
        seen1=now,
        turn_at=now,
        wake_at=now + 7 * clocks.DAY,
        created_at=now,
    )


async def create(path: Path) -> None:
    database = Database(f"sqlite:///{path}")
    await database.open()
    await database.close()
    migrate.check_file(path)


def add_games(path: Path, games: Iterable[tuple[GameRow, Sequence[str]]]) -> None:
    """Store games, each with the lines of its moves."""
    with closing(sqlite3.connect(path)) as file, file:
        for row, lines in games:
            values = asdict(row) | {"id": None}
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
            status=Status.OVER,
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
