"""Why a server's setting can't be changed."""

from bot.game.words.refusals import Escape, Refusal
from locales import N_, trn


class EveryoneRole(Refusal):
    sentence = N_(
        "Nothing changed, since I never ping everyone. Make a role that people can choose to have."
    )


class NotOnOffer(Refusal):
    sentence = N_("That choice doesn't exist here, or no longer does.")


class BadLimit(Refusal):
    typed: str
    most: int
    sentence = N_("“{typed}” is not a whole number from 0 to {most}.")


class UnclearTime(Refusal):
    typed: str
    cause: str
    sentence = N_(
        "I can't use “{typed}”. {cause} Give a time of day and a city or time zone, as in "
        "`9:00 Berlin` or `18:30 UTC+2`."
    )


class ChannelUnlisted(Refusal):
    sentence = N_(
        "That channel is not on the list. Games may start anywhere until `allow-channel` names "
        "one, and then only in those named; `show` has the list."
    )


class TooManyChannels(Refusal):
    most: int

    def worded(self, escape: Escape) -> str:
        return trn(
            "The list holds {number} channel at most. Remove one with `disallow-channel` first.",
            "The list holds {number} channels at most. Remove one with `disallow-channel` first.",
            self.most,
            number=self.most,
        )
