"""The tables and figures of a report, numbered as in Wang et al."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from denota.analysis.composition.change import ANY_NOUN
from denota.analysis.composition.evaluation import OBSERVED
from denota.analysis.composition.options import Change, CompositionResult
from denota.analysis.geometry.result import RsaResult
from denota.analysis.mapping.result import BASELINE, MappingResult, MappingScore
from denota.analysis.report import figures
from denota.analysis.report.figures import Point, Trace
from denota.analysis.report.findings import Findings
from denota.analysis.results import Result, Row

Record = dict[str, Any]
Drawing = Callable[[Any], None]
_SPACES = ("text", "visual", "auditory", "ridge", "mmskip")
_RSA_FIGURES = {
    "figure-3": ("Figure 3. The modalities by domain", ("own", "common", "pictured")),
    "figure-4": ("Figure 4. Text and the multimodal spaces", ("multimodal",)),
    "figure-5": ("Figure 5. Concrete and abstract words", ("concrete", "abstract")),
}
RSA_PANELS = {
    "own": "Each space on its own words",
    "common": "The words common to all",
    "pictured": "The words common to text and vision",
    "multimodal": "All words",
    "concrete": "Concrete words",
    "abstract": "Abstract words",
}
_CHANGE = "mean absolute change"


@dataclass(frozen=True)
class Exhibit:
    """`name` is its files' name. An `aside` belongs to the exhibit before, and starts closed."""

    name: str
    title: str
    rows: Sequence[Record]
    caption: str = ""
    figure: Drawing | None = None
    notes: Sequence[str] = ()
    aside: bool = False

    @property
    def columns(self) -> list[str]:
        return [name for name in self.rows[0] if any(row[name] is not None for row in self.rows)]


def _records(rows: Iterable[Row], **labels: object) -> list[Record]:
    return [labels | row.model_dump() for row in rows]


def _profiles(
    panels: Mapping[str, Sequence[Trace]],
    domain_of: Mapping[str, str],
    label: str,
    bars: bool = True,
) -> Drawing:
    names = list(domain_of), list(domain_of.values())
    return lambda figure: figures.profiles(figure, panels, *names, label, bars)


def exhibits(findings: Findings) -> list[Exhibit]:
    every = [
        Exhibit(
            "coverage",
            "The spaces",
            _records(findings.spaces),
            "`rated` counts the words of the norms that a space has.",
        ),
        Exhibit(
            "dropped", "Every word and phrase that was left out", _dropped(findings), aside=True
        ),
        _ratings(findings),
        *_rsa(findings),
        *_similarity(findings),
        *_mappings(findings.mappings),
        *(_composition(findings.composition) if findings.composition else ()),
    ]
    return [exhibit for exhibit in every if exhibit.rows]


def _dropped(findings: Findings) -> list[Record]:
    results: list[Result | None] = [
        *findings.rsa.values(),
        findings.composition,
        findings.similarity,
    ]
    return _records(dict.fromkeys(one for result in results if result for one in result.dropped))


def _ratings(findings: Findings) -> Exhibit:
    rows = findings.ratings.results
    domain_of = {row.attribute: row.domain for row in rows}
    rated = {(row.key, row.attribute): row.value for row in rows}
    panels = {
        word: [Trace(word, [rated.get((word, name), np.nan) for name in domain_of])]
        for word in dict.fromkeys(row.key for row in rows)
    }
    figure = _profiles(panels, domain_of, "") if rows else None
    caption = "People's ratings of single words, on each attribute."
    return Exhibit(
        "figure-1",
        "Figure 1. Profiles of words",
        _records(rows),
        caption,
        figure,
        findings.ratings.notes,
    )


def _rsa(findings: Findings) -> Iterator[Exhibit]:
    for name, (title, keys) in _RSA_FIGURES.items():
        results = {RSA_PANELS[key]: findings.rsa[key] for key in keys if key in findings.rsa}
        if not results:
            continue
        options, rows, comparisons = next(iter(results.values())).options, [], []
        for words, result in results.items():
            rows += _records(result.results, words=words)
            comparisons += _records(result.comparisons, words=words)
        panels = {words: _estimates(result) for words, result in results.items()}
        statistic = (
            "CKA" if options.method == "cka" else f"{options.method.capitalize()} correlation"
        )
        caption = (
            f"{statistic} of the {options.distance} distances between vectors with the "
            "Euclidean distances between ratings. "
        )
        if options.bootstrap:
            caption += f"Lines are 95% intervals from {options.bootstrap:,} resamples of the words."
        notes = (note for result in results.values() for note in result.notes)
        fresh = [note for note in dict.fromkeys(notes) if note not in findings.notes]
        yield Exhibit(
            name,
            title,
            rows,
            caption,
            partial(figures.by_domain, panels=panels, label=statistic, styles=_SPACES),
            fresh,
        )
        tests = "Paired differences, with p adjusted by Holm's method within each panel"
        yield Exhibit(f"{name}-comparisons", tests, comparisons, aside=True)


def _estimates(result: RsaResult) -> list[Point]:
    most = {
        row.space: max(r.n for r in result.results if r.space == row.space)
        for row in result.results
    }
    return [
        Point(f"{row.space} (n = {most[row.space]:,})", row.domain, row.r, row.low, row.high)
        for row in result.results
    ]


def _similarity(findings: Findings) -> Iterator[Exhibit]:
    if result := findings.similarity:
        caption = (
            "Spearman correlation of cosines with people's judgements, on the n pairs that all "
            "the spaces cover."
        )
        yield Exhibit(
            "similarity",
            "Word and phrase similarity",
            _records(result.results),
            caption,
            notes=result.notes,
        )


def _mapping_records(rows: Iterable[MappingScore]) -> list[Record]:
    """Without the columns that would make the table wider than the page."""
    return [
        row.model_dump(exclude={"p", "p_adjusted", "two_vs_two_low", "two_vs_two_high"})
        for row in rows
    ]


def _mappings(results: Sequence[MappingResult]) -> Iterator[Exhibit]:
    if not results:
        return
    scores = list(dict.fromkeys(row for result in results for row in result.results))
    spaces = list(dict.fromkeys(row.space for row in scores))
    scores.sort(key=lambda row: (spaces.index(row.space), row.model == BASELINE))
    caption = (
        "Predictions for unseen words, by cross-validation. `attribute_r` is the mean correlation "
        "across the words of a fold, with its 95% interval, and `word_r` the mean across "
        "attributes. The model `mean` predicts each attribute's mean over the other folds: it is "
        "the mark for a model that has learnt nothing."
    )
    yield Exhibit("mapping", "From vectors to attributes", _mapping_records(scores), caption)
    by_attribute, by_word, traces = [], [], []
    domain_of = {row.attribute: row.domain for row in results[0].attributes}
    for result in results:
        labels = result.results[0].model_dump(include={"space", "model"})
        by_attribute += _records(result.attributes, **labels)
        by_word += _records(result.words, **labels)
        if labels["model"] == results[0].options.model:
            r = {row.attribute: row.r for row in result.attributes if row.r is not None}
            name = f"{labels['space']} (n = {result.results[0].n:,})"
            traces.append(Trace(name, [r.get(attribute, np.nan) for attribute in domain_of]))
    figure = _profiles({"": traces}, domain_of, "correlation", bars=False)
    caption = f"How well the {results[0].options.model} model predicts each attribute."
    yield Exhibit("mapping-attributes", "The mapping by attribute", by_attribute, caption, figure)
    yield Exhibit("mapping-words", "The mapping by word", by_word, aside=True)


def _composition(result: CompositionResult) -> Iterator[Exhibit]:
    nearest: dict[str, Record] = {}
    for one in result.neighbors:
        row = nearest.setdefault(one.key, {"key": one.key})
        row[one.space] = ", ".join(filter(None, [row.get(one.space), one.neighbor]))
    caption = "The three nearest words to a word, and phrases to a phrase, by cosine."
    yield Exhibit("table-1", "Table 1. Nearest neighbours", list(nearest.values()), caption)
    caption = (
        "Quartiles of the observed phrase's rank among all phrases, by cosine to the prediction, "
        "over n test phrases; 1 is best. `low` and `high` are the median's 95% interval. `ratio` "
        "is the geometric mean of the ranks over Addition's."
    )
    yield Exhibit(
        "table-2",
        "Table 2. Composition models",
        _records(result.results),
        caption,
        notes=result.notes,
    )
    yield Exhibit("table-2-ranks", "Each test phrase's rank", _records(result.ranks), aside=True)
    yield Exhibit("table-2-split", "The split of the phrases", _records(result.phrases), aside=True)
    yield from _changes(result)
    yield from _phrase_profiles(result)
    title = "How well the mappings behind Figures 7 to 9 predict unseen words"
    yield Exhibit("phrase-mappings", title, _mapping_records(result.mappings))


def _panels(rows: Iterable[Change], by: str, series: str) -> dict[str, list[Point]]:
    panels: dict[str, list[Point]] = {}
    for row in rows:
        point = Point(series.format(**row.model_dump()), row.domain, row.change, row.low, row.high)
        panels.setdefault(getattr(row, by), []).append(point)
    return panels


def _changes(result: CompositionResult) -> Iterator[Exhibit]:
    seen = [row for row in result.changes if row.model == OBSERVED and row.nouns == ANY_NOUN]
    if rows := [row for row in seen if row.space != "multimodal"]:
        figure = partial(
            figures.by_domain,
            panels=_panels(rows, "space", "{adjectives} (n = {n})"),
            label=_CHANGE,
        )
        caption = (
            "From the noun's predicted profile to the observed phrase's, by class of adjective. "
            "Lines are 95% intervals over the n phrases."
        )
        yield Exhibit(
            "figure-7", "Figure 7. What adjectives change", _records(rows), caption, figure
        )
    richest = result.changes[-1].space if result.changes else ""
    if rows := [row for row in result.changes if row.space == richest and row.nouns != ANY_NOUN]:
        figure = partial(
            figures.heatmaps,
            panels=_panels(rows, "model", "{adjectives} + {nouns} ({n})"),
            label=_CHANGE,
        )
        caption = (
            f"From the noun's profile to each model's phrase, in the {richest} space. A row is a "
            "class of adjective with a class of noun, and its number of phrases."
        )
        yield Exhibit(
            "figure-8", "Figure 8. What each model changes", _records(rows), caption, figure
        )


def _phrase_profiles(result: CompositionResult) -> Iterator[Exhibit]:
    for number, phrase in enumerate(dict.fromkeys(row.key for row in result.profiles)):
        rows = [row for row in result.profiles if row.key == phrase]
        domain_of = {row.attribute: row.domain for row in rows}
        values = {(row.space, row.model, row.attribute): row.value for row in rows}
        names = {"noun": phrase.split()[-1], OBSERVED: f"observed {phrase}"}
        panels: dict[str, list[Trace]] = {}
        for space, model in dict.fromkeys((row.space, row.model) for row in rows):
            trace = [values.get((space, model, attribute), np.nan) for attribute in domain_of]
            panels.setdefault(space, []).append(Trace(names.get(model, model), trace))
        figure = _profiles(panels, domain_of, "predicted rating")
        side = next(row.side for row in result.phrases if row.phrase == phrase)
        caption = (
            f"The noun, the observed phrase, and each model's phrase. It is in the {side} split."
        )
        name = f"figure-9-{number + 1}" if number else "figure-9"
        yield Exhibit(
            name, f"Figure 9. Profiles of \u201c{phrase}\u201d", _records(rows), caption, figure
        )
