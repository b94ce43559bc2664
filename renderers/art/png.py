"""Palette PNG files, written directly, because compressing is most of a picture's cost."""

import struct
import zlib

SIZE_LIMIT = 100_000
UNFILTERED = 0

try:
    from isal import isal_zlib

    COMPRESSOR = "isal"

    def _compress_quickly(data: memoryview) -> bytes:
        return isal_zlib.compress(data, 2)

except ImportError:  # It has no wheel for some machines, and they can manage more slowly.
    COMPRESSOR = "zlib"

    def _compress_quickly(data: memoryview) -> bytes:
        return zlib.compress(data, 1)


def encode(rows: memoryview, size: tuple[int, int], palette: bytes) -> bytes:
    """Each row is `UNFILTERED` and then its indices.

    A picture that comes out over the size limit is compressed again, harder.
    """
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 3, 0, 0, 0))
    start = b"\x89PNG\r\n\x1a\n" + header + _chunk(b"PLTE", palette)
    end = _chunk(b"IEND", b"")
    pixels = _chunk(b"IDAT", _compress_quickly(rows))
    if len(start) + len(pixels) + len(end) > SIZE_LIMIT:
        pixels = _chunk(b"IDAT", zlib.compress(rows, 5))
    return b"".join((start, pixels, end))


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib.crc32(data, zlib.crc32(kind))
    return b"".join((len(data).to_bytes(4), kind, data, checksum.to_bytes(4)))
