"""The demo in a real browser, at the width of a phone."""

import os
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from locales import Voice, speaking, tr, trc
from locales.languages import FOLDER, codes, nearest, read
from tests.browser import demo
from tests.support.phone import require_chromium

pytestmark = [pytest.mark.slow, pytest.mark.waits]

SCREEN, MOST_CONTROLS = 620, 11
ROWS = [
    ["Buy {slot}", "Buy {slot}", "Buy {slot}", "Pass +{buttons}"],
    ["Try", "Hint", "Undo", "More"],
    ["🔄", "↔️", "Next fit", "Pick spot"],
    ["Sew", "Back", "More"],
]
FIGURES = {"slot": 3, "buttons": 12, "rank": 448, "total": 448, "square": "h8", "space": 44}
LINES = [
    "Which way round? Tap its number.",
    "Which column? The pin can go on any dot.",
    "Which row? The pin can go on any dot.",
    "⚠️ It overlaps. Move it, or tap Next fit.",
    "At {square} it **wins the 7×7 tile**.",
    "Fit {rank} of {total}, pinned at {square}.",
    "Meanwhile, Try lets you plan ahead.",
    "A pass leads to space {space} · **wins leather**",
    "A pass leads to space {space} · ends the game",
]

# Loaded by the demo's Python as it starts. It seeds the deal; a file named `late` jumps the clock.
# And simcord decodes pictures itself, where it would start a process for each.
JUMPING_CLOCK = """
import os, random, simcord, bot.hosting.assembly
from simcord.preview import _media
del os.environ["PYTHONPATH"]  # or the demo's search workers would load all this too
async def decode(worker, key, picture, media_time):
    return _media._process_media(picture, media_time)
_media.MediaWorker._decode = decode
bot.hosting.assembly.SystemRandom = lambda: random.Random(1)
advance = simcord.Env.advance_time
async def jumping(env, seconds):
    if os.path.exists(LATE):
        os.remove(LATE)
        seconds += 601
    await advance(env, seconds)
simcord.Env.advance_time = jumping
"""


@pytest.fixture
def browser(tmp_path, language):
    require_chromium()
    folder, late = tmp_path / "work", tmp_path / "late"
    folder.mkdir()
    (tmp_path / "sitecustomize.py").write_text(f"LATE = {str(late)!r}{JUMPING_CLOCK}")
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    with demo(
        folder, DATABASE_URL=f"sqlite:///{folder}/real.db", PYTHONPATH=path, language=language
    ) as browser:
        browser.run_out_of_time = late.touch
        yield browser
    assert list(folder.iterdir()) == []


def check_the_screen(browser):
    screen = browser.screen()
    assert 300 < screen.height <= SCREEN and 0 < screen.controls <= MOST_CONTROLS, screen
    assert screen.height_with_answers <= SCREEN, screen
    return screen


def tap(browser, label):
    browser.click(label)
    return check_the_screen(browser)


def adjust(browser):
    """Through every pad. Nothing below the top of the picture may move."""
    before = check_the_screen(browser)
    for key in (browser.label("Pick spot"), r"[1-8]", r"[a-i]", r"[1-9]"):
        if (enabled := browser.enabled(key)).count():
            browser.act(enabled.last.click)
            assert check_the_screen(browser)[:2] == before[:2]
    if browser.enabled("🔄").count():
        for _ in range(4):
            assert tap(browser, r"🔄 \d")[:2] == before[:2]


def open_more(browser):
    more = browser.label("More")
    if browser.enabled(more).count():
        browser.click(more)
    else:
        browser.table.get_by_role("combobox").first.click()
        browser.act(browser.page.get_by_role("option", name=re.compile(more)).last.click)


def ask_and_be_late(browser):
    """With a takeback question, and a late clock as well, on the table or the preview."""
    mover = browser.mover()
    browser.view_as("Ben" if mover == "Ada" else "Ada")
    open_more(browser)
    browser.click(browser.label("Undo"))
    asks = "❓ {asker} asks to take back the {count} %s marked ↩️. {other} decides."
    expect(browser.table).to_contain_text(browser.counted(asks % "move", asks % "moves"))
    expect(browser.button(browser.label("Allow"))).to_be_visible()
    check_the_screen(browser)
    browser.run_out_of_time()
    expect(browser.button(browser.label("Claim win"))).to_be_visible(timeout=30_000)
    check_the_screen(browser)
    browser.take_the_turn()
    tap(browser, browser.label("Refuse"))


def check_the_widths(browser):
    """A row or a line that wraps would move the controls, in any language."""
    rows, lines = [], []
    for code in codes():
        with speaking(Voice(nearest(code))):
            rows += [[trc("control", label, **FIGURES) for label in row] for row in ROWS]
            lines += [" · ".join(tr(s, **FIGURES) for s in line.split(" · ")) for line in LINES]
    too_wide = [["Wide label"] * 4, "A long line. " * 5]
    assert browser.wrapped([*rows, too_wide[0]], [*lines, too_wide[1]]) == too_wide


def longest_language():
    """By the sentences of the table."""
    files = {f"bot/front/pages/{name}.py" for name in ("table", "placing", "questions")}
    files.add("bot/game/words/story.py")

    def length(code):
        at_table = (m for m in read(FOLDER / f"{code}.po") if files & dict(m.locations).keys())
        return sum(len(m.string if isinstance(m.string, str) else m.string[-1]) for m in at_table)

    return max(codes()[1:], key=length)


@pytest.fixture
def language(request):
    return longest_language() if request.param == "longest" else request.param


@pytest.mark.parametrize(
    ("variant", "language"), [("Classic", "longest"), ("Express", None)], indirect=["language"]
)
def test_every_decision_of_a_whole_game_fits_one_phone_screen(browser, variant):
    buy, advance, sew = map(browser.label, ("Buy {slot}", "Pass +{buttons}", "Sew"))
    assert "DISCORD_TOKEN" in browser.printed
    browser.view_as("Admin")
    browser.command("patchwork-admin set", variant=variant)
    answers = "Saved. Games under way keep their terms.", "Nothing changed."
    saved = re.compile("|".join(map(browser.worded, answers)))
    expect(browser.page.get_by_role("log")).to_contain_text(saved)
    browser.view_as("Ada")
    browser.command("patchwork challenge", clock="10 minutes a turn")
    browser.view_as("Ben")
    browser.click(browser.label("Accept"))
    check_the_widths(browser)
    for _ in range(2):
        browser.take_the_turn()
        browser.command("pass")
    passed = "{who} passed to space {space}, for {count} button"
    expect(browser.table).to_contain_text(browser.counted(passed, f"{passed}s"))
    met = Counter()
    while not browser.button(browser.label("Rematch")).count():
        browser.take_the_turn()
        check_the_screen(browser)
        kind = browser.turn()[1]
        met[kind] += 1
        if met[kind] == 1 and kind != "to move":
            adjust(browser)
            ask_and_be_late(browser)
        elif met[kind] == 4 and kind == "to move":
            ask_and_be_late(browser)
        if kind == "to move":
            browser.click(buy if browser.button(buy).count() else advance)
        else:
            browser.click(sew)
    assert met["sews"] and met["to move"] > 4
    wins = "🏆 **{winner} wins** by {count} %s."
    by_points = browser.counted(wins % "point", wins % "points").pattern
    tie = browser.worded("🏆 **{winner} wins** the tie, by finishing first.")
    expect(browser.table).to_contain_text(re.compile(f"{by_points}|{tie}"))
    picture = browser.table.locator("figure img")
    expect(picture).to_have_js_property("naturalWidth", 900, timeout=30_000)


@pytest.mark.parametrize("language", [None], indirect=True)
def test_it_opens_on_the_welcome_and_goes_on_after_a_search(browser):
    """simcord holds the page for any timer of the bot's, such as one for an idle worker."""
    for label in ("Play the computer", r"Buy \d", "Sew"):
        browser.click(label)
    expect(browser.table).to_contain_text("🔶 paid")
    expect(browser.enabled(browser.label("Hint"))).to_be_visible(timeout=60_000)
    browser.click(browser.label("Hint"))
    expect(browser.page.get_by_text("💡").last).to_be_visible(timeout=60_000)
    browser.command("pass")
    expect(browser.page.get_by_text(re.compile("passed to space")).last).to_be_visible()
    browser.view_as("Ben")
    browser.click("Play the computer")
    expect(browser.table).to_contain_text("Ben vs", timeout=30_000)
