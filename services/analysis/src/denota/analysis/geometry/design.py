"""Every space against every target, each on the words that it can use."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations
from typing import NamedTuple

import numpy as np

from denota.analysis.arrays import Floats, Mask
from denota.analysis.coverage import MIN_WORDS, Coverage
from denota.analysis.geometry.inference import Draws, adjust, difference_p, draw
from denota.analysis.geometry.options import Comparison, Estimate, RsaOptions
from denota.analysis.geometry.panel import Panel
from denota.analysis.geometry.targets import Target, matrix_of
from denota.analysis.intervals import interval
from denota.analysis.machine import check_memory
from denota.analysis.progress import Progress, share
from denota.core.errors import InputError, LimitError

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
    """Cells on the same words are computed together, and share their sorting and resamples."""

    spaces: Mapping[str, Coverage]
    controls: Mapping[str, Coverage]
    targets: Mapping[str, Target]
    options: RsaOptions

    def words(self, target: str, *spaces: str) -> Mask:
        names = self.spaces if self.options.common else spaces
        covers = [*(self.spaces[name] for name in names), *self.controls.values()]
        return np.logical_and.reduce([self.targets[target].mask, *(c.mask for c in covers)])

    def cell(self, space: str, target: str, *beside: str) -> Cell:
        return Cell(space, target, self.words(target, space, *beside).tobytes())

    def _singles(self) -> list[Cell]:
        return [self.cell(space, target) for space in self.spaces for target in self.targets]

    def _pairs(self) -> Iterator[tuple[Cell, Cell]]:
        for first, second in combinations(self.spaces, 2) if self.options.compare else ():
            for target in self.targets:
                yield self.cell(first, target, second), self.cell(second, target, first)

    def measure(self, threads: int, progress: Progress) -> dict[Cell, Draws]:
        """Each cell's draws, with a last axis for its target's matrices."""
        panels: dict[bytes, list[Cell]] = {}
        for cell in (*self._singles(), *(cell for pair in self._pairs() for cell in pair)):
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

        def matrix(coverage: Coverage) -> Floats:
            progress(0)
            return matrix_of(coverage.vectors(mask), options.distance, options.method)

        panel = Panel(
            cells[0].n,
            options.method,
            (matrix(self.spaces[name]) for name in spaces),
            (one for target in targets for one in target.matrices(mask)),
            map(matrix, self.controls.values()),
        )
        draws = draw(panel, options, threads, progress)
        ends = accumulate(target.count for target in targets)
        columns = {t.name: slice(end - t.count, end) for t, end in zip(targets, ends, strict=True)}
        return {
            cell: Draws(
                *(part[..., spaces.index(cell.space), columns[cell.target]] for part in draws)
            )
            for cell in cells
        }

    def estimates(self, measured: Mapping[Cell, Draws]) -> tuple[list[Estimate], list[str]]:
        """The cells that have a result, and a note for those that have none."""
        options, rows, skipped = self.options, list[Estimate](), dict[str, list[str]]()
        for space in self.spaces:
            found = []
            for cell in (self.cell(space, target) for target in self.targets):
                if draws := _mean(measured.get(cell)):
                    found.append((cell, draws))
                else:
                    skipped.setdefault(self._why_not(cell), []).append(cell.target)
            ps = [p for _, draws in found if (p := draws.p())]
            adjusted = iter(adjust(ps, options.correction) if ps else [])
            for cell, draws in found:
                low, high = interval(draws.resampled, options.confidence)
                size = {"space": space, "domain": cell.target, "n": cell.n}
                tests = {"p": draws.p(), "p_adjusted": next(adjusted, None)}
                r = {"r": float(draws.observed), "low": low, "high": high}
                rows.append(Estimate.model_validate(size | r | tests))
        notes = [f"No result for {', '.join(names)}: {why}." for why, names in skipped.items()]
        if not rows:
            raise InputError(" ".join(notes))
        return rows, notes

    def _why_not(self, cell: Cell) -> str:
        if cell.n < MIN_WORDS:
            return f"too few common words ({cell.n}, under {MIN_WORDS}) for {cell.space}"
        explained = ", or the controls explain them fully" if self.controls else ""
        return f"on the words of {cell.space}, the distances are constant{explained}"

    def comparisons(self, measured: Mapping[Cell, Draws]) -> tuple[list[Comparison], list[str]]:
        rows, notes = [], []
        for one, other in self._pairs():
            first, second = _mean(measured.get(one)), _mean(measured.get(other))
            if first and second:
                difference = float(first.observed - second.observed)
                resampled = first.resampled - second.resampled
                low, high = interval(resampled, self.options.confidence)
                p = difference_p(difference, resampled, one.n)
                names = {"first": one.space, "second": other.space, "domain": one.target}
                size = {"n": one.n, "difference": difference, "low": low, "high": high}
                rows.append(Comparison.model_validate(names | size | {"p": p, "p_adjusted": p}))
            elif one.n < MIN_WORDS:
                notes.append(f"{one.space} and {other.space} share too few words to compare.")
        adjusted = adjust([row.p for row in rows], self.options.correction) if rows else []
        both = zip(rows, adjusted, strict=True)
        return [row.model_copy(update={"p_adjusted": float(p)}) for row, p in both], notes


def _mean(draws: Draws | None) -> Draws | None:
    """The mean over a target's matrices, if it is defined."""
    if draws is None or not np.isfinite(draws.observed).all():
        return None
    return Draws(*(part.mean(axis=-1) for part in draws))
