"""Why the queue refuses someone."""

from bot.game.words.refusals import Refusal
from locales import N_


class QueueOff(Refusal):
    sentence = N_(
        "Whoever hosts me has turned the queue off. `/patchwork challenge` and `/patchwork solo` "
        "still work."
    )


class DirectMessagesClosed(Refusal):
    sentence = N_(
        "Discord won't let me send you a direct message, and the table would come as one, so you "
        "have not joined. You need to be in a server that has me, and to allow direct messages in "
        "its **Privacy Settings**."
    )


class DirectMessagesDown(Refusal):
    sentence = N_(
        "Discord didn't take my direct message just now, so you have not joined. Try again soon."
    )


class NotFromQueue(Refusal):
    sentence = N_("That is only for a game from the queue.")
