"""Logging to standard error, with secrets and people's ids taken out of every line."""

import logging
import re

from bot.hosting.settings import Settings

# An interaction's token can post as the bot for 15 minutes, and stands in its addresses.
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")
# discord.py logs the address of a limited request.
_PERSON = re.compile(r"(/(?:members|users)/)\d+")
_PASSWORD = re.compile(r"(://[^/:@\s]*:)\S+@")
_RETRIES = ("Attempting a reconnect", "Failed to connect for shard_id")


def _without_traceback(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback for each failed attempt to connect, which is no bug."""
    if record.exc_info and str(record.msg).startswith(_RETRIES):
        cause = type(record.exc_info[1]).__name__
        record.msg = f"The gateway is out of reach ({cause}). {record.getMessage()}"
        record.args = record.exc_info = None
    return True


def discreet(text: str, token: str | None) -> str:
    text = _PASSWORD.sub(r"\1[hidden]@", _INTERACTION_TOKEN.sub(r"\1[hidden]", text))
    text = _PERSON.sub(r"\1[hidden]", text)
    return text.replace(token, "[hidden]") if token else text


class _Discreet(logging.Formatter):
    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return discreet(super().format(record), self._token)


def start(settings: Settings) -> None:
    token = settings.discord_token
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(token.get_secret_value() if token else None))
    handler.addFilter(_without_traceback)
    # Libraries stay at WARNING: below it, discord.py logs whole events, names included.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(settings.log_level)
