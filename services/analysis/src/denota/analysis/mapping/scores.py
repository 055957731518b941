"""How well spaces predict the ratings of, or the responses to, items that they have not seen."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from denota.analysis.arrays import Floats, finite_mean
from denota.analysis.brain.responses import Responses, Subjectwise
from denota.analysis.coverage import Spaces, named_spaces
from denota.analysis.inference import (
    CORRELATION,
    DIFFERENCE,
    PROPORTION,
    UNBOUNDED,
    Population,
    Range,
    check_population,
    corrected,
)
from denota.analysis.mapping import metrics
from denota.analysis.mapping.examples import Examples
from denota.analysis.mapping.folds import FEWEST_IN_A_FOLD, spread
from denota.analysis.mapping.methods import procedure
from denota.analysis.mapping.options import MappingOptions
from denota.analysis.mapping.result import (
    BANDED,
    BASELINE,
    AttributeScore,
    Details,
    Difference,
    DomainScore,
    MappingResult,
    MappingScore,
    Share,
    SubjectScore,
    WordScore,
)
from denota.analysis.mapping.validation import Scored, Validation
from denota.analysis.norms import OVERALL, NormsLike
from denota.analysis.progress import Progress, share, unwatched
from denota.analysis.provenance import account, sources
from denota.core.errors import InputError

Models = Mapping[str, Sequence[Scored]]
"""Each model's scores on each subject."""


def score_mapping(
    spaces: Spaces,
    norms: NormsLike | Responses | Sequence[Responses] | None = None,
    *,
    responses: Subjectwise | None = None,
    progress: Progress = unwatched,
    **options: Any,
) -> MappingResult:
    """Cross-validate a mapping from each space to ratings, or to each subject's `responses`.

    The spaces share their items and their folds. The options are `MappingOptions`'s.
    """
    chosen, named = MappingOptions.of(options), named_spaces(spaces)
    if (chosen.compare or chosen.banded) and len(named) < 2:
        raise InputError("A comparison, and banded ridge, need at least two spaces.")
    if chosen.banded and BANDED in named:
        raise InputError(f'The joint model is called "{BANDED}". Give that space another name.')
    examples = Examples.of(named, norms, responses, chosen)
    check_population(chosen.inference, len(examples.measured))
    validation, names = Validation(examples, chosen), tuple(named)
    wanted: list[tuple[str, ...]] = [(name,) for name in names]
    if chosen.banded:
        wanted += [names, *combinations(names, len(names) - 1)]
    wanted = list(dict.fromkeys(wanted))
    fitted = {
        bands: validation.run(bands, share(progress, number, len(wanted)))
        for number, bands in enumerate(wanted)
    }
    models = {name: fitted[name,] for name in names} | (
        {BANDED: fitted[names]} if chosen.banded else {}
    )

    tables = _Tables(validation)
    parts = dict(_parts(names, fitted)) if chosen.banded else {}
    result = MappingResult(
        **(tables.of_ratings if examples.are_ratings else tables.of_responses)(models),
        comparisons=tables.comparisons(models) if chosen.compare else [],
        partition=[tables.share(part, space, gains) for (part, space), gains in parts.items()],
        sources=sources(named),
        options=chosen,
        inference=tables.over,
        dropped=examples.dropped,
        notes=[*examples.notes, *_fold_notes(validation)],
    )
    result = result.model_copy(update=account(named, procedure(result, validation), chosen.seed))
    result._details = _details(validation, models, parts)
    return result


def _number(value: Any) -> float | None:
    return float(value) if np.isfinite(value) else None


def _numbers(values: Floats) -> list[float | None]:
    return list(map(_number, values))


def _by_fold(scores: Sequence[Floats]) -> Floats:
    """Each subject's (folds, columns) to (subjects, folds)."""
    return np.array([finite_mean(one, 1) for one in scores])


def _parts(
    names: tuple[str, ...], fitted: Mapping[tuple[str, ...], Sequence[Scored]]
) -> Iterator[tuple[tuple[str, str | None], list[Floats]]]:
    """Each part of the variance, as every subject's (folds, columns)."""
    together = shared = [one.gain for one in fitted[names]]
    yield ("together", None), together
    for name in names:
        yield ("alone", name), [one.gain for one in fitted[name,]]
    for name in names:
        others = fitted[tuple(other for other in names if other != name)]
        unique = [joint - one.gain for joint, one in zip(together, others, strict=True)]
        shared = [rest - own for rest, own in zip(shared, unique, strict=True)]
        yield ("unique", name), unique
    yield ("shared", None), shared


class _Tables:
    def __init__(self, validation: Validation) -> None:
        self.validation, self.examples = validation, validation.examples
        self.options, self.n = validation.options, len(self.examples.words)
        several = len(self.examples.measured) > 1
        self.over: Population = self.options.inference or ("both" if several else "items")

    def _estimate(self, scores: Floats, within: Range = CORRELATION) -> tuple[float | None, ...]:
        """The mean of (subjects, folds), its interval, and p against zero."""
        mean = _number(finite_mean(finite_mean(scores, 1)))
        if not self.options.bootstrap or not (found := spread(scores, self.over)):
            return mean, None, None, None
        found = found if mean is None else found._replace(value=mean)
        return mean, *found.interval(self.options.confidence, within), found.p_above_zero()

    def _row(self, space: str, model: str, scored: Sequence[Scored], **more: Any) -> MappingScore:
        r = self._estimate(_by_fold([one.r for one in scored]))
        r = (r[0], None, None, None) if model == BASELINE else r
        matched, *ends, _ = self._estimate(np.array([one.two_vs_two for one in scored]), PROPORTION)
        low, high = (None, None) if model == BASELINE else ends
        return MappingScore(
            space=space,
            model=model,
            n=self.n,
            **dict(zip(("attribute_r", "low", "high", "p"), r, strict=True)),
            two_vs_two=matched,
            two_vs_two_low=low,
            two_vs_two_high=high,
            attribute_r2=_number(finite_mean(np.array([finite_mean(one.r2) for one in scored]))),
            mse=float(np.mean([one.mse.mean() for one in scored])),
            **more,
        )

    def of_responses(self, models: Models) -> dict[str, Any]:
        subjects, model = self.examples.measured, self.options.model
        labels = {"subjects": len(subjects), "over": self.over}
        rows = [self._row(space, model, scored, **labels) for space, scored in models.items()]
        each = [
            SubjectScore(
                space=space,
                subject=subject.name,
                voxels=len(subject.columns),
                attribute_r=_number(finite_mean(finite_mean(one.r, 1))),
                two_vs_two=_number(finite_mean(one.two_vs_two)),
                attribute_r2=_number(finite_mean(one.r2)),
            )
            for space, scored in models.items()
            for subject, one in zip(subjects, scored, strict=True)
        ]
        return {"results": corrected(rows, self.options.correction), "subjects": each}

    def of_ratings(self, models: Models) -> dict[str, Any]:
        """The last row is that of predicting the mean, which all the spaces share."""
        (ratings,), (baseline,) = self.examples.measured, self.validation.baseline()
        y, counts = ratings.values, np.isfinite(ratings.values).sum(axis=0).tolist()
        rows, attributes, words = [], list[AttributeScore](), list[WordScore]()
        domains, (plain_r, plain_mse) = list[DomainScore](), self._by_word(baseline)
        for space, (one,) in models.items():
            rows.append(self._rated(space, self.options.model, one))
            by_attribute = map(_numbers, (finite_mean(one.r, 0), one.r2, one.mse, baseline.mse))
            attributes += AttributeScore.from_columns(
                [space] * y.shape[1], ratings.columns, ratings.domains, counts, *by_attribute
            )
            r, mse = self._by_word(one)
            by_word = map(_numbers, (r, plain_r, mse, plain_mse))
            words += WordScore.from_columns([space] * len(y), self.examples.words, *by_word)
            for domain in dict.fromkeys(d for d in ratings.domains if d != OVERALL):
                own = one.r[:, np.array(ratings.domains) == domain]
                mean, low, high, _ = self._estimate(_by_fold([own]))
                domains.append(DomainScore(space=space, domain=domain, r=mean, low=low, high=high))
        rows.append(self._rated("all" if rows[1:] else rows[0].space, BASELINE, baseline))
        results = corrected(rows, self.options.correction)
        return {"results": results, "attributes": attributes, "words": words, "domains": domains}

    def _by_word(self, scored: Scored) -> tuple[Floats, Floats]:
        y = self.examples.measured[0].values
        assert scored.predicted is not None
        r = metrics.correlations(scored.predicted.T, y.T)
        return r, finite_mean((scored.predicted - y) ** 2, 1)

    def _rated(self, space: str, model: str, scored: Scored) -> MappingScore:
        ratings, predicted = self.examples.measured[0], scored.predicted
        assert predicted is not None
        y, folds = ratings.values, self.validation.folds[ratings.name]
        more = {
            "word_r": self._by_word(scored)[0],
            "word_spearman": metrics.rank_correlations(predicted.T, y.T),
            "attribute_spearman": finite_mean(
                self.validation.by_fold(metrics.rank_correlations, folds, predicted, y), 1
            ),
        }
        means = {name: _number(finite_mean(values)) for name, values in more.items()}
        return self._row(space, model, [scored], **means)

    def comparisons(self, models: Models) -> list[Difference]:
        r, rows = {space: _by_fold([one.r for one in own]) for space, own in models.items()}, []
        for first, second in combinations(models, 2):
            if found := spread(r[first] - r[second], self.over):
                low, high = found.interval(self.options.confidence, DIFFERENCE)
                names = {"first": first, "second": second, "n": self.n, "over": self.over}
                values = {"difference": found.value, "low": low, "high": high}
                rows.append(Difference.model_validate(names | values | {"p": found.p_not_zero()}))
        return corrected(rows, self.options.correction)

    def share(self, part: str, space: str | None, gains: Sequence[Floats]) -> Share:
        r2, low, high, _ = self._estimate(_by_fold(gains), UNBOUNDED)
        return Share(part=part, space=space, r2=r2, low=low, high=high)


def _fold_notes(validation: Validation) -> Iterator[str]:
    options, count = validation.options, validation.count
    if count < options.folds:
        why = f"each needs {FEWEST_IN_A_FOLD} items" + (
            " and a whole group" if options.groups else ""
        )
        yield f"There are {count} folds and not {options.folds}, as {why}."
    if any(np.bincount(folds).min() < FEWEST_IN_A_FOLD for folds in validation.folds.values()):
        yield f"A fold of under {FEWEST_IN_A_FOLD} items has no r. Use fewer folds."


def _details(
    validation: Validation, models: Models, parts: Mapping[tuple[str, str | None], list[Floats]]
) -> Details:
    examples = validation.examples
    columns = {one.name: one.columns for one in examples.measured}
    details = Details(examples.words, columns, validation.folds)
    by_voxel = {f"{space} r": [one.r for one in scored] for space, scored in models.items()}
    by_voxel |= {
        " ".join(filter(None, (space, part, "r2"))): g for (part, space), g in parts.items()
    }
    for label, scores in () if examples.are_ratings else by_voxel.items():
        details.by_voxel[label] = {
            n: finite_mean(s, 0) for n, s in zip(columns, scores, strict=True)
        }
    for space, scored in models.items():
        pairs = zip(columns, scored, strict=True)
        if kept := {name: one.predicted for name, one in pairs if one.predicted is not None}:
            details.predicted[space] = kept
    return details
