"""`denota entail`, `evaluate` and `train-classifier`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from denota.core.errors import InputError
from denota.core.terminal import AsJson, Replace, print_json, progress_bar, say, warn, warn_of_each
from denota.core.wording import counted
from denota.rte.answer import Answer, Bridge
from denota.rte.bridges import saving
from denota.rte.classifier.stored import StageName
from denota.rte.display import show_answer, show_comparison, show_scores
from denota.rte.engines.choice import PROVERS, Choice, EngineName, ProverName
from denota.rte.files.pairs import Pair, read_pairs
from denota.rte.problem import Problem
from denota.rte.serving.batch import answer_all

Engine = Annotated[EngineName, typer.Option(help="What decides.")]
Pool = Annotated[str | None, typer.Option(help="For grounded and hybrid: the photo pool.")]
Classifier = Annotated[
    str | None, typer.Option(help="One that you trained, or sick for SICK's conventions.")
]
Prover = Annotated[
    ProverName | None, typer.Option(help="For grounded and hybrid: what tries a proof first.")
]
_LABELS = (
    "What the labels mean: entailment,neutral,contradiction from 0, or 1=entailment,2=neutral."
)
Labels = Annotated[str | None, typer.Option(help=_LABELS)]
_ENGINES = "logic, ccg2lambda, grounded or hybrid, or hybrid:CLASSIFIER. Repeat it to compare."
_SAVE = "Add the bridges that were used to this file of axioms."
_PAIRS = "SICK's table, FraCaS's or RTE's XML, or a table or JSON Lines of premise and hypothesis."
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
    save_bridges: Annotated[Path | None, typer.Option(metavar="FILE", help=_SAVE)] = None,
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
    if save_bridges:
        if engine in PROVERS:
            raise InputError("--save-bridges is for the engines grounded and hybrid.")
        saving.save_bridges((), save_bridges)  # A bad file is refused before the work is done.
    if file:
        bridges = _print_file(read_pairs(file), choice, as_json)
    else:
        answer = _answer(jigg or Problem.of(premise or (), hypothesis or ""), choice, export or ())
        bridges = list(answer.bridges)
        if as_json:
            print_json(answer)
        else:
            show_answer(answer, steps)
            from denota.rte.classifier.display import show as show_evidence

            show_evidence(answer)
    if save_bridges:
        added = counted(saving.save_bridges(bridges, save_bridges), "bridge")
        warn(f"Added {added} to {save_bridges}. Delete any that you do not accept.")


@app.command()
def evaluate(
    file: Annotated[Path, typer.Argument(metavar="PAIRS", help=f"{_PAIRS} With labels.")],
    ids: Annotated[str | None, typer.Option(help="Only these, such as 1-113,q7.")] = None,
    engine: Annotated[list[str] | None, typer.Option(help=_ENGINES, show_default="logic")] = None,
    pool: Pool = None,
    classifier: Classifier = None,
    prover: Prover = None,
    labels: Labels = None,
    as_json: AsJson = False,
) -> None:
    """Score entailment engines, and compare them pair by pair."""
    with progress_bar() as watch:
        from denota.rte import comparison

        found = comparison.evaluate(
            file,
            engine or "logic",
            pool=pool,
            classifier=classifier,
            prover=prover,
            labels=labels,
            ids=ids,
            watch=watch,
        )
    warn_of_each(found.skipped, "Skipped")
    (name, scores), *others = found.engines.items()
    if found.unlabelled:
        total = scores.accuracy.n + found.unlabelled + len(found.skipped)
        warn(f"{found.unlabelled:,} of {total:,} pairs have no label, and are left out.")
    if as_json and others:
        print_json(found)
    elif as_json:
        print_json({"engine": name, **scores.model_dump(), "skipped": found.skipped})
    elif others:
        show_comparison(found.engines, found.differences)
    else:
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
    labels: Labels = None,
    replace: Replace = False,
    as_json: AsJson = False,
) -> None:
    """Train a classifier for the grounded or the hybrid engine on your own pairs."""
    with progress_bar() as watch:
        from denota.rte.engines import training

        classifier, left_out = training.train_classifier(
            pairs,
            name,
            engine=engine,
            pool=pool,
            prover=prover,
            nli_model=nli_model,
            labels=labels,
            replace=replace,
            watch=watch,
        )
    if as_json:
        described = classifier.model_dump(exclude={"model": True, "neural": {"head"}})
        print_json({"classifier": described, "left_out": left_out})
    else:
        say(f'Stored "{classifier.name}", trained on {classifier.pairs:,} pairs.')
    warn_of_each(left_out, "Left out")


def _answer(source: Path | Problem, choice: Choice, export: Sequence[Path]) -> Answer:
    if isinstance(source, Path) or export:
        from denota.rte.files.exchange import answer_and_export

        return answer_and_export(source, export)
    (answer,) = answer_all([source], choice)
    return answer


def _print_file(pairs: Sequence[Pair], choice: Choice, as_json: bool) -> list[Bridge]:
    """A line for each pair, as soon as it is decided. Returns the bridges that they took."""
    problems = [pair.problem for pair in pairs if isinstance(pair.problem, Problem)]
    if not problems:
        raise InputError(f"No pair can be used. {pairs[0].problem}")
    answers = answer_all(problems, choice)
    bridges: list[Bridge] = []
    for pair in pairs:
        result = pair.problem if isinstance(pair.problem, InputError) else next(answers)
        if isinstance(result, InputError):
            warn(f"Skipped {result}")
            line = f"{'error':13}  {result}"
        else:
            bridges += (one.model_copy(update={"photos": None}) for one in result.bridges)
            why = result.notes if result.decided_by == "no_parse" else result.bridges
            line = "  ".join([f"{result.label:13}", result.decided_by, *map(str, why)])
        if as_json:
            print_json({"id": pair.id, **_fields(result, choice.engine)})
        else:
            say(f"{pair.id}  {line}")
    if bad := len(pairs) - len(problems):
        warn(f"{bad:,} of {len(pairs):,} pairs could not be used.")
    return bridges


def _fields(result: Answer | InputError, engine: str) -> dict[str, object]:
    if isinstance(result, InputError):
        return {"label": None, "decided_by": None, "engine": engine, "error": str(result)}
    return result.model_dump()
