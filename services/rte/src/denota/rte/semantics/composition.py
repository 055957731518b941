"""The meaning of a derivation, from the meanings of its words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from denota.rte.ccg.category import join, split
from denota.rte.ccg.derivation import Derivation
from denota.rte.ccg.numerals import whole_number
from denota.rte.lexicon.words import identifier
from denota.rte.semantics import anaphora, clauses
from denota.rte.semantics.dependencies import Dependencies
from denota.rte.semantics.facts.conjunctions import common_noun, total
from denota.rte.semantics.facts.events import (
    completed,
    dated,
    disembodied,
    remote,
    shifted,
    transitive,
    untimed,
)
from denota.rte.semantics.facts.modifiers import passing
from denota.rte.semantics.figures import mark_figures
from denota.rte.semantics.general import general_meaning
from denota.rte.semantics.idioms import join_words
from denota.rte.semantics.notation import parse, show
from denota.rte.semantics.oddities import is_odd
from denota.rte.semantics.reduction import (
    Closure,
    UnsupportedError,
    Value,
    apply,
    compiled,
    function,
    normal_form,
)
from denota.rte.semantics.remarks import projected
from denota.rte.semantics.repairs import repaired
from denota.rte.semantics.retagging import retag
from denota.rte.semantics.scales import join_standards
from denota.rte.semantics.templates import Meaning, Template, Templates
from denota.rte.semantics.terms import Const, Op, Term, atom, connect, word_symbol
from denota.rte.semantics.word import Word

_NOW = compiled(parse(r"\P.P"))(())
_THEN = compiled(parse(r"\P.exists s.(Past(s) & Within(s, P))"))(())
_AT_THE_TIME = compiled(parse(r"\P.Then(P)"))(())
_ROLES = {
    role: compiled(parse(rf"\e x.{link}"))(())
    for role, link in {
        "Subj": "Subj(e, x)", "Obj": "Obj(e, x)", "itself": "e = x", "none": "True"
    }.items()
}  # fmt: skip
_MARKS = {
    "Transitive": transitive, "Shifted": shifted, "Dated": dated, "Remote": remote,
    "Figurative": disembodied, "Done": completed, "Untimed": untimed,
}  # fmt: skip


class _Nouns(NamedTuple):
    """Nouns joined by "and". They stay apart until a determiner has applied to each.

    `after` has the modifiers that follow them, which hold of the two together as well.
    """

    conjunction: Word
    left: Value
    right: Value
    after: tuple[Value, ...] = ()


@dataclass(frozen=True, eq=False)
class Reading:
    """A derivation with the meaning of each node, and the formula of the whole.

    `sources` has the positions of the tokens that each word's predicate and each name come from.
    `strains` counts the words that it puts to a use that they hardly have.
    """

    derivation: Derivation
    formula: Term
    meanings: dict[int, Value]
    sources: dict[str, list[int]]
    strains: int

    @cached_property
    def annotated(self) -> Derivation:
        """The derivation with a formula at each node."""
        return self._annotate(self.derivation)

    def _annotate(self, node: Derivation) -> Derivation:
        children = tuple(map(self._annotate, node.children))
        formula = _written(self.meanings[id(node)])
        return Derivation(
            node.category, node.rule, node.start, node.end, children, node.token, formula
        )


def compose(derivation: Derivation, templates: Templates) -> Reading:
    """It depends on the derivation alone. Raises `UnsupportedError` if that is no statement."""
    links = Dependencies(derivation)
    while (mended := repaired(derivation, links)) is not derivation:
        derivation, links = mended, Dependencies(mended)
    retag(links.words)
    join_words(links.words)
    mark_figures(links.words)
    join_standards(links.words)
    closing = templates.find("roots", derivation.category, links.head(derivation))
    if closing is None:
        raise UnsupportedError("It is neither a statement nor a description of something.")
    composer = _Composer(links, templates)
    whole = _filled(templates.meaning(closing), links.head(derivation))
    formula = projected(normal_form(apply(whole, composer.of(derivation))))
    sources = defaultdict(list)
    for word in links.words:
        symbol = word.key if word.token.pos.startswith(("NNP", "PRP")) else _symbol(word).name
        sources[symbol].append(word.position)
    strains = composer.strains + closing.strained + sum(map(is_odd, links.words))
    return Reading(derivation, formula, composer.meanings, dict(sources), strains)


def _placeholder(name: str, word: Word) -> Value:
    match name:
        case "$word":
            return _symbol(word)
        case "$noun" if word.role == "conjunction":
            return Const(word_symbol(common_noun(word) or word.lemma, "n"))
        case "$noun":
            return _symbol(clauses.subject(word) or word)
        case "$role":
            return _ROLES[clauses.subject_role(word)]
        case "$name":
            return Const(word.key)
        case "$number" if word.role == "conjunction":
            return Const(str(total(word)))
        case "$number":
            number = whole_number(word.token.word)
            return Const(identifier(f"n {word.lemma}") if number is None else str(number))
        case "$then" if passing(word):
            return _AT_THE_TIME
        case "$then":
            return _THEN if word.category != "N/N" and clauses.is_bygone(word) else _NOW
        case "$referent":
            return _referring(anaphora.pronoun_for(word))
        case "$whole":
            return _being(anaphora.whole(word))
        case "$bygone":
            return _marking("Bygone" if clauses.is_over(word) else None)
    return _marking(clauses.tense(word), *(mark for mark, test in _MARKS.items() if test(word)))


@cache
def _marking(*marks: str | None) -> Value:
    return function("e", lambda e: connect("&", [atom(mark, e) for mark in marks if mark]))


@cache
def _referring(pronoun: str | None) -> Value:
    if pronoun is None:
        return _marking()
    return function("x", lambda x: atom("Implied", Op("=", (x, Const(pronoun)))))


@lru_cache(maxsize=1000)
def _being(noun: str | None) -> Value:
    if noun is None:
        return _marking()
    return function("x", lambda x: atom("Implied", atom(word_symbol(noun, "n"), x)))


def _symbol(word: Word) -> Const:
    return Const("Aside" if word.lemma in ",;" else word_symbol(word.lemma, word.part))


def _filled(meaning: Meaning, word: Word, after: Sequence[Value] = ()) -> Value:
    """`after` has modifiers for `$noun`."""
    values = {name: _placeholder(name, word) for name in meaning.placeholders}
    for modifier in after if "$noun" in values else ():
        values["$noun"] = apply(modifier, values["$noun"])
    return _value(meaning, tuple(values.values()))


@lru_cache(maxsize=5000)
def _value(meaning: Meaning, values: tuple[Value, ...]) -> Value:
    """A word that is used in the same way has the same value, so it is written out only once."""
    return meaning.code(values)


def _written(value: Value) -> str:
    if type(value) is not Closure:
        return show(normal_form(value))
    value.text = value.text or show(normal_form(value))
    return value.text


class _Composer:
    def __init__(self, links: Dependencies, templates: Templates) -> None:
        self._links, self._templates = links, templates
        self.meanings: dict[int, Value] = {}
        self.strains = 0

    def of(self, node: Derivation) -> Value:
        if node.rule == "coord":
            value = self._coordination(node)
        else:
            value = self._distribute(node, [self.of(child) for child in node.children])
        self.meanings[id(node)] = self._joined(value)
        return value

    def _meaning(self, template: Template, word: Word, after: Sequence[Value] = ()) -> Value:
        self.strains += template.strained
        return _filled(self._templates.meaning(template), word, after)

    def _word(self, word: Word) -> Value:
        if template := self._templates.find("words", word.category, word):
            return self._meaning(template, word)
        return _filled(general_meaning(word.category, "$word", word.is_verb), word)

    def _change(self, node: Derivation) -> Value:
        word, source = self._links.head(node), node.children[0].category
        if template := self._templates.find("unary", source, word, node.category):
            return self._meaning(template, word)
        return _filled(general_meaning(join(node.category, "/", source), "Unread", False), word)

    def _distribute(self, node: Derivation, values: list[Value]) -> Value:
        for position, value in enumerate(values):
            if type(value) is _Nouns:
                left, right = (
                    self._distribute(node, [*values[:position], noun, *values[position + 1 :]])
                    for noun in (value.left, value.right)
                )
                if node.category == "N":
                    after = (*value.after, *values[position + 1 :])
                    return _Nouns(value.conjunction, left, right, after)
                return self._pointwise(node.category, value.conjunction, left, right, value.after)
        return self._combine(node, values)

    def _combine(self, node: Derivation, values: list[Value]) -> Value:
        match node.rule, values:
            case "lex", []:
                return self._word(self._links.head(node))
            case "unary", [child]:
                return apply(self._change(node), child)
            case "tr", [child]:
                return function("V", lambda functor: apply(functor, child))
            case ("lp", [_, kept]) | ("rp", [kept, _]):
                return kept
            case ("fa", [functor, argument]) | ("ba", [argument, functor]):
                return apply(functor, argument)
            case ("fc", [outer, inner]) | ("bc" | "bx", [inner, outer]):
                return function("X", lambda argument: apply(outer, apply(inner, argument)))
        raise UnsupportedError(f'The rule "{node.rule}" has no meaning.')

    def _coordination(self, node: Derivation) -> Value:
        first, rest = node.children
        if rest.rule != "conj":
            raise UnsupportedError("A coordination has no conjunction.")
        left, _, right = map(self.of, (first, *rest.children))
        conjunction = self._links.head(rest.children[0])
        self.meanings[id(rest)] = function(
            "X", lambda other: self._pointwise(node.category, conjunction, other, right)
        )
        template = self._templates.find("words", "conj", conjunction)
        if node.category == "N" and template and template.distributes:
            return _Nouns(conjunction, left, right)
        return self._pointwise(node.category, conjunction, left, right)

    def _pointwise(
        self,
        category: str,
        conjunction: Word,
        left: Value,
        right: Value,
        after: Sequence[Value] = (),
    ) -> Value:
        """Where a category has no coordination of its own, both sides take the next argument."""
        left, right = self._joined(left), self._joined(right)
        if template := self._templates.find("coordination", category, conjunction):
            rule = self._meaning(template, conjunction, after)
            return apply(rule, self._word(conjunction), left, right)
        if not (functor := split(category)):
            return apply(_symbol(conjunction), left, right)
        return function(
            "X",
            lambda x: self._pointwise(functor.result, conjunction, apply(left, x), apply(right, x)),
        )

    def _joined(self, value: Value) -> Value:
        return self._pointwise("N", *value) if type(value) is _Nouns else value
