"""Why the daily deal refuses someone."""

from bot.game.model.days import closes_at
from bot.game.words.names import when
from bot.game.words.refusals import Escape, Refusal
from locales import N_, tr


class DayStillOpen(Refusal):
    day: int

    def worded(self, escape: Escape) -> str:
        return tr(
            "Others have yet to play that daily deal. Its review and record open when its day "
            "closes, {closing}.",
            closing=when(closes_at(self.day)),
        )


class AlreadyShared(Refusal):
    sentence = N_("You have just shared that here. `/patchwork daily` shows it elsewhere.")


class AttemptUsedUp(Refusal):
    day: int

    def worded(self, escape: Escape) -> str:
        return tr(
            "You have had your attempt at today's deal. The next one opens {closing}; meanwhile, "
            "try `/patchwork solo`.",
            closing=when(closes_at(self.day)),
        )


class DayNotPlayed(Refusal):
    sentence = N_("You didn't play that day's deal. `/patchwork daily` has today's.")
