"""The people, roles, channels and files that an interaction names, in full."""

from dataclasses import replace

from tests.standin.channels import Channel
from tests.standin.messages import File
from tests.standin.refusals import Impossible
from tests.standin.roles import Role


def noun_of(thing):
    """As a menu's `default_values` call it."""
    nouns = {Role: "role", Channel: "channel", File: "file"}
    others = "user" if hasattr(thing, "user") else None
    return next((noun for kind, noun in nouns.items() if isinstance(thing, kind)), others)


class Resolved:
    """What one member has named in one channel."""

    def __init__(self, member, channel):
        self.member = member
        self.channel = channel
        self._found = {}

    def payload(self):
        return {"resolved": self._found} if self._found else {}

    def add(self, thing):
        """Returns its id, which stands for it among the interaction's values."""
        adders = {"user": self._user, "role": self._role, "channel": self._channel}
        return adders.get(noun_of(thing), self._file)(thing)

    def _user(self, person):
        guild = self.channel.guild
        if member := guild and guild.members.get(person.id):
            payload = member.payload() | {"permissions": str(member.permissions)}
            del payload["user"]
            self._keep("members", person, payload)
        return self._keep("users", person, person.user.payload())

    def _role(self, role):
        if role.guild is not self.channel.guild or role.id not in role.guild.roles:
            raise Impossible(f"{role} is not a role in {self.channel}")
        return self._keep("roles", role, role.payload())

    def _channel(self, channel):
        if not (self.channel.guild and channel.guild):
            raise Impossible(f"{channel} can't be picked in {self.channel}")
        granted = {"permissions": str(self.member.permissions)}
        return self._keep("channels", channel, channel.payload() | granted)

    def _file(self, file):
        standin = self.channel.standin
        file = replace(file, id=standin.new_id(), size=len(file.data))
        standin.files[file.id] = file
        return self._keep("attachments", file, file.payload(standin))

    def _keep(self, kind, thing, payload):
        self._found.setdefault(kind, {})[str(thing.id)] = payload
        return str(thing.id)
