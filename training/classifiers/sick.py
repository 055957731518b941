"""The classifiers that follow SICK: cross-validate them on train, and with --ship refit them.

python -m training.classifiers.sick ../shared/data [--ship] [--runs 10]
"""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from denota.rte.answer import Answer
from denota.rte.bridges.search import Goal, bridged
from denota.rte.classifier import stored
from denota.rte.classifier.engine import Decider
from denota.rte.classifier.features import Measured, measure, open_places, texts_of
from denota.rte.classifier.nli import DEFAULT_READER
from denota.rte.classifier.text import Features
from denota.rte.classifier.training import fit
from denota.rte.classifier.visual import OF_SENTENCES
from denota.rte.evaluation import share
from denota.rte.files.pairs import read_pairs
from denota.rte.logic.engine import Logic
from denota.rte.problem import LABELS
from training.classifiers import controls, inputs, table
from training.classifiers.table import Result, percent
from training.pools import shared_pool

NEUTRAL = LABELS.index("neutral")
SURE_FROM = 0.8
"""Photos accept many a wrong step, so `grounded` seeks bridges only for its surer labels."""
BLOCK = 50
"""The search for bridges was developed on the first so many pairs, and on every other such run."""

Rows = dict[int, Features]


def systems(answers: Sequence[Answer], measured: dict[int, Measured]) -> dict[str, Rows]:
    """The features of each open pair: all of them, and with something taken away."""
    whole = {place: one.features for place, one in measured.items()}

    def without(*marks: str) -> Rows:
        return {
            place: {name: value for name, value in row.items() if not any(m in name for m in marks)}
            for place, row in whole.items()
        }

    text, texts = without(OF_SENTENCES, "alike photos"), [texts_of(answers[p]) for p in whole]

    def beside_text(rows: Sequence[Features]) -> Rows:
        return {place: text[place] | row for place, row in zip(text, rows, strict=True)}

    return {
        "text": text,
        "text + MiniLM's cosine": beside_text(controls.cosines(texts)),
        "text + shuffled photos": beside_text(controls.shuffled(whole.values(), text.values())),
        stored.BY_LIKENESS: without(OF_SENTENCES),
        "grounded": whole,
    }


def bridge_row(
    deciders: Iterable[tuple[Decider, table.Rows]],
    measured: dict[int, Measured],
    result: Result,
    proved: table.Rows,
) -> str:
    """Bridges for the first run's labels. Each decider comes with rows that it never saw."""
    gold, labels, places = result.gold, result.labels[0], []
    for decider, held in deciders:
        sure = held[(result.sureness[0] >= decider.classifier.sure_from)[held]]
        goals = {
            place: Goal(measured[place].stalled, LABELS[labels[place]])
            for place in sure.tolist()
            if place in measured and measured[place].stalled and labels[place] != NEUTRAL
        }
        proofs = bridged(list(goals.values()), decider.judge)
        places += [place for place, proof in zip(goals, proofs, strict=True) if proof]
    rows, right = np.arange(len(gold)), labels == gold
    is_bridged = np.isin(rows, places)
    is_shown, is_unseen = is_bridged | (proved != NEUTRAL), rows // BLOCK % 2 == 1
    cases = (
        (is_shown & right)[gold != NEUTRAL],
        (is_shown & right)[(gold != NEUTRAL) & is_unseen],
        right[is_bridged],
        right[is_shown],
    )
    cells = (percent(share(int(one.sum()), len(one))) for one in cases)
    return f"| {decider.classifier.name} | {len(places)} | {' | '.join(cells)} |"


def main(data: Path, runs: int, ship: bool) -> None:
    pairs, logic = read_pairs(data / "entailment/SICK_train.txt"), Logic()
    gold = np.array([LABELS.index(pair.gold) for pair in pairs])
    answers = inputs.logic_answers(logic, [pair.problem for pair in pairs])
    proved = np.array([LABELS.index(answer.label) for answer in answers])
    pool, read = inputs.CachedPool(shared_pool(data, "coco")), inputs.CachedReader()
    places = open_places(answers, reads_text=True)
    measured = dict(zip(places, measure([answers[p] for p in places], logic, pool), strict=True))
    rows, states = systems(answers, measured), read(list(map(texts_of, answers))).states
    parsed = open_places(answers, reads_text=False)
    if ship:
        for name in ("grounded", stored.BY_LIKENESS, stored.SICK):
            if name == stored.SICK:
                fitted = fit(name, "logic", rows["text"], gold, None, (DEFAULT_READER, states))
            else:
                fitted = fit(name, "logic", {p: rows[name][p] for p in parsed}, gold, pool.setup)
            if name == "grounded":
                fitted = fitted.model_copy(update={"sure_from": SURE_FROM})
            (stored.SHIPPED / f"{name}.json").write_text(fitted.model_dump_json() + "\n")

    parts = table.splits(gold, runs)
    results = {"logic": Result(np.tile(proved, (runs, 1)), gold)}
    for name, own in rows.items():
        results[name] = table.evaluate({p: own[p] for p in parsed}, None, proved, gold, parts)
    scores = inputs.head_scores(states, gold, parts)
    results[stored.SICK] = table.evaluate(rows["text"], scores, proved, gold, parts)
    print("| system | accuracy | deviation | grounded's gain over it |\n|---|---|---|---|")
    for name, result in results.items():
        print(
            f"| {name} | {result.cells()} | {results['grounded'].gain_over(result)} |", flush=True
        )

    print("\n| classifier | bridged | explained | in the unseen half | bridges right ", end="")
    print("| proofs and bridges right |\n" + "|---" * 6 + "|")
    by_photos = Decider(stored.shipped("grounded"), logic, pool), np.arange(len(gold))
    print(bridge_row([by_photos], measured, results["grounded"], proved), flush=True)

    def without_sight_of(seen: table.Rows) -> Decider:
        own = {at: rows["text"][p] for at, p in enumerate(seen.tolist()) if p in measured}
        neural = DEFAULT_READER, states[seen]
        return Decider(fit(stored.SICK, "logic", own, gold[seen], None, neural), logic, read=read)

    by_text = ((without_sight_of(seen), held) for seen, held in parts[: table.FOLDS])
    print(bridge_row(by_text, measured, results[stored.SICK], proved))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--ship", action="store_true")
    main(**vars(parser.parse_args()))
