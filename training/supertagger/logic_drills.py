"""Short sentences of the kind that people try a prover on, which real text has too seldom."""

from collections.abc import Iterator

from denota.rte.ccg.lemmas import token
from denota.rte.lexicon.morphology import analyses, commonest_form
from denota.rte.lexicon.wordnet import wordnet
from denota.rte.lexicon.words import phrases
from training.supertagger import words
from training.supertagger.examples import Example, from_tags
from training.supertagger.pieces import joined, nested, with_capital
from training.supertagger.sentences import Sentences
from training.supertagger.tags import (
    ADJECTIVE,
    CLAUSE,
    DETERMINER,
    NOUN_PREPOSITION,
    POSTMODIFIER,
    PREVERB,
    PROPER,
    Tagged,
    optional,
    seeks,
    vp,
)
from training.supertagger.verb_phrases import COMMA

COMMON_VERB = 20
# Some of these are common words too.
_NAMES = phrases("john tom mary ann bob sam bill mark pat sue rose smith")


class LogicDrills(Sentences):
    def __init__(self, seed: int) -> None:
        super().__init__(seed, _NAMES)
        lemmas = [entry[:-2] for entry in wordnet().entries if entry.endswith(" v")]
        common = [one for one in lemmas if one.isalpha() and one not in ("be", "do", "have")]
        common = [one for one in common if _uses(one) > COMMON_VERB]
        pasts = [self.lexicon.inflect(one, "VBD") for one in common]
        # "Ate", "left" and "saw" are also nouns.
        self._pasts = pasts + [one for one in pasts if "NN" in analyses(one)] * 10
        self._states = [
            one
            for one in pasts
            if one.endswith("ed") and "JJ" in analyses(one) and token(one, ADJECTIVE).pos == "JJ"
        ]

    def examples(self) -> Iterator[Example]:
        tagged = {
            self._past: 2500, self._range: 300, self._exception: 400, self._state: 350,
            self._comparison: 400, self._plain: 700, self._liking: 300, self._watching: 300,
        }  # fmt: skip
        for drill, count in tagged.items():
            yield from (from_tags(drill(), capitals=True) for _ in range(count))
        for splice in (self._seen, self._with_on, self._each):
            yield from (with_capital(splice(), True) for _ in range(400))

    def _person(self) -> Tagged:
        if self.maybe(0.5):
            return self.one(_NAMES, PROPER) if self.maybe(0.5) else self.name(9)
        phrase = self.one("a a the", DETERMINER) + self.noun(False, 1, True)
        link = self.one("with with in from", NOUN_PREPOSITION) + self.one("a a the", DETERMINER)
        return phrase + optional(link + self.noun(False, 2), self.maybe(0.6))

    def _past(self) -> Tagged:
        """John ate."""
        verb = self.chance.choice(self._pasts)
        if self.maybe(0.6) and commonest_form(verb) == "VBD":
            return [*self._person(), (verb, vp("dcl"))]
        thing = self.noun(self.maybe(0.5), 2) if self.maybe(0.5) else self.object(3)
        return [*self._person(), (verb, vp("dcl", "NP")), *thing]

    def _said_of(self, plural: Tagged) -> Tagged:
        if self.maybe(0.6):
            return plural + self.finite(True, 2)
        return [*self._person(), (self.chance.choice(self._pasts), vp("dcl", "NP")), *plural]

    def _range(self) -> Tagged:
        """Between two and five dogs barked."""
        bounds = [("two", "NUM"), ("and", "conj"), ("five", "NUM")]
        lead = [("between", seeks(DETERMINER, "NUM")), *bounds]
        return self._said_of(lead + self.noun(True, 2, True))

    def _exception(self) -> Tagged:
        """No dogs but poodles bark."""
        lead = self.one("no no all", DETERMINER) + self.noun(True, 2, True)
        link = self.one("but but but except", NOUN_PREPOSITION)
        return self._said_of(lead + link + self.noun(True, 2, True))

    def _state(self) -> Tagged:
        """The door is closed."""
        subject = self.one("a the the", DETERMINER) + self.noun(False, 2)
        state = self.one("lacking missing" if self.maybe(0.2) else self._states, ADJECTIVE)
        return subject + self._be("dcl", False, ADJECTIVE) + state

    def _plain(self) -> Tagged:
        """Bill is tall."""
        return self.one(_NAMES, PROPER) + self.finite(False, 3)

    def _liking(self) -> Tagged:
        """Most old people like music."""
        lead = self.one("most most all some many few no", DETERMINER) + self.noun(True, 2, True)
        return [*lead, ("like", vp("dcl", "NP")), *self.noun(self.maybe(0.5), 2)]

    def _watching(self) -> Tagged:
        """A lady watching kids play."""
        lead = [("a", DETERMINER), *self.noun(False, 2, True)]
        lead += optional([("is", vp("dcl", vp("ng")))], self.maybe(0.5))
        lead += self.one("watching watching watching helping", vp("ng", "NP", vp("b")))
        verb = self.one("play play run dance swim work ride walk fight jump perform", vp("b"))
        return lead + self.noun(True, 2, True) + verb + self._adjuncts(2, 0.9)

    def _seen(self) -> Example:
        """Tom saw a woman crossing the street, and it is she who crossed it."""
        verb = self.one("saw saw sees watched heard met found", vp("dcl", "NP"))
        parts = self.one(_NAMES, PROPER), verb, self.one("a a the", DETERMINER)
        return _nested(*parts, self.noun(False, 2, True), self.verb_phrase("ng", 3))

    def _with_on(self) -> Example:
        """A table with food on it. A man with a hat on his head."""
        alive = self.maybe(0.5)
        place = self.one("it", "NP")
        if alive:
            place = self.one("his her its", DETERMINER)
            place += self.one("head back face hand mouth neck arm shoulder lap", "N")
        link = self.one("on on on in in around behind", NOUN_PREPOSITION)
        single = self.maybe(0.6)
        parts = [self.one("a", DETERMINER), self.noun(False, 2, alive)]
        parts += [self.one("with", NOUN_PREPOSITION), *[self.one("a", DETERMINER)] * single]
        subject = _nested(*parts, self.noun(not single, 2), link, place)
        return joined(subject, _nested(self.finite(False, 3))) if self.maybe(0.6) else subject

    def _each(self) -> Example:
        """Three elephants, each carrying a man, walk."""
        doing = [self.one("each each both all", PREVERB), self.verb_phrase("ng", 3)]
        # A numeral is a modifier, so it joins the noun before the participle does.
        noun = _nested([("two", "NUM"), *self.noun(True, 2, True)])
        subject = joined(noun, _nested(COMMA, *doing))
        return joined(subject, _nested(COMMA, self.finite(True, 3)))

    def _comparison(self) -> Tagged:
        """Tom won more games than Ann lost."""
        verb, other = (self.chance.choice(self._pasts) for _ in range(2))
        more = self.one("more more fewer", DETERMINER) + self.noun(True, 2)
        clause = self._person() + self.one([other, "did"], vp("dcl"))
        than = [("than", seeks(POSTMODIFIER, CLAUSE))]
        return [*self._person(), (verb, vp("dcl", "NP")), *more, *than, *clause]


def _nested(*phrases: Tagged) -> Example:
    """Each is joined to all that follows it, which the tags alone would leave open."""
    return nested(*(from_tags(phrase, capitals=False) for phrase in phrases))


def _uses(verb: str) -> float:
    form = analyses(verb).get("VB")
    return form.uses if form and verb not in words.FUNCTION_WORDS else 0
