"""One command, click or autocomplete, and what came of it."""

import contextlib
import time

from tests.standin.contents import FILE_BYTES
from tests.standin.permissions import effective

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4


class Interaction:
    """Awaiting it waits for the acknowledgement or the deadline, whichever comes first."""

    def __init__(self, kind, member, channel, data, source=None):
        self.standin = standin = channel.standin
        self.id = standin.new_id()
        self.token = f"interaction-{self.id}"
        self.type = kind
        self.member = member
        self.channel = channel
        self.born = standin.now()
        self.sent_at = time.monotonic()
        self.ack_seconds = None
        self.callback = None
        self.callback_type = None
        self.original_id = source.id if source else None
        self.replies = []
        self.choices = None
        standin.interactions[self.token] = self
        self.deliveries = channel.guild.dispatch("INTERACTION_CREATE", self._payload(data, source))

    def __repr__(self):
        return f"<Interaction by {self.member} callback={self.callback_type} {self.replies}>"

    def __await__(self):
        return self._settled().__await__()

    @property
    def acknowledged(self):
        return self.ack_seconds is not None

    @property
    def late(self):
        """The deadline passed unanswered, so the member saw "The application did not respond"."""
        return not self.acknowledged and time.monotonic() - self.sent_at >= self.standin.deadline

    async def reply(self, text="", timeout=10):
        """Waits for a new message in answer, with this text. "Thinking…" does not count."""

        def found():
            filled = (each for each in self.replies if not each.loading)
            return next((each for each in filled if text in each.text), None)

        return await self.channel.changes.until(found, timeout, self.__repr__)

    async def _settled(self):
        while not (self.acknowledged or self.late):
            left = self.sent_at + self.standin.deadline - time.monotonic()
            with contextlib.suppress(TimeoutError):
                await self.channel.changes.until(lambda: self.acknowledged, left, str)
        return self

    def _payload(self, data, source):
        guild = self.channel.guild
        granted = {"permissions": str(effective(self.member.permissions))}
        payload = {
            "id": str(self.id),
            "application_id": str(self.standin.user.id),
            "type": self.type,
            "token": self.token,
            "version": 1,
            "data": data,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload() | granted,
            "member": self.member.payload() | granted,
            "app_permissions": str(self.channel.bot_permissions),
            "locale": self.member.locale,
            "guild_locale": "en-US",
            "context": 0,
            "entitlements": [],
            "authorizing_integration_owners": {"0": str(guild.id)},
            "attachment_size_limit": FILE_BYTES,
        }
        if source:
            payload["message"] = source.payload()
        return payload
