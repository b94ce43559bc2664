"""In a turn, a player chooses a patch, moves it over their quilt and sews it, or else passes."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace

from cachetools import TTLCache

from bot.db.errors import Repeated
from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.model.outbox import Change
from bot.game.model.pad import Pad, after_tap, first_pad
from bot.game.model.playable_time import Now
from bot.game.model.posts import StoredGame
from bot.game.services.games import readable, running, seat_at_table
from bot.game.services.refusals import NoGame, NoPreview, NoSuchSlot, NotYourTurn, PreviewChanged
from bot.game.services.shown_steps import ShownSteps
from bot.game.services.writer import Edit, EditWithPosts, Writer
from bot.game.store import Store
from engine import squares
from engine.fitting import Fitting
from engine.moves import LeatherFirst, Move, Pass

_LAG = 10.0  # the most by which one process hears a reaction after another


@dataclass
class Turns:
    """Each method returns its committed change, or raises a refusal and changes nothing."""

    _store: Store
    _writer: Writer
    _shown_steps: ShownSteps
    _now: Callable[[], float]

    def __post_init__(self) -> None:
        self._taps_counted: TTLCache[str, int] = TTLCache(10_000, 3 * _LAG)
        self.listening_since = 0.0  # the date since which the gateway has reported every reaction

    def _as_mover(self, intent: Intent, game: Game, now: Now) -> Game:
        """Return the game with its mover present. Refuse anyone else, and an unseen position."""
        if intent.step is not None and intent.user in game.users:
            self._shown_steps.check(intent, game)
        seat = seat_at_table(game, intent.user)
        if seat != running(readable(game)).position.mover:
            raise NotYourTurn(mover=game.seats[1 - seat], game=game.id)
        self._shown_steps.check(intent, game)
        return game.active(seat, now)

    async def _move(self, intent: Intent, edit: Edit) -> Change:
        return await self._writer.change(
            intent, lambda game, now: edit(self._as_mover(intent, game, now), now)
        )

    async def choose(self, intent: Intent, slot: int, ghost: int = 0) -> Change:
        """Open a preview of the first, second or third patch on offer. Nothing is paid."""

        def edit(game: Game, _: Now) -> Game:
            position = game.position
            if position.leather_owed:
                raise LeatherFirst
            if not 1 <= slot <= len(position.offer):
                raise NoSuchSlot(offered=len(position.offer))
            patch = position.offer[slot - 1]
            if obstacle := position.obstacle(patch):
                raise obstacle
            fitting = Fitting(position, position.mover, patch, game.terms.suggestions).at(ghost)
            return game.previewing(fitting, Pad.ARROWS if ghost else first_pad(fitting))

        return await self._move(intent, edit)

    async def play(self, intent: Intent, move: Move) -> Change:
        """Make a whole move at once, with no preview for the opponent to see."""
        return await self._move(intent, lambda game, now: game.played(move, now))

    async def adjust(self, intent: Intent, patch: int, how: str, value: int = 0) -> Change:
        """Shift or turn the patch in hand. `how` and `value` are as for `after_tap`."""

        def edit(game: Game, _: Now) -> Game:
            return game.previewing(*after_tap(_held(game, patch), how, value))

        return await self._move(intent, edit)

    async def cancel(self, intent: Intent) -> Change:
        return await self._move(intent, lambda game, _: _put_back(game))

    async def place(self, intent: Intent, at: str | None = None) -> Change:
        """Sew the patch in hand on the squares that were typed, or else where it is held."""

        def edit(game: Game, now: Now) -> Game:
            fitting = _held(game)
            typed = squares.parse(at, fitting.side) if at and at.strip() else None
            move = fitting.move_to(fitting.covering(typed)) if typed else fitting.move
            return game.played(move, now)

        return await self._move(intent, edit)

    async def sew(self, intent: Intent, patch: int, ghost: int) -> Change:
        """Sew the patch in hand, unless it has moved from where the player saw it."""

        def edit(game: Game, now: Now) -> Game:
            fitting = _held(game, patch)
            if fitting.ghost != ghost:
                raise PreviewChanged
            return game.played(fitting.move, now)

        return await self._move(intent, edit)

    async def advance(self, intent: Intent) -> Change:
        return await self.play(intent, Pass())

    async def react(self, intent: Intent, message_id: int, how: str) -> Change:
        """Act on a reaction under the table. `how` is 'confirm', 'cancel' or an adjustment."""

        def edit(stored: StoredGame, now: Now) -> StoredGame:
            latest = self._shown_steps.message_of((stored.game.id, intent.channel))
            if message_id not in (*(post.message_id for post in stored.tables), latest):
                raise NoGame
            game = self._as_mover(intent, stored.game, now)
            if how == "confirm":
                return stored.with_game(game.played(_held(game).move, now))
            if how == "cancel":
                return stored.with_game(_put_back(game))
            return stored.with_game(game.previewing(_held(game).adjusted(how)))

        intent = replace(intent, message=message_id)
        if not self._store.database.shared:
            return await self._writer.change_with_posts(intent, edit)
        return await self._react_once(intent, f"{message_id} {intent.user} {how}", edit)

    async def _react_once(self, intent: Intent, tap: str, edit: EditWithPosts) -> Change:
        """Make a reaction count once, though it has no id and two processes may hear it.

        Each process counts the like taps that it hears, so the nth of them gets the same id in all.
        It counts from the database those from before it was listening, or from long ago.
        """
        prefix = f"{hashlib.sha256(tap.encode()).hexdigest()[:20]}#"
        number = 0

        async def action_id() -> str:
            nonlocal number
            horizon = max(self.listening_since, self._now() - _LAG)
            earlier = await self._store.actions.made_before(prefix, horizon)
            numbers = [int(action.removeprefix(prefix)) for action in earlier]
            number = 1 + max([self._taps_counted.get(prefix, 0), *numbers])
            return f"{prefix}{number}"

        try:
            change = await self._writer.change_with_posts(intent, edit, action_id=action_id)
        except Repeated:
            self._taps_counted[prefix] = number
            raise
        self._taps_counted[prefix] = number
        return change

    async def play_for_computer(self, game_id: int, step: int, move: Move) -> Change:
        """Make the computer's move, unless the game has left the step that was searched."""

        def edit(game: Game, now: Now) -> Game:
            still_wanted = game.computer_to_move and game.turn.step == step
            return game.played(move, now) if still_wanted else game

        return await self._writer.change(game_id, edit)


def _held(game: Game, patch: int | None = None) -> Fitting:
    fitting = game.fitting
    if fitting is None:
        raise NoPreview
    if patch is not None and patch != fitting.patch.id:
        raise PreviewChanged
    return fitting


def _put_back(game: Game) -> Game:
    if not _held(game).patch.id:
        raise LeatherFirst
    return game.previewing(None)
