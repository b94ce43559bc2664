"""Why a server can't be set up."""

from bot.game.words.refusals import Refusal
from locales import N_


class SetUpIsForAdmins(Refusal):
    sentence = N_(
        "**Set up** is for admins, who have the **Manage Server** permission. You needn't wait "
        "for it: `/patchwork play` works already."
    )
