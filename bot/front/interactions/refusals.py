"""Refusals that rest on what only Discord knows, or on what was tapped or typed."""

from bot.game.words.refusals import Escape, Refusal
from locales import N_, tr


class UnknownControl(Refusal):
    sentence = N_("I don't know that control. `/board` brings up working ones.")


class DoubleTap(Refusal):
    sentence = N_("That was a double tap, so it counted once. If you meant both, tap again.")


class NoAccess(Refusal):
    sentence = N_(
        "Discord won't let me post here, so nothing was started. In a private thread, mention me "
        "to let me in, and try again. Anywhere else, ask an admin to run `/patchwork-admin show`."
    )


class NotAnAdmin(Refusal):
    sentence = N_("That needs the **Manage Server** permission. Ask an admin.")


class BotNotAdded(Refusal):
    invite: str

    def worded(self, escape: Escape) -> str:
        return tr(
            "This server has my commands, but I am not a member: the app was added without the "
            "`bot` scope. Settings and events need me here, so an admin has to [invite "
            "me]({invite}).",
            invite=self.invite,
        )


class BlankText(Refusal):
    sentence = N_("That text has nothing in it that can be seen. Type a word or two.")
