"""The default classifier of `hybrid`: fit it, or score it beside its two parts.

python -m training.classifiers.general ../shared/data --ship       fit to the even lines
python -m training.classifiers.general ../shared/data --held-out   score on the odd lines
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from denota.rte.classifier import stored
from denota.rte.classifier.engine import Decider
from denota.rte.classifier.features import open_places, texts_of
from denota.rte.classifier.findings import FINDINGS
from denota.rte.classifier.linear import HEAD_SCORES, Logistic, as_matrix, best_temperature
from denota.rte.classifier.nli import DEFAULT_READER
from denota.rte.classifier.stored import Classifier, Neural
from denota.rte.classifier.text import Features
from denota.rte.evaluation import difference, score, share
from denota.rte.files.pairs import read_pairs
from denota.rte.logic.engine import Logic
from denota.rte.problem import LABELS, Label, Problem
from training.classifiers import inputs
from training.classifiers.monotonicity import generated, written
from training.classifiers.table import percent

Examples = list[tuple[Problem, Label]]

PRIOR_CASES = 3
SURE_FROM = 0.6
"""On the even lines, this keeps 97% of proofs and bridges right, and costs few of them."""
SAMPLES = {False: (600, 300, 240), True: (None, None, 300)}
"""Pairs of SNLI, of MultiNLI and generated ones: for development, and held out. None is all."""


def examples(data: Path, held_out: bool) -> dict[str, Examples]:
    folder, (snli, mnli, made) = data / "entailment", SAMPLES[held_out]

    def labelled(name: str, lines: slice = slice(None), count: int | None = None) -> Examples:
        pairs = read_pairs(folder / name)[lines]
        order = np.random.default_rng(0).permutation(len(pairs)) if count else range(len(pairs))
        chosen = (pairs[place] for place in order[:count])
        return [(p.problem, p.gold) for p in chosen if p.gold and isinstance(p.problem, Problem)]

    half = slice(int(held_out), None, 2)
    clauses = (problem.hypothesis for problem, _ in labelled("snli_dev.jsonl", half))
    return {
        "SNLI": labelled("snli_dev.jsonl", half, snli),
        "MultiNLI": labelled("mnli_dev_half.jsonl", half, mnli),
        "FraCaS": labelled("fracas.xml"),
        "monotonicity, generated": generated(clauses, made),
        "monotonicity, written": written(held_out),
    }


def fit(rows: Sequence[Features], gold: Sequence[Label]) -> Classifier:
    """The network's scores get a temperature, which changes none of its labels. A finding of
    logic's gets the shares that the labels have where it is made, so no other number is fitted.
    """
    names, labels = [*HEAD_SCORES, *FINDINGS], np.array(list(map(LABELS.index, gold)), int)
    values, weights = as_matrix(rows, names), np.zeros((len(LABELS), 2, len(names)))
    read = ~np.isnan(values[:, 0])
    temperature = best_temperature(values[read, : len(LABELS)], labels[read]) if rows else 1
    weights[:, 0, : len(LABELS)] = np.eye(len(LABELS)) / temperature
    for column, label in enumerate(FINDINGS.values(), len(LABELS)):
        counts = np.bincount(labels[values[:, column] == 1], minlength=len(LABELS))
        # Some findings are rare, so each starts with a few cases, most of them of its own label.
        counts = counts + 1 + PRIOR_CASES * np.equal(LABELS, label)
        weights[:, 0, column] = np.log(counts / counts.sum())
    model = Logistic(
        features=names,
        mean=[0] * len(names),
        scale=[1] * len(names),
        weights=weights.round(6).tolist(),
        bias=[0] * len(LABELS),
    )
    neural = Neural(reader=DEFAULT_READER, head=None)
    return Classifier(
        name="hybrid",
        prover="logic",
        pairs=len(rows),
        photos=None,
        neural=neural,
        model=model,
        sure_from=SURE_FROM,
    )


def fitted(sets: dict[str, Examples], logic: Logic, read: inputs.CachedReader) -> Classifier:
    blank, rows, gold = Decider(fit([], []), logic, read=read), [], []
    for pairs in sets.values():
        answers = inputs.logic_answers(logic, [problem for problem, _ in pairs])
        places = open_places(answers, reads_text=True)
        rows += [one.features for one in blank.measure([answers[at] for at in places])[0]]
        gold += [pairs[at][1] for at in places]
    return fit(rows, gold)


def row(name: str, pairs: Examples, decider: Decider) -> str:
    gold = [label for _, label in pairs]
    proved = inputs.logic_answers(decider.logic, [problem for problem, _ in pairs])
    guesses = decider.read(list(map(texts_of, proved))).logits.argmax(axis=1)
    answers = decider.decide(proved)
    labels = {
        "logic": [answer.label for answer in proved],
        "cross-encoder": [LABELS[guess] for guess in guesses],
        "hybrid": [answer.label for answer in answers],
    }
    right = {engine: np.equal(own, gold).tolist() for engine, own in labels.items()}
    gain, scores = (
        difference("hybrid", "cross-encoder", right),
        score(zip(gold, answers, strict=True)),
    )
    shown = [scores.accuracy_by[way] for way in ("proof", "bridges") if way in scores.accuracy_by]
    cells = (
        *(name, len(pairs), *(f"{100 * np.mean(own):.1f}" for own in right.values())),
        f"{100 * gain.value:+.1f} ({100 * gain.low:+.1f} to {100 * gain.high:+.1f})",
        percent(scores.explained),
        percent(share(sum(one.right for one in shown), sum(one.n for one in shown))),
    )
    return f"| {' | '.join(map(str, cells))} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--ship", action="store_true")
    mode.add_argument("--held-out", action="store_true")
    options = parser.parse_args()
    chosen, prover, reader = (
        examples(options.data, options.held_out),
        Logic(),
        inputs.CachedReader(),
    )
    if options.ship:
        document = fitted(chosen, prover, reader).model_dump_json()
        (stored.SHIPPED / "hybrid.json").write_text(document + "\n")
    else:
        print("| set | n | logic | cross-encoder | hybrid | over the cross-encoder ", end="")
        print("| explained | of those, right |\n" + "|---" * 8 + "|")
        for title, some in chosen.items():
            default = Decider(stored.shipped("hybrid"), prover, read=reader)
            print(row(title, some, default), flush=True)
