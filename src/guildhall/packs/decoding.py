"""Bytes to text, for the files that people save."""

from charset_normalizer import CharsetMatch, from_bytes

WINDOWS = "cp1252"
# Lower is likelier. The library's own ranking can take a short UTF-8 file for Windows text.
_RANKS = {"utf_8": 0, "utf_16": 0, "utf_32": 0, WINDOWS: 1, "utf_16_le": 2, "utf_16_be": 2}


def decoded(data: bytes) -> CharsetMatch | None:
    """The text as `str(found)`, with its `encoding`. None if the bytes are not text."""
    readings = from_bytes(
        data, cp_isolation=list(_RANKS), threshold=100, preemptive_behaviour=False
    )
    texts = (reading for reading in readings if "\0" not in str(reading))
    return min(texts, key=lambda reading: _RANKS[reading.encoding], default=None)
