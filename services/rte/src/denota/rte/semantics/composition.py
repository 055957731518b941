"""The meaning of a derivation, from the meanings of its words."""

from dataclasses import dataclass
from typing import NamedTuple

from denota.rte.ccg.category import split
from denota.rte.ccg.derivation import Derivation, head_word
from denota.rte.ccg.numerals import whole_number
from denota.rte.lexicon.words import identifier
from denota.rte.semantics.context import words_in_context
from denota.rte.semantics.discourse import Discourse
from denota.rte.semantics.notation import show
from denota.rte.semantics.reduction import (
    UnsupportedError,
    Value,
    apply,
    evaluate,
    function,
    normal_form,
)
from denota.rte.semantics.templates import Template, Templates
from denota.rte.semantics.terms import TRUE, Const, Term, atom, word_symbol


class _Nouns(NamedTuple):
    """Nouns joined by "and". They stay apart until a determiner has applied to each.

    `conjunction` is the word's position.
    """

    conjunction: int
    left: Value
    right: Value


@dataclass(frozen=True, eq=False)
class Reading:
    """A derivation with the meaning of each node, and the formula of the whole."""

    derivation: Derivation
    formula: Term
    meanings: dict[int, Value]

    def annotated(self, node: Derivation | None = None) -> Derivation:
        """The derivation with a formula at each node."""
        node = node or self.derivation
        children = tuple(map(self.annotated, node.children))
        formula = show(normal_form(self.meanings[id(node)]))
        return Derivation(
            node.category, node.rule, node.start, node.end, children, node.token, formula
        )


def compose(derivation: Derivation, templates: Templates, shared: Discourse) -> Reading:
    """Raises `UnsupportedError` if a word or rule has no template."""
    composer = _Composer(derivation, templates, shared)
    closing = composer.meaning("roots", derivation.category, head_word(derivation))
    formula = normal_form(apply(closing, composer.of(derivation)))
    return Reading(derivation, formula, composer.meanings)


class _Composer:
    def __init__(self, derivation: Derivation, templates: Templates, shared: Discourse) -> None:
        self._templates = templates
        self._words = words_in_context(derivation, shared)
        self.meanings: dict[int, Value] = {}

    def of(self, node: Derivation) -> Value:
        if node.rule == "coord":
            value = self._coordination(node)
        else:
            value = self._distribute(node, [self.of(child) for child in node.children])
        self.meanings[id(node)] = self._joined(value)
        return value

    def meaning(self, section: str, category: str, at: int, to: str | None = None) -> Value:
        word, term = self._words[at], self._templates.term(self._find(section, category, at, to))
        number = whole_number(word.token.word) if word.category == "NUM" else None
        scope = {
            "$word": Const(word_symbol(word.lemma, word.part)),
            "$name": Const(identifier(word.lemma)),
            "$number": Const(str(number) if number is not None else identifier(f"n {word.lemma}")),
            "$tense": function("e", lambda e: atom(word.tense, e) if word.tense else TRUE),
        }
        return evaluate(term, scope)

    def _find(self, section: str, category: str, at: int, to: str | None = None) -> Template:
        template = self._templates.find(section, category, self._words, at, to)
        if template is None:
            label = f"{category} to {to}" if to else category
            raise UnsupportedError(f'No template covers "{self._words[at].token.word}" as {label}.')
        return template

    def _distribute(self, node: Derivation, values: list[Value]) -> Value:
        for position, value in enumerate(values):
            if type(value) is _Nouns:
                left, right = (
                    self._distribute(node, [*values[:position], noun, *values[position + 1 :]])
                    for noun in (value.left, value.right)
                )
                if node.category == "N":
                    return _Nouns(value.conjunction, left, right)
                return self._pointwise(node.category, value.conjunction, left, right)
        return self._combine(node, values)

    def _combine(self, node: Derivation, values: list[Value]) -> Value:
        match node.rule, values:
            case "lex", []:
                return self.meaning("words", node.category, node.start)
            case "unary", [child]:
                source = node.children[0].category
                return apply(self.meaning("unary", source, head_word(node), node.category), child)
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
        conjunction = rest.children[0].end - 1
        self.meanings[id(rest)] = function(
            "X", lambda other: self._pointwise(node.category, conjunction, other, right)
        )
        if node.category == "N" and self._find("words", "conj", conjunction).distributes:
            return _Nouns(conjunction, left, right)
        return self._pointwise(node.category, conjunction, left, right)

    def _pointwise(self, category: str, conjunction: int, left: Value, right: Value) -> Value:
        """Where a category has no coordination of its own, both sides take the next argument."""
        left, right, functor = self._joined(left), self._joined(right), split(category)
        if not functor or self._templates.find("coordination", category, self._words, conjunction):
            connective = self.meaning("words", "conj", conjunction)
            return apply(
                self.meaning("coordination", category, conjunction), connective, left, right
            )
        return function(
            "X",
            lambda x: self._pointwise(functor.result, conjunction, apply(left, x), apply(right, x)),
        )

    def _joined(self, value: Value) -> Value:
        return self._pointwise("N", *value) if type(value) is _Nouns else value
