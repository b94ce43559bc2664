"""Turns a typed slash command into interaction data, by what the bot has registered."""

from dataclasses import replace

from tests.standin.refusals import Impossible
from tests.standin.roles import Role

_SUBCOMMANDS = (1, 2)
_USER, _CHANNEL, _ROLE, _MENTIONABLE, _ATTACHMENT = 6, 7, 8, 9, 11


def registered(standin, command):
    return _named(standin.commands, command.split()[0])


def invocation(channel, command, values, focused):
    top, *rest = command.split()
    spec = registered(channel.standin, command)
    resolved = {}
    data = holder = {"id": spec["id"], "name": top, "type": 1, "resolved": resolved}
    for word in rest:
        spec = _named(spec.get("options"), word)
        holder["options"] = [{"name": word, "type": spec["type"]}]
        holder = holder["options"][0]
    offered = spec.get("options") or []
    for option in offered:
        needed = option.get("required") and not focused and option["name"] not in values
        if needed or option["type"] in _SUBCOMMANDS:
            raise Impossible(f"/{command} needs more, such as {option['name']}")
    holder["options"] = []
    for name, value in values.items():
        option = _named(offered, name)
        entry = {"name": name, "type": option["type"]}
        if name == focused:
            entry |= {"value": str(value), "focused": True}
        else:
            entry["value"] = _value(channel, option, value, resolved)
        holder["options"].append(entry)
    return data


def _named(specs, name):
    for spec in specs or ():
        if spec["name"] == name:
            return spec
    raise Impossible(f"The bot offers no {name!r}, only {[each['name'] for each in specs or ()]}")


def _value(channel, option, value, resolved):
    standin, guild = channel.standin, channel.guild

    def resolve(kind, payload):
        resolved.setdefault(kind, {})[str(value.id)] = payload

    if option["type"] == _ROLE or (option["type"] == _MENTIONABLE and isinstance(value, Role)):
        if not guild or value.id not in guild.roles:
            raise Impossible(f"{value} is not a role in {channel}")
        resolve("roles", value.payload())
    elif option["type"] in (_USER, _MENTIONABLE):
        resolve("users", value.user.payload())
        if member := guild and guild.members.get(value.id):
            payload = member.payload() | {"permissions": str(member.permissions)}
            del payload["user"]
            resolve("members", payload)
    elif option["type"] == _CHANNEL:
        if not (guild and value.guild):
            raise Impossible(f"{value} can't be picked in {channel}")
        resolve("channels", value.payload() | {"permissions": str(value.bot_permissions)})
    elif option["type"] == _ATTACHMENT:
        value = replace(value, id=standin.new_id(), size=len(value.data))
        standin.files[value.id] = value
        resolve("attachments", value.payload(standin))
    else:
        choices = [choice["value"] for choice in option.get("choices") or ()]
        if choices and value not in choices:
            raise Impossible(f"{option['name']} is one of {choices}, not {value!r}")
        return value
    return str(value.id)
