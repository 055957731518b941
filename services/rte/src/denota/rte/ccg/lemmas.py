"""A word's lemma and part of speech, which follow from its category and its spelling."""

from functools import lru_cache

from denota.rte.ccg.category import head, split
from denota.rte.ccg.derivation import Token
from denota.rte.ccg.tokens import PAUSES
from denota.rte.lexicon.classes import classes_of
from denota.rte.lexicon.kinds import is_colour, is_edible
from denota.rte.lexicon.morphology import analyses, commonest_form
from denota.rte.lexicon.senses import meanings
from denota.rte.lexicon.wordnet import ARTIFACT
from denota.rte.lexicon.words import word_set

_MODALS = word_set("can could may might must shall should will would ought")
_POSSESSIVES = {
    "my": "i", "your": "you", "his": "he", "her": "she", "its": "it", "our": "we", "their": "they",
}  # fmt: skip
_PRONOUNS = {"me": "i", "him": "he", "her": "she", "us": "we", "them": "they"}
_BE = {"am": "VBP", "are": "VBP", "is": "VBZ", "'s": "VBZ", "was": "VBD", "were": "VBD"}
_VERB_FORMS = {
    "S[dcl]": ("VBZ", "VB", "VBD"), "S[b]": ("VB",), "S[ng]": ("VBG",), "S[pss]": ("VBD",),
    "S[pt]": ("VBD",),
}  # fmt: skip
_SOURCE = r"(S\S)/NP"
"""The verb's category in "he left, said the mayor"."""
_ATOMS = {",": ",", "conj": "CC", "NUM": "CD", "PR": "RP"}


@lru_cache(maxsize=50_000)
def token(word: str, category: str, name: bool = False) -> Token:
    """Commas, brackets, dashes and colons all have a comma for their lemma."""
    lemma, pos = (word, "NNP") if name else _analyse("," if word in PAUSES else word, category)
    return Token(word, lemma, pos)


def _analyse(word: str, category: str) -> tuple[str, str]:
    functor, result = split(category), head(category)
    if category in _ATOMS:
        return word, _ATOMS[category]
    if category == "N":
        # Someone "in pink" is in something that is pink, but an orange is a fruit.
        return (word, "JJ") if is_colour(word) and not is_edible(word) else _noun(word)
    if category == "N/N":
        return _modifier(word)
    if not functor:
        return _PRONOUNS.get(word, word), "EX" if word == "there" else "PRP"
    if category == "NP/N" and word in _POSSESSIVES:
        return _POSSESSIVES[word], "PRP$"
    if result in _VERB_FORMS:
        return _verb(word, category)
    if category == _SOURCE and commonest_form(word) in _VERB_FORMS["S[dcl]"]:
        return _verb(word, "S[dcl]")
    if result == "S[adj]" and not functor.argument.startswith("S[adj]"):
        return _adjective(word, comparative=functor.argument == "NP[than]")
    if functor.argument == "NP[than]":
        return _adjective(word, comparative=True)[0], "RBR"
    if result == "S[to]":
        return word, "TO"
    if result == "NP" and functor.result == "NP" and head(functor.argument) == "S[dcl]":
        return word, "WP"
    if result == "NP" and word != ",":
        return word, "POS" if word == "'s" else "DT"
    if word in ("who", "whom", "whose", "which", "that") and result == "N":
        return word, "WDT"
    return word, "RB" if functor.result == functor.argument else "IN"


def _noun(word: str) -> tuple[str, str]:
    forms = analyses(word)
    if "NNS" not in forms:
        unknown_plural = not forms and len(word) > 3 and word[-1] == "s" and word[-2] not in "su"
        return (word[:-1], "NNS") if unknown_plural else (word, "NN")
    # "Clothes" and "shorts" are words of their own.
    own, singular = forms.get("NN"), forms["NNS"]
    if own and word != "people" and "plain" not in classes_of(singular.lemma):
        thing = own.senses[0].topic == ARTIFACT and commonest_form(singular.lemma) == "JJ"
        if thing or 2 * own.uses > singular.uses:
            return word, "NNS"
    return singular.lemma, "NNS"


def _adjective(word: str, comparative: bool = False) -> tuple[str, str]:
    forms = analyses(word)
    plain = forms["JJ"].uses if "JJ" in forms else 0
    for form in ("JJR", "JJS"):
        if form in forms and (comparative or forms[form].uses > plain):
            return forms[form].lemma, form
    participle = "VBD" in forms and word.endswith(("ed", "en")) and forms["VBD"].lemma != word
    if participle and not names_a_state(word):
        return forms["VBD"].lemma, "VBN"
    return word, "JJR" if comparative else "JJ"


def names_a_state(participle: str) -> bool:
    """Whether it is a common adjective with an opposite of its own, as "closed" is."""
    plain = analyses(participle).get("JJ")
    return bool(plain and plain.uses >= 10 and meanings(participle, "a").opposite)


def _modifier(word: str) -> tuple[str, str]:
    forms = analyses(word)
    lemma, pos = _adjective(word)
    if pos != "JJ":
        return lemma, pos
    if "VBG" in forms:
        return forms["VBG"].lemma, "VBG"
    noun = max((forms[form].uses for form in ("NN", "NNS") if form in forms), default=None)
    if noun is None or ("JJ" in forms and 6 * forms["JJ"].uses >= noun):
        return word, "JJ"
    return _noun(word)


def _verb(word: str, category: str) -> tuple[str, str]:
    result = head(category)
    if word in _MODALS:
        return word, "MD"
    if word in _BE:
        return "have" if word == "'s" and "[pt]" in category else "be", _BE[word]
    forms = analyses(word)
    wanted = [forms[form] for form in _VERB_FORMS[result] if form in forms]
    verbs = wanted or [one for one in forms.values() if one.form[0] == "V"]
    best = max(verbs, key=lambda one: one.uses, default=None)
    lemma, form = (best.lemma, best.form) if best else _unknown_verb(word)
    if result == "S[dcl]":
        return lemma, "VBP" if form == "VB" else form
    return lemma, {"S[b]": "VB", "S[ng]": "VBG"}.get(result, "VBN")


def _unknown_verb(word: str) -> tuple[str, str]:
    for ending, form in (("ing", "VBG"), ("ed", "VBD"), ("s", "VBZ")):
        if word.endswith(ending) and len(word) > len(ending) + 1:
            return word.removesuffix(ending), form
    return word, "VB"
