"""RSA, from spaces and ratings to a table of results."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from denota.analysis.coverage import Spaces, cover, named_spaces
from denota.analysis.geometry.ceiling import noise_ceiling
from denota.analysis.geometry.design import Cell, Design
from denota.analysis.geometry.inference import Draws
from denota.analysis.geometry.options import Ceiling, RsaOptions, RsaResult, SubjectScore
from denota.analysis.geometry.subjects import Subjects
from denota.analysis.geometry.targets import Target, domain_targets
from denota.analysis.norms import NormsLike, as_norms
from denota.analysis.progress import Progress, unwatched
from denota.analysis.results import Dropped
from denota.core.errors import InputError
from denota.core.settings import Settings


def rsa(
    spaces: Spaces,
    target: NormsLike | Subjects,
    *,
    controls: Spaces = (),
    threads: int | None = None,
    progress: Progress = unwatched,
    **options: Any,
) -> RsaResult:
    """Correlate each space's distances with those of each domain, or of some subjects.

    `controls` are spaces to partial out of both sides. The options are `RsaOptions`'s.
    """
    chosen, named, held = RsaOptions.of(options), named_spaces(spaces), named_spaces(controls)
    if held and chosen.method == "kendall":
        raise InputError("Partial RSA works with spearman, pearson and cka, but not kendall.")
    if chosen.compare and (len(named) < 2 or chosen.bootstrap < 2):
        raise InputError("A comparison needs at least two spaces, and bootstrap resamples.")
    if not named:
        raise InputError("Give at least one space.")

    if isinstance(target, Subjects):
        words, dropped, notes = target.items, list[Dropped](), list(target.notes)
        targets = [
            Target(target.name.lower(), np.ones(len(words), bool), target.among, len(target.names))
        ]
    else:
        norms = as_norms(target)
        targets, dropped, notes = domain_targets(norms, chosen)
        words, notes = norms.words, [*norms.notes, *notes]
    covered, controlled = (
        {name: cover(name, space, words, chosen.distance) for name, space in group.items()}
        for group in (named, held)
    )
    for coverage in (covered | controlled).values():
        dropped += coverage.dropped
        notes += coverage.notes

    design = Design(covered, controlled, {one.name: one for one in targets}, chosen)
    measured = design.measure(threads or Settings().threads, progress)
    estimates, skipped = design.estimates(measured)
    comparisons, uncompared = design.comparisons(measured)
    scores, ceilings = list[SubjectScore](), list[Ceiling]()
    if isinstance(target, Subjects):
        cells = [design.cell(row.space, row.domain) for row in estimates]
        scores, ceilings = _by_subject(target, {cell: measured[cell] for cell in cells}, design)
    return RsaResult(
        results=estimates,
        comparisons=comparisons,
        subjects=scores,
        ceilings=ceilings,
        options=chosen,
        controls=list(held),
        dropped=dropped,
        notes=list(dict.fromkeys(notes + skipped + uncompared)),
    )


def _by_subject(
    subjects: Subjects, measured: Mapping[Cell, Draws], design: Design
) -> tuple[list[SubjectScore], list[Ceiling]]:
    """A ceiling needs two subjects, and does not bound a partial correlation."""
    scores = [
        SubjectScore(space=cell.space, subject=name, r=r)
        for cell, draws in measured.items()
        for name, r in zip(subjects.names, draws.observed, strict=True)
    ]
    ceilings, bounds, count = [], dict[bytes, tuple[float, float]](), len(subjects.names)
    for cell in measured if count > 1 and not design.controls else ():
        if cell.words not in bounds:
            matrices = subjects.among(np.frombuffer(cell.words, bool))
            bounds[cell.words] = noise_ceiling(matrices, cell.n, design.options.method)
        lower, upper = bounds[cell.words]
        if np.isfinite([lower, upper]).all():
            ceilings.append(Ceiling(space=cell.space, subjects=count, lower=lower, upper=upper))
    return scores, ceilings
