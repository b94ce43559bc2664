"""Roles that members hold and messages mention, and the bot's giving and taking of them."""

from tests.standin.permissions import BITS, effective
from tests.standin.refusals import Refusal
from tests.standin.rest import Endpoint


class Role:
    def __init__(self, guild, name, mentionable, granted, position, managed):
        self.guild = guild
        self.id = guild.standin.new_id()
        self.name = name
        self.mentionable = mentionable
        self.granted = granted
        self.position = position
        self.managed = managed
        self.mention = f"<@&{self.id}>"

    def __repr__(self):
        return f"<@&{self.name} {self.id}>"

    @property
    def holders(self):
        return [member for member in self.guild.members.values() if self in member.roles]

    def delete(self):
        del self.guild.roles[self.id]
        gone = {"guild_id": str(self.guild.id), "role_id": str(self.id)}
        self.guild.dispatch("GUILD_ROLE_DELETE", gone)

    def payload(self):
        own = {"mentionable": self.mentionable, "managed": self.managed}
        return role_payload(self.id, self.name, self.granted, self.position) | own


def role_payload(role_id, name, granted, position):
    return {"id": str(role_id), "name": name, "permissions": str(granted), "position": position}


def set_member_role(standin, request):
    wanted = request.id("guild_id")
    guild = next((each for each in standin.guilds if each.id == wanted and each.has_bot), None)
    if guild is None:
        raise Refusal(404, 10004, "Unknown Guild")
    if (role := guild.roles.get(request.id("role_id"))) is None:
        raise Refusal(404, 10011, "Unknown Role")
    # The bot's own role is at position 1, and of equals the older is the higher.
    manages = effective(guild.bot_permissions) & BITS["manage_roles"]
    if not manages or role.position > 1 or role.managed:
        raise Refusal(403, 50013, "Missing Permissions", "permission")
    if (member := guild.members.get(request.id("user_id"))) is None:
        raise Refusal(404, 10007, "Unknown Member")
    (member.add_role if request.method == "PUT" else member.remove_role)(role)


ENDPOINTS = [
    Endpoint(method, "/guilds/{guild_id}/members/{user_id}/roles/{role_id}", set_member_role)
    for method in ("PUT", "DELETE")
]
