"""Ratings: openskill's Plackett-Luce model, shown on a scale that starts at 1500."""

from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
_POINTS = 30  # as shown, for each unit of mu


class Skill(NamedTuple):
    mu: float
    sigma: float


NEW = Skill(_MODEL.mu, _MODEL.sigma)


def rate(winner: Skill, loser: Skill) -> tuple[Skill, Skill]:
    [won], [lost] = _MODEL.rate([[_MODEL.rating(*winner)], [_MODEL.rating(*loser)]])
    return Skill(won.mu, won.sigma), Skill(lost.mu, lost.sigma)


def shown(mu: float) -> int:
    """The mean alone, because the usual mean − 3σ can rise after a loss."""  # noqa: RUF002
    return round(1500 + _POINTS * (mu - NEW.mu))


def moved(skill: Skill, points: int) -> Skill:
    return Skill(skill.mu + points / _POINTS, skill.sigma)
