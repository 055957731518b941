"""z3, under a resource limit and a deadline."""

import time
from collections.abc import Mapping, Sequence
from functools import cache, cached_property

import z3

from denota.rte.prover.export import smt_assertions
from denota.rte.prover.models import finds_model, search
from denota.rte.semantics.terms import Term

SMALL_MODEL = 3
_KEPT_BYTES = 24 << 20


@cache
def _keep_freed_memory() -> None:
    """Most of a new context's time goes into page faults for its large tables.

    Once glibc has freed a larger block, it keeps such tables for the next context.
    """
    bytes(_KEPT_BYTES)


class Solver:
    """Serves one problem. What a z3 context has seen changes its search, so none is reused.

    `effort` counts z3's own steps in one call, so a call ends alike on a busy machine and an
    idle one. `seconds` bounds all the calls together.
    """

    def __init__(self, effort: int, seconds: float) -> None:
        self._effort = effort
        self._deadline = time.monotonic() + seconds
        self.gave_up = False
        self.was_needed = False

    @cached_property
    def _context(self) -> z3.Context:
        _keep_freed_memory()
        return z3.Context()

    def refute(self, formulas: Sequence[Term], axioms: Sequence[Term]) -> list[int] | None:
        """The positions of the axioms with which the formulas contradict each other.

        None if they do not, or if z3 stops before it knows, which sets `gave_up`.
        """
        self.was_needed = True
        tried = search([*formulas, *axioms])
        if tried.found:
            return None
        # Most axioms play no part, and z3 is far quicker without them.
        active = [n - len(formulas) for n in tried.active if n >= len(formulas)]
        if len(active) < len(axioms):
            gave_up = self.gave_up
            core = self._refute(formulas, {n: axioms[n] for n in active})
            if core is not None:
                return core
            self.gave_up = gave_up
        return self._refute(formulas, dict(enumerate(axioms)))

    def _refute(self, formulas: Sequence[Term], axioms: Mapping[int, Term]) -> list[int] | None:
        optional = {f"axiom_{n}": axiom for n, axiom in axioms.items()}
        required = {f"formula_{n}": formula for n, formula in enumerate(formulas)}
        solver = z3.SimpleSolver(self._context)
        solver.from_string(smt_assertions(required | optional, optional))
        gave_up = self.gave_up
        core = self._core(solver, list(optional))
        if self.gave_up and not gave_up:
            self.gave_up = not self._has_small_model(solver, list(optional))
        if core is None:
            return None
        # z3's core may hold an axiom that the proof can do without.
        for name in core if len(core) > 1 else ():
            rest = [other for other in core if other != name]
            if name in core and not finds_model([*formulas, *(optional[one] for one in rest)]):
                smaller = self._core(solver, rest)
                core = core if smaller is None else smaller
        return sorted(int(name.removeprefix("axiom_")) for name in core)

    def _has_small_model(self, solver: z3.Solver, assumed: list[str]) -> bool:
        """Given "every boy loves a girl", z3 may go on making up boys and girls."""
        entity = z3.DeclareSort("Entity", self._context)
        anything, *things = (z3.FreshConst(entity) for _ in range(SMALL_MODEL + 1))
        solver.add(z3.ForAll(anything, z3.Or([anything == thing for thing in things])))
        return bool(self._check(solver, assumed) == z3.sat)

    def _check(self, solver: z3.Solver, assumed: list[str]) -> z3.CheckSatResult:
        milliseconds = int(1000 * (self._deadline - time.monotonic()))
        if milliseconds <= 0:
            return z3.unknown
        solver.set(rlimit=self._effort, timeout=milliseconds, ctrl_c=False)
        return solver.check([z3.Bool(name, self._context) for name in assumed])

    def _core(self, solver: z3.Solver, assumed: list[str]) -> list[str] | None:
        result = self._check(solver, assumed)
        self.gave_up |= result == z3.unknown
        if result != z3.unsat:
            return None
        return [literal.decl().name() for literal in solver.unsat_core()]
