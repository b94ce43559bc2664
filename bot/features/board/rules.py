"""A game's address, the keys that open a seat, and a placement as the page names it."""

import base64
import hashlib
import hmac
import re
from typing import NamedTuple

from bot.game.model.pace import DAY, MINUTE
from engine import moves
from engine.shapes import orientations, shape_of, size
from engine.squares import STRIDE
from engine.variants import Variant

CODE_LASTS = 10 * MINUTE
COOKIE_LASTS = 180 * DAY
MOST_KEYS = 10  # of each kind, for one person
LOOK_LASTS = 15.0  # seconds for which a board counts as looked at, unless it says so again
_ADDRESS = re.compile(r"([1-9][0-9]{0,17})-[a-z2-7]{24}")


def digest(key: str) -> str:
    """A key has 256 random bits, so it needs no salt."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def address_of(game_id: int, secret: str) -> str:
    proof = hmac.digest(secret.encode(), str(game_id).encode(), "sha256")
    return f"{game_id}-{base64.b32encode(proof[:15]).decode().lower()}"


def game_at(address: str, secret: str) -> int | None:
    found = _ADDRESS.fullmatch(address)
    if found and hmac.compare_digest(address, address_of(int(found[1]), secret)):
        return int(found[1])
    return None


class Piece(NamedTuple):
    """A patch on a quilt: its orientation, from 0, and the top left corner of the box around it."""

    patch: int
    face: int
    x: int
    y: int

    @classmethod
    def covering(cls, variant: Variant, patch: int, squares: int) -> "Piece":
        shape = shape_of(squares)
        y, x = divmod(squares.bit_length() - shape.bit_length(), STRIDE)
        return cls(patch, orientations(variant.patch(patch).shape).index(shape), x, y)

    @classmethod
    def of_move(cls, variant: Variant, move: moves.Move) -> "Piece | None":
        if isinstance(move, moves.Pass):
            return None
        return cls.covering(variant, move.patch if isinstance(move, moves.Buy) else 0, move.squares)

    def squares(self, variant: Variant) -> int:
        """Raises `OffQuilt` for anything that is no placement at all."""
        known = self.patch == 0 or self.patch in variant.patches
        faces = orientations(variant.patch(self.patch).shape) if known else ()
        if not 0 <= self.face < len(faces):
            raise moves.OffQuilt
        width, height = size(faces[self.face])
        if not (0 <= self.x <= variant.side - width and 0 <= self.y <= variant.side - height):
            raise moves.OffQuilt
        return faces[self.face] << (self.y * STRIDE + self.x)

    def move(self, variant: Variant) -> moves.Move:
        squares = self.squares(variant)
        return moves.Buy(self.patch, squares) if self.patch else moves.Leather(squares)
