"""The built wheel, which `.ci/run` unpacks into the folder that TEST_INSTALLED_WHEEL names."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import demo
from tests.standin import BotProcess, StandIn
from tests.support.phone import require_chromium

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
PACKAGES = "bot", "engine", "locales", "renderers"


@pytest.fixture
def installed():
    if not os.environ.get("TEST_INSTALLED_WHEEL") and not os.environ.get("CI"):
        pytest.skip("TEST_INSTALLED_WHEEL is not set")
    return Path(os.environ["TEST_INSTALLED_WHEEL"])


def test_it_holds_every_file_of_the_packages_and_no_test(installed):
    def contents(folder):
        files = (f for name in PACKAGES for f in (folder / name).rglob("*.*"))
        return {file.relative_to(folder) for file in files if "__pycache__" not in file.parts}

    assert contents(installed) == contents(ROOT)
    assert not any((installed / name).exists() for name in ("tests", "benchmarks", "tools"))


@pytest.mark.parametrize("package", PACKAGES)
def test_each_package_tells_type_checkers_that_it_is_annotated(installed, package):
    assert (installed / package / "py.typed").is_file()


async def test_its_command_migrates_draws_and_hosts_away_from_the_checkout(installed, tmp_path):
    where = subprocess.check_output(
        [sys.executable, "-c", "import bot; print(bot.__file__)"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(installed)},
        text=True,
    )
    assert where.startswith(str(installed))
    command = [sys.executable, str(installed / "bin/patchwork"), "run"]
    async with StandIn() as standin:
        guild = standin.add_guild()
        channel, ann = guild.add_channel(), guild.add_member("ann")
        async with BotProcess(standin, tmp_path, command=command, env={"PYTHONPATH": installed}):
            assert (await ann.forge(channel, "pw:learn").reply("Buy a patch", 30)).files
            ann.locale = "de"
            await ann.forge(channel, "pw:learn").reply("Knöpfe", 30)


@pytest.mark.waits
def test_its_demo_has_the_board_with_no_setting(installed, tmp_path):
    require_chromium()
    with demo(tmp_path, PYTHONPATH=str(installed)) as browser:
        browser.command("patchwork challenge")
        browser.view_as("Ben")
        browser.click("Accept")
        browser.take_the_turn()
        browser.click("Open board")
        with browser.page.context.expect_page() as opened:
            browser.page.get_by_role("link", name="Take my seat").click()
        board = opened.value
        board.get_by_role("button", name="Pass").click()
        board.get_by_role("button", name="Yes, pass").click()
        expect(browser.page.get_by_role("log")).to_contain_text("passed to space 1", timeout=30_000)
