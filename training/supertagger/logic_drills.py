"""Short sentences of the kind that people try a prover on, which real text has too seldom."""

from collections.abc import Iterator

from denota.rte.ccg.lemmas import token
from denota.rte.lexicon.morphology import analyses, commonest_form
from denota.rte.lexicon.wordnet import wordnet
from denota.rte.lexicon.words import phrases
from training.supertagger import words
from training.supertagger.examples import Example, from_tags
from training.supertagger.sentences import Sentences
from training.supertagger.tags import (
    ADJECTIVE,
    CLAUSE,
    DETERMINER,
    NOUN_PREPOSITION,
    POSTMODIFIER,
    PROPER,
    Tagged,
    optional,
    seeks,
    vp,
)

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
        counts = {
            self._past: 2500, self._range: 300, self._exception: 400, self._state: 350,
            self._comparison: 400, self._plain: 700, self._seen: 300,
        }  # fmt: skip
        for drill, count in counts.items():
            for _ in range(count):
                example = from_tags(drill(), capitals=True)
                if drill == self._seen:
                    # The tags alone would also let the participle join the main verb.
                    noun = example.tags.index("N")
                    example.heads[noun + 1] = example.tags.index(DETERMINER) + 1
                yield example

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

    def _seen(self) -> Tagged:
        """Tom saw a woman crossing the street, and it is she who crossed it."""
        verb = self.one("saw saw sees watched heard met found", vp("dcl", "NP"))
        seen = self.one("a a the", DETERMINER) + self.noun(False, 2, True)
        return self.one(_NAMES, PROPER) + verb + seen + self.verb_phrase("ng", 3)

    def _comparison(self) -> Tagged:
        """Tom won more games than Ann lost."""
        verb, other = (self.chance.choice(self._pasts) for _ in range(2))
        more = self.one("more more fewer", DETERMINER) + self.noun(True, 2)
        clause = self._person() + self.one([other, "did"], vp("dcl"))
        than = [("than", seeks(POSTMODIFIER, CLAUSE))]
        return [*self._person(), (verb, vp("dcl", "NP")), *more, *than, *clause]


def _uses(verb: str) -> float:
    form = analyses(verb).get("VB")
    return form.uses if form and verb not in words.FUNCTION_WORDS else 0
