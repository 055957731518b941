"""Features of the photos: what they show of each sentence, and how alike the phrases' are."""

from collections.abc import Iterable, Sequence

from denota.core.queries import MAX_PHRASE_CHARACTERS
from denota.rte.classifier.reading import Reading
from denota.rte.classifier.text import Features
from denota.rte.grounding import denotation
from denota.rte.grounding.photos import Grounded, PhotoSource
from denota.rte.grounding.similarity import Scores

OF_SENTENCES = "sentences: "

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


def _denoted(
    pairs: Sequence[tuple[str, str]], source: PhotoSource
) -> list[tuple[denotation.Denotation, denotation.Denotation]] | None:
    """None if the source cannot tell what is true of its photos, or has too few of them."""
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    found = source.denote([text[:MAX_PHRASE_CHARACTERS] for text in texts])
    if not found or len(found[0].cosines) < denotation.MIN_PHOTOS:
        return None
    of = dict(zip(texts, found, strict=True))
    return [(of[premise], of[hypothesis]) for premise, hypothesis in pairs]


def sentence_features(pairs: Sequence[tuple[str, str]], source: PhotoSource) -> list[Features]:
    """How far each whole sentence is true of the other's photos."""
    if not (denoted := _denoted(pairs, source)):
        return [{} for _ in pairs]
    measured = (denotation.features(*pair) for pair in denoted)
    return [{OF_SENTENCES + name: value for name, value in one.items()} for one in measured]


def entails(source: PhotoSource, pairs: Sequence[tuple[str, str]]) -> list[float | None]:
    """For each pair of phrases, the probability by the photos that the first entails the second.

    It is None unless the source has photos of both, and neither denies anything.
    """
    phrases = list(dict.fromkeys(phrase for pair in pairs for phrase in pair))
    found = source.ground([phrase[:MAX_PHRASE_CHARACTERS] for phrase in phrases])
    shown = {phrase for phrase, one in zip(phrases, found, strict=True) if one.photos}
    shown -= {*filter(denotation.denies, shown)}
    judged = [pair for pair in pairs if shown.issuperset(pair)]
    denoted = dict(zip(judged, _denoted(judged, source) or (), strict=False))
    fitted = denotation.fitted()
    return [fitted.probability(*denoted[pair]) if pair in denoted else None for pair in pairs]
