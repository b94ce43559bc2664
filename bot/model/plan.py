"""A player's private plan: coming patches, laid on their quilt in the order of the circle."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.fitting import Fitting
from engine.position import Player, Position, Sewn
from engine.variants import Patch

MOST_PATCHES = 6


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
    # What the game has taken out of the plan since the player last saw it.
    bought: tuple[int, ...] = ()  # by the opponent
    crowded_out: tuple[int, ...] = ()  # their squares have been sewn on

    @classmethod
    def carried_to(cls, position: Position, seat: int, laid: tuple[Sewn, ...]) -> "Plan":
        """What is left of a stored plan, in the game as it now stands."""
        theirs = {sewn.patch for sewn in position.players[1 - seat].sewn}
        bought = tuple(sewn.patch for sewn in laid if sewn.patch in theirs)
        coming = [sewn for sewn in laid if sewn.patch in position.coming]
        filled = position.players[seat].filled
        crowded_out = tuple(sewn.patch for sewn in coming if sewn.squares & filled)
        plan = cls(position, seat, (), bought, crowded_out)
        return plan._with([sewn for sewn in coming if sewn.patch not in crowded_out])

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
        return self._with([*self.without(patch_id).laid, Sewn(patch_id, squares)])

    def has_room_for(self, patch_id: int) -> bool:
        return len(self.without(patch_id).laid) < MOST_PATCHES

    def fitting(self, patch: Patch, *, ranked: bool) -> Fitting:
        """For a patch in hand, on the quilt as it would be with the rest of the plan sewn."""
        others, players = self.without(patch.id).laid, list(self.position.players)
        player = players[self.seat]
        filled = player.filled | sum(sewn.squares for sewn in others)
        players[self.seat] = replace(player, filled=filled, sewn=player.sewn + others)
        position = replace(self.position, players=(players[0], players[1]))
        return Fitting(position, self.seat, patch, ranked)

    def steps(self) -> Iterator[Step]:
        """Supposing that the player buys these and nothing else, and never passes."""
        variant, player = self.position.variant, self.position.players[self.seat]
        for patch in (variant.patch(sewn.patch) for sewn in self.laid):
            short, income = max(0, patch.cost - player.buttons), player.income + patch.income
            time = min(player.time + patch.time, variant.last_space)
            buttons = player.buttons - patch.cost + income * variant.paydays(player.time, time)
            player = Player(buttons, income, time)
            yield Step(self.number(patch.id), short, buttons, time, income)
