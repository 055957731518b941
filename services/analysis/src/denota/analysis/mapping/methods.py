"""The sentences of a paper's methods that say how a mapping was fitted and scored."""

from denota.analysis.inference import CORRECTIONS, POPULATIONS
from denota.analysis.mapping.result import MappingResult
from denota.analysis.mapping.ridge import RELATIVE_PENALTIES, mixtures_for
from denota.analysis.mapping.validation import Validation, shares_penalty
from denota.analysis.provenance import listed

_MODELS = {
    "ridge": "ridge regression",
    "least-squares": "least squares",
    "perceptron": "a perceptron with one hidden layer and dropout, stopped early",
}


def procedure(result: MappingResult, validation: Validation) -> list[str]:
    examples, options = validation.examples, result.options
    column = "attribute" if examples.are_ratings else "voxel"
    scalars = [source.space for source in result.sources if source.dims == 1]
    if options.standardize or len(scalars) == len(result.sources):
        scaling = "each dimension z-scored"
    else:
        scaling = "scaled to unit length" + (f" ({listed(scalars)} z-scored)" if scalars else "")
    grouped = f', with each group of "{options.groups}" kept in one fold' if options.groups else ""
    means = ["folds", f"{column}s", *(["subjects"] if len(examples.measured) > 1 else [])]
    return [
        examples.methods,
        f"Each {column} was predicted from the vectors, {scaling}, by {_MODELS[options.model]}, "
        f"in {validation.count}-fold cross-validation over {len(examples.words):,} items{grouped}.",
        _penalty(validation, column),
        "Pearson's r of predicted with observed values was computed within each fold, and "
        f"averaged over {listed(means)}. 2-vs-2 accuracy is the share of pairs of items, held out "
        "together, whose standardised values matched their own predictions better, by cosine, "
        "than each other's.",
        _banded(result),
        *_inference(result),
    ]


def _penalty(validation: Validation, column: str) -> str:
    options = validation.options
    if options.model != "ridge":
        return ""
    if options.penalty:
        return f"The penalty was fixed at {options.penalty:g}."
    unit = "group" if options.groups else "item"
    shared = shares_penalty(validation.examples, options)
    return (
        f"A penalty for {f'all {column}s' if shared else f'each {column}'} was chosen among "
        f"{len(RELATIVE_PENALTIES)} values, by leaving out one {unit} "
        "at a time within the training folds."
    )


def _banded(result: MappingResult) -> str:
    if not result.partition:
        return ""
    return (
        "The spaces were also fitted together by banded ridge (Dupré la Tour et al., 2022), with "
        f"{len(mixtures_for(len(result.sources)))} mixtures of their penalties. A space's unique "
        "variance is the held-out R² of the joint model less that of the model without it."
    )


def _inference(result: MappingResult) -> list[str]:
    options, over, correction = (
        result.options,
        result.inference,
        CORRECTIONS[result.options.correction],
    )
    if not (tests := sum(row.p is not None for row in result.results)):
        return []
    folds = "folds (corrected for their overlap; Nadeau and Bengio, 2003)"
    variance = {"items": folds, "subjects": "subjects", "both": f"subjects and between {folds}"}
    corrected = f", corrected over {tests} tests by {correction}" if tests > 1 else ""
    sentences = [
        f"Inference was over {POPULATIONS[over]}: {100 * options.confidence:g}% intervals are "
        f"t intervals on the variance between {variance[over]}.",
        f"Each r was tested against zero by a one-sided t test{corrected}.",
    ]
    if pairs := len(result.comparisons):
        corrected = f", corrected over {pairs} comparisons by {correction}" if pairs > 1 else ""
        sentences.append(f"Differences between spaces had paired two-sided t tests{corrected}.")
    return sentences
