"""Why alerts could not be tested."""

from bot.game.words.refusals import Refusal
from locales import N_


class NotTested(Refusal):
    sentence = N_("Discord didn't take my direct message just now. Try again in a minute.")
