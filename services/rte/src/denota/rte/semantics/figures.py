"""Words whose neighbours suggest another sense than the plain one: "the political arena"."""

from collections.abc import Sequence

from denota.rte.lexicon import kinds
from denota.rte.lexicon.senses import is_kind_of, may_imply
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import nouns
from denota.rte.semantics.word import Word

_POSTURES = ("sit", "stand")
_MARGINS = ("more", "less", "fewer", "extra", "too")


def mark_figures(words: Sequence[Word]) -> None:
    tests = (_is_a_metaphor, _is_a_margin, _is_a_stance, _has_young, _has_more_to_it)
    for word in words:
        word.figurative = word.figurative or any(test(word) for test in tests)


def _is_a_metaphor(noun: Word) -> bool:
    """A place or way in an abstract domain: "the corporate ladder", "the road to recovery"."""
    if noun.category != "N" or nouns.name(noun) or not kinds.is_place(noun.key):
        return False
    match noun.sentence.words[noun.position + 1 : noun.position + 3]:
        case [to, goal] if to.lemma == "to" and kinds.is_also_a_means(noun.key):
            # The parser may take the "ruin" of "the road to ruin" for a verb.
            return not (goal.determiner or goal.object) and kinds.is_abstract(goal.key)
    if not nouns.definite(noun) or nouns.plural(noun) or not kinds.is_also_a_notion(noun.key):
        return False
    before = (one for one in noun.modifiers if one.category == "N/N" and not nouns.name(one))
    return any(kinds.names_a_domain(one.key, one.part) for one in before)


def _is_a_margin(noun: Word) -> bool:
    """An amount that is only a difference: "costs 20 dollars more", "weighs a ton too much"."""
    if noun.category != "N" or not noun.determiner or not kinds.is_unit(noun.key):
        return False
    after = (one.token.word for one in noun.sentence.words[noun.position + 1 :][:1])
    return any(word.partition(" ")[0] in _MARGINS for word in after)


def _is_a_stance(verb: Word) -> bool:
    """A posture that nobody takes: "sits on the committee", "stands by his decision"."""
    if verb.lemma not in _POSTURES:
        return False
    for phrase in clauses.adjuncts(verb):
        if phrase.position == verb.position + 1 and phrase.lemma in ("on", "by", "behind"):
            noun = phrase.object
            body = noun and phrase.lemma == "on" and is_kind_of(noun.key, "social_group")
            return bool(noun and (body or nouns.abstract(noun)) and not _may_be_solid(noun))
    return False


def _has_more_to_it(verb: Word) -> bool:
    """It takes more than its object: "proved the story to be a lie", "saved Tom a day"."""
    noun = verb.object
    if not verb.is_verb or not noun or verb.arguments != [noun] or not noun.is_nominal:
        return False
    after = [word.lemma for word in verb.sentence.words[noun.position + 1 :][:2]]
    spared = verb.is_a("sparing") and after[:1] == ["a"]
    return spared or (after == ["to", "be"] and verb.lemma not in ("be", "have"))


def _has_young(parent: Word) -> bool:
    """The mother of "a mother feeds her cubs" is no woman."""
    if parent.category != "N" or parent.lemma not in ("mother", "father", "parent"):
        return False
    others = (one.key for one in parent.sentence.words if one.category == "N")
    return any(may_imply(one, "young") and not kinds.is_person(one) for one in others)


def _may_be_solid(noun: Word) -> bool:
    return nouns.name(noun) or kinds.may_be_a_thing(noun.key)
