"""Photographs a review for the docs, in the demo: `python -m tools.lesson_pictures`."""

import tempfile
from io import BytesIO

from PIL import Image

from tests.browser import Demo, demo
from tools.doc_images import FOLDER

_GAP = 24
_DRAWN = "() => [...document.images].every(picture => picture.complete)"


def _shot(browser: Demo, control: str) -> Image.Image:
    """Wait for the panel that has this control."""
    browser.enabled(control).first.wait_for(timeout=300_000)
    browser.page.mouse.move(0, 0)
    browser.page.wait_for_function(_DRAWN)
    return Image.open(BytesIO(browser.page.get_by_role("article").last.screenshot()))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, demo(folder, 390, 1000, 1.5) as browser:
        browser.command("patchwork solo", level="Level 5")
        while True:
            browser.enabled(r"Pass \+\d+|Sew|Rematch").first.wait_for(timeout=120_000)
            if browser.enabled("Rematch").count():
                break
            offers = browser.enabled(r"Sew|Buy \d")
            browser.click(offers.first.inner_text() if offers.count() else r"Pass \+\d+")
        browser.click("Review")
        shots = [_shot(browser, "All mistakes")]
        browser.click("See why")
        shots.append(_shot(browser, "Lesson"))
        browser.click("Lesson")
        browser.click("All mistakes")
        shots.append(_shot(browser, "Step through"))
    width = shots[0].width + _GAP
    row = Image.new("RGBA", (len(shots) * width - _GAP, max(shot.height for shot in shots)))
    for number, shot in enumerate(shots):
        row.paste(shot, (number * width, 0))
    row.save(FOLDER / "lesson.png", optimize=True)


if __name__ == "__main__":
    main()
