"""The axioms that bear on one problem, made on demand from the words in it."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import lru_cache, partial
from itertools import permutations, product
from typing import NamedTuple, Self

from denota.rte.answer import Axiom
from denota.rte.axioms.files import WrittenAxiom
from denota.rte.axioms.schemas import GRAMMAR, read_schemas, useful_instances
from denota.rte.lexicon import senses
from denota.rte.lexicon.kinds import is_personal_name, place_named, topics
from denota.rte.lexicon.senses import Relation
from denota.rte.lexicon.wordnet import ACT, COMMUNICATION, EVENT, PERSON, wordnet
from denota.rte.lexicon.words import word_set
from denota.rte.prover.first_order import Lowering, base_and_variant
from denota.rte.prover.marks import PAST, timed
from denota.rte.prover.polarity import literals
from denota.rte.semantics import notation
from denota.rte.semantics.terms import (
    App,
    Bind,
    Const,
    Term,
    Var,
    atom,
    replace_constants,
    subterms,
    symbol_word,
)

_PERSONS = word_set("i you he she we")
_NO_NAMES = word_set("it they this that these those there itself")


class Fact(NamedTuple):
    formula: Term
    source: str
    relation: str = ""
    words: tuple[str, ...] = ()
    written: Term | None = None

    def explained(self) -> Axiom:
        text = notation.show(self.written or self.formula)
        words = tuple(word.replace("_", " ") for word in self.words)
        return Axiom(formula=text, source=self.source, relation=self.relation, words=words)


class _Predicate(NamedTuple):
    name: str
    arity: int
    lemma: str
    part: str
    variant: str


class Knowledge:
    def __init__(
        self,
        own: Sequence[WrittenAxiom] = (),
        verbocean: Mapping[tuple[str, str], Relation] | None = None,
    ) -> None:
        self._grammar = read_schemas(GRAMMAR)
        names = sorted({name for schema in self._grammar for name in schema.conditions})
        self._kinds: dict[str, dict[str, _Predicate]] = {}
        for kind in filter(None, (_word(name, 1) for name in names)):
            if kind.part != "p":
                self._kinds.setdefault(kind.part, {})[kind.lemma] = kind
        self._kinds_of = lru_cache(maxsize=10_000)(self._find_kinds)
        self._predicates = {n for one in self._grammar for n in one.conditions | one.results}
        self._instances = lru_cache(maxsize=1000)(partial(useful_instances, self._grammar))
        self._own = own
        self._verbocean = verbocean or {}

    def extended(self, axioms: Sequence[WrittenAxiom]) -> Self:
        """The same knowledge, as if a file had these axioms too."""
        more = copy(self)
        more._own = (*self._own, *axioms)
        return more

    def axioms(self, sentences: Sequence[Term], lowering: Lowering) -> list[Fact]:
        """For the formulas that `lowering` made, the hypothesis last. The order is fixed."""
        facts = list(self._own_facts(sentences, lowering))
        vocabularies = [_symbols(formula) for formula in (*sentences, *(a.formula for a in facts))]
        symbols = {name: arity for one in vocabularies for name, arity in one.items()}
        words = [word for item in symbols.items() if (word := _word(*item))]
        for first, second in permutations(words, 2):
            if first.arity == second.arity and "p" not in (first.part, second.part):
                facts += self._between(first, second, vocabularies)
        facts += (*_compounds(words), *_terms(words), *_traits(words))
        derived = [fact.formula for fact in facts if fact.relation == "derivation"]
        written = {*symbols}.union(*map(_cached_symbols, derived))
        # No proof has to arrive at a preposition that only the premises affirm.
        needed = {n for one in sentences[:-1] for n, affirmed in literals(one) if not affirmed}
        needed = needed.union(*vocabularies[len(sentences) - 1 :], *map(_cached_symbols, derived))
        sought = {name for name in written if name in needed or not name.endswith("_p")}
        facts += self._grammar_axioms(written, sought, words)
        for name, arity in symbols.items():
            if name.startswith("Degree#") and arity == 1:
                facts += _scale(name, words, symbols)
            elif arity == -1:
                facts += _about_name(name, words)
                if "Single" in symbols and name.isalpha() and name not in ("they", "we"):
                    facts.append(Fact(_formula("Single(A)", name), "grammar"))
        if "Count" in symbols:
            facts.append(Fact(_formula("all x.(Count(x) > 0)"), "grammar"))
        stated = {name.rstrip("'") for one in vocabularies[: len(sentences) - 1] for name in one}
        past = frozenset(stated.intersection(PAST))
        return [fact._replace(formula=timed(fact.formula, lowering.live, past)) for fact in facts]

    def _own_facts(self, sentences: Sequence[Term], lowering: Lowering) -> Iterator[Fact]:
        """An axiom also holds within what is past, hoped or possible."""
        embedded = (n for one in sentences if self._own for n in _symbols(one) if n.endswith("'"))
        within = {base_and_variant(name)[0] for name in embedded}
        for axiom in self._own_axioms(sentences):
            formulas = [axiom.formula]
            if any(symbol_word(name) for name in within & axiom.predicates):
                formulas.append(Bind("all", "w_", atom("Within", Var("w_"), axiom.formula)))
            for formula in formulas:
                yield Fact(lowering.axiom(formula), axiom.source, written=axiom.formula)

    def _grammar_axioms(
        self, written: set[str], sought: set[str], words: Sequence[_Predicate]
    ) -> list[Fact]:
        """An axiom about clothing applies where there is a hat, and brings that link with it."""
        members = [(word, kind) for word in words for kind in self._kinds_of(word)]
        given = written | {kind.name for _, kind in members}
        formulas = self._instances(*(frozenset(one & self._predicates) for one in (given, sought)))
        used = {name for formula in formulas for name in _cached_symbols(formula)} - written
        # The rest of such an axiom tells which sense is meant: one eats from a bowl that is a dish.
        links = [
            Fact(
                _formula("all x.(A(x) -> B(x))", word.name, kind.name),
                "wordnet",
                "hypernym",
                (word.lemma, kind.lemma),
            )
            for word, kind in members
            if kind.name in used
        ]
        return [Fact(formula, "grammar", "default") for formula in formulas] + links

    def _find_kinds(self, word: _Predicate) -> list[_Predicate]:
        if word.variant or word.arity != 1 or word.part not in self._kinds:
            return []
        kinds = self._kinds[word.part]
        return [kinds[lemma] for lemma in senses.kinds_among(word.lemma, word.part, tuple(kinds))]

    def _own_axioms(self, sentences: Sequence[Term]) -> list[WrittenAxiom]:
        """Those that a chain of shared or related words connects to the problem."""
        chosen: list[WrittenAxiom] = []
        symbols = (name for formula in sentences if self._own for name in _symbols(formula))
        names = {base_and_variant(name)[0] for name in symbols}
        while True:
            words = {word for name in names if (word := symbol_word(name))}
            new = [
                axiom
                for axiom in self._own
                if axiom not in chosen and _touches(axiom, names, words)
            ]
            if not new:
                return chosen
            chosen += new
            names.update(*(axiom.predicates for axiom in new))

    def _between(
        self, first: _Predicate, second: _Predicate, vocabularies: Sequence[Mapping[str, int]]
    ) -> Iterator[Fact]:
        if first.variant != second.variant and not _alike(first.variant, second.variant):
            return
        pair, source = (first.lemma, second.lemma), "wordnet"
        relation = "synonym" if first[2:4] == second[2:4] else _link(first, second)
        if not relation and {first.part, second.part} <= {"v", ""}:
            relation, source = self._verbocean.get(pair), "verbocean"
        if not relation:
            return
        xs = [f"x{n}" for n in range(first.arity)] if first.arity > 1 else ["x"]
        a, b = (f"{letter}({', '.join(xs)})" for letter in "AB")
        if relation == "derivation":
            text = _derivation(first, second)
        elif relation == "antonym":
            # A dog can be black and white, so a sentence that has both words overrules this.
            together = any(first.name in one and second.name in one for one in vocabularies)
            text = "" if together or first > second else f"all {' '.join(xs)}.({a} -> -{b})"
        else:
            usual = first.part == "v" and not first.variant and first.arity == 1
            text = f"all {' '.join(xs)}.({a}{' & Usual(x)' * usual} -> {b})"
        if text:
            yield Fact(_formula(text, first.name, second.name), source, relation, pair)


def _symbols(formula: Term) -> dict[str, int]:
    """Each predicate's number of arguments, and -1 for each name."""
    symbols: dict[str, int] = {}
    for term in subterms(formula):
        if type(term) is App and type(term.head) is Const:
            symbols[term.head.name] = len(term.args)
        elif type(term) is Const:
            symbols.setdefault(term.name, -1)
    return symbols


_cached_symbols = lru_cache(maxsize=5000)(_symbols)


@lru_cache(maxsize=10_000)
def _word(name: str, arity: int) -> _Predicate | None:
    base, variant = base_and_variant(name)
    word = symbol_word(base)
    return _Predicate(name, arity, *word, variant) if word and arity > 0 else None


def _alike(first: str, second: str) -> bool:
    """Whether two variants are for synonyms: what is big for a rock is big for a stone."""
    one, other = (symbol_word(variant.removeprefix("#")) for variant in (first, second))
    if not one or not other:
        return False
    return senses.link(*one, *other) == senses.link(*other, *one) == "synonym"


def _link(first: _Predicate, second: _Predicate) -> Relation | None:
    if first.part and second.part:
        return senses.link(first.lemma, first.part, second.lemma, second.part)
    links = (senses.link(first.lemma, part, second.lemma, part) for part in senses.PARTS)
    return next(filter(None, links), None)


def _touches(axiom: WrittenAxiom, names: set[str], words: set[tuple[str, str]]) -> bool:
    own = [word for name in axiom.predicates if (word := symbol_word(name))]
    if not own:
        return not axiom.predicates or bool(axiom.predicates & names)
    return any(a == b or (a[1] == b[1] and senses.link(*a, *b)) for a in words for b in own)


def _derivation(first: _Predicate, second: _Predicate) -> str:
    """WordNet does not say what a derived word means, so only clear patterns give an axiom."""
    if first.variant or first.arity != 1:
        return ""
    match first.part + second.part:
        case "vn" if second.lemma.endswith(("er", "or")) and PERSON in topics(second.lemma):
            return "all e x.(A(e) & Subj(e, x) & UnderWay(e) -> B(x))"
        case "vn" if _is_a_ride(first.lemma, second.lemma):
            return "all e.(A(e) -> ride_v(e) & exists y.(B(y) & Obj(e, y)))"
        case "nv" if _is_a_ride(second.lemma, first.lemma):
            return "all e y.(A(y) & Obj(e, y) & ride_v(e) -> B(e))"
        case "nv" if topics(first.lemma) & {ACT, COMMUNICATION, EVENT}:
            return "all e y.(A(y) & Obj(e, y) & Light(e) -> B(e) & Intransitive(e))"
        case "an" if first.lemma == f"{second.lemma}less":
            return "all x.(A(x) <-> -exists y.(B(y) & with_p(x, y)))"
        case "na" if second.lemma.endswith("less"):
            return ""
        case "na" if second.lemma.startswith(first.lemma[:-1]):
            return "all x y.(A(y) & Compound(x, y) -> B(x))"
        case "an" if first.lemma.startswith(second.lemma[:-1]):
            return "all x.(A(x) -> exists y.(B(y) & Compound(x, y)))"
    return ""


def _is_a_ride(verb: str, noun: str) -> bool:
    """To bike is to ride a bike."""
    return senses.is_kind_of(noun, "vehicle") and senses.link(verb, "v", "ride", "v") == "hypernym"


def _compounds(words: Sequence[_Predicate]) -> Iterator[Fact]:
    """A hardware warehouse store is a hardware store, though only one is a single predicate."""
    nouns = {word.lemma: word.name for word in words if word.part == "n" and not word.variant}
    for lemma, name in nouns.items():
        first, _, noun = lemma.rpartition("_")
        if first in nouns and noun in nouns and senses.link(lemma, "n", noun, "n"):
            text = "all x y.(B(x) & Compound(x, y) & C(y) -> A(x))"
            formula = _formula(text, name, nouns[noun], nouns[first])
            yield Fact(formula, "wordnet", "derivation", (noun, lemma))


def _terms(words: Sequence[_Predicate]) -> Iterator[Fact]:
    """A drum is a musical instrument, which is two predicates here and one word in WordNet."""
    plain = [word for word in words if word.arity == 1 and not word.variant]
    nouns, adjectives = ([word for word in plain if word.part == part] for part in "na")
    for adjective, noun in product(adjectives, nouns):
        term = f"{adjective.lemma}_{noun.lemma}"
        for member in nouns if wordnet().senses(term, "n") else ():
            if member != noun and senses.link(member.lemma, "n", term, "n") == "hypernym":
                names = member.name, adjective.name, noun.name
                formula = _formula("all x.(A(x) -> B(x) & C(x))", *names)
                yield Fact(formula, "wordnet", "hypernym", (member.lemma, term))


def _traits(words: Sequence[_Predicate]) -> Iterator[Fact]:
    """Who is gray-haired is with gray hair."""
    names = {(word.lemma, word.part): word.name for word in words if word.arity == 1}
    for (lemma, part), name in names.items():
        first, _, last = lemma.rpartition("_")
        stems = {last.removesuffix("ed"), last.removesuffix("d")} - {last}
        for noun in sorted(stems) if part == "a" and (first, "a") in names else ():
            if (noun, "n") in names:
                formula = _formula(
                    "all x.(A(x) <-> exists y.(B(y) & C(y) & with_p(x, y)))",
                    name, names[noun, "n"], names[first, "a"],
                )  # fmt: skip
                yield Fact(formula, "grammar", "derivation", (lemma, noun))


def _scale(degree: str, words: Sequence[_Predicate], symbols: Mapping[str, int]) -> Iterator[Fact]:
    """Who is taller than someone tall is tall, and the other is the shorter."""
    adjective = symbol_word(degree.removeprefix("Degree#"))
    if not adjective:
        return
    for word in words:
        same = (word.lemma, word.part) == adjective
        if word.arity == 1 and (
            same or senses.link(*adjective, word.lemma, word.part or "a") == "antonym"
        ):
            text = f"all x y.(A(x) & B(y) {'>=' if same else '<='} B(x) -> A(y))"
            yield Fact(_formula(text, word.name, degree), "grammar", "scale", (word.lemma,))
    for name in symbols:
        other = symbol_word(name.removeprefix("Degree#")) if name.startswith("Degree#") else None
        if other and name > degree and _are_opposite_scales(adjective[0], other[0]):
            formula = _formula("all x y.(A(x) > A(y) <-> B(x) < B(y))", degree, name)
            yield Fact(formula, "wordnet", "antonym", (adjective[0], other[0]))


def _are_opposite_scales(first: str, second: str) -> bool:
    """A scale's lemma has its limits after its adjective: `tall_in_2010`."""
    (one, _, limits), (other, _, others) = first.partition("_"), second.partition("_")
    return limits == others and senses.link(one, "a", other, "a") == "antonym"


def _about_name(name: str, words: Sequence[_Predicate]) -> Iterator[Fact]:
    """Paris is a city and Anna a person. Of Microsoft, which WordNet lacks, nothing is known."""
    if not name[0].isalpha() or "#" in name or name in _NO_NAMES:
        return
    place = None if name in _PERSONS else place_named(name)
    kinds = {} if place is None else wordnet().above(place)
    for word in words:
        if word.part != "n" or word.variant:
            continue
        if kinds.keys() & senses.meanings(word.lemma, "n").likely:
            yield Fact(_formula("A(B)", word.name, name), "wordnet", "instance", (name, word.lemma))
        elif word.lemma == "person" and (name in _PERSONS or is_personal_name(name)):
            yield Fact(_formula("A(B)", word.name, name), "grammar", "name", (name, word.lemma))


@lru_cache(maxsize=10_000)
def _formula(text: str, *symbols: str) -> Term:
    """The formula with these symbols for A, B and C."""
    return replace_constants(notation.parse(text), dict(zip("ABC", symbols, strict=False)))
