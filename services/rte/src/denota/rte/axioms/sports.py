"""Axioms among the words of one sport: its gear, its verb, its players and its matches."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from typing import Literal, NamedTuple

from denota.rte.axioms.fact import Fact, Predicate, instance
from denota.rte.lexicon import kinds, senses

_Role = Literal["mount", "riding", "rider"]

# What shows that x is riding in the event e, and what follows from it.
_EVIDENCE: dict[_Role, str] = {
    "mount": "e x y.(ride_v(e) & Subj(e, x) & Obj(e, y) & UnderWay(e) & A(y)",
    "riding": "e x.(A(e) & Subj(e, x) & UnderWay(e) & Literal(e) & Objectless(e)",
    "rider": "e x.(A(x) & Subj(e, x) & UnderWay(e) & Sporting(e)",
}
_CONCLUSION: dict[_Role, str] = {
    "mount": "ride_v(e) & exists z.(B(z) & Obj(e, z) & on_p(e, z) & on_p(x, z))",
    "riding": "B(e) & Intransitive(e)",
    "rider": "B(x)",
}
# In these, A is "tennis player" or "tennis match", B is "tennis" and C the second word.
_OF_A_PLAYER = (
    "all e x y.(play_v(e) & Subj(e, x) & Obj(e, y) & B(y) & UnderWay(e) -> A(x) & C(x))",
    "all e x.(A(x) & InPlay(e) & Subj(e, x) & UnderWay(e) -> "
    "exists d z.(play_v(d) & Subj(d, x) & Obj(d, z) & B(z) & sport_n(z) & game_n(z)))",
)
_OF_A_MATCH = (
    "all e y.(play_v(e) & Obj(e, y) & A(y) -> B(y) & sport_n(y) & game_n(y))",
    "all e y.(play_v(e) & in_p(e, y) & A(y) -> Obj(e, y))",
    "all e x y.(A(y) & InPlay(e) & Subj(e, x) & UnderWay(e) & during_p(e, y) -> "
    "exists d z.(play_v(d) & Subj(d, x) & Obj(d, z) & B(z) & sport_n(z) & game_n(z)))",
)
_WITH_A_MOUNT = {
    "#rider_n": "all e x.(A(x) & Subj(e, x) & UnderWay(e) & Sporting(e) -> "
    "exists z.(B(z) & Rides(x, z)))",
    "#ride_n": "all e x y.(take_v(e) & Subj(e, x) & Obj(e, y) & UnderWay(e) & A(y) -> "
    "exists z.(B(z) & Rides(x, z)))",
}
_AFTER_A_SPORT = {
    "player": _OF_A_PLAYER, "team": _OF_A_PLAYER[1:], "game": _OF_A_MATCH, "match": _OF_A_MATCH,
}  # fmt: skip


class _Form(NamedTuple):
    word: Predicate
    role: _Role
    verb: str


def facts(words: Sequence[Predicate]) -> Iterator[Fact]:
    yield from _rides(words)
    yield from _games(words)
    yield from _tricks(words)
    yield from _riders(words)


def _rides(words: Sequence[Predicate]) -> Iterator[Fact]:
    """Who rides a skateboard is skateboarding, and is a skateboarder."""
    for first, second in permutations(filter(None, map(_form, words)), 2):
        if first.role != second.role and _implies(first, second):
            text = f"all {_EVIDENCE[first.role]} -> {_CONCLUSION[second.role]})"
            formula = instance(text, first.word.name, second.word.name)
            yield Fact(formula, "wordnet", "derivation", (first.word.lemma, second.word.lemma))


def _implies(first: _Form, second: _Form) -> bool:
    verbs = first.verb, second.verb
    # To bike is to bicycle in WordNet, but a bike may be a motorcycle.
    vehicles = all(senses.is_kind_of(verb, "vehicle") for verb in verbs)
    part = "n" if vehicles and "mount" in (first.role, second.role) else "v"
    relation = senses.link(first.verb, part, second.verb, part)
    return first.verb == second.verb or relation in ("synonym", "hypernym")


@lru_cache(maxsize=10_000)
def _form(word: Predicate) -> _Form | None:
    if word.arity != 1 or word.variant or word.part not in ("n", "v"):
        return None
    if kinds.is_riding(word.lemma):
        return _Form(word, "riding" if word.part == "v" else "mount", word.lemma)
    stems = (word.lemma.removesuffix(end) + e for end in ("er", "ist") for e in ("", "e"))
    verb = next(filter(kinds.is_riding, stems), None) if word.part == "n" else None
    return _Form(word, "rider", verb) if verb else None


def _games(words: Sequence[Predicate]) -> Iterator[Fact]:
    """Who plays tennis is a tennis player, and a tennis player who hits a ball is playing it."""
    for word in words:
        sport, _, noun = word.lemma.rpartition("_")
        if word.variant:
            sport, noun = word.lemma, word.variant.removeprefix("#").removesuffix("_n")
        if word.part != "n" or word.arity != 1 or noun not in _AFTER_A_SPORT:
            continue
        if senses.possible_link(sport, "n", "sport", "n") == "hypernym":
            for text in _AFTER_A_SPORT[noun]:
                formula = instance(text, word.name, f"{sport}_n", f"{noun}_n")
                yield Fact(formula, "grammar", "derivation", (word.lemma, sport))


def _riders(words: Sequence[Predicate]) -> Iterator[Fact]:
    """A bike rider rides a bike in a race or a jump, and so does one who takes a train ride."""
    for word in words:
        if word.variant in _WITH_A_MOUNT and senses.is_mostly(word.lemma, "conveyance", "n"):
            formula = instance(_WITH_A_MOUNT[word.variant], word.name, f"{word.lemma}_n")
            yield Fact(formula, "grammar", "derivation", (word.lemma, word.variant[1:-2]))


def _tricks(words: Sequence[Predicate]) -> Iterator[Fact]:
    """A skateboard trick is one that is done on a skateboard."""
    for word in words:
        if word.variant in ("#trick_n", "#stunt_n", "#jump_n") and kinds.is_riding(word.lemma):
            done = "all e y.(Light(e) & Obj(e, y)"
            on = "exists z.(B(z) & on_p(e, z))"
            for text in (f"{done} & A(y) -> {on})", f"{done} & C(y) & {on} -> A(y))"):
                formula = instance(text, word.name, f"{word.lemma}_n", word.variant[1:])
                yield Fact(formula, "grammar", "derivation", (word.lemma, word.variant[1:-2]))
