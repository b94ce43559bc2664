"""The names of what an organiser chooses."""

from bot.features.tournaments.rules.format import Format, Repeat
from locales import N_

FORMATS: dict[str, str] = {
    Format.LEAGUE: N_("League"),
    Format.KNOCKOUT: N_("Knockout"),
    Format.SWISS: N_("Swiss"),
}
REPEATS: dict[str, str] = {Repeat.WEEKLY: N_("Weekly"), Repeat.MONTHLY: N_("Monthly")}
