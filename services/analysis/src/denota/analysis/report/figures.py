"""A study's figures, as wide as a journal's page. Series differ in shape as well as colour."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import cycle, groupby
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from denota.analysis.figures.canvas import BAND, MARKS, RULE, WIDTH

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Point(NamedTuple):
    series: str
    domain: str
    value: float
    low: float | None = None
    high: float | None = None


class Trace(NamedTuple):
    """A value for each attribute."""

    name: str
    values: Sequence[float]


def _column(figure: Figure, panels: int, height: float, extra: float, **shared: Any) -> Any:
    figure.set_size_inches(WIDTH, height * panels + extra)
    return figure.subplots(panels, 1, squeeze=False, **shared)[:, 0]


def by_domain(
    figure: Figure, panels: Mapping[str, Sequence[Point]], label: str, styles: Sequence[str] = ()
) -> None:
    """Estimates with their intervals. A series that starts with one of `styles` takes its mark."""
    axes = _column(figure, len(panels), 2.55, 0.1)
    points = [point for panel in panels.values() for point in panel]
    domains = list(dict.fromkeys(point.domain for point in points))
    kinds = list(dict.fromkeys([*styles, *(point.series.split(" (")[0] for point in points)]))
    marks = dict(zip(kinds, cycle(MARKS)))
    for ax, (title, panel) in zip(axes, panels.items(), strict=True):
        names = list(dict.fromkeys(point.series for point in panel))
        for number, name in enumerate(names):
            own = [point for point in panel if point.series == name]
            colour, shape = marks[name.split(" (")[0]]
            shift = 0.7 * ((number + 0.5) / len(names) - 0.5)
            x = np.array([domains.index(point.domain) for point in own]) + shift
            ax.vlines(x, *np.array([(p.low, p.high) for p in own], float).T, colour, lw=0.9)
            ax.plot(x, [p.value for p in own], shape, color=colour, ms=3.6, label=name)
        for place in range(0, len(domains), 2):
            ax.axvspan(place - 0.5, place + 0.5, color=BAND, lw=0, zorder=0)
        ax.axhline(0, color=RULE, lw=0.6, zorder=1)
        ax.set(ylabel=label, xlim=(-0.5, len(domains) - 0.5))
        ax.set_title(title, pad=17, weight="bold")
        ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=5, borderaxespad=0, borderpad=0.2)
        ax.set_xticks(range(len(domains)), domains, rotation=35, ha="right", rotation_mode="anchor")


def profiles(
    figure: Figure,
    panels: Mapping[str, Sequence[Trace]],
    attributes: Sequence[str],
    domains: Sequence[str],
    label: str,
    bars: bool = True,
) -> None:
    """In each panel the first trace is bars, if `bars`, and the others are marks."""
    several = any(len(traces) > 1 for traces in panels.values())
    axes = _column(figure, len(panels), 1.9 if several else 1.05, 1.6, sharex=True, sharey=True)
    x, start, middles = np.arange(len(attributes)), 0, {}
    for number, (domain, group) in enumerate(groupby(domains)):
        size = len(list(group))
        middles[start + (size - 1) / 2] = domain
        for ax in axes if number % 2 == 0 else ():
            ax.axvspan(start - 0.5, start + size - 0.5, color=BAND, lw=0, zorder=0)
        start += size
    for ax, (title, traces) in zip(axes, panels.items(), strict=True):
        if bars:
            ax.bar(
                x,
                traces[0].values,
                0.75,
                color="#bbbbbb" if several else "#0072B2",
                label=traces[0].name,
            )
        marks, shifts = cycle(MARKS), np.linspace(-0.3, 0.3, len(traces) + 2)[1:-1]
        for (name, values), shift in zip(traces[bars:], shifts[bars:], strict=True):
            if name.startswith("observed"):
                ax.plot(x, values, "_", color="black", ms=6, mew=1.4, label=name, zorder=3)
            else:
                colour, shape = next(marks)
                ax.plot(x + shift, values, shape, color=colour, ms=2.8, mew=0, label=name)
        ax.set(ylabel=f"{title}\n{label}".strip(), xlim=(-0.5, len(x) - 0.5))
    step = 1 + len(x) // 80
    axes[-1].set_xticks(x[::step], attributes[::step], rotation=90, fontsize=6.5)
    if len(middles) > 1:
        top = axes[0].secondary_xaxis("top")
        top.set_xticks(list(middles), list(middles.values()), rotation=90, fontsize=7)
        top.tick_params(length=0)
        top.spines["top"].set_visible(False)
    if several:
        handles = axes[0].get_legend_handles_labels()
        figure.legend(*handles, loc="outside lower center", ncols=4, markerscale=1.8)


def heatmaps(figure: Figure, panels: Mapping[str, Sequence[Point]], label: str) -> None:
    """A row for each series and a column for each domain, on one scale for all the panels."""
    points = [point for panel in panels.values() for point in panel]
    rows, domains = (list(dict.fromkeys(point[side] for point in points)) for side in (0, 1))
    top = np.quantile([point.value for point in points], 0.9)  # So that outliers hide nothing.
    across = min(3, len(panels))
    down = -(-len(panels) // across)
    figure.set_size_inches(WIDTH, max(1.8, down * (0.135 * len(rows) + 0.9) + 0.3))
    axes = figure.subplots(down, across, squeeze=False, sharey=True).ravel()
    for ax, (title, panel) in zip(axes, panels.items(), strict=False):
        values = np.zeros((len(rows), len(domains)))
        for point in panel:
            values[rows.index(point.series), domains.index(point.domain)] = point.value
        mesh = ax.pcolormesh(values, cmap="cividis_r", vmin=0, vmax=top)
        ax.set_title(title, weight="bold")
        ax.set_yticks(np.arange(len(rows)) + 0.5, rows, fontsize=6.5)
        ax.set_xticks(np.arange(len(domains)) + 0.5, domains, rotation=90, fontsize=6.5)
        ax.set_ylim(len(rows), 0)
        ax.tick_params(length=0)
    for ax in axes[len(panels) :]:
        ax.remove()
    figure.colorbar(mesh, ax=axes[: len(panels)], label=label, shrink=0.6, aspect=30, extend="max")
