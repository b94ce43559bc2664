"""One spelling for what keyboards write in many ways."""

import re
import unicodedata

_REWRITES = {
    r"[\u0300-\u036f\u200b-\u200f\u2066-\u2069\ufeff]": "",  # accents and invisible marks
    r"[~〜\u2010–—−]|(?<=[\d時分半])ー": "-",
    r"(?<=[a-z])\.": "",
    r"['’_]|(?<=[a-z])-(?=[a-z])": " ",
}


def folded(text: str) -> str:
    """In small letters, without accents, and with one kind of digit, space and dash."""
    text = unicodedata.normalize("NFKD", text.casefold().replace("½", ".5"))
    for pattern, plain in _REWRITES.items():
        text = re.sub(pattern, plain, text)
    text = re.sub("[二三四五]?十[一二三四五六七八九]?|[一二三四五六七八九]", _in_digits, text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def _in_digits(kanji: re.Match[str]) -> str:
    tens, ten, ones = kanji[0].rpartition("十")
    value = 10 * unicodedata.numeric(tens or "一") if ten else 0
    return str(int(value + unicodedata.numeric(ones or "0")))
