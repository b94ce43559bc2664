"""Films the README's game in the demo, as a phone shows it: `python -m tools.phone_film`."""

import re
import tempfile
from io import BytesIO
from itertools import count
from pathlib import Path

from PIL import Image, ImageDraw

from tests.browser import Demo, demo

FILE = Path(__file__).resolve().parents[1] / "docs" / "images" / "phone.gif"
_WIDTH = 390
_HEIGHT = 900
_SCALE = 1.5
_TOOLBAR = 112  # the simulator's own, which is cut off
_FINGER = 24  # the radius of the mark of a tap
_FILMED_TURNS = 0, 5, 10
_TO_THE_END = "log => { for (; log; log = log.parentElement) log.scrollTop = log.scrollHeight }"
# The demo's note about itself, and the reply arrow that follows the focus, are no part of a game.
_TIDY = "note => { note.style.visibility = 'hidden'; document.activeElement.blur() }"
_DRAWN = "() => [...document.images].every(picture => picture.complete)"


class Film:
    def __init__(self, browser: Demo) -> None:
        self._browser = browser
        self._frames: list[Image.Image] = []
        self._milliseconds: list[int] = []

    def hold(self, milliseconds: int) -> None:
        page = self._browser.page
        page.mouse.move(0, 0)
        page.wait_for_function(_DRAWN)
        page.get_by_role("article", include_hidden=True).first.evaluate(_TIDY)
        page.get_by_role("log").evaluate(_TO_THE_END)
        clip = {"x": 0, "y": _TOOLBAR, "width": _WIDTH, "height": _HEIGHT - _TOOLBAR}
        self._frames.append(Image.open(BytesIO(page.screenshot(clip=clip))).convert("RGB"))
        self._milliseconds.append(milliseconds)

    def tap(self, label: str, after: int = 900) -> None:
        """Show the screen for so many milliseconds, and then a finger on a button."""
        self.hold(after)
        box = self._browser.button(label).bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 - _TOOLBAR
        x, y = (_SCALE * each for each in middle)
        touched = self._frames[-1].copy()
        pen = ImageDraw.Draw(touched, "RGBA")
        pen.circle((x, y), _SCALE * _FINGER, (255, 255, 255, 110), "white", 3)
        self._frames.append(touched)
        self._milliseconds.append(450)
        self._browser.click(label)

    def save(self) -> None:
        first, *rest = (
            frame.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
            for frame in self._frames
        )
        first.save(FILE, save_all=True, append_images=rest, duration=self._milliseconds, loop=0)


def _best_offer(browser: Demo) -> str:
    offers = browser.enabled(r"Buy \d")
    return offers.last.inner_text() if offers.count() else r"Pass \+\d+"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        demo(folder, _WIDTH, _HEIGHT, _SCALE) as browser,
    ):
        film = Film(browser)
        film.tap("Play the computer", after=1800)
        for turn in count():
            browser.enabled(r"Pass \+\d+|Sew|Rematch").first.wait_for(timeout=120_000)
            if browser.enabled("Rematch").count():
                break
            tap = film.tap if turn in _FILMED_TURNS else browser.click
            if not browser.enabled("Sew").count():
                tap(_best_offer(browser))
            if re.search("is placing|sews", browser.table.inner_text()):
                if turn == _FILMED_TURNS[1] and browser.enabled("Next fit").count():
                    tap("Next fit")
                tap("Sew")
        film.hold(3000)
        film.save()
        browser.table.screenshot(path=FILE.with_name("demo-result.png"))


if __name__ == "__main__":
    main()
