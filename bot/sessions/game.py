"""A game as the sessions see it: its row, and the position that its moves lead to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.sessions import clocks
from bot.store.results import PLAYED_OUT
from bot.store.rows import COMPUTER, GameRow, MoveRow, Status
from engine import records, variants
from engine.fitting import Fitting
from engine.moves import Move
from engine.position import Deal, Effect, Position


class Ending(StrEnum):
    PLAYED = PLAYED_OUT
    RESIGNED = "resigned"
    TIME = "time"
    ABORTED = "aborted"
    ADMIN = "admin"
    ABANDONED = "abandoned"
    NO_CHANNEL = "no-channel"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True)
class Intent:
    """Who acts, and on what. A control names its game and step; a command, only its channel."""

    user: int
    guild: int
    channel: int
    game: int | None = None
    step: int | None = None


@dataclass(frozen=True, slots=True)
class History:
    deal: Deal
    position: Position
    effects: tuple[Effect, ...] = ()
    automatic: tuple[bool, ...] = ()

    @classmethod
    def replayed(cls, row: GameRow, moves: Iterable[MoveRow] = ()) -> "History":
        circle, reserve = (tuple(map(int, ids.split())) for ids in (row.circle, row.reserve))
        deal = Deal(variants.load(row.variant, row.revision), circle, reserve)
        history = cls(deal, deal.start())
        for line, automatic in moves:
            history = history.then(records.parse_move(line), automatic)
        return history

    def then(self, move: Move, automatic: bool = False) -> "History":
        position, effect = self.position.step(move)
        return History(self.deal, position, (*self.effects, effect), (*self.automatic, automatic))

    @property
    def record(self) -> records.Record:
        return records.Record(self.deal, tuple(effect.move for effect in self.effects))

    def rows(self, start: int = 0, stop: int | None = None) -> list[MoveRow]:
        pairs = zip(self.effects[start:stop], self.automatic[start:stop], strict=True)
        return [MoveRow(str(effect.move), automatic) for effect, automatic in pairs]

    def last_decision(self, seat: int) -> int | None:
        """The index of the last move that a player made themselves."""
        own = [i for i, e in enumerate(self.effects) if e.seat == seat and not self.automatic[i]]
        return own[-1] if own else None

    @property
    def both_moved(self) -> bool:
        return all(self.last_decision(seat) is not None for seat in (0, 1))


@dataclass(frozen=True, slots=True)
class Game:
    row: GameRow
    history: History

    @property
    def position(self) -> Position:
        return self.history.position

    @property
    def live(self) -> bool:
        return self.row.status == Status.LIVE

    @property
    def mover(self) -> int:
        """The id of the player to move."""
        return self.row.players[self.position.mover]

    @property
    def computer_to_move(self) -> bool:
        return self.live and self.mover == COMPUTER

    @property
    def late(self) -> bool:
        return self.live and clocks.is_late(self.row)

    @property
    def fitting(self) -> Fitting | None:
        """The open preview."""
        if self.row.preview is None:
            return None
        patch, ghost = self.row.preview.split()
        position = self.position
        held = position.variant.patch(int(patch))
        return Fitting(position, position.mover, held, self.row.suggestions, int(ghost, 16))

    @property
    def notice(self) -> tuple[str, tuple[int, ...]] | None:
        """The kind of ping that should stand, and the seats that it is for."""
        if self.row.notice is None:
            return None
        kind, _version, seats = self.row.notice.split()
        return kind, tuple(map(int, seats))

    def seat_of(self, user: int) -> int | None:
        return self.row.players.index(user) if user in self.row.players else None

    def exported(self, computer_id: int) -> records.Record:
        """The record. Until the blue patches join a live game, it lists them by id."""
        record = self.history.record
        ids = (computer_id if user == COMPUTER else user for user in self.row.players)
        headers = {"players": " ".join(map(str, ids))}
        if self.row.level:
            headers["level"] = self.row.level
        if self.row.ending:
            won = "" if self.row.winner is None else f", player {self.row.winner + 1} won"
            headers["result"] = f"{self.row.ending}{won}"
        elif self.position.reserve:
            headers["note"] = "the order of the reserve is hidden until it joins the circle"
            record = replace(
                record, deal=replace(record.deal, reserve=self.position.as_seen().reserve)
            )
        return replace(record, headers=headers)
