"""Why the board can't be opened, or can't do something."""

from bot.game.words.refusals import Refusal
from locales import N_


class BoardOff(Refusal):
    sentence = N_("The touch board has been turned off. The game goes on here.")


class NoBoardToStudy(Refusal):
    sentence = N_("The touch board has been turned off. **Review** still works here.")


class NotInServer(Refusal):
    sentence = N_("You can't post in that game's server now, so no new game can begin there.")


class DiscordSilent(Refusal):
    sentence = N_("Discord doesn't answer just now, so no new game can begin. Try again soon.")
