"""Why a server's setting can't be changed."""

from bot.game.words.refusals import Escape, Refusal
from locales import N_, trn


class EveryoneRole(Refusal):
    sentence = N_(
        "Nothing changed, since I never ping everyone. Make a role that people can choose to have."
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
