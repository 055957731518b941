"""Proving a hypothesis, and then its negation."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from denota.rte.answer import Axiom, DecidedBy, Unmatched
from denota.rte.axioms.fact import Fact
from denota.rte.axioms.knowledge import Knowledge
from denota.rte.logic.mentions import with_others
from denota.rte.logic.reference import as_goal, without_referents, without_shared_referents
from denota.rte.logic.sums import with_sums
from denota.rte.logic.unmatched import unmatched
from denota.rte.problem import Label
from denota.rte.prover.first_order import Lowered, Lowering
from denota.rte.prover.marks import Marks, asks_about_then, is_wholly_past, live_features
from denota.rte.prover.polarity import denies_nothing, literals, residue
from denota.rte.prover.solver import Solver
from denota.rte.semantics.terms import Term, atom, negate

# An axiom may say that two descriptions are not of one scene.
_NOT_ONE_SCENE = ("SameScene", False)


@dataclass(frozen=True)
class Verdict:
    label: Label
    decided_by: DecidedBy
    axioms: tuple[Axiom, ...] = ()
    unmatched: tuple[Unmatched, ...] = ()


@dataclass(frozen=True)
class Theorem:
    """A goal, and all that a proof of it may use."""

    premises: list[Term]
    axioms: list[Fact]
    goal: Term

    def named_facts(self) -> dict[str, Term]:
        premises = {f"premise_{n}": premise for n, premise in enumerate(self.premises, 1)}
        return premises | {f"axiom_{n}": fact.formula for n, fact in enumerate(self.axioms, 1)}


class Case:
    """One formula for each premise and for the hypothesis. May raise `UnsupportedError`."""

    def __init__(self, premises: Sequence[Term], hypothesis: Term, knowledge: Knowledge) -> None:
        premises = without_shared_referents(premises)
        self._formulas = (*premises, hypothesis)
        goal = as_goal(hypothesis, premises)
        self._lowering = Lowering(live_features(map(Marks, (*premises, goal))))
        # "A dog barks" is taken to support "the dog barks", so an affirmed definite in the
        # hypothesis asks for no particular thing.
        then = asks_about_then(goal)
        self._premises = [
            self._lowering.lower(premise, (1, -1, 0), held=then and is_wholly_past(premise))
            for premise in premises
        ]
        self._hypothesis = self._lowering.lower(goal, (-1, 0), goal=True)
        sentences = (*self._premises, self._hypothesis)
        self._known = knowledge.axioms([one.formula for one in sentences], self._lowering)
        self._known += [Fact(one, "grammar") for sentence in sentences for one in sentence.assumed]
        self._known += [Fact(one, "grammar") for one in self._lowering.congruences()]
        given = with_others([one.formula for one in self._premises], self._hypothesis.formula)
        self._given, sums = with_sums(given, self._hypothesis.formula)
        self._sums = [Fact(one, "grammar", "sum") for one in sums]

    @property
    def entailment(self) -> Theorem:
        axioms = self._known + _presupposed(self._premises) + self._sums
        return Theorem(self._given, axioms, self._hypothesis.formula)

    @cached_property
    def _in_one_scene(self) -> list[Lowered]:
        """The hypothesis's "his" does not make its man the premises' one."""
        *premises, hypothesis = self._formulas
        return [
            self._lowering.lower(one, (1,)) for one in (*premises, without_referents(hypothesis))
        ]

    @cached_property
    def contradiction(self) -> Theorem:
        """Two descriptions of a scene contradict each other if they cannot be of the same one."""
        *premises, hypothesis = self._in_one_scene
        axioms = self._known + _presupposed(self._in_one_scene) + self._scene(self._in_one_scene)
        return Theorem([one.formula for one in premises], axioms, negate(hypothesis.formula))

    def _scene(self, sentences: Sequence[Lowered]) -> list[Fact]:
        shared = [one for sentence in sentences for one in sentence.scene]
        if any(fact.written and _NOT_ONE_SCENE in literals(fact.formula) for fact in self._known):
            shared.append(atom("SameScene"))
        if shared and self._tells_things_apart:
            return []
        return [Fact(one, "grammar", "same scene") for one in shared]

    @cached_property
    def _tells_things_apart(self) -> bool:
        """Whether the hypothesis, or a premise that shares a word with it, has "other"."""
        symbols = [{name for name, _ in literals(one.formula)} for one in self._in_one_scene]
        words = {name for name in symbols[-1] if name.endswith(("_n", "_v"))}
        return "Other" in symbols[-1] or any("Other" in one and words & one for one in symbols)

    def decide(self, solver: Solver) -> Verdict | None:
        """None if there is no proof either way."""
        while (used := _prove(solver, self.entailment)) is not None:
            clash = _refute(solver, self.entailment.premises, self.entailment.axioms)
            if clash is None:
                return Verdict("entailment", "proof", _explain(used))
            # The axioms about function words are defaults, and give way to what a premise says.
            defaults = [fact for fact in clash if fact.relation == "default"]
            if not defaults:
                return Verdict("neutral", "inconsistent_premises", _explain(clash))
            self._known = [fact for fact in self._known if fact not in defaults]
        sentences = (one.formula for one in (*self._premises, self._hypothesis))
        if all(map(denies_nothing, (*sentences, *(fact.formula for fact in self._known)))):
            return None
        used = _prove(solver, self.contradiction)
        if used is not None and not self._conflicts_alone(solver, used):
            return Verdict("contradiction", "proof", _explain(used))
        return None

    def _conflicts_alone(self, solver: Solver, used: list[Fact]) -> bool:
        """Whether what we assumed contradicts the premises or the hypothesis by themselves."""
        *premises, hypothesis = self._in_one_scene
        for side in (premises, [hypothesis]):
            own = self._known + self._scene(side)
            axioms = [fact for fact in used if fact in own]
            if _refute(solver, [sentence.formula for sentence in side], axioms) is not None:
                return True
        return False

    def undecided(self, solver: Solver) -> Verdict:
        theorem = self.entailment
        parts = tuple(unmatched(theorem.premises, theorem.goal, theorem.axioms))
        return Verdict("neutral", "timeout" if solver.gave_up else "no_proof", unmatched=parts)


def _presupposed(sentences: Sequence[Lowered]) -> list[Fact]:
    return [Fact(one, "grammar", "presupposition") for s in sentences for one in s.presupposed]


def _explain(facts: list[Fact]) -> tuple[Axiom, ...]:
    return tuple(fact.explained() for fact in facts)


def _prove(solver: Solver, theorem: Theorem) -> list[Fact] | None:
    return _refute(solver, [*theorem.premises, negate(theorem.goal)], theorem.axioms)


def _refute(solver: Solver, formulas: list[Term], axioms: list[Fact]) -> list[Fact] | None:
    """The axioms that make the formulas inconsistent, or None if they are not."""
    left = residue(formulas + [fact.formula for fact in axioms])
    if not left:
        return None
    useful = [axioms[position - len(formulas)] for position in left if position >= len(formulas)]
    core = solver.refute(
        [formulas[position] for position in left if position < len(formulas)],
        [fact.formula for fact in useful],
    )
    return None if core is None else [useful[position] for position in core]
