"""What a template may ask about a word: its neighbours, and facts that take the whole tree."""

from collections.abc import Sequence
from itertools import pairwise

from denota.rte.ccg import lemmas
from denota.rte.ccg.category import head
from denota.rte.ccg.derivation import Derivation, head_word
from denota.rte.ccg.numerals import is_numeral
from denota.rte.lexicon import kinds, senses
from denota.rte.lexicon.wordnet import ANIMAL, ARTIFACT, PERSON
from denota.rte.lexicon.words import identifier, word_set
from denota.rte.semantics import constructions
from denota.rte.semantics.commas import mark_commas
from denota.rte.semantics.constructions import complement, conjuncts
from denota.rte.semantics.discourse import TITLES, Discourse
from denota.rte.semantics.idioms import join_words
from denota.rte.semantics.scales import join_standards
from denota.rte.semantics.subjects import mark_subject
from denota.rte.semantics.word import Word

_PARTS = {"N": "n", "V": "v", "M": "v", "J": "a", "R": "r"}
_UNIVERSAL = word_set(
    "no every all any everyone everybody everything anyone anybody anything nobody no_one nothing"
)


def words_in_context(derivation: Derivation, shared: Discourse) -> list[Word]:
    leaves = derivation.leaves()
    words: list[Word] = []
    for at, (leaf, token) in enumerate(zip(leaves, derivation.tokens(), strict=True)):
        titled = at > 0 and words[-1].token.word in TITLES and leaf.category in ("N", "N/N")
        named = titled or token.word in shared.names
        if token.pos == "NNP" or (named and (leaf.category == "N" or token.word in TITLES)):
            token = lemmas.token(token.word, leaf.category, named)
        words.append(Word(token, leaf.category, token.lemma, _PARTS.get(token.pos[:1], "p")))
        if named and leaf.category in ("N", "N/N") and words[-1].part == "n":
            words[-1].facts.add("name")
    for at, word in enumerate(words):
        word.tense = _tense(leaves, at, shared)
        word.facts |= shared.facts | _own_facts(words, leaves, at, shared)
    for node in derivation.nodes():
        if node.rule == "fa" and node.children[0].category == "NP/N":
            _mark_determiner(node, words)
        if constructions.is_partitive(node):
            _mark_partitive(node, words)
        if node.rule == "coord" and node.category in ("N", "NP"):
            _mark_misjoined(node, words)
    for clause in constructions.clauses(derivation):
        mark_subject(clause, words, shared)
    mark_commas(derivation, words, shared.lists["reporting"])
    join_words(words)
    join_standards(words)
    return words


def _tense(leaves: Sequence[Derivation], at: int, shared: Discourse) -> str | None:
    """What someone is, they were a moment ago too, unless the problem also says what they were."""
    found = constructions.tense(leaves, at) if shared.tensed else None
    noun = leaves[at].tokens()[0].lemma == "be" and complement(leaves[at].category) == "NP"
    return None if noun and found == "Present" and "qualified" not in shared.facts else found


def _own_facts(
    words: Sequence[Word], leaves: Sequence[Derivation], at: int, shared: Discourse
) -> set[str]:
    facts = _word_facts(words[at], shared) | _neighbour_facts(words, leaves, at, shared)
    if words[at].category == "N/N" and at + 1 < len(words):
        facts |= _modifier_facts(words, leaves, at)
    return {fact for fact, holds in facts.items() if holds}


def _word_facts(word: Word, shared: Discourse) -> dict[str, object]:
    token, lemma = word.token, identifier(word.lemma)
    return {
        "divided": any(n == lemma or senses.link(n, "n", lemma, "n") for n in shared.divided),
        "fraction": token.pos == "CD" and (token.word.startswith("0.") or "/" in token.word),
        "lifeless": word.category == "N" and kinds.is_lifeless(lemma),
        "numeral": is_numeral(token.word),
        "plural": token.pos == "NNS",
        "year": constructions.is_year(token),
    }


def _neighbour_facts(
    words: Sequence[Word], leaves: Sequence[Derivation], at: int, shared: Discourse
) -> dict[str, object]:
    word, earlier = words[at], [one for one in reversed(words[:at]) if one.token.pos != "RB"]
    verb = next((one for one in earlier if head(one.category).startswith("S[")), None)
    passive = verb and verb.token.pos == "VBN" and "[pt]" not in verb.category
    subject = next((one for one in earlier if one.part != "v" and one.lemma != "to"), None)
    conjunction = next((w for w in words[at:] if w.category == "conj" and w.lemma != ","), None)
    determiner = constructions.determiner(leaves, at)
    return {
        "agent": word.lemma == "by" and passive,
        "counted": determiner and determiner.category == "NUM",
        "denied": any(
            second.lemma == "never" or (second.lemma == "not" and first.lemma != "be")
            for first, second in pairwise(words[:at])
        ),
        "disjunctive": conjunction and conjunction.lemma == "or",
        "exceptive": word.lemma == "but" and _is_exceptive(words, leaves, at),
        "existential": word.lemma == "be" and subject and subject.token.pos == "EX",
        "liked": word.category == "N" and word.part == "n" and _is_liked(words, at, shared),
        "predicated": any(head(w.category) == "S[adj]" for w in words[at + 1 : at + 2]),
        "range": at > 1 and words[at - 2].lemma == "between" and words[at - 1].token.pos == "CD",
        "ranked": any(w.token.pos == "JJS" or w.lemma == "most" for w in words[at + 1 : at + 2]),
    }


def _modifier_facts(
    words: Sequence[Word], leaves: Sequence[Derivation], at: int
) -> dict[str, object]:
    word, following = words[at : at + 2]
    noun = identifier(constructions.modified_noun(leaves, at))
    return {
        "creature": kinds.topics(identifier(following.lemma)) & {ANIMAL, PERSON},
        "purpose": ARTIFACT in kinds.topics(identifier(f"{word.token.word} {following.lemma}")),
        "role": kinds.is_role(noun) and not kinds.is_absolute(identifier(word.lemma)),
    }


def _is_liked(words: Sequence[Word], at: int, shared: Discourse) -> bool:
    verb = next((word for word in reversed(words[:at]) if word.category != "N/N"), None)
    return bool(verb and verb.part == "v" and verb.lemma in shared.lists["liking"])


def _is_exceptive(words: Sequence[Word], leaves: Sequence[Derivation], at: int) -> bool:
    """There is an exception in "no dogs but poodles", and a contrast in "no car but a bike"."""
    if not 0 < at < len(words) - 1 or words[at + 1].lemma in ("no", "not", "a", "an", "some"):
        return False
    determiner = constructions.determiner(leaves, at - 1)
    return words[at - 1].category == "N" and (determiner or leaves[at - 1]).text in _UNIVERSAL


def _mark_determiner(node: Derivation, words: Sequence[Word]) -> None:
    determiner, noun = words[node.children[0].end - 1], node.children[1]
    determiner.facts |= words[head_word(noun)].facts & {"plural", "divided"}
    if head_word(noun) < noun.end - 1:
        determiner.facts.add("restricted")


def _mark_partitive(node: Derivation, words: Sequence[Word]) -> None:
    """In "one of the five dogs", the article, the numeral and the plural are not the one's."""
    for phrase in conjuncts(node.children[1]):
        noun = words[head_word(phrase)]
        words[node.start].facts |= noun.facts & {"plural"}
        for word in words[phrase.start : head_word(phrase)]:
            word.facts.add("partitive")
        if node.start and words[node.start - 1].lemma in ("one", "1"):
            noun.facts.discard("plural")


def _mark_misjoined(node: Derivation, words: Sequence[Word]) -> None:
    """Each conjunct has its own year, and the "no" of "no brothers and sisters" goes with both."""
    left, right = node.children[0], node.children[1].children[-1]
    first, second, conjunction = words[left.start], words[right.start], words[right.start - 1]
    later = any("year" in word.facts for word in words[node.end :])
    unlike = later and "year" in words[left.end - 1].facts and "year" not in second.facts
    bare = right.rule == "unary" and second.token.pos == "NNS"
    if conjunction.lemma in ("and", "or") and (unlike or (bare and first.lemma in ("no", "few"))):
        conjunction.facts.add("misjoined")
