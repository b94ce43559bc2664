"""Channels outside any server: the bot's direct messages, and people's own conversations."""

from tests.standin import permissions
from tests.standin.channels import BOT_DM, DM, GROUP, PRIVATE_CHANNEL, Channel


class PrivateChannel(Channel):
    def __init__(self, standin, users):
        super().__init__(standin, standin.new_id(), ", ".join(user.name for user in users))
        self.users = users
        self.me = standin.me

    def member_for(self, person):
        return person if person.user in self.users else None

    def notifiable(self, user_ids):
        return user_ids & {user.id for user in self.users}


class DirectChannel(PrivateChannel):
    """Between one person and the bot."""

    type = DM
    context = BOT_DM
    has_bot = bot_sees = True
    bot_permissions = permissions.IN_OWN_DM

    def __init__(self, standin, recipient):
        super().__init__(standin, [recipient, standin.user])
        self.recipient = recipient

    @property
    def shares_a_guild(self):
        wanted = self.recipient.id
        return any(guild.has_bot and wanted in guild.members for guild in self.standin.guilds)

    def app_permissions(self, _member):
        return permissions.TOLD_IN_OWN_DM

    def payload(self, _viewer=None):
        return {"id": str(self.id), "type": DM, "recipients": [self.recipient.payload()]}


class Conversation(PrivateChannel):
    """Between two people, or in a group. The bot is never in it."""

    context = PRIVATE_CHANNEL
    has_bot = bot_sees = False
    bot_permissions = 0

    @property
    def type(self):
        return DM if len(self.users) == 2 else GROUP

    def app_permissions(self, _member):
        return permissions.TOLD_IN_CONVERSATION

    def payload(self, viewer):
        others = [user.payload() for user in self.users if user is not viewer.user]
        common = {"id": str(self.id), "type": self.type, "recipients": others}
        if self.type == DM:
            return common
        return common | {"name": None, "icon": None, "owner_id": str(self.users[0].id)}
