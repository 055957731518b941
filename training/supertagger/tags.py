"""Short names for the tags, and the type of a tagged sentence."""

from denota.rte.ccg.category import ADVERB, AFTER_NOUN, join
from denota.rte.ccg.tagger import NAME

Tagged = list[tuple[str, str]]


def optional(phrase: Tagged, wanted: bool) -> Tagged:
    return phrase if wanted else []


def vp(form: str, *arguments: str) -> str:
    """A verb phrase that still seeks these arguments, the nearest first."""
    return seeks(rf"S[{form}]\NP", *arguments)


def seeks(result: str, *arguments: str) -> str:
    for argument in reversed(arguments):
        result = join(result, "/", argument)
    return result


CLAUSE, THAT, WHETHER, THAN = "S[dcl]", "S[em]", "S[qem]", "NP[than]"
DETERMINER, MODIFIER, POSTMODIFIER = "NP/N", "N/N", AFTER_NOUN
PROPER, PROPER_MODIFIER = "N" + NAME, MODIFIER + NAME
POSSESSIVE = r"(NP/N)\NP"
ADJECTIVE, PREVERB = vp("adj"), r"(S\NP)/(S\NP)"
NOUN_PREPOSITION, VERB_PREPOSITION = seeks(POSTMODIFIER, "NP"), seeks(ADVERB, "NP")
