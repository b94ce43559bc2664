"""Turns a typed slash command into interaction data, by what the bot has registered."""

import contextlib

from tests.standin import installs
from tests.standin.permissions import BITS
from tests.standin.refusals import Impossible
from tests.standin.resolved import Resolved

_SUBCOMMANDS = (1, 2)
_RESOLVED = (6, 7, 8, 9, 11)  # a user, a channel, a role, a mentionable and an attachment
_SLASH = 1


def registered(standin, command):
    return _named(standin.commands, command.split()[0])


def owners(spec, member, channel):
    """The installations behind a command, if this member is offered it there."""
    if channel.guild and not _permitted(spec, member):
        raise Impossible(f"{member} lacks the permissions for /{spec['name']}")
    return installs.for_command(spec, member, channel)


def offered(member, channel):
    names = []
    for spec in channel.standin.commands:
        with contextlib.suppress(Impossible):
            owners(spec, member, channel)
            names += _whole_names(spec) if spec["type"] == _SLASH else ()
    return names


def _whole_names(spec):
    below = [each for each in spec.get("options") or () if each["type"] in _SUBCOMMANDS]
    longer = [f"{spec['name']} {rest}" for each in below for rest in _whole_names(each)]
    return longer or [spec["name"]]


def _permitted(spec, member):
    needed = spec["default_member_permissions"]
    if needed is None or member.permissions & BITS["administrator"]:
        return True
    allowed = member.guild.command_overrides.get(spec["name"], set())
    if allowed & {member.guild.id, member.id, *(role.id for role in member.roles)}:
        return True
    return int(needed) != 0 and member.permissions & int(needed) == int(needed)


def invocation(member, channel, command, values, focused):
    top, *rest = command.split()
    spec = registered(channel.standin, command)
    resolved = Resolved(member, channel)
    data = holder = {"id": spec["id"], "name": top, "type": 1}
    for word in rest:
        spec = _named(spec.get("options"), word)
        holder["options"] = [{"name": word, "type": spec["type"]}]
        holder = holder["options"][0]
    options = spec.get("options") or []
    for option in options:
        needed = option.get("required") and not focused and option["name"] not in values
        if needed or option["type"] in _SUBCOMMANDS:
            raise Impossible(f"/{command} needs more, such as {option['name']}")
    holder["options"] = []
    for name, value in values.items():
        option = _named(options, name)
        entry = {"name": name, "type": option["type"]}
        if name == focused:
            entry |= {"value": str(value), "focused": True}
        else:
            entry["value"] = _value(option, value, resolved)
        holder["options"].append(entry)
    return data | resolved.payload()


def _named(specs, name):
    for spec in specs or ():
        if spec["name"] == name:
            return spec
    raise Impossible(f"The bot offers no {name!r}, only {[each['name'] for each in specs or ()]}")


def _value(option, value, resolved):
    if option["type"] in _RESOLVED:
        return resolved.add(value)
    choices = [choice["value"] for choice in option.get("choices") or ()]
    if choices and value not in choices:
        raise Impossible(f"{option['name']} is one of {choices}, not {value!r}")
    return value
