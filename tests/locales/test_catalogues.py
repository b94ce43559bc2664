"""The languages' files: whole, current, and within Discord's limits."""

import ast
import os
import re
import shutil
import subprocess

import pytest
from babel.messages.catalog import Catalog, Message
from markdown_it import MarkdownIt

import renderers
from bot import cli
from locales import Voice, languages, speaking, tenths, tr, trn
from locales.__main__ import TEMPLATE, written
from locales.checks import faults, report
from locales.extraction import extracted
from locales.languages import ENGLISH, FOLDER, codes, name_of, nearest, read
from renderers.art.lettering import drawable
from renderers.picture import ALT_LIMIT
from tests.renderers.looking import game

TRANSLATED = codes()[1:]


@pytest.fixture(scope="module")
def template():
    return read(TEMPLATE)


def test_the_template_has_just_the_sentences_of_the_source():
    assert written(extracted()) == TEMPLATE.read_bytes(), "run: python -m locales"


def test_a_sentence_inside_an_f_string_is_found(template):
    assert "Blue, waiting: {patch}" in template


@pytest.mark.parametrize("code", TRANSLATED)
def test_nothing_is_untranslated_stale_or_faulty(template, code):
    assert list(report(read(FOLDER / f"{code}.po"), template)) == [], "run: python -m locales"


@pytest.mark.parametrize("code", TRANSLATED)
def test_bold_is_bold_even_beside_a_players_sign(code):
    """In strict Markdown, `で**🔶` opens nothing."""
    render = MarkdownIt().render
    for message in list(read(FOLDER / f"{code}.po"))[1:]:
        for form in message.string if message.pluralizable else [message.string]:
            filled = re.sub(r"\{(who|winner)\}", "🔶 Ada", form)
            filled = re.sub(r"\{\w+\}", "1", re.sub(r"\{(score|par)\}", "−1", filled))
            assert "**" not in filled or "**" not in render(filled), form


@pytest.mark.parametrize(
    ("original", "translation", "about", "fault"),
    [
        ("Hello", "", {}, "untranslated"),
        (("{count} cat", "{count} cats"), ("{count} Katze", ""), {}, "untranslated"),
        ("Hello", "Hallo", {"flags": ["fuzzy"]}, "fuzzy"),
        ("{who} won", "{wer} siegt", {}, "placeholders"),
        ("{who} won", "Sieg", {}, "placeholders"),
        ("{who} won", "{who} siegt {", {}, "placeholders"),
        ("{who} won", "{who.__class__} siegt", {}, "placeholders"),
        (("{count} cat", "{count} cats"), ("{count} Katze", "Katzen"), {}, "placeholders"),
        (("a cat", "{count} cats"), ("eine Katze", "Katzen"), {}, "placeholders"),
        ("Use `/pass`", "Nutze `/passen`", {}, "command"),
        ("**Won**", "**Sieg*", {}, "markup"),
        ("Go", "Losgehen", {"auto_comments": ["At most 5 characters."]}, "room for 5"),
        ("time_zone", "Zeitzone", {"context": "option"}, "capitals"),
        ("time_zone", "zeit zone", {"context": "option"}, "only letters"),
    ],
)
def test_each_kind_of_fault_is_found(original, translation, about, fault):
    [found] = faults(Message(original, translation, **about))
    assert fault in found


def test_the_report_compares_a_file_with_the_template_and_with_itself():
    template, german = Catalog(), Catalog()
    for context, original, translation in [
        (None, "New", None),
        ("control", "Sew", "Nähen"),
        (None, "Tap **Sew**", "Tippe auf **Annähen**"),
        ("option", "time", "zeit"),
        ("option", "clock", "zeit"),
    ]:
        template.add(original, context=context)
        if translation:
            german.add(original, translation, context=context)
    german.add("Old", "Alt")
    assert [line.split(",")[0] for line in report(german, template)] == [
        "'New': missing",
        "'Old': stale",
        "'Tap **Sew**': the button Sew is labelled **Nähen**",
        "'time': another option is called 'zeit'",
        "'clock': another option is called 'zeit'",
    ]


@pytest.mark.parametrize(
    ("locale", "code"),
    [("es-419", "es-ES"), ("pt-BR", "pt-BR"), ("en-US", "en"), ("tlh", "en"), (None, "en")],
)
def test_a_near_locale_takes_its_neighbour_and_an_unknown_one_english(locale, code):
    assert nearest(locale).code == code


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    for name in ("codes", "_load"):
        monkeypatch.setattr(languages, name, getattr(languages, name).__wrapped__)
    return tmp_path


@pytest.mark.slow
def test_a_language_needs_only_its_file_and_each_sentence_falls_back_alone(folder, caplog):
    if not (shutil.which("msginit") or os.environ.get("CI")):
        pytest.skip("gettext's msginit is not on the PATH")
    file = folder / "pl.po"
    command = ["msginit", "--no-translator", "-l", "pl", "-i", TEMPLATE, "-o", file]
    subprocess.run(command, check=True, capture_output=True)
    polish = read(file)
    polish["{count} game"].string = "{count} gra", "{count} gry", "{count} gier"
    polish["Game {number}"].string = "Gra {numer}"
    file.write_bytes(written(polish))
    assert languages.codes() == ("en", "pl") and name_of("pl") == "Polski"
    with speaking(Voice(nearest.__wrapped__("pl"))):
        games = [trn("{count} game", "{count} games", count) for count in (1, 2, 5)]
        assert games == ["1 gra", "2 gry", "5 gier"]
        assert (tr("Game {number}", number=3), tr("Computer")) == ("Game 3", "Computer")
        assert trn("{count} square", "{count} squares", 2) == "2 squares"
    assert len(caplog.records) == 1 and "placeholders must be {number}" in caplog.text


def test_the_demo_names_its_languages_when_it_lacks_one(capsys):
    with pytest.raises(SystemExit):
        cli.main(["demo", "--language", "klingon"])
    assert "choose en, de, es-ES, fr, ja, pt-BR" in capsys.readouterr().err


def test_an_option_is_called_what_the_readers_discord_calls_it():
    german, sentence = nearest("de"), "Try `/place at:c4`, `at` or `/patchwork play`: {said}"
    with speaking(Voice(ENGLISH, app=german)):
        told = tr(sentence, said="`at:`")
    assert told == "Try `/place feld:c4`, `feld` or `/patchwork play`: `at:`"
    with speaking(Voice(german, app=ENGLISH)):
        assert "`/place at:c4`" in tr(sentence, said="") and tenths(-1234.56) == "−1234,6"


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_alt_text_is_cut_short(code):
    classic, express = game(), game("express")
    with speaking(Voice(nearest(code))):
        pictures = [
            renderers.circle(classic[0], "linen"),
            renderers.circle(express[0], "linen"),
            renderers.result(classic[-1], 0, "linen"),
            *(renderers.overview(each, "linen") for each in (*classic[::8], *express[::8])),
        ]
    assert max(len(each.alt) for each in pictures) < ALT_LIMIT


def test_a_name_is_drawn_with_its_accents_or_not_at_all():
    letters = "ÄÖÜäöüß àâæçéèêëîïôœùûÿ ÉÈÇŒ áíóúñÑ ãõÃ"
    assert drawable(letters) == letters
    assert drawable("さくら", "sakura_3") == "sakura_3" and drawable("さくら") == ""


def test_every_call_gives_a_value_for_each_of_its_placeholders():
    """Otherwise the sentence would fail only when someone meets it."""
    checked = 0
    for file in (FOLDER.parent / "bot").rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            name = getattr(getattr(call, "func", None), "id", None)
            if name not in ("tr", "trn", "trc") or any(each.arg is None for each in call.keywords):
                continue
            texts = [each.value for each in call.args[:2] if isinstance(each, ast.Constant)]
            wanted = set(re.findall(r"{(\w+)}", " ".join(map(str, texts))))
            given = {each.arg for each in call.keywords} | ({"count"} if name == "trn" else set())
            assert wanted <= given, f"{file}:{call.lineno}"
            checked += bool(wanted)
    assert checked > 200
