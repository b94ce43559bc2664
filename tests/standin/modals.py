"""A modal: how the bot may build it, and what a member may fill in."""

import itertools
from dataclasses import dataclass, field

from tests.standin import choosing, inputs
from tests.standin.inputs import CHECKBOX, LABEL, PICKERS, RADIO_GROUP, TEXT_DISPLAY, TEXT_INPUT
from tests.standin.members import Member
from tests.standin.refusals import Impossible, invalid

_ONE_LINE = 1


@dataclass(frozen=True)
class Field:
    """`prefilled` is a text, a checkbox's state, or a list of values, people, roles or channels."""

    name: str
    label: str
    description: str
    required: bool
    prefilled: object
    options: tuple
    raw: dict = field(repr=False, compare=False)


class Modal:
    """Raises `Refusal` if `data` breaks a rule."""

    def __init__(self, opener, data):
        inputs.check_length(data, "custom_id", 100, 1)
        inputs.check_length(data, "title", 45, 1)
        self.opener = opener
        self.custom_id = data["custom_id"]
        self.title = data["title"]
        self.submits = []
        self._parts = data.get("components") or ()
        if not 1 <= len(self._parts) <= 5:
            raise invalid("modal", f"{len(self._parts)} components, of 1 to 5 allowed")
        labels = [part for part in self._parts if part["type"] != TEXT_DISPLAY]
        self.fields = [_field(label, opener.channel) for label in labels]
        names = [each.name for each in self.fields]
        if len(set(names)) < len(names):
            raise invalid("modal", f"a custom_id is used twice in {names}")

    def __repr__(self):
        return f"<Modal {self.title!r} fields={[each.name for each in self.fields]}>"

    @property
    def text(self):
        """Of its Text Displays."""
        return "\n".join(part["content"] for part in self._parts if part["type"] == TEXT_DISPLAY)

    @property
    def closed(self):
        """It stays on the screen, to be submitted again, until the bot takes a submit."""
        return any(submit.acknowledged for submit in self.submits)

    def field(self, wanted):
        """The field with this name or label, or None."""
        named = (each for each in self.fields if each.name == wanted)
        labelled = (each for each in self.fields if each.label == wanted)
        return next(itertools.chain(named, labelled), None)

    def filled_in(self, answers, resolved):
        """The data of a submit."""
        if unknown := [wanted for wanted in answers if self.field(wanted) is None]:
            raise Impossible(f"{self} has no {unknown}")
        given = {self.field(wanted).name: answer for wanted, answer in answers.items()}
        numbers = itertools.count(1)
        components = []
        for part in self._parts:
            components.append({"type": part["type"], "id": part.get("id") or next(numbers)})
            if part["type"] == LABEL:
                asked = self.field(part["component"]["custom_id"])
                components[-1]["component"] = {
                    "type": asked.raw["type"],
                    "id": asked.raw.get("id") or next(numbers),
                    "custom_id": asked.name,
                    **_answer(asked, given.get(asked.name, asked.prefilled), resolved),
                }
        return {"custom_id": self.custom_id, "components": components} | resolved.payload()


def _field(label, channel):
    inside = label.get("component") or {}
    if label["type"] != LABEL or inside.get("type") not in inputs.IN_MODALS:
        raise invalid("modal", "it holds Text Displays, and Labels with one input each")
    inputs.check_length(label, "label", 45, 1)
    inputs.check_length(label, "description", 100)
    inputs.check(inside)
    name = inside["custom_id"]
    required = inside["type"] != CHECKBOX and inputs.setting(inside, "required", True)
    if inside.get("disabled"):
        raise invalid("modal", f"{name} is disabled")
    if required and inside.get("min_values") == 0:
        raise invalid("modal", f"{name} is required, so min_values can't be 0")
    options = tuple(option["value"] for option in inside.get("options") or ())
    description = label.get("description") or ""
    prefilled = _prefilled(inside, channel)
    return Field(name, label["label"], description, required, prefilled, options, inside)


def _prefilled(component, channel):
    if component["type"] == TEXT_INPUT:
        return component.get("value") or ""
    if component["type"] == CHECKBOX:
        return bool(component.get("default"))
    if component["type"] in PICKERS:
        return [_default(each, channel) for each in component.get("default_values") or ()]
    return inputs.default_options(component)


def _default(entry, channel):
    guild = channel.guild
    if not guild:
        known = {"user": {user.id: Member(channel.standin, user) for user in channel.users}}
    else:
        known = {"user": guild.members, "role": guild.roles, "channel": guild.channels}
    if found := known.get(entry["type"], {}).get(int(entry["id"])):
        return found
    raise invalid("modal", f"the default {entry['type']} {entry['id']} is not there")


def _answer(asked, answer, resolved):
    kind = asked.raw["type"]
    if kind == CHECKBOX:
        if not isinstance(answer, bool):
            raise Impossible(f"{asked.name} is True or False, not {answer!r}")
        return {"value": answer}
    if kind == TEXT_INPUT:
        return {"value": _typed(asked, "" if answer is None else answer)}
    if not isinstance(answer, list | tuple | set):
        answer = [] if answer is None else [answer]
    values = choosing.values(asked.raw, answer, resolved, optional=not asked.required)
    return {"value": next(iter(values), None)} if kind == RADIO_GROUP else {"values": values}


def _typed(asked, text):
    least, most = inputs.bounds(asked.raw)
    fits = isinstance(text, str) and (least <= len(text) <= most if text else not asked.required)
    if not fits or ("\n" in text and asked.raw.get("style") == _ONE_LINE):
        raise Impossible(f"{asked.name} doesn't take {text!r}")
    return text
