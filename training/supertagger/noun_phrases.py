"""Random noun phrases, with their tags."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence

from denota.rte.ccg.category import APPOSITION
from training.supertagger import tags, words
from training.supertagger.tags import CLAUSE, DETERMINER, MODIFIER, Tagged, optional, seeks, vp


class NounPhrases(ABC):
    """`depth` counts the phrases above this one. The deeper a phrase, the plainer it is."""

    def __init__(self, seed: int, names: list[str]) -> None:
        self.chance = random.Random(seed)
        self.lexicon = words.Lexicon(self.chance, names)

    @abstractmethod
    def verb_phrase(self, form: str, depth: int, plural: bool = False) -> Tagged: ...

    @abstractmethod
    def finite(self, plural: bool, depth: int, gap: bool = False) -> Tagged: ...

    @abstractmethod
    def clause(self, depth: int) -> Tagged: ...

    @abstractmethod
    def adjective_phrase(self, depth: int) -> Tagged: ...

    def maybe(self, probability: float) -> bool:
        return self.chance.random() < probability

    def pick(self, **weights: float) -> str:
        return self.chance.choices(list(weights), list(weights.values()))[0]

    def one(self, choices: Sequence[str] | str, tag: str) -> Tagged:
        return [(self.chance.choice(choices.split() if isinstance(choices, str) else choices), tag)]

    def conjunction(self) -> Tagged:
        return [(self.pick(**{"and": 8, "or": 2}), "conj")]

    def object(self, depth: int) -> Tagged:
        return self.noun_phrase(depth + 1)[0]

    def noun_phrase(self, depth: int, subject: bool = False) -> tuple[Tagged, bool]:
        """The phrase, and whether it is plural."""
        phrase, plural = self._simple(depth, subject)
        if not self.maybe(0.09 / (1 + depth / 2)):
            return phrase, plural
        conjunction = self.conjunction()
        if self.maybe(0.2):
            phrase += [(",", "conj"), *self._simple(depth + 2, subject)[0]]
            conjunction = optional([(",", ",")], self.maybe(0.3)) + conjunction
        if self.maybe(0.12):
            first, second = self.chance.choice(["either or", "neither nor", "both and"]).split()
            phrase, conjunction = [(first, "NP/NP"), *phrase], [(second, "conj")]
        if phrase[-1][1] == "N" and self.maybe(0.3):
            return phrase + conjunction + self.noun(plural, depth + 1, subject), True
        return phrase + conjunction + self._simple(depth + 1, subject)[0], True

    def _simple(self, depth: int, subject: bool) -> tuple[Tagged, bool]:
        kind = self.pick(
            determined=60, bare=9, mass=1 if subject else 6, counted=7 if subject else 3,
            bounded=2, name=7, pronoun=4, quantifier=4 if subject else 1.5, possessed=2,
            partitive=2, collective=2.5, predetermined=1.2, alone=0.7,
        )  # fmt: skip
        plural = self.maybe(0.3)
        match kind:
            case "determined":
                choices = words.PLURAL_DETERMINERS if plural else words.SINGULAR_DETERMINERS
                return self.one(choices, DETERMINER) + self.nominal(plural, depth, subject), plural
            case "bare":
                return self.nominal(True, depth, subject), True
            case "mass" if self.maybe(0.12):
                return self.one(words.COLOURS, "N"), False
            case "mass":
                lead = optional(self.one(words.MASS_DETERMINERS, DETERMINER), self.maybe(0.3))
                noun = self.lexicon.draw(self.pick(mass=5, thing=3, noun=2))
                return [*lead, *self.adjectives(), (noun, "N")], False
            case "counted" | "bounded":
                plural = self.maybe(0.85)
                lead = optional(self.one("the the his no these all", DETERMINER), self.maybe(0.12))
                if kind == "bounded":
                    lead = self.one(words.BOUNDS, seeks(DETERMINER, "NUM"))
                number = self.one(words.NUMERALS if plural else "one", "NUM")
                rest = self._of(depth) if self.maybe(0.12) else self.nominal(plural, depth, subject)
                return lead + number + rest, plural
            case "name":
                return self.name(depth), False
            case "pronoun":
                subjects = words.PLURAL_SUBJECTS if plural else words.SINGULAR_SUBJECTS
                return self.one(subjects if subject else words.OBJECTS, "NP"), plural
            case "quantifier":
                phrase = self.one(words.QUANTIFIER_PRONOUNS, "N")
                return phrase + self._after_pronoun(depth), False
            case "possessed":
                owner = self.one("a the the", DETERMINER) + self.noun(self.maybe(0.2), depth + 1)
                owner = self.name(9) if self.maybe(0.3) else owner
                owner = self.one("someone somebody", "N") if self.maybe(0.1) else owner
                return [*owner, ("'s", tags.POSSESSIVE), *self.noun(plural, depth)], plural
            case "partitive":
                return self.one(words.PARTITIVES, DETERMINER) + self._of(depth), self.maybe(0.7)
            case "collective":
                lead = self.one("a a a the no", DETERMINER) + self.adjectives()
                lead += self.one(
                    words.COLLECTIVES if subject or plural else words.SPATIAL_NOUNS, "N"
                )
                members = self.nominal(True, depth, subject) if subject else self.object(depth)
                return [*lead, ("of", tags.NOUN_PREPOSITION), *members], self.maybe(0.3)
            case "predetermined":
                if self.maybe(0.5):
                    return self.one("only only even", "NP/NP") + self._simple(depth, subject)[
                        0
                    ], True
                lead = self.one(["all", "all", "both", "not all"], "NP/NP")
                lead += self.one("the the the his these", DETERMINER)
                return lead + self.nominal(True, depth, subject), True
        if self.maybe(0.2):
            return [("those", "N"), *self._relative(True, depth, commas=False)], True
        if self.maybe(0.5):
            return self.one("one one two", "NUM"), plural
        return self.one("another another some others both all none", "NP"), plural

    def _after_pronoun(self, depth: int) -> Tagged:
        match self.pick(nothing=65, modifier=25, adjective=6, exception=4):
            case "modifier":
                return self.after_noun(False, depth)
            case "adjective":
                return self.one(["else", self.adjective()], tags.ADJECTIVE)
            case "exception":
                return self.one("but but except", tags.NOUN_PREPOSITION) + self.object(depth + 1)
        return []

    def _of(self, depth: int) -> Tagged:
        if self.maybe(0.15):
            return [("of", "N/NP"), *self.one("them us these", "NP")]
        lead = self.one("the the the the his these my", DETERMINER)
        return [("of", "N/NP"), *lead, *self.nominal(True, depth + 1, True)]

    def name(self, depth: int) -> Tagged:
        def word() -> str:
            if self.maybe(0.75):
                return self.lexicon.draw("name")
            letters = self.chance.choices("aeioubcdklmnprstvxz", k=self.chance.randint(3, 7))
            return "".join(letters) + self.chance.choice(["", "", "", "-xz", "-42"])

        phrase = optional([(word(), tags.PROPER_MODIFIER)], self.maybe(0.12))
        phrase.append((word(), tags.PROPER))
        if depth < 2 and self.maybe(0.05):
            return [*phrase, (",", APPOSITION), *self.object(depth + 1), (",", ",")]
        if depth < 2 and self.maybe(0.06):
            return phrase + self._relative(False, depth, commas=True)
        return optional([("the", DETERMINER)], self.maybe(0.05)) + phrase

    def adjective(self) -> str:
        match self.pick(plain=80, colour=16, hyphenated=3):
            case "colour":
                return self.chance.choice(words.COLOURS)
            case "hyphenated":
                second = self.lexicon.inflect(self.lexicon.draw("transitive"), "VBN")
                return f"{self.lexicon.draw('thing')}-{second}"
        return self.lexicon.draw("adjective")

    def adjectives(self) -> Tagged:
        phrase: Tagged = []
        draw, inflect = self.lexicon.draw, self.lexicon.inflect
        for _ in range(self.chance.choices([0, 1, 2, 3], [62, 29, 8, 1])[0]):
            phrase += optional([(",", "conj")], bool(phrase) and self.maybe(0.12))
            match self.pick(plain=78, pair=6, degree=5, passive=6, active=2.5, graded=3, name=1):
                case "plain":
                    phrase.append((self.adjective(), MODIFIER))
                case "pair":
                    first, second = (self.one(words.COLOURS, MODIFIER) for _ in range(2))
                    if self.maybe(0.4):
                        first, second = ([(self.adjective(), MODIFIER)] for _ in range(2))
                    phrase += first + self.conjunction() + second
                case "degree":
                    degree = self.chance.choice([*words.DEGREES, "most", "more", draw("manner")])
                    phrase += [(degree, seeks(MODIFIER, MODIFIER)), (self.adjective(), MODIFIER)]
                case "passive":
                    phrase += optional(
                        [(draw("manner"), seeks(MODIFIER, MODIFIER))], self.maybe(0.15)
                    )
                    phrase.append((inflect(draw("transitive"), "VBN"), MODIFIER))
                case "active":
                    phrase.append((inflect(draw("intransitive"), "VBG"), MODIFIER))
                case "graded":
                    form = self.pick(JJR=1, JJS=2)
                    phrase.append((inflect(draw("short adjective"), form), MODIFIER))
                case "name":
                    phrase.append((draw("name"), MODIFIER))
        return phrase

    def noun(self, plural: bool, depth: int, animate: bool = False) -> Tagged:
        """A noun with what stands before it."""
        kind = self.pick(animate=70 if animate else 18, thing=15 if animate else 55, noun=20)
        lemmas = [self.lexicon.draw(kind)]
        match self.pick(
            alone=84, free=8, compound=5, gerund=1, common=8 if animate else 0, one=0.4
        ):
            case "free":
                lemmas.insert(0, self.lexicon.draw(self.pick(thing=3, noun=1)))
            case "compound":
                lemmas = self.lexicon.draw("compound").split("_")
            case "gerund":
                lemmas = self.lexicon.draw("gerund compound").split("_")
            case "common":
                lemmas = [self.pick(person=3, man=3, woman=2, child=1)]
            case "one":
                return [(self.adjective(), MODIFIER), ("ones" if plural else "one", "N")]
        last = self.lexicon.inflect(lemmas.pop(), "NNS" if plural else "NN")
        return [*self.adjectives(), *((lemma, MODIFIER) for lemma in lemmas), (last, "N")]

    def nominal(self, plural: bool, depth: int, subject: bool = False) -> Tagged:
        phrase = self.noun(plural, depth, subject)
        if self.maybe((0.36 if subject else 0.2) / (1 + depth * depth / 3)):
            phrase += self.after_noun(plural, depth, subject)
            if subject and self.maybe(0.12):
                phrase += self.after_noun(plural, depth + 1, subject)
        return phrase

    def after_noun(self, plural: bool, depth: int, subject: bool = True) -> Tagged:
        kind = self.pick(
            of=10 if subject else 30, preposition=35 if subject else 14, relative=22, active=13,
            passive=9, adjective=2, infinitive=1,
        )  # fmt: skip
        match kind:
            case "of":
                return [("of", tags.NOUN_PREPOSITION), *self.object(depth)]
            case "preposition":
                wide = self.maybe(0.4 if subject else 0.15)
                choices = words.PLACE_PREPOSITIONS if wide else words.NOUN_PREPOSITIONS
                choices = words.PATH_PREPOSITIONS if self.maybe(0.06) else choices
                return self.one(choices, tags.NOUN_PREPOSITION) + self.object(depth)
            case "relative":
                return self._relative(plural, depth, commas=self.maybe(0.15))
            case "active":
                negation = optional([("not", tags.PREVERB)], self.maybe(0.03))
                return negation + self.verb_phrase("ng", depth + 1)
            case "passive":
                return self.verb_phrase("reduced", depth + 1)
            case "infinitive":
                return self.verb_phrase("to", depth + 1)
        if self.maybe(0.4):
            return self.one(words.PLACE_ADVERBS, tags.ADJECTIVE)
        phrase = [("full" if self.maybe(0.4) else self.adjective(), tags.ADJECTIVE)]
        return phrase + self.one("of of with to", tags.VERB_PREPOSITION) + self.object(depth)

    def _relative(self, plural: bool, depth: int, commas: bool) -> Tagged:
        pronouns = "who which" if commas else "who who that that which"
        match self.pick(subject=80, object=14, whose=3, where=2):
            case "subject":
                phrase = self.one(pronouns, seeks(tags.POSTMODIFIER, vp("dcl")))
                phrase += self.finite(plural, depth + 1)
            case "object":
                phrase = self.one(f"{pronouns} whom", seeks(tags.POSTMODIFIER, "S[dcl]/NP"))
                subject, many = self.noun_phrase(depth + 3, True)
                phrase = optional(phrase, commas or self.maybe(0.7)) + subject
                phrase += self.finite(many, depth + 2, gap=True)
            case "whose":
                phrase = [("whose", seeks(tags.POSTMODIFIER, "N", vp("dcl")))]
                phrase += self.noun(plural, depth + 1) + self.finite(plural, depth + 2)
            case _:
                phrase = [("where", seeks(tags.POSTMODIFIER, CLAUSE)), *self.clause(depth + 2)]
        return [(",", ","), *phrase, (",", ",")] if commas else phrase
