"""Print the table on SICK; with --ship, also write the default classifiers into the package.

python -m training.classifiers ../shared/data [--ship]
"""

import argparse
import inspect
from pathlib import Path

import numpy as np

from denota.core import Settings
from denota.rte.classifier import features
from denota.rte.classifier.linear import RIDGE_PENALTIES, Ridge
from denota.rte.classifier.nli import DEFAULT_READER
from denota.rte.classifier.reading import read
from denota.rte.classifier.stored import SHIPPED
from denota.rte.classifier.text import paper_features
from denota.rte.classifier.training import train
from denota.rte.pairs import read_pairs
from denota.rte.problem import LABELS
from training.classifiers import inputs, table
from training.classifiers.table import Result
from training.phrase_threshold import POOLS, shared_pool

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("--runs", type=int, default=10)
parser.add_argument("--ship", action="store_true")
options = parser.parse_args()

sick, trial = (read_pairs(options.data / f"entailment/SICK_{s}.txt") for s in ("train", "trial"))
gold = np.array([LABELS.index(pair.gold) for pair in sick + trial])
parts = table.splits(gold, len(sick), options.runs)
pools = [shared_pool(options.data, name) for name in POOLS]

answers = inputs.logic_answers([pair.problem for pair in sick + trial])
texts = list(map(features.texts_of, answers))
states_file = inputs.cache_file("states", DEFAULT_READER, texts)
states = inputs.cached_array(states_file, lambda: DEFAULT_READER.states(texts, Settings()))
scores = inputs.cached_array(
    inputs.cache_file("head", states_file, options.runs, RIDGE_PENALTIES, inspect.getsource(Ridge)),
    lambda: table.head_scores(states, gold, parts),
)

if options.ship:
    SHIPPED.mkdir(exist_ok=True)
    examples = answers[: len(sick)], [pair.gold for pair in sick]
    neural = DEFAULT_READER, states[: len(sick)]
    for name, *needs in (
        ("grounded", pools[0], None),
        ("hybrid", None, neural),
        ("hybrid-photos", pools[0], neural),
    ):
        classifier = train(name, *examples, *needs)
        (SHIPPED / f"{name}.json").write_text(classifier.model_dump_json() + "\n")

readings = [read(answer) if features.is_open(answer, True) else None for answer in answers]
text = list(map(features.text_features, readings))
visual = {
    name: rows for pool in pools for name, rows in inputs.visual_kinds(readings, pool).items()
}
proved = np.array([LABELS.index(answer.label) for answer in answers])
results: dict[str, Result] = {}


def report(name: str, result: Result) -> None:
    results[name] = result
    print(result.row(name), flush=True)


def system(name: str, *kinds: list[dict[str, float]], hybrid: bool = False) -> None:
    is_open = np.array([features.is_open(answer, hybrid) for answer in answers])
    ships = name == "hybrid" or name.endswith("+ photos (coco)")
    heads = scores if hybrid else None
    report(name, table.evaluate(kinds, heads, proved, is_open, gold, parts, calibrate=ships))


print("| system | accuracy | deviation | trial | calibration error |\n|---|---|---|---|---|")
report("logic", Result.of([proved[held] for _, held in parts], gold, parts))
system("the paper's nine text features", [paper_features(r) if r else {} for r in readings])
system("text", text)
for kind, rows in visual.items():
    system(f"text + {kind}", text, rows)
alone = [scores[number, held].argmax(axis=1) for number, (_, held) in enumerate(parts)]
report("cross-encoder and its head alone", Result.of(alone, gold, parts))
system("hybrid", text, hybrid=True)
for kind, rows in visual.items():
    system(f"hybrid + {kind}", text, rows, hybrid=True)

print("\n| system | against | gain (95% interval) |\n|---|---|---|")
for base in ("text", "hybrid"):
    for pool in POOLS:
        name = f"{base} + photos ({pool})"
        controls = (f"{base} + {kind} ({pool})" for kind in ("shuffled photos", "captions"))
        for other in ("logic", base, *controls):
            print(f"| {name} | {other} | {results[name].gain_over(results[other])} |")
covered = [bool(row) for row, one in zip(visual["photos (coco)"], readings, strict=True) if one]
print(f"\n{np.mean(covered):.1%} of {len(covered):,} open pairs have photo features from coco.")
