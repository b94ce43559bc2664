"""A change to a game while it is being decided. Nothing here touches the database."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.sessions import clocks
from bot.sessions.game import Ending, Game, History
from bot.sessions.refusals import Refusal, Why
from bot.store.rows import GameRow, Preferences, Result, Status
from engine.fitting import Fitting
from engine.moves import Move, Pass
from engine.position import Position
from engine.variants import LEATHER

# When a move that the computer owes is asked for again, should the first request be lost.
COMPUTER_RETRY = 20.0


class Draft:
    def __init__(self, game: Game, now: float) -> None:
        self.before = self.game = game
        self.now = now
        self.kept = len(game.history.effects)  # how many of the stored moves still stand
        self.new_turn = False
        self._may_auto_pass = True

    @property
    def row(self) -> GameRow:
        return self.game.row

    @property
    def position(self) -> Position:
        return self.game.position

    def set(self, **values: Any) -> None:
        self.game = Game(replace(self.row, **values), self.game.history)

    def seat(self, user: int) -> int:
        """The seat of a player in a live game, who is thereby seen."""
        seat = self.game.seat_of(user)
        if not self.row.open:
            raise Refusal(Why.OVER)
        if seat is None:
            raise Refusal(Why.NOT_A_PLAYER)
        if not self.game.live:
            raise Refusal(Why.NOT_STARTED)
        self.seen(seat)
        return seat

    def seen(self, seat: int) -> None:
        self.set(**{f"seen{seat}": self.now})
        if (notice := self.game.notice) and seat in notice[1]:
            self.set(notice=None)

    def away(self, seat: int) -> bool:
        return self.now - (self.row.seen0, self.row.seen1)[seat] >= clocks.AWAY_AFTER

    def notify(self, kind: str, *seats: int) -> None:
        people = "".join(str(seat) for seat in seats if self.row.players[seat] > 0)
        self.set(notice=f"{kind} {self.row.version} {people}" if people else None)

    def preview(self, fitting: Fitting | None) -> None:
        self.set(preview=fitting and f"{fitting.patch.id} {fitting.ghost:x}")

    def begin(self) -> None:
        self.set(status=Status.LIVE)
        self._go_to(self.game.history)

    def play(self, move: Move) -> None:
        self._go_to(self.game.history.then(move))

    def take_back(self, kept: int) -> None:
        self.kept = kept
        # The player goes back to a choice of their own, even if it has only one answer.
        self._may_auto_pass = False
        self._go_to(History.replayed(self.row, self.game.history.rows(stop=kept)))

    def _go_to(self, history: History) -> None:
        self.game = Game(self.row, history)
        self.new_turn = True
        self.set(step=self.before.row.step + 1, preview=None, request=None, remark=None)
        self.restart_clock()

    def restart_clock(self) -> None:
        self.set(turn_at=self.now, stage=0, notice=None)

    def end(self, ending: Ending, winner: int | None = None) -> None:
        self.set(
            status=Status.OVER if self.game.live else Status.VOID,
            ending=ending,
            winner=winner,
            ended_at=self.now,
            held_channel=None,
            preview=None,
            request=None,
            notice=None,
        )

    def start_turn(self, preferences: Sequence[Preferences]) -> None:
        """What follows a change of position: forced passes, the end, owed leather, the ping."""
        while (
            self._may_auto_pass
            and self.position.must_pass
            and preferences[self.position.mover].auto_pass
        ):
            self.game = Game(self.row, self.game.history.then(Pass(), automatic=True))
        self.set(text_mode=any(each.text_mode for each in preferences))
        if self.position.finished:
            self.end(Ending.PLAYED, self.position.winner)
            return
        seat = self.position.mover
        if self.position.leather_owed and not self.game.computer_to_move:
            self.preview(Fitting(self.position, seat, LEATHER, self.row.suggestions).opened())
        again = self.before.live and self.before.position.mover == seat
        pings = preferences[seat].pings
        if (pings == "always" and not again) or (pings == "away" and self.away(seat)):
            self.notify("turn", seat)

    def set_alarm(self) -> None:
        if not self.row.open:
            self.set(wake_at=None)
        elif self.game.computer_to_move:
            self.set(wake_at=self.now + COMPUTER_RETRY)
        else:
            self.set(wake_at=clocks.next_alarm(self.row)[1])

    def results(self) -> tuple[str, list[Result]] | None:
        """The box and each person's result, when the game ends with this change."""
        position = self.position
        if self.row.status != Status.OVER or not self.before.row.open:
            return None
        if not self.game.history.effects and self.row.winner is None:
            return None
        return position.variant.box, [
            Result(
                seat,
                user,
                position.score(seat),
                position.score(1 - seat),
                position.empty(seat),
                position.players[seat].has_bonus,
            )
            for seat, user in enumerate(self.row.players)
            if user > 0
        ]
