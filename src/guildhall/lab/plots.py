"""A section's plot, as inline SVG in the page's own colours."""

import re
import warnings
from collections.abc import Mapping
from io import StringIO

import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import FuncFormatter, MaxNLocator

from guildhall.lab.study import Line, Section

# Stand-ins that study.css replaces, so that a plot follows light and dark.
_INK, _MUTED, _LINE, _ACCENT = ("#010101", "#020202", "#030303", "#040404")
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "guildhall",
    "text.parse_math": False,
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans"],
    "text.color": _INK,
    "axes.labelcolor": _MUTED,
    "axes.edgecolor": _LINE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "grid.color": _LINE,
    "xtick.color": _MUTED,
    "ytick.color": _INK,
    "ytick.major.size": 0,
}


def plot(section: Section) -> Markup | None:
    lines = [line for line in section.lines if section.plotted in line.figures]
    lines = [line for line in lines if _unit(section, line) == _unit(section, lines[0])]
    if not (lines or section.histogram):
        return None
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.simplefilter("ignore")  # The browser, not matplotlib, supplies the letters.
        canvas = Canvas((4.5, 0.7 + 0.21 * len(lines) if lines else 2.2), layout="constrained")
        if lines:
            _intervals(canvas.subplots(), section, lines)
        else:
            _histogram(canvas.subplots(), section.histogram)
        file = StringIO()
        canvas.savefig(file, format="svg", transparent=True, metadata={"Date": None})
    svg = file.getvalue()
    svg = re.sub(r"<(metadata|style)\b.*?</\1>", "", svg[svg.index("<svg") :], flags=re.S)
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)  # Several plots share one page.
    return Markup(re.sub(r'(<[^<>]*) style="([^"]*)"', _as_attributes, svg))


def _as_attributes(tag: re.Match[str]) -> str:
    """The site's security policy allows no inline style."""
    rules = (rule.partition(": ") for rule in tag[2].split("; "))
    return tag[1] + "".join(f' {name}="{value}"' for name, _, value in rules)


def _unit(section: Section, line: Line) -> str:
    return line.figures[section.plotted].unit


def _intervals(axes: Axes, section: Section, lines: list[Line]) -> None:
    for y, line in enumerate(lines):
        found = line.figures[section.plotted].estimate
        colour, marker = (_ACCENT, "D") if line.verdict else (_MUTED, "o")
        axes.plot([found.low, found.high], [y, y], color=colour, linewidth=1.6)
        axes.plot(found.value, y, marker, color=colour, markersize=5)
    labels = [line.label if len(line.label) <= 30 else f"{line.label[:29]}…" for line in lines]
    axes.set_yticks(range(len(lines)), labels)
    for text, line in zip(axes.get_yticklabels(), lines, strict=True):
        text.set_fontweight("bold" if line.verdict else "normal")
    axes.set_ylim(len(lines) - 0.4, -0.6)
    if section.reference is not None:
        axes.axvline(section.reference, color=_INK, linestyle="--", linewidth=0.8)
    unit = _unit(section, lines[0])
    form = {"rate": "{:z.4g}%", "rate change": "{:z.4g}"}.get(unit)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if form:
        axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: form.format(round(100 * x, 6))))
    axes.set_xlabel(section.plotted + (", in points" if unit == "rate change" else ""))
    axes.grid(axis="x", linewidth=0.6)


def _histogram(axes: Axes, games: Mapping[int, int]) -> None:
    least, most = min(games), max(games)
    step = (most - least) // 30 + 1
    edges = [edge - 0.5 for edge in range(least, most + step + 1, step)]
    axes.hist(list(games), edges, weights=list(games.values()), color=_ACCENT, rwidth=0.88)
    axes.set(xlabel="Decisions", ylabel="Games")
    axes.grid(axis="y", linewidth=0.6)
