"""Atoms as words: a phrase, and a sentence with another phrase in its place."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, product, takewhile

from denota.rte.bridges.graph import Atom, Graph, Node, is_connected, words_of
from denota.rte.bridges.matching import are_related
from denota.rte.lexicon.words import ARTICLES

MAX_WORDS = 6
_FINITE = ("VBZ", "VBP", "VBD")


@dataclass(frozen=True)
class Phrase:
    """Some atoms of a graph. Its words need not be next to each other in the sentence."""

    graph: Graph
    atoms: tuple[Atom, ...]

    def plus(self, atoms: Iterable[Atom]) -> "Phrase":
        return Phrase(self.graph, tuple(dict.fromkeys([*self.atoms, *atoms])))

    @cached_property
    def places(self) -> list[int]:
        """Its atoms' words, with the articles, auxiliaries and such that join them."""
        own, taken = sorted(words_of(self.atoms)), words_of([*self.graph.atoms, *self.graph.others])
        places = own[:1]
        for left, right in pairwise(own):
            between = [at for at in range(left + 1, right) if self._is_word(at)]
            if taken.isdisjoint(between):
                places += between
            else:
                places += [at for at in between if self._opens(at, right)]
            places.append(right)
        return places

    def _is_word(self, place: int) -> bool:
        return any(character.isalnum() for character in self.graph.words[place].text)

    def _opens(self, place: int, noun: int) -> bool:
        """Whether a word is the determiner or the auxiliary of a later one."""
        if self.graph.words[place].pos == "POS":
            return place - 1 in words_of(self.atoms)
        first, *rest = (word.pos for word in self.graph.words[place:noun])
        is_auxiliary = first.startswith("VB") and place not in words_of(self.graph.atoms)
        opens = first == "DT" or (is_auxiliary and not rest)
        is_noun = self.graph.words[noun].pos.startswith(("JJ", "NN", "CD"))
        return (
            opens
            and all(pos.startswith(("JJ", "NN", "CD")) for pos in rest)
            and (is_noun or not rest)
        )

    @cached_property
    def text(self) -> str:
        """Articles give way where it would be too long."""
        words = [self.graph.words[at] for at in self.places]
        if len(" ".join(word.text for word in words).split()) > MAX_WORDS:
            words = [word for word in words if word.text not in ARTICLES]
        texts = [word.text for word in words]
        return _joined(_with_articles(texts) if self.skipped else texts)

    @property
    def lemmas(self) -> list[str]:
        return [self.graph.words[at].lemma for at in sorted(words_of(self.atoms))]

    @property
    def verbs_with_subject(self) -> set[Node]:
        """Its verbs, if it has the sentence's subject too."""
        graph, named = self.graph, {atom.nodes[0] for atom in self.atoms if atom.is_head}
        others = named - {graph.subject} if graph.subject in named else set()
        return set(filter(graph.is_event, others))

    @property
    def is_clause(self) -> bool:
        """Whether it has a subject and a finite verb, which no relative pronoun introduces."""
        tags = [self.graph.words[at].pos for at in self.places]
        return any(tag in _FINITE for tag in takewhile(lambda tag: tag[0] != "W", tags[1:]))

    @property
    def hangs_together(self) -> bool:
        """Whether its words are linked without the subject, unless that is one of them.

        Under "and" a formula may repeat a word for several things, which count as one here.
        """
        graph = self.graph
        first = {graph.place(node): node for node in reversed(graph.nodes)}
        atoms = [
            replace(a, nodes=tuple(first[graph.place(n)] for n in a.nodes)) for a in self.atoms
        ]
        subject = graph.subject or ""
        return is_connected(atoms, [] if graph.place(subject) in self.places else [subject])

    @property
    def fits(self) -> bool:
        sentences = {self.graph.words[at].sentence for at in self.places}
        return len(sentences) <= 1 and len(self.text.split()) <= MAX_WORDS

    @property
    def span(self) -> tuple[int, int, int]:
        first, last = (self.graph.words[self.places[end]] for end in (0, -1))
        return first.sentence, first.place, last.place + 1

    @property
    def skipped(self) -> list[Atom]:
        """The atoms of the words that lie between its own."""
        inside = (
            {*range(self.places[0], self.places[-1])} - {*self.places} if self.places else set()
        )
        return [atom for atom in self.graph.atoms if atom.words & inside]

    def is_related_to(self, other: "Phrase") -> bool:
        """Whether they have words that differ and that WordNet relates."""
        pairs = product(self.atoms, other.atoms)
        return any(a.name != b.name and len(a.nodes) == 1 and are_related(a, b) for a, b in pairs)

    def has_room_for(self, other: "Phrase") -> bool:
        """Whether the other can take its place. A clause cannot take that of a predicate."""
        return not (other.is_clause and self.graph.words[self.places[0]].pos.startswith("VB"))

    def readings(self, other: "Phrase") -> list[tuple[str, str]]:
        """Its sentence with the other phrase in its place, against its sentence with itself.

        Where that cannot be, it has to follow from the other in that one's sentence, and from the
        other alone. A sentence may take back what a phrase seems to say, or say it for the phrase.
        """
        if self.has_room_for(other):
            return [self._with_each(other)]
        frame = affirmative_part(other.graph, other.places[0], other.places[-1])
        own = sentence(self._texts(self.places))
        return [(sentence(other._texts(places)), own) for places in (frame, other.places)]

    def _with_each(self, other: "Phrase") -> tuple[str, str]:
        first, last = self.places[0], self.places[-1]
        frame = affirmative_part(self.graph, first, last)
        before, after = (
            self._texts(range(frame.start, first)),
            self._texts(range(last + 1, frame.stop)),
        )
        theirs = other._texts(other.places)
        if self._article and not other._is_noun_phrase:
            theirs = before[:-1] + theirs
        else:
            theirs = before + (other._article if not self._is_noun_phrase else []) + theirs
        return sentence(theirs + after), sentence(before + self._texts(self.places) + after)

    def _texts(self, places: Iterable[int]) -> list[str]:
        return [self.graph.words[at].text for at in places]

    @property
    def _article(self) -> list[str]:
        before = self._texts(range(self.places[0]))[-1:]
        return [word for word in before if word in ARTICLES]

    @property
    def _is_noun_phrase(self) -> bool:
        return bool(self._article) or self.graph.words[self.places[0]].pos.startswith("NN")


Step = tuple[Phrase, Phrase]
"""A phrase of the source, and one of the goal."""


def affirmative_part(graph: Graph, first: int, last: int) -> range:
    """The words around these, as far as a negation or a condition reaches.

    `graph` is one side of a sentence. Within the range, a narrower phrase entails a broader one.
    """
    number = graph.words[first].sentence
    whole = [at for at, word in enumerate(graph.words) if word.sentence == number]
    ours, others = (words_of(atoms).intersection(whole) for atoms in (graph.atoms, graph.others))
    if not others - ours and all(atom.affirmed for atom in graph.atoms):
        return range(whole[0], whole[-1] + 1)
    start = max((at for at in others if at < first), default=-1)
    stop = min((at for at in others if at > last), default=len(graph.words))
    inside = [first, last, *(at for at in ours if start < at < stop)]
    return range(min(inside), max(inside) + 1)


def _with_articles(words: Iterable[str]) -> list[str]:
    """A word may have a new neighbour here, so "a" and "an" are chosen afresh."""
    tokens = list(words)
    for at, (article, word) in enumerate(pairwise(list(tokens))):
        if article in ("a", "an"):
            tokens[at] = "an" if word[0] in "aeiou" else "a"
    return tokens


def _joined(words: Iterable[str]) -> str:
    return " ".join(words).replace(" ,", ",").replace(" 's", "'s")


def sentence(words: Iterable[str]) -> str:
    text = _joined(_with_articles(words)).rstrip(" .")
    return f"{text[:1].upper()}{text[1:]}."
