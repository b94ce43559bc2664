"""The demo in a real browser, at the width of a phone."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser import chromium, demo


def test_one_person_plays_both_seats_to_the_end(tmp_path):
    if chromium() is None and not os.environ.get("CI"):
        pytest.skip("Chromium is not on the PATH")
    real = tmp_path / "real.db"
    with demo(tmp_path, DATABASE_URL=f"sqlite:///{real}") as browser:
        page = browser.page
        assert "DISCORD_TOKEN" in browser.printed
        browser.view_as("Admin")
        browser.command("patchwork-admin set", variant="Express")
        expect(page.get_by_role("log")).to_contain_text("Default variant: Express")
        browser.view_as("Ada")
        browser.command("patchwork challenge")
        browser.view_as("Ben")
        browser.click("Accept")
        browser.take_the_turn()
        browser.command("pass")
        expect(browser.table).to_contain_text("passed to space")
        reacted = False
        while not browser.button("Rematch").count():
            browser.take_the_turn()
            if not browser.button("Sew").count():
                buy = browser.button(r"Buy \d")
                browser.click(r"Buy \d" if buy.count() else r"Pass \+\d+")
            elif reacted:
                browser.click("Sew")
            else:
                before = browser.table.inner_text()
                browser.click("➡️ 1")
                expect(browser.table).not_to_have_text(before, use_inner_text=True)
                browser.click("✅ 1")
                reacted = True
        expect(browser.table).to_contain_text("wins")
        expect(browser.table.locator("figure img")).to_have_js_property("naturalWidth", 900)
    assert list(tmp_path.iterdir()) == []
