"""How well a space's cosines follow the judgements."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from pydantic import Field

from denota.analysis.arrays import Floats, Indices
from denota.analysis.coverage import MIN_WORDS, Spaces, is_scalar, named_spaces
from denota.analysis.figures.canvas import Chart
from denota.analysis.figures.scores import Plot, Score, curves, grouped_bars
from denota.analysis.intervals import Resamples, interval
from denota.analysis.judgements.sets import Judgements, read_judgements
from denota.analysis.phrasing import phrase_vectors
from denota.analysis.progress import Progress, unwatched
from denota.analysis.provenance import (
    Source,
    account,
    layers_of,
    listed,
    sources,
)
from denota.analysis.results import Dropped, Result, Row
from denota.core.errors import InputError
from denota.core.jobs.kind import Seed
from denota.core.options import Options
from denota.core.space import Space, unit_rows
from denota.core.tables.frames import TableSource, is_frame


class SimilarityOptions(Options):
    common: bool = Field(False, description="Use only the pairs that every space covers.")
    bootstrap: Resamples = 1000
    seed: Seed = 0


class SimilarityScore(Row):
    """Spearman's `r` on the `n` distinct pairs that the space covers, `of` those in the set."""

    space: str
    set: str
    n: int
    of: int
    r: float
    low: float | None
    high: float | None


class SimilarityResult(Result, frozen=True):
    kind: ClassVar[str] = "similarity"
    results: list[SimilarityScore]
    sources: list[Source] = Field(default_factory=list)

    def figures(self) -> dict[str, Chart]:
        by_set, by_space = dict[str, list[Score]](), dict[str, list[Score]]()
        for row in self.results:
            by_set.setdefault(row.set, []).append(Score(row.space, row.r, row.low, row.high))
            by_space.setdefault(row.space, []).append(Score(row.set, row.r, row.low, row.high))
        label, caption = "Spearman's r", "Agreement of cosines with people's judgements."
        if self.results[0].low is not None:
            caption += " 95% intervals are over pairs."
        if layers := layers_of(self.sources):
            plots = [Plot(name, label, scores) for name, scores in by_set.items()]
            return {"layers": Chart(caption, partial(curves, plots=plots, layers=layers))}
        return {"sets": Chart(caption, partial(grouped_bars, series=by_space, label=label))}


def similarity(
    spaces: Spaces,
    sets: Sequence[Judgements | TableSource] | Judgements | TableSource,
    *,
    progress: Progress = unwatched,
    **options: Any,
) -> SimilarityResult:
    """Correlate cosines with the judgements. The options are `SimilarityOptions`'s."""
    chosen = SimilarityOptions.of(options)
    named, rows, dropped, notes = named_spaces(spaces), [], list[Dropped](), list[str]()
    if scalars := [name for name, space in named.items() if is_scalar(space)]:
        raise InputError(f"{scalars[0]} has one column, so its words have no cosines.")
    every = [sets] if isinstance(sets, Judgements | str | Path) or is_frame(sets) else sets
    for number, given in enumerate(every):
        judged = given if isinstance(given, Judgements) else read_judgements(given)
        notes += judged.notes
        cosines = {name: _cosines(name, space, judged, dropped) for name, space in named.items()}
        shared = np.isfinite(list(cosines.values())).all(axis=0)
        for name, values in cosines.items():
            progress(number / len(every))
            try:
                kept = shared if chosen.common else np.isfinite(values)
                rows.append(_score(name, judged, np.where(kept, values, np.nan), chosen))
            except InputError as error:
                notes.append(f"No result for {name} on {judged.name}: {error}.")
    if not rows:
        raise InputError(" ".join(notes) or "Give at least one space and one set.")
    result = SimilarityResult(results=rows, sources=sources(named), dropped=dropped, notes=notes)
    seed = chosen.seed if chosen.bootstrap else None
    return result.model_copy(update=account(named, _procedure(rows, chosen), seed))


def _procedure(rows: Sequence[SimilarityScore], options: SimilarityOptions) -> list[str]:
    sets = []
    for name, pairs in {row.set: row.of for row in rows}.items():
        least, most = (how(row.n for row in rows if row.set == name) for how in (min, max))
        used = f"{least:,}" if least == most else f"between {least:,} and {most:,}"
        sets.append(f"{name} ({used} of its {pairs:,} pairs)")
    resampled = f"95% intervals are percentiles of {options.bootstrap:,} resamples of the pairs."
    return [
        "The cosines of pairs were compared with people's judgements by Spearman's rank "
        f"correlation, on {listed(sets)}.",
        resampled if rows[0].low is not None else "",
    ]


def _cosines(name: str, space: Space, judged: Judgements, dropped: list[Dropped]) -> Floats:
    texts = dict.fromkeys(text for pair in judged.pairs for text in pair)
    units = {text: unit_rows(one.vector) for text, one in phrase_vectors(space, texts).items()}
    reason = f"no vector, in {judged.name}"
    dropped += [Dropped(source=name, word=t, reason=reason) for t in texts if t not in units]
    return np.array(
        [units[a] @ units[b] if a in units and b in units else np.nan for a, b in judged.pairs],
        float,
    )


def _score(
    space: str, judged: Judgements, cosines: Floats, options: SimilarityOptions
) -> SimilarityScore:
    """The distinct pairs are resampled, so that a pair's raters stay together."""
    from denota.analysis.geometry.kernels import centred_ranks

    numbers = {pair: number for number, pair in enumerate(dict.fromkeys(judged.pairs))}
    kept = np.isfinite(cosines)
    distinct, pair_of = np.unique(
        np.array([numbers[p] for p in judged.pairs])[kept], return_inverse=True
    )
    if (count := len(distinct)) < MIN_WORDS:
        raise InputError(f"too few common words, as it covers {count} of {len(numbers):,} pairs")
    sides = cosines[kept].round(6), judged.scores[kept]
    levels = [np.unique(side, return_inverse=True)[1].astype(np.uint32) for side in sides]
    if not all(side.any() for side in levels):
        raise InputError("the cosines or the scores are constant")
    rows, ranks = np.arange(len(pair_of), dtype=np.uint32), np.empty((2, len(pair_of)))

    def spearman(drawn: Indices) -> float:
        weights = np.bincount(drawn, minlength=count)[pair_of].astype(np.int32)
        for side, out in zip(levels, ranks, strict=True):
            centred_ranks(side, len(rows), rows, weights, out)
        (xx, xy), (_, yy) = (ranks * weights) @ ranks.T
        return float(xy / np.sqrt(xx * yy)) if xx * yy else np.nan

    generator = np.random.default_rng(options.seed)
    draws = [spearman(generator.integers(count, size=count)) for _ in range(options.bootstrap)]
    low, high = interval(np.array(draws))
    r = spearman(np.arange(count))
    return SimilarityScore(
        space=space, set=judged.name, n=count, of=len(numbers), r=r, low=low, high=high
    )
