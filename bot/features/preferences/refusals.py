"""Why a setting can't be changed."""

from bot.game.words.refusals import Refusal
from locales import N_


class NoQuietHours(Refusal):
    sentence = N_(
        "Nothing changed. A time zone is only for quiet hours, so give `quiet_hours` with it."
    )
