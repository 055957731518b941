"""A mapping's tables and figures."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from pydantic import Field, PrivateAttr

from denota.analysis.arrays import Floats, Indices
from denota.analysis.figures import scores
from denota.analysis.figures.canvas import Chart
from denota.analysis.figures.scores import Plot, Score
from denota.analysis.inference import POPULATIONS, Population
from denota.analysis.mapping.options import MappingOptions
from denota.analysis.provenance import Source, layers_of
from denota.analysis.results import Result, Row
from denota.core.errors import InputError, suggest
from denota.core.tables import table_bytes
from denota.core.wording import counted

if TYPE_CHECKING:
    import pandas as pd

BASELINE = "mean"
BANDED = "banded"
VOXELS = "voxels"


class MappingScore(Row):
    """`attribute_r` is Pearson's r within a fold, as a mean over folds, columns and `subjects`.

    `low`, `high` and the one-sided `p` are for it, and hold `over` a population. Chance is 0 for
    it, and 0.5 for `two_vs_two`. `word_r` is across a word's attributes.
    """

    space: str
    model: str
    n: int
    subjects: int | None = None
    over: Population | None = None
    attribute_r: float | None
    low: float | None
    high: float | None
    p: float | None = None
    p_adjusted: float | None = None
    two_vs_two: float | None = None
    two_vs_two_low: float | None = None
    two_vs_two_high: float | None = None
    word_r: float | None = None
    attribute_spearman: float | None = None
    word_spearman: float | None = None
    attribute_r2: float | None
    mse: float


class SubjectScore(Row):
    space: str
    subject: str
    voxels: int
    attribute_r: float | None
    two_vs_two: float | None
    attribute_r2: float | None


class Difference(Row):
    """`attribute_r` of `first` less that of `second`. `p` is two-sided."""

    first: str
    second: str
    n: int
    over: Population
    difference: float
    low: float
    high: float
    p: float
    p_adjusted: float | None = None


class Share(Row):
    """Held-out variance that a `part` explains: all spaces `together`, one `alone`, one beyond the
    others (`unique`), or what is left (`shared`).
    """

    part: str
    space: str | None
    r2: float | None
    low: float | None
    high: float | None


class DomainScore(Row):
    space: str
    domain: str
    r: float | None
    low: float | None
    high: float | None


class AttributeScore(Row):
    space: str = ""
    attribute: str
    domain: str
    n: int
    r: float | None
    r2: float | None
    mse: float
    baseline_mse: float


class WordScore(Row):
    space: str = ""
    word: str
    r: float | None
    baseline_r: float | None
    mse: float | None
    baseline_mse: float | None


@dataclass
class Details:
    """What is too large for the result's JSON. The inner keys are subjects."""

    words: Sequence[str] = field(default=(), compare=False)
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict, compare=False)
    folds: Mapping[str, Indices] = field(default_factory=dict, compare=False)
    by_voxel: dict[str, dict[str, Floats]] = field(default_factory=dict, compare=False)
    predicted: dict[str, dict[str, Floats]] = field(default_factory=dict, compare=False)


class MappingResult(Result, frozen=True):
    """`inference` is the population that the intervals and tests speak for.

    With responses there is also the table `voxels`, which the JSON leaves out.
    """

    kind: ClassVar[str] = "map"
    results: list[MappingScore]
    comparisons: list[Difference] = Field(default_factory=list)
    partition: list[Share] = Field(default_factory=list)
    subjects: list[SubjectScore] = Field(default_factory=list)
    domains: list[DomainScore] = Field(default_factory=list)
    attributes: list[AttributeScore] = Field(default_factory=list)
    words: list[WordScore] = Field(default_factory=list)
    sources: list[Source] = Field(default_factory=list)
    options: MappingOptions
    inference: Population = "items"
    _details: Details = PrivateAttr(default_factory=Details)

    def table(self, name: str = "results") -> tuple[list[str], list[list[object]]]:
        if name != VOXELS or not (scored := self._details.by_voxel):
            return super().table(name)
        rows: list[list[object]] = []
        for subject, voxels in self._details.columns.items():
            values = np.array([one[subject] for one in scored.values()]).T.round(5)
            cells = np.where(np.isnan(values), None, values).tolist()  # type: ignore[call-overload]
            rows += ([subject, voxel, *row] for voxel, row in zip(voxels, cells, strict=True))
        return ["subject", "voxel", *scored], rows

    def predictions(self, space: str | None = None, subject: str | None = None) -> pd.DataFrame:
        """Each item as it was predicted from the other folds. The defaults are the first."""
        import pandas as pd

        if not (predicted := self._details.predicted):
            raise InputError(
                "No predictions are here. Ask for them with `predictions=True`; "
                "a job keeps them among its files."
            )
        by_subject = predicted[_chosen(space, predicted)]
        subject, index = _chosen(subject, by_subject), pd.Index(self._details.words, name="word")
        return pd.DataFrame(by_subject[subject], index, self._details.columns[subject])

    def files(self, figures: dict[str, Chart] | None = None) -> dict[str, bytes]:
        files = super().files(figures)
        if self._details.by_voxel:
            files[f"{VOXELS}.csv"] = table_bytes(*self.table(VOXELS))
        return files | dict(self._prediction_files() if self.options.predictions else ())

    def _prediction_files(self) -> Iterator[tuple[str, bytes]]:
        details = self._details
        labels = [re.sub(r"[^\w.+-]+", "_", space)[:60] for space in details.predicted]
        if len(set(map(str.casefold, labels))) < len(labels):
            labels = [f"{number}-{label}" for number, label in enumerate(labels, 1)]
        for label, by_subject in zip(labels, details.predicted.values(), strict=True):
            arrays = {"items": np.array(details.words, str)}
            for subject, values in by_subject.items():
                start = f"{subject}/" if len(by_subject) > 1 else ""
                arrays[f"{start}predictions"] = values.astype(np.float32)
                arrays[f"{start}columns"] = np.array(details.columns[subject], str)
                arrays[f"{start}folds"] = details.folds[subject]
            np.savez(file := io.BytesIO(), **arrays)  # type: ignore[arg-type]
            yield f"predictions-{label}.npz", file.getvalue()

    def summary(self) -> list[str]:
        first = self.results[0]
        lines = ["attribute_r is scored within folds: chance is 0. For two_vs_two it is 0.5."]
        if first.low is not None:
            size = f" ({counted(first.subjects, 'subject')})" if first.subjects else ""
            lines.append(f"{self._intervals()}, as are the tests{size}.")
        return lines

    def _intervals(self) -> str:
        level = f"{100 * self.options.confidence:g}%"
        return f"{level} intervals are over {POPULATIONS[self.inference]}"

    def figures(self) -> dict[str, Chart]:
        rows, charts = [row for row in self.results if row.model != BASELINE], dict[str, Chart]()
        key = f" {self._intervals()}." if rows[0].low is not None else ""
        tested = f" Filled marks are above zero at a corrected p < {scores.ALPHA}." * bool(key)
        plots, layers = self._plots(rows), layers_of(self.sources)
        if layers:
            draw = partial(scores.curves, plots=plots, layers=layers)
            charts["layers"] = Chart(f"Held-out prediction by layer.{key}{tested}", draw)
        if series := self._by_domain(rows):
            draw = partial(scores.grouped_bars, series=series, label="held-out r")
            charts["domains"] = Chart(f"Held-out prediction by domain.{key}", draw)
        if not layers:
            dots = " Dots are subjects." if (rows[0].subjects or 0) > 1 else ""
            caption = f"Held-out prediction by space.{dots}{key}{tested}"
            charts["spaces"] = Chart(caption, partial(scores.bars, plots=plots))
        if self.partition:
            parts = [
                Score(
                    f"{one.space} {one.part}" if one.space else one.part, one.r2, one.low, one.high
                )
                for one in self.partition
                if one.r2 is not None
            ]
            draw = partial(scores.bars, plots=[Plot("", "held-out R\u00b2", parts)])
            charts["partition"] = Chart(f"Variance partitioning by banded ridge.{key}", draw)
        return charts

    def _plots(self, rows: Sequence[MappingScore]) -> list[Plot]:
        def each(space: str, name: str) -> list[float]:
            own = [getattr(one, name) for one in self.subjects if one.space == space]
            return [value for value in own if value is not None] if own[1:] else []

        r = [
            Score(o.space, o.attribute_r, o.low, o.high, o.p_adjusted, each(o.space, "attribute_r"))
            for o in rows
            if o.attribute_r is not None
        ]
        matched = [
            Score(o.space, o.two_vs_two, o.two_vs_two_low, o.two_vs_two_high, None, dots)
            for o in rows
            if o.two_vs_two is not None and [dots := each(o.space, "two_vs_two")]
        ]
        plots = [Plot("", "held-out r", r), Plot("", "2-vs-2 accuracy", matched, chance=0.5)]
        return [plot for plot in plots if plot.scores]

    def _by_domain(self, rows: Sequence[MappingScore]) -> dict[str, list[Score]]:
        """Of a model's layers, only the best."""
        r, layers = {row.space: row.attribute_r or 0 for row in rows}, layers_of(self.sources)
        hidden = {s for own in layers.values() for s in own if s != max(own, key=r.__getitem__)}
        series: dict[str, list[Score]] = {}
        for one in self.domains:
            if one.space not in hidden and one.r is not None:
                series.setdefault(one.space, []).append(Score(one.domain, one.r, one.low, one.high))
        return series


def _chosen(name: str | None, among: Mapping[str, object]) -> str:
    if name is not None and name not in among:
        raise InputError(f'There are no predictions for "{name}".{suggest(name, among)}')
    return name or next(iter(among))
