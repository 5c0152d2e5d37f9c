"""What an export makes, and where it goes: one file, several beside it, a folder or a zip."""

import zipfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from guildhall.core.errors import GuildhallError
from guildhall.core.text import count
from guildhall.packs.printing.choosing import Chosen, copies_of
from guildhall.packs.printing.options import ENDINGS, PrintOptions
from guildhall.packs.saving import check_replaceable, save

MARK = "Made with Guildhall"  # Near the start of each file, to tell it from a designer's own.

_MARK_WITHIN = 200
_NOT_MADE = (".bmp", ".gif", ".jpeg", ".jpg", ".tif", ".tiff", ".webp", ".zip")


@dataclass(frozen=True)
class Printout:
    files: Mapping[str, Callable[[], bytes]]  # Each is made when called, so few are in memory.
    chosen: Sequence[Chosen]
    extent: str
    advice: Sequence[str]
    write_pdf: Callable[[IO[bytes]], None] | None = None  # With no copy in memory.

    def summary(self) -> str:
        return f"{count(copies_of(self.chosen), 'card')} {self.extent}"

    def only_file(self) -> bytes:
        (make,) = self.files.values()
        return make()

    def write_zip(self, file: IO[bytes], most: float = float("inf")) -> None:
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr(f"{MARK}.txt", f"{self.summary()}.\n{' '.join(self.advice)}\n")
            for name, make in self.files.items():
                packing = zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
                archive.writestr(name, make(), packing)
                check_size(file.tell(), most)
            archive.comment = _seal(archive)


@dataclass(frozen=True)
class Destination:
    out: Path
    format: str

    @classmethod
    def of(cls, out: Path, asked: str | None) -> "Destination":
        ending = out.suffix.lower()
        implied = next((kind for kind in ENDINGS if ending in (ENDINGS[kind], f".{kind}")), None)
        if implied and asked not in (None, implied):
            raise GuildhallError(
                f"{out.name} is no name for --format {asked}. "
                f"Name a file that ends in {ENDINGS[asked]}, a .zip or a folder."
            )
        if ending in _NOT_MADE and not (asked and ending == ".zip"):
            raise GuildhallError(
                "Add --format pdf, png, svg or tts, to say what goes in the zip."
                if ending == ".zip"
                else f"Cards are not written as {ending}. End --out in .pdf, .png, .svg or .json."
            )
        return cls(out, asked or implied or "pdf")

    @property
    def is_zip(self) -> bool:
        return self.out.suffix.lower() == ".zip"

    @property
    def stem(self) -> str:
        """What the files' names start with, unless they have a folder or a zip to themselves."""
        return self.out.stem if self.out.suffix.lower() in (*ENDINGS.values(), ".tts") else ""

    @property
    def folder(self) -> Path:
        return self.out.parent if self.stem else self.out

    def write(self, printout: Printout) -> str:
        """Says what it wrote. Nothing is written if any file would replace a designer's own."""
        if self.is_zip:
            _check_is_ours(self.out)
            _check_is_as_made(self.out)
            save({self.out: printout.write_zip})
            return str(self.out)
        if printout.write_pdf and not self.out.is_dir():
            check_replaceable(self.out, b"%PDF")
            save({self.out: printout.write_pdf})
            return str(self.out)
        for name in printout.files:
            _check_is_ours(self.folder / name)
        for name, make in printout.files.items():
            save({self.folder / name: make()})
        first, *others = printout.files
        return f"{self.folder / first}{f' and {len(others)} more' if others else ''}"


def check_size(size: int, most: float) -> None:
    if size > most:
        raise GuildhallError(
            f"A download here is {most / 1e6:g} MB at most. Choose fewer cards or a lower "
            "resolution, or use `guildhall pack print`."
        )


def bleed_advice(options: PrintOptions) -> list[str]:
    return [f"There are {options.bleed:g} mm of bleed to cut off."] if options.bleed else []


def png_bytes(image: Image.Image, dpi: int) -> bytes:
    file, notes = BytesIO(), PngInfo()
    notes.add_text("Software", MARK)
    image.save(file, "PNG", dpi=(dpi, dpi), pnginfo=notes, compress_level=2)
    return file.getvalue()


def _seal(archive: zipfile.ZipFile) -> bytes:
    """Shows whether anything in a zip was added or changed after it was made."""
    members = sorted((member.filename, member.CRC) for member in archive.infolist())
    return f"{MARK} {zlib.crc32(ascii(members).encode()):x}".encode()


def _check_is_as_made(path: Path) -> None:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        if archive.comment != _seal(archive):
            raise GuildhallError(f"{path} was changed after its export. Choose another --out.")


def _check_is_ours(path: Path) -> None:
    try:
        if not path.is_file():
            return
        with path.open("rb") as file:
            start = file.read(_MARK_WITHIN)
    except OSError as error:
        raise GuildhallError(f"Cannot write {path}: {error.strerror}.") from None
    # Version 0.1.0 wrote a PDF whatever the ending.
    if start and MARK.encode() not in start and not start.startswith(b"%PDF"):
        raise GuildhallError(f"{path} holds something else. Choose another --out.")
