"""The computer's review of an ended game."""

from dataclasses import dataclass

from bot.model.game import Game
from engine.search.answers import Verdict

_NOTICEABLE = 0.01  # a smaller loss of winning chance is within the search's noise


@dataclass(frozen=True)
class Review:
    game: Game
    verdicts: list[Verdict]

    @property
    def chances(self) -> list[float]:
        """Seat 0's winning chance before each move, and at the end if the game was played out."""
        winner = self.game.position.winner
        return [v.chance for v in self.verdicts] + ([] if winner is None else [1.0 - winner])

    def cost(self, index: int) -> float:
        return self.verdicts[index].best_chance - self.verdicts[index].played_chance

    def costliest(self, seat: int) -> list[int]:
        """The indices of a player's three costliest moves, the worst first."""
        own = [
            index
            for index, effect in enumerate(self.game.history.effects)
            if effect.seat == seat
            and effect.move != self.verdicts[index].best
            and self.cost(index) >= _NOTICEABLE
        ]
        return sorted(own, key=self.cost, reverse=True)[:3]
