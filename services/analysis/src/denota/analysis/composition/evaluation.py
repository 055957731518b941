"""Training the composition models in each modality, and comparing them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from denota.analysis.arrays import Indices
from denota.analysis.composers import Composer
from denota.analysis.composition import options as tables
from denota.analysis.composition.change import changes, phrase_groups, read_classes
from denota.analysis.composition.methods import procedure
from denota.analysis.composition.options import CompositionOptions, CompositionResult
from denota.analysis.composition.phrases import Phrase, Region, read_phrases
from denota.analysis.composition.spaces import PhraseSpaces, phrase_spaces
from denota.analysis.composition.training import Triples, ranks, train_composer
from denota.analysis.coverage import SpaceLike, as_space, find_keys, plain
from denota.analysis.intervals import interval
from denota.analysis.mapping.mapper import fit_mapping
from denota.analysis.mapping.scores import score_mapping
from denota.analysis.norms import Norms, NormsLike, as_norms
from denota.analysis.progress import Progress, share, unwatched
from denota.analysis.provenance import account
from denota.core.errors import InputError
from denota.core.space import Space, Vectors
from denota.core.wording import some

OBSERVED = "observed"
_NEIGHBORS = 3


@dataclass(frozen=True)
class Composition:
    """The tables in `result`, and the trained models by modality and name."""

    result: CompositionResult
    data: PhraseSpaces
    composers: dict[str, dict[str, Composer]]

    def spaces(self, name: str) -> dict[str, Space]:
        """Each model as a space to store: NAME.MODALITY.MODEL."""
        record = self.result.options.model_dump(include={"separate", "leak", "seed"})
        named = (
            composer.to_space(
                f"{name}.{modality}.{model}", self.data.modalities[modality].words, **record
            )
            for modality, composers in self.composers.items()
            for model, composer in composers.items()
        )
        return {space.name: space for space in named}

    def _repr_html_(self) -> str:
        return self.result._repr_html_()


def compose(
    phrases: Sequence[Region] | str | Path,
    *,
    text: SpaceLike | None = None,
    photos: SpaceLike | None = None,
    norms: NormsLike | None = None,
    classes: Mapping[str, str] | str | Path | None = None,
    progress: Progress = unwatched,
    **options: Any,
) -> Composition:
    """Train and test composition models in text, in photos, and in both if both are given.

    With `norms`, phrases are also read as profiles. The options are `CompositionOptions`'s.
    """
    chosen = CompositionOptions.of(options)
    if text is None and photos is None:
        raise InputError("Give a space of text (--text), one of photos (--photos), or both.")
    regions = read_phrases(phrases) if isinstance(phrases, str | Path) else phrases
    rated = None if norms is None else as_norms(norms)
    kinds = read_classes(classes) if isinstance(classes, str | Path) else classes or {}
    read, seen = (None if space is None else as_space(space) for space in (text, photos))
    data = phrase_spaces(regions, read, seen, chosen)

    composers: dict[str, dict[str, Composer]] = {name: {} for name in data.modalities}
    tasks = list(product(data.modalities, dict.fromkeys(chosen.models)))
    for number, (name, model) in enumerate(tasks):
        modality = data.modalities[name]
        if not (trainable := data.on("train") & modality.trainable).any():
            raise InputError("No training phrase shares both its words with others. Add phrases.")
        composers[name][model] = train_composer(
            model,
            Triples(*(part[trainable] for part in modality.triples)),
            Triples(*(part[data.on("development")] for part in modality.triples)),
            separate=chosen.separate,
            seed=chosen.seed,
            progress=share(progress, number, len(tasks)),
        )

    examples, notes = _examples(data, chosen.examples)
    found: dict[str, list[Any]] = {name: [] for name in CompositionResult.table_names()}
    for name, trained in composers.items():
        _test(name, data, trained, chosen, found)
        found["neighbors"] += _neighbors(name, data, examples)
        if rated:
            notes += _interpret(name, data, trained, rated, kinds, examples, chosen, found)
    found["phrases"] = [
        tables.Membership(phrase=str(phrase), side=side, regions=len(data.regions[phrase]) or None)
        for phrase, side in data.sides.items()
    ]
    if chosen.leak:
        notes.append("Test phrases are part of the visual word vectors, so the ranks flatter.")
    extras = {
        "options": chosen,
        "dropped": data.dropped,
        "notes": list(dict.fromkeys(data.notes + notes)),
    }
    result = CompositionResult.model_validate(found | extras)
    used = {space.name: space for space in (read, seen) if space is not None}
    result = result.model_copy(update=account(used, procedure(result), chosen.seed))
    return Composition(result, data, composers)


def _examples(data: PhraseSpaces, wanted: Sequence[str]) -> tuple[list[Phrase], list[str]]:
    """The phrases asked for or, failing that, the test phrase with the most regions."""
    known = {str(phrase): phrase for phrase in data.sides}
    absent = [text for text in wanted if plain(text) not in known]
    tested = (phrase for phrase, side in data.sides.items() if side == "test")
    examples = [known[plain(text)] for text in wanted if text not in absent]
    notes = [f"These examples are not among the usable phrases: {some(absent)}."] if absent else []
    return examples or [max(tested, key=lambda phrase: len(data.regions[phrase]))], notes


def _test(
    name: str,
    data: PhraseSpaces,
    composers: Mapping[str, Composer],
    options: CompositionOptions,
    found: dict[str, list[Any]],
) -> None:
    adjectives, nouns, observed = data.modalities[name].triples
    rows, phrases = np.flatnonzero(data.on("test")), list(data.sides)
    drawn = np.random.default_rng(options.seed).integers(
        len(rows), size=(options.bootstrap, len(rows))
    )

    def ranked(composer: Composer) -> Indices:
        return ranks(composer(adjectives[rows], nouns[rows]), observed, rows)

    added = ranked(Composer("addition"))
    for model, composer in composers.items():
        places = ranked(composer)
        q1, median, q3 = np.quantile(places, [0.25, 0.5, 0.75], method="inverted_cdf")
        low, high = interval(np.quantile(places[drawn], 0.5, axis=1, method="inverted_cdf"))
        logs = np.log(places / added)
        ratio_low, ratio_high = interval(np.exp(logs[drawn].mean(axis=1)))
        found["results"].append(
            tables.Quartiles(
                space=name,
                model=model,
                n=len(rows),
                among=len(observed),
                q1=q1,
                median=median,
                q3=q3,
                low=low and int(low),
                high=high and int(np.ceil(high)),
                ratio=np.exp(logs.mean()),
                ratio_low=ratio_low,
                ratio_high=ratio_high,
            )
        )
        found["ranks"] += [
            tables.Rank(space=name, model=model, phrase=str(phrases[row]), rank=rank)
            for row, rank in zip(rows.tolist(), places, strict=True)
        ]


def _neighbors(name: str, data: PhraseSpaces, examples: list[Phrase]) -> Iterator[tables.Nearest]:
    """A phrase's among the phrases, and a word's among the words of the phrases."""
    modality = data.modalities[name]
    keys = find_keys(modality.words.keys, [word for phrase in data.sides for word in phrase])
    words = Space(name, keys, modality.words.take(keys.values()))
    phrases = Space(name, map(str, data.sides), modality.triples.observed)
    for key in dict.fromkeys(key for phrase in examples for key in (*phrase, str(phrase))):
        nearest = (phrases if key in phrases else words).neighbors(key, _NEIGHBORS)
        for place, (neighbor, cosine) in enumerate(nearest, 1):
            yield tables.Nearest(space=name, key=key, place=place, neighbor=neighbor, cosine=cosine)


def _interpret(
    name: str,
    data: PhraseSpaces,
    composers: Mapping[str, Composer],
    norms: Norms,
    classes: Mapping[str, str],
    examples: list[Phrase],
    options: CompositionOptions,
    found: dict[str, list[Any]],
) -> list[str]:
    """Map the modality's words to attributes, and read its phrases through that mapping."""
    modality, phrases = data.modalities[name], list(data.sides)
    try:
        scores = score_mapping(
            modality.words, norms, bootstrap=options.bootstrap, seed=options.seed
        )
    except InputError as error:
        return [f"No profiles in {name}. {error}"]
    mapper, groups = fit_mapping(modality.words, norms), phrase_groups(phrases, norms, classes)
    found["mappings"] += scores.results
    adjectives, nouns, observed = modality.triples
    vectors: dict[str, Vectors] = {"noun": nouns, OBSERVED: observed}
    vectors |= {model: composer(adjectives, nouns) for model, composer in composers.items()}
    profiles = {model: mapper.predict(rows) for model, rows in vectors.items()}
    for model, values in profiles.items():
        if model != "noun":
            shift = values - profiles["noun"]
            found["changes"] += changes(name, model, shift, mapper.domains, groups, options)
        for phrase in examples:
            columns = zip(
                mapper.attributes, mapper.domains, values[phrases.index(phrase)], strict=True
            )
            found["profiles"] += [
                tables.PhraseRating(
                    space=name, model=model, key=str(phrase), attribute=a, domain=d, value=v
                )
                for a, d, v in columns
            ]
    if not groups:
        return ["No adjective has a class, so no change is given. List some (--classes)."]
    return []
