"""A word's clause: its verb, subject, adjuncts, tense and polarity."""

from collections.abc import Iterator
from typing import Literal

from denota.rte.ccg.category import head
from denota.rte.ccg.numerals import whole_number
from denota.rte.lexicon import kinds
from denota.rte.lexicon.classes import classes_of
from denota.rte.lexicon.morphology import UNCHANGED_PAST
from denota.rte.lexicon.senses import is_kind_of
from denota.rte.lexicon.wordnet import CONTACT, CREATING, SAYING, TIME
from denota.rte.semantics.word import Word

LAST_COUNT_BEFORE_YEARS = 999
_SCENE_ARTICLES = ("a", "an", "the", "another", "several", "many", "a few")


def is_auxiliary(word: Word) -> bool:
    helps = word.lemma in ("be", "do", "have", "to") or word.token.pos == "MD"
    return helps and bool(word.object) and all(one.is_predicate for one in word.arguments)


def main_word(verb: Word) -> Word:
    """The verb or adjective under the auxiliaries."""
    while is_auxiliary(verb) and verb.object:
        verb = verb.object
    return verb


def verb_group(word: Word) -> list[Word]:
    """The main word of this one's clause and its auxiliaries, from the inside out."""
    group = [main_word(word) if not word.conjuncts or is_auxiliary(word) else word]
    while group[-1].role == "argument" and (above := group[-1].head) and is_auxiliary(above):
        group.append(above)
    return group


def adjuncts(word: Word) -> list[Word]:
    return [one for member in verb_group(word) for one in member.modifiers]


def subject(word: Word) -> Word | None:
    """The noun that a verb, an adjective or a modifier is said of."""
    while not word.subjects and word.head:
        governor, noun = word.head, word.head.object
        if governor.is_nominal:
            return governor
        controls = word.role == "argument" and governor.is_verb and noun is not word
        if controls and noun and noun.is_nominal and noun not in word.conjuncts:
            return noun
        word = governor
    return next(iter(word.subjects), None)


def is_passive(word: Word) -> bool:
    return head(word.category) == "S[pss]"


def subject_role(word: Word) -> Literal["Subj", "Obj", "itself", "none"]:
    """What the subject is to the event of a verb, or of the clause that a phrase stands before.

    It has no part in "it is said that", and with "be" there is no event but the subject itself.
    """
    if is_fronted(word) and word.head:
        word = main_word(word.head)
        if word.lemma == "be" or not word.is_verb or word.part != "v":
            return "itself"
    if not is_passive(word):
        return "Subj"
    noun = subject(word)
    has_a_clause = any(one.startswith(("S[em]", "S[dcl]")) for one in word.category.split("/")[1:])
    return "none" if has_a_clause and noun and noun.lemma == "it" else "Obj"


def is_fronted(word: Word) -> bool:
    """Whether it modifies a clause from before its subject, as in "built in 1820, it is old"."""
    clause = word.head if word.role == "modifier" else None
    return bool(clause and clause.subjects and word.position < clause.subjects[0].position)


def takes_a_clause(word: Word) -> bool:
    """Whether one of its arguments is a clause or a verb phrase."""
    return any(one.is_predicate or one.lemma == "that" for one in word.arguments)


def is_set_off(word: Word) -> bool:
    """Whether a comma, a dash or a bracket comes before its phrase."""
    start = word.phrase()[0].position
    return start > 0 and word.sentence.words[start - 1].lemma == ","


def predicate(noun: Word) -> Word | None:
    """The first verb of the clause whose subject it is, alone or after "some of"."""
    if noun.role == "argument" and noun.head and noun.head.category == "N/NP":
        noun = noun.head
    return noun.head if noun.role == "subject" else None


def is_finite(word: Word) -> bool:
    return word.is_verb and head(word.category) == "S[dcl]"


def is_past(word: Word) -> bool:
    """A word with no tense of its own has that of its clause. A perfect counts as past."""
    for one in (word, *word.ancestors()):
        if one.is_verb and head(one.category) == "S[pt]" and not is_have_got(one):
            return True
        if is_finite(one) or one.token.pos == "VBD":
            return one.token.pos == "VBD"
    return False


def may_be_past(verb: Word) -> bool:
    """Whether it is spelled alike in the present and the past, as "cut" and "read" are."""
    return verb.token.pos == "VBP" and verb.token.word in UNCHANGED_PAST


def is_have_got(verb: Word) -> bool:
    """The "got" of "has got a dog" and "has got to go", which mean what "has" does."""
    takes = verb.category in (r"(S[pt]\NP)/NP", r"(S[pt]\NP)/(S[to]\NP)")
    return takes and verb.token.word == "got" and verb.lemma in ("get", "have")


def is_over(word: Word) -> bool:
    """Whether its clause is past. The subject of a perfect counts too, unlike in `is_past`."""
    verb = next(filter(is_finite, word.ancestors()), None)
    return is_past(word) or bool(verb and is_past(main_word(verb)))


def is_bygone(state: Word) -> bool:
    """Whether it is said to have held. In "a dog that was black barked", it is just the dog's."""
    noun = next((one for one in state.ancestors() if one.is_nominal), None)
    return is_past(state) and not (noun and is_past(noun))


def is_simple_present(verb: Word) -> bool:
    """Of a finite verb: whether it is neither past nor progressive, passive or locative."""
    return is_finite(verb) and not is_past(main_word(verb)) and not describes_a_scene(verb)


def describes_a_scene(verb: Word) -> bool:
    """Whether it is the "is" of "is running", "is covered", "is in the park" or "is outside"."""
    rest = verb.object
    if verb.lemma != "be" or not rest or is_past(verb):
        return False
    return head(rest.category) in ("S[ng]", "S[pss]", "PP") or rest.is_a("whereabouts")


def is_caption(verb: Word) -> bool:
    """Whether a simple present tells what is going on, as "a man rides a horse" does."""
    main, noun = main_word(verb), subject(verb)
    if not noun or noun.token.pos.startswith("NNP") or not main.is_verb:
        return False
    if is_past(main) or main.lemma == "be" or _is_a_state(main) or kinds.is_imaginary(noun.key):
        return False
    if any(one.token.pos == "MD" for one in verb_group(main)):
        return False
    if any(map(_is_recurrent, adjuncts(main))):
        return False
    if _goes_on_with_a_scene(verb, noun):
        return True
    if _accompanies_a_scene(verb) or noun.token.pos.startswith("PRP"):
        return _accompanies_a_scene(verb)
    person = kinds.is_person(noun.key) or noun.is_a("portion")
    anchored = bool(noun.modifiers[1:]) or any(
        _is_particular(one) for one in main.phrase() if one.position > main.position
    )
    if article := noun.determiner:
        # "A dodo eats fruit" may be about the kind.
        about_a_kind = article.lemma in ("a", "an") and main.object and not (person or anchored)
        if article.lemma == "the" and may_be_past(verb):
            return False
        if article.lemma == "the" and not (kinds.is_animate(noun.key) or person or anchored):
            return False
        shows = article.lemma in _SCENE_ARTICLES or (article.lemma == "some" and anchored)
        return (shows or article.category == "NUM") and not about_a_kind
    if noun.token.pos == "NNS":
        placed = any(one.is_a("whereabouts") for one in adjuncts(main))
        if _is_everyday(noun) and (anchored or placed):
            return True
        held = main.lemma in ("hold", "push", "pull", "carry", "ride")
        return "plain" in classes_of(noun.key) or (person and (anchored or held))
    # A headline leaves out the article of a noun that needs one: "red airplane flies over a hill".
    countable = noun.is_a("portion") or noun.is_a("imitated")
    return noun.lemma in ("someone", "somebody") or kinds.is_animate(noun.key) or countable


def _is_a_state(verb: Word) -> bool:
    """To have a car is one, but not to have a chat or a meal."""
    noun = verb.object if verb.lemma == "have" else None
    passing = noun and any(is_kind_of(noun.key, kind) for kind in ("conversation", "meal", "fun"))
    return verb.is_a("stative") and not (passing or (verb.lemma == "speak" and _is_addressed(verb)))


def _is_addressed(verb: Word) -> bool:
    return not verb.object and any(one.lemma in ("to", "into", "with") for one in verb.modifiers)


def _is_everyday(noun: Word) -> bool:
    return kinds.is_animate(noun.key) and kinds.is_familiar(noun.key)


def _goes_on_with_a_scene(verb: Word, noun: Word) -> bool:
    """The "holds" of "two women are standing and one holds a cloth"."""
    first = verb.conjuncts[0] if verb.conjuncts else verb
    known = noun in first.subjects or noun.lemma in ("one", "another", "other", "others")
    return first is not verb and known and tense(main_word(first)) in (None, "Scene")


def _accompanies_a_scene(verb: Word) -> bool:
    """The "walks" of "a man smiles as he walks"."""
    link = verb.head
    if not link or not link.head or link.lemma not in ("as", "while"):
        return False
    return tense(main_word(link.head)) in (None, "Scene")


def _is_recurrent(adjunct: Word) -> bool:
    """Whether it is "often", "on Mondays", "every day" or the like."""
    noun = adjunct.object
    repeated = noun and (
        is_universal(noun) or (noun.token.word.endswith("s") and not noun.determiner)
    )
    times = noun and noun.is_nominal and repeated and _gives_a_time(adjunct, noun)
    always = adjunct.is_a("universal") and adjunct.lemma not in ("both", "all")
    return bool(times) or always or adjunct.is_a("frequency")


def _gives_a_time(preposition: Word, noun: Word) -> bool:
    """As "on weekends", "in races" and "at parties" do, but not "in waves"."""
    key = noun.key.removesuffix("s")
    occasion = TIME in kinds.topics(key) or is_kind_of(key, "social_event")
    aimed = preposition.head and preposition.head.is_a("aiming")
    return occasion or (
        preposition.lemma in ("at", "during") and not (aimed or kinds.is_thing(key))
    )


def _is_particular(word: Word) -> bool:
    return word.is_a("spatial") or (word.is_nominal and word.determiner is not None)


def is_under_way(word: Word) -> bool:
    if word.token.pos == "VBG":
        return True
    return any(one.token.word == "being" for one in (verb_group(word) if word.is_verb else [word]))


def tense(word: Word) -> str | None:
    """The mark on a verb's event, which `prover/marks.py` explains. One under way now has none."""
    group = verb_group(word) if word.is_verb else [word]
    governor = group[-1].head if group[-1].role == "argument" else None
    under_way = is_under_way(word)
    if governor and governor.lemma in ("after", "regret"):
        return "Past"
    if is_past(word):
        # A gerund after a preposition or a verb is a whole event: "succeeded in opening it".
        gerund = governor and governor.lemma != "while" and governor.object in (word, group[-1])
        gerund = gerund and not is_finite(group[-1])
        return "WasUnderWay" if under_way and not (gerund or _is_a_sequel(word)) else "Past"
    if under_way:
        return None
    if governor and governor.lemma in ("begin", "start") and tense(governor) in (None, "Scene"):
        return None
    if governor and governor.lemma in ("watch", "see") and word.token.pos == "VB":
        return tense(governor) or "Scene"
    if word.token.pos == "VBN" and len(group) == 1 and is_done(word):
        return "Past"
    if word.token.pos == "VBN":
        return "Scene" if any(one.lemma == "by" for one in adjuncts(word)) else "Present"
    if not is_finite(group[-1]) or not is_caption(group[-1]):
        return "Present"
    # "Children play" says either that some are playing, or that children do. Some is not enough.
    noun = subject(word)
    return None if noun and noun.token.pos == "NNS" and not noun.determiner else "Scene"


def _is_a_sequel(participle: Word) -> bool:
    """The "slamming" of "he left, slamming the door". In "he died, writing a book", it is not."""
    verb = participle.head
    if not verb or not verb.is_verb or participle.role != "modifier" or is_fronted(participle):
        return False
    brief = kinds.verb_topic(participle.key) in (CONTACT, SAYING) and participle.object
    return bool(brief) and is_set_off(participle) and tense(main_word(verb)) == "Past"


def is_done(participle: Word) -> bool:
    """Whether it tells of one past occasion: "founded in 1990", "built by the Romans"."""
    phrases = [one for one in participle.modifiers if one.object]
    dated = any(one.lemma == "in" and one.object and is_year(one.object) for one in phrases)
    made = kinds.verb_topic(participle.key) == CREATING and not participle.is_a("absolute")
    return dated or (made and any(one.lemma == "by" for one in phrases))


def is_year(word: Word) -> bool:
    return word.token.pos == "CD" and (whole_number(word.token.word) or 0) > LAST_COUNT_BEFORE_YEARS


def is_decreasing(word: Word) -> bool:
    """Whether it is a word such as "no" or "nobody", or a noun after one."""
    return word.is_a("decreasing") or bool(word.determiner and word.determiner.is_a("decreasing"))


def is_negated(word: Word) -> bool:
    """Whether its own clause has "not", "never", "nobody", "no meat" or the like."""
    return any(one.is_a("negation") or is_decreasing(one) for one in _clause_mates(word))


def _clause_mates(word: Word) -> Iterator[Word]:
    for member in verb_group(word):
        yield from (*member.subjects, *member.arguments, *member.modifiers)
        yield from (one for modifier in member.modifiers for one in modifier.arguments)


def is_downward(noun: Word) -> bool:
    """Whether it is in the scope of a negation, a condition or the like."""
    below = noun
    for word in noun.ancestors():
        others = [one for one in (*word.subjects, *word.modifiers) if one is not below]
        if below in word.subjects:  # A subject is outside the scope of its verb's "not".
            others = [one for one in others if not one.is_a("negation")]
        if any(one.is_a("negation") or is_decreasing(one) or one.lemma == "only" for one in others):
            return True
        if word.is_a("conditional") or word.is_a("averting") or word.lemma in ("fail", "lack"):
            return True
        if word.is_nominal and (is_universal(word) or is_decreasing(word)):
            return True
        below = word
    return False


def is_universal(noun: Word) -> bool:
    return any(one.is_a("universal") for one in (noun, *noun.modifiers))
