"""Words that mean something only together: "New York", "hot dog", "give up", "must not"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from denota.rte.ccg import lemmas
from denota.rte.lexicon import kinds, senses
from denota.rte.lexicon.morphology import analyses, commonest_form
from denota.rte.lexicon.wordnet import BODY, PERSON, SUBSTANCE, wordnet
from denota.rte.lexicon.words import identifier
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import nouns
from denota.rte.semantics.facts.modifiers import noncommittal
from denota.rte.semantics.word import Word

# With other prepositions, WordNet's phrases are mostly meant literally: "sit in", "walk through".
_FIGURATIVE = ("into", "across", "after", "for", "upon", "on")
# The negation of the others denies what follows them: who must not go is bound to stay.
_DENIABLE_MODALS = ("can", "could", "will", "would")
_OWNERS = ("one's", "someone's")
_LONGEST = 7


def join_words(words: Sequence[Word]) -> None:
    """Give the head of each such phrase the lemma of the whole."""
    for at in range(len(words) - 2):
        _join_three(*words[at : at + 3])
    for first, second in pairwise(words):
        _join_nouns(first, second)
        _join_modifiers(first, second)
        _incorporate(first, second)
    for word in words:
        _complete_name(word)
        if word.token.pos == "MD" and word.lemma not in _DENIABLE_MODALS:
            _absorb(word, [one for one in clauses.adjuncts(word) if one.is_a("negation")][:1])
        elif word.is_verb and word.lemma not in ("be", "do"):
            _join_idiom(word, [one for one in word.phrase() if one.position > word.position])
            _absorb(word, [one for one in word.modifiers if _is_particle(word, one)][:1])
            word.lemma = "have" if clauses.is_have_got(word) else word.lemma
            word.lemma = "feed to" if _is_feeding_to(word) else word.lemma


def _is_feeding_to(verb: Word) -> bool:
    """Who feeds a goat to a lion, or a lion a goat, does not feed the goat."""
    if verb.lemma != "feed":
        return False
    objects = verb.category.count("/NP") + clauses.is_passive(verb)
    return objects > 1 or any(one.lemma == "to" and one.is_preposition for one in verb.phrase())


def _absorb(word: Word, others: Sequence[Word]) -> None:
    for other in others:
        word.lemma += " not" if other.is_a("negation") else f" {other.lemma}"
        other.absorbed = True


def _join_three(first: Word, second: Word, noun: Word) -> None:
    """As in "hot air balloon"."""
    if second.category != "N/N" or noun.category != "N" or "N/N" not in first.category:
        return
    whole = f"{first.token.word} {second.token.word} {noun.lemma}"
    if not nouns.animate(noun) and senses.link(identifier(whole), "n", noun.key, "n") == "hypernym":
        noun.lemma, first.absorbed, second.absorbed = whole, True, True


def _join_nouns(first: Word, second: Word) -> None:
    if first.category != "N/N" or second.category not in ("N", "N/N") or first.absorbed:
        return
    if breed := kinds.breed_named(first.token.word, second.key):
        second.lemma, first.absorbed = breed.replace("_", " "), True
        return
    named = nouns.name(first) and nouns.name(second)
    fixed = second.part == "n" and kinds.is_fixed_compound(first.token.word, second.lemma)
    # A wind instrument is an instrument, and WordNet knows more of it than of its parts.
    whole = identifier(f"{first.token.word} {second.lemma}")
    stuff = kinds.is_edible(first.key) or kinds.main_topic(first.key) == SUBSTANCE
    nominal = first.part == "n" or stuff or (first.token.pos == "VBG" and not nouns.animate(second))
    kind = senses.link(whole, "n", second.key, "n") in ("synonym", "hypernym")
    known = nominal and second.part == "n" and (kind or kinds.may_be_other_than(whole, second.key))
    if (
        named
        or fixed
        or _is_a_plight(whole, second)
        or (known and first.head is second and not nouns.name(first))
    ):
        second.lemma = f"{first.lemma if named else first.token.word} {second.lemma}"
        first.absorbed = True


def _complete_name(name: Word) -> None:
    """The Bank of England is not the Bank of Japan, nor Table 6 Table 7."""
    if name.category != "N" or not nouns.name(name) or "NN" not in analyses(name.token.lemma):
        return
    for after in (one for one in name.modifiers if one.position == name.position + 1):
        rest = after.object
        if after.category == "NUM":
            name.lemma += f" {after.lemma}"
        elif after.lemma in ("of", "on", "for") and rest and nouns.name(rest):
            name.lemma += f" {after.lemma} {rest.lemma}"
            after.absorbed = after.lemma != "of"


def _join_modifiers(first: Word, second: Word) -> None:
    """Two words that are as often written with a hyphen: "middle aged", "snow covered"."""
    if first.category not in ("N/N", "(N/N)/(N/N)") or second.category != "N/N":
        return
    participial = second.token.word.endswith("ed") and not kinds.is_colour(second.key)
    if first.absorbed or nouns.name(first) or not participial:
        return
    whole, stem = f"{first.token.word}-{second.token.word}", second.token.word[:-2]
    trait = BODY in (kinds.main_topic(stem), kinds.main_topic(f"{stem}e")) or stem == "hair"
    noun = first.head is second and commonest_form(first.token.word) == "NN"
    filled = noun and stem in ("cover", "fill", "lin")
    term = commonest_form(first.token.word) != "RB" and wordnet().senses(identifier(whole), "a")
    if term or (trait and first.head is second) or filled:
        second.token = lemmas.token(whole, second.category)
        second.lemma, first.absorbed = second.token.lemma, True


def _incorporate(noun: Word, verb: Word) -> None:
    """The two words of "is rock climbing" name one activity."""
    first = noun.token.word
    if noun.category != r"(S\NP)/(S\NP)" or noun.head is not verb or "RB" in analyses(first):
        return
    phrase = f"{first} {verb.lemma}"
    if _is_verb(phrase):
        # WordNet has window shopping as shopping, so the phrase gets a lemma that it lacks.
        if noncommittal(noun):
            verb.lemma, noun.absorbed = f"{phrase} activity", True
    elif verb.part == "v" and commonest_form(first) == "NN":
        verb.lemma, noun.absorbed = phrase, True


def _is_a_plight(phrase: str, noun: Word) -> bool:
    """Whether it is the abstract phrase of "is in hot water" or "is on thin ice"."""
    stated = noun.head and noun.head.category == "PP/NP" and nouns.bare(noun)
    return bool(stated) and kinds.is_intangible(phrase) and not kinds.is_intangible(noun.key)


def _is_particle(verb: Word, word: Word) -> bool:
    """After a verb of movement, one that WordNet does not have with it gives a direction."""
    if word.category != "PR" or word.is_a("whereabouts"):
        return False
    # In "runs with its tongue out", nothing runs out.
    if any(one.lemma == "with" and one.position < word.position for one in verb.modifiers):
        return False
    return _is_verb(f"{verb.lemma} {word.lemma}") or (verb.is_a("light") and verb.lemma != "run")


def _is_verb(phrase: str) -> bool:
    return bool(wordnet().senses(identifier(phrase), "v"))


def _is_idiom(phrase: str) -> bool:
    return _is_verb(phrase) and not senses.is_literal(identifier(phrase))


def _join_idiom(verb: Word, rest: Sequence[Word]) -> None:
    """Where one can do what the phrase says without doing what its verb says."""
    if not rest:
        return
    for phrase, noun in _with_noun(verb, rest):
        if not _is_idiom(phrase) or _is_grooming(verb, noun):
            continue
        if kinds.is_thing(noun.key) and not (noun is rest[0] and verb.is_a("light")):
            # A ball that hits the ceiling does just that. A man may, or he may lose his temper.
            doer = clauses.subject(verb)
            person = (
                not doer or doer.part != "n" or nouns.name(doer) or PERSON in kinds.topics(doer.key)
            )
            if not person or not (
                nouns.definite(noun) or (noun.role == "argument" and noun.head is not verb)
            ):
                continue
            verb.figurative = True
        verb.lemma = phrase
        return
    verb.lemma = next(filter(_is_idiom, _with_preposition(verb, rest)), verb.lemma)
    # Who takes Anna for a nurse does not take her.
    if verb.is_a("light") and verb.object and nouns.animate(verb.object):
        verb.figurative = any(one.lemma in ("for", "as") for one in rest)


def _is_grooming(verb: Word, part: Word) -> bool:
    """Who washes their hands does just that, unless it is "of" something."""
    after = verb.sentence.words[part.position + 1 :][:1]
    cleans = verb.token.lemma == "wash"
    return cleans and not any(one.lemma == "of" for one in after)


def _with_noun(verb: Word, rest: Sequence[Word]) -> Iterator[tuple[str, Word]]:
    """The phrase up to each noun, spelled as in WordNet: "take part", "pull someone's leg"."""
    spellings = [[verb.lemma]]
    for word in rest[:_LONGEST]:
        if word.token.pos == "POS":
            spellings = [[verb.lemma, owner] for owner in _OWNERS]
            continue
        forms = _OWNERS if word.token.pos == "PRP$" else (word.token.word,)
        spellings = [[*start, form] for start in spellings for form in forms]
        if word.category == "N":
            yield from ((" ".join(spelling), word) for spelling in spellings)


def _with_preposition(verb: Word, rest: Sequence[Word]) -> list[str]:
    """Who runs into a house runs, but who runs into a friend or out of milk may not."""
    preposition, noun = rest[0], rest[0].object
    if not noun or not preposition.is_preposition:
        return []
    if preposition.lemma == "out of":
        return [f"{verb.lemma} out"] if nouns.bare(noun) and not noun.is_a("place") else []
    bodily, somewhere = kinds.is_bodily(verb.key), _is_somewhere(noun)
    literal = (bodily and preposition.lemma == "on") or (
        somewhere and (bodily or preposition.is_a("spatial"))
    )
    figurative = preposition.lemma in _FIGURATIVE and not literal
    return [f"{verb.lemma} {preposition.lemma}"] if figurative else []


def _is_somewhere(noun: Word) -> bool:
    if nouns.name(noun):
        return kinds.place_named(noun.key) is not None
    return noun.lemma in ("it", "something") or kinds.is_thing(noun.key)
