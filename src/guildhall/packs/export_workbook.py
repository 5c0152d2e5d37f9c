"""Writes a pack as an .xlsx workbook, with drop-downs and help."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range_abs

from guildhall.core.game import Game
from guildhall.core.pack import MOST_ROWS, Pack, Row
from guildhall.packs.cells import write_cell
from guildhall.packs.export import columns_in_use, value_of
from guildhall.packs.guide import VocabularyHelp, vocabularies, when_empty
from guildhall.packs.recognising import HELP
from guildhall.packs.schema import Column, about, columns, shared_columns

_LISTS = f"{HELP}lists"


def workbook_bytes(game: type[Game], pack: Pack) -> bytes:
    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"title": f"{game.title} pack"})
        writer = _Writer(book, vocabularies(game, pack))
        for kind in game.sheets:
            writer.add_cards(kind, pack.rows(kind))
        writer.add_help(game)
    return file.getvalue()


class _Writer:
    def __init__(self, book: Any, guides: Sequence[VocabularyHelp]) -> None:
        self._book = book
        self._guides = {guide.vocabulary: guide for guide in guides}
        self._lists: list[list[str]] = []
        self._heading = book.add_format({"bold": True, "bg_color": "#2f3e57", "color": "#ffffff"})
        self._wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        # What is typed into such a cell stays text: `1-2` is no date and `=` starts no formula.
        self._text = book.add_format({"num_format": "@"})

    def add_cards(self, kind: type[Row], rows: Sequence[Row]) -> None:
        sheet = self._book.add_worksheet(kind.sheet)
        sheet.freeze_panes(1, 1)
        for x, (name, column) in enumerate(columns_in_use(kind, rows).items()):
            values = [value_of(row, name) for row in rows]
            width = min(60, max(len(write_cell(value)) for value in [name, *values]) + 3)
            sheet.set_column(x, x, width, None if column.holds is int else self._text)
            sheet.write_string(0, x, name, self._heading)
            sheet.data_validation(1, x, MOST_ROWS, x, self._validation(column))
            for y, value in enumerate(values, 1):
                if type(value) is int:
                    sheet.write_number(y, x, value)
                elif value not in (None, ""):
                    sheet.write_string(y, x, _as_text(value), self._text)

    def add_help(self, game: type[Game]) -> None:
        lines = []
        for kind in game.sheets:
            lines.append([kind.sheet, "", about(kind), "", ""])
            lines += [["", n, c.help, c.takes(), when_empty(c)] for n, c in columns(kind).items()]
        lines.append(["any sheet", "", "Add these columns where you want them.", "", ""])
        lines += [["", c.name, c.help, c.takes(), when_empty(c)] for c in shared_columns()]
        headings = {"Sheet": 14, "Column": 16, "Meaning": 70, "Takes": 44, "If empty": 22}
        self._add_table(f"{HELP}columns", headings, lines)
        lines = [
            [", ".join(guide.places), effect.usage, effect.example, effect.text]
            for guide in self._guides.values()
            for effect in guide.effects
        ]
        if lines:
            headings = {"Goes in": 28, "Write": 50, "Example": 30, "What the example does": 80}
            self._add_table(f"{HELP}effects", headings, lines)
        lists = self._book.add_worksheet(_LISTS)
        lists.hide()
        for x, choices in enumerate(self._lists):
            for y, choice in enumerate(choices):
                lists.write_string(y, x, choice)

    def _add_table(self, name: str, widths: dict[str, int], lines: list[list[str]]) -> None:
        sheet = self._book.add_worksheet(name)
        sheet.freeze_panes(1, 0)
        sheet.set_tab_color("#d9a441")
        for x, (heading, width) in enumerate(widths.items()):
            sheet.set_column(x, x, width)
            sheet.write_string(0, x, heading, self._heading)
            for y, line in enumerate(lines, 1):
                sheet.write_string(y, x, _as_text(line[x]), self._wrapped)

    def _validation(self, column: Column) -> dict[str, Any]:
        rule: dict[str, Any] = {
            "validate": "any",
            "input_title": column.name[:32],
            "input_message": _clipped(f"{column.help} {column.takes()}.".strip()),
            "error_message": _clipped(f"{column.takes()}."),
        }
        if column.vocabulary:
            guide = self._guides[column.vocabulary]
            examples = sorted({*guide.in_use, *(effect.example for effect in guide.effects)})
            # The list only offers examples, whose numbers the designer may change.
            return rule | self._drop_down(examples) | {"show_error": False}
        if column.choices or column.holds is bool:
            return rule | self._drop_down([str(c) for c in column.choices] or ["yes", "no"])
        if column.holds is int and None not in (column.least, column.most):
            bounds = {"minimum": column.least, "maximum": column.most}
            return rule | {"validate": "integer", "criteria": "between"} | bounds
        return rule

    def _drop_down(self, choices: list[str]) -> dict[str, str]:
        # A list written into the rule itself holds only 255 characters.
        if choices not in self._lists:
            self._lists.append(choices)
        x = self._lists.index(choices)
        return {
            "validate": "list",
            "source": f"='{_LISTS}'!{xl_range_abs(0, x, len(choices) - 1, x)}",
        }


def _as_text(value: object) -> str:
    if not isinstance(value, str) or value.startswith("'"):
        return write_cell(value)
    # XlsxWriter takes text that ends so for its own markup. Reading drops the space.
    return f"{value} " if value.endswith("</r>") else value


def _clipped(text: str) -> str:
    return text if len(text) <= 255 else f"{text[:254]}…"
