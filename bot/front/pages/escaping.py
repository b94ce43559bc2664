"""A name as text that shows itself and does nothing else."""

import re
import unicodedata
from itertools import groupby

import discord

_LONGEST = 32  # characters, as on Discord
_SHORT = 12  # so that two names fit a phone's line
_MOST_MARKS = 3  # on one letter; a tall stack of accents would cover the lines around it
_JOINERS = "\u200c\u200d"  # Persian words and many emoji need these
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_UNPRINTED = ("Cc", "Cf", "Cs")  # controls, which include bidi overrides, and half characters
_ADDED_MARKS = dict.fromkeys(map(ord, "\u200b\u2068\u2069"))
_PLAIN = re.compile(r"[A-Za-z0-9]+(?: [A-Za-z0-9]+)*")
# Markup anywhere, the start of a list, and the dot of a numbered list or of an address.
_ACTIVE = re.compile(r"[\\*_~|`<>\[\]:#/]|^[-+]|(?<=\d)\.|\.(?=\w)")


def escaped_name(name: str, longest: int = _LONGEST) -> str:
    """Empty if nothing of the name can be seen. At most two characters over twice the `longest`."""
    if _PLAIN.fullmatch(name):
        return name[:longest].rstrip()
    shown = " ".join(_printable(name).split())[:longest].strip(" " + _JOINERS)
    if all(unicodedata.category(each)[0] in "MZC" for each in shown):
        return ""
    # Discord finds mentions without regard to backslashes.
    escaped = _ACTIVE.sub(r"\\\g<0>", shown).replace("@", "@\u200b")
    if any(unicodedata.bidirectional(each) in ("R", "AL", "AN") for each in shown):
        # Otherwise a name written from the right would draw the numbers beside it into its order.
        return f"\u2068{escaped}\u2069"
    return escaped


def typed_text(text: str) -> str:
    """Return a person's words on one line, for a page. Their command must limit the length."""
    return escaped_name(text, len(text))


def unescaped(name: str) -> str:
    return re.sub(r"\\(.)", r"\1", name)


def as_typed(name: str) -> str:
    """As `unescaped`, and without the invisible marks that keep a name from acting."""
    return unescaped(name).translate(_ADDED_MARKS)


def shortened(name: str, longest: int = _SHORT) -> str:
    """Cut a name that has been escaped, and keep it so."""
    typed = as_typed(name)
    return escaped_name(typed[: longest - 1].rstrip() + "…") if len(typed) > longest else name


def _printable(name: str) -> str:
    kept = (
        " " if each in _BLANK_LETTERS else each
        for each in name
        if each.isspace() or each in _JOINERS or unicodedata.category(each) not in _UNPRINTED
    )
    runs = groupby(kept, key=lambda each: unicodedata.category(each)[0] == "M")
    return "".join("".join(run)[: _MOST_MARKS if marks else None] for marks, run in runs)


def quoted_back(typed: str) -> str:
    """Return faulty input for a refusal to quote, with its spaces and lines as they were typed."""
    escaped = discord.utils.escape_markdown(typed, ignore_links=False)
    escaped = escaped.replace("<", "\\<").replace("@!", "@\u200b!").replace("://", ":\u200b//")
    return discord.utils.escape_mentions(escaped.encode(errors="replace").decode())
