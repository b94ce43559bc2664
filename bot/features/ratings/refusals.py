"""Why a past game can't be looked up."""

from bot.game.words.refusals import Refusal
from locales import N_


class NotANumber(Refusal):
    sentence = N_("Type only digits there, such as 12. A game's number is in its heading.")
