"""From a sentence's formula to plain first-order logic. `templates.yaml` lists the operators.

A predicate's name may gain a variant: `swim_v'` holds within a hope or a possibility, which is
its first argument. `fake_a#1` stands for the predicate with one particular formula in it, and
`small_a#dog_n` for it with one word.
"""

import re
from itertools import combinations, count
from typing import Literal, NamedTuple

from denota.rte.prover.marks import FEATURES, SILENT, Marks, without_marks
from denota.rte.semantics.notation import show
from denota.rte.semantics.reduction import UnsupportedError, substitute
from denota.rte.semantics.terms import (
    COMPARISONS,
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
    negate,
    rebuild,
    symbol_word,
)

Sign = Literal[1, -1, 0]
"""Whether a part is affirmed or denied by the whole. It is 0 where it is both."""

_VARIANT = re.compile(r"([^#']*)(.*)")
_MARKS = ("The", "Given")
_NUMERIC = ("Count", "Degree")
THEN = Const("then#")
"""The time that a sentence in the past tells of."""


def base_and_variant(name: str) -> tuple[str, str]:
    match = _VARIANT.fullmatch(name)
    assert match
    return match[1], match[2]


def is_number(term: Term) -> bool:
    """In a comparison, a numeral or a function's value is a whole number."""
    return type(term) is App or (
        type(term) is Const and term.name.isascii() and term.name.isdigit()
    )


class Lowered(NamedTuple):
    """A formula, what it presupposes, what its words imply, and what a shared scene would add."""

    formula: Term
    presupposed: list[Term]
    assumed: list[Term]
    scene: list[Term]


class Lowering:
    """The names that the sentences of one problem share."""

    def __init__(self, live: frozenset[str] = frozenset()) -> None:
        self.live = live
        """The features of `marks.py` that are spelled out."""
        self._keys: dict[str, int] = {}
        self.classes: dict[str, Term] = {}
        """For each variant of `Most` and `Many`, what its noun says of the variable `x`."""

    def congruences(self) -> list[Term]:
        """Most children are most kids, if children and kids are the same."""
        x = Var("x")
        axioms: list[Term] = []
        for first, second in combinations(self.classes, 2):
            if base_and_variant(first)[0] == base_and_variant(second)[0]:
                nouns = Op("<->", (self.classes[first], self.classes[second]))
                shares = Op("<->", (atom(first, x), atom(second, x)))
                axioms.append(Op("->", (_closed(nouns), _closed(shares))))
        return axioms

    def key(self, *terms: Term) -> int:
        """One number for terms that differ only in their variables' names."""
        whole = Op("&", terms)
        free = {name: f"f{n}" for n, name in enumerate(free_variables(whole))}
        return self._keys.setdefault(show(rename(whole, free)), len(self._keys) + 1)

    def lower(
        self, formula: Term, definite: tuple[Sign, ...], *, goal: bool = False, held: bool = False
    ) -> Lowered:
        """A sentence that is asserted or, as a `goal`, is to be proved.

        A definite description names its one thing where its sign is in `definite`. With `held`,
        what it says of things was so in the past too: the red car that crashed was red.
        """
        marks = Marks(formula) if self.live else None
        sentence = _Sentence(self, definite, -1 if goal else 1, marks, held)
        lowered = sentence.formula(formula, 1, None)
        lowered = connect("&", [lowered, atom("Past", THEN)]) if held else lowered
        return Lowered(lowered, sentence.presupposed, sentence.assumed, sentence.scene)

    def axiom(self, formula: Term) -> Term:
        """An axiom says nothing of tense but what it writes."""
        return _Sentence(self, (), None, None).formula(formula, 1, None)


def rename(term: Term, free: dict[str, str] | None = None) -> Term:
    """The term with its bound variables numbered in order, and the others as in `free`."""
    numbers = count(1)

    def visit(term: Term, names: dict[str, str]) -> Term:
        if type(term) is Var:
            return Var(names.get(term.name, term.name))
        if type(term) is Bind:
            name = f"x{next(numbers)}"
            return Bind(term.binder, name, visit(term.body, names | {term.var: name}))
        return rebuild(term, lambda part: visit(part, names))

    return visit(term, free or {})


class _Sentence:
    """`giving` is the sign of the parts that a proof may use. An axiom has none."""

    def __init__(
        self,
        shared: Lowering,
        definite: tuple[Sign, ...],
        giving: Sign | None,
        marks: Marks | None,
        held: bool = False,
    ) -> None:
        self._shared, self._definite, self._giving, self._marks = shared, definite, giving, marks
        self._held = held
        self._times = count(1)
        self.presupposed: list[Term] = []
        self.assumed: list[Term] = []
        self.scene: list[Term] = []
        self._asserted = True

    def formula(self, term: Term, sign: Sign, world: Term | None) -> Term:
        if type(term) is App:
            return self._atom(term, sign, world)
        if type(term) is Bind and term.binder == "exists":
            return self._exists(term, sign, world)
        if type(term) is Bind and term.binder == "all":
            return _bound("all", term.var, self._embedded(term.body, sign, world))
        if type(term) is Const:
            return self._atom(App(term, ()), sign, world)
        if type(term) is not Op:
            raise UnsupportedError("Its parts do not combine into a statement.")
        opposite: Sign = -1 if sign == 1 else 1 if sign else 0
        match term.op, term.args:
            case "&", parts:
                return connect("&", [self.formula(part, sign, world) for part in parts])
            case "|", parts:
                return connect("|", [self._embedded(part, sign, world) for part in parts])
            case "-", (part,):
                return negate(self._embedded(part, opposite, world))
            case "->", (condition, result):
                condition = self._embedded(condition, opposite, world)
                known = len(self.presupposed)
                result = self._embedded(result, sign, world)
                if not free_variables(condition):
                    # "If Mary left, John knows that she did" does not take it that she left.
                    self.presupposed[known:] = [
                        Op("->", (condition, one)) for one in self.presupposed[known:]
                    ]
                return TRUE if result == TRUE else Op("->", (condition, result))
            case "<->", parts:
                return Op("<->", tuple(self._embedded(part, 0, world) for part in parts))
        return self._comparison(term, world)

    def _embedded(self, term: Term, sign: Sign, world: Term | None) -> Term:
        asserted, self._asserted = self._asserted, False
        lowered = self.formula(term, sign, world)
        self._asserted = asserted
        return lowered

    def _exists(self, term: Bind, sign: Sign, world: Term | None) -> Term:
        var, body = Var(term.var), term.body
        parts = conjuncts(body)
        if said := next(filter(None, (_pronoun(part, var) for part in parts)), None):
            rest = [part for part in parts if not _pronoun(part, var)]
            asserted = self._giving == sign == 1 and self._asserted
            rest += [Op("=", (var, said))] * (asserted and atom("The", var) in rest)
            lowered = self._exists(Bind("exists", term.var, connect("&", rest)), sign, world)
            if asserted and type(lowered) is Bind and lowered.var == term.var:
                return substitute(lowered.body, term.var, said)
            return lowered
        marks = [atom(mark, var) for mark in _MARKS]
        at = next((at for at, part in enumerate(parts) if part in marks), None)
        if at is None:
            return _bound("exists", term.var, self.formula(body, sign, world))
        written = connect("&", parts[:at])
        description = self.formula(written, sign, world)
        rest = [self.formula(part, sign, world) for part in parts[at + 1 :]]
        denials = connect("&", [part for part in rest if type(part) is Op and part.op == "-"])
        if self._asserted and denials != TRUE:
            # What the description only implies is not asked of the things that it covers.
            stated = self.formula(without_marks(written), sign, world)
            self.scene.append(_closed(Op("->", (without_marks(stated), denials))))
        whole = connect("&", [description, *rest])
        if (
            parts[at] == marks[0]
            and sign in self._definite
            and free_variables(written) == [var.name]
        ):
            return substitute(
                whole, term.var, Const(f"the#{self._shared.key(without_marks(written))}")
            )
        return _bound("exists", term.var, whole)

    def _atom(self, term: App, sign: Sign, world: Term | None) -> Term:
        if type(term.head) is not Const:
            raise UnsupportedError("Its parts do not combine into a statement.")
        match term.head.name, term.args:
            case "Within", (Var() as inner, content):
                return self._within(inner, content, sign, world)
            case "Then", (content,):
                return self._then(content, sign, world)
            case "Remark", (content,):
                return self.formula(content, sign, world)
            case ("Presuppose" | "Assume") as kind, (content,):
                if world is None and not free_variables(content):
                    lifted = self.presupposed if kind == "Presuppose" else self.assumed
                    giving, self._giving = self._giving, 1
                    lifted.append(self._embedded(content, 1, None))
                    self._giving = giving
                return TRUE
            case "The" | "Given", (_,):
                return TRUE
            case "Most" | "Many", (Bind("lambda", var, body) as kind_of, _) if world is None:
                share = self._application(term, None)
                if not free_variables(kind_of):
                    noun = _Sentence(self._shared, (), 1, None).formula(body, 0, None)
                    self._shared.classes[show(share.head)] = rename(noun, {var: "x"})
                return share
            case "Implied", (App(Const("Plural")) as content,) if self._giving == sign == 1:
                return self.formula(content, sign, world)
            case "Implied", (content,):
                return self._embedded(content, sign, world) if self._giving == sign == 1 else TRUE
            case "Plural", (_,) if self._giving is not None:
                # "No dogs" denies a single dog too, and "every boy has toys" gives no boy two.
                if sign != 1 or not (self._giving == 1 or self._asserted):
                    return TRUE
                names = (
                    ("Plural", "Several") if self._giving == 1 and self._asserted else ("Plural",)
                )
                return connect("&", [self._application(atom(n, *term.args), world) for n in names])
            case "Bygone", (_,) if self._giving in (None, sign):
                pass
            case "Done", (event,) if self._giving == sign:
                return self._application(atom("Past", event), world)
            case "Untimed", (event,) if self._giving == sign == 1 and "Now" in self._shared.live:
                return self._application(atom("WasUnderWay", event), world)
            case name, (_,) if name in SILENT or (
                name in FEATURES and name not in self._shared.live
            ):
                return TRUE
        worlds = (world, THEN) if self._held and self._asserted else (world,)
        atoms = self._featured(term, sign)
        return connect("&", [self._application(one, at) for at in worlds for one in atoms])

    def _then(self, content: Term, sign: Sign, world: Term | None) -> Term:
        """The sick girl who recovered was sick. If she is to be found, one who is sick will do."""
        needed = sign == -(self._giving or 1)
        if world is not None or not sign:
            return self.formula(content, sign, world)
        time = Var(f"t{next(self._times)}")
        held = connect("&", [atom("Past", time), self._embedded(content, sign, time)])
        ways = [Bind("exists", time.name, held), *[self._embedded(content, sign, None)] * needed]
        return connect("|", ways)

    def _within(self, inner: Var, content: Term, sign: Sign, world: Term | None) -> Term:
        """What is sought or spoken of need not exist, but one that does will do."""
        if self._giving is None or inner.name not in free_variables(content):
            return self._embedded(content, sign, inner)
        if type(content) is App and all(map(_is_individual, content.args)):
            return self.formula(content, sign, world)
        worlds = (inner, world) if sign == -self._giving else (inner,)
        return connect("|", [self._embedded(content, sign, one) for one in worlds])

    def _featured(self, term: App, sign: Sign) -> list[App]:
        """A noun or a verb, with the features that it gives or needs."""
        assert type(term.head) is Const
        if not (
            self._marks and sign and len(term.args) == 1 and (word := symbol_word(term.head.name))
        ):
            return [term]
        features = self._marks.given if sign == self._giving else self._marks.needed
        names = (name for name in features(word[1], *term.args) if name in self._shared.live)
        return [term, *(atom(name, *term.args) for name in names)]

    def _application(self, term: App, world: Term | None) -> App:
        if type(term.head) is not Const:
            raise UnsupportedError("Its parts do not combine into a statement.")
        name, args = term.head.name, term.args
        if name == "Degree" and args and type(adjective := _shortened(args[0])) is Const:
            name, args = f"Degree#{adjective.name}", args[1:]
        if opaque := tuple(
            _shortened(without_marks(arg)) for arg in args if not _is_individual(arg)
        ):
            word = opaque[0].name if len(opaque) == 1 and type(opaque[0]) is Const else None
            name += f"#{word or self._shared.key(*opaque)}"
            inside = tuple(map(Var, free_variables(Op("&", opaque))))
            args = (*filter(_is_individual, args), *inside)
        if world is None or name == "Count":
            return App(Const(name), args)
        return App(Const(f"{name}'"), (world, *args))

    def _comparison(self, term: Op, world: Term | None) -> Term:
        assert term.op in COMPARISONS
        left, right = term.args
        if term.op == "=" and not any(map(_is_measure, term.args)):
            # ccg2lambda writes a role as a function: Subj(e) = x.
            for role, filler in ((left, right), (right, left)):
                if type(role) is App:
                    return self._application(App(role.head, (*role.args, filler)), world)
            same = self._application(atom("Same", left, right), world)
            if self._held and self._asserted and not any(map(is_number, term.args)):
                return connect("&", [term, self._application(same, THEN)])
            return (
                term if same.head == Const("Same") and not any(map(is_number, term.args)) else same
            )
        return Op(term.op, tuple(self._number(side, world) for side in term.args))

    def _number(self, term: Term, world: Term | None) -> Term:
        if type(term) is App:
            return self._application(term, world)
        return term if is_number(term) else self._application(atom("Value", term), None)


def _pronoun(part: Term, thing: Var) -> Const | None:
    """The "he" of `Implied(x = he)`."""
    match part:
        case App(Const("Implied"), (Op("=", (first, Const() as pronoun)),)) if first == thing:
            return pronoun
    return None


def _is_individual(term: Term) -> bool:
    """A word's predicate, such as `dog_n`, is not."""
    return type(term) is Var or (
        type(term) is Const and not (symbol_word(term.name) or ("", ""))[1]
    )


def _is_measure(term: Term) -> bool:
    return type(term) is App and type(term.head) is Const and term.head.name in _NUMERIC


def _bound(binder: Literal["exists", "all"], var: str, body: Term) -> Term:
    return TRUE if body == TRUE else Bind(binder, var, body)


def _shortened(term: Term) -> Term:
    r"""`\x.dog(x)` is `dog`."""
    match term:
        case Bind("lambda", var, App(Const() as predicate, (Var(argument),))) if var == argument:
            return predicate
    return term


def _closed(term: Term) -> Term:
    for name in reversed(free_variables(term)):
        term = Bind("all", name, term)
    return term
