"""Knowledge in files: axioms, and VerbOcean."""

import re
from pathlib import Path
from typing import NamedTuple

from denota.core.errors import InputError
from denota.core.text import decode, read_bytes, split_lines
from denota.rte.lexicon.senses import Relation
from denota.rte.lexicon.words import identifier
from denota.rte.prover.first_order import Lowering, base_and_variant
from denota.rte.prover.polarity import literals
from denota.rte.semantics import notation
from denota.rte.semantics.reduction import UnsupportedError
from denota.rte.semantics.terms import COMPARISONS, Term

_VERBOCEAN = re.compile(r"(.+?) \[([a-z-]+)\] (.+?) :: [\d.]+")
# "Similar" verbs need not imply each other, so VerbOcean's commonest relation is left out.
_RELATIONS: dict[str, Relation] = {"stronger-than": "entailment", "opposite-of": "antonym"}


class WrittenAxiom(NamedTuple):
    formula: Term
    predicates: frozenset[str]
    source: str


def parse_axiom(text: str, source: str) -> WrittenAxiom:
    """A formula in the notation of answers. Raises `InputError`."""
    formula = notation.parse(text)
    try:
        lowered = Lowering().axiom(formula)
    except UnsupportedError as error:
        raise InputError(str(error)) from None
    predicates = frozenset(base_and_variant(name)[0] for name, _ in literals(lowered))
    return WrittenAxiom(formula, predicates - {*COMPARISONS}, source)


def read_axioms(path: Path) -> list[WrittenAxiom]:
    """One formula a line. `#` starts a comment."""
    axioms = []
    for number, line in enumerate(split_lines(decode(read_bytes(path))), 1):
        if text := line.partition("#")[0].strip():
            try:
                axioms.append(parse_axiom(text, path.name))
            except InputError as error:
                raise InputError(f"{path.name}, line {number}: {error}") from None
    return axioms


def read_verbocean(path: Path) -> dict[tuple[str, str], Relation]:
    """Lines such as `sprint [stronger-than] run :: 11.2`."""
    lines = map(str.strip, split_lines(decode(read_bytes(path))))
    matches = [match for line in lines if (match := _VERBOCEAN.fullmatch(line))]
    if not matches:
        raise InputError(f'{path.name} has no line like "sprint [stronger-than] run :: 11.2".')
    return {
        (identifier(match[1]), identifier(match[3])): _RELATIONS[match[2]]
        for match in matches
        if match[2] in _RELATIONS
    }
