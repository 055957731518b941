"""Features of the photos: the scores of the most and the least alike pair of phrases."""

from collections.abc import Iterable, Sequence

from denota.core.queries import MAX_PHRASE_CHARACTERS
from denota.rte.classifier.reading import Reading
from denota.rte.classifier.text import Features
from denota.rte.grounding.photos import Grounded, PhotoSource
from denota.rte.grounding.similarity import Scores

GroundedPair = tuple[Grounded, Grounded]


def ground_pairs(
    readings: Sequence[Reading | None], source: PhotoSource
) -> list[list[GroundedPair]]:
    """The photos of each reading's contrasting phrases, found in one batch."""
    texts = [
        [tuple(phrase.text[:MAX_PHRASE_CHARACTERS] for phrase in pair) for pair in one.contrasts]
        if one
        else []
        for one in readings
    ]
    phrases = list(dict.fromkeys(text for pairs in texts for pair in pairs for text in pair))
    found = dict(zip(phrases, source.ground(phrases), strict=True))
    return [[(found[first], found[second]) for first, second in pairs] for pairs in texts]


def visual_features(pairs: Iterable[Scores | None]) -> Features:
    """The paper's eight, and inclusion. Pairs that lack photos give no features."""
    ranked = sorted(filter(None, pairs), key=lambda scores: scores.max_mean)
    ends = {"most": ranked[-1], "least": ranked[0]} if ranked else {}
    return {
        f"{name.replace('_', '-')} of the {end} alike photos": value
        for end, scores in ends.items()
        for name, value in scores
        if value is not None
    }
