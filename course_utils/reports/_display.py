"""A finished report: as text, in a notebook and as a page."""

import base64
import datetime
import io
from functools import cached_property
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure

from .. import _options
from .._formatting import with_limits
from ..plots._style import smallest_label
from ._figure import draw
from ._sample import Sample
from ._sections import Model, Section

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_MOST_COLUMNS = 3  # of numbers, which is what fits on a phone or on A4


class Report:
    """What `report` returns. As a cell's last line, it shows its tables and its figure.

    Attributes:
        table: A DataFrame of `estimate`, `low` and `high` by measure: `table.loc["AUC"]`. A dict
            of models adds a level to its index, and so do subgroups, as in
            `table.loc["women", "new − old", "AUC"]`, with a true minus sign.
        notes: The cautions under the tables, such as too few events or why a measure is NaN.
    """

    def __init__(
        self,
        table: pd.DataFrame,
        sections: list[Section],
        everyone: Sample,
        models: list[Model],
        threshold: float,
    ) -> None:
        self.table = table
        self.notes = [f"{section.name}: {note}" for section in sections for note in section.notes]
        self._sections = sections
        self._everyone = everyone
        self._models = models
        self._threshold = threshold
        self._caption = f"Threshold {threshold:g}, with 95% intervals."

    @cached_property
    def figure(self) -> Figure:
        """The Matplotlib figure of all the patients: risks, ROC, calibration and decision curve.

        Crowded risks get a log-odds axis. Calibration has 3 to 10 bins of equal size, with Wilson's
        intervals unless patients repeat. Its smooth curve, a local linear regression, needs 20
        patients of each outcome and 10 distinct risks.
        """
        return draw(self._everyone, self._models, self._threshold)

    def show(self, part: str | None = None) -> None:
        """Display the report in a notebook.

        Args:
            part: `"table"` or `"figure"` for only that part.
        """
        _options.check_choice(part, "part", ["table", "figure", None])
        if part != "figure":
            display({"text/plain": repr(self), "text/html": self._html("tables.html")}, raw=True)
        if part != "table":  # an output of its own, because nbval compares HTML but not pictures
            description = self._description()
            picture = {"text/plain": description, "image/png": self._png(dpi=2 * self.figure.dpi)}
            shown = {
                "alt": description,
                "width": round(self.figure.bbox.width),
                "smallest_label": smallest_label(self.figure),
            }
            display(picture, metadata={"image/png": shown}, raw=True)

    def save(self, path: str | Path) -> None:
        """Write the report as one dated web page, with its methods, that needs no other file.

        Args:
            path: The file to write, which must end in `.html`.
        """
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"The report is a web page, so {str(path)!r} must end in .html.")
        page = self._html(
            "page.html",
            png=self._png(dpi=192),
            description=self._description(),
            date=datetime.date.today().isoformat(),
            has_repeats=self._everyone.has_repeats,
        )
        Path(path).write_text(page, encoding="utf-8")

    def _description(self) -> str:
        """Describe the figure for a reader who cannot see it."""
        sentences = ["Risks by outcome, ROC curve, calibration plot and decision curve."]
        for name, measures in self._sections[0].models.items():
            if "AUC" in measures:
                sentences.append(f"AUC of {name}: {with_limits(*measures['AUC'], 3)}.")
        return " ".join(sentences)

    def _png(self, dpi: float) -> str:
        picture = io.BytesIO()
        self.figure.savefig(picture, format="png", dpi=dpi)
        return base64.b64encode(picture.getvalue()).decode()

    def _html(self, template: str, **values: Any) -> str:
        sections = [(section, _narrow_tables(section)) for section in self._sections]
        return _TEMPLATES.get_template(template).render(
            sections=sections, caption=self._caption, **values
        )

    def _ipython_display_(self) -> None:
        self.show()

    def __repr__(self) -> str:
        paragraphs = [self._caption]
        for section in self._sections:
            lines = [section.heading(), section.cells().to_string(), *section.notes]
            paragraphs.append("\n".join(lines))
        return "\n\n".join(paragraphs)


def _narrow_tables(section: Section) -> list[pd.DataFrame]:
    """Divide a table that is too wide into several: first the models, then their differences."""
    cells = section.cells()
    if len(cells.columns) <= _MOST_COLUMNS:
        return [cells]
    tables = []
    for names in (list(section.models), list(section.differences)):
        for start in range(0, len(names), _MOST_COLUMNS):
            table = cells[names[start : start + _MOST_COLUMNS]]
            tables.append(table[table.ne("").any(axis=1)])
    return tables
