"""The bot with quick rounds, for which a 429 of seconds is as long as Discord's of minutes."""

import sys

from bot.cli import main
from bot.front.gateway.client import Patchwork
from bot.game.store import outbox
from tests.support.quick_rounds import hurry

COMMAND = [sys.executable, "-m", "tests.support.short_limits"]


def _impatient(setup_hook):
    async def hook(client):
        # discord.py's option takes nothing under 30 seconds.
        client.http.max_ratelimit_timeout = 1.5
        await setup_hook(client)

    return hook


if __name__ == "__main__":
    hurry()
    outbox.DELIVER_WITHIN = 1
    Patchwork.setup_hook = _impatient(Patchwork.setup_hook)
    sys.exit(main(["run"]))
