"""Roles that members hold and messages mention. They grant no permissions."""


class Role:
    def __init__(self, guild, name, mentionable):
        self.guild = guild
        self.id = guild.standin.new_id()
        self.name = name
        self.mentionable = mentionable
        self.mention = f"<@&{self.id}>"

    def __repr__(self):
        return f"<@&{self.name} {self.id}>"

    def delete(self):
        del self.guild.roles[self.id]
        gone = {"guild_id": str(self.guild.id), "role_id": str(self.id)}
        self.guild.dispatch("GUILD_ROLE_DELETE", gone)

    def payload(self):
        return role_payload(self.id, self.name, 0, 1) | {"mentionable": self.mentionable}


def role_payload(role_id, name, granted, position):
    return {"id": str(role_id), "name": name, "permissions": str(granted), "position": position}
