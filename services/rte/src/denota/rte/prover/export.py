"""First-order problems as SMT-LIB and as TPTP."""

import re
from collections.abc import Collection, Mapping

from denota.rte.prover.first_order import is_number
from denota.rte.semantics.terms import COMPARISONS, App, Bind, Const, Op, Term, Var

_SMT = {"&": "and", "|": "or", "-": "not", "->": "=>", "<->": "="}
_TPTP = {"->": "=>", "<->": "<=>", "<": "$less", "<=": "$lesseq", ">": "$greater"}
_TPTP |= {">=": "$greatereq"}
_UNSAFE = re.compile(r"[^A-Za-z0-9_]")


class _Writer:
    """Gives every symbol a safe name of its own, whatever the user's text held."""

    def __init__(self) -> None:
        self.symbols: dict[tuple[str, int, str], str] = {}
        self._taken: set[str] = set()

    def symbol(self, name: str, arity: int, sort: str) -> str:
        key = (name, arity, sort)
        if key not in self.symbols:
            safe = f"{sort[0].lower()}_{_UNSAFE.sub('_', name)}"
            while safe in self._taken:
                safe += "_"
            self._taken.add(safe)
            self.symbols[key] = safe
        return self.symbols[key]

    def write(self, term: Term, sort: str = "Bool") -> str:
        if type(term) is Var:
            return "V" + _UNSAFE.sub(lambda mark: f"_{ord(mark[0])}_", term.name)
        if type(term) is Const:
            return str(int(term.name)) if sort == "Int" else self.symbol(term.name, 0, sort)
        if type(term) is App:
            assert type(term.head) is Const
            name = self.symbol(term.head.name, len(term.args), sort)
            args = [self.write(arg, "Entity") for arg in term.args]
            return self.call(name, args) if args else name
        if type(term) is Bind:
            return self.bind(term.binder, self.write(Var(term.var)), self.write(term.body))
        assert type(term) is Op
        if term.op in COMPARISONS:
            sort = "Int" if is_number(term.args[0]) else "Entity"
        return self.connect(term.op, [self.write(arg, sort) for arg in term.args])

    def call(self, name: str, args: list[str]) -> str:
        return f"({name} {' '.join(args)})"

    def bind(self, binder: str, var: str, body: str) -> str:
        return f"({'forall' if binder == 'all' else 'exists'} (({var} Entity)) {body})"

    def connect(self, op: str, args: list[str]) -> str:
        return self.call(_SMT.get(op, op), args) if args else "true" if op == "&" else "false"


class _TptpWriter(_Writer):
    def call(self, name: str, args: list[str]) -> str:
        return f"{name}({', '.join(args)})"

    def bind(self, binder: str, var: str, body: str) -> str:
        return f"({'!' if binder == 'all' else '?'} [{var}: $i] : {body})"

    def connect(self, op: str, args: list[str]) -> str:
        op = _TPTP.get(op, op)
        if not args:
            return "$true" if op == "&" else "$false"
        if op.startswith("$"):
            return self.call(op, args)
        return f"(~ {args[0]})" if op == "-" else "(" + f" {op} ".join(args) + ")"


def smt_assertions(formulas: Mapping[str, Term], optional: Collection[str] = ()) -> str:
    """Declarations and named assertions. An optional one holds only if its name is assumed."""
    writer = _Writer()
    assertions = [
        f"(declare-const {name} Bool) (assert (=> {name} {writer.write(formula)}))"
        if name in optional
        else f"(assert (! {writer.write(formula)} :named {name}))"
        for name, formula in formulas.items()
    ]
    declarations = [
        f"(declare-fun {safe} ({' '.join(['Entity'] * arity)}) {sort})"
        for (_, arity, sort), safe in writer.symbols.items()
    ]
    return "\n".join(["(declare-sort Entity 0)", *declarations, *assertions])


def to_smtlib(facts: Mapping[str, Term], goal: Term) -> str:
    assertions = smt_assertions({**facts, "negated_goal": Op("-", (goal,))})
    return f"(set-logic UFLIA)\n{assertions}\n(check-sat)\n"


def to_tptp(facts: Mapping[str, Term], goal: Term) -> str:
    """In the typed first-order form, which has integers."""
    writer = _TptpWriter()
    lines = [f"tff({name}, axiom, {writer.write(fact)})." for name, fact in facts.items()]
    lines.append(f"tff(goal, conjecture, {writer.write(goal)}).")
    types = []
    for (_, arity, sort), safe in writer.symbols.items():
        inputs = {0: "", 1: "$i > "}.get(arity, f"({' * '.join(['$i'] * arity)}) > ")
        output = {"Bool": "$o", "Int": "$int", "Entity": "$i"}[sort]
        types.append(f"tff({safe}_type, type, {safe}: {inputs}{output}).")
    return "\n".join(types + lines) + "\n"
