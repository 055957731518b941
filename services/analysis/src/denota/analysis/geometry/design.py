"""Every space against every target, each on the words that it can use."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, combinations, product
from typing import NamedTuple

import numpy as np

from denota.analysis.arrays import Floats, Mask
from denota.analysis.coverage import MIN_WORDS
from denota.analysis.geometry.inference import Draws, draw, spread
from denota.analysis.geometry.options import Comparison, Estimate, RsaOptions
from denota.analysis.geometry.panel import Panel
from denota.analysis.geometry.targets import Target
from denota.analysis.inference import (
    CORRELATION,
    DIFFERENCE,
    Population,
    Range,
    Spread,
    corrected,
    over_subjects,
)
from denota.analysis.intervals import interval
from denota.analysis.machine import check_memory
from denota.analysis.progress import Progress, share
from denota.core.errors import InputError, LimitError
from denota.core.wording import some

MAX_WORDS = 60_000


class Cell(NamedTuple):
    """A space and a target on the words of a mask, which is held as bytes to serve as a key."""

    space: str
    target: str
    words: bytes

    @property
    def n(self) -> int:
        return self.words.count(1)


@dataclass
class Design:
    """Cells on the same words are computed together, and share their sorting and resamples.

    With `mutual`, the targets are the spaces themselves, and each two meet once.
    """

    spaces: Mapping[str, Target]
    controls: Mapping[str, Target]
    targets: Mapping[str, Target]
    options: RsaOptions
    mutual: bool = False

    def words(self, target: str, *spaces: str) -> Mask:
        names = self.spaces if self.options.common else spaces
        covers = [*(self.spaces[name] for name in names), *self.controls.values()]
        return np.logical_and.reduce([self.targets[target].mask, *(c.mask for c in covers)])

    def cell(self, space: str, target: str, *beside: str) -> Cell:
        return Cell(space, target, self.words(target, space, *beside).tobytes())

    def _singles(self) -> list[Cell]:
        pairs = combinations(self.spaces, 2) if self.mutual else product(self.spaces, self.targets)
        return [self.cell(space, target) for space, target in pairs]

    def _pairs(self) -> Iterator[tuple[Cell, Cell]]:
        for first, second in combinations(self.spaces, 2) if self.options.compare else ():
            for target in self.targets:
                if not (self.mutual and target in (first, second)):
                    yield self.cell(first, target, second), self.cell(second, target, first)

    def measure(self, threads: int, progress: Progress) -> dict[Cell, Draws]:
        """Each cell's draws, with a last axis for its target's matrices."""
        panels: dict[bytes, list[Cell]] = {}
        for cell in dict.fromkeys(chain(self._singles(), *self._pairs())):
            if cell.n >= MIN_WORDS:
                panels.setdefault(cell.words, []).append(cell)
        for cells in panels.values():
            self._check_size(cells, threads)
        measured: dict[Cell, Draws] = {}
        for number, cells in enumerate(panels.values()):
            measured |= self._measure(cells, threads, share(progress, number, len(panels)))
        return measured

    def _check_size(self, cells: Sequence[Cell], threads: int) -> None:
        options, words, advice = self.options, cells[0].n, "Use a subset of the words."
        if words > MAX_WORDS:
            raise LimitError(f"RSA takes up to {MAX_WORDS:,} words, not {words:,}. {advice}")
        held = len({cell.space for cell in cells}) + len(self.controls)
        targets = sum(self.targets[name].count for name in {cell.target for cell in cells})
        kept = (held + targets) * (4 if options.method in ("spearman", "kendall") else 8)
        working = 8 * held * (2 if self.controls else 1) + 32
        if options.permutations:
            kept += 8 * (held + targets)
        if options.permutations or options.bootstrap:
            working *= threads
        needed = words * (words - 1) / 2 * (kept + working)
        needed += 24 * (options.bootstrap + options.permutations) * held * targets
        check_memory(needed, f"The distances between {words:,} words", advice)

    def _measure(
        self, cells: Sequence[Cell], threads: int, progress: Progress
    ) -> dict[Cell, Draws]:
        options, mask = self.options, np.frombuffer(cells[0].words, bool)
        spaces = list(dict.fromkeys(cell.space for cell in cells))
        targets = [self.targets[name] for name in dict.fromkeys(cell.target for cell in cells)]

        def matrices(sides: Iterable[Target]) -> Iterator[Floats]:
            for side in sides:
                progress(0)
                yield from side.matrices(mask)

        panel = Panel(
            cells[0].n,
            options.method,
            matrices(self.spaces[name] for name in spaces),
            matrices(targets),
            matrices(self.controls.values()),
        )
        if all(self.population(target.name) == "subjects" for target in targets):
            options = options.model_copy(update={"bootstrap": 0})
        draws = draw(panel, options, threads, progress)
        ends = accumulate(target.count for target in targets)
        columns = {t.name: slice(end - t.count, end) for t, end in zip(targets, ends, strict=True)}
        return {
            cell: Draws(
                *(part[..., spaces.index(cell.space), columns[cell.target]] for part in draws)
            )
            for cell in cells
        }

    def population(self, target: str) -> Population:
        """What a target's results can speak for, if the request leaves that open."""
        if self.targets[target].count < 2:
            return "items"
        return self.options.inference or ("both" if self.options.bootstrap > 1 else "subjects")

    def _labels(self, cell: Cell) -> dict[str, object]:
        stated = bool(self.targets[cell.target].subjects)
        over = self.population(cell.target) if stated else None
        return {"domain": cell.target, "n": cell.n, "over": over}

    def _interval(
        self, cell: Cell, draws: Draws, within: Range
    ) -> tuple[Spread | None, dict[str, float | None]]:
        """Over items it is the resamples' percentiles, and otherwise a t interval."""
        over, level = self.population(cell.target), self.options.confidence
        found = spread(draws, cell.n, over)
        if found and over != "items":
            low, high = found.interval(level, within)
            return found, {"low": low, "high": high}
        ends = interval(draws.resampled.mean(axis=1), level)
        return found, dict(zip(("low", "high"), ends, strict=True))

    def _p(self, cell: Cell, draws: Draws, found: Spread | None) -> float | None:
        """Permuting the items says nothing of other subjects, so for both, both tests must pass."""
        if not len(draws.permuted):
            return found.p_above_zero() if found and self.targets[cell.target].subjects else None
        if self.population(cell.target) == "items":
            return draws.permutation_p()
        return max(draws.permutation_p(), over_subjects(draws.observed).p_above_zero())

    def estimates(self, measured: Mapping[Cell, Draws]) -> tuple[list[Estimate], list[str]]:
        """The cells that have a result, and a note for those that have none."""
        rows, skipped = list[Estimate](), dict[str, list[str]]()
        for cell in self._singles():
            if not (draws := _defined(measured.get(cell))):
                skipped.setdefault(self._why_not(cell), []).append(cell.target)
                continue
            found, ends = self._interval(cell, draws, CORRELATION)
            names = {
                "space": cell.space,
                "subjects": len(self.targets[cell.target].subjects) or None,
            }
            values = {"r": float(draws.observed.mean()), "p": self._p(cell, draws, found)}
            rows.append(Estimate.model_validate(self._labels(cell) | names | values | ends))
        notes = [f"No result for {some(names, 3)}: {why}." for why, names in skipped.items()]
        if not rows:
            raise InputError(" ".join(notes))
        return corrected(rows, self.options.correction), notes

    def _why_not(self, cell: Cell) -> str:
        if cell.n < MIN_WORDS:
            return f"too few common words ({cell.n}, under {MIN_WORDS}) for {cell.space}"
        explained = ", or the controls explain them fully" if self.controls else ""
        return f"on the words of {cell.space}, the distances are constant{explained}"

    def comparisons(self, measured: Mapping[Cell, Draws]) -> tuple[list[Comparison], list[str]]:
        rows, notes = [], []
        for one, other in self._pairs():
            first, second = _defined(measured.get(one)), _defined(measured.get(other))
            if first and second:
                draws = first.less(second)
                found, ends = self._interval(one, draws, DIFFERENCE)
                p = found.p_not_zero() if found else 1.0
                names = {"first": one.space, "second": other.space}
                values = {"difference": float(draws.observed.mean()), "p": p, "p_adjusted": p}
                rows.append(Comparison.model_validate(self._labels(one) | names | values | ends))
            elif one.n < MIN_WORDS:
                notes.append(f"{one.space} and {other.space} share too few words to compare.")
        return corrected(rows, self.options.correction), notes


def _defined(draws: Draws | None) -> Draws | None:
    return draws if draws and np.isfinite(draws.observed).all() else None
