"""The sentences of a paper's methods that say how an RSA was done."""

from collections.abc import Mapping, Sequence

from denota.analysis.coverage import is_scalar
from denota.analysis.geometry.result import RsaResult
from denota.analysis.inference import CORRECTIONS
from denota.analysis.provenance import listed
from denota.core import Space
from denota.core.wording import counted

DISTANCES = {
    "cosine": "cosine distance",
    "euclidean": "Euclidean distance",
    "correlation": "correlation distance (1 - Pearson's r)",
}
_STATISTICS = {
    "spearman": "Spearman's rank correlation",
    "pearson": "Pearson's correlation",
    "kendall": "Kendall's tau-a",
    "cka": "debiased linear centred kernel alignment",
}


def procedure(result: RsaResult, spaces: Mapping[str, Space], data: str) -> list[str]:
    """`data` says what the spaces were held against."""
    options, sizes = result.options, [row.n for row in result.results]
    n = f"{min(sizes):,}" + (f" to {max(sizes):,}" if max(sizes) > min(sizes) else "")
    partial = f", with {listed(result.controls)} partialled out of both" if result.controls else ""
    mean = ", for each subject, and then averaged" if result.ceilings or _several(result) else ""
    sentences = [
        *_distances(result, spaces),
        data,
        f"In a representational similarity analysis of {n} items, the matrices' upper triangles "
        f"were compared by {_STATISTICS[options.method]}{partial}{mean}.",
        *_inference(result),
    ]
    if result.ceilings:
        sentences.append(
            "The noise ceiling runs from each subject's agreement with the mean of the others to "
            "that with the mean of all (Nili et al., 2014)."
        )
    return sentences


def _several(result: RsaResult) -> bool:
    return any((row.subjects or 0) > 1 for row in result.results)


def _distances(result: RsaResult, spaces: Mapping[str, Space]) -> Sequence[str]:
    options, sentences = result.options, []
    scalars = [name for name, space in spaces.items() if is_scalar(space)]
    if len(scalars) < len(spaces):
        scaled = ", after each dimension was z-scored" if options.standardize else ""
        sentences.append(
            f"Dissimilarity between vectors was {DISTANCES[options.distance]}{scaled}."
        )
    if scalars:
        sentences.append(f"For {listed(scalars)}, dissimilarity was the absolute difference.")
    return sentences


def _inference(result: RsaResult) -> Sequence[str]:
    options, over, sentences = result.options, result.inference, []
    level, resamples = f"{100 * options.confidence:g}%", counted(options.bootstrap, "resample")
    if over == "both":
        sentences.append(
            f"Inference was over subjects and items: {level} intervals are t intervals, with the "
            f"variance from the corrected two-factor bootstrap ({resamples}; Schütt et al., 2023)."
        )
    elif over == "subjects":
        sentences.append(
            f"Inference was over subjects, with the items fixed: {level} intervals are t intervals."
        )
    if any(row.over in (None, "items") and row.low is not None for row in result.results):
        start = "Inference was" if over == "items" else "For a single matrix it was"
        fixed = ", with the subjects fixed" if over == "items" and _several(result) else ""
        sentences.append(
            f"{start} over items{fixed}: {level} intervals are percentiles of {resamples}."
        )
    correction = CORRECTIONS[options.correction]
    if tests := sum(row.p is not None for row in result.results):
        test = "a one-sided t test"
        if options.permutations:
            test = (
                f"a one-sided test on {counted(options.permutations, 'permutation')} of the items"
            )
            if over == "both":
                test += " and a t test over subjects, of which the larger p was taken"
        corrected = f", corrected over {tests} tests by {correction}" if tests > 1 else ""
        sentences.append(f"Each result was tested against zero by {test}{corrected}.")
    if pairs := len(result.comparisons):
        corrected = f", corrected over {pairs} comparisons by {correction}" if pairs > 1 else ""
        sentences.append(f"Differences between spaces had paired two-sided t tests{corrected}.")
    return sentences
