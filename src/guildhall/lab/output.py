"""Writes a study as one self-contained page, with its numbers and its games beside it."""

import csv
import json
from collections.abc import Sequence
from io import StringIO
from pathlib import Path

from markupsafe import Markup

from guildhall.core.shared_record import link_to
from guildhall.drawing import environment
from guildhall.lab.examples import Recorded
from guildhall.lab.plots import plot
from guildhall.lab.study import Study
from guildhall.packs.cells import write_cell
from guildhall.packs.saving import save

Games = Sequence[Sequence[Recorded]]  # For each finding.


def draw_study(
    study: Study, games: Games, site: str, folder: str = "", command: str = ""
) -> tuple[str, str]:
    """As a page, and as a part of one. Its games open at `site`, and are files in any `folder`."""
    templates = environment(None, Path(__file__).parent / "templates")
    sections = templates.get_template("sections.html").render(
        study=study,
        games=games,
        plot=plot,
        link_to=link_to,
        site=site,
        folder=folder,
        command=command,
    )
    whole = templates.get_template("study.html").render(study=study, sections=Markup(sections))
    return whole, sections


def write_study(study: Study, games: Games, page: Path, site: str, command: str = "") -> str:
    """Gives the JSON."""
    figures, table, folder = study.figures(), StringIO(), f"{page.stem}-games"
    writer = csv.writer(table)
    writer.writerow(figures[0])
    writer.writerows(map(write_cell, figure.values()) for figure in figures)
    files = {page.parent / folder / f"{one.name}.json": one for some in games for one in some}
    examples = [
        {"finding": index, "about": one.about, "record": f"{folder}/{one.name}.json"}
        | {"entry": one.entry}
        for index, some in enumerate(games)
        for one in some
    ]
    data = study.data() | {"examples": examples}
    save(
        {
            page: draw_study(study, games, site, folder, command)[0].encode(errors="replace"),
            page.with_suffix(".json"): json.dumps(data, indent=1).encode(),
            page.with_suffix(".csv"): table.getvalue().encode("utf-8-sig"),
            **{path: one.record.to_json().encode() for path, one in files.items()},
        }
    )
    return json.dumps(data)
