"""Facts about a verb, or an adjective that is a predicate."""

from denota.rte.ccg.category import head
from denota.rte.lexicon import kinds
from denota.rte.lexicon.classes import classes_of
from denota.rte.lexicon.morphology import analyses
from denota.rte.lexicon.wordnet import (
    BODY,
    CONTACT,
    CREATING,
    GROUP,
    MOTION,
)
from denota.rte.semantics import clauses
from denota.rte.semantics.facts import modifiers, nouns
from denota.rte.semantics.word import Word

SOURCES = ("off", "from", "out of", "off of")


def absorbed(word: Word) -> bool:
    """It is part of another word's lemma: "hot dog", "give up", "must not"."""
    return word.absorbed


def absorbing(word: Word) -> bool:
    """Another word is part of its lemma."""
    return word.lemma != word.token.lemma


def past(word: Word) -> bool:
    return clauses.is_past(word)


def negating(verb: Word) -> bool:
    """Its own clause has "not", "never", "nobody" or the like."""
    return clauses.is_negated(verb)


def passive(verb: Word) -> bool:
    return clauses.is_passive(verb)


def sited(verb: Word) -> bool:
    """The "located" of "is located on the coast", which says no more than its phrases do."""
    words = [one.lemma for one in verb.modifiers if not one.lemma.endswith("ly")]
    placed = bool(words) and "by" not in words
    return verb.lemma in ("locate", "situate") and placed and not clauses.is_past(verb)


def anatomical(verb: Word) -> object:
    """Its object is somebody's part, as in "has his mouth open"."""
    noun = verb.object
    owned = noun and noun.determiner and noun.determiner.token.pos == "PRP$"
    return owned and noun and kinds.main_topic(noun.key) == BODY


def distant(verb: Word) -> object:
    """The "is" of "is ten miles from the sea", which does not make its subject a mile."""
    noun = verb.object
    if not noun or not noun.determiner or not kinds.is_unit(noun.key):
        return False
    return any(one.lemma in SOURCES for one in noun.sentence.words[noun.position + 1 :][:2])


def cleft(verb: Word) -> object:
    """The "was" of "it was Tom who left"."""
    noun, focus = clauses.subject(verb), verb.object
    if not noun or noun.lemma != "it" or not focus or not nouns.definite(focus):
        return False
    return any(one.token.pos == "WDT" for one in focus.modifiers)


def particular(verb: Word) -> object:
    """Its subject is definite."""
    noun = clauses.subject(verb)
    return noun and nouns.definite(noun)


def mixed(root: Word) -> bool:
    """Its sentence tells of the past, and of how things are now: with "is", or "the dead man"."""
    words = root.sentence.words
    now = any(one.lemma == "be" and one.token.pos in ("VBZ", "VBP") for one in words)
    now = now or any(one.lemma in modifiers.POSTHUMOUS and one.category == "N/N" for one in words)
    return now and any(one.is_verb and clauses.is_past(one) for one in words)


def figurative(word: Word) -> bool:
    """It may not have its plain sense: "kick the bucket", "the political arena"."""
    return word.figurative


def existential(verb: Word) -> object:
    """The "be" of "there is"."""
    noun = clauses.subject(verb)
    return verb.lemma == "be" and noun and noun.token.pos == "EX"


def mental(verb: Word) -> bool:
    """A verb of thought, speech or feeling."""
    return verb.part == "v" and kinds.is_mental(verb.key)


def undergoer(verb: Word) -> Word | None:
    return verb.object if verb.arguments or verb.token.pos == "VBG" else clauses.subject(verb)


def unrealized(verb: Word) -> object:
    """Its object need not exist: "seek a unicorn", "predict a storm", "be building a house"."""
    noun = undergoer(verb)
    if not noun or noun.category != "N" or nouns.name(noun):
        return False
    if verb.part == "a":
        return verb.is_a("doubtful") and (nouns.abstract(noun) or not nouns.definite(noun))
    if kinds.is_riding(verb.key):
        return False
    if verb.is_a("averting"):
        return averted(verb) and nouns.definite(noun)
    if noun.is_a("depiction") and kinds.verb_topic(verb.key) in (CREATING, CONTACT, MOTION):
        return False
    doer = clauses.subject(verb)
    if verb.is_a("showing") and doer and not nouns.animate(doer):
        return True
    making = verb.lemma in ("build", "construct", "compose") and clauses.is_under_way(verb)
    spoken_of = mental(verb) and kinds.is_happening(noun.key) and verb.lemma != "enjoy"
    return verb.is_a("seeking") or spoken_of or (making and kinds.verb_topic(verb.key) == CREATING)


def averted(verb: Word) -> object:
    """A verb in the class "averting", unless its object is a particular thing."""
    noun = undergoer(verb)
    if not noun or not verb.is_a("averting"):
        return False
    seen = noun.determiner and not nouns.plural(noun) and simultaneous(verb)
    return not ((nouns.definite(noun) or seen) and is_solid(noun))


def is_solid(noun: Word) -> bool:
    return (
        noun.category != "N" or nouns.name(noun) or nouns.animate(noun) or kinds.is_thing(noun.key)
    )


def hindering(verb: Word) -> bool:
    """The verb of "keep Mary from leaving"."""
    return any(
        one.lemma == "from" and one.object and one.object.is_verb for one in clauses.adjuncts(verb)
    )


def predicated(verb: Word) -> bool:
    """An adjective goes with it, as in "was made happy"."""
    return any(head(one.category) == "S[adj]" for one in verb.modifiers)


def misplaced(verb: Word) -> object:
    """A participle on a noun that cannot do it: in "on a bench reading", no bench reads."""
    noun = verb.head
    if verb.token.pos != "VBG" or not noun or noun.category != "N" or nouns.name(noun):
        return False
    if noun.part == "a":  # A colour, as in "a man in red playing football".
        return True
    lifeless = kinds.is_lifeless(noun.key) and kinds.is_thing(noun.key)
    if not lifeless or _is_involuntary(verb):
        return False
    bodily = noun.is_a("place") and verb.object and kinds.main_topic(verb.object.key) == BODY
    return noun.is_a("inert") or bodily or kinds.needs_an_agent(verb.key)


def contested(verb: Word) -> bool:
    """A nearer noun could do it too: "a man holding a baby wearing a bib"."""
    doer = clauses.subject(verb)
    if verb.token.pos != "VBG" or not verb.head or not doer:
        return False
    last = verb.position - 1 - (verb.sentence.words[verb.position - 1].lemma == ",")
    before = (one for one in verb.head.phrase() if one.position == last)
    real = (one for one in before if not (one.head and one.head.lemma == "as"))
    able = (one for one in real if nouns.animate(one) or _is_involuntary(verb))
    nearest = next((one for one in able if one.category == "N"), doer)
    return nearest is not doer and nearest not in doer.conjuncts and not _is_whole(doer, nearest)


def _is_involuntary(verb: Word) -> bool:
    """Whether a thing may do it: "a hat covering her eyes", "a shirt reading Boston"."""
    shown = verb.object and (nouns.name(verb.object) or verb.object.token.quoted)
    # A wall is covered by a sheet or by paint, but only people paint it or blow bubbles.
    deed = verb.is_a("absolute") or (verb.lemma == "blow" and verb.object)
    return (verb.is_a("involuntary") and not deed) or bool(shown and mental(verb))


def _is_whole(group: Word, members: Word) -> bool:
    return bool(members.head and members.head.lemma == "of" and members.head.head is group)


def simultaneous(word: Word) -> object:
    """The clause that it modifies tells what is going on now, and is not denied."""
    verb = word if word.is_verb else clauses.main_word(word.head or word)
    now = verb.is_verb and clauses.tense(verb) in (None, "Scene")
    doer = clauses.subject(verb)
    if word.lemma != "in" and (verb.lemma in ("be", "have") or verb.part == "a") and doer:
        now = nouns.is_alive(doer) and not nouns.bare(doer) and not clauses.is_past(verb)
    return now and not clauses.is_negated(verb) and not clauses.is_downward(verb)


def headline(verb: Word) -> bool:
    """A caption that is only its phrase: "racing on a wet road"."""
    return verb.role == "root"


def quoting(comma: Word) -> object:
    """The clause after it says who said the one before it, and has nothing else to report."""
    verb = comma.object
    if comma.lemma != "," or not verb or not verb.is_verb or verb.arguments or verb.conjuncts:
        return False
    speaks = verb.is_a("reporting") or verb.is_a("stating")
    doer = clauses.subject(verb)
    return speaks and doer and doer.lemma != "it" and not clauses.is_negated(verb)


def attributed(root: Word) -> bool:
    """Its sentence has an aside such as "police said". The parser has many ways to misread one."""
    words = sorted({word for one in (root, *root.conjuncts) for word in one.phrase()}, key=_place)
    return any(_is_source(word) for word in words if word.position > 1 and word is not root)


def _place(word: Word) -> int:
    return word.position


def may_speak(noun: Word) -> bool:
    return nouns.animate(noun) or kinds.main_topic(noun.key) == GROUP


def _is_source(word: Word) -> bool:
    forms = analyses(word.token.word)
    lemmas = (forms[form].lemma for form in ("VB", "VBZ", "VBD") if form in forms)
    if not any("reporting" in classes_of(lemma) for lemma in lemmas):
        return False
    if word.token.pos == "VBN" and word.head and word.head.is_nominal and word.modifiers:
        return may_speak(word.head)
    if word.is_verb and word.head and word.role == "argument" and quoting(word.head):
        return False
    if word.is_verb:
        # What it reports is missing, since that is the rest of the sentence.
        complete = word.object and not may_speak(word.object)
        joined = any(link.lemma == "and" for one in word.conjuncts for link in one.conjunctions)
        free = word.role != "argument" or bool(word.head and word.head.lemma == ",")
        return free and not complete and not joined
    apposed = word.head and word.head.lemma == ","
    return bool(
        word.is_nominal and (apposed or word.conjuncts) and nouns.bare(word) and word.modifiers
    )


FACTS = (
    absorbed, absorbing, past, negating, figurative, existential, mental, unrealized, averted,
    hindering, predicated, attributed, misplaced, contested, headline, quoting, passive, sited,
    anatomical, distant, cleft, simultaneous, mixed, particular,
)  # fmt: skip
