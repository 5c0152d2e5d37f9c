"""Opens a zip of a pack as a folder. Nothing is unpacked until it is needed, or onto the disk."""

import zlib
from contextlib import suppress
from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from guildhall.core.errors import PackError, Problem
from guildhall.packs.files import Entry, Held, is_hidden, steps_of
from guildhall.packs.limits import ALL_PICTURE_BYTES, MOST_ENTRIES, megabytes

_DAMAGE = (
    BadZipFile,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
    zlib.error,
)
_ENCRYPTED, _UTF_8 = 0x1, 0x800
_DEEPEST = 20
_DAMAGED = "The zip is damaged or cut short. Make it again."


def opened(file: Entry, held: int) -> tuple[Entry, int]:
    """The zip as a folder, or the file itself if it is a workbook under another name.

    Zips stay in memory, and may hold one another. `held` counts their bytes, before and after.
    """
    data = file.read(ALL_PICTURE_BYTES - held)
    if (held := held + len(data)) > ALL_PICTURE_BYTES or data.count(b"PK\1\2") > MOST_ENTRIES:
        limits = f"{MOST_ENTRIES:,} files each, and {megabytes(ALL_PICTURE_BYTES)} together"
        raise _refusal(file, f"Zips are limited to {limits}.")
    try:
        archive = ZipFile(BytesIO(data))
    except _DAMAGE:
        raise _refusal(file, _DAMAGED) from None
    if {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
        return file, held
    root = Held(file.name, file.above())
    tree: dict[tuple[str, ...], Held] = {(): root}
    for member in archive.infolist():
        steps = tuple(steps_of(name := _name(member)))
        if (
            not 0 < len(steps) <= _DEEPEST
            or name.endswith(("/", "\\"))
            or any(map(is_hidden, steps))
        ):
            continue
        for depth in range(1, len(steps)):
            if steps[:depth] not in tree:
                tree[steps[:depth]] = tree[steps[: depth - 1]].add(steps[depth - 1])
        tree[steps[:-1]].add(steps[-1], partial(_unpacked, file, archive, member))
    return root, held


def _name(member: ZipInfo) -> str:
    """macOS writes UTF-8 without saying so. Windows writes Western names in DOS's code page."""
    if member.flag_bits & _UTF_8:
        return member.filename
    with suppress(UnicodeError):
        return member.filename.encode("cp437").decode()
    with suppress(UnicodeError):
        return member.filename.encode("cp437").decode("cp850")
    return member.filename


def _unpacked(file: Entry, archive: ZipFile, member: ZipInfo, most: int) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise _refusal(file, "The zip has a password. Make it again without one.")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Others cannot be stopped part way.
        raise _refusal(file, "The zip is compressed in a rare way. Make it again with Deflate.")
    try:
        with archive.open(member) as packed:
            return packed.read(most)
    except _DAMAGE:
        raise _refusal(file, _DAMAGED) from None


def _refusal(file: Entry, message: str) -> PackError:
    return PackError([Problem(message, place=file.name)])
