"""The controls of the planning board."""

from bot.front.pages.control import AtStep, Gesture, OfGame
from bot.front.pages.controls import Adjustment


class TryPick(OfGame, action="try-pick"):
    unused: int  # always 0
    patch: int


class TryFit(OfGame, action="try-fit"):
    patch: int
    ghost: int
    how: Adjustment
    value: int


class ShowPlan(OfGame, action="plan"):
    first: int  # how many coming patches its sheet skips


class PlanKeep(OfGame, action="plan-keep"):
    patch: int
    ghost: int


class PlanRemove(OfGame, action="plan-remove"):
    patch: int


class PlanClear(OfGame, action="plan-clear"):
    pass


class PlanPlay(AtStep, action="plan-play", gesture=Gesture.SEW):
    patch: int
    ghost: int
