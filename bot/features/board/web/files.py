"""The page's files. Each is made when it is first asked for, and browsers keep it for good.

Their folder is named after all that they are made from, so a new release has another.
"""

import asyncio
import gzip
import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.resources import files
from typing import Any, NamedTuple

import orjson

import renderers
from bot.features.board.web.phrases import phrases
from bot.front.pages.drawing import VIEWS
from bot.game.words import spoken
from engine import variants
from engine.ghost import marked
from engine.shapes import mirrored, orientations, size, turned
from engine.squares import cells_of
from engine.variants import LEATHER, Patch, Variant
from locales import Voice, speaking, tr
from locales.languages import codes, nearest
from renderers import loose_pieces
from renderers.art.lettering import FONTS

_PAGE = files("bot.features.board") / "page"
_SOURCES = "bot.features.board.web", "renderers", "renderers.art", "locales"
_TYPES = {
    "css": "text/css; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "json": "application/json",
    "ttf": "font/ttf",
    "webp": "image/webp",
}
_LIGHT, _DARK = renderers.THEMES


class File(NamedTuple):
    kind: str
    data: bytes
    zipped: bytes | None


class Files:
    def __init__(self) -> None:
        self.folder = f"/files/{_fingerprint()}"
        self._made: dict[str, asyncio.Future[File]] = {}
        self._makers: dict[str, Callable[[], bytes]] = {"art.css": _art_css}
        self._scripts = sorted(f.name for f in _PAGE.iterdir() if f.name.endswith(".js"))
        for name in (*self._scripts, "board.css", "layout.css", "study.css"):
            self._makers[name] = (_PAGE / name).read_bytes
        for weight in ("Regular", "Bold"):
            font = FONTS / f"AtkinsonHyperlegible-{weight}.ttf"
            self._makers[f"{weight.lower()}.ttf"] = font.read_bytes
        for code in codes():
            self._makers[f"{code}.html"] = partial(self._html, code)
            self._makers[f"{code}.json"] = partial(_in_language, code, phrases)
        for theme in renderers.THEMES:
            for sign in loose_pieces.SIGNS:
                self._makers[f"{theme}-{sign}.webp"] = partial(loose_pieces.sign_file, sign, theme)
        for name in variants.NAMES:
            for revision in range(1, variants.load(name).revision + 1):
                self._add_variant(variants.load(name, revision))

    def _add_variant(self, variant: Variant) -> None:
        for code in codes():
            maker = partial(_in_language, code, partial(_kit, variant))
            self._makers[kit_name(variant, code)] = maker
        for patch in (LEATHER, *variant.patches.values()):
            self._makers[_picture_name(variant, patch)] = partial(loose_pieces.patch_file, patch)

    async def get(self, name: str) -> File | None:
        if name not in self._makers:
            return None
        if name not in self._made:
            self._made[name] = asyncio.ensure_future(VIEWS.draw(partial(self._make, name)))
        try:
            return await asyncio.shield(self._made[name])
        except Exception:
            with suppress(KeyError):
                del self._made[name]
            raise

    def _make(self, name: str) -> File:
        data = self._makers[name]()
        ending = name.rpartition(".")[2]
        return File(
            _TYPES[ending], data, None if ending == "webp" else gzip.compress(data, mtime=0)
        )

    def _html(self, code: str) -> bytes:
        # Without these, each level of imports would cost a round trip.
        modules = (f"{self.folder}/{name}" for name in self._scripts)
        preloads = "".join(f'<link rel="modulepreload" href="{each}">' for each in modules)
        template = (_PAGE / "index.html").read_text("utf-8")
        with speaking(Voice(nearest(code))):
            no_script = tr("The board needs JavaScript. The game goes on in Discord without it.")
        values = {"language": code, "files": self.folder, "preloads": preloads}
        return template.format(no_script=no_script, **values).encode()


def kit_name(variant: Variant, code: str) -> str:
    return f"{variant.name}.{variant.revision}.{code}.json"


def _picture_name(variant: Variant, patch: Patch) -> str:
    return f"{variant.edition}.{variant.revision}.{patch.id}.webp" if patch.id else "leather.webp"


def _fingerprint() -> str:
    found = hashlib.sha256()
    for folder in (_PAGE, *map(files, _SOURCES)):
        for file in sorted(folder.iterdir(), key=lambda each: each.name):
            if file.is_file():
                found.update(file.read_bytes())
    return found.hexdigest()[:12]


def _in_language(code: str, make: Callable[[], object]) -> bytes:
    with speaking(Voice(nearest(code))):
        return orjson.dumps(make())


def _kit(variant: Variant) -> dict[str, Any]:
    """Return what never changes in a game of this variant."""
    patches = (LEATHER, *variant.patches.values())
    return {
        "side": variant.side,
        "lastSpace": variant.last_space,
        "paydays": variant.income_spaces,
        "patches": {str(patch.id): _patch(variant, patch) for patch in patches},
    }


def _patch(variant: Variant, patch: Patch) -> dict[str, Any]:
    shapes = orientations(patch.shape)
    faces = [
        {
            "size": size(shape),
            "squares": cells_of(shape),
            "pin": cells_of(marked(shape))[0],
            "matrix": loose_pieces.matrix(patch, shape),
            "rotate": shapes.index(turned(shape)),
            "flip": shapes.index(mirrored(shape)),
        }
        for shape in shapes
    ]
    return {
        "price": (patch.cost, patch.time, patch.income),
        "picture": _picture_name(variant, patch),
        "told": spoken.patch_line(patch) if patch.id else tr("a leather patch"),
        "faces": faces,
    }


def _art_css() -> bytes:
    def rules(theme: str) -> str:
        colours = loose_pieces.named_colours(theme).items()
        named = "".join(f"--{name}:#{bytes(colour).hex()};" for name, colour in colours)
        signs = (f".{s}{{background-image:url({theme}-{s}.webp)}}" for s in loose_pieces.SIGNS)
        return f":root{{{named}}}" + "".join(f".sign{each}" for each in signs)

    return f"{rules(_LIGHT)}@media (prefers-color-scheme:dark){{{rules(_DARK)}}}".encode()
