"""Random verb phrases, with their tags."""

from denota.rte.ccg.category import ADVERB, join
from training.supertagger import tags, words
from training.supertagger.noun_phrases import NounPhrases
from training.supertagger.tags import (
    ADJECTIVE,
    CLAUSE,
    PREVERB,
    THAN,
    THAT,
    VERB_PREPOSITION,
    Tagged,
    optional,
    seeks,
    vp,
)

INFLECTIONS = {"b": "VB", "ng": "VBG", "pss": "VBN", "pt": "VBN"}
BE = {"b": "be", "ng": "being", "pt": "been"}
COMMA = [(",", ",")]


class VerbPhrases(NounPhrases):
    def _be(self, form: str, plural: bool, argument: str) -> Tagged:
        if form != "dcl":
            return [(BE[form], vp(form, argument))]
        verb = self.pick(are=4, were=1) if plural else self.pick(**{"is": 40, "was": 10, "'s": 1})
        return [(verb, vp(form, argument)), *self._after_auxiliary(plural)]

    def _after_auxiliary(self, plural: bool) -> Tagged:
        match self.pick(nothing=82, negation=14, adverb=3, floating=plural):
            case "negation":
                return [("not", ADVERB)]
            case "adverb":
                return self.one(words.EARLY_ADVERBS, ADVERB)
            case "floating":
                return self.one("all all both", ADVERB)
        return []

    def finite(self, plural: bool, depth: int, gap: bool = False) -> Tagged:
        """A tensed verb phrase. With `gap`, its object is missing."""
        kind = self.pick(
            progressive=32, be=0 if gap else 26, present=15, past=16, do=5, modal=6, perfect=4
        )

        def rest(form: str) -> Tagged:
            return self._gapped(form, plural) if gap else self.verb_phrase(form, depth, plural)

        match kind:
            case "progressive":
                phrase = self._be("dcl", plural, vp("ng")) + rest("ng")
            case "be":
                phrase = self._copular("dcl", plural, depth)
            case "present" | "past":
                phrase = rest(kind)
            case "do":
                verb = self.one("do did" if plural else "does did", vp("dcl", vp("b")))
                phrase = verb + optional([("not", ADVERB)], self.maybe(0.95)) + rest("b")
            case "modal":
                phrase = self.one(words.MODALS, vp("dcl", vp("b")))
                phrase += self._after_auxiliary(plural) + rest("b")
            case _:
                verb = self.one(
                    "have have had" if plural else "has has has had had 's", vp("dcl", vp("pt"))
                )
                phrase = verb + self._after_auxiliary(plural) + rest("pt")
        if not gap and self.maybe(0.09 / (1 + depth)):
            link = self.one("and and and and and but or", "conj")
            if link[0][0] == "or" and self.maybe(0.4):
                first, second = self.chance.choice(["either or", "neither nor"]).split()
                phrase, link = [(first, PREVERB), *phrase], [(second, "conj")]
            phrase += link + self.finite(plural, depth + 1)
        return phrase

    def _copular(self, form: str, plural: bool, depth: int) -> Tagged:
        match self.pick(
            adjective=32, noun=20, place=13, passive=20, ongoing=18 if form == "dcl" else 0
        ):
            case "adjective":
                return self._be(form, plural, ADJECTIVE) + self.adjective_phrase(depth)
            case "noun":
                lead = optional(self.one("a a a a an the", tags.DETERMINER), not plural)
                noun = lead + self.nominal(plural, depth + 1, self.maybe(0.6))
                return self._be(form, plural, "NP") + (
                    noun if self.maybe(0.8) else self.object(depth)
                )
            case "place":
                choices = words.PLACE_PREPOSITIONS if self.maybe(0.8) else words.PATH_PREPOSITIONS
                phrase = self._be(form, plural, "PP") + self.one(choices, "PP/NP")
                return phrase + self.object(depth) + self._adjuncts(depth + 1, 0.25)
            case "passive":
                return self._be(form, plural, vp("pss")) + self.verb_phrase("pss", depth)
        lead = self._be(form, plural, vp("ng")) + self._be("ng", plural, vp("pss"))
        return lead + self.verb_phrase("pss", depth)

    def adjective_phrase(self, depth: int) -> Tagged:
        than = [("than", seeks(THAN, "NP"))]
        degree = seeks(ADJECTIVE, ADJECTIVE)
        match self.pick(plain=62, place=7, er=12, more=5, equal=4, to=4, measure=1):
            case "place":
                return self.one(words.PLACE_ADVERBS, ADJECTIVE) + self._adjuncts(depth, 0.4)
            case "er":
                word = self.lexicon.inflect(self.lexicon.draw("short adjective"), "JJR")
                lead = optional(self.one("much far slightly even", degree), self.maybe(0.08))
                return [*lead, (word, vp("adj", THAN)), *than, *self._standard(depth)]
            case "more":
                lead = self.one("more more less", vp("adj", ADJECTIVE, THAN))
                return [*lead, (self.adjective(), ADJECTIVE), *than, *self._standard(depth)]
            case "equal":
                lead = [("as", vp("adj", ADJECTIVE, THAN)), (self.adjective(), ADJECTIVE)]
                return [*lead, ("as", seeks(THAN, "NP")), *self._standard(depth)]
            case "to":
                lead = self.one(words.TO_ADJECTIVES, vp("adj", vp("to")))
                return lead + self.verb_phrase("to", depth + 1)
            case "measure":
                unit = self.one("years years feet meters inches miles", "N")
                return [("two", "NUM"), *unit, *self.one("old tall long", rf"({ADJECTIVE})\NP")]
        phrase = optional(self.one(words.DEGREES, degree), self.maybe(0.15))
        phrase.append((self.adjective(), ADJECTIVE))
        if self.maybe(0.12):
            phrase += [*self.conjunction(), (self.adjective(), ADJECTIVE)]
        if self.maybe(0.1):
            return phrase + self.one("of of with to at for", VERB_PREPOSITION) + self.object(depth)
        return phrase + self._adjuncts(depth, 0.12)

    def _standard(self, depth: int) -> Tagged:
        ellipsis = optional(self.one("is was does did are has", r"NP\NP"), self.maybe(0.08))
        return self.object(depth + 1) + ellipsis

    def _verb(self, lemma: str, form: str, plural: bool, *arguments: str) -> Tagged:
        tensed = {"past": "VBD", "present": "VB" if plural else "VBZ"}
        word = self.lexicon.inflect(lemma, (INFLECTIONS | tensed)[form])
        return [(word, vp("dcl" if form in tensed else form, *arguments))]

    def _gapped(self, form: str, plural: bool) -> Tagged:
        if self.maybe(0.1):
            verb = self._verb(self.lexicon.draw("intransitive"), form, plural)
            return verb + self.one("in on with at to for about", VERB_PREPOSITION)
        verb = self._verb(self.lexicon.draw("transitive"), form, plural, "NP")
        return verb + self._adjuncts(2, 0.2)

    def verb_phrase(self, form: str, depth: int, plural: bool = False) -> Tagged:
        if form == "to":
            lead = self.one(["to"] * 15 + ["in order to"], vp("to", vp("b")))
            return (
                optional([("not", PREVERB)], self.maybe(0.03)) + lead + self.verb_phrase("b", depth)
            )
        if form == "b" and self.maybe(0.03):
            return [("have", vp("b", vp("pt"))), *self.verb_phrase("pt", depth)]
        if form in ("b", "pt") and self.maybe(0.15):
            if self.maybe(0.15):
                return self._be(form, plural, vp("ng")) + self.verb_phrase("ng", depth)
            return self._copular(form, plural, depth)
        phrase = optional([(self.lexicon.draw("manner"), PREVERB)], self.maybe(0.05))
        if form in ("present", "past") and self.maybe(0.08):
            phrase = self.one(words.EARLY_ADVERBS, PREVERB)
        if form in ("pss", "reduced"):
            return phrase + self._passive(depth, form == "reduced")
        phrase += self._active(form, depth, plural)
        if self.maybe(0.07 / (1 + depth)):
            phrase += self.conjunction() + self.verb_phrase(form, depth + 1, plural)
        return phrase

    def _passive(self, depth: int, reduced: bool) -> Tagged:
        if self.maybe(0.04):
            verb = self._verb(self.chance.choice(words.OBJECT_TO_VERBS), "pss", False, vp("to"))
            return verb + self.verb_phrase("to", depth + 1)
        if self.maybe(0.05):
            lemma = self.chance.choice(["dye", "paint", "color", "keep", "leave"])
            return self._verb(lemma, "pss", False, ADJECTIVE) + self.one(words.COLOURS, ADJECTIVE)
        if self.maybe(0.03):
            lemma = self.chance.choice([*words.DITRANSITIVE, "call", "name"])
            return self._verb(lemma, "pss", False, "NP") + self.object(depth)
        if self.maybe(0.12):
            lemma, link = self.chance.choice(
                ["make of", "dress in", "cover with", "cover in"]
            ).split()
            return [*self._verb(lemma, "pss", False), (link, VERB_PREPOSITION), *self.object(depth)]
        phrase = self._verb(self.lexicon.draw("transitive"), "pss", False)
        phrase += optional(self.one([*words.PARTICLES, "to", "at", "with"], "PR"), self.maybe(0.08))
        if self.maybe(0.55):
            phrase += self._adjuncts(depth + 1, 0.25)
            return [
                *phrase,
                ("by", VERB_PREPOSITION),
                *self.object(depth),
                *self._adjuncts(2, 0.15),
            ]
        return phrase + self._adjuncts(depth, 1 if reduced else 0.6)

    def _active(self, form: str, depth: int, plural: bool) -> Tagged:
        def verb(lemmas: list[str] | str, *arguments: str) -> Tagged:
            drawn = isinstance(lemmas, str)
            lemma = self.lexicon.draw(lemmas) if drawn else self.chance.choice(lemmas)
            return self._verb(lemma, form, plural, *arguments)

        particle = self.one(words.PARTICLES, "PR")
        rare = (0.35 if form == "ng" else 1) / (1 + depth)
        kind = self.pick(
            intransitive=36, transitive=46, light=4, shared=1, double=2 * rare, to=8 * rare,
            object_to=2 * rare, gerund=2 * rare, that=8 * rare, whether=rare, perceive=2.5 * rare,
            link=2 * rare, result=1.5 * rare, compare=1.5 * rare,
        )  # fmt: skip
        match kind:
            case "intransitive":
                return (
                    verb("intransitive")
                    + optional(particle, self.maybe(0.12))
                    + self._adjuncts(depth, 0.72)
                )
            case "transitive" | "light" | "shared":
                phrase = verb(["have", "have", "do"] if kind == "light" else "transitive", "NP")
                if kind == "shared":
                    phrase += self.conjunction() + verb("transitive", "NP")
                place = self.pick(none=92, before=5, after=3)
                phrase += optional(particle, place == "before") + self.object(depth)
                return phrase + optional(particle, place == "after") + self._adjuncts(depth, 0.42)
            case "double":
                return (
                    verb(words.DITRANSITIVE, "NP", "NP")
                    + self.object(depth + 3)
                    + self.object(depth)
                )
            case "to":
                lemmas = {"past": ["use"], "ng": ["go"]}.get(form, []) * 4 + words.TO_VERBS
                return verb(lemmas, vp("to")) + self.verb_phrase("to", depth + 1)
            case "object_to":
                phrase = verb(words.OBJECT_TO_VERBS, "NP", vp("to")) + self.object(depth + 2)
                return phrase + self.verb_phrase("to", depth + 1)
            case "gerund":
                return verb(words.GERUND_VERBS, vp("ng")) + self.verb_phrase("ng", depth + 1)
            case "that":
                if self.maybe(0.3):
                    return verb(words.THAT_VERBS, CLAUSE) + self.clause(depth + 1)
                phrase = verb(words.THAT_VERBS, THAT)
                if self.maybe(0.1):
                    phrase = verb(["tell", "convince", "warn"], "NP", THAT) + self.object(5)
                return [*phrase, ("that", seeks(THAT, CLAUSE)), *self.clause(depth + 1)]
            case "whether":
                link = self.one(
                    "whether whether if why how where when", seeks(tags.WHETHER, CLAUSE)
                )
                return verb(words.WHETHER_VERBS, tags.WHETHER) + link + self.clause(depth + 1)
            case "perceive":
                phrase = verb(words.PERCEPTION_VERBS, "NP", vp("b")) + self.object(depth + 2)
                return phrase + self.verb_phrase("b", depth + 1)
            case "link":
                if self.maybe(0.2):
                    return verb(["get"], vp("pss")) + self.verb_phrase("pss", depth + 1)
                return verb(words.LINKING_VERBS, ADJECTIVE) + self.adjective_phrase(depth + 1)
            case "result":
                if self.maybe(0.4):
                    phrase = verb(["get", "have"], "NP", vp("pss")) + self.object(depth + 3)
                    return phrase + self.verb_phrase("pss", depth + 1)
                phrase = verb(words.RESULT_VERBS, "NP", ADJECTIVE) + self.object(depth + 3)
                return [*phrase, (self.adjective(), ADJECTIVE)]
        if self.maybe(0.5):
            adverb = self.one("faster harder better higher longer earlier", seeks(ADVERB, THAN))
            return [
                *verb("intransitive"),
                *adverb,
                ("than", seeks(THAN, "NP")),
                *self._standard(depth),
            ]
        phrase = verb("transitive", "NP") + self.one("more more fewer less", tags.DETERMINER)
        return [*phrase, *self.noun(True, 2), ("than", VERB_PREPOSITION), *self._standard(depth)]

    def _adjuncts(self, depth: int, probability: float) -> Tagged:
        if not self.maybe(probability if probability == 1 else probability / (1 + depth / 3)):
            return []
        kind = self.pick(
            place=42, path=36, manner=6, adverb=7, time=1.5, year=1, clause=2, gerund=2,
            purpose=1.5, participle=2, both=0.4,
        )  # fmt: skip
        match kind:
            case "place" | "path":
                choices = words.PLACE_PREPOSITIONS if kind == "place" else words.PATH_PREPOSITIONS
                phrase = self.one(choices, VERB_PREPOSITION) + self.object(depth)
            case "both":
                first, second = (self.one(words.PATH_PREPOSITIONS, VERB_PREPOSITION) for _ in "12")
                phrase = (
                    first + optional(self.object(3), self.maybe(0.6)) + self.conjunction() + second
                )
                phrase += self.object(3)
            case "manner":
                phrase = optional(self.one(words.DEGREES, seeks(ADVERB, ADVERB)), self.maybe(0.15))
                phrase.append((self.lexicon.draw("manner"), ADVERB))
            case "adverb":
                phrase = self.one(words.PLACE_ADVERBS + words.LATE_ADVERBS, ADVERB)
            case "time" if self.maybe(0.25):
                phrase = [("two", "NUM"), *self.one("years days hours", "N")]
                phrase.append(("ago", join(ADVERB, "\\", "NP")))
            case "time":
                phrase = self.one("every last next this all", seeks(ADVERB, "N"))
                phrase += self.one(words.TIME_NOUNS, "N")
            case "year":
                phrase = [*self.one("in in since from to", VERB_PREPOSITION), ("1990", "NUM")]
            case "clause":
                link = self.one(words.TEMPORAL_CONNECTIVES, seeks(ADVERB, CLAUSE))
                return link + self.clause(depth + 2)
            case "gerund":
                link = self.one(words.GERUND_PREPOSITIONS, seeks(ADVERB, vp("ng")))
                return link + self.verb_phrase("ng", depth + 2)
            case _:
                form = "to" if kind == "purpose" else "ng"
                return optional(COMMA, self.maybe(0.15)) + self.verb_phrase(form, depth + 2)
        return optional(COMMA, self.maybe(0.015)) + phrase + self._adjuncts(depth + 1, 0.25)
