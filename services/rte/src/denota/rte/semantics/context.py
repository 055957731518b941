"""What a template may ask about a word: its neighbours, and facts that take the whole tree."""

from collections.abc import Sequence
from itertools import islice, pairwise

from denota.rte.ccg import lemmas
from denota.rte.ccg.category import head
from denota.rte.ccg.derivation import Derivation, head_word
from denota.rte.ccg.numerals import is_numeral
from denota.rte.knowledge import kinds, lexicon
from denota.rte.knowledge.wordnet import ANIMAL, ARTIFACT, GROUP, PERSON
from denota.rte.semantics import constructions
from denota.rte.semantics.constructions import Clause, complement, conjuncts
from denota.rte.semantics.discourse import Discourse, is_collective
from denota.rte.semantics.idioms import join_words
from denota.rte.semantics.terms import identifier
from denota.rte.semantics.word import Word
from denota.rte.words import word_set

_PARTS = {"N": "n", "V": "v", "M": "v", "J": "a", "R": "r"}
_UNIVERSAL = word_set(
    "no every all any everyone everybody everything anyone anybody anything nobody no_one nothing"
)


def words_in_context(derivation: Derivation, shared: Discourse) -> list[Word]:
    leaves = derivation.leaves()
    words = []
    for leaf, token in zip(leaves, derivation.tokens(), strict=True):
        if token.pos == "NNP" or (token.word in shared.names and leaf.category == "N"):
            token = lemmas.token(token.word, leaf.category, token.word in shared.names)
        words.append(Word(token, leaf.category, token.lemma, _PARTS.get(token.pos[:1], "p")))
    for at, word in enumerate(words):
        word.tense = _tense(leaves, at, shared)
        word.facts |= shared.facts | _own_facts(words, leaves, at, shared)
    for node in derivation.nodes():
        if node.rule == "fa" and node.children[0].category == "NP/N":
            _mark_determiner(node, words)
        if constructions.is_partitive(node):
            _mark_partitive(node, words)
    for clause in constructions.clauses(derivation):
        _mark_subject(clause, words, shared)
    join_words(words)
    return words


def _tense(leaves: Sequence[Derivation], at: int, shared: Discourse) -> str | None:
    """ "John, a doctor, left" says that he is a doctor, unless the problem has him change."""
    found = constructions.tense(leaves, at) if shared.tensed else None
    noun = leaves[at].tokens()[0].lemma == "be" and complement(leaves[at].category) == "NP"
    return None if noun and found == "Present" and "qualified" not in shared.facts else found


def _own_facts(
    words: Sequence[Word], leaves: Sequence[Derivation], at: int, shared: Discourse
) -> set[str]:
    word, earlier = words[at], [one for one in words[:at] if one.token.pos != "RB"]
    token, lemma = word.token, identifier(word.lemma)
    verb = next((one for one in reversed(earlier) if head(one.category).startswith("S[")), None)
    subject = next(
        (one for one in reversed(earlier) if one.part != "v" and one.lemma != "to"), None
    )
    conjunction = next((w for w in words[at:] if w.category == "conj" and w.lemma != ","), None)
    determiner = constructions.determiner(leaves, at)
    modifier = word.category == "N/N" and at + 1 < len(words)
    facts = {
        "agent": token.lemma == "by"
        and verb
        and verb.token.pos == "VBN"
        and "[pt]" not in verb.category,
        "counted": determiner and determiner.category == "NUM",
        "creature": modifier and kinds.topics(identifier(words[at + 1].lemma)) & {ANIMAL, PERSON},
        "denied": any(
            words[n].lemma == "never" or (words[n].lemma == "not" and words[n - 1].lemma != "be")
            for n in range(1, at)
        ),
        "disjunctive": conjunction and conjunction.lemma == "or",
        "divided": any(n == lemma or lexicon.link(n, "n", lemma, "n") for n in shared.divided),
        "exceptive": token.lemma == "but" and _is_exceptive(words, leaves, at),
        "existential": token.lemma == "be" and subject and subject.token.pos == "EX",
        "lifeless": word.category == "N" and kinds.is_lifeless(lemma),
        "liked": word.category == "N" and word.part == "n" and _is_liked(words, at, shared),
        "name": token.word in shared.names and word.category in ("N", "N/N") and word.part == "n",
        "numeral": is_numeral(token.word),
        "plural": token.pos == "NNS",
        "purpose": modifier
        and ARTIFACT in kinds.topics(identifier(f"{token.word} {words[at + 1].lemma}")),
        "range": at > 1 and words[at - 2].lemma == "between" and words[at - 1].token.pos == "CD",
        "ranked": any(w.token.pos == "JJS" or w.lemma == "most" for w in words[at + 1 : at + 2]),
        "restricted": head(word.category) == "N"
        and word.part in "ar"
        and _is_restricted(words, at),
        "role": modifier
        and kinds.is_role(identifier(constructions.modified_noun(leaves, at)))
        and not kinds.is_absolute(lemma),
        "year": constructions.is_year(token),
    }
    return {fact for fact, holds in facts.items() if holds}


def _is_restricted(words: Sequence[Word], at: int) -> bool:
    """Whether a preposition or a clause follows the next noun, wherever the parser attached it."""
    after = (b for a, b in pairwise(words[at:]) if a.category == "N")
    return any(w.token.pos in ("IN", "WDT", "TO", "VBG", "VBN") for w in islice(after, 1))


def _is_liked(words: Sequence[Word], at: int, shared: Discourse) -> bool:
    verb = next((word for word in reversed(words[:at]) if word.category != "N/N"), None)
    return bool(verb and verb.part == "v" and verb.lemma in shared.lists.get("liking", ()))


def _is_exceptive(words: Sequence[Word], leaves: Sequence[Derivation], at: int) -> bool:
    """ "No dogs but poodles" makes an exception, and "no car but a bike" a contrast."""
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


def _mark_subject(clause: Clause, words: Sequence[Word], shared: Discourse) -> None:
    verb = next((w for w in words[clause.predicate.start :] if w.part == "v"), None)
    facts = _subject_facts(verb) if verb else set()
    for phrase in conjuncts(clause.subject):
        words[phrase.start].facts |= facts
        words[head_word(phrase)].facts |= facts
    if (at := clause.subject.start) and words[at - 1].category.endswith("/S[dcl]"):
        words[at - 1].facts |= facts & {"generic"}
    if clause.verb not in shared.collective:
        return
    noun, links = words[head_word(clause.subject)], constructions.conjunctions(clause.subject)
    if all(words[at].lemma in ("and", ",") for at in links):
        for at in links:
            words[at].facts.add("collective")
    several = links or "plural" in noun.facts or GROUP in kinds.topics(identifier(noun.lemma))
    if not several and is_collective(clause, shared.lists):
        noun.facts.add("alone")


def _subject_facts(verb: Word) -> set[str]:
    following = complement(verb.category)
    if verb.token.pos == "VBD" or following == "S[pt]":
        return set()
    if verb.lemma != "be":
        return {"generic"}
    if following in ("S[ng]", "S[pss]", "PP"):
        return {"scene"}
    return {"generic", "characterizing", *["classifying"] * (following == "NP")}
