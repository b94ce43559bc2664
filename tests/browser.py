"""The demo as a person meets it: a process of its own, and Chromium."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

from playwright.sync_api import expect, sync_playwright

from locales.languages import nearest

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_POLL = 50  # ms; the default has Chromium paint sixty frames a second
_TURNS = {
    "is placing": "**{who} is placing a patch**",
    "sews": "**{who} sews the leather patch**",
    "to move": "**{who} to move**",
}


def chromium():
    return next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )


# What the channel shows: its words, and those of its pictures, which may be all that changes.
_SHOWN = """() => {
    const log = document.querySelector("[role=log]");
    return log.innerText + [...log.querySelectorAll("figure img")].map(img => img.alt);
}"""
_MEASURE = """(article, label) => {
    const bottom = article.getBoundingClientRect().bottom;
    const above = part => Math.round(bottom - part.getBoundingClientRect().top);
    const controls = [...article.querySelectorAll(".component-row :is(button, [role=combobox])")];
    const sew = controls.find(control => control.innerText.trim() === label);
    const height = above(article.querySelector("figure"));
    return [height, sew && above(sew), controls.length, Math.max(height, above(controls[0]))];
}"""

# Each is tried in a copy of a row of buttons, or of the small line above them.
_WRAPPED = """(article, [rows, lines]) => {
    const height = (original, fill) => {
        const copy = original.cloneNode(true);
        original.after(copy);
        fill(copy);
        const found = copy.getBoundingClientRect().height;
        copy.remove();
        return found;
    };
    const row = [...article.querySelectorAll(".component-row")].at(-1);
    const key = row.querySelector("button");
    const keys = labels => copy => copy.replaceChildren(
        ...labels.map(textContent => Object.assign(key.cloneNode(), {textContent})));
    const line = [...article.querySelectorAll("[class*=subtext]")].at(-1);
    const words = text => copy => copy.innerHTML = text.replace(/[*]{2}(.+)[*]{2}/, "<b>$1</b>");
    return [
        ...rows.filter(labels => height(row, keys(labels)) > 1.5 * height(row, keys(["a"]))),
        ...lines.filter(text => height(line, words(text)) > 1.5 * height(line, words("a"))),
    ];
}"""


def _pattern(sentence):
    pieces = re.split(r"\{\w+\}", sentence.replace("**", ""))
    # Playwright hands patterns to JavaScript, and reads a no-break space as any other.
    return "(.+?)".join(re.sub(r"\\?\s", r"\\s", re.escape(piece)) for piece in pieces)


class Screen(NamedTuple):
    """Heights are in pixels, up from the end of the message, reactions included."""

    height: int  # to the top of the first picture
    sew: int | None
    controls: int
    height_with_answers: int  # to the first control, if that stands above the picture


class Demo:
    def __init__(self, page, printed, language=None):
        self.page = page
        self.printed = printed
        self._catalogue = nearest(language).catalogue

    def worded(self, sentence, context=None):
        """A pattern for a sentence in the demo's language, without its bold marks."""
        catalogue = self._catalogue
        text = catalogue.pgettext(context, sentence) if context else catalogue.gettext(sentence)
        return _pattern(text)

    def counted(self, one, several):
        """As `worded`, compiled, for a sentence in its singular or its plural."""
        forms = (self._catalogue.ngettext(one, several, count) for count in (1, 2))
        return re.compile("|".join(map(_pattern, forms)))

    def label(self, english):
        return self.worded(english, "control")

    def act(self, action):
        """Do something that reaches the bot, and wait until the channel shows the outcome."""
        before = self.page.evaluate(_SHOWN)
        action()
        changed = f"before => ({_SHOWN})() !== before"
        self.page.wait_for_function(changed, arg=before, timeout=120_000, polling=_POLL)
        self._wait_until()

    def view_as(self, name):
        picker = self.page.get_by_label("Viewing as", exact=True)
        if picker.locator("option:checked").inner_text() == name:
            return
        viewer = picker.select_option(label=name)[0]
        self._wait_until(f"simcordPreview.viewerId === '{viewer}'")

    def _wait_until(self, condition="true"):
        idle = "simcordPreview.ready && !simcordPreview.pendingAction"
        self.page.wait_for_function(f"() => {idle} && {condition}", timeout=120_000, polling=_POLL)

    @property
    def table(self):
        return self.page.get_by_role("article").filter(has=self.page.locator("figure")).last

    def screen(self):
        picture = self.table.locator("figure img").first
        expect(picture).to_have_js_property("naturalWidth", 900, timeout=30_000)
        return Screen(*self.table.evaluate(_MEASURE, self._catalogue.pgettext("control", "Sew")))

    def wrapped(self, rows, lines):
        """Those of some rows of labels, and of some small lines, that the table would wrap."""
        return self.table.evaluate(_WRAPPED, [rows, lines])

    def mover(self):
        return self.turn()[0]

    def turn(self):
        """Who is to act, and the key in `_TURNS` of what they are doing."""
        text = self.table.inner_text()
        for doing, sentence in _TURNS.items():
            if found := re.search(self.worded(sentence).replace("(.+?)", r"\S+\s@(\w+)"), text):
                return found[1], doing
        raise AssertionError(f"nobody is to move in {text!r}")

    def take_the_turn(self):
        self.view_as(self.mover())

    def command(self, name, **choices):
        box = self.page.locator("#channel-composer-input")
        box.fill(f"/{name}")
        self.page.get_by_role("option", name=f"/{name}").first.click()
        for option, choice in choices.items():
            self.page.get_by_role("option", name=option).first.click()
            self.page.get_by_role("option", name=choice).first.click()
        self.act(self.page.get_by_role("button", name="Send", exact=True).click)

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}$")).last

    def enabled(self, name):
        return self.table.get_by_role("button", name=re.compile(f"^{name}$"), disabled=False)

    def click(self, name):
        self.act(self.button(name).click)


@contextmanager
def demo(folder, width=390, height=900, scale=1, language=None, **environment):
    command = ["demo", "--language", language] if language else []
    process = subprocess.Popen(
        [sys.executable, "-m", "bot", *command, "--no-browser"],
        cwd=folder,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        text=True,
    )
    try:
        printed = "".join(process.stdout.readline() for _ in range(3))
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
            page = browser.new_page(
                viewport={"width": width, "height": height}, device_scale_factor=scale
            )
            page.goto(re.search(r"http://127\.0\.0\.1\S+", printed)[0])
            expect(page.get_by_role("log")).to_contain_text("/patchwork play", timeout=60_000)
            yield Demo(page, printed, language)
            browser.close()
    finally:
        process.terminate()
        status = process.wait(30)
        process.stdout.close()
    assert status == 0
