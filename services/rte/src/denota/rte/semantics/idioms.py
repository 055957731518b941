"""Words that mean something only together: "New York", "hot dog", "give up", "run into"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from denota.rte.ccg.category import head
from denota.rte.lexicon import kinds, senses
from denota.rte.lexicon.wordnet import wordnet
from denota.rte.lexicon.words import identifier, word_set
from denota.rte.semantics.word import Word

# With other prepositions, WordNet's phrases are mostly meant literally: "sit in", "walk through".
_FIGURATIVE = word_set("into across after for upon on")
_MOSTLY_LITERAL = word_set(
    "come_home drive_home go_to_bed drop_the_ball have_a_ball paint_a_picture wash_one's_hands"
)
_OWNERS = ("one's", "someone's")
_LONGEST = 7


def join_words(words: Sequence[Word]) -> None:
    """Give the head of each such phrase the lemma of the whole."""
    _join_nouns(words)
    verb = None
    for at, word in enumerate(words):
        if word.part == "v" and head(word.category) != "N":
            verb = word
            _join_idiom(verb, words[:at], words[at + 1 :])
        elif word.lemma == "with":  # In "runs with its tongue out", nothing runs out.
            verb = None
        elif verb and word.category == "PR" and _is_verb(f"{verb.lemma} {word.lemma}"):
            verb.lemma += f" {word.lemma}"
            word.facts.add("absorbed")


def _join_nouns(words: Sequence[Word]) -> None:
    for first, second in pairwise(words):
        if first.category != "N/N" or second.category not in ("N", "N/N"):
            continue
        named = "name" in first.facts and "name" in second.facts
        fixed = second.part == "n" and kinds.is_fixed_compound(first.token.word, second.lemma)
        if named or fixed:
            second.lemma = f"{first.lemma if named else first.token.word} {second.lemma}"
            first.facts.add("absorbed")


def _is_verb(phrase: str) -> bool:
    return bool(wordnet().senses(identifier(phrase), "v"))


def _join_idiom(verb: Word, before: Sequence[Word], rest: Sequence[Word]) -> None:
    """Where one can do what the phrase says without doing what its verb says."""
    if verb.lemma in ("be", "do") or not rest:
        return
    for phrase, noun in _with_noun(verb, rest):
        if not _is_idiom(phrase):
            continue
        light = noun is rest[0] and verb.lemma in senses.LIGHT
        if kinds.is_thing(identifier(noun.lemma)) and not light:
            # A ball that hits the ceiling does just that. A man may, or he may lose his temper.
            lifeless = any("lifeless" in word.facts for word in before[-2:])
            activity = noun is rest[0] and "plural" in noun.facts
            if lifeless or activity or phrase in _MOSTLY_LITERAL:
                continue
            verb.facts.add("figurative")
        verb.lemma = phrase
        return
    verb.lemma = next(filter(_is_idiom, _with_preposition(verb, rest)), verb.lemma)


def _is_idiom(phrase: str) -> bool:
    return _is_verb(phrase) and not senses.is_literal(identifier(phrase))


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
    preposition = rest[0].lemma
    at = next((at for at, word in enumerate(rest) if word.category in ("N", "NP")), None)
    if at is None or rest[0].token.pos != "IN":
        return []
    if preposition == "out of":
        return [f"{verb.lemma} out"] if at == 1 and "name" not in rest[at].facts else []
    bodily, somewhere = kinds.is_bodily(verb.lemma), _is_somewhere(rest[at])
    spatial = preposition in ("into", "across", "on")
    literal = (bodily and preposition == "on") or (somewhere and (bodily or spatial))
    return [f"{verb.lemma} {preposition}"] if preposition in _FIGURATIVE and not literal else []


def _is_somewhere(noun: Word) -> bool:
    if "name" in noun.facts:
        return kinds.place_named(identifier(noun.lemma)) is not None
    return noun.lemma in ("it", "something") or kinds.is_thing(identifier(noun.lemma))
