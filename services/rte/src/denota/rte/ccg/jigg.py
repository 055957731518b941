"""Jigg XML, the format in which ccg2lambda's tools and depccg exchange derivations."""

import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring

from defusedxml.ElementTree import fromstring

from denota.core.errors import InputError
from denota.rte.ccg import category
from denota.rte.ccg.derivation import Derivation, Token

_RULES = {
    ">": "fa", "<": "ba", ">B": "fc", "<B": "bc", "<Bx": "bx", "gfc": "fc", "gbx": "bx",
    ">T": "tr", "<T": "tr", "lex": "unary", "<un>": "unary", "<lp>": "lp", "<rp>": "rp",
    "<Φ>": "conj",
}  # fmt: skip
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read_jigg(data: bytes, name: str = "The Jigg XML") -> list[list[Derivation]]:
    """Each sentence's derivations, in the file's order. One that failed to parse has none."""
    try:
        sentences = list(fromstring(data).iter("sentence"))
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"{name} is not readable XML: {error}.") from None
    if not sentences:
        raise InputError(f"{name} has no <sentence> element, so it is not Jigg XML.")
    derivations = []
    for number, sentence in enumerate(sentences, 1):
        try:
            derivations.append(_read_sentence(sentence))
        except KeyError as error:
            raise InputError(f"{name}, sentence {number}: {error} is missing.") from None
    return derivations


def _read_sentence(sentence: Element) -> list[Derivation]:
    """A k-best list may hold fragments. They are an error only if it holds nothing else."""
    derivations, errors = [], []
    for tree in filter(len, sentence.iter("ccg")):
        try:
            derivations.append(_read_tree(tree, sentence))
        except (KeyError, InputError) as error:
            errors.append(error)
    if errors and not derivations:
        raise errors[0]
    return derivations


def _read_tree(tree: Element, sentence: Element) -> Derivation:
    tokens = {token.attrib["id"]: token for token in sentence.iter("token")}
    spans = {span.attrib["id"]: span for span in tree.iter("span")}

    def read(key: str, start: int, depth: int) -> Derivation:
        span = spans.pop(key)  # A span is used once, so a cycle cannot loop.
        label = category.parse(span.attrib["category"].replace("=true", ""))
        if terminal := span.get("terminal"):
            token = tokens[terminal]
            word = token.get("surf") or token.attrib["word"]
            lemma = token.get("base", "*")
            leaf = Token(
                word, word.lower() if lemma in ("*", "XX") else lemma, token.get("pos", "")
            )
            return Derivation(label, "lex", start, start + 1, token=leaf)
        keys = span.attrib["child"].split()
        if not 1 <= len(keys) <= 2 or depth > 200:
            raise InputError(f'The span "{key}" needs one or two children, at most 200 deep.')
        children, end = [], start
        for child in keys:
            children.append(read(child, end, depth + 1))
            end = children[-1].end
        rule = span.get("rule", "")
        rule = "coord" if children[-1].rule == "conj" else _RULES.get(rule, rule)
        return Derivation(label, rule, start, end, tuple(children))

    return read(tree.attrib["root"], 0, 0)


def write_jigg(sentences: Iterable[Sequence[Derivation]]) -> bytes:
    """The inverse of `read_jigg`. A sentence's derivations must share their tokens."""
    root = Element("root")
    parent = SubElement(SubElement(root, "document"), "sentences")
    for number, derivations in enumerate(sentences):
        sentence = SubElement(parent, "sentence", id=f"s{number}")
        tokens = SubElement(sentence, "tokens")
        for position, token in enumerate(derivations[0].tokens() if derivations else ()):
            word, lemma = (_NOT_XML.sub("", text) for text in (token.word, token.lemma))
            key = f"t{number}_{position}"
            SubElement(tokens, "token", id=key, surf=word, base=lemma, pos=token.pos)
        for rank, derivation in enumerate(derivations):
            _write_tree(sentence, derivation, number, rank)
    indent(root)
    return tostring(root, encoding="utf-8", xml_declaration=True)


def _write_tree(sentence: Element, derivation: Derivation, number: int, rank: int) -> None:
    name = f"s{number}_ccg{rank}"
    keys = {id(node): f"{name}_sp{n}" for n, node in enumerate(derivation.nodes())}
    tree = SubElement(sentence, "ccg", id=name, root=keys[id(derivation)])
    for node in derivation.nodes():
        label = node.category.replace("]", "=true]")
        span = SubElement(tree, "span", id=keys[id(node)], category=label)
        span.attrib |= {"begin": str(node.start), "end": str(node.end)}
        if node.token:
            span.set("terminal", f"t{number}_{node.start}")
        else:
            span.set("rule", {"coord": "ba", "unary": "lex"}.get(node.rule, node.rule))
            span.set("child", " ".join(keys[id(child)] for child in node.children))
