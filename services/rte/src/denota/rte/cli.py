"""`denota entail`, `evaluate` and `train-classifier`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from denota.core.errors import InputError
from denota.core.terminal import AsJson, Replace, print_json, progress_bar, say, warn, warn_of_each
from denota.rte.answer import Answer
from denota.rte.classifier.display import show as show_evidence
from denota.rte.classifier.stored import StageName
from denota.rte.display import show_answer, show_scores
from denota.rte.engines import training
from denota.rte.engines.choice import Choice, EngineName, ProverName
from denota.rte.evaluation import score
from denota.rte.files.pairs import Pair, read_pairs
from denota.rte.problem import Problem
from denota.rte.serving.batch import answer_all

Engine = Annotated[EngineName, typer.Option(help="What decides.")]
Pool = Annotated[str | None, typer.Option(help="For grounded and hybrid: the photo pool.")]
Classifier = Annotated[
    str | None, typer.Option(help="For grounded and hybrid: a classifier that you trained.")
]
Prover = Annotated[
    ProverName | None, typer.Option(help="For grounded and hybrid: what tries a proof first.")
]
_PAIRS = "SICK's table, FraCaS's XML, or a table or JSON Lines with premise and hypothesis."
_EXPORT = "Write the problem as SMT-LIB (.smt2) or TPTP (.p), or its derivations as Jigg (.xml)."
_JIGG = "Derivations in Jigg XML, to use in place of text. The last is the hypothesis."


app = typer.Typer()


@app.command()
def entail(
    hypothesis: Annotated[str | None, typer.Argument(help="The sentence in question.")] = None,
    premise: Annotated[
        list[str] | None, typer.Option("--premise", "-p", help="May be repeated.")
    ] = None,
    file: Annotated[Path | None, typer.Option(metavar="PAIRS", help=_PAIRS)] = None,
    jigg: Annotated[Path | None, typer.Option(metavar="FILE", help=_JIGG)] = None,
    engine: Engine = "logic",
    pool: Pool = None,
    classifier: Classifier = None,
    prover: Prover = None,
    export: Annotated[list[Path] | None, typer.Option(metavar="FILE", help=_EXPORT)] = None,
    steps: Annotated[bool, typer.Option("--steps", help="Show each node's formula.")] = False,
    as_json: AsJson = False,
) -> None:
    """Decide whether a hypothesis follows from premises, contradicts them, or neither."""
    choice = Choice(engine=engine, pool=pool, classifier=classifier, prover=prover)
    typed = hypothesis is not None or premise is not None
    if typed + bool(file) + bool(jigg) != 1 or (typed and hypothesis is None):
        raise InputError("Give -p PREMISE and a hypothesis, or --file PAIRS, or --jigg FILE.")
    if (export or jigg) and (file or engine != "logic"):
        raise InputError("--export and --jigg are for one problem and the logic engine.")
    if file:
        return _print_file(read_pairs(file), choice, as_json)
    source = jigg or Problem.of(premise or (), hypothesis or "")
    if isinstance(source, Path) or export:
        from denota.rte.files.exchange import answer_and_export

        answer = answer_and_export(source, export or ())
    else:
        (answer,) = answer_all([source], choice)
    if as_json:
        return print_json(answer)
    show_answer(answer, steps)
    if answer.evidence:
        show_evidence(answer)


@app.command()
def evaluate(
    file: Annotated[Path, typer.Argument(metavar="PAIRS", help=f"{_PAIRS} With labels.")],
    ids: Annotated[str | None, typer.Option(help="Only these, such as 1-113,197.")] = None,
    engine: Engine = "logic",
    pool: Pool = None,
    classifier: Classifier = None,
    prover: Prover = None,
    as_json: AsJson = False,
) -> None:
    """Score an entailment engine: accuracy, precision, recall and the confusion matrix."""
    choice = Choice(engine=engine, pool=pool, classifier=classifier, prover=prover)
    pairs = _select(read_pairs(file), ids) if ids else read_pairs(file)
    labelled = [pair for pair in pairs if pair.gold]
    if not labelled:
        raise InputError(
            f'No pair of {file.name} has a "label" of entailment, contradiction or neutral.'
        )
    if unlabelled := len(pairs) - len(labelled):
        warn(
            f"{unlabelled:,} of {len(pairs):,} pairs have no label of entailment, "
            "contradiction or neutral, and are left out."
        )
    results = _answers(labelled, choice)
    scores = score((p.gold, a) for p, a in results if p.gold and isinstance(a, Answer))
    if as_json:
        return print_json({"engine": engine, **scores.model_dump()})
    show_scores(scores)


@app.command()
def train_classifier(
    pairs: Annotated[
        Path, typer.Argument(help="Labelled pairs, as `denota entail --file` reads them.")
    ],
    name: Annotated[str, typer.Option(help="What to pass as --classifier afterwards.")],
    engine: Annotated[StageName, typer.Option(help="The engine that it is for.")] = "grounded",
    pool: Pool = None,
    prover: Annotated[ProverName, typer.Option(help="What proves before it.")] = "logic",
    nli_model: Annotated[
        str | None, typer.Option(help="For hybrid: a cross-encoder's hub name or folder.")
    ] = None,
    replace: Replace = False,
    as_json: AsJson = False,
) -> None:
    """Train a classifier for the grounded or the hybrid engine on your own pairs."""
    with progress_bar() as watch:
        classifier, left_out = training.train_classifier(
            pairs,
            name,
            engine=engine,
            pool=pool,
            prover=prover,
            nli_model=nli_model,
            replace=replace,
            watch=watch,
        )
    if as_json:
        described = classifier.model_dump(exclude={"model": True, "neural": {"head"}})
        print_json({"classifier": described, "left_out": left_out})
    else:
        say(f'Stored "{classifier.name}", trained on {classifier.pairs:,} pairs.')
    warn_of_each(left_out, "Left out")


def _answers(
    pairs: Sequence[Pair], choice: Choice, progress: bool = True
) -> Iterator[tuple[Pair, Answer | InputError]]:
    problems = [pair.problem for pair in pairs if isinstance(pair.problem, Problem)]
    if not problems:
        raise InputError(f"No pair can be used. {pairs[0].problem}")
    answers = answer_all(problems, choice)
    with progress_bar() if progress else nullcontext(lambda *_: None) as watch:
        for done, pair in enumerate(pairs):
            watch("pairs", done, len(pairs))
            if isinstance(pair.problem, InputError):
                warn(f"Skipped {pair.problem}")
                yield pair, pair.problem
            else:
                yield pair, next(answers)


def _print_file(pairs: Sequence[Pair], choice: Choice, as_json: bool) -> None:
    # The lines show the progress themselves, and a live bar would take over standard output.
    for pair, result in _answers(pairs, choice, progress=False):
        if as_json:
            print_json({"id": pair.id, **_fields(result, choice.engine)})
        elif isinstance(result, InputError):
            say(f"{pair.id}  {'error':13}  {result}")
        else:
            say(f"{pair.id}  {result.label:13}  {result.decided_by}")
    if bad := sum(isinstance(pair.problem, InputError) for pair in pairs):
        warn(f"{bad:,} of {len(pairs):,} pairs could not be used.")


def _fields(result: Answer | InputError, engine: str) -> dict[str, object]:
    if isinstance(result, InputError):
        return {"label": None, "decided_by": None, "engine": engine, "error": str(result)}
    return result.model_dump()


def _select(pairs: Sequence[Pair], ids: str) -> list[Pair]:
    spans = [re.fullmatch(r"\s*(\d+)(?:-(\d+))?\s*", span) for span in ids.split(",")]
    ranges = [range(int(span[1]), int(span[2] or span[1]) + 1) for span in spans if span]
    if len(ranges) < len(spans):
        raise InputError(f'--ids takes numbers and ranges, such as 1-113,197. It got "{ids}".')
    return [p for p in pairs if p.id.isdecimal() and any(int(p.id) in span for span in ranges)]
