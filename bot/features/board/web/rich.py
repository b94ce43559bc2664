"""The bot's sentences, with Discord's markup, as runs of text that the page shows without any.

A name is put in last, as a run of its own, so nothing in it is ever read as markup.
"""

import re
from collections.abc import Callable, Iterable

from renderers import SEAT_EMOJI

Run = tuple[str, str | int]  # its kind, and a text, a seat or a date
Line = list[Run]

_MARKUP = re.compile(
    r"\\(?P<escaped>.)|(?P<bold>\*\*)|<@!?(?P<person>\d+)>|<t:(?P<date>\d+):\w>"
    r"|\[(?P<label>[^\]]*)\]\(https://[^)]*\)|`(?P<code>[^`]*)`"
    f"|(?P<seat>{'|'.join(SEAT_EMOJI)}) ?"
    # The board has art of its own, so an emoji that only adorns a sentence is left out.
    "|(?P<emoji>[\u21a9\u2b50\u2300-\u27bf\U0001f300-\U0001faff]\ufe0f? ?)"
    r"|(?P<text>[\w ]+|.)"
)
_SMALL = "-# "


def lines(texts: Iterable[str | None], name_of: Callable[[int], str]) -> list[Line]:
    return [_line(each, name_of) for text in texts if text for each in text.split("\n") if each]


def _line(text: str, name_of: Callable[[int], str]) -> Line:
    runs: Line = []
    plain = "small" if text.startswith(_SMALL) else "text"
    bold = False
    for found in _MARKUP.finditer(text.removeprefix(_SMALL)):
        kind = "bold" if bold else plain
        value = found[found.lastgroup or 0]
        match found.lastgroup:
            case "bold":
                bold = not bold
            case "date":
                runs.append(("date", int(value)))
            case "seat":
                runs.append(("seat", SEAT_EMOJI.index(value)))
            case "person":
                runs.append(("bold name" if bold else "name", name_of(int(value))))
            case "emoji":
                pass
            case _ if runs and runs[-1][0] == kind:
                runs[-1] = kind, f"{runs[-1][1]}{value}"
            case _:
                runs.append((kind, value))
    return runs
