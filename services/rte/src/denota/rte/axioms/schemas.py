"""The built-in axioms about function words, in which `$name` stands for any of a list."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import product
from pathlib import Path

from denota.rte.prover.marks import FEATURES
from denota.rte.prover.polarity import literals
from denota.rte.semantics import notation
from denota.rte.semantics.terms import COMPARISONS, Const, Term, replace_constants, subterms

GRAMMAR = Path(__file__).with_name("grammar.axioms")
# An axiom may conclude these though no sentence has them, for another axiom to go on from.
_LINKS = frozenset({"Light", "Subj", "Obj", *FEATURES})
STEPS = {
    "Outdoors": {"outdoors_r", "outside_r", "outdoors_a", "outside_a"},
    "Indoors": {"indoors_r", "inside_r", "indoors_a", "inside_a"},
    "Has": {"have_v"},
}
"""Predicates that count as written where one of these is, since a proof may pass through them."""


class Schema:
    def __init__(self, formula: Term, lists: Mapping[str, list[str]]) -> None:
        signs = {pair for pair in literals(formula) if pair[0] not in {*COMPARISONS, *_LINKS}}
        signs |= {("Count", True)} if Const("Count") in subterms(formula) else set()
        self._results = {name for name, affirmed in signs if affirmed}
        self._slots = {name: lists.get(name, [name]) for name, _ in sorted(signs)}
        self.conditions = {
            one for name, affirmed in signs if not affirmed for one in self._slots[name]
        }
        self._instance = cache(
            lambda names: replace_constants(formula, dict(zip(self._slots, names, strict=True)))
        )

    def instances(self, written: Collection[str], implied: Collection[str]) -> Iterator[Term]:
        """Those whose results are written in the problem, and whose conditions are implied."""
        choices = []
        for slot, names in self._slots.items():
            present = written if slot in self._results else implied
            choices.append([name for name in names if name in present])
            if not choices[-1]:
                return
        yield from map(self._instance, product(*choices))


def read_schemas(path: Path) -> list[Schema]:
    lists: dict[str, list[str]] = {}
    schemas = []
    for line in path.read_text().replace("\n  ", " ").splitlines():
        if line.startswith("$"):
            name, _, *members = line.split()
            lists[name] = members
        elif line and not line.startswith("#"):
            schemas.append(Schema(notation.parse(line), lists))
    return schemas
