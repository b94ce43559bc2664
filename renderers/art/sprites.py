"""Sprites, and the one cache that holds them all within a budget of bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import NamedTuple, ParamSpec

from PIL import Image

BUDGET = 80_000_000  # games of every variant in one theme need about 66 MB
_BOOKKEEPING = 1200  # bytes of Python objects around a sprite's pixels

_Arguments = ParamSpec("_Arguments")


class Sprite(NamedTuple):
    """Palette indices, and which of them to paste. Shared between threads, so never changed."""

    pixels: Image.Image
    mask: Image.Image | None = None

    @property
    def width(self) -> int:
        return self.pixels.width

    @property
    def height(self) -> int:
        return self.pixels.height

    @property
    def weight(self) -> int:
        # Pillow spends a byte on each pixel, of a mask too, and a pointer on each row.
        return (self.width + 8) * self.height * (2 if self.mask else 1) + _BOOKKEEPING


class SpriteCache:
    """Drops the sprites that were used longest ago. Decorate a function with it to keep results."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.weight = 0
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()
        self._lock = Lock()

    def __call__(self, draw: Callable[_Arguments, Sprite]) -> Callable[_Arguments, Sprite]:
        @wraps(draw)
        def kept(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Sprite:
            key = (draw, args, *kwargs.items())
            with self._lock:
                sprite = self._sprites.get(key)
                if sprite is not None:
                    self._sprites.move_to_end(key)
                    return sprite
            # Drawn outside the lock: sprites are made of sprites, and drawing twice is harmless.
            return self._keep(key, draw(*args, **kwargs))

        return kept

    def _keep(self, key: Hashable, sprite: Sprite) -> Sprite:
        with self._lock:
            if key not in self._sprites:
                self._sprites[key] = sprite
                self.weight += sprite.weight
            while self.weight > self.budget:
                self.weight -= self._sprites.popitem(last=False)[1].weight
        return sprite


cached = SpriteCache(BUDGET)
