"""Axioms between words that are made from one another: "hug" and "give a hug"."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from denota.rte.axioms.fact import Fact, Predicate, instance, plain
from denota.rte.lexicon import kinds, senses
from denota.rte.lexicon.classes import classes_of
from denota.rte.lexicon.kinds import topics
from denota.rte.lexicon.morphology import analyses
from denota.rte.lexicon.wordnet import (
    ACT,
    COMMUNICATION,
    CONSUMING,
    CONTACT,
    EVENT,
    FOOD,
    PERSON,
    TIME,
    wordnet,
)

_ACTS = {ACT, COMMUNICATION, EVENT}
_FILLED = (
    "all x.(A(x) -> exists e y.(B(e) & Obj(e, x) & C(y) & with_p(e, y)))",
    "all e x y.(B(e) & Obj(e, x) & Now(e) & C(y) & with_p(e, y) -> A(x))",
)
_WORN = "exists e y.(wear_v(e) & Subj(e, x) & Obj(e, y) & UnderWay(e) & B(y))"
_WITH = "exists y.(B(y) & with_p(x, y))"
# Said of everything, the last two would give each shirt a shirt, without end.
_BARE = (
    f"all x.(A(x) -> -{_WORN} & -{_WITH})",
    f"all d x.(Subj(d, x) & -{_WORN} -> A(x))",
    f"all d x.(Subj(d, x) & -{_WITH} -> A(x))",
)
_DIRECTED = (
    "all e y.(B(e) & C(e, y) -> A(e) & Obj(e, y))",
    "all e y.(A(e) & Obj(e, y) -> B(e) & C(e, y) & Intransitive(e))",
    "all e.(B(e) & D(e) -> A(e))",
    "all e.(A(e) & Intransitive(e) -> B(e) & D(e))",
)


def facts(words: Sequence[Predicate]) -> Iterator[Fact]:
    finders = _compounds, _spellings, _terms, _traits, _bearers, _lacks, _acts, _participles
    for find in (*finders, _directions, _moods, _sexes, _handling):
        yield from find(words)


def derivation(first: Predicate, second: Predicate) -> str:
    """WordNet does not say what a derived word means, so only clear patterns give an axiom."""
    if first.variant or first.arity != 1:
        return ""
    match first.part + second.part:
        case "vn" if _names_a_doer(second.lemma, first.lemma):
            return "all e x.(A(e) & Subj(e, x) & UnderWay(e) -> B(x))"
        case "nv" if topics(first.lemma) & _ACTS:
            return "all e y.(A(y) & Obj(e, y) & Light(e) -> B(e) & Intransitive(e))"
        case "an" if first.lemma == f"{second.lemma}less":
            if "worn" in classes_of(second.lemma, "n"):
                return ""
            return "all x.(A(x) <-> -exists y.(B(y) & with_p(x, y)))"
        case "na" if second.lemma.endswith("less"):
            return ""
        case "na" if second.lemma.startswith(first.lemma[:-1]):
            return "all x y.(A(y) & Compound(x, y) -> B(x))"
        case "an" if first.lemma.startswith(second.lemma[:-1]):
            return "all x.(A(x) -> exists y.(B(y) & Compound(x, y)))"
    return ""


def _names_a_doer(noun: str, verb: str) -> bool:
    """It must be made from this very verb: to work may be to act, but a worker is no actor."""
    return noun.startswith(verb[:-1]) and noun.endswith(("er", "or")) and PERSON in topics(noun)


def _compounds(words: Sequence[Predicate]) -> Iterator[Fact]:
    """A hardware warehouse store is a hardware store, though only one is a single predicate."""
    nouns = {word.lemma: word.name for word in words if word.part == "n" and not word.variant}
    for lemma, name in nouns.items():
        first, _, noun = lemma.rpartition("_")
        if first in nouns and noun in nouns and senses.link(lemma, "n", noun, "n"):
            text = "all x y.(B(x) & Compound(x, y) & C(y) -> A(x))"
            formula = instance(text, name, nouns[noun], nouns[first])
            yield Fact(formula, "wordnet", "derivation", (noun, lemma))


def _spellings(words: Sequence[Predicate]) -> Iterator[Fact]:
    """A compound is one word, solid or not: "swimsuit", "swim suit"."""
    names = {
        (word.lemma, word.part): word.name for word in words if word.arity == 1 and not word.variant
    }
    for (lemma, part), name in names.items():
        first, _, last = lemma.partition("_")
        if part == "n" and (first, "a") in names and (last, "n") in names and not analyses(lemma):
            text = "all x.(A(x) <-> B(x) & C(x))"
            formula = instance(text, name, names[first, "a"], names[last, "n"])
            yield Fact(formula, "grammar", "spelling", (lemma, last))
        if "_" in lemma and (solid := names.get((lemma.replace("_", ""), part))):
            formula = instance("all x.(A(x) <-> B(x))", name, solid)
            yield Fact(formula, "grammar", "spelling", (lemma, lemma.replace("_", "")))


def _lacks(words: Sequence[Predicate]) -> Iterator[Fact]:
    """Who is shirtless is wearing no shirt."""
    nouns = {f"{one.lemma}less": one for one in plain(words, "n")}
    for adjective in plain(words, "a"):
        if (noun := nouns.get(adjective.lemma)) and "worn" in classes_of(noun.lemma, "n"):
            for text in _BARE:
                formula = instance(text, adjective.name, noun.name)
                yield Fact(formula, "grammar", "derivation", (adjective.lemma, noun.lemma))


def _moods(words: Sequence[Predicate]) -> Iterator[Fact]:
    """Who is playing happily is happy."""
    adjectives = {re.sub("y$", "i", one.lemma) + "ly": one for one in plain(words, "a")}
    for adverb in plain(words, "r"):
        if (mood := adjectives.get(adverb.lemma)) and "mood" in classes_of(mood.lemma, "a"):
            text = "all e x.(A(e) & Subj(e, x) & UnderWay(e) -> B(x))"
            formula = instance(text, adverb.name, mood.name)
            yield Fact(formula, "grammar", "derivation", (adverb.lemma, mood.lemma))


def _sexes(words: Sequence[Predicate]) -> Iterator[Fact]:
    """A fisherman is a man, though a chairman or a freshman need not be."""
    nouns = plain(words, "n")
    for role, adult in product(nouns, (one for one in nouns if one.lemma in ("man", "woman"))):
        trade = role.lemma.removesuffix(adult.lemma)
        named = trade != role.lemma and analyses(trade) and kinds.is_role(role.lemma)
        if named and (adult.lemma == "woman" or trade not in ("chair", "fresh", "spokes", "lay")):
            formula = instance("all x.(A(x) -> B(x))", role.name, adult.name)
            yield Fact(formula, "grammar", "derivation", (role.lemma, adult.lemma))


def _handling(words: Sequence[Predicate]) -> Iterator[Fact]:
    """Who wipes, wraps or eats a thing `Handles` it, and so is where it is."""
    for verb in plain(words, "v"):
        touches = kinds.verb_topic(verb.lemma) in (CONTACT, CONSUMING)
        if touches and classes_of(verb.lemma, "v").isdisjoint({"reaching", "aiming", "light"}):
            formula = instance("all e.(A(e) & Literal(e) & AtHand(e) -> Handles(e))", verb.name)
            yield Fact(formula, "wordnet", "derivation", (verb.lemma, "handle"))


def _terms(words: Sequence[Predicate]) -> Iterator[Fact]:
    """A drum is a musical instrument, which is two predicates here and one word in WordNet."""
    nouns = plain(words, "n")
    for adjective, noun in product(plain(words, "a"), nouns):
        term = f"{adjective.lemma}_{noun.lemma}"
        for member in nouns if wordnet().senses(term, "n") else ():
            if member != noun and senses.link(member.lemma, "n", term, "n") == "hypernym":
                names = member.name, adjective.name, noun.name
                formula = instance("all x.(A(x) -> B(x) & C(x))", *names)
                yield Fact(formula, "wordnet", "hypernym", (member.lemma, term))


def _traits(words: Sequence[Predicate]) -> Iterator[Fact]:
    """Who is gray-haired is with gray hair."""
    names = {(word.lemma, word.part): word.name for word in words if word.arity == 1}
    for (lemma, part), name in names.items():
        first, _, last = lemma.rpartition("_")
        stems = {last.removesuffix("ed"), last.removesuffix("d")} - {last}
        for noun in sorted(stems) if part == "a" and (first, "a") in names else ():
            if (noun, "n") in names:
                formula = instance(
                    "all x.(A(x) <-> exists y.(B(y) & C(y) & with_p(x, y)))",
                    name, names[noun, "n"], names[first, "a"],
                )  # fmt: skip
                yield Fact(formula, "grammar", "derivation", (lemma, noun))


def _bearers(words: Sequence[Predicate]) -> Iterator[Fact]:
    """Who is bearded or uniformed is with a beard or a uniform."""
    for noun in plain(words, "n"):
        worn = "worn" in classes_of(noun.lemma, "n")
        if not worn and not (
            senses.is_kind_of(noun.lemma, "hair") or noun.lemma in ("tattoo", "stripe")
        ):
            continue
        tie = "Wears" if worn else "with_p"
        for word in (*plain(words, "v"), *plain(words, "a")):
            if word.part == "a" and word.lemma in (f"{noun.lemma}ed", f"{noun.lemma}d"):
                has = "A(x)"
            elif (
                word.part == "v"
                and word.lemma == noun.lemma
                and not (worn and _is_done(word.lemma))
            ):
                has = "exists e.(A(e) & Obj(e, x))"
            else:
                continue
            for text in (
                f"all x.({has} -> exists y.(B(y) & C(x, y)))",
                f"all x y.(B(y) & C(x, y) -> {has})",
            ):
                formula = instance(text, word.name, noun.name, tie)
                yield Fact(formula, "grammar", "derivation", (word.lemma, noun.lemma))


def _is_done(verb: str) -> bool:
    """Nobody uniforms, but people do dress and coat."""
    return any(sense.uses for sense in wordnet().senses(verb, "v"))


def _acts(words: Sequence[Predicate]) -> Iterator[Fact]:
    """Who takes a nap sleeps, and who jumps does a jump."""
    verbs = plain(words, "v")
    light = [one for one in verbs if one.lemma in ("have", "take", "do", "perform", "give")]
    for helper, noun, verb in product(light, plain(words, "n"), verbs):
        if verb in light or not senses.names_doing(noun.lemma, verb.lemma):
            continue
        names, found = (helper.name, noun.name, verb.name), topics(noun.lemma)
        text = ""
        if helper.lemma in ("have", "take"):
            now = " & UnderWay(e)" * (helper.lemma == "have")
            # Who takes a punch or has an operation does not punch or operate.
            if found & {*_ACTS, FOOD, TIME} and kinds.is_done_alone(verb.lemma):
                text = f"all e y.(A(e) & Obj(e, y) & B(y){now} -> C(e) & Intransitive(e))"
        elif helper.lemma == "give":
            if ACT in found and kinds.is_bodily(verb.lemma):
                text = "all e y z.(A(e) & Obj(e, y) & B(y) & to_p(e, z) -> C(e) & Obj(e, z))"
        elif found & _ACTS and kinds.is_bodily(verb.lemma) and noun.lemma == verb.lemma:
            text = "all e.(C(e) & Intransitive(e) -> A(e) & exists y.(B(y) & Obj(e, y)))"
        if text:
            yield Fact(instance(text, *names), "wordnet", "derivation", (noun.lemma, verb.lemma))


def _participles(words: Sequence[Predicate]) -> Iterator[Fact]:
    """What is crowded with tables is crowded, and what is snow-covered is covered in snow."""
    verbs = {one.lemma: one for one in plain(words, "v")}
    nouns = {one.lemma: one for one in plain(words, "n")}
    for adjective in plain(words, "a"):
        first, _, last = adjective.lemma.rpartition("_")
        form = analyses(last).get("VBD")
        if not form or form.lemma == last or (first and first not in nouns):
            continue
        pair, verb = (adjective.lemma, form.lemma), f"{form.lemma}_v"
        if first and form.lemma in ("cover", "fill", "line"):
            for text in _FILLED:
                formula = instance(text, adjective.name, verb, nouns[first].name)
                yield Fact(formula, "grammar", "derivation", pair)
        elif not first and form.lemma in verbs:
            text = "all e x.(B(e) & Obj(e, x) & Now(e) & Agentless(e) & Usual(e) -> A(x))"
            yield Fact(instance(text, adjective.name, verb), "grammar", "derivation", pair)


def _directions(words: Sequence[Predicate]) -> Iterator[Fact]:
    """The "up" of "climbs up a wall" may be read as a particle or as a preposition."""
    for word in plain(words, "v"):
        verb, _, way = word.lemma.partition("_")
        if way in ("into", "for", "at", "with", "after", "upon"):
            # The passive of "broke into the garage" has the garage for its object.
            formula = instance(_DIRECTED[0], word.name, f"{verb}_v", f"{way}_p")
            yield Fact(formula, "grammar", "derivation", (verb, word.lemma))
        elif way and "spatial" in classes_of(way) and senses.is_kind_of(verb, "go", "v"):
            for text in _DIRECTED if senses.is_literal(word.lemma) else ():
                formula = instance(text, word.name, f"{verb}_v", f"{way}_p", f"{way}_r")
                yield Fact(formula, "grammar", "derivation", (word.lemma, verb))
