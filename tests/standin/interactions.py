"""One command, click, autocomplete or submit, and what came of it."""

import contextlib
import time

from tests.standin import installs, permissions
from tests.standin.contents import FILE_BYTES

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5


class Interaction:
    """Awaiting it waits for the acknowledgement or the deadline, whichever comes first."""

    def __init__(self, kind, member, channel, data, owners, source=None):
        self.standin = standin = channel.standin
        self.id = standin.new_id()
        self.token = f"interaction-{self.id}"
        self.type = kind
        self.member = member
        self.channel = channel
        self.owners = owners
        self.source = source
        self.app_permissions = channel.app_permissions(member)
        self.born = standin.now()
        self.sent_at = time.monotonic()
        self.ack_seconds = None
        self.callback = None
        self.callback_type = None
        self.original_id = source.id if source else None
        self.replies = []
        self.follow_ups = 0
        self.choices = None
        self.modal = None
        standin.interactions[self.token] = self
        self.deliveries = 0
        if owners:
            guild_id, payload = channel.guild and channel.guild.id, self._payload(data)
            self.deliveries = standin.gateway.dispatch(guild_id, "INTERACTION_CREATE", payload)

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

    @property
    def may_reply_in_public(self):
        channel = self.channel
        if channel.has_bot or not channel.guild or channel.guild.has_commands:
            return True
        sending = "send_messages_in_threads" if channel.parent else "send_messages"
        needed = permissions.bits("use_external_apps", sending)
        return self.app_permissions & needed == needed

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

    def _payload(self, data):
        payload = {
            "id": str(self.id),
            "application_id": str(self.standin.user.id),
            "type": self.type,
            "token": self.token,
            "version": 1,
            "data": data,
            "channel_id": str(self.channel.id),
            "app_permissions": str(self.app_permissions),
            "locale": self.member.locale,
            "context": self.channel.context,
            "entitlements": [],
            "authorizing_integration_owners": installs.payload(self.owners),
            "attachment_size_limit": FILE_BYTES,
        }
        if self.source:
            payload["message"] = self.source.payload()
        return payload | self._place()

    def _place(self):
        guild, last = self.channel.guild, self.channel.last_message_id
        channel = self.channel.payload(self.member) | {"last_message_id": last and str(last)}
        if not guild:
            return {"channel": channel, "user": self.member.user.payload()}
        granted = {"permissions": str(self.member.permissions)}
        return {
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": guild.locale, "features": []},
            "guild_locale": guild.locale,
            "channel": channel | granted,
            "member": self.member.payload() | granted,
        }
