"""A problem that logic read and could not decide, and what we may still ask of it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from denota.rte.answer import Answer
from denota.rte.axioms.files import parse_axiom
from denota.rte.bridges.graph import Graph, atoms_of, graph_of
from denota.rte.bridges.matching import Implications, Match, best_match
from denota.rte.logic.engine import Logic
from denota.rte.problem import Problem
from denota.rte.prover.marks import MARKS
from denota.rte.semantics.terms import Op, Term, matrix

ASSUMED = "bridge"
"""The source that an answer names for an assumed axiom."""


@dataclass(frozen=True)
class Stalled:
    logic: Logic
    problem: Problem
    premises: Graph
    hypothesis: Graph
    formulas: list[str | None]

    @classmethod
    def of(cls, answer: Answer, logic: Logic) -> Stalled | None:
        """None unless the built-in prover read every sentence and searched to the end."""
        if (answer.engine, answer.decided_by) != ("logic", "no_proof"):
            return None
        premises = graph_of(answer.premises)
        hypothesis = graph_of([answer.hypothesis], len(answer.premises))
        problem = Problem.of((one.text for one in answer.premises), answer.hypothesis.text)
        if not (premises and hypothesis):
            return None
        return cls(logic, problem, premises, hypothesis, _formulas(answer))

    def as_read_in(self, answer: Answer) -> Stalled | None:
        """The problem on the readings that another failed proof of it shows, if they differ."""
        is_other = _formulas(answer) != self.formulas
        return Stalled.of(answer, self.logic) if is_other else None

    def assuming(self, formulas: Sequence[str]) -> Answer:
        """What logic answers if these are in `DENOTA_AXIOMS`."""
        axioms = [parse_axiom(formula, ASSUMED) for formula in formulas]
        return self.logic.examine(self.problem, axioms=axioms)[0]

    def match(self, source: Graph, goal: Graph) -> Match:
        return best_match(source, goal, self._implications)

    @cached_property
    def converse_is_provable(self) -> bool:
        """Whether the hypothesis proves the premise, and so says more than it does."""
        if len(self.problem.premises) > 1:
            return False
        converse = Problem.of(self.problem.hypothesis, self.problem.premises[0])
        return self.logic.answer(converse).label == "entailment"

    @cached_property
    def _implications(self) -> Implications:
        """From the prover's own axioms, so that no gap is seen that it could close itself."""
        case = self.logic.examine(self.problem)[1]
        pairs: set[tuple[str, str]] = set()
        for fact in case.entailment.axioms if case else ():
            match matrix(fact.formula):
                case Op("->", (condition, result)):
                    pairs.update(_steps(condition, result))
                case Op("<->", (first, second)):
                    pairs.update(_steps(first, second), _steps(second, first))
        return pairs | {(a, d) for a, b in pairs for c, d in pairs if b == c}


def _formulas(answer: Answer) -> list[str | None]:
    return [sentence.formula for sentence in (*answer.premises, answer.hypothesis)]


def _steps(condition: Term, result: Term) -> Iterator[tuple[str, str]]:
    """The names in an axiom that leads from one atom to others of the same things."""
    # A feature mostly holds. Any other mark is a condition, such as a sense that has to be settled.
    given = [atom for atom in atoms_of(condition) if atom.name.partition("(")[0] not in MARKS]
    for wanted in atoms_of(result) if len(given) == 1 and given[0].affirmed else ():
        if wanted.affirmed and wanted.nodes == given[0].nodes:
            yield _as_written(given[0].name), _as_written(wanted.name)


def _as_written(name: str) -> str:
    """The prover has `small_a#dog_n(x)` for a sentence's `small_a(dog_n, x)`, and
    `dog_n'(w, x)` for `dog_n(x)` within `w`.
    """
    return re.sub(r"^(\w+)#(\w+)\(", r"\1(\2, ", name.replace("'(#0, #1)", "(#0)"))
