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


def test_the_reference_has_just_the_commands_and_options_that_the_bot_registers(
    tmp_path, monkeypatch
):
    def usage(command):
        options = (each.name if each.required else f"[{each.name}]" for each in command.parameters)
        return " ".join([f"/{command.qualified_name}", *options])

    monkeypatch.chdir(tmp_path)
    commands = bot.create_bot().tree.walk_commands()
    registered = [usage(each) for each in commands if isinstance(each, app_commands.Command)]
    listed = re.findall(r"(?m)^\| `(/[^`]+)` \|", read("docs/players/commands.md"))
    assert sorted(listed) == sorted(registered)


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
