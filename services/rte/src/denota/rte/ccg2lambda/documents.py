"""Jigg XML as ccg2lambda's scripts read and write it: a document for each problem."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement, tostring

from defusedxml.ElementTree import fromstring

from denota.core.errors import InputError
from denota.rte.answer import Sentence
from denota.rte.ccg.derivation import Derivation
from denota.rte.ccg.jigg import read_jigg, write_jigg
from denota.rte.semantics import notation
from denota.rte.semantics.terms import COMPARISONS, TRUE, App, Bind, Const, Op, Term, rebuild


def sentence_element(derivation: Derivation) -> Element:
    """A `<sentence>` whose root is marked, as the templates that close a formula require."""
    sentence = next(fromstring(write_jigg([[derivation]])).iter("sentence"))
    next(sentence.iter("span")).set("root", "true")
    return sentence


def predicate_name(lemma: str) -> str:
    """A lemma as a name that can mean nothing else to NLTK or Coq.

    ccg2lambda pastes lemmas into formulas and Coq scripts, and escapes little but `.`, `,`, `-`.
    """
    words = (re.sub(r"[^a-z0-9.,-]", lambda m: f"u{ord(m[0]):x}", w) for w in lemma.lower().split())
    return "_".join(words) or "u0"


def make_safe(sentence: Element) -> Element:
    for token in sentence.iter("token"):
        lemma = token.get("base", "*")
        token.set("base", predicate_name(token.get("surf", "") if lemma == "*" else lemma))
    return sentence


def collect(documents: Iterable[Sequence[Element]]) -> Element:
    """The root of a file, given each document's sentences."""
    root = Element("root")
    for sentences in documents:
        SubElement(SubElement(root, "document"), "sentences").extend(sentences)
    return root


def read_sentence(text: str, element: Element | None) -> Sentence:
    """The derivation, with the formula of each node. A failed or unfinished one has no formula."""
    if element is None:
        return Sentence(text=text)
    derivation = read_jigg(tostring(element))[0][0]
    spans = element.findall("semantics[@status='success']/span")
    formulas = iter([span.get("sem") for span in spans])

    def annotate(node: Derivation) -> Derivation:
        formula = next(formulas, None)  # Both are in the order of a walk from the root.
        return replace(node, formula=formula, children=tuple(map(annotate, node.children)))

    derivation = annotate(derivation)
    closed = derivation.formula is not None and read_formula(derivation.formula) is not None
    return Sentence(
        text=text, derivation=derivation, formula=derivation.formula if closed else None
    )


def read_formula(text: str) -> Term | None:
    """A formula of ccg2lambda's, or None if its templates left something that is no statement."""
    try:
        term = notation.parse(text)
    except InputError:
        return None
    return _plain_truth(term) if _is_statement(term) else None


def _plain_truth(term: Term) -> Term:
    """The templates also say "true" by `TrueP`, and by `Subj(e) = Subj(e)` to give `e` a type."""
    reflexive = isinstance(term, Op) and term.op == "=" and term.args[0] == term.args[1]
    return TRUE if reflexive or term == Const("TrueP") else rebuild(term, _plain_truth)


def _is_statement(term: Term) -> bool:
    """Where a template is missing, a lambda remains, or a formula is applied like a function."""
    if isinstance(term, Bind):
        return term.binder != "lambda" and _is_statement(term.body)
    if isinstance(term, Op):
        return term.op in COMPARISONS or all(map(_is_statement, term.args))
    if isinstance(term, App):
        return isinstance(term.head, Const)
    return term == Const("TrueP")
