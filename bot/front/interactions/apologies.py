"""What the bot says when the fault is not the player's. Each goes through `tr` where it is used."""

from locales import N_

UNAVAILABLE = N_(
    "I can't reach my database just now, so that didn't go through. Your game is safe. Try again "
    "in a moment; if this lasts, tell whoever hosts the bot."
)
BUSY = N_("I'm too busy just now, so I skipped that. Try again in a few seconds.")
TAP_UNAVAILABLE = N_(
    "I can't reach my database just now, so that tap didn't count. Try again soon."
)
UNEXPECTED = N_(
    "Something went wrong on my side. Every move made so far is saved, and `/board` shows the "
    "game. If it happens again, give whoever hosts the bot this reference: `{reference}`."
)
NOT_SHOWN = N_(
    "That is saved, but Discord wouldn't let me show it. I'll keep trying; so does `/board`."
)
PRIVATE_NOT_SHOWN = N_(
    "That is saved, but Discord wouldn't let me show it. `/patchwork play` brings the table back."
)
NOT_MOVED = N_(
    "Discord wouldn't let me post the table again, so it stays where it was. Try again soon."
)
RENEWED = N_("That was for an earlier turn, so nothing changed. The table is now up to date.")
NOT_PERMITTED = N_(
    "That is saved, but I can't show it without: **{names}**. Ask an admin to allow it."
)
COMPILING = N_(
    "The computer is still setting itself up. That takes up to a minute, on a new installation."
)
CONTROL_RENEWED = N_(
    "That control is out of date, so nothing changed. The table is now up to date."
)
NO_FORM = N_("I was too slow to open the form. Please tap again.")
