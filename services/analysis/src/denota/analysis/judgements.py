"""Scoring spaces on human judgements of how alike two words or phrases are."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from denota.analysis.coverage import MIN_WORDS, Spaces, named_spaces
from denota.analysis.phrasing import phrase_vectors
from denota.analysis.results import (
    Dropped,
    Floats,
    Indices,
    Progress,
    Result,
    Row,
    interval,
    unwatched,
)
from denota.core.errors import InputError
from denota.core.space import Space, unit_rows
from denota.core.tables import Table, parse_table, unguard
from denota.core.tables.grid import is_workbook
from denota.core.tables.table import looks_numeric
from denota.core.text import decode, read_bytes, split_lines

_SIDES = (("word1", "word2"), ("phrase1", "phrase2"))
_SPACED = re.compile(r" *[^\s,;]+ +[^\s,;]+ +[-+\d.,eE]+ *")
_SCORES = ("score", "similarity", "rating", "simlex999", "human (mean)", "relatedness", "mean")


@dataclass(frozen=True, eq=False)
class Judgements:
    """A pair may have several rows, one for each rater."""

    name: str
    pairs: Sequence[tuple[str, str]]
    scores: Floats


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
    results: list[SimilarityScore]


def read_judgements(path: str | Path) -> Judgements:
    """Two words or phrases and a score a row, parted by tabs, commas, spaces or `|||`."""
    path, data = Path(path), read_bytes(path)
    if not is_workbook(data):
        lines = [line.replace("|||", "\t") for line in split_lines(decode(data))]
        if 2 * sum(bool(_SPACED.fullmatch(line)) for line in lines) > sum(map(bool, lines)):
            lines = ["\t".join(line.split()) if len(line.split()) == 3 else line for line in lines]
        data = "\n".join(lines).encode()
    table = parse_table(data, path.name, sum(_SIDES, ()), header=None)
    first, second, score = _columns(table)
    if empty := next((row for row in table if not (row[first] and row[second])), None):
        raise empty.error("expected two words or phrases and a score")
    pairs = [(unguard(row[first]), unguard(row[second])) for row in table]
    if all(a.isupper() and b.isupper() for a, b in pairs):
        pairs = [(a.lower(), b.lower()) for a, b in pairs]
    return Judgements(path.stem, pairs, np.array([row.number(score) for row in table]))


def _columns(table: Table) -> tuple[str | int, str | int, str | int]:
    numeric = [
        2 * sum(looks_numeric(row[position]) for row in table) > len(table)
        for position in range(len(table.columns))
    ]
    texts = [position for position, is_number in enumerate(numeric) if not is_number]
    if len(texts) < 2:
        raise InputError(f"{table.name} should have two words or phrases and a score in each row.")
    numbers = [p for p, is_number in enumerate(numeric) if is_number and p > texts[1]]
    if not (score := table.first_of(*_SCORES)) and len(numbers) != 1:
        raise InputError(f'{table.name} needs one column of scores, or one named "score".')
    named = (sides for sides in _SIDES if all(side in table for side in sides))
    if sides := next(named, None):
        return *sides, score or numbers[0]
    before = table.position(score or numbers[0])
    if sum(p < before and any(row[p] for row in table) for p in texts) > 2:
        raise InputError(
            f'{table.name} has more than two columns of text. Name the pair "word1" and "word2".'
        )
    return texts[0], texts[1], score or numbers[0]


def similarity(
    spaces: Spaces,
    sets: Sequence[Judgements | str | Path] | Judgements | str | Path,
    *,
    common: bool = False,
    bootstrap: int = 1000,
    seed: int = 0,
    progress: Progress = unwatched,
) -> SimilarityResult:
    """Correlate cosines with the judgements. `common` keeps the pairs that every space covers."""
    named, rows, dropped, notes = named_spaces(spaces), [], list[Dropped](), []
    listed = [sets] if isinstance(sets, Judgements | str | Path) else sets
    for number, given in enumerate(listed):
        judged = given if isinstance(given, Judgements) else read_judgements(given)
        cosines = {name: _cosines(name, space, judged, dropped) for name, space in named.items()}
        shared = np.isfinite(list(cosines.values())).all(axis=0)
        for name, values in cosines.items():
            progress(number / len(listed))
            try:
                kept = shared if common else np.isfinite(values)
                rows.append(_score(name, judged, np.where(kept, values, np.nan), bootstrap, seed))
            except InputError as error:
                notes.append(f"No result for {name} on {judged.name}: {error}.")
    if not rows:
        raise InputError(" ".join(notes) or "Give at least one space and one set.")
    return SimilarityResult(results=rows, dropped=dropped, notes=notes)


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
    space: str, judged: Judgements, cosines: Floats, bootstrap: int, seed: int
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

    generator = np.random.default_rng(seed)
    draws = [spearman(generator.integers(count, size=count)) for _ in range(bootstrap)]
    low, high = interval(np.array(draws))
    r = spearman(np.arange(count))
    return SimilarityScore(
        space=space, set=judged.name, n=count, of=len(numbers), r=r, low=low, high=high
    )
