"""Draw the README's chart of accuracy against speed, from the tables in the docs."""

import re
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

DOCS = Path(__file__).parent.parent / "docs"


def row_of(page: str, label: str) -> dict[str, float]:
    """A table row's numbers, by the headings of their columns."""
    table = next(block for block in (DOCS / page).read_text().split("\n\n") if f"\n| {label} |" in block)
    rows = [[cell.strip(" *") for cell in line.split("|")[1:-1]] for line in table.splitlines()]
    cells = next(row for row in rows if row[0] == label)
    return {name: float(cell) for name, cell in zip(rows[0], cells, strict=True) if re.fullmatch(r"[\d.]+", cell)}


def main() -> None:
    accuracy, cost = row_of("extraction.md", "WCXB, word F1"), row_of("benchmarks.md", "Corpus pages, in a row")
    figure = Figure(figsize=(6, 3.2), layout="tight")
    axes = figure.subplots()
    for name, ms in cost.items():
        point, colour = (1000 / ms, accuracy[name]), "#0b62c4" if name == "fetchwell" else "#666666"
        axes.scatter(*point, color=colour, s=50)
        axes.annotate(name, point, xytext=(7, -3), textcoords="offset points", color=colour)
    axes.set(xlabel="Pages a CPU second", ylabel="Word F1 on WCXB")
    axes.margins(0.2)
    axes.set_xlim(left=0)
    axes.spines[["top", "right"]].set_visible(False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "fetchwell"}):
        figure.savefig(DOCS / "accuracy-speed.svg", metadata={"Date": None})


if __name__ == "__main__":
    main()
