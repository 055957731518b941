"""The categories that a word may have, given its place in a dependency tree."""

from denota.rte.ccg.category import ADVERB, AFTER_NOUN, AFTER_PHRASE, APPOSITION, join
from denota.rte.ccg.tokens import STOP
from denota.rte.lexicon.words import word_set
from training.supertagger import words
from training.supertagger.schemes import BE, FINITE, is_noun, is_verb
from training.supertagger.tags import (
    ADJECTIVE,
    CLAUSE,
    DETERMINER,
    MODIFIER,
    POSSESSIVE,
    PREVERB,
    THAN,
    THAT,
    WHETHER,
    seeks,
    vp,
)
from training.supertagger.treebank import Node

BEFORE_CLAUSE = "S/S"
AFTER_CLAUSE = r"S\S"
_ARGUMENTS = ("iobj", "obj", "attr", "xcomp", "ccomp")
_FILLED = (*_ARGUMENTS, "nsubj", "csubj", "expl", "pobj", "root")
_HAVE = word_set("have has had having")
_AS_NOUNS = {*words.QUANTIFIER_PRONOUNS, "one"}
_FORMS = {"TO": "to", "VB": "b", "VBG": "ng", "VBN": "pss"} | dict.fromkeys(FINITE, "dcl")


def categories(nodes: list[Node]) -> list[list[str]]:
    """For each word, the likeliest first. A word that no rule covers has none."""
    found = [_word(node) for node in nodes]
    for node in nodes:
        if node.head and (start := node.span()[0]) and nodes[start - 1].tag == ",":
            found[start - 1] = _mark_before(node) or found[start - 1]
    return found


def _mark_before(node: Node) -> list[str]:
    """What a comma, a dash or a bracket does before this phrase, if it is not idle."""
    assert node.head
    if node.relation == "conj":
        return [] if any(link.at < node.at for link in node.head.all("cc")[-1:]) else ["conj", ","]
    if node.relation == "amod" and node.at < node.head.at:
        return ["conj", ","]
    if node.relation == "appos" and is_noun(node):
        return [APPOSITION, seeks(AFTER_CLAUSE, "NP")]
    if node.relation in ("source", "parataxis", "appos") and not _inverted(node):
        hosts = [AFTER_PHRASE] if is_noun(node.head) else []
        hosts += [AFTER_CLAUSE if node.at > node.head.at else PREVERB]
        return [seeks(host, _whole(node)) for host in hosts if _whole(node) in ("NP", CLAUSE)]
    return []


def _word(node: Node) -> list[str]:
    head = node.head
    if node.tag == ",":
        return [",", "conj"] if node.word != STOP else ["conj", ","]
    match node.relation:
        case "cc" if head:
            return ["conj"] if node.at > head.at else [BEFORE_CLAUSE, "NP/NP", PREVERB]
        case "case":
            return [POSSESSIVE]
        case "prt":
            return ["PR"]
        case "predet":
            return ["NP/NP"]
        case "preconj":
            return ["NP/NP", PREVERB, BEFORE_CLAUSE]
        case "aux" if head and node.at < head.at:
            chain = _chain(head)
            return [vp(_form(node), vp(_form(chain[chain.index(node) + 1])))]
        case "mark" | "wh" if head:
            return _opener(node, head)
        case "aux" | "goeswith" | "reparandum" | "orphan" | "dep" | "meta" | "dislocated" | "punct":
            return []
    if leading := _leading(node):
        return leading
    if node.first("pobj") or node.relation == "prep":
        return _preposition(node)
    if _before_noun(node):
        return ["NUM"] if node.tag == "CD" else [MODIFIER]
    if is_noun(node):
        return _noun(node)
    return _verb(node) if is_verb(node) else _modifier(node)


def _first_conjunct(node: Node) -> Node:
    return _first_conjunct(node.head) if node.head and node.relation == "conj" else node


def _before_noun(node: Node) -> bool:
    first = _first_conjunct(node)
    if not first.head or first.relation not in ("amod", "compound", "nummod"):
        return False
    return node.at < first.head.at and is_noun(first.head)


def _leading(node: Node) -> list[str]:
    """A determiner, or the first word of a noun phrase that serves as an adverb."""
    noun = node.head
    if not noun or node.at > noun.at:
        return []
    if _is_adverbial(noun) and node is noun.children[0] and not node.children:
        return [seeks(role, "N") for role in _roles(noun)]
    if node.word == "whose":
        return [seeks(AFTER_NOUN, "N", vp("dcl")), seeks(AFTER_NOUN, "N", "S[dcl]/NP")]
    if node.relation == "det" or (node.relation == "poss" and node.tag == "PRP$"):
        return [DETERMINER]
    return []


def _is_adverbial(noun: Node) -> bool:
    head = noun.head
    return noun.relation == "npadvmod" and head is not None and _measure(head) is not noun


def _measure(node: Node) -> Node | None:
    """The "two years" of "two years ago" and "two years old"."""
    found = node.first("npadvmod")
    graded = node.tag.startswith(("JJ", "RB", "IN")) and not _before_noun(node)
    return found if found and graded and found.at < node.at else None


def _partitive(node: Node) -> Node | None:
    """The "of" in "some of" and "two of"."""
    after = node.first("prep")
    counts = node.tag == "CD" or node.word in (*words.PARTITIVES, "more")
    found = after and after.word == "of" and after.at == node.at + 1 and not node.first("det")
    return after if counts and found else None


def _noun(node: Node) -> list[str]:
    later = [child for child in node.children if child.at > node.at]
    bare = not any(child.at < node.at for child in node.children) and not _partitive(node)
    if _is_adverbial(node) and bare:
        if node.head and node.head.tag == "PRP":
            return [AFTER_PHRASE]
        return ["NUM"] if node.tag == "CD" and node.head and is_noun(node.head) else _roles(node)
    if node.tag == "CD":
        return ["N"] if node.word == "one" and node.first("det", "amod") else ["NUM"]
    if _partitive(node):
        return [DETERMINER]
    if node.tag == "WP" and (clause := node.first("relcl")):
        return [seeks("NP", "S[dcl]/NP" if clause.first("nsubj") else vp("dcl"))]
    if node.tag.startswith(("PRP", "DT", "W", "EX")) and node.word not in _AS_NOUNS:
        modified = any(child.relation in ("prep", "acl", "relcl", "amod") for child in later)
        return ["N"] if modified or node.first("det") else ["NP"]
    if node.relation == "appos" and node.head and node.head.at == node.at - 1 and not node.children:
        return [AFTER_PHRASE]
    return ["N"]


def _preposition(node: Node) -> list[str]:
    below, head = node.first("pobj"), node.head
    if head and _partitive(head) is node:
        return ["N/NP"]
    if head and _standard(head) is node:
        return [seeks(THAN, "NP")]
    if not below:
        return [seeks(role, "NP") for role in _roles(node)] if node.gap else ["PR", *_roles(node)]
    if below.tag == "WDT" and head and head.relation == "relcl":
        return [seeks(AFTER_NOUN, "NP", CLAUSE)]
    roles = ["PP"] if node.first("mark") else _roles(node)
    roles = [join(role, "\\", "NP") if _measure(node) else role for role in roles]
    return [seeks(role, _whole(below)) for role in roles]


def _standard(node: Node) -> Node | None:
    """The "than" or "as" of a comparison, where the adjective or adverb takes it."""
    if is_noun(node) or is_verb(node) or _before_noun(node):
        return None
    degrees = [child.word for child in node.all("advmod")]
    for child in node.all("prep"):
        below = child.first("pobj")
        if below and is_noun(below) and (child.word == "than" or child.word == "as" in degrees):
            return child
    return None


def _degree(node: Node) -> Node | None:
    """The "more" of "more useful than"."""
    found = [child for child in node.all("advmod") if child.word in ("more", "less", "as")]
    return found[0] if found and _standard(node) and node.tag.startswith("JJ") else None


def _modifier(node: Node) -> list[str]:
    """An adjective or an adverb."""
    head, first = node.head, _first_conjunct(node)
    if head and _degree(head) is node:
        return [vp("adj", ADJECTIVE, THAN)]
    arguments = [_whole(child) for child in node.all(*_ARGUMENTS) if child.at > node.at]
    arguments += [THAN] * (_standard(node) is not None and not _degree(node))
    roles = [ADJECTIVE]
    if first.relation in ("advmod", "npadvmod", "compound", "amod") and first.head:
        roles = [ADJECTIVE if role == AFTER_NOUN else role for role in _roles(node)]
    roles = [join(role, "\\", "NP") if _measure(node) else role for role in roles]
    return [seeks(role, *arguments) for role in roles]


def _chain(verb: Node) -> list[Node]:
    return [*(aux for aux in verb.all("aux") if aux.at < verb.at), verb]


def _form(node: Node) -> str:
    chain = _chain(node.head if node.head and node.relation == "aux" else node)
    if node in chain[1:]:
        before = chain[chain.index(node) - 1].word
        if before in BE or before.startswith(("get", "got")):
            return "ng" if node.tag == "VBG" else "pt" if node.word == "been" else "pss"
        return "pt" if before in _HAVE else "b"
    if node.relation == "conj" and node.head and is_verb(node.head) and not node.first("nsubj"):
        shared = _form(node.head)
        if (node.tag, shared) in (("VBN", "pt"), ("VB", "dcl"), ("VBP", "b"), ("VBN", "dcl")):
            return shared
    return "dcl" if node.tag == "VB" and node.first("nsubj") else _FORMS.get(node.tag, "b")


def _inverted(verb: Node) -> bool:
    subject = verb.first("nsubj")
    return subject is not None and subject.at > verb.at and not verb.first("aux")


def _verb(node: Node) -> list[str]:
    if _inverted(node):
        if node.relation == "source":
            return [seeks(AFTER_CLAUSE, "NP")]
        before = [child for child in node.all("attr", "prep", "advmod") if child.at < node.at]
        return [join("S[dcl]/NP", "\\", _whole(child)) for child in before[-1:]]
    arguments = ["NP"] * node.gap + [_whole(child) for child in _arguments(node)]
    return [vp(_form(node), *arguments)] if len(arguments) < 3 else []


def _arguments(verb: Node) -> list[Node]:
    """In "cuts and eats an apple", the second verb has those of the first."""
    own = [child for child in verb.all(*_ARGUMENTS) if child.at > verb.at]
    if not own and verb.relation == "conj" and verb.head:
        return [child for child in _arguments(verb.head) if child.at > verb.at]
    return own


def _opener(node: Node, clause: Node) -> list[str]:
    first, *others = clause.all("mark", "wh")
    if node.word == "that" and node in others:
        return [seeks(THAT, CLAUSE)]
    if clause.first("nsubj") and _inner(clause) in (vp("to"), vp("ng")):
        return [seeks(role, "NP", _inner(clause)) for role in _roles(clause)]
    inner = _inner(clause)
    if others and node is first:
        inner = "NP" if others[0].relation == "wh" else THAT if others[0].word == "that" else "PP"
    if node.relation == "wh" and any(part.gap for part in _spine(clause)):
        inner = join(inner, "/", "NP")
    roles = _roles(clause) if node is first else ["NP" if node.relation == "wh" else "PP"]
    return [seeks(role, inner) for role in roles]


def _spine(clause: Node) -> list[Node]:
    below = clause.all("xcomp", "ccomp", "prep", "attr")
    return [clause, *(node for child in below for node in _spine(child))]


def _inner(node: Node) -> str:
    """The phrase's category, without the word that opens it."""
    if node.first("pobj") or node.relation == "prep":
        return "PP"
    if is_noun(node):
        return "NP"
    if not is_verb(node):
        return ADJECTIVE
    form = _form(_chain(node)[0])
    return CLAUSE if form == "dcl" and node.first("nsubj", "csubj", "expl") else vp(form)


def _whole(node: Node) -> str:
    """The phrase's category as a complement."""
    opener = node.first("mark", "wh")
    if not opener:
        return _inner(node)
    if opener.relation == "wh":
        return "NP"
    if opener.tag == "WRB" or opener.word in ("if", "whether", "whether or not"):
        return WHETHER
    return THAT if opener.word in ("that", "for") else "PP"


def _roles(node: Node) -> list[str]:
    """The categories that the whole phrase may have where it stands."""
    node = _first_conjunct(node)
    head = node.head
    if not head or node.relation in _FILLED:
        return [_whole(node)]
    before = node.at < head.at
    if _before_noun(head):
        if head.tag == "CD":
            return [seeks(DETERMINER, "NUM"), seeks(MODIFIER, MODIFIER)] * before
        return [join(MODIFIER, "/" if before else "\\", MODIFIER)]
    if is_verb(head) and not is_noun(head):
        return _in_clause(node, head)
    if is_noun(head):
        if head.tag == "CD" and _partitive(head) and before:
            return [seeks(DETERMINER, "NUM")]
        if not before:
            return [AFTER_NOUN]
        return [MODIFIER] if head.children[0].relation in ("det", "poss") else ["NP/NP", MODIFIER]
    hosts = _roles(head) if head.relation not in ("acl", "advcl") else [_inner(head)]
    hosts = [ADJECTIVE if host == AFTER_NOUN and not head.first("pobj") else host for host in hosts]
    if before:
        return [seeks(host, host) for host in hosts]
    return [ADVERB if host == ADJECTIVE else join(host, "\\", host) for host in hosts]


def _in_clause(node: Node, verb: Node) -> list[str]:
    if node.at > verb.at:
        opener = node.first("mark", "wh")
        if opener and (opener.word in words.CONNECTIVES or opener.word in ("which", "so that")):
            return [AFTER_CLAUSE, ADVERB]
        return [ADVERB, AFTER_CLAUSE]
    subject = verb.first("nsubj", "csubj", "expl")
    if subject and subject.at > verb.at:
        return [_whole(node), BEFORE_CLAUSE]
    if subject and node.at < subject.at:
        return [BEFORE_CLAUSE]
    helped = any(aux.at < node.at and aux.tag != "TO" for aux in verb.all("aux"))
    manner = node.word.endswith("ly") and node.word not in words.EARLY_ADVERBS
    return [ADVERB, PREVERB] if helped and not manner else [PREVERB]
