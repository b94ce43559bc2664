"""A Discord on loopback, for the bot as a real process. See docs/developers/standin.md."""

from tests.standin.messages import File
from tests.standin.process import BotExited, BotProcess
from tests.standin.rates import NEW_THREADS
from tests.standin.refusals import Impossible
from tests.standin.server import StandIn

__all__ = ["NEW_THREADS", "BotExited", "BotProcess", "File", "Impossible", "StandIn"]
