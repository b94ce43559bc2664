"""What every kind of channel has: the messages that stand in it, and ways to look at them."""

from tests.standin import permissions
from tests.standin.waiting import Changes

TEXT, DM, VOICE, GROUP, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 0, 1, 2, 3, 11, 12, 15
# Interaction contexts.
GUILD, BOT_DM, PRIVATE_CHANNEL = 0, 1, 2


class Channel:
    """Each kind says who is there (`member_for`, `has_bot`) and what the bot may see and do."""

    def __init__(self, standin, channel_id, name):
        self.standin = standin
        self.id = channel_id
        self.name = name
        self.guild = None
        self.parent = None
        self.archived = False
        self.locked = False
        self.deleted = False
        self.by_id = {}
        self.last_message_id = None
        self.throwaways = {}
        self.changes = Changes()
        standin.channels[channel_id] = self

    def __repr__(self):
        return f"<#{self.name} {self.id}>"

    @property
    def messages(self):
        """The standing public messages, oldest first."""
        return [message for message in self.by_id.values() if not message.ephemeral]

    def message(self, message_id):
        return self.by_id.get(message_id) or self.throwaways.get(message_id)

    def seen_by(self, member):
        return [each for each in self.by_id.values() if each.only_for in (None, member.id)]

    def find(self, text="", *, control=None):
        """The newest public message with this text and a control matching `control`, or None."""
        for message in reversed(self.messages):
            if text in message.text and (control is None or message.control(control)):
                return message
        return None

    async def until(self, condition, timeout=10):
        """The first truthy value of `condition()`, tried at each change in this channel."""
        return await self.changes.until(
            condition, timeout, lambda: f"{self} holds {list(self.by_id.values())[-5:]}"
        )

    async def shows(self, text="", *, control=None, timeout=10):
        """Waits until `find` finds a message."""
        return await self.until(lambda: self.find(text, control=control), timeout)

    def bot_may(self, name):
        return bool(self.bot_permissions & permissions.BITS[name])

    def notifiable(self, user_ids):
        return user_ids

    def dispatch(self, event, data):
        """Sends an event about a message, unless the channel is hidden from the bot."""
        if self.bot_sees:
            place = {"channel_id": str(self.id)}
            if self.guild:
                place["guild_id"] = str(self.guild.id)
            self.standin.gateway.dispatch(self.guild and self.guild.id, event, data | place)

    def changed(self):
        self.changes.announce()
        self.standin.changes.announce()
