"""What an organiser is told beforehand: the games for each player, and how long it can take."""

import math

from bot.features.tournaments.rules import divisions, timing
from bot.features.tournaments.rules.format import MOST_ENTRANTS, Format, Programme
from bot.game.model.pace import DAY, HOUR
from locales import tr, trn

_EXAMPLES = 8, 32  # entrants


def _length(seconds: float) -> str:
    if seconds == math.inf:
        return tr("With no clock, nothing limits its length.")
    if seconds > 2 * DAY:
        return trn(
            "It can take {count} day.", "It can take {count} days.", math.ceil(seconds / DAY)
        )
    return trn("It can take {count} hour.", "It can take {count} hours.", math.ceil(seconds / HOUR))


def _games(fewest: int, most: int) -> str:
    if fewest == most:
        return trn("Each player gets {count} game.", "Each player gets {count} games.", most)
    return tr("Each player gets {fewest} to {most} games.", fewest=fewest, most=most)


def for_entrants(plan: Programme, entrants: int) -> str:
    matches = fewest = plan.rounds_for(entrants)
    if plan.is_season:
        sizes = divisions.sizes(entrants)
        fewest, matches = sizes[-1] - 1, sizes[0] - 1
    elif plan.format is Format.LEAGUE:
        matches = fewest = entrants - 1
    else:
        fewest = 1 if plan.format is Format.KNOCKOUT else matches - entrants % 2
    games = _games(fewest * plan.legs, matches * plan.legs)
    return f"{games} {_length(timing.longest(plan, entrants))}"


def before_sign_up(plan: Programme) -> str:
    room = timing.most_entrants(plan)
    lines = [
        tr("📅 With {players} players: {outlook}", players=count, outlook=for_entrants(plan, count))
        for count in sorted({min(room, each) for each in _EXAMPLES})
    ]
    if plan.is_season:
        lines.append(tr("I chose the clock so that they end in time."))
    if room < MOST_ENTRANTS:
        lines.append(tr("Up to {players} can join, so that it ends before the next.", players=room))
    return "\n".join(lines)
