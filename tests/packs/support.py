"""Packs as people save them."""

import zipfile
from io import BytesIO
from xml.sax.saxutils import escape

import pytest
import xlsxwriter
from PIL import Image

from guildhall.core.errors import PackError
from guildhall.packs.reading import read_files
from tests.race import Race

RUNNERS = (Race.folder() / "standard" / "runners.csv").read_text(encoding="utf-8")


def read(data, name="cards.csv"):
    return read_files(Race, [(name, data.encode() if isinstance(data, str) else data)])


def errors(data, name="cards.csv"):
    with pytest.raises(PackError) as caught:
        read(data, name)
    return [str(problem) for problem in caught.value.problems]


def xlsx(fill=None, **sheets):
    """A workbook of these rows. `fill(book, last_sheet)` may add to it."""
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        if fill:
            fill(book, sheet)
    return file.getvalue()


def archive(parts):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, data in parts.items():
            zipped.writestr(name, data)
    return file.getvalue()


def picture(kind="PNG", size=(700, 700), colour="teal", mode="RGB", **settings):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, kind, **settings)
    return file.getvalue()


def folder(path, files):
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def refusal(read, *arguments):
    with pytest.raises(PackError) as caught:
        read(*arguments)
    return str(caught.value)


def parts_of(workbook):
    with zipfile.ZipFile(BytesIO(workbook)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def edited(workbook, part, old, new):
    parts = parts_of(workbook)
    assert old.encode() in parts[part]
    return archive(parts | {part: parts[part].replace(old.encode(), new.encode(), 1)})


def ods(rows, more=""):
    """As LibreOffice saves it, with the rest of the sheet as repeated empty cells."""

    def cell(value):
        if isinstance(value, bytes):  # A cell's own markup.
            return value.decode()
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        text = f'office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
        return f"<table:table-cell {text if value else '/>'}"

    rest = '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}{rest}" for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "calcext", "manifest")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Sheet1">{body}{more}'
        f'<table:table-row table:number-rows-repeated="1040000">{rest}'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest {spaces}/>",
            "content.xml": content,
        }
    )
