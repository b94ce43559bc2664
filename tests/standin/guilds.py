"""Servers, and the bot's standing in each."""

from tests.standin import permissions
from tests.standin.channels import Channel
from tests.standin.members import Member, User
from tests.standin.snowflakes import timestamp


class Guild:
    def __init__(self, standin, guild_id, name):
        self.standin = standin
        self.id = guild_id
        self.name = name
        self.channels = {}
        self.has_bot = True
        self.bot_permissions = permissions.INVITED
        self.bot_role = standin.new_id()
        self.me = Member(self, standin.user, 0)
        self.members = {self.me.id: self.me}

    def add_channel(self, name="patchwork"):
        channel = Channel(self, self.standin.new_id(), name)
        self.dispatch("CHANNEL_CREATE", channel.payload())
        return channel

    def add_member(self, who, *granted, bot=False, nick=None, global_name=None):
        """`who` is a name, or a member of any guild; `granted` adds to ordinary permissions."""
        known = isinstance(who, Member)
        user = who.user if known else User(self.standin.new_id(), who, bot, global_name)
        self.standin.users[user.id] = user
        member = Member(self, user, permissions.ORDINARY | permissions.bits(*granted))
        member.nick = nick
        self.members[user.id] = member
        return member

    def allow(self, *names):
        self._grant(self.bot_permissions | permissions.bits(*names))

    def deny(self, *names):
        self._grant(self.bot_permissions & ~permissions.bits(*names))

    def remove_bot(self, *, event=True):
        if event:
            self.dispatch("GUILD_DELETE", {"id": str(self.id)})
        self.has_bot = False

    def outage(self):
        """The guild is unavailable, which looks much like a removal. `restore` ends both."""
        self.dispatch("GUILD_DELETE", {"id": str(self.id), "unavailable": True})

    def restore(self):
        payload = self.payload() | ({"unavailable": False} if self.has_bot else {})
        self.has_bot = True
        self.dispatch("GUILD_CREATE", payload)

    def dispatch(self, event, data):
        """Sends a gateway event. Returns how many of the bot's sessions it goes to."""
        return self.standin.gateway.dispatch(self.id, event, data) if self.has_bot else 0

    def payload(self):
        channels = self.channels.values()
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.standin.owner.id),
            "preferred_locale": "en-US",
            "joined_at": timestamp(self.id),
            "member_count": len(self.members),
            "features": [],
            "emojis": [],
            "stickers": [],
            "roles": [_role(self.id, "@everyone", 0, 0), self._bot_role()],
            # Without the privileged members intent, a bot is told only of itself.
            "members": [self.me.payload()],
            "channels": [each.payload() for each in channels if not each.parent],
            "threads": [each.payload() for each in channels if each.parent and not each.archived],
        }

    def _grant(self, granted):
        self.bot_permissions = granted
        self.dispatch("GUILD_ROLE_UPDATE", {"guild_id": str(self.id), "role": self._bot_role()})

    def _bot_role(self):
        return _role(self.bot_role, "Patchwork", self.bot_permissions, 1)


def _role(role_id, name, granted, position):
    return {"id": str(role_id), "name": name, "permissions": str(granted), "position": position}
