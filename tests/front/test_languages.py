"""Playing in each language, and whose language each message is in."""

import re
from dataclasses import replace
from random import Random

import pytest

from locales import Voice, speaking, tr, trc
from locales.languages import FOLDER, codes, nearest, read
from renderers.picture import ALT_LIMIT
from tests.standin import localisations
from tests.support.positions import random_game
from tests.support.room import alt, answer, buttons, said, text
from tests.support.tutorial_walk import tutorial
from tests.support.walking import all_shown, control, enabled, play_out

pytestmark = pytest.mark.usefixtures("few_heartbeats")


def worded(code, sentence, **values):
    with speaking(Voice(nearest(code))):
        return tr(sentence, **values)


def label(code, english):
    with speaking(Voice(nearest(code))):
        return trc("control", english)


def is_in(code, message):
    """For a table, or the panel of settings."""
    return any(label(code, english) in buttons(message) for english in ("Try", "Forget me"))


async def settings(room, who, **options):
    return answer(await room.slash(who, "patchwork settings", **options))


@pytest.mark.slow
@pytest.mark.parametrize("code", codes()[1:])
async def test_the_tutorial_and_a_whole_game(room, discord_in, code):
    random, ann, bob = Random(3), room.ann, room.bob
    discord_in(code, ann, bob, room.admin, room.guild)
    assert worded(code, "The higher score wins") in text(await tutorial(room, ann))

    await settings(room, bob, text_mode=True)
    await room.slash(ann, "patchwork challenge", opponent=bob, variant="express", clock="5m+10s")
    await room.click(bob, label(code, "Accept"))
    assert worded(code, "shaped {squares}", squares="") in text(room.table)
    assert worded(code, "Orange") in alt(room.table)
    offers = await ann.autocomplete(room.channel, "buy", "patch", "")
    await play_out(room, random)
    assert (await room.game()).position.finished and label(code, "Rematch") in buttons(room.table)
    for name in ("help", "stats", "play"):
        await room.slash(ann, f"patchwork {name}")
    await room.slash(room.admin, "patchwork-admin show")

    sent = [r.json.get("data") or r.json for r in room.env.http_requests if type(r.json) is dict]
    menus = [p for m in sent for row in m.get("components", ()) for p in row.get("components", ())]
    options = [each for menu in menus for each in menu.get("options", ())]
    short = [
        each[key] for each in (*options, *offers) for key in each if key not in ("value", "default")
    ]
    assert len(offers) == 3 and options and max(map(len, short)) < 100, "one was cut short"
    assert not [each for each in all_shown(room) if len(each) == ALT_LIMIT and each[-1] == "…"]


async def test_a_table_is_in_the_servers_language_and_a_reply_in_the_persons(room, discord_in):
    discord_in("fr", room.guild)
    discord_in("ja", room.ann)
    discord_in("es-419", room.bob)
    discord_in("ko", room.cat)
    await room.slash(room.ann, "patchwork challenge", opponent=room.bob)
    await room.click(room.bob, label("fr", "Accept"))
    assert is_in("fr", room.table)
    for who, code in ((room.ann, "ja"), (room.bob, "es-ES"), (room.cat, "en")):
        assert is_in(code, await settings(room, who))
    board = (await room.slash(room.ann, "patchwork leaderboard")).response
    assert worded("fr", "## Leaderboard: {variant}", variant="") in text(board)


async def test_an_admin_sets_the_servers_language_and_live_tables_follow(room, discord_in):
    await room.start()
    discord_in("fr", room.guild)
    saved = await room.slash(room.admin, "patchwork-admin set", language="de")
    assert "Language of tables and posts: **Deutsch**" in said(saved) and is_in("de", room.table)
    await room.slash(room.admin, "patchwork-admin set", language="auto")
    assert is_in("fr", room.table)


async def test_a_persons_setting_comes_before_their_discord(room, discord_in):
    discord_in("de", room.ann)
    panel = await settings(room, room.ann, language="pt-BR")
    assert is_in("pt-BR", panel)
    assert f"settings {nearest('de').option('quiet_hours')}:`" in text(panel)
    menu = control(panel, "language")
    values = {each["label"]: each["value"] for each in menu["options"]}
    await room.ann.select(panel, [values["🌐 Idioma: 日本語"]], custom_id=menu["custom_id"])
    await room.restart()
    assert is_in("ja", panel) and is_in("ja", await settings(room, room.ann))
    await room.ann.select(panel, ["0"], custom_id=menu["custom_id"])
    assert is_in("de", panel)


async def test_what_is_wrong_with_a_record_is_translated_and_its_text_stays_text(room, discord_in):
    discord_in("de", room.ann)
    opening = replace(random_game("express", 2), moves=())
    file = "game.txt", f"{opening}**{{hi}}** a1".encode()
    told = said(await room.slash(room.ann, "patchwork review", record=file))
    cause = "'{text}' is not a move; write 'buy ID SQUARES', 'pass' or 'leather SQUARE'"
    cause = worded("de", cause, text=r"\*\*{hi}\*\* a1")
    assert worded("de", "line {line}: {cause}", line=4, cause=cause) in told and "Zeile" in told


async def test_after_a_restart_each_is_warned_in_their_own_language(room, discord_in):
    discord_in("de", room.ann)
    discord_in("ja", room.bob)
    discord_in("fr", room.guild)
    await room.slash(room.ann, "patchwork challenge", opponent=room.bob, first="me", clock="10m")
    await room.click(room.bob, label("fr", "Accept"))
    await room.restart()
    await room.env.advance_time(601)
    ann, bob = (f"<@{each.id}>" for each in (room.ann, room.bob))
    warning = room.pings[-1].content
    assert worded("de", "{who}, your time is up, but you can still move.", who=ann) in warning
    assert worded("ja", "{who}, you can claim the win or give more time.", who=bob) in warning
    assert label("fr", "Claim win") in buttons(room.table)


async def test_two_players_in_direct_messages_each_have_their_own(room, discord_in):
    discord_in("de", room.ann)
    discord_in("ja", room.bob)
    for member in (room.ann, room.bob):
        panel = answer(await room.send_control(member, "pw:show-queue"))
        await member.click(panel, custom_id="pw:queue:0:2")

    def table(member):
        return next(m for m in member.user.dm_channel.history() if enabled(m))

    assert is_in("de", table(room.ann)) and is_in("ja", table(room.bob))
    await settings(room, room.bob, language="fr")
    assert is_in("de", table(room.ann)) and is_in("fr", table(room.bob))


async def test_a_locale_is_stored_only_for_a_player_and_goes_when_they_are_forgotten(
    room, discord_in
):
    async def stored(who):
        return (await room.services.store.people.preferences(who.id)).locale

    discord_in("de", room.ann, room.cat)
    await room.start()
    await room.slash(room.cat, "board")
    assert (await stored(room.ann), await stored(room.cat)) == ("de", None)
    question = answer(await room.slash(room.ann, "patchwork forget-me"))
    await room.click(room.ann, label("de", "Yes, forget me"), question)
    assert await stored(room.ann) is None


def uploads(room):
    return [r.json for r in room.env.http_requests if r.method == "PUT" and "/commands" in r.path]


async def test_all_of_a_command_is_translated_but_its_name(room):
    def check(node):
        is_command = node.get("type") in (1, 2)
        assert set(codes()[1:]) <= node.get("name_localizations", {}).keys() or is_command, node
        assert not (is_command and node.get("name_localizations")), node
        if "description" in node:
            assert set(codes()[1:]) <= node["description_localizations"].keys(), node
            assert node["description_localizations"]["ja"] != node["description"]
        return 1 + sum(map(check, [*node.get("options", ()), *node.get("choices", ())]))

    [commands] = uploads(room)
    assert sum(map(check, commands)) > 200
    for command in commands:
        localisations.check(command)


def test_german_has_its_own_words_for_undo_and_replay():
    german = (message.string for message in read(FOLDER / "de.po") if message.id)
    shown = re.sub(r"`[^`]*`|\{\w+\}", "", str([*german]))  # commands keep their English names
    assert re.findall(r"Undo|Replay", shown) == []


async def test_changing_a_translation_uploads_the_commands_again(room, monkeypatch):
    await room.restart()
    assert len(uploads(room)) == 1
    monkeypatch.setitem(nearest("fr").catalogue._catalog, "Play Patchwork", "Cousons !")
    await room.restart()
    _, again = uploads(room)
    assert again[0]["description_localizations"]["fr"] == "Cousons !"
