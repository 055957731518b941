"""Dissimilarity matrices, and tables of correlations, as pictures."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from denota.analysis.arrays import Floats
from denota.analysis.figures.canvas import WIDTH, short

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_NAMED_ITEMS = 30
_MOST_WRITTEN_CELLS = 8


def rdms(
    figure: Figure, triangles: Mapping[str, Floats], items: Sequence[str], cluster: bool
) -> None:
    """Each matrix in percentiles. With `cluster`, items that are near in the first are adjacent."""
    from scipy.cluster.hierarchy import leaves_list, linkage
    from scipy.spatial.distance import squareform
    from scipy.stats import rankdata

    ranks = {name: rankdata(one, nan_policy="omit") for name, one in triangles.items()}
    shares = {name: 100 * one / np.isfinite(one).sum() for name, one in ranks.items()}
    order = np.arange(len(items))
    if cluster:
        order = leaves_list(linkage(np.nan_to_num(next(iter(shares.values())), nan=50), "average"))
    across, named = min(3, len(shares)), len(items) <= _MOST_NAMED_ITEMS
    down = -(-len(shares) // across)
    figure.set_size_inches(min(WIDTH, 2.4 * across + 0.8), (2.5 if named else 2.35) * down + 0.1)
    figure.set_layout_engine("compressed")
    axes = figure.subplots(down, across, squeeze=False).ravel()
    for number, (ax, (name, share)) in enumerate(zip(axes, shares.items(), strict=False)):
        square = squareform(share, checks=False)[np.ix_(order, order)]
        image = ax.imshow(square, cmap="viridis", vmin=0, vmax=100, interpolation="none")
        ax.set_title(short(name), weight="bold")
        ax.set(xticks=[], yticks=[], frame_on=False)
        if named and number % across == 0:
            ax.set_yticks(
                range(len(items)), [short(items[n]) for n in order.tolist()], fontsize=5.5
            )
            ax.tick_params(length=0)
    for ax in axes[len(shares) :]:
        ax.remove()
    bar = figure.colorbar(image, ax=axes[: len(shares)], aspect=25 * down, pad=0.02)
    bar.set_label("dissimilarity (percentile)")
    bar.outline.set_visible(False)


def heatmap(figure: Figure, cells: Mapping[tuple[str, str], float], label: str) -> None:
    """A value for each pair of a row's name and a column's."""
    rows, columns = (list(dict.fromkeys(pair[side] for pair in cells)) for side in (0, 1))
    values = np.array([[cells.get((row, column), np.nan) for column in columns] for row in rows])
    written = max(values.shape) <= _MOST_WRITTEN_CELLS
    side = min(0.45 if written else 0.2, (WIDTH - 2.4) / max(values.shape))
    figure.set_size_inches(side * len(columns) + 2.4, side * len(rows) + 1.4)
    figure.set_layout_engine("compressed")
    ax, low, high = figure.subplots(), min(0, np.nanmin(values)), max(0, np.nanmax(values))
    image = ax.imshow(values, cmap="viridis", vmin=low, vmax=high, interpolation="none")
    for (row, column), value in np.ndenumerate(values) if written else ():
        if np.isfinite(value):
            ink = "black" if value > low + 0.6 * (high - low) else "white"
            ax.text(column, row, f"{value:.2f}", ha="center", va="center", color=ink, fontsize=7)
    size = min(8, 60 * side)
    ax.set_yticks(range(len(rows)), list(map(short, rows)), fontsize=size)
    ax.set_xticks(range(len(columns)), list(map(short, columns)), rotation=90, fontsize=size)
    ax.tick_params(length=0)
    ax.set(frame_on=False)
    figure.colorbar(image, label=label).outline.set_visible(False)
