"""Turns a typed slash command into interaction data, by what the bot has registered."""

from dataclasses import replace

from tests.standin.permissions import effective
from tests.standin.refusals import Impossible

_SUBCOMMANDS = (1, 2)
_USER, _CHANNEL, _ATTACHMENT = 6, 7, 11


def invocation(guild, command, values, focused):
    top, *rest = command.split()
    spec = _named(guild.standin.commands, top)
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
            entry["value"] = _value(guild, option, value, resolved)
        holder["options"].append(entry)
    return data


def _named(specs, name):
    for spec in specs or ():
        if spec["name"] == name:
            return spec
    raise Impossible(f"The bot offers no {name!r}, only {[each['name'] for each in specs or ()]}")


def _value(guild, option, value, resolved):
    def resolve(kind, payload):
        resolved.setdefault(kind, {})[str(value.id)] = payload

    if option["type"] == _USER:
        resolve("users", value.user.payload())
        if member := guild.members.get(value.id):
            payload = member.payload() | {"permissions": str(effective(member.permissions))}
            del payload["user"]
            resolve("members", payload)
    elif option["type"] == _CHANNEL:
        resolve("channels", value.payload() | {"permissions": str(value.bot_permissions)})
    elif option["type"] == _ATTACHMENT:
        value = replace(value, id=guild.standin.new_id(), size=len(value.data))
        guild.standin.files[value.id] = value
        resolve("attachments", value.payload(guild.standin))
    else:
        choices = [choice["value"] for choice in option.get("choices") or ()]
        if choices and value not in choices:
            raise Impossible(f"{option['name']} is one of {choices}, not {value!r}")
        return value
    return str(value.id)
