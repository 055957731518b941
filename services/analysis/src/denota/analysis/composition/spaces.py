"""Word and phrase vectors in each modality, built so that nothing held out leaks into training."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from denota.analysis.arrays import Mask
from denota.analysis.composition.options import CompositionOptions
from denota.analysis.composition.phrases import Phrase, Region
from denota.analysis.composition.splits import Side, split_photos, split_phrases
from denota.analysis.composition.training import Triples
from denota.analysis.coverage import cover, find_keys
from denota.analysis.reduction import principal_axes
from denota.analysis.results import Dropped
from denota.core.errors import InputError
from denota.core.space import Space, Vectors, unit_rows

MIN_HELD_OUT = 2


@dataclass(frozen=True)
class Modality:
    """Unit vectors: of the words, and of each phrase with the two that it is made from.

    `trainable` marks the phrases whose inputs could be built without the phrase itself.
    """

    words: Space
    triples: Triples
    trainable: Mask


@dataclass(frozen=True)
class PhraseSpaces:
    """Every modality has the same phrases, in the order of `sides`, so that ranks compare."""

    sides: dict[Phrase, Side]
    regions: dict[Phrase, list[Region]]
    modalities: dict[str, Modality]
    dropped: list[Dropped]
    notes: list[str]

    def on(self, side: Side) -> Mask:
        return np.array([own == side for own in self.sides.values()])


def phrase_spaces(
    listed: Sequence[Region], text: Space | None, photos: Space | None, options: CompositionOptions
) -> PhraseSpaces:
    """`text` has the phrases as single tokens; `photos` has a vector for each region."""
    regions: dict[Phrase, list[Region]] = {region.phrase: [] for region in listed}
    every, dropped, notes = list(regions), list[Dropped](), list[str]()

    def drop(phrases: Iterable[Phrase], source: Space, reason: str) -> None:
        for phrase in list(phrases):
            dropped.append(Dropped(source=source.name, word=str(phrase), reason=reason))
            del regions[phrase]

    if photos:
        for region in listed:
            if region.key in photos and photos[region.key].any():
                regions[region.phrase].append(region)
        if not any(regions.values()):
            raise InputError(
                f"{photos.name} has a vector for no row of the manifest. "
                "Make it from the same manifest: denota embed MANIFEST --by item."
            )
        rows = Counter(region.phrase for region in listed)
        if lost := sum(n - len(regions[p]) for p, n in rows.items() if n >= options.min_photos):
            notes.append(f"{photos.name} has no vector for {lost:,} regions.")
        few = (phrase for phrase, own in regions.items() if len(own) < options.min_photos)
        drop(few, photos, f"fewer than {options.min_photos} regions")
    if text:
        wanted = list(dict.fromkeys(part for phrase in every for part in (str(phrase), *phrase)))
        coverage = cover(text.name, text, wanted)
        known = {part for part, usable in zip(wanted, coverage.mask, strict=True) if usable}
        notes += coverage.notes
        drop((p for p in regions if str(p) not in known), text, "no vector for the phrase")
        drop((p for p in regions if not known.issuperset(p)), text, "no vector for a word of it")

    sides = split_phrases(list(regions), options.seed)
    if photos and not options.leak:
        _keep_own_side(regions, sides, photos, options.seed)
        drop((p for p in regions if not regions[p]), photos, "its photos all serve another side")
        trained = {word for phrase in regions if sides[phrase] == "train" for word in phrase}
        drop((p for p in regions if not trained.issuperset(p)), photos, "a word is not in training")
    sides = {phrase: side for phrase, side in sides.items() if phrase in regions}
    _check_sizes(sides, dropped)

    modalities = {}
    if text:
        modalities["text"] = _linguistic(text, list(sides), every)
    if photos:
        modalities["image"] = _visual(photos, regions, sides, options)
    if text and photos:
        modalities["multimodal"] = _joined(modalities["text"], modalities["image"])
    return PhraseSpaces(sides, regions, modalities, dropped, notes)


def _check_sizes(sides: Mapping[Phrase, Side], dropped: list[Dropped]) -> None:
    if sum(side == "development" for side in sides.values()) < MIN_HELD_OUT:
        reasons = Counter(one.reason for one in dropped)
        advice = [f"Dropped {count:,}: {why}." for why, count in reasons.items()]
        if "no vector for the phrase" in reasons:
            advice.append("`denota train-words --phrases` gives phrases vectors.")
        raise InputError(
            f"Too few phrases to split: {len(sides)} are usable, and about 25 that share words "
            f"are needed. {' '.join(advice)}"
        )


def _keep_own_side(
    regions: dict[Phrase, list[Region]], sides: Mapping[Phrase, Side], photos: Space, seed: int
) -> None:
    """Regions of one photo overlap, so they go together. So do copies under other names."""
    first_with: dict[int, str] = {}
    original: dict[str, str] = {}

    def root(photo: str) -> str:
        while photo in original:
            photo = original[photo]
        return photo

    for region in sorted(region for own in regions.values() for region in own):
        twin = root(first_with.setdefault(hash(photos[region.key].tobytes()), region.photo))
        if twin != root(region.photo):
            original[root(region.photo)] = twin
    shown = {phrase: list({root(r.photo) for r in own}) for phrase, own in regions.items()}
    side_of = split_photos(shown, sides, seed)
    for phrase, own in regions.items():
        own[:] = [region for region in own if side_of[root(region.photo)] == sides[phrase]]


def _linguistic(text: Space, phrases: list[Phrase], every: list[Phrase]) -> Modality:
    keys = find_keys(text.keys, [part for phrase in every for part in (str(phrase), *phrase)])
    joined = {keys.get(str(phrase)) for phrase in every}
    vocabulary = [key for key in text.keys if key not in joined]
    words = Space("text", vocabulary, unit_rows(text.take(vocabulary)), {"inputs": [text.name]})
    columns = zip(*((*phrase, str(phrase)) for phrase in phrases), strict=True)
    triples = Triples(*(unit_rows(text.take(map(keys.__getitem__, part))) for part in columns))
    return Modality(words, triples, np.ones(len(phrases), bool))


def _visual(
    photos: Space,
    regions: Mapping[Phrase, list[Region]],
    sides: Mapping[Phrase, Side],
    options: CompositionOptions,
) -> Modality:
    """A phrase is the mean of its regions, and a word the mean of its training phrases.

    A training phrase is left out of its own inputs too, or a model would learn to rely on a
    trace of the answer that no test phrase has.
    """
    sources = {phrase for phrase, side in sides.items() if side == "train" or options.leak}
    seen = sorted({region.key for phrase in sources for region in regions[phrase]})
    reduce = principal_axes(photos.take(seen), options.dims, options.seed)
    observed = reduce(
        np.array([photos.take(r.key for r in regions[p]).mean(axis=0) for p in sides])
    )
    sums: dict[str, Vectors] = {}
    counts: Counter[str] = Counter()
    for phrase, vector in zip(sides, observed, strict=True):
        for word in dict.fromkeys(phrase) if phrase in sources else ():
            sums[word] = sums.get(word, 0) + vector
            counts[word] += 1
    inputs, trainable = [], []
    for phrase, vector in zip(sides, observed, strict=True):
        alone = any(counts[word] == 1 for word in phrase)
        own = vector * (phrase in sources and not options.leak and not alone)
        inputs.append([sums[word] - own for word in phrase])
        trainable.append(options.leak or not alone)
    adjectives, nouns = unit_rows(np.array(inputs)).swapaxes(0, 1)
    words = Space("image", sums, unit_rows(np.array([*sums.values()])), {"inputs": [photos.name]})
    return Modality(words, Triples(adjectives, nouns, unit_rows(observed)), np.array(trainable))


def _joined(text: Modality, image: Modality) -> Modality:
    keys = find_keys(text.words.keys, image.words.keys)
    both = np.hstack([text.words.take(keys.values()), image.words.take(keys)])
    record = {"inputs": text.words.record["inputs"] + image.words.record["inputs"]}
    parts = (unit_rows(np.hstack(pair)) for pair in zip(text.triples, image.triples, strict=True))
    return Modality(
        Space("multimodal", keys, unit_rows(both), record), Triples(*parts), image.trainable
    )
