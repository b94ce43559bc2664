"""The text of a file, however an editor or a shell saved it."""

import math

from charset_normalizer import from_bytes

# Latin-1 reads any bytes. So an unlisted code page garbles its own letters, and no ASCII.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]


def text_of(data: bytes) -> str:
    """Return the likeliest reading of the bytes, without a byte order mark."""
    readings = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        # Records and settings are no prose, so they are not judged as a language would be.
        threshold=math.inf,
        language_threshold=math.inf,
        preemptive_behaviour=False,
        # Short samples of a list of squares are too often mistaken for UTF-16.
        steps=1,
        chunk_size=2**16,
    )
    # The library may rank odd but valid UTF-8 below its garbling, which would misname a file.
    plain = (each for each in readings if each.encoding == "utf_8" and b"\0" not in data)
    return str(next(plain, readings[0]))
