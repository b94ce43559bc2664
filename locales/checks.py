"""What a translation must keep of its original, and the room that Discord gives it."""

import re
from collections import Counter
from collections.abc import Iterator

from babel.messages.catalog import Catalog, Message

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]")
_COMMAND = re.compile(r"`(/[^`]*)`")
_MARKUP = re.compile(r"\*\*|`|\]\(|^(?:-#|#+|-) |\n", re.MULTILINE)
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_LIMIT = re.compile(r"At most (\d+) characters")
_OPTION_NAME = re.compile(r"[-\w]+")


def faults(message: Message) -> Iterator[str]:
    """Why a translation can't be used."""
    originals, forms = _forms(message.id), _forms(message.string or "")
    if not all(forms):
        yield "untranslated"
        return
    if message.fuzzy:
        yield "fuzzy: a guess from a similar sentence; correct it, and delete its fuzzy flag"
    wanted = set(_PLACEHOLDER.findall(originals[-1]))
    limit = _LIMIT.search(" ".join(message.auto_comments))
    # Where the English singular does without its number, so may any form but the last.
    in_singular = set(_PLACEHOLDER.findall(originals[0])) & wanted
    for number, form in enumerate(forms, 1):
        needed = wanted if number == len(forms) else in_singular
        if not needed <= set(_PLACEHOLDER.findall(form)) <= wanted:
            yield f"its placeholders must be {' '.join(sorted(wanted)) or 'none'}"
        if set(_COMMAND.findall(form)) != set(_COMMAND.findall(originals[-1])):
            yield "a `/command` must stay as it is in English"
        if Counter(_MARKUP.findall(form)) != Counter(_MARKUP.findall(originals[-1])):
            yield "its markup or its line breaks differ from the original's"
        if limit and len(form) > int(limit[1]):
            yield f"it has {len(form)} characters, and there is room for {limit[1]}"
        if message.context == "option" and not _OPTION_NAME.fullmatch(form):
            yield "an option's name has only letters, digits, _ and -"
        if message.context == "option" and form != form.lower():
            yield "an option's name has no capitals"


def report(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """Everything that is wrong with a language's file."""
    for original in list(template)[1:]:
        message = catalogue.get(original.id, original.context)
        if message is None or message.id != original.id:
            yield f"{original.id!r}: missing"
            continue
        if message.auto_comments != original.auto_comments:
            yield f"{original.id!r}: its notes are stale"
        yield from (f"{original.id!r}: {fault}" for fault in faults(message))
    for message in [*list(catalogue)[1:], *catalogue.obsolete.values()]:
        if template.get(message.id, message.context) is None:
            yield f"{message.id!r}: stale, since the source no longer has it"
    yield from _misnamed_controls(catalogue)
    options = {m.id: m.string for m in catalogue if m.context == "option" and m.string}
    for english, name in options.items():
        if any(name in pair for pair in options.items() if pair[0] != english):
            yield f"{english!r}: another option is called {name!r}"


def _misnamed_controls(catalogue: Catalog) -> Iterator[str]:
    """A sentence names a button in bold, and must call it what its label does."""
    labels = {m.id: m.string for m in catalogue if m.context == "control" and m.string}
    for message in list(catalogue)[1:]:
        for named in _BOLD.findall(_forms(message.id)[-1]):
            forms = filter(None, _forms(message.string or ""))
            if named in labels and not all(f"**{labels[named]}**" in form for form in forms):
                yield f"{message.id!r}: the button {named} is labelled **{labels[named]}**"


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)
