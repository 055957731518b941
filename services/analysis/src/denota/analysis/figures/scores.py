"""Scores with their intervals: as curves over a model's layers, or as bars."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from denota.analysis.figures.canvas import BAND, MARKS, RULE, WIDTH, short

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

ALPHA = 0.05
_CEILING = "#d9d9d9"
_MOST_TICKS = 14

Layers = Mapping[str, Mapping[str, str]]
"""For each model, the name of each layer's space and the layer's own name, in order."""


class Score(NamedTuple):
    """`each` holds the single subjects' scores."""

    name: str
    value: float
    low: float | None = None
    high: float | None = None
    p: float | None = None
    each: Sequence[float] = ()


class Plot(NamedTuple):
    title: str
    label: str
    scores: Sequence[Score]
    ceiling: tuple[float, float] | None = None
    chance: float = 0


def _bounds(scores: Iterable[Score]) -> tuple[Any, Any]:
    lows, highs = np.array([(score.low, score.high) for score in scores], float).T
    return lows, highs


def _grid(figure: Figure, plots: Sequence[Plot], width: float, height: float) -> list[Axes]:
    """Plots of about this size in inches, as many across as the page holds."""
    across = max(1, min(len(plots), int(WIDTH / width)))
    down = -(-len(plots) // across)
    figure.set_size_inches(min(WIDTH, width * across + 0.9), height * down + 0.7)
    shared = len({plot.label for plot in plots}) == 1 and not any(plot.ceiling for plot in plots)
    axes = figure.subplots(down, across, squeeze=False, sharey=shared).ravel()
    for number, (ax, plot) in enumerate(zip(axes, plots, strict=False)):
        ax.set_title(short(plot.title), weight="bold")
        if number % across == 0 or not shared:
            ax.set_ylabel(plot.label)
    for ax in axes[len(plots) :]:
        ax.remove()
    return list(axes[: len(plots)])


def _references(ax: Axes, plot: Plot) -> None:
    """Chance, and the noise ceiling. One far above the scores runs off the top."""
    ax.axhline(plot.chance, color=RULE, lw=0.6, zorder=1)
    if plot.ceiling:
        (lower, upper), (bottom, top) = plot.ceiling, ax.get_ylim()
        top = max(top, min(upper + 0.04 * (upper - bottom), bottom + 2 * (top - bottom)))
        top = max(top, lower + 0.15 * (lower - bottom))
        ax.axhspan(lower, upper, color=_CEILING, alpha=0.6, lw=0, zorder=0)
        ax.set_ylim(min(bottom, lower), top)
        text, place = f"noise ceiling, {lower:.2f} to {upper:.2f}", (0.98, min(upper, top))
        ax.annotate(
            text,
            place,
            (0, -3),
            xycoords=ax.get_yaxis_transform(),
            textcoords="offset points",
            ha="right",
            va="top",
            fontsize=7,
            annotation_clip=False,
        )


def _marks(ax: Axes, x: Any, scores: Sequence[Score], colour: str, shape: str) -> None:
    """A score that fails its test is hollow."""
    faces = ["white" if s.p is not None and s.p >= ALPHA else colour for s in scores]
    ax.scatter(x, [s.value for s in scores], 14, faces, marker=shape, ec=colour, lw=0.8, zorder=3)


def _explain(figure: Figure, plots: Sequence[Plot], interval: str) -> None:
    """A line under the plots, on those signs that they show."""
    scores = [score for plot in plots for score in plot.scores]
    signs = []
    if any(score.low is not None for score in scores):
        signs.append(f"{interval}: confidence interval.")
    if any(score.p is not None and score.p >= ALPHA for score in scores):
        signs.append(f"Hollow: corrected p \u2265 {ALPHA}.")
    if signs:
        figure.set_figheight(figure.get_figheight() + 0.2)
        figure.supxlabel(" ".join(signs), fontsize=6.5, wrap=True)


def _layer_ticks(ax: Axes, names: Sequence[str], most: int) -> None:
    """`hidden.0` to `hidden.12` read as 0 to 12."""
    numbers = [name.rpartition(".")[2] for name in names]
    numbered = sum(map(str.isdecimal, numbers)) >= len(names) - 1
    labels = numbers if numbered and len(set(numbers)) == len(names) else list(map(short, names))
    step = -(-len(names) // most)
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    upright = all(map(str.isdecimal, labels[::step]))
    ax.set_xticks(
        np.linspace(0, 1, len(names))[::step], labels[::step], **({} if upright else slant)
    )


def curves(figure: Figure, plots: Sequence[Plot], layers: Layers) -> None:
    """A curve for each model. Spaces that are no model's layer stand to the right."""
    from matplotlib.lines import Line2D

    small = len(plots) > 4
    axes = _grid(figure, plots, *((1.44, 1.45) if small else (3.4, 2.2)))
    layered = {space for model in layers.values() for space in model}
    names = dict.fromkeys(score.name for plot in plots for score in plot.scores)
    others = [name for name in names if name not in layered]
    marks = dict(zip([*layers, *others], cycle(MARKS)))
    depths = {tuple(model.values()) for model in layers.values()}
    for ax, plot in zip(axes, plots, strict=True):
        found = {score.name: score for score in plot.scores}
        for name, model in layers.items():
            places = dict(zip(model, np.linspace(0, 1, len(model)), strict=True))
            if scores := [found[space] for space in model if space in found]:
                x, (colour, shape) = [places[score.name] for score in scores], marks[name]
                ax.fill_between(x, *_bounds(scores), color=colour, alpha=0.18, lw=0)
                ax.plot(x, [score.value for score in scores], color=colour, lw=1.1)
                if not small or scores[0].p is not None:
                    _marks(ax, x, scores, colour, shape)
        for number, name in enumerate(others):
            if name in found:
                x = [1.12 + 0.07 * number]
                ax.vlines(x, *_bounds([found[name]]), colors=marks[name][0], lw=0.9)
                _marks(ax, x, [found[name]], *marks[name])
        if len(depths) == 1:
            _layer_ticks(ax, next(iter(depths)), 4 if small else _MOST_TICKS)
        else:
            ax.set_xticks([0, 0.5, 1], ["first", "middle", "last"])
        if not small or ((cell := ax.get_subplotspec()) and cell.is_last_row()):
            ax.set_xlabel("layer")
        _references(ax, plot)
    _explain(figure, plots, "Coloured band")
    keys = [Line2D([], [], color=c, marker=shape, ms=3.6, lw=1.1) for c, shape in marks.values()]
    across = max(1, int(figure.get_figwidth() / (0.6 + 0.07 * max(len(short(n)) for n in marks))))
    figure.set_figheight(figure.get_figheight() + 0.16 * ((len(marks) - 1) // across))
    figure.legend(keys, list(map(short, marks)), loc="outside upper center", ncols=across)


def bars(figure: Figure, plots: Sequence[Plot]) -> None:
    """A bar for each score, with a dot for each subject."""
    names = list(dict.fromkeys(score.name for plot in plots for score in plot.scores))
    longest = max(len(short(name)) for name in names)
    axes = _grid(figure, plots, min(WIDTH, max(2.0, 0.9 + 0.3 * len(names))), 1.9 + 0.04 * longest)
    for ax, plot in zip(axes, plots, strict=True):
        x = [names.index(score.name) for score in plot.scores]
        heights = [score.value - plot.chance for score in plot.scores]
        ax.bar(x, heights, 0.7, plot.chance, color="#9ec9e2", zorder=1)
        for place, score in zip(x, plot.scores, strict=True):
            offsets = np.linspace(-0.25, 0.25, len(score.each))
            ax.plot(place + offsets, score.each, ".", color="#555555", ms=4, mew=0, zorder=2)
        ax.vlines(x, *_bounds(plot.scores), colors="black", lw=0.9, zorder=2)
        _marks(ax, x, plot.scores, "black", "o")
        labels = list(map(short, names))
        ax.set_xticks(range(len(names)), labels, rotation=40, ha="right", rotation_mode="anchor")
        ax.set_xlim(-0.7, len(names) - 0.3)
        ax.use_sticky_edges = False
        _references(ax, plot)
    _explain(figure, plots, "Line")


def grouped_bars(figure: Figure, series: Mapping[str, Sequence[Score]], label: str) -> None:
    """A bar of each series for each name, such as a domain."""
    from matplotlib import colormaps

    names = list(dict.fromkeys(score.name for scores in series.values() for score in scores))
    wanted = 1.6 + len(names) * (0.22 + 0.1 * len(series))
    figure.set_size_inches(min(WIDTH, max(3.5, wanted)), 2.9 + 0.16 * (len(series) // 4))
    ax, width = figure.subplots(), 0.8 / len(series)
    colours = [colour for colour, _ in MARKS[:-1]]
    if len(series) > len(colours):
        colours = list(colormaps["viridis"](np.linspace(0, 0.92, len(series))))
    keys: list[Any] = []
    for number, (scores, colour) in enumerate(zip(series.values(), colours, strict=False)):
        x = np.array([names.index(score.name) for score in scores]) - 0.4 + width * (number + 0.5)
        keys.append(ax.bar(x, [score.value for score in scores], width, color=colour))
        ax.vlines(x, *_bounds(scores), colors="#222222", lw=0.7)
    for place in range(0, len(names), 2):
        ax.axvspan(place - 0.5, place + 0.5, color=BAND, lw=0, zorder=0)
    ax.axhline(0, color=RULE, lw=0.6)
    labels = list(map(short, names))
    ax.set_xticks(range(len(names)), labels, rotation=35, ha="right", rotation_mode="anchor")
    ax.set(ylabel=label, xlim=(-0.5, len(names) - 0.5))
    across = max(1, int(figure.get_figwidth() / (0.5 + 0.07 * max(len(short(n)) for n in series))))
    figure.legend(keys, list(map(short, series)), loc="outside upper center", ncols=across)
