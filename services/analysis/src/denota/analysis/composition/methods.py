"""The sentences of a paper's methods that say how composition models were compared."""

from collections import Counter

from denota.analysis.composers import MODELS
from denota.analysis.composition.options import CompositionResult
from denota.analysis.provenance import listed


def procedure(result: CompositionResult) -> list[str]:
    options, sides = result.options, Counter(phrase.side for phrase in result.phrases)
    modalities = list(dict.fromkeys(row.space for row in result.results))
    models = list(dict.fromkeys(options.models))
    sentences = [
        f"{len(result.phrases):,} adjective-noun phrases were split into {sides['train']:,} for "
        f"training, {sides['development']:,} for development and {sides['test']:,} for testing."
    ]
    if "image" in modalities:
        origin = (
            "all its phrases, test phrases included" if options.leak else "its training phrases"
        )
        sentences.append(
            f"Photos' vectors were reduced to at most {options.dims} principal components. A "
            f"phrase was the mean of its photos, and a word the mean of {origin}."
        )
    sentences.append(f"The models were {listed(models)}, in {listed(modalities)} vectors.")
    if trained := [model for model in models if MODELS[model].weights != "none"]:
        separate = ", with separate weights for adjective and noun" if options.separate else ""
        sentences.append(
            f"The weights of {listed(trained)} minimised squared error with an L2 penalty"
            f"{separate}; the development phrases chose the penalty and when to stop."
        )
    sentences.append(
        "The score was the observed phrase's rank among all phrases, by cosine to the prediction."
    )
    if result.results[0].low is not None:
        sentences.append(
            f"95% intervals are percentiles of {options.bootstrap:,} resamples of the test phrases."
        )
    if result.profiles:
        sentences.append("Phrases were read as ratings through a ridge mapping fitted on words.")
    return sentences
