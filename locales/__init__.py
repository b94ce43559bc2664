"""The gettext catalogue, through which every sentence for a player or an admin passes.

Pass a whole sentence as a literal, with named placeholders: `tr("{who} resigned.", who=name)`.
Translate when a message is laid out, never at import, and keep no sentence in a cache.
"""

from collections.abc import Iterable
from gettext import NullTranslations

from babel import Locale
from babel.lists import format_list

_SOURCE = NullTranslations(), Locale("en", "GB")
_catalogue, _locale = _SOURCE


def use(catalogue: NullTranslations = _SOURCE[0], locale: Locale = _SOURCE[1]) -> None:
    """Speak from this catalogue, in the whole process. Without one, in English."""
    global _catalogue, _locale
    _catalogue, _locale = catalogue, locale


def tr(sentence: str, /, **values: object) -> str:
    return _catalogue.gettext(sentence).format(**values)


def trn(one: str, several: str, count: int, /, **values: object) -> str:
    """The form of a sentence that suits `count`, which fills its `{count}`."""
    return _catalogue.ngettext(one, several, count).format(count=count, **values)


def trc(context: str, sentence: str, /, **values: object) -> str:
    """For a word whose translation depends on where it stands, such as a control's label."""
    return _catalogue.pgettext(context, sentence).format(**values)


def N_(sentence: str) -> str:
    """Puts a constant into the catalogue, for `tr` to translate when it is used."""
    return sentence


def listed(items: Iterable[object]) -> str:
    """`1, 2 and 3`."""
    return format_list(list(map(str, items)), locale=_locale)


def either(items: Iterable[object]) -> str:
    """`1, 2 or 3`."""
    return format_list(list(map(str, items)), "or", locale=_locale)
