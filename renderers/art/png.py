"""Palette PNG files, written directly, because compressing is most of a picture's cost."""

import struct
import zlib

from isal import isal_zlib

SIZE_LIMIT = 100_000
UNFILTERED = 0


def encode(rows: memoryview, size: tuple[int, int], palette: bytes) -> bytes:
    """Each row is `UNFILTERED` and then its indices.

    A picture that comes out over the size limit is compressed again, harder.
    """
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 3, 0, 0, 0))
    start = b"\x89PNG\r\n\x1a\n" + header + _chunk(b"PLTE", palette)
    end = _chunk(b"IEND", b"")
    pixels = _chunk(b"IDAT", isal_zlib.compress(rows, 2))
    if len(start) + len(pixels) + len(end) > SIZE_LIMIT:
        pixels = _chunk(b"IDAT", zlib.compress(rows, 5))
    return b"".join((start, pixels, end))


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib.crc32(data, zlib.crc32(kind))
    return b"".join((len(data).to_bytes(4), kind, data, checksum.to_bytes(4)))
