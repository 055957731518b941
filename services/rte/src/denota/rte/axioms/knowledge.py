"""The axioms that bear on one problem, made on demand from the words in it."""

from collections.abc import Iterator, Mapping, Sequence, Set
from copy import copy
from functools import lru_cache, partial
from itertools import permutations
from typing import Self

from denota.rte.axioms import slips, sorts, sports, wordforms
from denota.rte.axioms.fact import Fact, Predicate, instance, predicate
from denota.rte.axioms.files import WrittenAxiom
from denota.rte.axioms.schemas import built_in_schemas, useful_instances
from denota.rte.lexicon import senses
from denota.rte.lexicon.kinds import is_animal, is_personal_name, place_named
from denota.rte.lexicon.morphology import analyses
from denota.rte.lexicon.senses import Relation
from denota.rte.lexicon.wordnet import wordnet
from denota.rte.lexicon.words import word_set
from denota.rte.prover.first_order import Lowering, base_and_variant
from denota.rte.prover.marks import PAST, timed
from denota.rte.prover.polarity import literals
from denota.rte.semantics.terms import (
    App,
    Bind,
    Const,
    Term,
    Var,
    atom,
    rebuild,
    subterms,
    symbol_word,
)

_PERSONS = word_set("i you he she we")
_NO_NAMES = word_set("it they this that these those there itself")


class Knowledge:
    def __init__(
        self,
        own: Sequence[WrittenAxiom] = (),
        verbocean: Mapping[tuple[str, str], Relation] | None = None,
    ) -> None:
        self._grammar, exact = built_in_schemas()
        names = sorted({name for schema in self._grammar for name in schema.conditions} - {*exact})
        self._kinds: dict[str, dict[str, Predicate]] = {}
        for kind in filter(None, (predicate(name, 1) for name in names)):
            if kind.part != "p":
                self._kinds.setdefault(kind.part, {})[kind.lemma] = kind
        results = sorted({name for schema in self._grammar for name in schema.news})
        self._results = [one for name in results if (one := predicate(name, 1)) and one.part != "p"]
        self._ways_to = lru_cache(maxsize=10_000)(self._find_ways)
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
        words = [word for item in symbols.items() if (word := predicate(*item))]
        for first, second in permutations(words, 2):
            if first.arity == second.arity and "p" not in (first.part, second.part):
                facts += self._between(first, second, vocabularies)
        for source in (wordforms, sports, sorts, slips):
            facts += source.facts(words)
        derived = [fact.formula for fact in facts if fact.relation == "derivation"]
        written = {*symbols}.union(*map(_cached_symbols, derived))
        # No proof has to arrive at a preposition that only the premises affirm.
        needed = {n for one in sentences[:-1] for n, affirmed in literals(one) if not affirmed}
        needed = needed.union(*vocabularies[len(sentences) - 1 :], *map(_cached_symbols, derived))
        sought = {name for name in written if name in needed or not name.endswith("_p")}
        facts += self._grammar_axioms(written, sought, needed, words)
        for name, arity in symbols.items():
            if name.startswith("Degree#") and arity == 1:
                facts += _scale(name, words, symbols)
            elif arity == -1:
                if name not in _PERSONS or not _is_an_animal(name, sentences[:-1]):
                    facts += (*_about_name(name, words), *_surname(name, symbols))
                facts += _features(name, symbols, sentences[:-1])
        if "Count" in symbols:
            facts.append(Fact(instance("all x.(Count(x) > 0)"), "grammar"))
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
            if any(name.endswith("_a") for name in within & axiom.predicates):
                formulas.append(_at_the_time(axiom.formula))
            for formula in dict.fromkeys(formulas):
                yield Fact(lowering.axiom(formula), axiom.source, written=axiom.formula)

    def _grammar_axioms(
        self, written: set[str], sought: set[str], goals: Set[str], words: Sequence[Predicate]
    ) -> list[Fact]:
        """An axiom about clothing applies where there is a hat, and brings that link with it."""
        members = [(word, kind) for word in words for kind in self._kinds_of(word)]
        given = written | {kind.name for _, kind in members}
        # One that concludes "photograph" serves where a photo is sought.
        ways = [(way, word) for word in words if word.name in goals for way in self._ways_to(word)]
        sought = sought | {way.name for way, _ in ways}
        formulas = self._instances(*(frozenset(one & self._predicates) for one in (given, sought)))
        used = {name for formula in formulas for name in _cached_symbols(formula)} - written
        # The rest of such an axiom tells which sense is meant: one eats from a bowl that is a dish.
        links = [
            Fact(
                instance("all x.(A(x) -> B(x))", word.name, kind.name),
                "wordnet",
                "hypernym",
                (word.lemma, kind.lemma),
            )
            for word, kind in (*members, *ways)
            if used & {word.name, kind.name}
        ]
        return [Fact(formula, "grammar", "default") for formula in formulas] + links

    def _find_kinds(self, word: Predicate) -> list[Predicate]:
        if word.variant or word.arity != 1 or word.part not in self._kinds:
            return []
        kinds = self._kinds[word.part]
        return [kinds[lemma] for lemma in senses.kinds_among(word.lemma, word.part, tuple(kinds))]

    def _find_ways(self, word: Predicate) -> list[Predicate]:
        """The conclusions of the built-in axioms that imply the word."""
        if word.variant or word.arity != 1:
            return []
        alike = (one for one in self._results if one.part == word.part and one != word)
        close = (one for one in alike if one.part == "v" or _is_a_synonym(one, word))
        return [one for one in close if senses.is_mostly(one.lemma, word.lemma, word.part)]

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
        self, first: Predicate, second: Predicate, vocabularies: Sequence[Mapping[str, int]]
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
            text = wordforms.derivation(first, second)
        elif relation == "antonym":
            # A dog can be black and white, so a sentence that has both words overrules this.
            together = any(first.name in one and second.name in one for one in vocabularies)
            text = "" if together or first > second else f"all {' '.join(xs)}.({a} -> -{b})"
        else:
            usual = first.part == "v" and not first.variant and first.arity == 1
            text = f"all {' '.join(xs)}.({a}{' & Usual(x)' * usual} -> {b})"
        if text:
            yield Fact(instance(text, first.name, second.name), source, relation, pair)


def _at_the_time(term: Term) -> Term:
    """The axiom for adjectives that describe things in the past, as in "a rich man left"."""
    if type(term) is not App:
        return rebuild(term, _at_the_time)
    return (
        atom("Then", term) if type(term.head) is Const and term.head.name.endswith("_a") else term
    )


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


def _alike(first: str, second: str) -> bool:
    """Whether two variants are for synonyms: what is big for a rock is big for a stone."""
    one, other = (symbol_word(variant.removeprefix("#")) for variant in (first, second))
    if not one or not other:
        return False
    return senses.link(*one, *other) == senses.link(*other, *one) == "synonym"


def _link(first: Predicate, second: Predicate) -> Relation | None:
    if first.part and second.part:
        return senses.link(first.lemma, first.part, second.lemma, second.part)
    links = (senses.link(first.lemma, part, second.lemma, part) for part in senses.PARTS)
    return next(filter(None, links), None)


def _is_a_synonym(first: Predicate, second: Predicate) -> bool:
    """Most pairs share no sense, which is far quicker to see than how they are linked."""
    own, other = (senses.meanings(one.lemma, one.part) for one in (first, second))
    return not own.likely.isdisjoint(other.possible) and _link(first, second) == "synonym"


def _touches(axiom: WrittenAxiom, names: set[str], words: set[tuple[str, str]]) -> bool:
    own = [word for name in axiom.predicates if (word := symbol_word(name))]
    if not own:
        return not axiom.predicates or bool(axiom.predicates & names)
    return any(a == b or (a[1] == b[1] and senses.link(*a, *b)) for a in words for b in own)


def _scale(degree: str, words: Sequence[Predicate], symbols: Mapping[str, int]) -> Iterator[Fact]:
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
            yield Fact(instance(text, word.name, degree), "grammar", "scale", (word.lemma,))
    for name in symbols:
        other = symbol_word(name.removeprefix("Degree#")) if name.startswith("Degree#") else None
        if other and name > degree and _are_opposite_scales(adjective[0], other[0]):
            formula = instance("all x y.(A(x) > A(y) <-> B(x) < B(y))", degree, name)
            yield Fact(formula, "wordnet", "antonym", (adjective[0], other[0]))


def _are_opposite_scales(first: str, second: str) -> bool:
    """A scale's lemma has its limits after its adjective: `tall_in_2010`."""
    (one, _, limits), (other, _, others) = first.partition("_"), second.partition("_")
    return limits == others and senses.link(one, "a", other, "a") == "antonym"


def _surname(name: str, symbols: Mapping[str, int]) -> Iterator[Fact]:
    """Saunders is Don Saunders and the Bank the Bank of Japan, unless there is another."""
    bearers = [one for one, arity in symbols.items() if arity == -1 and one.endswith(f"_{name}")]
    surname = is_personal_name(name) or not analyses(name)
    if not (len(bearers) == 1 and surname and is_personal_name(bearers[0])):
        starts = tuple(f"{name}_{link}_" for link in ("of", "on", "for"))
        bearers = [one for one, arity in symbols.items() if arity == -1 and one.startswith(starts)]
    if len(bearers) == 1 and name[0].isalpha():
        yield Fact(instance("A = B", name, bearers[0]), "grammar", "name", (name, bearers[0]))


def _features(name: str, symbols: Mapping[str, int], premises: Sequence[Term]) -> Iterator[Fact]:
    """A name has no noun to bring these with it."""
    if "Single" in symbols and name.isalpha() and name not in ("they", "we"):
        yield Fact(instance("Single(A)", name), "grammar")
    if "Actual" in symbols:
        yield Fact(instance("Actual(A)", name), "grammar")
    bygone = atom("Bygone", Const(name))
    if "Current" in symbols and not any(bygone in subterms(one) for one in premises):
        yield Fact(instance("Current(A)", name), "grammar")


def _is_an_animal(pronoun: str, premises: Sequence[Term]) -> bool:
    """As the "he" of "a dog wags his tail" is."""
    atoms = (term for premise in premises for term in subterms(premise) if type(term) is App)
    said = (one.head for one in atoms if one.args == (Const(pronoun),))
    words = filter(None, (symbol_word(one.name) for one in said if type(one) is Const))
    return any(part == "n" and is_animal(lemma) for lemma, part in words)


def _about_name(name: str, words: Sequence[Predicate]) -> Iterator[Fact]:
    """Paris is a city and Anna a person. Of Microsoft, which WordNet lacks, nothing is known."""
    if not name[0].isalpha() or "#" in name or name in _NO_NAMES:
        return
    place = None if name in _PERSONS else place_named(name)
    kinds = {} if place is None else wordnet().above(place)
    for word in words:
        if word.part != "n" or word.variant:
            continue
        if kinds.keys() & senses.meanings(word.lemma, "n").likely:
            yield Fact(instance("A(B)", word.name, name), "wordnet", "instance", (name, word.lemma))
        elif word.lemma == "person" and (name in _PERSONS or is_personal_name(name)):
            yield Fact(instance("A(B)", word.name, name), "grammar", "name", (name, word.lemma))
