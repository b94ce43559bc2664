"""A server's text channels, voice channels, forums and threads."""

from tests.standin import permissions
from tests.standin.channels import (
    FORUM,
    GUILD,
    PRIVATE_THREAD,
    PUBLIC_THREAD,
    TEXT,
    VOICE,
    Channel,
)
from tests.standin.refusals import Impossible
from tests.standin.snowflakes import timestamp

_THREADS_OF = {TEXT: (PUBLIC_THREAD, PRIVATE_THREAD), FORUM: (PUBLIC_THREAD,)}


class GuildChannel(Channel):
    context = GUILD

    def __init__(self, guild, channel_id, name, kind):
        super().__init__(guild.standin, channel_id, name)
        self.guild = guild
        self.me = guild.me
        self.type = kind
        self._allowed = 0
        self._denied = 0
        guild.channels[channel_id] = self

    @property
    def threads(self):
        return [each for each in self.guild.channels.values() if each.parent is self]

    @property
    def has_bot(self):
        return self.guild.has_bot

    @property
    def known_to_bot(self):
        return True

    @property
    def bot_sees(self):
        connected = self.type != VOICE or self.bot_may("connect")
        return self.has_bot and self.known_to_bot and self.bot_may("view_channel") and connected

    @property
    def bot_permissions(self):
        held = permissions.effective(self.guild.bot_permissions & ~self._denied | self._allowed)
        return held if self.type == VOICE else held & ~permissions.OF_VOICE

    def app_permissions(self, member):
        return self.bot_permissions if self.has_bot else member.permissions

    def member_for(self, person):
        return None if self.type == FORUM else self.guild.members.get(person.id)

    def allow(self, *names):
        self._overwrite(allowed=permissions.bits(*names), denied=0)

    def deny(self, *names):
        self._overwrite(allowed=0, denied=permissions.bits(*names))

    def add_thread(self, name="thread", *, private=False, owner=None, thread_id=None):
        kind = PRIVATE_THREAD if private else PUBLIC_THREAD
        if kind not in _THREADS_OF.get(self.type, ()):
            raise Impossible(f"{self} holds no such thread")
        standin = self.standin
        thread = Thread(self, thread_id or standin.new_id(), name, kind, owner or standin.owner)
        thread.announce("CREATE", newly_created=True)
        self.changed()
        return thread

    def update(self, *, name=None, archived=None, locked=None, event=True):
        self.name = name or self.name
        self.archived = self.archived if archived is None else archived
        self.locked = self.locked if locked is None else locked
        if event:
            self.announce("UPDATE")
        self.changed()

    def delete(self, *, event=True):
        # A channel's threads go with it, and the bot is left to work that out.
        for thread in self.threads:
            thread.delete(event=False)
        if event:
            self.announce("DELETE")
        for message in self.by_id.values():
            message.deleted = True
        self.by_id.clear()
        self.deleted = True
        del self.guild.channels[self.id], self.standin.channels[self.id]
        self.changed()

    def announce(self, change, **more):
        """Sends an event about the channel itself."""
        if self.known_to_bot:
            kind = "THREAD" if self.parent else "CHANNEL"
            self.guild.dispatch(f"{kind}_{change}", self.payload() | more)

    def payload(self, _viewer=None):
        overwrite = {
            "id": str(self.standin.user.id),
            "type": 1,
            "allow": str(self._allowed),
            "deny": str(self._denied),
        }
        payload = self._identity() | {"position": 0, "permission_overwrites": [overwrite]}
        return payload | ({"bitrate": 64_000, "user_limit": 0} if self.type == VOICE else {})

    def _identity(self):
        ids = {"id": str(self.id), "guild_id": str(self.guild.id)}
        return ids | {"name": self.name, "type": self.type}

    def _overwrite(self, allowed, denied):
        # Threads have no permissions of their own.
        channel = self.parent or self
        channel._allowed = channel._allowed & ~denied | allowed
        channel._denied = channel._denied & ~allowed | denied
        channel.update()


class Thread(GuildChannel):
    def __init__(self, parent, thread_id, name, kind, owner):
        super().__init__(parent.guild, thread_id, name, kind)
        self.parent = parent
        self.owner = owner
        self.thread_members = {owner.id}

    @property
    def known_to_bot(self):
        joined = self.me.id in self.thread_members
        return self.type == PUBLIC_THREAD or joined or self.bot_may("manage_threads")

    @property
    def bot_permissions(self):
        return self.parent.bot_permissions

    def add_bot(self):
        """Makes the bot a member, as a mention of it does."""
        if self.me.id in self.thread_members:
            return
        self.thread_members.add(self.me.id)
        joined = {
            "id": str(self.id),
            "user_id": str(self.me.id),
            "join_timestamp": timestamp(self.standin.new_id()),
            "flags": 0,
        }
        self.announce("CREATE", member=joined)
        update = {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "member_count": len(self.thread_members),
            "added_members": [joined | {"member": self.me.payload(), "presence": None}],
        }
        self.guild.dispatch("THREAD_MEMBERS_UPDATE", update)
        self.changed()

    def payload(self, _viewer=None):
        return self._identity() | {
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
