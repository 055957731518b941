"""RSA, from spaces and ratings or brain data to a table of results."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from denota.analysis.arrays import finite_mean
from denota.analysis.brain.responses import Responses, Subjectwise, as_responses
from denota.analysis.brain.subjects import Subjects
from denota.analysis.coverage import MIN_WORDS, Spaces, cover, find_keys, named_spaces
from denota.analysis.geometry import references
from denota.analysis.geometry.ceiling import noise_ceiling
from denota.analysis.geometry.design import Cell, Design
from denota.analysis.geometry.inference import Draws
from denota.analysis.geometry.methods import procedure
from denota.analysis.geometry.options import Ceiling, Estimate, RsaOptions, SubjectScore
from denota.analysis.geometry.references import Reference
from denota.analysis.geometry.result import Pictured, RsaResult
from denota.analysis.geometry.targets import Target, given_target, space_target
from denota.analysis.inference import check_population
from denota.analysis.norms import NormsLike, as_norms
from denota.analysis.progress import Progress, unwatched
from denota.analysis.provenance import account, listed, sources
from denota.core import Space
from denota.core.errors import InputError
from denota.core.settings import Settings

Matrices = Subjects | Sequence[Subjects]
_MOST_PICTURED_ITEMS = 600
_MOST_PICTURED_SPACES = 2


def rsa(
    spaces: Spaces = (),
    target: NormsLike | Matrices | Responses | Sequence[Responses] | None = None,
    *,
    responses: Subjectwise | None = None,
    against: Spaces = (),
    models: Matrices = (),
    controls: Spaces = (),
    control_models: Matrices = (),
    threads: int | None = None,
    progress: Progress = unwatched,
    **options: Any,
) -> RsaResult:
    """Correlate each space's distances with those of ratings, of subjects, or of other spaces.

    Give one of `target` (ratings, or matrices from `read_rdms`), `responses` (a table for each
    subject) and `against` (spaces). With none, the spaces are compared with each other.
    `models` are matrices that compete beside the spaces. `controls` and `control_models` are
    partialled out of both sides. The options are `RsaOptions`'s.
    """
    chosen = RsaOptions.of(options)
    named, held, others = map(named_spaces, (spaces, controls, against))
    models, control_models = _listed(models), _listed(control_models)
    if sum((target is not None, responses is not None, bool(others))) > 1:
        raise InputError(
            "Give only one of ratings, matrices, responses and spaces to compare with."
        )
    if not (named or models):
        raise InputError("Give at least one space.")
    between = target is None and responses is None
    if between:
        keys = [space.keys for space in (named | others).values()] + [m.items for m in models]
        reference = references.of_spaces(others, min(keys, key=len), chosen)
    else:
        reference = _reference(target, responses, chosen)
    candidates = _sides(named, models, reference, chosen)
    partialled = _sides(held, control_models, reference, chosen)
    targets = {one.name: one for one in reference.targets} or candidates
    design = Design(candidates, partialled, targets, chosen, mutual=not reference.targets)
    _check(design)

    measured = design.measure(threads or Settings().threads, progress)
    estimates, skipped = design.estimates(measured)
    comparisons, uncompared = design.comparisons(measured)
    scores, ceilings = _by_subject(estimates, measured, design)
    result = RsaResult(
        results=estimates,
        comparisons=comparisons,
        subjects=scores,
        ceilings=ceilings,
        sources=sources(named),
        options=chosen,
        controls=list(partialled),
        inference=next((row.over for row in estimates if row.over not in (None, "items")), "items"),
        between=between,
        dropped=list(dict.fromkeys(reference.dropped)),
        notes=list(dict.fromkeys(reference.notes + skipped + uncompared)),
    )
    used, given = named | others | held, [one.name for one in (*models, *control_models)]
    steps = [f"Model dissimilarities were given for {listed(given)}."] if given else []
    steps += procedure(result, used, reference.methods)
    drawn = any(len(one.resampled) + len(one.permuted) for one in measured.values())
    result = result.model_copy(update=account(used, steps, chosen.seed if drawn else None))
    result._pictured = _pictured(estimates, design, reference.words)
    result._pictured.cluster = not _all(Subjects, target)
    return result


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [given]


def _all(kind: type, given: Any) -> bool:
    return all(isinstance(one, kind) for one in _listed(given))


def _reference(target: Any, responses: Subjectwise | None, options: RsaOptions) -> Reference:
    if responses is not None or _all(Responses, target):
        subjects = as_responses(target if responses is None else responses)
        return references.of_responses(subjects, options)
    if _all(Subjects, target):
        groups = _listed(target)
        if len({group.name for group in groups}) < len(groups):
            raise InputError("Each measurement's matrices need a name of their own.")
        return references.of_matrices(groups, options)
    return references.of_ratings(as_norms(target), options)


def _sides(
    spaces: Mapping[str, Space],
    models: Sequence[Subjects],
    reference: Reference,
    options: RsaOptions,
) -> dict[str, Target]:
    """Spaces and models' matrices over the reference's words. It is told what they lack."""
    sides = {}
    for name, space in spaces.items():
        coverage = cover(name, space, reference.words, options.distance)
        reference.dropped += coverage.dropped
        reference.notes += coverage.notes
        sides[name] = space_target(name, coverage, options)
    for model in models:
        if len(model.names) > 1 or model.name in sides:
            raise InputError(f'"{model.name}" must be one matrix, with a name of its own.')
        keys = find_keys(model.items, reference.words)
        side = given_target(model, [keys.get(word, "") for word in reference.words], options)
        if side.mask.sum() < MIN_WORDS:
            raise InputError(f"Too few common words: {model.name} has {side.mask.sum()} of them.")
        if np.isnan(list(side.matrices(side.mask))).any():
            raise InputError(f"{model.name} has missing pairs, and a model needs every pair.")
        sides[model.name] = replace(side, subjects=())
    return sides


def _check(design: Design) -> None:
    options, most = design.options, max(target.count for target in design.targets.values())
    if design.controls and options.method == "kendall":
        raise InputError("Partial RSA works with spearman, pearson and cka, but not kendall.")
    if design.mutual and len(design.spaces) < 2:
        raise InputError("Give ratings, brain data or a second space to compare the space with.")
    check_population(options.inference, most)
    if options.inference == "both" and options.bootstrap < 2:
        raise InputError("Inference over subjects and items needs resamples (--bootstrap).")
    over = set(map(design.population, design.targets))
    if options.permutations and "subjects" in over:
        raise InputError(
            "Permutations shuffle the items, so inference must be over items (--inference items) "
            "or, with resamples, over both."
        )
    if options.compare and (len(design.spaces) < 2 or (options.bootstrap < 2 and "items" in over)):
        raise InputError("A comparison needs at least two spaces, and bootstrap resamples.")


def _by_subject(
    estimates: Sequence[Estimate], measured: Mapping[Cell, Draws], design: Design
) -> tuple[list[SubjectScore], list[Ceiling]]:
    """A ceiling needs two subjects, and does not bound a partial correlation."""
    scores, ceilings, bounds = [], [], dict[tuple[str, bytes], tuple[float, float]]()
    for row in estimates:
        cell, target = design.cell(row.space, row.domain), design.targets[row.domain]
        names = {"space": row.space, "domain": row.domain}
        each = zip(target.subjects, measured[cell].observed, strict=False)
        scores += [SubjectScore(**names, subject=name, r=r) for name, r in each]
        if target.count > 1 and not design.controls:
            if cell[1:] not in bounds:
                matrices = np.array(list(target.matrices(np.frombuffer(cell.words, bool))))
                bounds[cell[1:]] = noise_ceiling(matrices, cell.n, design.options.method)
            lower, upper = bounds[cell[1:]]
            if np.isfinite([lower, upper]).all():
                ceilings.append(Ceiling(**names, subjects=target.count, lower=lower, upper=upper))
    return scores, ceilings


def _pictured(estimates: Sequence[Estimate], design: Design, words: Sequence[str]) -> Pictured:
    """The last target, which for ratings is `all`, beside the spaces that agree with it best."""
    target = design.targets[estimates[-1].domain]
    rows = sorted((row for row in estimates if row.domain == target.name), key=lambda row: -row.r)
    best = [row.space for row in rows[:_MOST_PICTURED_SPACES] if row.space != target.name]
    if (mask := design.words(target.name, *best)).sum() < MIN_WORDS:
        mask = design.words(target.name, *(best := best[:1]))
    usable = np.flatnonzero(mask)
    mask = np.isin(np.arange(len(mask)), usable[:: -(-len(usable) // _MOST_PICTURED_ITEMS)])
    title = f"{target.name}, mean of {target.count}" if target.count > 1 else target.name
    sides = {title: target} | {name: design.spaces[name] for name in best}
    triangles = {
        name: finite_mean(np.array(list(side.matrices(mask))), 0) for name, side in sides.items()
    }
    return Pictured(triangles, list(compress(words, mask)))
