"""Writes a study as one self-contained page, with its numbers as JSON and CSV beside it."""

import csv
import json
from io import StringIO
from pathlib import Path

from guildhall.drawing import environment
from guildhall.lab.plots import plot
from guildhall.lab.study import Study
from guildhall.packs.cells import write_cell
from guildhall.packs.export import save


def write_study(study: Study, page: Path, command: str = "") -> None:
    template = environment(None, Path(__file__).parent / "templates").get_template("study.html")
    figures, table = study.figures(), StringIO()
    writer = csv.writer(table)
    writer.writerow(figures[0])
    writer.writerows(map(write_cell, figure.values()) for figure in figures)
    save(
        {
            page: template.render(study=study, plot=plot, command=command).encode(errors="replace"),
            page.with_suffix(".json"): json.dumps(study.data(), indent=1).encode(),
            page.with_suffix(".csv"): table.getvalue().encode("utf-8-sig"),
        }
    )
