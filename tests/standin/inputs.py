"""Menus, and the other inputs of a modal: how the bot may build each."""

from tests.standin.refusals import invalid

STRING_SELECT, TEXT_INPUT, UPLOAD, RADIO_GROUP, CHECKBOX_GROUP, CHECKBOX = 3, 4, 19, 21, 22, 23
TEXT_DISPLAY, LABEL = 10, 18
# What each of Discord's own menus lists.
PICKERS = {5: ("user",), 6: ("role",), 7: ("user", "role"), 8: ("channel",)}
SELECTS = {STRING_SELECT, *PICKERS}
IN_MODALS = {*SELECTS, TEXT_INPUT, UPLOAD, RADIO_GROUP, CHECKBOX_GROUP, CHECKBOX}
_OPTIONS = {STRING_SELECT: (1, 25), RADIO_GROUP: (2, 10), CHECKBOX_GROUP: (1, 10)}
_TEXT = 4000


def setting(component, key, default):
    return default if component.get(key) is None else component[key]


def bounds(component):
    """The fewest and the most characters, or else values, that an answer may have."""
    if component["type"] == TEXT_INPUT:
        return setting(component, "min_length", 0), setting(component, "max_length", _TEXT)
    most = len(component["options"]) if component["type"] == CHECKBOX_GROUP else 1
    return setting(component, "min_values", 1), setting(component, "max_values", most)


def default_options(component):
    return [option["value"] for option in component.get("options") or () if option.get("default")]


def check_length(holder, key, most, least=0):
    if not least <= len(holder.get(key) or "") <= most:
        raise invalid("length", f"{key} takes {least} to {most} characters: {holder.get(key)!r}")


def check(component):
    """The rules that hold in a message and in a modal alike."""
    kind = component["type"]
    check_length(component, "custom_id", 100, 1)
    check_length(component, "placeholder", 100 if kind == TEXT_INPUT else 150)
    if kind in _OPTIONS:
        _check_options(component.get("options") or (), *_OPTIONS[kind])
    least, most = bounds(component)
    if not 0 <= least <= most or not 1 <= most <= _ceiling(component):
        raise invalid("components", f"{component['custom_id']} can't take {least} to {most}")
    picked = component.get("default_values") or ()
    if any(each["type"] not in PICKERS.get(kind, ()) for each in picked):
        raise invalid("components", f"{component['custom_id']} has a default of another type")
    prefilled = picked or component.get("value") or ()
    too_many = len(default_options(component)) > most
    if too_many or (prefilled and not least <= len(prefilled) <= most):
        raise invalid("components", f"the default of {component['custom_id']} is out of its range")


def _ceiling(component):
    if component["type"] in _OPTIONS:
        return len(component["options"])
    return {TEXT_INPUT: _TEXT, UPLOAD: 10}.get(component["type"], 25)


def _check_options(options, least, most):
    values = [option["value"] for option in options]
    if not least <= len(values) <= most or len(set(values)) < len(values):
        raise invalid("components", f"it holds {least} to {most} options, all different")
    for option in options:
        check_length(option, "label", 100, 1)
        check_length(option, "value", 100, 1)
        check_length(option, "description", 100)
