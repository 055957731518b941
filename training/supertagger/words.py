"""The words of the generated sentences: closed classes by list, and open ones from WordNet."""

import random
import re
from collections import defaultdict
from itertools import accumulate

from denota.rte.ccg.features import INTRANSITIVE, TRANSITIVE
from denota.rte.ccg.tokens import BEFORE_NUMERAL
from denota.rte.lexicon import wordnet as topics
from denota.rte.lexicon.morphology import analyses
from denota.rte.lexicon.wordnet import wordnet
from denota.rte.lexicon.words import phrases

# A word that is listed several times is drawn more often.
SINGULAR_DETERMINERS = phrases(
    "a " * 26 + "an an an an " + "the " * 22 + "no no no some some every every every each any "
    "another this that his her its their my your our neither either not_every almost_every "
    "nearly_every not_a_single"
)
PLURAL_DETERMINERS = phrases(
    "the " * 14 + "some some some some no no no all all all many many most most few few several "
    "several a_few both any these those his her their its my a_lot_of lots_of plenty_of "
    "a_number_of not_all not_many almost_all nearly_all almost_no hardly_any very_few more fewer "
    "one_or_more enough at_least_a_few not_a_lot_of"
)
MASS_DETERMINERS = phrases(
    "some some some some no any much more less a_lot_of not_much little enough all"
)
PARTITIVES = phrases(
    "some some all all most most none none each many few several both neither any either a_few "
    "half more_than_half less_than_half fewer_than_half at_least_half at_most_half not_all much"
)
NUMERALS = phrases("two two two two two three 3 ten 20 five_hundred")
BOUNDS = [
    *BEFORE_NUMERAL,
    *phrases(
        "at_least at_most exactly exactly just only about around over "
        "under almost nearly approximately precisely"
    ),
]
QUANTIFIER_PRONOUNS = phrases(
    "someone someone someone somebody something something nobody nobody no_one nothing everyone "
    "everybody everything anyone anybody anything not_everyone not_everybody not_everything "
    "almost_everyone almost_everybody almost_nobody almost_nothing hardly_anyone "
    "hardly_anybody hardly_anything"
)
SINGULAR_SUBJECTS = phrases("he he she she it it this that")
PLURAL_SUBJECTS = phrases("they they we you i i these those")
OBJECTS = phrases(
    "it it it him her them me us you this that himself herself itself themselves each_other "
    "each_other one_another"
)
PLACE_PREPOSITIONS = phrases(
    "in " * 14 + "on " * 10 + "at at at at with with near near under under behind beside by "
    "in_front_of in_front_of next_to next_to on_top_of inside outside above below between among "
    "against over around beneath underneath close_to near_to atop within from without for like "
    "inside_of outside_of far_from ahead_of upon alongside amid beyond"
)
PATH_PREPOSITIONS = phrases(
    "with with with with with into into into to to to to to through through from from for for for "
    "across along onto off off over down down up toward towards out_of out_of away_from past "
    "around at about after before during without as off_of since until because_of instead_of "
    "along_with together_with despite throughout via due_to except of"
)
NOUN_PREPOSITIONS = phrases(
    "with with with with with in in in in in on on for for from without at near to about "
    "such_as other_than except except_for apart_from rather_than"
)
PARTICLES = phrases("up up up up down down out out off off away around over back on in by apart")
PLACE_ADVERBS = phrases(
    "outside outside outdoors outdoors indoors inside nearby here there together together alone "
    "home upstairs underwater upside_down side_by_side abroad ahead"
)
LATE_ADVERBS = phrases(
    "yesterday today tomorrow now again too well fast hard high early late twice once often "
    "at_all back_and_forth everywhere anywhere somewhere nowhere yet anymore either forward "
    "backwards downhill soon"
)
EARLY_ADVERBS = phrases(
    "never never also also always often still just almost nearly rarely seldom hardly barely "
    "sometimes usually probably allegedly really already no_longer ever only even once "
    "possibly certainly actually supposedly"
)
SENTENCE_ADVERBS = phrases(
    "yesterday today maybe perhaps probably then now sometimes however allegedly apparently "
    "fortunately hopefully suddenly clearly possibly but certainly definitely obviously "
    "supposedly of_course without_a_doubt in_fact"
)
DEGREES = phrases("very very very really extremely quite rather too so fairly almost slightly")
CONNECTIVES = phrases(
    "if if if if unless because because although though even_if only_if even_though as_long_as "
    "whenever whereas so whether_or_not in_case provided_that"
)
TEMPORAL_CONNECTIVES = phrases(
    "while while while when when as as before after until since as_if as_soon_as where once"
)
GERUND_PREPOSITIONS = phrases(
    "while while while without without by after before for from of in about at instead_of when"
)
MODALS = phrases("will will will can can can could may might must should would shall")
COLOURS = phrases(
    "black white red blue green yellow brown pink orange purple grey gray tan dark blond golden"
)
COLLECTIVES = phrases("group group piece pair couple crowd bunch slice kind herd set team")
SPATIAL_NOUNS = phrases("top side edge middle end back front bottom")
TIME_NOUNS = phrases("day night week year morning month summer")

DITRANSITIVE = phrases("give give send show offer hand tell buy teach lend sell bring feed owe")
TO_VERBS = phrases(
    "want want try try manage fail hope refuse plan decide begin start seem need forget pretend "
    "attempt like prepare promise intend have have learn agree appear continue remember expect "
    "wish love tend happen decline neglect dare claim threaten struggle"
)
OBJECT_TO_VERBS = phrases(
    "want ask tell force allow persuade expect order teach help encourage forbid cause invite"
)
GERUND_VERBS = phrases(
    "stop start keep like enjoy avoid finish begin deny love hate consider quit regret imagine "
    "admit continue practice remember go"
)
THAT_VERBS = phrases(
    "know know believe believe think think say say hope deny doubt claim realize regret forget "
    "discover suspect dream prove see hear admit remember imagine fear notice report assume "
    "pretend wish learn suggest insist expect show announce confirm understand feel"
)
WHETHER_VERBS = phrases("know wonder ask doubt check decide remember")
PERCEPTION_VERBS = phrases("see see see hear watch make let help feel")
LINKING_VERBS = phrases("become look seem get remain feel appear stay sound turn grow come")
RESULT_VERBS = phrases("make keep find consider paint leave get")
THAT_ADJECTIVES = phrases(
    "true true false false possible likely unlikely impossible clear certain obvious known sad"
)
TO_ADJECTIVES = phrases(
    "able unable likely unlikely ready about easy hard happy willing afraid eager supposed"
)
THAT_NOUNS = phrases("fact claim idea rumor belief news case")

FUNCTION_WORDS = {
    *SINGULAR_DETERMINERS, *PLURAL_DETERMINERS, *QUANTIFIER_PRONOUNS, *SINGULAR_SUBJECTS,
    *PLURAL_SUBJECTS, *OBJECTS, *CONNECTIVES, *BEFORE_NUMERAL,
    *phrases("is are was were am be been not never and or but nor who which whom whose there of "
    "in on at with without to from for into by than 's , ; two 1990 one does did has had none "
    "would could should must might shall while when in_front_of next_to out_of on_top_of"),
}  # fmt: skip

_TOPICS = {
    "animate": (topics.PERSON, topics.ANIMAL),
    "thing": (topics.ARTIFACT, topics.BODY, topics.FOOD, topics.OBJECT, topics.PLANT,
              topics.LOCATION, topics.SUBSTANCE),
    "mass": (topics.FOOD, topics.SUBSTANCE),
}  # fmt: skip


class Lexicon:
    """Draws words about as often as a tagged corpus has them, with more weight on rare ones."""

    def __init__(self, chance: random.Random, names: list[str]) -> None:
        self._chance = chance
        self._weights: dict[str, dict[str, float]] = defaultdict(dict)
        for entry in wordnet().entries:
            lemma, part = entry.split()
            if re.fullmatch("[a-z]{2,}(_[a-z]{3,})?", lemma) and lemma not in FUNCTION_WORDS:
                self._file(lemma, part)
        self._weights["name"] |= dict.fromkeys(names, 25.0)
        self._classes = {
            name: (list(weights), list(accumulate(weights.values())))
            for name, weights in self._weights.items()
        }
        self._irregular = defaultdict(list)
        for (form, part), lemmas in wordnet().irregular.items():
            self._irregular[lemmas[0], part].append(form)

    def _file(self, lemma: str, part: str) -> None:
        senses = wordnet().senses(lemma, part)
        classes: dict[str, list[topics.Sense]] = {}
        if "_" in lemma:
            concrete = senses[0].topic in _TOPICS["thing"] + _TOPICS["animate"]
            if part == "n" and concrete and not senses[0].proper:
                kind = "gerund compound" if "ing_" in lemma else "compound"
                classes[kind] = senses if senses[0].topic != topics.PLANT else []
        elif part == "n" and senses[0].proper:
            classes["name"] = senses[:1]
        elif part == "n":
            classes["noun"] = senses
            classes |= {k: [s for s in senses[:2] if s.topic in v] for k, v in _TOPICS.items()}
        elif part == "v" and lemma not in ("do", "have"):
            classes["transitive"] = [s for s in senses if s.frames & TRANSITIVE]
            classes["intransitive"] = [s for s in senses if s.frames & INTRANSITIVE]
        elif part == "a" and not {"JJR", "JJS"} & analyses(lemma).keys():
            classes["adjective"] = senses if lemma not in _NOT_ADJECTIVES else []
            classes["short adjective"] = classes["adjective"] if len(lemma) < 6 else []
        elif part == "r" and lemma.endswith("ly") and lemma not in BOUNDS:
            classes["manner"] = senses
        for name, members in classes.items():
            if members:
                self._weights[name][lemma] = (sum(s.uses for s in members) + 0.2) ** 0.7

    def draw(self, kind: str) -> str:
        lemmas, weights = self._classes[kind]
        return self._chance.choices(lemmas, cum_weights=weights)[0]

    def inflect(self, lemma: str, form: str) -> str:
        if lemma == "have" and form == "VBZ":
            return "has"
        if lemma == "person" and form == "NNS":
            return "people"
        if form in ("NN", "VB"):
            return lemma
        listed = self._irregular.get((lemma, {"N": "n", "V": "v", "J": "a"}[form[0]]), [])
        shape = "VBD" if form == "VBN" else form
        listed = [word for word in (*listed, lemma) if shape in analyses(word)]
        if listed and (listed != [lemma] or shape == "VBD"):
            participles = [w for w in listed if re.search("(n|ne|u[nm][gk]?)$", w)]
            pasts = [w for w in listed if w not in participles]
            return self._chance.choice((participles if form == "VBN" else pasts) or listed)
        ending = {"NNS": "s", "VBZ": "s", "VBG": "ing", "JJR": "er", "JJS": "est"}.get(form, "ed")
        if ending != "ing" and re.search("[^aeiou]y$", lemma):
            return lemma[:-1] + ("ies" if ending == "s" else "i" + ending)
        if ending == "s":
            if form == "NNS" and lemma.endswith("man"):
                return lemma[:-2] + "en"
            return lemma + ("es" if re.search("(s|x|z|ch|sh|go)$", lemma) else "s")
        keeps_e = ending == "ing" and lemma.endswith("ee")
        return (lemma if keeps_e else lemma.removesuffix("e")) + ending


_NOT_ADJECTIVES = {
    *PLACE_PREPOSITIONS, *PATH_PREPOSITIONS, *PARTICLES, *EARLY_ADVERBS, *DEGREES,
    *MASS_DETERMINERS,
    *phrases("three four five six seven eight nine ten twenty hundred thousand million then here"),
}  # fmt: skip
