"""An RSA's tables and figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

from pydantic import Field, PrivateAttr

from denota.analysis.arrays import Floats
from denota.analysis.figures import matrices, scores
from denota.analysis.figures.canvas import Chart
from denota.analysis.figures.scores import Plot, Score
from denota.analysis.geometry.options import Ceiling, Comparison, Estimate, RsaOptions, SubjectScore
from denota.analysis.inference import POPULATIONS, Population
from denota.analysis.provenance import Source, layers_of
from denota.analysis.results import Result
from denota.core.wording import counted, some

STATISTICS = {
    "spearman": "Spearman's r",
    "pearson": "Pearson's r",
    "kendall": "Kendall's tau-a",
    "cka": "CKA",
}
_MOST_PLOTS = 30
_MOST_BARS = 120


@dataclass
class Pictured:
    """A few of the matrices, for a figure. They are no part of the result's JSON or equality."""

    triangles: Mapping[str, Floats] = field(default_factory=dict, compare=False)
    items: Sequence[str] = field(default=(), compare=False)
    cluster: bool = field(default=False, compare=False)


class RsaResult(Result, frozen=True):
    """`inference` is the population that the intervals and tests speak for.

    With `between`, the domains are spaces too.
    """

    kind: ClassVar[str] = "rsa"
    results: list[Estimate]
    comparisons: list[Comparison] = Field(default_factory=list)
    subjects: list[SubjectScore] = Field(default_factory=list)
    ceilings: list[Ceiling] = Field(default_factory=list)
    sources: list[Source] = Field(default_factory=list)
    options: RsaOptions
    controls: list[str] = Field(default_factory=list)
    inference: Population = "items"
    between: bool = False
    _pictured: Pictured = PrivateAttr(default_factory=Pictured)

    def summary(self) -> list[str]:
        lines = []
        if any(row.over and row.low is not None for row in self.results):
            lines.append(f"{self._intervals()} and tests are over {self._populations()}.")
        bounds: dict[tuple[str, int, float, float], list[str]] = {}
        for one in self.ceilings:
            bounds.setdefault((one.domain, one.subjects, one.lower, one.upper), []).append(
                one.space
            )
        for (domain, subjects, lower, upper), spaces in bounds.items():
            everywhere = len(spaces) == sum(one.domain == domain for one in self.ceilings)
            where = "" if everywhere else f", on the items of {some(spaces, 3)}"
            size = counted(subjects, "subject")
            lines.append(f"Noise ceiling of {domain} ({size}{where}): {lower:.3f} to {upper:.3f}.")
        return lines

    def _intervals(self) -> str:
        return f"{100 * self.options.confidence:g}% intervals"

    def _populations(self) -> str:
        single = self.inference != "items" and any(row.over == "items" for row in self.results)
        return POPULATIONS[self.inference] + (", or items alone for a single matrix" * single)

    def figures(self) -> dict[str, Chart]:
        label = ("partial " if self.controls else "") + STATISTICS[self.options.method]
        plots, layers, charts = self._plots(label), layers_of(self.sources), dict[str, Chart]()
        with_subjects, key = bool(self.subjects), self._key()
        if self.between:
            cells = {(row.space, row.domain): row.r for row in self.results}
            draw = partial(matrices.heatmap, cells=cells, label=label)
            charts["spaces"] = Chart(f"Agreement between the spaces, as {label}.", draw)
        elif layers and len(plots) <= _MOST_PLOTS:
            draw = partial(scores.curves, plots=plots, layers=layers)
            charts["layers"] = Chart(f"RSA by layer.{key}", draw)
        elif with_subjects and len(plots) <= _MOST_PLOTS:
            dots = " Dots are subjects." if self.inference != "items" or self.ceilings else ""
            charts["spaces"] = Chart(f"RSA by space.{dots}{key}", partial(scores.bars, plots=plots))
        if not (self.between or (with_subjects and charts)):
            charts |= self._by_domain(label)
        if (pictured := self._pictured).triangles:
            order = " Items are ordered by clustering the first." if pictured.cluster else ""
            caption = f"Dissimilarity matrices of {counted(len(pictured.items), 'item')}.{order}"
            charts["rdms"] = Chart(caption, partial(matrices.rdms, **vars(pictured)))
        return charts

    def _key(self) -> str:
        key = ""
        if any(row.low is not None for row in self.results):
            key += f" {self._intervals()} are over {self._populations()}."
        if any(row.p is not None for row in self.results):
            key += f" Filled marks are above zero at a corrected p < {scores.ALPHA}."
        return key + (" The grey band is the noise ceiling." if self.ceilings else "")

    def _plots(self, label: str) -> list[Plot]:
        each: dict[tuple[str, str], list[float]] = {}
        for one in self.subjects:
            each.setdefault((one.domain, one.space), []).append(one.r)
        plots, domains = [], list(dict.fromkeys(row.domain for row in self.results))
        for domain in domains:
            found = [
                Score(row.space, row.r, row.low, row.high, row.p_adjusted, own if own[1:] else ())
                for row in self.results
                if row.domain == domain and [own := each.get((domain, row.space), [])]
            ]
            # Spaces on different items have different ceilings. The band spans them all.
            bounds = [(one.lower, one.upper) for one in self.ceilings if one.domain == domain]
            ceiling = (min(b[0] for b in bounds), max(b[1] for b in bounds)) if bounds else None
            plots.append(Plot(domain if len(domains) > 1 else "", label, found, ceiling))
        return plots

    def _by_domain(self, label: str) -> dict[str, Chart]:
        """Of a model's layers, the one that is best in the last domain, which is `all`."""
        last = {row.space: row.r for row in self.results}
        layers = layers_of(self.sources).values()
        best = [max(own, key=lambda space: last.get(space, -2)) for own in layers]
        hidden = {space for own in layers for space in own} - set(best)
        series: dict[str, list[Score]] = {}
        for row in self.results:
            if row.space not in hidden:
                series.setdefault(row.space, []).append(Score(row.domain, row.r, row.low, row.high))
        if sum(map(len, series.values())) > _MOST_BARS:
            cells = {(row.space, row.domain): row.r for row in self.results}
            draw = partial(matrices.heatmap, cells=cells, label=label)
            return {"domains": Chart("RSA by space and domain.", draw)}
        caption = "RSA by domain" + (", at each model's best layer." if hidden else ".")
        if self.results[0].low is not None:
            caption += f" Lines are {self._intervals()} over {self._populations()}."
        return {"domains": Chart(caption, partial(scores.grouped_bars, series=series, label=label))}
