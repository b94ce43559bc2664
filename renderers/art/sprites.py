"""Sprites, and the one cache that holds them all within a budget of bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec

from PIL import Image

BUDGET = 80_000_000  # games of every variant in one theme need about 66 MB
_BOOKKEEPING = 1200  # bytes of Python objects around a sprite's pixels

_Arguments = ParamSpec("_Arguments")


class Sprite:
    """Palette indices, and which of them to paste. Shared between threads, so never changed."""

    __slots__ = ("cores", "height", "mask", "pixels", "used", "width")

    def __init__(self, pixels: Image.Image, mask: Image.Image | None = None) -> None:
        self.pixels = pixels
        self.mask = mask
        self.width, self.height = pixels.size
        # What Pillow's low-level paste takes, looked up once for the many pastes to come.
        self.cores = pixels.im, () if mask is None else (mask.im,)
        self.used = False  # for the cache

    @property
    def weight(self) -> int:
        # Pillow spends a byte on each pixel, of a mask too, and a pointer on each row.
        return (self.width + 8) * self.height * (2 if self.mask else 1) + _BOOKKEEPING


class SpriteCache:
    """Decorate a function with it to keep its results.

    It drops the oldest sprite that has not been used since the cache last looked at it. So a hit,
    of which a picture has fifty, takes no lock and reorders nothing.
    """

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.weight = 0
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()
        self._lock = Lock()

    def __call__(self, draw: Callable[_Arguments, Sprite]) -> Callable[_Arguments, Sprite]:
        @wraps(draw)
        def kept(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Sprite:
            key = (draw, args, *kwargs.items()) if kwargs else (draw, args)
            if (sprite := self._sprites.get(key)) is not None:
                sprite.used = True
                return sprite
            # Drawn outside the lock: sprites are made of sprites, and drawing twice is harmless.
            return self._keep(key, draw(*args, **kwargs))

        return kept

    def _keep(self, key: Hashable, sprite: Sprite) -> Sprite:
        with self._lock:
            if key in self._sprites:
                return sprite
            self.weight += sprite.weight
            while self.weight > self.budget and self._sprites:
                oldest_key, oldest = self._sprites.popitem(last=False)
                if oldest.used:
                    oldest.used = False
                    self._sprites[oldest_key] = oldest
                else:
                    self.weight -= oldest.weight
            self._sprites[key] = sprite
        return sprite


cached = SpriteCache(BUDGET)
