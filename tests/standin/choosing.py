"""What Discord's app lets a member choose in a menu, a group of options or an upload."""

from tests.standin import inputs
from tests.standin.refusals import Impossible
from tests.standin.resolved import noun_of


def values(component, chosen, resolved, *, optional=False):
    """Those that the bot is sent. An option is chosen by its value or its label."""
    if "options" in component:
        found = [_option(component["options"], each) for each in chosen]
    else:
        found = [resolved.add(_listed(component, each, resolved.channel)) for each in chosen]
    least, most = inputs.bounds(component)
    fits = least <= len(found) <= most or (optional and not found)
    if not fits or len(set(found)) < len(found):
        raise Impossible(f"{component['custom_id']} takes {least} to {most} values, not {chosen}")
    return found


def _option(options, wanted):
    for key in ("value", "label"):
        for option in options:
            if option[key] == wanted:
                return option["value"]
    raise Impossible(f"{wanted!r} is not among {[option['value'] for option in options]}")


def _listed(component, thing, channel):
    noun = noun_of(thing)
    if noun not in inputs.PICKERS.get(component["type"], ("file",)):
        listed = False
    elif noun == "user":
        listed = channel.member_for(thing) is not None
    elif noun == "channel":
        kinds = component.get("channel_types") or [thing.type]
        listed = thing.guild is channel.guild and not thing.deleted and thing.type in kinds
    else:
        listed = True
    if not listed:
        raise Impossible(f"{component['custom_id']} doesn't offer {thing!r} in {channel}")
    return thing
