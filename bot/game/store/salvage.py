"""Making a game of its stored rows, whatever they hold.

A bad value gets a stand-in, and marks the game as damaged. Such a game is never played on, so a
stand-in has only to let it be found, shown to those who could see it before, and ended. A commit
writes only the columns that it changes, so the bad value itself stays for the host to see.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Table

from bot.db.soundness import ID, Fault, Row, fault, named, unsound_in, with_stand_ins
from bot.game.model.game import Game, Status
from bot.game.model.history import History
from bot.game.model.outcome import Ending
from bot.game.model.pace import Alarm, Pace
from bot.game.model.posts import UNOPENED, PostKind, StoredGame, kind_numbered
from bot.game.model.seats import Forgotten, Open, Seat, Seats, user_of
from bot.game.model.terms import PRIVATE_POOL, QUEUE_POOL, OriginKind, TournamentOrigin
from bot.game.store import rows
from bot.game.store.schema import games, posts, seats, turns

_ENDED = Status.OVER, Status.VOID
_UNSTARTED = Status.CHALLENGE, Status.VOID
_TABLES = PostKind.TABLE, rows.PRIVATE_TABLE
_BESIDE_A_TABLE = *_TABLES, PostKind.PING, PostKind.WARNING


class GameRows(NamedTuple):
    """As they are stored."""

    game: Row
    turn: Row | None
    seats: Sequence[Row]
    posts: Sequence[Row]


class Salvage:
    """One reading of one game."""

    def __init__(
        self, found: GameRows, history: History, tournament: TournamentOrigin | None
    ) -> None:
        self._bad = [rows.history_fault(found.game)] if history.damaged else []
        row = self._game(found, tournament)
        if row["ended_at"] is None:
            row = {**row, **self._turn(found.turn, row)}
        seated = self._seats(found.seats, row)
        posted = tuple(map(rows.post_from, self._posts(found.posts, row)))
        game = rows.game_from(row, seated, history, tournament)
        game = self._with_possible_rung(game)
        self._check_whole(game, history)
        if self._bad:
            game = replace(game, history=replace(history, damaged=True))
        self.stored = StoredGame(game, posted)

    @property
    def faults(self) -> list[Fault]:
        key = {"id": self.stored.game.id}
        return [fault(games, key, dict.fromkeys(self._bad))] if self._bad else []

    def _note(self, table: Table, bad: Sequence[str]) -> None:
        self._bad += [f"{table.name}.{name}" for name in bad]

    def _game(self, found: GameRows, tournament: TournamentOrigin | None) -> Row:
        row = found.game
        bad = unsound_in(games, row)
        # A game is open while it has a turn, since that is what its players wait for.
        ended = found.turn is None and (row["ended_at"] is not None or row["status"] in _ENDED)
        bad += [name for name in ("ended_at", "ending") if (row[name] is not None) != ended]
        bad += ["status"] if (row["status"] in _ENDED) != ended else []
        bad += ["server_id"] if row["server_id"] != row["kept_for"] else []
        bad += ["correction_reason"] if row["correction"] and not row["correction_reason"] else []
        if not bad:
            return row
        self._note(games, bad)
        server = _server(row)
        origin = OriginKind.DAILY if row["pace"] == Pace.DAILY else OriginKind.CHALLENGE
        stand_ins = {
            "status": None,
            "ended_at": 0 if ended else None,
            "ending": Ending.ABORTED if ended else None,
            "correction_reason": "",
            "server_id": server,
            "kept_for": server,
            "shard_key": server or 0,
            "origin": OriginKind.TOURNAMENT if tournament else origin,
        }
        return with_stand_ins(games, row, bad, stand_ins)

    def _turn(self, row: Row | None, game: Row) -> Row:
        if row is None:
            row = named(turns, [None] * len(turns.c))
        if not (bad := unsound_in(turns, row)):
            return row
        self._note(turns, bad)
        row = with_stand_ins(turns, row, bad, {"second_bank": 0, "preview_ghost": ""})
        # A time of 0 would close the game at its next alarm, before anyone had looked at it.
        since = row["set_at"] or row["alarm_at"] or game["created_at"]
        return {**row, **{name: since for name in ("started_at", "held_since") if name in bad}}

    def _seats(self, found: Sequence[Row], game: Row) -> Seats:
        by_number = {row["seat"]: row for row in found}
        strays = [row for row in found if row["seat"] not in (0, 1)]
        seated = []
        for number in (0, 1):
            row = by_number.get(number) or (strays.pop() if strays else None)
            seated.append(self._seat(row, number, game))
        return seated[0], seated[1]

    def _seat(self, row: Row | None, number: int, game: Row) -> Seat:
        if row is None:
            self._note(seats, ["seat"])
            row = {"kind": "forgotten", "user_id": None, "level": None}
        if bad := unsound_in(seats, row):
            row = with_stand_ins(seats, row, bad, {})
        seat = rows.seat_from(row["kind"], row["user_id"], row["level"])
        # The status says whether the seat is open, and then the id whether a person has it.
        if game["status"] is not None:
            is_open = game["status"] in _UNSTARTED and number != game["origin_seat"]
            if is_open != isinstance(seat, Open):
                seat = Open(row["user_id"]) if is_open else Forgotten()
        if row["user_id"] is not None and user_of(seat) is None:
            seat = rows.seat_from("person", row["user_id"], None)
        bad += [name for name, value in rows.seat_columns(seat).items() if row[name] != value]
        self._note(seats, bad)
        return seat

    def _posts(self, found: Sequence[Row], game: Row) -> list[Row]:
        kept = [self._post(row, found, game) for row in found]
        if not any(row["kind"] in _TABLES for row in kept):
            self._note(posts, ["kind"])
            kept = [{**row, "kind": _kind(row, game)} for row in kept]
        if not any(row["kind"] in _TABLES for row in kept):
            blank = named(posts, [None] * len(posts.c))
            kept.insert(0, self._post({**blank, "number": 0}, found, game))
        return kept

    def _post(self, row: Row, all_of_them: Sequence[Row], game: Row) -> Row:
        bad = unsound_in(posts, row)
        if row["held_channel"] not in (None, row["channel_id"]) and not bad:
            bad.append("held_channel")
        if not bad:
            return row
        self._note(posts, bad)
        beside = (
            each["channel_id"]
            for each in all_of_them
            if each["kind"] in _BESIDE_A_TABLE and each["seat"] == row["seat"]
        )
        stand_ins = {
            # No other post has such a number, so a change to this one overwrites none.
            "number": -1 - all_of_them.index(row) if row in all_of_them else 0,
            "kind": _kind(row, game),
            "server_id": game["server_id"],
            "channel_id": next(filter(ID.holds, (row["held_channel"], *beside)), UNOPENED),
            "guest": game["server_id"] is None and row["seat"] is None,
        }
        return with_stand_ins(posts, row, bad, stand_ins)

    def _with_possible_rung(self, game: Game) -> Game:
        clock = game.clock
        if clock.rung is None or max(clock.rung, Alarm.REMINDER) in clock.pace.alarms(0):
            return game
        self._note(turns, ["rung"])
        return game.with_clock(replace(clock, rung=None))

    def _check_whole(self, game: Game, history: History) -> None:
        if game.history.damaged and not history.damaged:
            self._bad.append("turn")
        if game.in_tournament and game.origin.tournament is None:
            self._bad.append("legs")
        if game.live and game.terms.pace.bank and game.clock.banks is None:
            self._note(turns, ["first_bank"])


def _server(row: Row) -> Any:
    """Three columns name a game's server, or say that it has none, so two outvote one."""
    pool = None if row["pool"] in (PRIVATE_POOL, QUEUE_POOL) else row["pool"]
    stored = row["server_id"], row["kept_for"], pool
    votes = [each for each in stored if each is None or ID.holds(each)]
    return max(votes, key=lambda each: (votes.count(each), each is not None), default=None)


def _kind(post: Row, game: Row) -> str:
    """In a server's game, only a private table is stored as one that the bot can't post."""
    kind = kind_numbered(post["number"] if isinstance(post["number"], int) else 0)
    unposted = post["guest"] == 1 and game["server_id"] is not None
    is_private = kind is PostKind.TABLE and (unposted or game["origin"] == OriginKind.DAILY)
    return rows.PRIVATE_TABLE if is_private else kind
