"""Whatever someone calls themselves, their name only shows itself."""

import re
import unicodedata
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.front.pages.escaping import as_typed, escaped_name, shortened
from bot.front.pages.page import Page, plain
from bot.front.posting.display_names import DisplayNames


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ann 2", "Ann 2"),
        ("Zoë O'Hara-Li", "Zoë O'Hara-Li"),
        ("👩\u200d🔬", "👩\u200d🔬"),
        ("@everyone", "@\u200beveryone"),
        ("<@123>", "\\<@\u200b123\\>"),
        ("<t:0:R>", r"\<t\:0\:R\>"),
        ("**a** ||b|| `c`", r"\*\*a\*\* \|\|b\|\| \`c\`"),
        ("[a](https://b.c)", r"\[a\](https\:\/\/b\.c)"),
        ("discord.gg/a", r"discord\.gg\/a"),
        (":crown:", r"\:crown\:"),
        ("# a", r"\# a"),
        ("-# a", r"\-\# a"),
        ("1. a", r"1\. a"),
        ("a\\", "a\\\\"),
        ("a\n\u2028b", "a b"),
        ("\u202eabc\u2066", "abc"),
        ("שרה", "\u2068שרה\u2069"),
        ("a" + "\u0301" * 30, "a" + "\u0301" * 3),
        ("\u3164\u200b\ufe0f", ""),
        ("a" * 100, "a" * 32),
    ],
)
def test_a_name_is_shown_as_plain_text(name, shown):
    assert escaped_name(name) == shown


@given(st.text(st.characters() | st.sampled_from("\\*_<@>:/\n\u202eש"), max_size=80))
@pytest.mark.parametrize("cut", [str, shortened])
def test_no_name_is_long_or_leaves_anything_active(cut, name):
    shown = cut(escaped_name(name))
    assert cut is str or len(as_typed(shown)) <= 12
    unescaped = re.sub(r"\\.|@\u200b|^\u2068|\u2069$|[\u200c\u200d]", "", shown)
    assert len(shown) <= 66 and len(shown.splitlines()) <= 1
    assert not set(unescaped) & set("\\*_~|`<>[]:#@")
    assert not any(unicodedata.category(each) in ("Cc", "Cf", "Cs") for each in unescaped)


def knowing(**member):
    names = DisplayNames(SimpleNamespace(), SimpleNamespace())
    user = {"id": "7", "username": "ann", "global_name": "Annie"}
    names.hear({"guild_id": "1", "member": {"user": user, **member}})
    return names


async def test_names_are_filled_in_at_any_depth_and_true_mentions_stay():
    section = {"type": 9, "components": [{"type": 10, "content": "<@!7> <@7>"}]}
    body = await knowing(nick="\u3164").fill(Page("<@!7>", section).body(), 1)
    assert list(body.texts()) == ["Annie", "Annie <@7>"]
    assert section["components"][0]["content"] == "<@!7> <@7>"


async def test_names_never_take_a_message_past_discords_limit():
    body = await knowing(nick="*" * 32).fill(plain("<@!7>" * 40), 1)
    assert list(body.texts()) == ["<@7>" * 40]
