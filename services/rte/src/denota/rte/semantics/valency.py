"""Whether a verb means the same without its object: "ate a cake" does, "left a book" does not."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from denota.rte.ccg.category import split
from denota.rte.ccg.derivation import Derivation
from denota.rte.lexicon import kinds
from denota.rte.lexicon.senses import link
from denota.rte.lexicon.wordnet import CHANGE, MOTION
from denota.rte.lexicon.words import identifier
from denota.rte.semantics.constructions import complement, modified_noun

Sentence = Sequence[Derivation]
"""A derivation's leaves."""

_TESTS = ("exam", "examination", "test", "course")


def takes_object(leaf: Derivation) -> bool:
    token = leaf.tokens()[0]
    return leaf.category.endswith(r"\NP)/NP") and token.pos[0] == "V" and token.lemma != "be"


def causes(leaves: Sentence, verbs: frozenset[str]) -> bool:
    """Who runs a company need not run, but who runs a mile or a race does."""
    objects = (
        modified_noun(leaves, at)
        for at, leaf in enumerate(leaves)
        if takes_object(leaf) and leaf.tokens()[0].lemma in verbs
    )
    return not all(kinds.is_extent(identifier(noun)) for noun in objects)


def shifts(sentences: Sequence[Sentence], absolute: frozenset[str]) -> bool:
    """Whether a verb with no object could be taken for one that has another sense with its own."""
    for leaves, others in permutations(sentences, 2):
        bare = [verb for at, verb in _verbs(others) if _is_bare(others[at])]
        for at, verb in _verbs(leaves) if bare else ():
            if verb in absolute or _keeps_sense(verb, leaves, at):
                continue
            if any(verb == other or link(verb, "v", other, "v") for other in bare):
                return True
    return False


def _verbs(leaves: Sentence) -> Iterator[tuple[int, str]]:
    for at, leaf in enumerate(leaves):
        if leaf.token and leaf.token.pos[0] == "V" and leaf.token.lemma != "be":
            yield at, identifier(leaf.token.lemma)


def _is_bare(verb: Derivation) -> bool:
    functor = split(verb.category)
    return bool(functor and functor.slash == "\\" and functor.result not in ("S[pss]", "S[adj]"))


def _keeps_sense(verb: str, leaves: Sentence, at: int) -> bool:
    """Who turns red does not turn. Who leaves a room or passes an exam leaves or passes."""
    following = complement(leaves[at].category)
    if following == "S[adj]":
        return verb in ("sit", "stand", "lie")
    if following != "NP":
        return not following or verb not in ("appear", "happen", "keep")
    if not takes_object(leaves[at]):
        return not kinds.has_own_intransitive(verb)
    noun = identifier(modified_noun(leaves, at))
    topic = kinds.verb_topic(verb)
    if (topic != CHANGE and kinds.is_extent(noun)) or (topic == MOTION and kinds.is_place(noun)):
        return True
    return (verb == "pass" and noun in _TESTS) or not kinds.has_own_intransitive(verb)
