"""The built-in axioms about function words, in which `$name` stands for any of a list."""

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache
from itertools import product
from pathlib import Path

from denota.rte.prover.marks import FEATURES
from denota.rte.prover.polarity import literals
from denota.rte.semantics import notation
from denota.rte.semantics.terms import (
    COMPARISONS,
    Bind,
    Const,
    Op,
    Term,
    replace_constants,
    subterms,
)

FILES = [Path(__file__).with_name(f"{name}.axioms") for name in ("grammar", "places", "activities")]
# Nearly every problem has these, so they do not tell whether an axiom is of use.
_EVERYWHERE = frozenset({"Subj", "Obj", *FEATURES, *COMPARISONS})
_SUMMARIES = ("Has", "Wears", "Uses")


class Schema:
    """An implication. Each slot in it is a predicate, or the name of a list of them."""

    def __init__(self, formula: Term, lists: Mapping[str, list[str]]) -> None:
        signs = {pair for pair in literals(formula) if pair[0] not in _EVERYWHERE}
        signs |= {("Count", True)} if Const("Count") in subterms(formula) else set()
        self._slots = {name: frozenset(lists.get(name, [name])) for name, _ in sorted(signs)}
        self._if = {name for name, affirmed in signs if not affirmed}
        self._then = {name for name, affirmed in signs if affirmed}
        self._needs = [self._slots[name] for name in self._if]
        self.conditions = frozenset[str]().union(*self._needs)
        self.results = frozenset[str]().union(*(self._slots[name] for name in self._then))
        # A slot that is a condition too has nothing to add.
        self.news = frozenset[str]().union(*(self._slots[name] for name in self._then - self._if))
        # It puts a summary such as Wears into words again, which can start no new chain.
        brings_in = any(type(one) is Bind and one.binder == "exists" for one in subterms(formula))
        forgets_who = self._if == {"Wears"} and "on_a" in self._then
        self.is_final = (brings_in or forgets_who) and not self._if.isdisjoint(_SUMMARIES)
        self._instance = cache(
            lambda names: replace_constants(formula, dict(zip(self._slots, names, strict=True)))
        )

    def applies(self, given: Set[str]) -> bool:
        return not any(map(given.isdisjoint, self._needs))

    def instances(self, given: Set[str], sought: Set[str]) -> Iterator[Term]:
        choices = []
        for slot, names in self._slots.items():
            if slot in self._if:
                names = names & given
            if slot in self._then and len(self._slots[slot]) > 1:
                names = names & sought
            choices.append(sorted(names))
        return map(self._instance, product(*choices))


def useful_instances(schemas: Sequence[Schema], given: Set[str], sought: Set[str]) -> list[Term]:
    """Those on a chain from the given predicates to the sought ones."""
    reached, wanted = {*given}, {*sought}
    usable: dict[Schema, None] = {}
    news = given
    while news:
        touched = (one for one in schemas if not news.isdisjoint(one.conditions))
        usable |= {one: None for one in touched if one.results and one.applies(reached)}
        news = {name for one in usable if not one.is_final for name in one.news} - reached
        reached |= news
    while True:
        useful = [one for one in usable if one.results & (sought if one.is_final else wanted)]
        if not (steps := {name for one in useful for name in one.conditions & reached} - wanted):
            break
        wanted |= steps
    # One with no result denies something, or only hands a role on.
    direct = [one for one in schemas if not one.results and one.applies(given)]
    return [
        *(formula for one in useful for formula in one.instances(reached, wanted)),
        *(formula for one in direct for formula in one.instances(given, wanted)),
    ]


def _directions(term: Term) -> list[Term]:
    """An axiom that ends in `<->` is two."""
    match term:
        case Bind("all", var, body):
            return [Bind("all", var, one) for one in _directions(body)]
        case Op("->", (condition, result)):
            return [Op("->", (condition, one)) for one in _directions(result)]
        case Op("<->", (left, right)):
            return [Op("->", (left, right)), Op("->", (right, left))]
    return [term]


@cache
def built_in_schemas() -> tuple[list[Schema], list[str]]:
    """With the words for which no kind will do. A file may use the lists of those before it."""
    lists: dict[str, list[str]] = {}
    schemas = []
    for line in "".join(map(Path.read_text, FILES)).replace("\n  ", " ").splitlines():
        if line.startswith("$"):
            name, _, *members = line.split()
            lists[name] = [one for member in members for one in lists.get(member, [member])]
        elif line and not line.startswith("#"):
            schemas += [Schema(one, lists) for one in _directions(notation.parse(line))]
    return schemas, lists["$exactly"]
