"""A player's private plan: coming patches, laid on their quilt in the order of the circle."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.game.model.history import History
from engine.fitting import Fitting
from engine.moves import Buy
from engine.position import OFFER_SIZE, Player, Position, Sewn
from engine.variants import Patch

MOST_PATCHES = 6


class Planned(NamedTuple):
    """A patch of a plan, as it is stored."""

    patch: int
    squares: int
    skips: int = 0  # how often it had been passed over when the player last saw the plan


class Step(NamedTuple):
    """A planned patch, and the figures once it is bought."""

    number: int  # its place in `Position.coming`, from 1
    short: int  # buttons lacking to buy it
    buttons: int
    time: int
    income: int


@dataclass(frozen=True, slots=True)
class Plan:
    position: Position
    seat: int
    laid: tuple[Sewn, ...] = ()
    skipped: tuple[int, ...] = ()  # a patch is here once for each time that it was passed over
    # What the game has taken out of the plan since the player last saw it.
    bought: tuple[int, ...] = ()  # by the opponent
    passed_over: tuple[int, ...] = ()  # they have gone to the back of the circle
    crowded_out: tuple[int, ...] = ()  # their squares have been sewn on

    @classmethod
    def carried_to(cls, history: History, seat: int, stored: tuple[Planned, ...]) -> "Plan":
        """Return what is left of a stored plan, in the game as it now stands."""
        position = history.position
        skipped = _skipped(history)
        theirs = {sewn.patch for sewn in position.players[1 - seat].sewn}
        bought: tuple[int, ...] = ()
        passed_over: tuple[int, ...] = ()
        crowded_out: tuple[int, ...] = ()
        laid = []
        for patch, squares, skips in stored:
            if patch in theirs:
                bought += (patch,)
            elif patch not in position.coming:
                continue  # the player has bought it, as planned
            elif skipped.count(patch) > skips and patch in position.circle[OFFER_SIZE:]:
                passed_over += (patch,)
            elif squares & position.players[seat].filled:
                crowded_out += (patch,)
            else:
                laid.append(Sewn(patch, squares))
        return cls(position, seat, (), skipped, bought, passed_over, crowded_out)._with(laid)

    @property
    def stored(self) -> tuple[Planned, ...]:
        return tuple(Planned(*sewn, self.skipped.count(sewn.patch)) for sewn in self.laid)

    def _with(self, laid: list[Sewn]) -> "Plan":
        return replace(self, laid=tuple(sorted(laid, key=lambda sewn: self.number(sewn.patch))))

    def number(self, patch_id: int) -> int:
        return self.position.coming.index(patch_id) + 1

    def squares_of(self, patch_id: int) -> int:
        """Where a patch lies, or 0 if it is not in the plan."""
        return dict(self.laid).get(patch_id, 0)

    def without(self, patch_id: int) -> "Plan":
        return self._with([sewn for sewn in self.laid if sewn.patch != patch_id])

    def laying(self, patch_id: int, squares: int) -> "Plan":
        """Return the plan with a patch on these squares, and no longer among its losses."""
        plan = replace(
            self,
            passed_over=tuple(patch for patch in self.passed_over if patch != patch_id),
            crowded_out=tuple(patch for patch in self.crowded_out if patch != patch_id),
        )
        return plan._with([*self.without(patch_id).laid, Sewn(patch_id, squares)])

    def has_room_for(self, patch_id: int) -> bool:
        return len(self.without(patch_id).laid) < MOST_PATCHES

    def as_if_sewn(self) -> Position:
        """Return the position with the plan's patches on the quilt, and nothing else changed."""
        players = list(self.position.players)
        player = players[self.seat]
        filled = player.filled | sum(sewn.squares for sewn in self.laid)
        players[self.seat] = replace(player, filled=filled, sewn=player.sewn + self.laid)
        return replace(self.position, players=(players[0], players[1]))

    def fitting(self, patch: Patch, *, ranked: bool) -> Fitting:
        """For a patch in hand, on the quilt as it would be with the rest of the plan sewn."""
        return Fitting(self.without(patch.id).as_if_sewn(), self.seat, patch, ranked)

    def steps(self) -> Iterator[Step]:
        """Yield the figures for a player who buys these patches and nothing else.

        Buttons that are lacking are supposed to be found first, so no step carries a debt.
        """
        variant = self.position.variant
        player = self.position.players[self.seat]
        for patch in (variant.patch(sewn.patch) for sewn in self.laid):
            short = max(0, patch.cost - player.buttons)
            income = player.income + patch.income
            time = min(player.time + patch.time, variant.last_space)
            earned = income * variant.paydays(player.time, time)
            buttons = player.buttons + short - patch.cost + earned
            player = Player(buttons, income, time)
            yield Step(self.number(patch.id), short, buttons, time, income)


def just_passed_over(history: History, patch_id: int) -> bool:
    """Say whether one of the moves that the table still tells has sent a patch to the back."""
    is_behind = patch_id in history.position.circle[OFFER_SIZE:]
    return is_behind and patch_id in _skipped(history, history.news_from)


def _skipped(history: History, first: int = 0) -> tuple[int, ...]:
    """Return the patches that were passed over, from the move with the index `first` on."""
    skipped: list[int] = []
    positions = history.record.positions()
    for position, effect in zip(positions[first:], history.effects[first:], strict=False):
        if isinstance(effect.move, Buy):
            skipped += position.circle[: position.circle.index(effect.move.patch)]
    return tuple(skipped)
