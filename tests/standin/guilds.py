"""Servers, and the bot's standing in each."""

from tests.standin import permissions
from tests.standin.channels import FORUM, TEXT, VOICE
from tests.standin.guild_channels import GuildChannel
from tests.standin.members import Member
from tests.standin.refusals import Impossible
from tests.standin.roles import Role, role_payload
from tests.standin.snowflakes import timestamp


class Guild:
    def __init__(self, standin, guild_id, name, has_bot, has_commands):
        self.standin = standin
        self.id = guild_id
        self.name = name
        self.channels = {}
        self.roles = {}
        self.command_overrides = {}
        self.system_channel = None
        self.thread_limit = None
        self.locale = "en-US"
        self.has_bot = self.ever_had_bot = has_bot
        self.has_commands = has_commands
        self.member_permissions = permissions.EVERYONE
        self.bot_permissions = permissions.EVERYONE | permissions.INVITED
        self.bot_role = standin.new_id()
        self.me = Member(standin, standin.user, self)
        # A server that is there before the bot's first login has had it for years.
        self.me.joined_at = timestamp(standin.new_id() if standin.gateway.identifies else guild_id)
        self.members = {self.me.id: self.me}

    @property
    def active_threads(self):
        return [each for each in self.channels.values() if each.parent and not each.archived]

    def add_channel(self, name="patchwork"):
        return self._add_channel(name, TEXT)

    def add_voice_channel(self, name="voice"):
        return self._add_channel(name, VOICE)

    def add_forum(self, name="forum"):
        return self._add_channel(name, FORUM)

    def add_member(self, who, *granted, bot=False, nick=None, global_name=None):
        """`who` is a name, or anyone already made; `granted` adds to ordinary permissions."""
        if not isinstance(who, Member):
            who = self.standin.add_person(who, global_name, bot=bot)
        member = Member(self.standin, who.user, self, permissions.bits(*granted))
        member.nick = nick
        self.members[member.id] = member
        return member

    def add_role(self, name, mentionable=True, *, grants=(), position=1, managed=False):
        role = Role(self, name, mentionable, permissions.bits(*grants), position, managed)
        self.roles[role.id] = role
        self.dispatch("GUILD_ROLE_CREATE", {"guild_id": str(self.id), "role": role.payload()})
        return role

    def deny_members(self, *names):
        """Spares the bot, administrators, and those to whom `add_member` granted them."""
        self.member_permissions &= ~permissions.bits(*names)
        self._grant(self.bot_permissions)

    def allow(self, *names):
        self._grant(self.bot_permissions | permissions.bits(*names))

    def deny(self, *names):
        self._grant(self.bot_permissions & ~permissions.bits(*names))

    def allow_command(self, name, *allowed):
        """Overrides a command's default permissions: for these members and roles, or for all."""
        self.command_overrides[name] = {each.id for each in allowed or [self]}

    def invite_bot(self):
        if self.has_bot:
            raise Impossible("The bot is there already; use add_guild(has_bot=False)")
        self.has_bot = self.ever_had_bot = True
        self.me.joined_at = timestamp(self.standin.new_id())
        self.dispatch("GUILD_CREATE", self.payload())

    def remove_bot(self, *, event=True):
        self.standin.gateway.announce_joins()
        if event:
            self.dispatch("GUILD_DELETE", {"id": str(self.id)})
        self.has_bot = False

    def outage(self):
        """The guild is unavailable, which looks much like a removal. `restore` ends both."""
        self.standin.gateway.announce_joins()
        self.dispatch("GUILD_DELETE", {"id": str(self.id), "unavailable": True})

    def restore(self):
        if self.has_bot:
            self.dispatch("GUILD_CREATE", self.payload() | {"unavailable": False})
        else:
            self.invite_bot()

    def dispatch(self, event, data):
        """Sends a gateway event, unless the news of the join will hold the change anyway."""
        if self.has_bot and self not in self.standin.gateway.joining:
            self.standin.gateway.dispatch(self.id, event, data)

    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.standin.owner.id),
            "preferred_locale": self.locale,
            "joined_at": self.me.joined_at,
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "member_count": len(self.members),
            "features": [],
            "emojis": [],
            "stickers": [],
            "roles": [
                self._everyone_role(),
                self._bot_role(),
                *(role.payload() for role in self.roles.values()),
            ],
            # Without the privileged members intent, a bot is told only of itself.
            "members": [self.me.payload()],
            "channels": [each.payload() for each in self.channels.values() if not each.parent],
            "threads": [each.payload() for each in self.active_threads if each.known_to_bot],
        }

    def _add_channel(self, name, kind):
        channel = GuildChannel(self, self.standin.new_id(), name, kind)
        channel.announce("CREATE")
        return channel

    def _grant(self, granted):
        self.bot_permissions = granted
        for role in (self._bot_role(), self._everyone_role()):
            self.dispatch("GUILD_ROLE_UPDATE", {"guild_id": str(self.id), "role": role})

    def _everyone_role(self):
        """The bot holds it too, so whatever either is denied has to be taken from it."""
        return role_payload(self.id, "@everyone", self.member_permissions & self.bot_permissions, 0)

    def _bot_role(self):
        own = self.bot_permissions & (permissions.INVITED | ~self.member_permissions)
        tagged = {"managed": True, "tags": {"bot_id": str(self.me.id)}}
        return role_payload(self.bot_role, "Patchwork", own, 1) | tagged
