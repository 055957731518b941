"""What a template may ask about a word: its neighbours, and facts that take the whole tree."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from denota.rte.ccg import lemmas
from denota.rte.ccg.category import head, split
from denota.rte.ccg.derivation import Derivation, Token, head_word
from denota.rte.ccg.numerals import is_numeral, whole_number
from denota.rte.knowledge.lexicon import is_fixed_compound, likely_senses, link
from denota.rte.knowledge.wordnet import ANIMAL, wordnet
from denota.rte.semantics.terms import identifier
from denota.rte.words import word_set

FACTS = word_set(
    "absorbed agent classifying compared counted creature disjunctive divided existential "
    "generic name numeral partitive plural range restricted scene year"
)
"""The head of `templates.yaml` explains each."""

_PARTS = {"N": "n", "V": "v", "M": "v", "J": "a", "R": "r"}


@dataclass
class Word:
    """A leaf in its sentence. `lemma` takes in the words that this one has absorbed."""

    token: Token
    category: str
    lemma: str
    part: str
    tense: str | None = None
    facts: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Discourse:
    """What the sentences of a problem have to agree on. A name is never after a determiner."""

    names: frozenset[str] = frozenset()
    tensed: bool = False
    compared: bool = False
    divided: frozenset[str] = frozenset()


def discourse(derivations: Iterable[Derivation], relative: frozenset[str]) -> Discourse:
    """Tense and comparison classes enter the formulas only where the problem turns on them."""
    names, common, tenses, divided, compared = set(), set(), set(), set(), False
    for derivation in derivations:
        leaves = derivation.leaves()
        tokens = derivation.tokens()
        names |= {token.word for token in tokens if token.pos == "NNP"}
        common |= {
            t.word
            for at, t in enumerate(tokens)
            if _determiner(leaves, at) and leaves[at].category == "N"
        }
        tenses |= {_tense(leaves, at) for at in range(len(leaves))}
        for node in derivation.nodes():
            if _is_partitive(node):
                divided.add(tokens[head_word(node.children[1])].lemma)
            if node.rule == "fa" and _is_copula(node.children[0], leaves):
                noun = head_word(node.children[1])
                compared |= any(
                    leaf.category == "N/N" and leaf.token and leaf.token.lemma in relative
                    for leaf in leaves[node.start : noun]
                )
    tensed = len(tenses - {None}) > 1
    return Discourse(frozenset(names - common), tensed, compared, frozenset(divided))


def _is_partitive(node: Derivation) -> bool:
    """Whether this is "of the dogs", as it stands after "some" or "two"."""
    if node.rule != "fa" or node.children[0].category not in ("N/NP", r"(NP\NP)/NP"):
        return False
    return node.tokens()[0].lemma == "of"


def _determiner(leaves: Sequence[Derivation], at: int) -> str | None:
    """The category of the determiner or numeral before the noun at this position."""
    before = (leaf.category for leaf in reversed(leaves[:at]) if leaf.category != "N/N")
    category = next(before, None)
    return category if category in ("NP/N", "NUM") else None


def _is_copula(node: Derivation, leaves: Sequence[Derivation]) -> bool:
    """Whether this is "be" before a predicate noun. After "there" it says what exists."""
    if not node.category.endswith(r"\NP)/NP") or node.tokens()[0].lemma != "be":
        return False
    return leaves[node.start - 1].tokens()[0].pos != "EX"


def words_in_context(derivation: Derivation, shared: Discourse) -> list[Word]:
    leaves = derivation.leaves()
    words = []
    for leaf, token in zip(leaves, derivation.tokens(), strict=True):
        if token.pos == "NNP" or (token.word in shared.names and leaf.category == "N"):
            token = lemmas.token(token.word, leaf.category, token.word in shared.names)
        words.append(Word(token, leaf.category, token.lemma, _PARTS.get(token.pos[:1], "p")))
    for at, word in enumerate(words):
        word.tense = _tense(leaves, at) if shared.tensed else None
        word.facts |= _own_facts(words, leaves, at, shared)
    _mark_clauses(derivation, words)
    _join_words(words)
    return words


def _tense(leaves: Sequence[Derivation], at: int) -> str | None:
    token, category = leaves[at].token, leaves[at].category
    if not token or head(category) != "S[dcl]" or not token.pos.startswith("VB"):
        return None
    if at and leaves[at - 1].tokens()[0].pos == "EX":
        return None
    if token.pos == "VBD" and token.lemma == "be" and "[ng]" in category:
        return "WasUnderWay"
    return "Past" if token.pos == "VBD" or "[pt]" in category else "Present"


def _own_facts(
    words: Sequence[Word], leaves: Sequence[Derivation], at: int, shared: Discourse
) -> set[str]:
    word, earlier = words[at], [one for one in words[:at] if one.token.pos != "RB"]
    token = word.token
    verb = next((one for one in reversed(earlier) if head(one.category).startswith("S[")), None)
    subject = next(
        (one for one in reversed(earlier) if one.part != "v" and one.lemma != "to"), None
    )
    conjunction = next((w for w in words[at:] if w.category == "conj" and w.lemma != ","), None)
    facts = {
        "agent": token.lemma == "by"
        and verb
        and verb.token.pos == "VBN"
        and "[pt]" not in verb.category,
        "compared": shared.compared,
        "counted": _determiner(leaves, at) == "NUM",
        "creature": word.category == "N/N" and _is_animal(words[at + 1 : at + 2]),
        "disjunctive": conjunction and conjunction.lemma == "or",
        "divided": any(n == token.lemma or link(n, "n", token.lemma, "n") for n in shared.divided),
        "existential": token.lemma == "be" and subject and subject.token.pos == "EX",
        "name": token.word in shared.names and word.category in ("N", "N/N") and word.part == "n",
        "numeral": is_numeral(token.word),
        "plural": token.pos == "NNS",
        "range": at > 1 and words[at - 2].lemma == "between" and words[at - 1].token.pos == "CD",
        "year": token.pos == "CD" and (whole_number(token.word) or 0) > 999,
    }
    return {fact for fact, holds in facts.items() if holds}


def _is_animal(words: Sequence[Word]) -> bool:
    senses = (sense for word in words for sense in likely_senses(identifier(word.lemma), "n"))
    return any(sense.topic == ANIMAL for sense in senses)


def _mark_clauses(derivation: Derivation, words: Sequence[Word]) -> None:
    """Tell determiners about their nouns, and subjects about their predicates."""
    for node in derivation.nodes():
        if node.rule == "fa" and node.children[0].category == "NP/N":
            determiner, noun = words[node.children[0].end - 1], node.children[1]
            determiner.facts |= words[head_word(noun)].facts & {"plural", "divided"}
            if head_word(noun) < noun.end - 1:
                determiner.facts.add("restricted")
        if _is_partitive(node):
            _mark_partitive(node, words)
        if node.rule == "ba" and (node.category, node.children[0].category) == ("S[dcl]", "NP"):
            subject, predicate = node.children
            verb = next((w for w in words[predicate.start :] if w.part == "v"), None)
            facts = _subject_facts(verb) if verb else set()
            for phrase in _conjuncts(subject):
                words[phrase.start].facts |= facts
                words[head_word(phrase)].facts |= facts


def _mark_partitive(node: Derivation, words: Sequence[Word]) -> None:
    """In "one of the five dogs", the article, the numeral and the plural are not the one's."""
    for phrase in _conjuncts(node.children[1]):
        for word in words[phrase.start : head_word(phrase)]:
            word.facts.add("partitive")
        if node.start and words[node.start - 1].lemma in ("one", "1"):
            words[head_word(phrase)].facts.discard("plural")


def _subject_facts(verb: Word) -> set[str]:
    functor = split(verb.category)
    complement = head(functor.argument) if functor and functor.slash == "/" else None
    if verb.token.pos == "VBD" or complement == "S[pt]":
        return set()
    if verb.lemma == "be" and complement in ("S[ng]", "S[pss]", "PP"):
        return {"scene"}
    return {"generic", "classifying"} if (verb.lemma, complement) == ("be", "NP") else {"generic"}


def _conjuncts(node: Derivation) -> list[Derivation]:
    if node.rule != "coord":
        return [node]
    return _conjuncts(node.children[0]) + _conjuncts(node.children[1].children[-1])


def _join_words(words: Sequence[Word]) -> None:
    """A name, a phrasal verb or a noun such as "hot dog" is one word."""
    for first, second in pairwise(words):
        if first.category != "N/N" or second.category not in ("N", "N/N"):
            continue
        named = "name" in first.facts and "name" in second.facts
        joined = f"{first.lemma if named else first.token.word} {second.lemma}"
        if named or (second.part == "n" and is_fixed_compound(first.token.word, second.lemma)):
            second.lemma = joined
            first.facts.add("absorbed")
    verb = None
    for word in words:
        verb = word if word.part == "v" and head(word.category) != "N" else verb
        if verb and word.category == "PR":
            joined = f"{verb.lemma} {word.lemma}"
            if wordnet().senses(identifier(joined), "v"):
                verb.lemma = joined
                word.facts.add("absorbed")
