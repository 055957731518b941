"""One problem to and from other tools' formats."""

from collections.abc import Sequence
from pathlib import Path

from denota.core.errors import InputError
from denota.core.text import read_bytes
from denota.rte.answer import Answer
from denota.rte.ccg.ccgbank import adapt
from denota.rte.ccg.jigg import read_jigg, write_jigg
from denota.rte.ccg.parser import scored_parses
from denota.rte.logic.engine import Logic
from denota.rte.logic.judgement import Case
from denota.rte.problem import Problem
from denota.rte.prover.export import to_smtlib, to_tptp

_WRITERS = {".smt2": to_smtlib, ".p": to_tptp, ".tptp": to_tptp}


def answer_and_export(source: Problem | Path, exports: Sequence[Path]) -> Answer:
    """Answer a problem, or the one in a Jigg file, and write it to each file by its extension."""
    for path in exports:
        if path.suffix.lower() not in (*_WRITERS, ".xml"):
            raise InputError(f"{path.name} must end in {', '.join(_WRITERS)} or .xml.")
    answer, case = _from_jigg(source) if isinstance(source, Path) else Logic().examine(source)
    for path in exports:
        try:
            path.write_bytes(_export(answer, case, path.suffix.lower()))
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    return answer


def _from_jigg(path: Path) -> tuple[Answer, Case | None]:
    sentences = read_jigg(read_bytes(path), path.name)
    if len(sentences) < 2:
        raise InputError(f"{path.name} needs at least two sentences: premises, then a hypothesis.")
    *premises, hypothesis = (trees[0].text if trees else "(no parse)" for trees in sentences)
    problem = Problem.of(premises, hypothesis)
    parses = [tuple((0.0, one) for tree in trees if (one := adapt(tree))) for trees in sentences]
    notes = []
    for at, text in enumerate(problem.texts):
        if sentences[at] and not parses[at]:
            parses[at] = scored_parses(text)
            notes.append(
                f'"{text}": Its derivation takes a quantifier apart, so it was parsed anew.'
            )
    answer, case = Logic().examine(problem, parses)
    return answer.model_copy(update={"notes": (*notes, *answer.notes)}), case


def _export(answer: Answer, case: Case | None, suffix: str) -> bytes:
    if suffix == ".xml":
        trees = (sentence.derivation for sentence in (*answer.premises, answer.hypothesis))
        return write_jigg([tree] if tree else [] for tree in trees)
    if case is None:
        raise InputError(f"There is no formula to export. {' '.join(answer.notes)}")
    theorem = case.contradiction if answer.label == "contradiction" else case.entailment
    return _WRITERS[suffix](theorem.named_facts(), theorem.goal).encode()
