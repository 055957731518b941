"""The style that all figures share, and their way into files and notebooks."""

from __future__ import annotations

import io
import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WIDTH = 7.2
"""Inches across a journal's two columns."""
# Okabe and Ito's colours, which those with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKS = list(zip(COLOURS, "os^Dv<P", strict=True))
BAND = "#f1f1f1"
RULE = "#777777"
_LONGEST_LABEL = 36
_STYLE = {
    "font.size": 8,
    # Layout is measured in the first, which ships with Matplotlib. Viewers fall back on the rest.
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "axes.titlesize": 8.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.4,
    "figure.constrained_layout.use": True,
    "text.parse_math": False,
    "svg.hashsalt": "denota",
    "svg.fonttype": "none",
    "pdf.fonttype": 42,  # TrueType, which journals accept and editors can change.
    "savefig.dpi": 200,
}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_drawing = threading.Lock()  # Matplotlib's settings belong to the whole process.


def short(label: str) -> str:
    """A label that fits, without the control characters that an SVG file cannot hold."""
    label = "".join(character if character.isprintable() else " " for character in label)
    half = _LONGEST_LABEL // 2
    return label if len(label) <= _LONGEST_LABEL else f"{label[:half]}\u2026{label[1 - half :]}"


@dataclass(frozen=True)
class Chart:
    """A figure that is drawn when it is first wanted. A notebook shows it."""

    caption: str
    draw: Callable[[Figure], object]

    @cached_property
    def figure(self) -> Figure:
        """The Matplotlib figure. Changes to it show in `render`."""
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        with _drawing, rc_context(_STYLE):
            self.draw(figure := Figure())
        return figure

    def render(self, format: str = "svg") -> bytes:
        """The file's contents, as `svg`, `pdf` or `png`."""
        from matplotlib import rc_context

        figure, file = self.figure, io.BytesIO()
        with _drawing, rc_context(_STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure.savefig(file, format=format, metadata=_UNDATED[format])
        return file.getvalue()

    def _repr_svg_(self) -> str:
        return self.render().decode()
