"""Reading `.env`. A line is never skipped, since that could start the bot on the wrong database."""

import io
import re
from pathlib import Path

from dotenv import dotenv_values

from engine.text import text_of

_LINE_END = re.compile(r"\r\n|\r|\n")
_BLANK = re.compile(r"\s*(#.*)?")
_SETTING = re.compile(
    r"""\s*(export\s+)?[A-Za-z_][A-Za-z0-9_.-]*\s*=\s*"""
    r"""((?P<quoted>"[^"]*"|'[^']*')\s*(#.*)?|[^"'\s].*|)"""
)
_MIXED = (
    "mixes UTF-16 with another encoding, as when PowerShell's >> adds a line, or holds a NUL "
    "byte; type the settings again in an editor, and save the file as UTF-8"
)


class BadFile(Exception):
    """The message names the line, and never quotes it."""


def read(path: Path) -> dict[str, str]:
    """The names, in capitals, that a file gives a value. Of two values the last counts."""
    if not path.is_file():
        return {}
    try:
        data = path.read_bytes()
    except OSError as error:
        raise BadFile(f"{path} can't be read ({error.strerror}); let this user read it.") from None
    values: dict[str, str] = {}
    for number, line in enumerate(_LINE_END.split(text_of(data)), 1):
        try:
            values |= _values_in(line, of_wide_file=b"\0" in data)
        except ValueError as fault:
            # In a file that was read in the wrong encoding, the lines can't be counted.
            is_garbled = str(fault) == _MIXED and "\0" not in line
            where = path if is_garbled else f"{path}, line {number},"
            raise BadFile(f"{where} {fault}.") from None
    return values


def _values_in(line: str, *, of_wide_file: bool) -> dict[str, str]:
    if "\0" in line:
        raise ValueError(_MIXED)
    if _BLANK.fullmatch(line):
        return {}
    setting = _SETTING.fullmatch(line)
    if setting is None:
        # Other bytes, when they are read as UTF-16, look like Chinese.
        if of_wide_file and not line.lstrip()[0].isascii():
            raise ValueError(_MIXED)
        raise ValueError("is not NAME=value, with both quotes or neither; mend it, or put # first")
    if setting["quoted"]:
        line = line.replace("\\", "\\\\")  # a Windows path holds no escapes
    [(name, value)] = dotenv_values(stream=io.StringIO(line), interpolate=False).items()
    if not value or value.startswith("#"):
        return {}
    if not "".join(value.split()).isprintable():
        raise ValueError("has an invisible character in its value; type the line again")
    return {name.upper(): value}
