"""Why there is no rivalry to show."""

from bot.game.words.refusals import Refusal
from locales import N_


class NotARival(Refusal):
    sentence = N_("A rivalry's page is for its two players. `/patchwork play` finds you a rival.")
