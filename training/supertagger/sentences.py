"""Random sentences with their tags, for the constructions and lengths that the bank lacks.

They are grammatical and mostly meaningless. Their labels are model-labelled: a model wrote this
grammar.
"""

from training.supertagger import tags, words
from training.supertagger.tags import (
    ADJECTIVE,
    CLAUSE,
    PREVERB,
    THAT,
    Tagged,
    optional,
    seeks,
    vp,
)
from training.supertagger.verb_phrases import COMMA, VerbPhrases


class Sentences(VerbPhrases):
    def sentence(self) -> Tagged:
        sentence = self.clause(0)
        kind = self.pick(
            plain=74, joined=9, fronted=3, trailing=2, adverb=1.5, place=1.5, caption=5
        )
        match kind:
            case "joined":
                link = self.one("and and and and and and but or ;", "conj")
                sentence += (
                    optional(COMMA, link[0][0] != ";" and self.maybe(0.2)) + link + self.clause(1)
                )
            case "fronted":
                choices = words.CONNECTIVES if self.maybe(0.7) else words.TEMPORAL_CONNECTIVES
                lead = self.one(choices, seeks("S/S", CLAUSE)) + self.clause(2)
                then = optional([("then", "S/S")], lead[0][0] == "if" and self.maybe(0.3))
                sentence = lead + optional(COMMA, self.maybe(0.8)) + then + sentence
            case "trailing":
                sentence += optional(COMMA, self.maybe(0.2))
                sentence += self.one(words.CONNECTIVES, seeks(r"S\S", CLAUSE)) + self.clause(2)
            case "adverb":
                lead = self.one(words.SENTENCE_ADVERBS, "S/S")
                sentence = lead + optional(COMMA, self.maybe(0.5)) + sentence
            case "place":
                choices = [*words.PLACE_PREPOSITIONS, *["according to", "after", "during"] * 3]
                lead = self.one(choices, seeks("S/S", "NP")) + self.object(2)
                sentence = lead + optional(COMMA, self.maybe(0.8)) + sentence
            case "caption":
                sentence = self._described(self.maybe(0.3), "a a a the")
        following = [*sentence[1:], (",", "")]
        pairs = zip(sentence, following, strict=True)
        return [token for token, (word, _) in pairs if token[0] != "," or word not in (",", ";")]

    def _described(self, plural: bool, determiners: str) -> Tagged:
        """A noun phrase that says what somebody is doing, as a caption does."""
        lead = self.one(determiners, tags.DETERMINER)
        if plural and self.maybe(0.4):
            lead = optional(self.one(words.NUMERALS, "NUM"), self.maybe(0.6))
        phrase = lead + self.noun(plural, 1, True)
        phrase += self.after_noun(plural, 0) if self.maybe(0.35) else []
        if self.maybe(0.08):
            phrase += self.conjunction() + self.noun(plural, 1, True)
        if not plural and self.maybe(0.08):
            phrase = self.one(words.QUANTIFIER_PRONOUNS, "N")
        return phrase + (
            self.verb_phrase("ng", 0) if self.maybe(0.7) else self.after_noun(plural, 0)
        )

    def clause(self, depth: int) -> Tagged:
        plural = self.maybe(0.3)
        match self.pick(plain=87, there=13, it=1.5 / (1 + depth), gerund=0.5):
            case "there":
                lead = [("there", "NP"), *self._be("dcl", plural, "NP")]
                if self.maybe(0.06):
                    lead = [("there", "NP"), *self.one(words.MODALS, vp("dcl", vp("b")))]
                    lead += self._be("b", plural, "NP")
                if self.maybe(0.25):
                    return lead + self.object(depth - 1)
                return lead + self._described(plural, "no no no some" if plural else "no no no a")
            case "it":
                if self.maybe(0.2):
                    lead = [("the", tags.DETERMINER), *self.one(words.THAT_NOUNS, "N")]
                    lead = [*self._be("dcl", False, "NP"), *lead]
                    link = [("that", seeks(tags.POSTMODIFIER, CLAUSE))]
                    return [("it", "NP"), *lead, *link, *self.clause(depth + 1)]
                lead = self._be("dcl", False, ADJECTIVE)
                lead += self.one(words.THAT_ADJECTIVES, vp("adj", THAT))
                return [("it", "NP"), *lead, ("that", seeks(THAT, CLAUSE)), *self.clause(depth + 1)]
            case "gerund":
                return self.verb_phrase("ng", depth + 2) + self.finite(False, depth + 1)
        subject, plural = self.noun_phrase(depth, True)
        floating = optional(self.one("all all both each", PREVERB), plural and self.maybe(0.02))
        return subject + floating + self.finite(plural, depth)
