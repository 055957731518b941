"""Scoring engines on one file of labelled pairs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from pydantic import BaseModel, ValidationError

from denota.core.errors import InputError, explain
from denota.core.jobs.engine import Watcher
from denota.core.tables.frames import TableSource
from denota.rte.answer import Answer
from denota.rte.engines.choice import PROVERS, Choice, ProverName
from denota.rte.engines.second_stage import second_stage
from denota.rte.evaluation import Difference, Scores, difference, is_right, score
from denota.rte.files.pairs import Pair, read_pairs
from denota.rte.problem import Problem
from denota.rte.serving.batch import STAGE_BATCH, answer_all


class Evaluation(BaseModel, frozen=True):
    """Each engine's scores, and each engine against every one that was named before it."""

    engines: dict[str, Scores]
    differences: list[Difference]
    unlabelled: int
    skipped: list[str]
    """Why each pair that could not be read was left out."""


def evaluate(
    pairs: TableSource,
    engines: str | Sequence[str] = "logic",
    *,
    pool: str | None = None,
    classifier: str | None = None,
    prover: ProverName | None = None,
    labels: str | Sequence[str] | None = None,
    ids: str | None = None,
    watch: Watcher = lambda *_: None,
) -> Evaluation:
    """An engine is a name, or `NAME:CLASSIFIER` as in `hybrid:sick`.

    `pool`, `classifier` and `prover` go to the engines that take them. `labels` names numbered
    labels in order, and `ids` keeps only some pairs, such as `1-113,197`.
    """
    choices = _choices(engines, pool=pool, classifier=classifier, prover=prover)
    read = read_pairs(pairs, labels, scored=True)
    chosen = _select(read, ids) if ids else read
    skipped = [str(pair.problem) for pair in chosen if isinstance(pair.problem, InputError)]
    usable = [(p.problem, p.gold) for p in chosen if isinstance(p.problem, Problem) and p.gold]
    if skipped and len(skipped) == len(chosen):
        raise InputError(f"No pair can be used. {skipped[0]}")
    if not usable:
        raise InputError('No pair has a "label" of entailment, contradiction or neutral.')
    problems, gold = [problem for problem, _ in usable], [label for _, label in usable]
    answers: dict[str, list[Answer]] = {name: [] for name in choices}
    for name, batch in _answers(problems, choices):
        answers[name] += map(_bare, batch)
        watch("answers", sum(map(len, answers.values())), len(problems) * len(choices))
    right = {name: list(map(is_right, gold, own)) for name, own in answers.items()}
    return Evaluation(
        engines={
            name: score(zip(gold, own, strict=True), read[0].two_way)
            for name, own in answers.items()
        },
        differences=[difference(later, first, right) for first, later in combinations(choices, 2)],
        unlabelled=len(chosen) - len(usable) - len(skipped),
        skipped=skipped,
    )


def _choices(engines: str | Sequence[str], **options: str | None) -> dict[str, Choice]:
    typed = engines if isinstance(engines, str) else ",".join(engines)
    names = [name.strip() for name in typed.split(",")]
    # If no engine takes the options, a prover gets them, and refuses them.
    has_stage = any(name not in PROVERS for name in names)
    choices = {}
    for name in names:
        engine, _, classifier = name.partition(":")
        own = {} if name in PROVERS and has_stage else options
        own = own | {"classifier": classifier} if classifier else own
        try:
            choices[name] = Choice.model_validate({"engine": engine, **own})
        except ValidationError as error:
            raise InputError(explain(error)) from None
    return choices


def _answers(
    problems: Sequence[Problem], choices: dict[str, Choice]
) -> Iterator[tuple[str, list[Answer]]]:
    """Batches of each engine's answers, in order. Engines that share a prover share its work."""
    stages = {
        name: second_stage(choice.engine, choice.pool, choice.classifier)
        for name, choice in choices.items()
        if choice.engine not in PROVERS
    }
    by_prover = defaultdict(list)
    for name, choice in choices.items():
        by_prover[choice.first_stage].append(name)
    for prover, names in by_prover.items():
        proved = answer_all(problems, Choice.model_validate({"engine": prover}))
        while batch := list(islice(proved, STAGE_BATCH)):
            for name in names:
                yield name, stages[name].decide(batch) if name in stages else batch


def _bare(answer: Answer) -> Answer:
    """Without the derivations and the evidence, which would fill the memory on a large file."""
    *premises, hypothesis = (
        one.model_copy(update={"derivation": None}) for one in (*answer.premises, answer.hypothesis)
    )
    return Answer(
        label=answer.label,
        decided_by=answer.decided_by,
        engine=answer.engine,
        premises=tuple(premises),
        hypothesis=hypothesis,
    )


def _select(pairs: Sequence[Pair], ids: str) -> list[Pair]:
    """Each entry is a pair's id as written, or else a number or a range of numbers."""
    entries = {entry.strip() for entry in ids.split(",")}
    spans = {one: re.fullmatch(r"(\d+)(?:-(\d+))?", one) for one in entries}
    known = {pair.id for pair in pairs}
    if strange := sorted(one for one, span in spans.items() if not span and one not in known):
        raise InputError(
            f'--ids takes ids and ranges, such as 1-113,197. No pair has the id "{strange[0]}".'
        )
    wanted = (span for one, span in spans.items() if span and (one.isdecimal() or one not in known))
    ranges = [range(int(span[1]), int(span[2] or span[1]) + 1) for span in wanted]
    numbered = {one for one in known if one.isdecimal() and any(int(one) in r for r in ranges)}
    return [pair for pair in pairs if pair.id in entries or pair.id in numbered]
