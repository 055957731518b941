"""What commas set off is claimed outright: "he did not see the church, which is old"."""

from denota.rte.semantics.reduction import substitute
from denota.rte.semantics.terms import (
    TRUE,
    App,
    Bind,
    Const,
    Op,
    Term,
    Var,
    atom,
    conjuncts,
    connect,
    free_variables,
    rebuild,
    subterms,
)

_REMARK = Const("Remark")


def projected(formula: Term) -> Term:
    """The formula without `Remark`, and with each remark outside any operator that it was in."""
    if _REMARK not in subterms(formula):
        return formula
    lifted: dict[Term, None] = {}

    def visit(term: Term, asserted: bool) -> Term:
        if type(term) is App and term.head == _REMARK:
            content = visit(term.args[0], asserted)
            if asserted or free_variables(content):
                return content
            lifted[content] = None
            return TRUE
        if type(term) is App and term.head == Const("Most") and type(term.args[0]) is Bind:
            return share(term.args[0], term.args[1], asserted)
        if type(term) is Bind and term.binder == "exists":
            return Bind("exists", term.var, visit(described(term, asserted), asserted))
        if type(term) is Op and term.op == "&":
            return connect("&", [visit(part, asserted) for part in term.args])
        return rebuild(term, lambda part: visit(part, False))

    def share(kind: Bind, most: Term, asserted: bool) -> Term:
        """Most "boilers, which burn coal" are most boilers, and burn it."""
        remarks, rest = _parted(kind.body)
        said = (visit(substitute(one, kind.var, most), asserted) for one in remarks)
        whole = Bind("lambda", kind.var, visit(connect("&", rest), False))
        return connect("&", [atom("Most", whole, most), *said])

    def described(term: Bind, asserted: bool) -> Term:
        """A remark is no part of the description that tells which thing is meant."""
        remarks, rest = _parted(term.body)
        marks = [atom(name, Var(term.var)) for name in ("The", "Given")]
        end = next((at + 1 for at, part in enumerate(rest) if part in marks), 0)
        if not (remarks and end):
            return term.body
        whole = Bind("exists", term.var, connect("&", [*rest[:end], *remarks]))
        if asserted or free_variables(whole):
            return connect("&", [*rest[:end], *remarks, *rest[end:]])
        lifted[visit(whole, True)] = None
        return connect("&", rest)

    return connect("&", [visit(formula, True), *lifted])


def _parted(formula: Term) -> tuple[list[Term], list[Term]]:
    """Its remarks, and its other conjuncts."""
    parts = conjuncts(formula)
    remarks: list[Term] = [part for part in parts if type(part) is App and part.head == _REMARK]
    return remarks, [part for part in parts if part not in remarks]
