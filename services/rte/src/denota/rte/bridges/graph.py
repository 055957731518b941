"""A formula as a graph: its things and events, what is said of them, and the words that say it."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from denota.rte.answer import Sentence
from denota.rte.ccg.derivation import Derivation
from denota.rte.logic.reference import PRONOUNS
from denota.rte.prover.polarity import signed_atoms
from denota.rte.semantics import notation
from denota.rte.semantics.terms import (
    App,
    Bind,
    Const,
    Op,
    Term,
    Var,
    free_variables,
    rebuild,
    subterms,
    symbol_word,
)

Node = str
"""A variable, or a name such as `john`."""

_IN_NOUN_PHRASE = ("JJ", "NN", "CD", "POS", "VBN", "VBG")


class Word(NamedTuple):
    """`place` counts the tokens of its own sentence."""

    text: str
    lemma: str
    pos: str
    sentence: int
    place: int


@dataclass(frozen=True, eq=False)
class Atom:
    """`name` is the term without its nodes, so equal names say the same of different things.

    `words` are positions in the graph's words. A name's atom has the constant as its term.
    `world` is the hope, picture or such within which alone it holds.
    """

    term: Term
    name: str
    nodes: tuple[Node, ...]
    affirmed: bool
    world: Node | None = None
    words: frozenset[int] = frozenset()

    @cached_property
    def lemmas(self) -> list[tuple[str, str]]:
        """With their parts of speech."""
        return [word for name in self.symbols if (word := symbol_word(name))]

    @cached_property
    def symbols(self) -> list[str]:
        """Those that stand for words of its own. In `small_a(dog_n, x)`, "dog" is not one."""
        term = self.term
        if type(term) is App and symbol_word(notation.show(term.head)):
            term = App(term.head, tuple(arg for arg in term.args if type(arg) is not Const))
        own = dict.fromkeys(name for name in _symbols(term) if not name[0].isupper())
        return [name for name in own if self.is_name or name not in self.nodes]

    @property
    def is_bound(self) -> bool:
        """Whether it says "more than" or "at least" so many."""
        return type(self.term) is Op and self.term.op != "="

    @property
    def is_mark(self) -> bool:
        """Whether only the prover reads it, as it does the marks of tense and number."""
        return type(self.term) is App and len(self.term.args) == 1 and not self.symbols

    @property
    def is_name(self) -> bool:
        return type(self.term) is Const

    @cached_property
    def is_head(self) -> bool:
        """Whether it says what its node is, as a noun, a verb or a name does."""
        plain = type(self.term) is App and len(self.term.args) == 1
        is_named = self.is_name or self.name.startswith("(#0 = ")
        return is_named or (plain and any(part in "nv" for _, part in self.lemmas))


@dataclass(frozen=True)
class Graph:
    words: list[Word]
    atoms: list[Atom]
    others: list[Atom] = field(default_factory=list)
    """Those that `side` left out."""
    marked: frozenset[tuple[str, Node]] = frozenset()
    """Marks such as `Plural`, each with the node that it is on."""
    referents: frozenset[tuple[str, Node]] = frozenset()
    """Pronouns, each with the node of its own sentence that it stands for."""

    def side(self, affirmed: bool) -> Graph:
        """What is affirmed, or what is denied or made a condition."""
        ours = [atom for atom in self.atoms if atom.affirmed == affirmed]
        return replace(self, atoms=ours, others=[atom for atom in self.atoms if atom not in ours])

    def with_open_pronouns(self, premises: Graph) -> Graph:
        """In a hypothesis that is to be proved, a "she" that no premise has is the woman of its
        own sentence, or else any woman.
        """
        bound = {name: node for name, node in self.referents if name not in premises.nodes}
        atoms = [_with_nodes(one, bound) for one in self.atoms if one.name not in bound]
        for one in list(atoms):
            if one.name in PRONOUNS and one.name not in premises.nodes:
                kind = PRONOUNS[one.name]
                atoms.append(replace(one, term=App(Const(kind), (one.term,)), name=f"{kind}(#0)"))
                if one.name == self.subject:  # Without its name it is matched as a noun is.
                    atoms.remove(one)
        return replace(self, atoms=atoms)

    @cached_property
    def nodes(self) -> list[Node]:
        return nodes_of(self.atoms)

    @cached_property
    def said_of(self) -> dict[Node, list[Atom]]:
        """Each node's atoms that have no other node."""
        return {node: [a for a in self.atoms if a.nodes == (node,)] for node in self.nodes}

    @cached_property
    def links(self) -> dict[Node, list[Atom]]:
        edges = [atom for atom in self.atoms if len(atom.nodes) > 1]
        return {node: [edge for edge in edges if node in edge.nodes] for node in self.nodes}

    def heads(self, node: Node) -> list[Atom]:
        said = self.said_of.get(node, [])
        return [atom for atom in said if atom.is_head] or said

    def objects(self, verb: Node) -> list[Atom]:
        """The links from a verb to its objects."""
        links = self.links[verb]
        return [link for link in links if link.name.startswith("Obj(") and link.nodes[0] == verb]

    def marks(self, node: Node) -> set[str]:
        return {name for name, own in self.marked if own == node}

    def is_event(self, node: Node) -> bool:
        return any(part == "v" for atom in self.heads(node) for _, part in atom.lemmas)

    def place(self, node: Node) -> int:
        """Where its head stands, or past the end if it has no word."""
        return min(words_of(self.heads(node)), default=len(self.words))

    @cached_property
    def subject(self) -> Node | None:
        """The first thing or event that the words name, unless it only modifies the next."""
        modifying = {
            n for node in self.nodes for a in self.modifiers(node) for n in {*a.nodes} - {node}
        }
        return min((n for n in self.nodes if n not in modifying), key=self.place, default=None)

    def modifiers(self, node: Node) -> list[Atom]:
        """Its adjectives and adverbs, and the nouns, participles and owners just before it."""
        found, place = [atom for atom in self.said_of[node] if not atom.is_head], self.place(node)
        for link in self.links[node] if not self.is_event(node) else ():
            for other in {*link.nodes} - {node}:
                between = self.words[self.place(other) + 1 : place]
                is_bare = link.words <= words_of(self.said_of[other])
                is_close = all(word.pos.startswith(_IN_NOUN_PHRASE) for word in between)
                is_verb = self.is_event(other) and len(self.links[other]) > 1
                if self.place(other) < place and is_bare and is_close and not is_verb:
                    found += [link, *self.said_of[other]]
        return found

    def paths(self, start: Node) -> dict[Node, list[Atom]]:
        """The links on a shortest way to each node that can be reached."""
        found: dict[Node, list[Atom]] = {start: []}
        for node in (queue := [start]):
            for link in self.links[node]:
                for other in link.nodes:
                    if other not in found:
                        found[other] = [*found[node], link]
                        queue.append(other)
        return found


def _with_nodes(atom: Atom, nodes: dict[Node, Node]) -> Atom:
    if nodes.keys().isdisjoint(atom.nodes):
        return atom
    term = substituted(atom.term, {old: Var(new) for old, new in nodes.items()})
    return replace(atom, term=term, nodes=tuple(nodes.get(node, node) for node in atom.nodes))


def words_of(atoms: Iterable[Atom]) -> set[int]:
    return {word for atom in atoms for word in atom.words}


def nodes_of(atoms: Iterable[Atom]) -> list[Node]:
    return list(dict.fromkeys(node for atom in atoms for node in atom.nodes))


def is_connected(atoms: Sequence[Atom], without: Collection[Node] = ()) -> bool:
    """Whether links join all their nodes, even if some are taken away."""
    groups = [nodes for atom in atoms if (nodes := {*atom.nodes} - {*without})]
    reached = groups[0] if groups else set()
    for _ in groups:
        reached = reached.union(*(group for group in groups if group & reached))
    return all(group <= reached for group in groups)


def graph_of(sentences: Sequence[Sentence], first: int = 0) -> Graph | None:
    """Of the premises, or of the hypothesis with its number. None if a formula is missing."""
    words: list[Word] = []
    atoms: list[Atom] = []
    marks: set[tuple[str, Node]] = set()
    referents: set[tuple[str, Node]] = set()
    for number, sentence in enumerate(sentences, first):
        if not (sentence.formula and sentence.derivation):
            return None
        leaves = sentence.derivation.leaves()
        formula = notation.parse(sentence.formula)
        found = list(atoms_of(formula, number, is_premise=not first))
        referents.update(_referents(formula, number))
        marks |= {(one.name.partition("(")[0], one.nodes[0]) for one in found if one.is_mark}
        atoms += _with_words([atom for atom in found if not atom.is_mark], leaves, len(words))
        words += _words(sentence.text, sentence.derivation, number)
    return Graph(words, atoms, marked=frozenset(marks), referents=frozenset(referents))


def _referents(formula: Term, sentence: int) -> Iterator[tuple[str, Node]]:
    for term in subterms(formula):
        match term:
            case App(Const("Implied"), (Op("=", (Var(thing), Const(pronoun))),)):
                yield pronoun, f"{thing}s{sentence}"


def _words(text: str, derivation: Derivation, sentence: int) -> Iterator[Word]:
    """Tokens are in lower case, so each takes its capitals back from the text."""
    for place, token in enumerate(derivation.tokens()):
        typed = re.search(rf"\b{re.escape(token.word)}\b", text, re.IGNORECASE)
        is_name = token.pos.startswith("NNP") or token.word == "i"
        spelt = typed[0] if typed and is_name else token.word
        yield Word(spelt, token.lemma, token.pos, sentence, place)


def _symbols(term: Term) -> list[str]:
    return [part.name for part in subterms(term) if type(part) is Const]


def _is_name(term: Term) -> bool:
    return type(term) is Const and not symbol_word(term.name) and not term.name[0].isupper()


def substituted(term: Term, nodes: dict[Node, Term]) -> Term:
    """The term with other terms in place of these nodes."""
    if isinstance(term, Var | Const):
        return nodes.get(term.name, term)
    return rebuild(term, lambda part: substituted(part, nodes))


def _stated(
    formula: Term, is_premise: bool, affirmed: bool = True, world: str | None = None
) -> Iterator[tuple[App | Op, bool, str | None]]:
    """The atoms that axioms can reach. What a sentence only implies counts in a premise alone."""
    for term, sign in signed_atoms(formula, affirmed):
        match term:
            case App(Const("Within"), (Var(inner), content)):
                yield from _stated(content, is_premise, sign, inner)
            case App(Const("Implied" | "Presuppose" | "Assume" as operator), (content,)):
                # That a kid is young is the prover's to know, as no word of a phrase says it.
                if is_premise and sign and operator != "Assume" and not _is_unsaid(term):
                    yield from _stated(content, is_premise, sign, world)
            case _:
                yield term, sign, world


def _is_unsaid(term: App | Op) -> bool:
    """Whether it implies one fact about things that other atoms name. A mark is no fact."""
    match term:
        case App(Const("Implied"), (App(Const(name), args),)):
            return len(args) > 1 or symbol_word(name) is not None
        case App(Const("Implied"), (Op("=", _),)):
            return True
    return False


def atoms_of(formula: Term, sentence: int = 0, is_premise: bool = False) -> Iterator[Atom]:
    named: set[tuple[str, bool]] = set()
    for term, affirmed, world in _stated(formula, is_premise):
        variables = free_variables(term)
        # Sentences number their variables alike, and a graph may hold several sentences.
        own = substituted(term, {name: Var(f"{name}s{sentence}") for name in variables})
        assert isinstance(own, App | Op)
        names = [] if type(own) is Op else [notation.show(a) for a in own.args if _is_name(a)]
        written = (one.name for one in subterms(own) if isinstance(one, Var | Const))
        wanted = {*free_variables(own), *names}
        if not (nodes := tuple(dict.fromkeys(name for name in written if name in wanted))):
            continue
        bound = [one.var for one in subterms(own) if type(one) is Bind]
        shape = notation.show(own)
        for number, node in enumerate((*nodes, *bound)):
            shape = re.sub(rf"\b{re.escape(node)}\b", f"#{number}", shape)
        yield Atom(own, shape, nodes, affirmed, world and f"{world}s{sentence}")
        for name in names:
            if (name, affirmed) not in named:
                named.add((name, affirmed))
                yield Atom(Const(name), name, (name,), affirmed)


def _with_words(atoms: list[Atom], leaves: list[Derivation], offset: int) -> list[Atom]:
    """Each atom with the tokens that it came from. Of two like tokens, the nearer is taken."""
    tokens = [leaf.token for leaf in leaves if leaf.token]
    lemmas, tags = [token.lemma for token in tokens], [token.pos for token in tokens]
    forms = [{token.lemma, token.word} for token in tokens]
    sources = defaultdict(list)
    for place, leaf in enumerate(leaves):
        for symbol in dict.fromkeys([*re.findall(r"\w+", leaf.formula or ""), lemmas[place]]):
            sources[symbol].append(place)

    uses, seen = Counter(name for atom in atoms for name in atom.symbols), Counter[str]()
    around: dict[Node, list[int]] = defaultdict(list)
    placed: dict[Atom, set[int]] = {atom: set() for atom in atoms}
    for atom in sorted(atoms, key=lambda atom: (len(atom.nodes), not atom.is_head)):
        for name in atom.symbols:
            lemma = (symbol_word(name) or (name, ""))[0]
            if not (places := sources[name] or sources[lemma] or sources[lemma.split("_")[0]]):
                continue
            # An adjective's meaning may name its noun too.
            places = [at for at in places if lemmas[at] in lemma.split("_")] or places
            if near := around[atom.nodes[-1]]:
                # A modifier or a preposition comes before its noun more often than after it.
                place = min(places, key=lambda at: abs(near[0] - at) * (3 if at > near[0] else 1))
            else:
                place = places[seen[name] * len(places) // uses[name]]
            seen[name] += 1
            parts = set(lemma.split("_")) - {*re.split("[ _]", lemmas[place])}
            nearby = range(max(0, place - len(parts)), min(len(leaves), place + len(parts) + 3))
            placed[atom] |= {place, *(at for at in nearby if forms[at] & parts)}
            if atom.is_bound and place and tags[place - 1 : place + 1] == ["DT", "CD"]:
                placed[atom].add(place - 1)
            if len(atom.nodes) == 1:
                near.append(place)
        if atom.name.startswith("Poss(") and (thing := around[atom.nodes[0]]):
            # "Her" states the possession, as well as naming the owner.
            owners = (at for at in sources[atom.nodes[-1]] if tags[at] == "PRP$" and at < thing[0])
            placed[atom].update(list(owners)[-1:])
    return [replace(atom, words=frozenset(offset + at for at in placed[atom])) for atom in atoms]
