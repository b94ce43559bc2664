"""The docs, held to the code and to each other."""

import re
from pathlib import Path

import pytest
from discord import app_commands

import bot
from bot.hosting.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.fixture
def commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = bot.create_bot().tree.walk_commands()
    return [each for each in found if isinstance(each, app_commands.Command)]


def test_a_member_is_offered_just_sixteen_commands(commands):
    grouped = "play challenge solo daily review export stats leaderboard settings resign forget-me"
    expected = {f"patchwork {name}" for name in (*grouped.split(), "help")}
    offered = {
        each.qualified_name
        for each in commands
        if (each.root_parent or each).default_permissions is None
    }
    assert offered == expected | {"buy", "place", "pass", "board"}


def test_no_sentence_and_no_doc_names_a_command_that_does_not_exist(commands):
    texts = {str(page): read(page) for page in (*PAGES, ".env.example")}
    for file in (ROOT / "locales").glob("*.po*"):
        # A catalogue breaks a long sentence into several quoted lines.
        texts[file.name] = read(file).replace('"\n"', "")
    named = {
        (where, name)
        for where, text in texts.items()
        for name in re.findall(r"(?<![\w/.])/(patchwork(?:-\w+)? [a-z][a-z-]*)", text)
    }
    known = {each.qualified_name for each in commands}
    assert len(named) > 50 and not {(where, name) for where, name in named if name not in known}


def test_the_reference_has_just_the_commands_and_options_that_the_bot_registers(commands):
    def usage(command):
        options = (each.name if each.required else f"[{each.name}]" for each in command.parameters)
        return " ".join([f"/{command.qualified_name}", *options])

    listed = re.findall(r"(?m)^\| `(/[^`]+)` \|", read("docs/players/commands.md"))
    assert sorted(listed) == sorted(map(usage, commands))


@pytest.mark.parametrize("name", [name.upper() for name in Settings.model_fields])
def test_every_setting_is_explained(name):
    assert f"`{name}`" in read("docs/hosts/hosting.md") and f"{name}=" in read(".env.example")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", re.sub(r"(?s)```.*?```", "", read(page)))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{file}#{anchor}"
