"""Tense, valency and number, which a formula marks only where they differ from the plain case.

An event with no mark is under way now. Other events are `Past`, `WasUnderWay`, `Present` (a habit
or a state) or `Scene` (the simple present of a caption). `Transitive` marks a verb whose sense
needs its object, and `Shifted` one whose object calls for an uncommon sense. A `Dated` event
may have an occasion of its own: "refused to pay" denies only an `Undated` payment, and so allows
"paid later". The place of a `Remote` event may be only its object's: "throws a stone in the river".
A `Done` one is a state that an event led to: "a book written in haste" was written.
An `Untimed` one is in a caption with no tense, which may as well be told in the past.
A `Figurative` one is bodily, but said of something abstract: "swims in debt".
Things may be `Plural`, and then a `Subset` of those that there are. What is owned, or is with
something, in a past clause is `Bygone`: that need not hold now. The first noun of a compound is
not `Actual`: a dog leash does not show that there is a dog.

The prover spells the plain case out as a feature. What is asserted has each feature that no mark
rules out, and what is to be proved needs the ones that its words call for. A feature that nothing
in the problem rules out holds of everything, and is left out.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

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

PAST = ("Past", "WasUnderWay")
_TENSES = (*PAST, "Present", "Scene")
_Ruling = dict[str, tuple[str, ...]]
_OF_EVENTS: _Ruling = {
    "Now": PAST,
    "UnderWay": (*PAST, "Present"),
    "Intransitive": ("Transitive",),
    "Usual": ("Shifted",),
    "Undated": ("Dated",),
    "AtHand": ("Remote",),
    "Literal": ("Figurative",),
    "Objectless": ("Obj",),
    "Agentless": ("Subj",),
}
_OF_THINGS: _Ruling = {
    "Entire": ("Subset",),
    "Single": ("Plural",),
    "Current": ("Bygone",),
    "Actual": ("Compound",),
}
FEATURES = _OF_EVENTS | _OF_THINGS
"""Each with the marks that rule it out. `Entire` and `Undated` are written if needed."""
SILENT = frozenset(
    {
        "Present",
        "Scene",
        "Transitive",
        "Shifted",
        "Dated",
        "Remote",
        "Figurative",
        "Subset",
        "Bygone",
        "Done",
        "Untimed",
    }
)
"""These do nothing but rule a feature out, or keep it from being needed."""
MARKS = frozenset({*_TENSES, *SILENT, *FEATURES, "Plural", "Several", "The", "Given"})


class Marks:
    """Those of one formula, whose variables all have different names."""

    def __init__(self, formula: Term) -> None:
        self._on: dict[Term, set[str]] = defaultdict(set)
        self._events = []
        nouns: set[Term] = set()
        related: set[Term] = set()
        for term in subterms(formula):
            if type(term) is App and type(term.head) is Const and term.args:
                if len(term.args) > 1:
                    related.update(term.args)
                if term.head.name == "Compound":
                    self._on[term.args[-1]].add("Compound")
                elif term.head.name.endswith("_n"):
                    nouns.add(term.args[-1])
                elif term.head.name in MARKS or term.head.name in ("Subj", "Obj"):
                    self._on[term.args[0]].add(term.head.name)
                elif term.head.name.endswith("_v") and len(term.args) == 1:
                    self._events.append(term.args[0])
                    # Axioms conclude a lasting "have", which must not pass for "is having".
                    self._on[term].update(["Present"] * (term.head.name == "have_v"))
        self._unrelated = {one for one in nouns - related if type(one) is Var}

    def written(self) -> set[str]:
        needed = {name for event in self._events for name in self.needed("v", event)}
        return needed.union(["Actual"] * bool(self._unrelated), *self._on.values())

    def given(self, part: str, subject: Term) -> list[str]:
        """The features of a noun's or a verb's argument, where it is asserted."""
        features = {"v": _OF_EVENTS, "n": _OF_THINGS}.get(part, {})
        return [name for name, marks in features.items() if self._on[subject].isdisjoint(marks)]

    def needed(self, part: str, subject: Term) -> list[str]:
        if part == "n":
            return ["Actual"] * (subject in self._unrelated)
        own = self._on[subject]
        unless = {"Now": PAST, "UnderWay": _TENSES, "Intransitive": ("Transitive", "Obj")}
        return [name for name, marks in unless.items() if part == "v" and own.isdisjoint(marks)]


def asks_about_then(formula: Term) -> bool:
    """Whether it says that a state held in the past."""
    marked, events = _marked_and_events(formula, ("Past",))
    return bool(marked - events)


def is_wholly_past(formula: Term) -> bool:
    """Whether it tells of the past alone. One that has "is" as well says `Present(Today)`."""
    past, events = _marked_and_events(formula, (*PAST, "Untimed"))
    return bool(past) and events <= past and atom("Present", Const("Today")) not in _atoms(formula)


def _marked_and_events(formula: Term, marks: Iterable[str]) -> tuple[set[Term], set[Term]]:
    """What has one of these marks, and what a verb is said of."""
    heads, atoms = {*map(Const, marks)}, [one for one in _atoms(formula) if one.args]
    marked = {one.args[0] for one in atoms if one.head in heads}
    return marked, {one.args[0] for one in atoms if _is_a_verb(one)}


def live_features(marks: Iterable[Marks]) -> frozenset[str]:
    """Those that can make a difference to a problem. Axioms may ask for most of them."""
    written = {*FEATURES} - {"Intransitive", "Undated", "Entire", "Actual"}
    # An event that an axiom brings in may have an object, though no sentence has one.
    written = written.union({"Obj"}, *(one.written() for one in marks))
    return frozenset(
        name for name, ruling in FEATURES.items() if name in written and written & {*ruling}
    )


def without_marks(term: Term) -> Term:
    """Only the past is kept, so that descriptions which differ in no more than this are equal."""
    if type(term) is App and type(term.head) is Const:
        name = term.head.name
        if name == "Implied" or (name in MARKS and name not in (*PAST, "The")):
            return TRUE
        if name in ("Then", "Remark"):
            return without_marks(term.args[0])
    term = rebuild(term, without_marks)
    return connect("&", term.args) if type(term) is Op and term.op == "&" else term


def timed(axiom: Term, live: frozenset[str], past: frozenset[str]) -> Term:
    """A first-order axiom for a problem with these features, and these marks of the past.

    An event that it brings in has the tense of the event in its condition, or else every tense.
    """
    asked, brings_in = _outline(axiom)
    if brings_in:
        return _timed(axiom, live, past)
    return axiom if asked <= live else _timed(axiom, live & asked, frozenset())


@lru_cache(maxsize=5000)
def _outline(axiom: Term) -> tuple[frozenset[str], bool]:
    """The features that it asks for, and whether it says that there is something."""
    parts = list(subterms(axiom))
    names = {one.name.rstrip("'") for one in parts if type(one) is Const}
    exists = any(type(one) is Bind and one.binder == "exists" for one in parts)
    return frozenset(names.intersection(FEATURES)), exists


@lru_cache(maxsize=5000)
def _timed(axiom: Term, live: frozenset[str], past: frozenset[str]) -> Term:
    tenses = sorted(past | (live & {"Now", "UnderWay", "Undated"}))

    def visit(term: Term, source: App | None, concluded: bool) -> Term:
        if type(term) is App and type(term.head) is Const:
            name = term.head.name.rstrip("'")
            return TRUE if name in FEATURES and name not in live else term
        if type(term) is Op and term.op == "->":
            condition = visit(term.args[0], None, False)
            source = next(_events(condition), source)
            return Op("->", (condition, visit(term.args[1], source, concluded)))
        if type(term) is Op and term.op == "&":
            parts = [visit(part, source, concluded) for part in term.args]
            return connect("&", parts)
        if type(term) is Bind:
            body = visit(term.body, source, concluded)
            if term.binder == "exists" and concluded:
                body = connect("&", [body, *_features(body, Var(term.var), source, tenses, live)])
            return Bind(term.binder, term.var, body)
        return rebuild(term, lambda part: visit(part, source, False))

    return visit(axiom, None, True)


def _events(formula: Term) -> Iterator[App]:
    """Its atoms whose predicate is a verb, if they can be spoken of outside it."""
    free = set(free_variables(formula))
    return (one for one in filter(_is_a_verb, _atoms(formula)) if free >= {*free_variables(one)})


def _atoms(formula: Term) -> Iterator[App]:
    return (term for term in subterms(formula) if type(term) is App)


def _is_a_verb(term: App) -> bool:
    return type(term.head) is Const and term.head.name.rstrip("'").endswith("_v")


def _features(
    body: Term, new: Var, source: App | None, tenses: Collection[str], live: frozenset[str]
) -> list[Term]:
    def like(model: App, name: str) -> App:
        assert type(model.head) is Const
        return atom(name + "'" * model.head.name.endswith("'"), *model.args)

    verb = next((one for one in _events(body) if one.args[-1:] == (new,)), None)
    if verb is None:
        return [atom(name, new) for name in _OF_THINGS if name in live]
    if any(type(part) is App and part.head in [*map(Const, PAST)] for part in conjuncts(body)):
        tenses = ()
    if atom("Present", new) in conjuncts(body):
        tenses = [name for name in tenses if name != "UnderWay"]
    timing = [
        Op("->", (like(source, name), like(verb, name))) if source else like(verb, name)
        for name in tenses
    ]
    plain = sorted(live & {"Intransitive", "Usual", "AtHand", "Literal"})
    if not any(one.head == Const("Obj") and one.args[0] == new for one in _atoms(body)):
        plain.append("Objectless")
    return [*timing, *(like(verb, name) for name in plain)]
