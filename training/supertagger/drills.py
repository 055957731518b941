"""Constructions that the other data has too seldom, put together from real phrases.

Their labels are model-labelled: a model wrote these patterns.
"""

import random
from collections.abc import Callable, Iterator

from denota.rte.ccg.category import ADVERB, APPOSITION
from denota.rte.ccg.tagger import NAME
from denota.rte.ccg.tokens import BEFORE_NUMERAL
from denota.rte.lexicon.morphology import analyses
from denota.rte.lexicon.wordnet import ACT, wordnet
from denota.rte.lexicon.words import phrases
from training.supertagger import words
from training.supertagger.examples import Example
from training.supertagger.pieces import (
    Captions,
    beside,
    clauses,
    cut,
    joined,
    nested,
    with_capital,
    with_head,
    word,
)
from training.supertagger.tags import (
    ADJECTIVE,
    CLAUSE,
    DETERMINER,
    NOUN_PREPOSITION,
    PREVERB,
    PROPER,
    VERB_PREPOSITION,
    seeks,
    vp,
)

COMMON_NOUN = 10
RARELY = 8
AND = word("and", "conj")
COMMA = word(",", ",")
_SAYING = phrases("say say say say add claim write explain report insist allege believe argue warn")
_TELLING = phrases("tell tell tell tell assure inform warn promise remind")
_HEARERS = phrases("reporters reporters journalists investigators police officials us them me him")
_PAYING = phrases("pay cost spend earn raise lose make owe steal save")
_STANDING = phrases("stand sit lie hang")
_HARD = phrases("easy easy hard hard difficult impossible fun nice good simple safe pleasant")
_STRANDED = phrases(
    "deal_with work_with talk_to look_at get_to live_in play_with listen_to care_for think_of "
    "rely_on take_care_of keep_track_of take_part_in make_sense_of pay_attention_to"
)


class Drills:
    def __init__(self, captions: list[Example], prose: list[Example], seed: int) -> None:
        self._chance = random.Random(seed)
        self._choose = self._chance.choice
        self._lexicon = words.Lexicon(self._chance, [])
        self._captions = Captions(captions)
        self._plain_people = {
            plural: [one for one in people if one.tags == [DETERMINER, "N"]]
            for plural, people in self._captions.people.items()
        }
        self._described_people = [
            one
            for one in self._captions.people[False]
            if one.tags[0] == DETERMINER and 0 not in one.heads[2:] and "conj" not in one.tags
        ]
        self._plain_participles = [
            one
            for one in self._captions.participles
            if one.tags[0] in (vp("ng"), vp("ng", "NP"))
            and "conj" not in one.tags
            and "VBG" in analyses(one.words[0].text)
        ]
        self._clauses = list(clauses(prose))
        self._named_clauses = [one for one in self._clauses if one[0].tags != ["NP"]]
        self._activities = sorted(
            {one for one in _activities(self._lexicon) if "VBG" in analyses(one[1])}
        )
        self._with_names = [one for one in prose if one.derived and PROPER in one.tags[1:]]
        self._intransitive = [one for one in self._captions.participles if one.tags[0] == vp("ng")]
        verbs = {one.words[0].text for one in self._intransitive}
        self._bare_verbs = sorted(verb for verb in verbs if "VBG" in analyses(verb))

    def examples(self) -> Iterator[Example]:
        counts: dict[Callable[[], Example], int] = {
            self._two_subjects: 1500, self._two_objects: 1500, self._late_verb: 2500,
            self._two_clauses: 1000, self._fronted: 500, self._activity: 1800,
            self._inverted: 600, self._report: 1200, self._report_within: 800, self._price: 300,
            self._stranded: 400, self._doing: 2500, self._doing_too: 500, self._pair: 900,
            self._having_on: 600, self._two_verbs: 1200, self._short: 1200, self._named: 2500,
        }  # fmt: skip
        for drill, count in counts.items():
            for _ in range(count):
                yield with_capital(drill(), True)

    def _maybe(self, probability: float) -> bool:
        return self._chance.random() < probability

    def _caption(self) -> Example:
        plural = self._maybe(0.3)
        kinds = self._captions.subjects, self._captions.predicates
        return joined(*(self._choose(kind[plural]) for kind in kinds))

    def _two_subjects(self) -> Example:
        """A boy in a red shirt and a boy in a blue one are jumping."""
        people = self._captions.people
        first = self._choose([one for one in self._sample(people[False]) if "conj" not in one.tags])
        subject = joined(first, joined(AND, self._choose(people[self._maybe(0.15)])))
        if self._maybe(0.25):
            return beside(subject, self._choose(self._captions.participles))
        return joined(subject, self._choose(self._captions.predicates[True]))

    def _sample(self, phrases: list[Example]) -> list[Example]:
        """The longer half of a few, since a long phrase hides what follows it."""
        return sorted(self._chance.sample(phrases, 20), key=lambda one: len(one.words))[8:]

    def _two_objects(self) -> Example:
        """A man in a red shirt and brown shorts is jumping."""
        worn = self._maybe(0.7)
        things = self._captions.clothes if worn else self._captions.objects
        first, second = (self._choose(things[self._maybe(odds)]) for odds in (0.15, 0.65))
        both = joined(first, joined(AND, second))
        plural = self._maybe(0.2)
        person = self._choose(self._plain_people[plural])
        verb = word("wearing" if worn else "holding", vp("ng", "NP"))
        if self._maybe(0.25):
            return nested(person, self._be(plural, vp("ng")), verb, both)
        link = verb if self._maybe(0.5) else word("in" if worn else "with", NOUN_PREPOSITION)
        subject = nested(cut(person, 0, 1), cut(person, 1), link, both)
        return joined(subject, self._choose(self._captions.predicates[plural]))

    def _late_verb(self) -> Example:
        """People on a bus in a parade wave to the crowd."""
        plural = self._maybe(0.5)
        subject = self._choose(self._sample(self._captions.subjects[plural]))
        if self._maybe(0.5):
            return joined(subject, self._choose(self._captions.simple_predicates[plural]))
        return joined(subject, self._present(self._choose(self._plain_participles), plural))

    def _present(self, phrase: Example, plural: bool) -> Example:
        """From "waving to the crowd" to "waves to the crowd"."""
        lemma = analyses(phrase.words[0].text)["VBG"].lemma
        verb = self._lexicon.inflect(lemma, "VB" if plural else "VBZ")
        return with_head(phrase, word(verb, phrase.tags[0].replace("ng", "dcl")))

    def _bare_verb(self, plural: bool) -> Example:
        """Rare verbs are drawn as often as common ones."""
        return self._present(word(self._choose(self._bare_verbs), vp("ng")), plural)

    def _short(self) -> Example:
        """Two men clean."""
        plural = self._maybe(0.6)
        people = self._captions.people[plural]
        person = min(self._chance.sample(people, 3), key=lambda one: len(one.words))
        return joined(person, self._bare_verb(plural))

    def _two_verbs(self) -> Example:
        """A girl walks and balances on a beam."""
        plural = self._maybe(0.35)
        first, second = (
            self._present(self._choose(self._plain_participles), plural) for _ in range(2)
        )
        first = self._bare_verb(plural) if self._maybe(0.6) else first
        second = self._bare_verb(plural) if self._maybe(0.3) else second
        both = joined(first, joined(AND, second))
        return joined(self._choose(self._captions.people[plural]), both)

    def _worn(self) -> Example:
        return self._choose(self._captions.clothes[self._maybe(0.25)])

    def _pair(self) -> Example:
        """Two boys, one in a red shirt and one in a coat, run."""
        link = word("in", NOUN_PREPOSITION) if self._maybe(0.6) else word("wearing", vp("ng", "NP"))
        first, second = (
            joined(link, self._worn())
            if self._maybe(0.7)
            else self._choose(self._plain_participles)
            for _ in range(2)
        )
        one = word("one", "NUM")
        other = joined(one, second)
        if self._maybe(0.5):
            other = nested(word("the", DETERMINER), word("other", "N"), second)
        both = joined(joined(one, first), joined(AND, other))
        people = joined(word("two", "NUM"), cut(self._choose(self._plain_people[True]), 1))
        subject = nested(people, word(",", APPOSITION), both)
        if self._maybe(0.15):
            return subject
        return nested(subject, COMMA, self._choose(self._captions.predicates[True]))

    def _having_on(self) -> Example:
        """A man with a hat on walks. A man has on a hat."""
        person = self._choose(self._plain_people[False])
        if self._maybe(0.3):
            has, on = word("has", vp("dcl", "NP")), word("on", "PR")
            parts = (on, self._worn()) if self._maybe(0.5) else (self._worn(), on)
            return joined(person, joined(has, *parts))
        worn = beside(self._worn(), word("on", ADJECTIVE))
        subject = nested(cut(person, 0, 1), cut(person, 1), word("with", NOUN_PREPOSITION), worn)
        return joined(subject, self._choose(self._captions.predicates[False]))

    def _named(self) -> Example:
        """But Fish is wrong. Any word can be a name if it has a capital."""
        example = self._choose(self._with_names)
        if self._maybe(0.3):
            subject, predicate = self._choose(self._named_clauses)
            opener = word(self._choose(["but", "and", "so", "then", "yet", "now"]), "S/S")
            verb = predicate.words[0].text
            plural = verb in ("are", "were") or "VB" in analyses(verb)
            example = nested(opener, subject if plural else word("", PROPER), predicate)
        renamed = list(example.words)
        for at, tag in enumerate(example.tags):
            if at and tag.endswith(NAME) and renamed[at].capital:
                common = self._lexicon.draw(self._choose(["thing", "thing", "noun", "adjective"]))
                renamed[at] = renamed[at]._replace(text=common)
        return example._replace(words=renamed)

    def _doing(self) -> Example:
        """A girl with dark hair facing the camera."""
        person = self._choose(self._sample(self._described_people))
        doing = self._choose(self._captions.participles)
        if self._maybe(0.3):
            doing = self._bare_participle()
        elif self._maybe(0.15):
            doing = joined(doing, joined(AND, self._bare_participle()))
        described = joined(cut(person, 1), doing)
        if self._maybe(0.8):
            return joined(cut(person, 0, 1), described)
        be = word("is", vp("dcl", "NP"))
        return nested(
            word("there", "NP"), be, word(self._choose(["a", "no"]), DETERMINER), described
        )

    def _bare_participle(self) -> Example:
        """Any verb of the captions, unless its participle is a common noun, as "building" is."""
        verb = self._choose(self._captions.participles).words[0].text
        noun = analyses(verb).get("NN")
        return self._bare_participle() if noun and noun.uses > COMMON_NOUN else word(verb, vp("ng"))

    def _doing_too(self) -> Example:
        """A man is sitting on his bed reading."""
        first = self._choose(self._sample(self._intransitive))
        both = joined(first, self._bare_participle())
        return nested(self._choose(self._captions.people[False]), self._be(False, vp("ng")), both)

    def _two_clauses(self) -> Example:
        """A man jumps as his friends watch."""
        link = word(self._choose(["as", "while"]), seeks(ADVERB, CLAUSE))
        plural = self._maybe(0.5)
        predicate = self._choose(self._captions.simple_predicates[plural])
        if predicate.tags[0] == vp("dcl") and self._maybe(0.5):
            predicate = cut(predicate, 0, 1)
        second = joined(self._choose(self._captions.people[plural]), predicate)
        return beside(self._caption(), joined(link, second))

    def _fronted(self) -> Example:
        """While drinking a beer, a man speaks."""
        link = word(self._choose(["while", "while", "after", "before"]), seeks("S/S", vp("ng")))
        lead = joined(link, self._choose(self._captions.participles))
        return nested(lead, COMMA, self._caption())

    def _activity(self) -> Example:
        """A man is rock climbing."""
        noun, verb = self._choose(self._activities)
        phrase = self._choose(self._intransitive)
        adjuncts = phrase.tags[1:2] == [VERB_PREPOSITION] and self._maybe(0.6)
        phrase = with_head(cut(phrase, 0, None if adjuncts else 1), word(verb, vp("ng")))
        plural = self._maybe(0.3)
        person = self._choose(self._captions.people[plural])
        if self._maybe(0.25):
            return joined(person, joined(word(noun, PREVERB), self._present(phrase, plural)))
        if self._maybe(0.2):
            doing = joined(word(noun, PREVERB), phrase)
            person = self._choose(self._plain_people[plural])
            return nested(cut(person, 0, 1), cut(person, 1), doing)
        be = self._be(plural, vp("ng"))
        be = joined(be, word("not", ADVERB)) if self._maybe(0.12) else be
        return nested(person, be, word(noun, PREVERB), phrase)

    def _be(self, plural: bool, argument: str) -> Example:
        forms = ["are", "were"] if plural else ["is", "was"]
        return word(forms[self._maybe(0.15)], vp("dcl", argument))

    def _inverted(self) -> Example:
        """On the table is a cat."""
        noun = cut(self._choose(self._captions.objects[False]), 1)
        preposition = word(self._choose(words.PLACE_PREPOSITIONS), "PP/NP")
        plural = self._maybe(0.3)
        verb = self._be(plural, "NP").words[0].text
        if self._maybe(0.35):
            verb = self._tensed(self._choose(_STANDING), plural)
        subject = self._choose(
            self._choose([self._captions.subjects, self._captions.objects])[plural]
        )
        place = nested(preposition, word("the", DETERMINER), noun)
        return joined(place, word(verb, r"(S[dcl]/NP)\PP"), subject)

    def _tensed(self, lemma: str, plural: bool) -> str:
        present = "VB" if plural else "VBZ"
        return self._lexicon.inflect(lemma, "VBD" if self._maybe(0.6) else present)

    def _speaker(self) -> tuple[Example, bool]:
        plural = self._maybe(0.35)
        if self._maybe(0.15):
            return word("they" if plural else self._choose(["he", "she"]), "NP"), plural
        if self._maybe(0.3):
            name = "police" if plural else self._lexicon.draw("name")
            return word(name, "N" if plural else PROPER), plural
        noun = self._lexicon.inflect(self._lexicon.draw("animate"), "NNS" if plural else "NN")
        if plural and self._maybe(0.6):
            return word(noun, "N"), plural
        return joined(word("the", DETERMINER), word(noun, "N")), plural

    def _source(self, host: str, telling: float) -> Example:
        """The comma and the words that say whose report it is."""
        speaker, plural = self._speaker()
        if self._maybe(telling):
            hearer = self._choose(_HEARERS)
            hearers = word(hearer, "NP" if hearer in words.OBJECTS else "N")
            verb = word(self._tensed(self._choose(_TELLING), plural), vp("dcl", "NP"))
            phrase = joined(verb, self._speaker()[0] if self._maybe(0.4) else hearers)
        else:
            phrase = word(self._tensed(self._choose(_SAYING), plural), vp("dcl"))
        if self._maybe(0.2):
            day = word(self._choose(["monday", "tuesday", "friday", "sunday"]), PROPER)
            phrase = joined(phrase, joined(word("on", VERB_PREPOSITION), day))
        return nested(word(",", seeks(host, CLAUSE)), speaker, phrase)

    def _report(self) -> Example:
        """We will win, the mayor told reporters."""
        said = joined(*self._choose(self._clauses))
        if self._maybe(0.5):
            said = said._replace(words=[one._replace(quoted=True) for one in said.words])
        return joined(said, self._source(r"S\S", telling=0.6))

    def _report_within(self) -> Example:
        """The minister, police say, took the money."""
        subject, predicate = self._choose(self._named_clauses)
        return nested(subject, self._source(PREVERB, telling=0.2), COMMA, predicate)

    def _price(self) -> Example:
        """The firm paid more than 2 million dollars."""
        payer, plural = self._speaker()
        verb = word(self._tensed(self._choose(_PAYING), plural), vp("dcl", "NP"))
        bound = word(self._choose(BEFORE_NUMERAL), seeks(DETERMINER, "NUM"))
        unit = word(self._choose(["dollars", "dollars", "euros", "pounds"]), "N")
        return nested(payer, verb, joined(bound, word("two", "NUM"), unit))

    def _stranded(self) -> Example:
        """Fish are easy to take care of."""
        verb, *noun, preposition = self._choose(_STRANDED).split()
        head = word(verb, vp("b", "NP") if noun else vp("b"))
        phrase = joined(head, *(word(one, "N") for one in noun), word(preposition, "PR"))
        subject, plural = self._speaker()
        adjective = word(self._choose(_HARD), vp("adj", vp("to")))
        to = word("to", vp("to", vp("b")))
        return nested(subject, self._be(plural, ADJECTIVE), adjective, to, phrase)


def _activities(lexicon: words.Lexicon) -> Iterator[tuple[str, str]]:
    """WordNet's verbs such as "ice skate", and its acts such as "rock climbing"."""
    for entry in wordnet().entries:
        lemma, part = entry.split()
        first, _, second = lemma.partition("_")
        if not second.isalpha() or first in words.FUNCTION_WORDS or second in words.PARTICLES:
            continue
        uses = {form: one.uses for form, one in analyses(first).items()}
        if len(first) < 3 or RARELY * uses.get("NN", 0) <= max(uses.values(), default=0):
            continue
        forms, topic = analyses(second), wordnet().senses(lemma, part)[0].topic
        if part == "v" and "VB" in forms:
            yield first, lexicon.inflect(second, "VBG")
        elif part == "n" and "VBG" in forms and topic == ACT:
            yield first, second
