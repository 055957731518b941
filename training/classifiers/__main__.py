"""Print the table on SICK; with --ship, also write the default classifiers into the package.

python -m training.classifiers ../shared/data [--ship]
"""

import argparse
from pathlib import Path

import numpy as np

from denota.rte.classifier.features import measure, open_places, texts_of
from denota.rte.classifier.nli import DEFAULT_READER
from denota.rte.classifier.reading import read
from denota.rte.classifier.stored import SHIPPED
from denota.rte.classifier.text import Features, paper_features
from denota.rte.classifier.training import train
from denota.rte.files.pairs import read_pairs
from denota.rte.grounding.photos import PhotoSource
from denota.rte.problem import LABELS
from training.classifiers import inputs, table
from training.classifiers.controls import Captions, Shuffled
from training.classifiers.table import Result, Split
from training.pools import POOLS, shared_pool

GROUNDED = "text + photos (coco)"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("--runs", type=int, default=10)
parser.add_argument("--ship", action="store_true")
options = parser.parse_args()

sick, trial = (read_pairs(options.data / f"entailment/SICK_{s}.txt") for s in ("train", "trial"))
gold = np.array([LABELS.index(pair.gold) for pair in sick + trial])
pools = [shared_pool(options.data, name) for name in POOLS]
answers = inputs.logic_answers([pair.problem for pair in sick + trial])
proved = np.array([LABELS.index(answer.label) for answer in answers])
texts = list(map(texts_of, answers))
states = inputs.states(texts)
parts = table.splits(gold, len(sick), options.runs)
by_family = table.splits(gold, len(sick), options.runs, table.families(texts[: len(sick)]))

if options.ship:
    examples = answers[: len(sick)], [pair.gold for pair in sick]
    neural = DEFAULT_READER, states[: len(sick)]
    for name, *needs in (
        ("grounded", pools[0], None),
        ("hybrid", None, neural),
        ("hybrid-photos", pools[0], neural),
    ):
        classifier = train(name, *examples, *needs)
        (SHIPPED / f"{name}.json").write_text(classifier.model_dump_json() + "\n")

places = open_places(answers, reads_text=True)
results: dict[str, Result] = {}


def features(photos: PhotoSource | None = None) -> dict[int, Features]:
    measured = measure([answers[place] for place in places], photos)
    return {place: one.features for place, one in zip(places, measured, strict=True)}


def evaluate(
    rows: dict[int, Features], hybrid: bool, parts: list[Split] = parts, calibrate: bool = False
) -> Result:
    decided = {place: rows[place] for place in open_places(answers, hybrid)}
    scores = inputs.head_scores(states, gold, parts) if hybrid else None
    return table.evaluate(decided, scores, proved, gold, parts, calibrate)


def report(name: str, result: Result) -> None:
    results[name] = result
    print(result.row(name), flush=True)


kinds = {"": features()}
for pool in pools:
    sources = {"photos": pool, "shuffled photos": Shuffled(pool), "captions": Captions(pool)}
    kinds |= {f" + {kind} ({pool.info.name})": features(one) for kind, one in sources.items()}
readings = {place: read(answers[place]) for place in places}
nine = {place: paper_features(one) if one else {} for place, one in readings.items()}
scores = inputs.head_scores(states, gold, parts)
alone = [scores[number, held].argmax(axis=1) for number, (_, held) in enumerate(parts)]

print("| system | accuracy | deviation | trial | calibration error |\n|---|---|---|---|---|")
report("logic", Result.of([proved[held] for _, held in parts], gold, parts))
report("the paper's nine text features", evaluate(nine, hybrid=False))
report("cross-encoder and its head alone", Result.of(alone, gold, parts))
for base in ("text", "hybrid"):
    for kind, rows in kinds.items():
        ships = base + kind in (GROUNDED, "hybrid", "hybrid + photos (coco)")
        report(base + kind, evaluate(rows, base == "hybrid", calibrate=ships))

print("\n| system | against | gain (95% interval) |\n|---|---|---|")
for base in ("text", "hybrid"):
    for pool_name in POOLS:
        name = f"{base} + photos ({pool_name})"
        controls = (f"{base} + {kind} ({pool_name})" for kind in ("shuffled photos", "captions"))
        for other in ("logic", base, *controls):
            print(f"| {name} | {other} | {results[name].gain_over(results[other])} |")

print("\n| figure | train | no sentence in two folds | 95% of samples | trial | samples as low |")
print("|---|---|---|---|---|---|")
apart = evaluate(kinds[GROUNDED.removeprefix("text")], False, by_family)
print(table.transfer("grounded's gain", results[GROUNDED], apart, results["logic"]))
print(table.transfer("hybrid", results["hybrid"], evaluate(kinds[""], True, by_family)))
