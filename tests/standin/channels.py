"""Text channels and threads, and the messages that stand in them."""

from tests.standin import permissions
from tests.standin.snowflakes import timestamp
from tests.standin.waiting import Changes


class Channel:
    def __init__(self, guild, channel_id, name, parent=None, owner=None):
        self.guild = guild
        self.standin = guild.standin
        self.id = channel_id
        self.name = name
        self.parent = parent
        self.owner = owner
        self.archived = False
        self.locked = False
        self.deleted = False
        self.thread_members = set()
        self.by_id = {}
        self.changes = Changes()
        self._allowed = 0
        self._denied = 0
        guild.channels[channel_id] = self.standin.channels[channel_id] = self

    def __repr__(self):
        return f"<#{self.name} {self.id}>"

    @property
    def messages(self):
        """The standing public messages, oldest first."""
        return [message for message in self.by_id.values() if not message.ephemeral]

    @property
    def threads(self):
        return [each for each in self.guild.channels.values() if each.parent is self]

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

    @property
    def bot_permissions(self):
        if self.parent:
            return self.parent.bot_permissions
        return permissions.effective(self.guild.bot_permissions & ~self._denied | self._allowed)

    def bot_may(self, name):
        return bool(self.bot_permissions & permissions.BITS[name])

    def allow(self, *names):
        changed = permissions.bits(*names)
        self._overwrite(allowed=changed, denied=0)

    def deny(self, *names):
        changed = permissions.bits(*names)
        self._overwrite(allowed=0, denied=changed)

    def add_thread(self, name="thread", *, owner=None, thread_id=None):
        owner = owner or self.standin.owner
        thread = Channel(self.guild, thread_id or self.standin.new_id(), name, self, owner)
        thread.thread_members.add(owner.id)
        self.guild.dispatch("THREAD_CREATE", thread.payload() | {"newly_created": True})
        self.changed()
        return thread

    def update(self, *, name=None, archived=None, locked=None, event=True):
        self.name = name or self.name
        self.archived = self.archived if archived is None else archived
        self.locked = self.locked if locked is None else locked
        if event:
            kind = "THREAD_UPDATE" if self.parent else "CHANNEL_UPDATE"
            self.guild.dispatch(kind, self.payload())
        self.changed()

    def delete(self, *, event=True):
        # A channel's threads go with it, and the bot is left to work that out.
        for thread in self.threads:
            thread.delete(event=False)
        if event:
            kind = "THREAD_DELETE" if self.parent else "CHANNEL_DELETE"
            self.guild.dispatch(kind, self.payload())
        for message in self.by_id.values():
            message.deleted = True
        self.by_id.clear()
        self.deleted = True
        del self.guild.channels[self.id], self.standin.channels[self.id]
        self.changed()

    def dispatch(self, event, data):
        """Sends an event about a message, unless the channel is hidden from the bot."""
        if self.bot_may("view_channel"):
            place = {"channel_id": str(self.id), "guild_id": str(self.guild.id)}
            self.guild.dispatch(event, data | place)

    def changed(self):
        self.changes.announce()
        self.standin.changes.announce()

    def payload(self):
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        if not self.parent:
            overwrite = {
                "id": str(self.standin.user.id),
                "type": 1,
                "allow": str(self._allowed),
                "deny": str(self._denied),
            }
            return common | {"type": 0, "position": 0, "permission_overwrites": [overwrite]}
        return common | {
            "type": 11,
            "parent_id": str(self.parent.id),
            "owner_id": str(self.owner.id),
            "message_count": len(self.by_id),
            "member_count": len(self.thread_members),
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": timestamp(self.id),
            },
        }

    def _overwrite(self, allowed, denied):
        # Threads have no permissions of their own.
        channel = self.parent or self
        channel._allowed = channel._allowed & ~denied | allowed
        channel._denied = channel._denied & ~allowed | denied
        channel.update()
