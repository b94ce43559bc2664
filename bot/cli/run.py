"""`patchwork run`: the first moments, before the slow imports."""

import signal
import threading

from bot.hosting import logs
from bot.hosting.settings import NO_TOKEN, BadSettings, Settings


def run(settings: Settings) -> int:
    if settings.discord_token is None:
        raise BadSettings(NO_TOKEN)
    logs.start(settings)
    told_to_stop = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: told_to_stop.set())
    # Importing takes a second or more, and a SIGTERM meanwhile would look like a crash.
    from bot.hosting.serving import serve

    return serve(settings, settings.discord_token.get_secret_value(), told_to_stop)
