"""The controls of setting a server up. `SetUp` itself is shared.

They carry the answers that concern the channel, which are saved only once it has passed its check.
"""

from bot.front.pages.control import Control


class SubmitSetUp(Control, action="set-up-save"):
    seen: int  # the fingerprint of the settings that the form showed


class FinishSetUp(Control, action="set-up-finish"):
    channel: int
    daily: bool
    attempt: int  # the same for each try, so that Discord makes one message
    needs_threads: bool


class ReviseSetUp(Control, action="set-up-revise"):
    channel: int
    daily: bool
