"""Facts about conjunctions and commas."""

from denota.rte.ccg.numerals import whole_number
from denota.rte.lexicon import kinds, senses
from denota.rte.lexicon.wordnet import BODY
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import modifiers, nouns, subjects
from denota.rte.semantics.word import Word


def _chain(word: Word) -> list[Word]:
    return _chain_of(word.head) if word.head else []


def _chain_of(conjunct: Word) -> list[Word]:
    return [link for one in conjunct.conjuncts for link in one.conjunctions]


def disjunctive(word: Word) -> bool:
    """A comma in a list that ends with "or"."""
    later = [link for link in _chain(word) if link.position > word.position and link.lemma != ","]
    return bool(later) and later[0].lemma == "or"


def paired(word: Word) -> bool:
    """It is in a list that starts with "neither"."""
    conjuncts = word.head.conjuncts if word.head else []
    before = (one for conjunct in conjuncts for one in conjunct.modifiers)
    return any(one.lemma == "neither" and one.category != "NP/N" for one in before)


def joint(word: Word) -> object:
    """It joins a subject whose predicate may hold only of the whole, or follows "between"."""
    left = word.head
    if not left or any(link.lemma not in ("and", ",") for link in _chain(word)):
        return False
    if verb := clauses.predicate(left):
        whole = subjects.is_collective(verb) or _has_one_each(verb, left)
        return whole and not any(one.lemma == "both" for one in left.modifiers)
    return left.head and left.head.lemma in ("between", "combine", "compare", "distinguish")


def _has_one_each(verb: Word, subject: Word) -> bool:
    """In "Tom and Ann hold a guitar and a violin", each may hold only one."""
    noun = clauses.main_word(verb).object
    things = noun.conjuncts if noun and noun.is_nominal else []
    return len(things) == len(subject.conjuncts) and len({one.determiner for one in things}) > 1


def common_noun(word: Word) -> str | None:
    """What the things that an "and" joins all are: "dog", "child", "person" or "animal"."""
    members = word.head.conjuncts if word.head and word.lemma == "and" else []
    if not members or nouns.predicative(members[0]) or _may_be_one_person(members):
        return None
    for one in members:
        quantified = clauses.is_decreasing(one) or clauses.is_universal(one)
        if (
            one.category != "N"
            or nouns.name(one)
            or quantified
            or any(modifiers.noncommittal(m) for m in one.modifiers if m.category == "N/N")
        ):
            return None
    if len({one.lemma for one in members}) == 1:
        return members[0].key
    shared = (
        kind
        for kind in ("child", "person", "animal")
        if all(
            one.key == kind or senses.link(one.key, "n", kind, "n") in ("synonym", "hypernym")
            for one in members
        )
    )
    return next(shared, None)


def _may_be_one_person(members: list[Word]) -> bool:
    """As "a singer and songwriter" may, unless its verb is plural."""
    first, last, verb = members[0], members[-1], clauses.predicate(members[0])
    verbs = clauses.verb_group(verb) if verb else []
    return (
        last.determiner in (None, first.determiner)
        and all(kinds.is_person(one.key) and not nouns.plural(one) for one in members)
        and not kinds.are_contrary(first.key, last.key)
        and not any(one.token.pos == "VBP" or one.token.word == "were" for one in verbs)
    )


def summed(word: Word) -> object:
    """It joins things of one kind, as "a man and two women" are people."""
    return common_noun(word)


def total(word: Word) -> int | None:
    """How many they are, if each has its number and no two may be the same."""
    members = word.head.conjuncts if word.head else []
    if len(members) != 2 or not summed(word):
        return None
    counts = [_count(one) for one in members]
    apart = not any(map(nouns.plural, members)) or kinds.are_contrary(
        members[0].key, members[1].key
    )
    return sum(counts) if apart and all(counts) else None


def _count(noun: Word) -> int:
    number = whole_number(noun.determiner.token.word) if noun.determiner else None
    plain = noun.determiner and not noun.determiner.modifiers
    return (number if number and plain else 0) if nouns.plural(noun) else 1


def couple(word: Word) -> object:
    """The same, where they are two."""
    return total(word) == 2


def alike(word: Word) -> object:
    """It joins "a black dog and a white dog", which are two dogs."""
    left, right = word.head, word.object
    return (
        couple(word)
        and left
        and right
        and left.lemma == right.lemma
        and left.determiner is not right.determiner
    )


def exceptive(word: Word) -> object:
    """There is an exception in "no dogs but poodles", and a contrast in "no car but a bike"."""
    left, right = word.head, word.object
    if word.lemma != "but" or not left or not right:
        return False
    own = (one.lemma for one in right.modifiers if one not in left.modifiers)
    contrast = any(lemma in ("no", "not", "a", "an", "some") for lemma in own)
    return (clauses.is_universal(left) or clauses.is_decreasing(left)) and not contrast


def misjoined(word: Word) -> bool:
    """The conjuncts may not be the ones that were meant, so neither is asserted alone."""
    left, right = word.head, word.object
    if not left or not right or not left.is_nominal:
        return False
    return _has_a_gap(left, right) or _is_lopsided(left, right) or bool(exceptive(word))


def _has_a_gap(left: Word, right: Word) -> bool:
    """In "Tom ordered tea and Anna coffee", "Anna coffee" is a clause without its verb."""
    if left.role != "argument":
        return False
    first = [one for one in right.modifiers if one.position < right.position and one.part == "n"]
    doer = any(nouns.animate(one) for one in first) and not nouns.animate(right)
    other = clauses.subject(left.head) if left.head else None
    like_subject = other and any(nouns.name(one) == nouns.name(other) for one in first)
    return bool(doer and like_subject)


def _is_lopsided(left: Word, right: Word) -> bool:
    """In "every cook and waiter in the hotel", what one noun has may be meant for both."""
    own_left, own_right = (
        {*a.modifiers} - {*b.modifiers} for a, b in ((left, right), (right, left))
    )
    if any(
        one.lemma in ("both", "either", "neither") and one.category == "NP/NP" for one in own_left
    ):
        return False
    after = any(one.position > right.position for one in own_right)
    before = (
        any(one.position < left.position for one in own_left) and right.determiner not in own_right
    )
    # In "no brown dog and black dog", each has its own adjective.
    before = before and not any(one.position < right.position for one in own_right)
    if before and clauses.is_decreasing(left) and left.determiner in own_left:
        return True
    general = nouns.bare(left) and subjects.generic(left)
    shares = any(one.lemma == "most" for one in left.modifiers)
    wide = clauses.is_universal(left) or clauses.is_decreasing(left) or clauses.is_downward(left)
    if before and own_left == {left.determiner}:
        before = False
    return (after or before) and (wide or general or shares)


def misread(root: Word) -> bool:
    """Its sentence has a gap that was parsed as a list: "to [Madrid and his wife] to Rome"."""
    words = {word for one in (root, *root.conjuncts) for word in one.phrase()}
    prepositions = [word for word in words if word.is_preposition]
    for first in prepositions:
        if _is_crossed(first, prepositions):
            return True
        members = [one for one in first.arguments if one.is_nominal]
        unlike = len({(nouns.year(one), nouns.animate(one)) for one in members}) > 1
        later = (one for one in prepositions if one.position > members[-1].position)
        if unlike and any(one.lemma == first.lemma for one in later):
            return True
    return False


def _is_crossed(first: Word, prepositions: list[Word]) -> bool:
    """As in "to Rome [in May and to Oslo] in July"."""
    if not first.conjuncts or first is not first.conjuncts[0]:
        return False
    last = first.conjuncts[-1]
    before = {one.lemma for one in prepositions if one.position < first.position}
    after = {one.lemma for one in prepositions if one.position > last.position}
    return first.lemma != last.lemma and last.lemma in before and first.lemma in after


def ranged(word: Word) -> object:
    """The "and" of "between two and five"."""
    left = word.head
    return left and nouns.numeral(left) and any(one.lemma == "between" for one in left.ancestors())


def listed(word: Word) -> object:
    """A comma taken for an apposition's, though it may stand in a list."""
    first, second = word.head, word.object
    if not first or not second or word.token.word != ",":
        return False
    goes_on = len(second.conjuncts) > 1 or (
        len(first.conjuncts) > 1 and nouns.name(second) == nouns.name(first)
    )
    return goes_on


def enumerated(word: Word) -> object:
    """That list has no "or", so what is said holds of each phrase however it is read."""
    links = [*_chain(word), *(_chain_of(word.object) if word.object else [])]
    verb = clauses.predicate(word.head) if word.head else None
    if verb and subjects.is_collective(verb):
        return False
    return listed(word) and all(link.lemma in ("and", ",") for link in links)


def detail(word: Word) -> object:
    """It adds to a scene what a part of it is like: "two men, one in red", "her mouth open"."""
    part = word.object
    if not part or not word.head or clauses.is_downward(word.head):
        return False
    own = nouns.is_pointed_out(part) and kinds.main_topic(part.key) == BODY
    some = part.lemma in ("one", "some", "another", "other") and nouns.restricted(part)
    return own or some


def outlived(word: Word) -> object:
    """It says what someone was on a day that is long past, or that ended it."""
    ends = ("ago", "die", "retire", "quit", "resign", "sell")
    over = any(clauses.is_year(one) or one.lemma in ends for one in word.sentence.words)
    young = word.object and senses.is_mostly(word.object.key, "child", "n")
    return clauses.is_over(word) and (over or young)


def address(word: Word) -> object:
    """A comma between the names of two places."""
    first, second = word.head, word.object
    named = first and second and nouns.name(first) and nouns.name(second)
    return named and first and word.token.word == "," and kinds.place_named(first.key) is not None


def identifying(word: Word) -> object:
    """It sets off another description of the same thing: "Tom, a doctor"."""
    first, second = word.head, word.object
    if not first or not second or second.category != "N" or first.category == "NUM":
        return False
    if nouns.name(first) and nouns.name(second):
        return False
    # "37 hectares (91 acres)" gives one size, but two counts.
    if all(any(map(nouns.numeral, one.modifiers)) for one in (first, second)):
        return False
    if nouns.name(first) or nouns.name(second):
        common = second if nouns.name(first) else first
        return not nouns.bare(common) or nouns.animate(common)
    # In "a man, a baby in his arms, left", the man has the baby.
    places = (one.object for one in second.modifiers if one.is_a("spatial"))
    held = any(one and one.determiner and one.determiner.token.pos == "PRP$" for one in places)
    alike = kinds.main_topic(first.key) == kinds.main_topic(second.key)
    return alike and not held and not nouns.bare(second)


FACTS = (
    disjunctive,
    paired,
    joint,
    summed,
    couple,
    total,
    detail,
    outlived,
    alike,
    exceptive,
    misjoined,
    misread,
    ranged,
    listed,
    enumerated,
    address,
    identifying,
)
