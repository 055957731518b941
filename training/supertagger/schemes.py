"""Trees in Universal Dependencies and in spaCy's scheme, brought to one that is close to CCG.

In it a preposition heads its `pobj`, "be" heads its `attr`, each conjunct hangs on the one before,
and the word that opens a clause is its `mark`, or its `wh` if it stands for a noun phrase.
"""

from denota.rte.ccg.numerals import is_numeral
from denota.rte.lexicon.words import word_set
from training.supertagger import words
from training.supertagger.treebank import Node

_RELATIONS = {
    "nsubj:pass": "nsubj", "nsubj:outer": "nsubj", "nsubjpass": "nsubj", "csubj:pass": "csubj",
    "csubjpass": "csubj", "aux:pass": "aux", "auxpass": "aux", "dobj": "obj", "dative": "iobj",
    "acomp": "attr", "oprd": "xcomp", "pcomp": "pobj", "agent": "prep", "neg": "advmod",
    "quantmod": "advmod", "nmod:poss": "poss", "nmod:desc": "compound", "compound:prt": "prt",
    "acl:relcl": "relcl", "advcl:relcl": "relcl", "det:predet": "predet", "cc:preconj": "preconj",
    "obl:unmarked": "npadvmod", "nmod:unmarked": "npadvmod", "obl:agent": "obl", "intj": "advmod",
    "discourse": "advmod", "vocative": "npadvmod", "list": "appos", "ROOT": "root",
}  # fmt: skip
FINITE = ("VBZ", "VBP", "VBD", "MD")
BE = word_set("be am is are was were been being 's")
_OF_CLAUSE = word_set("nsubj csubj expl aux mark advcl parataxis ccomp obl npadvmod")
_AFTER_BE = ("not", "n't", "all", "both", "longer", *words.EARLY_ADVERBS)
_BEFORE_NOUN = ("compound", "amod", "nummod")
_AMOUNTS = {*words.PLURAL_DETERMINERS, *words.MASS_DETERMINERS, *words.PARTITIVES} - {"little"}
_SAYING = word_set(
    "say says said add adds added tell tells told write writes wrote report reports reported think "
    "thought believe guess suppose hope mean know claims claimed explained noted warned seems asked"
)


def is_verb(node: Node) -> bool:
    return node.tag.startswith(("VB", "MD")) and node.relation not in (*_BEFORE_NOUN, "prep")


def is_noun(node: Node) -> bool:
    nominal = node.tag.startswith(("NN", "PRP", "CD", "DT", "WP", "WDT", "EX", "$", "ADD", "FW"))
    argument = node.relation in ("nsubj", "obj", "iobj") or node.first("det", "poss") is not None
    bare = node.relation == "pobj" and node.tag.startswith(("JJ", "RB")) and not node.first("mark")
    return (nominal or argument or bare) and not node.first("pobj", "aux")


def is_finite(node: Node) -> bool:
    return is_verb(node) and (node.first("aux") or node).tag in FINITE


def is_clause(nodes: list[Node]) -> bool:
    """Whether the main verb has a subject and a tense."""
    return any(not node.head and node.first("nsubj", "expl") and is_finite(node) for node in nodes)


def from_universal(nodes: list[Node]) -> None:
    _rename(nodes)
    for node in nodes:
        if names := node.all("flat"):
            _head_last(node, names)
        for part in node.all("fixed"):
            if node.relation in ("case", "mark"):
                part.attach(node.head, node.relation)
            else:
                part.relation = "advmod"
    for node in reversed(nodes):
        if node.relation == "cop":
            _raise_copula(node)
    for node in nodes:
        if node.relation == "case" and node.tag != "POS":
            _raise_preposition(node)
    for node in nodes:
        if node.relation in ("obl", "nmod"):
            node.relation = "prep" if node.first("pobj") or node.tag == "IN" else "npadvmod"
        conjuncts = node.all("conj")
        for before, conjunct in zip([node, *conjuncts], conjuncts, strict=False):
            conjunct.attach(before)
            for link in conjunct.all("cc"):
                link.attach(before)


def from_spacy(nodes: list[Node]) -> None:
    _rename(nodes)
    for node in nodes:
        if node.relation == "nmod":
            node.relation = "compound"
        if node.relation == "amod" and node.head and node.head.tag == "IN":
            node.relation = "pobj"
        if node.relation == "iobj" and node.first("pobj"):
            node.relation = "prep"
        if node.word in BE and is_verb(node) and not node.first("attr", "ccomp", "xcomp", "expl"):
            later = [child for child in node.children if child.at > node.at]
            places = [child for child in later if child.relation == "prep"]
            adverbs = [child for child in later if child.relation == "advmod"]
            for predicate in places[:1] or adverbs[-1:]:
                predicate.relation = "attr"


def for_ccg(nodes: list[Node]) -> None:
    """The changes that both schemes need, once the tree is over our tokens."""
    clauses = (_small_clause, _absolute, _report, _late_subject, _opener)
    for step in (_fixed_phrase, *clauses, _title, _late_modifier, _noun, _adverb):
        for node in nodes:
            step(node)


def _rename(nodes: list[Node]) -> None:
    for node in nodes:
        node.relation = _RELATIONS.get(node.relation, node.relation)
        if node.tag == "TO" and node.relation == "mark":
            node.relation = "aux"


def _head_last(node: Node, names: list[Node]) -> None:
    last = names[-1]
    last.promote("compound")
    for child in list(node.children):
        child.attach(last, "compound" if child in names else None)


def _raise_copula(verb: Node) -> None:
    predicate = verb.head
    assert predicate
    verb.promote("attr")
    adjective = predicate.tag.startswith("JJ")
    for child in list(predicate.children):
        outside = child.at < verb.at < predicate.at or predicate.at < verb.at < child.at
        clausal = child.relation in _OF_CLAUSE
        if adjective and child.at > verb.at and child.relation in ("ccomp", "obl", "npadvmod"):
            clausal = False
        early = child.at < predicate.at and (child.word in _AFTER_BE or not adjective)
        late = child.relation == "advmod" and child.at > predicate.at
        joined = child.relation == "conj" and (is_verb(child) or child.first("cop", "nsubj"))
        inside = clausal or joined or late or (early and child.relation == "advmod")
        if outside or (inside and not is_verb(predicate)):
            child.attach(verb)


def _raise_preposition(preposition: Node) -> None:
    noun = preposition.head
    assert noun
    if preposition.at > noun.at:
        # It is stranded, as in "the man who I spoke to".
        preposition.promote("pobj")
        return
    preposition.promote("pobj")
    for child in list(noun.children):
        parallel = child.relation == "conj" and (child.first("case", "pobj") is not None)
        if child.at < preposition.at or parallel:
            child.attach(preposition)


def _fixed_phrase(node: Node) -> None:
    """Our "a lot of" is a determiner, and our "in front of" and "next to" are prepositions."""
    below = node.first("pobj")
    if below and node.word in _AMOUNTS:
        below.promote("det")
        for child in list(node.children):
            child.attach(below)
    elif below and node.relation in ("advmod", "npadvmod", "prt", "amod"):
        node.relation = "prep"
    elif node.word == "in order to":
        clause = node.first("acl", "pobj", "relcl")
        if clause:
            clause.promote("aux")
            clause.relation = "advcl"
        node.relation, node.tag = "aux", "TO"
    elif node.word in words.TEMPORAL_CONNECTIVES and (clause := node.first("advcl", "relcl")):
        clause.promote("mark")
        clause.relation = "advcl" if clause.relation == "advmod" else clause.relation
    elif is_numeral(node.word):
        node.tag = "CD"


def _small_clause(node: Node) -> None:
    """In "a man riding" and "saw him run", the subject is a noun phrase in its own right."""
    subject, head = node.first("nsubj"), node.head
    marks = [mark.word for mark in node.all("mark")]
    if not subject or is_finite(node) or subject.at > node.at or marks not in ([], ["with"]):
        return
    if head and node.relation == "ccomp" and not marks:
        subject.attach(head, "obj")
        node.relation = "xcomp"
    elif node.tag != "VB" and not node.first("aux"):
        subject.promote("prep" if node.first("pobj") else "appos" if is_noun(node) else "acl")
        for child in list(node.children):
            if child.at < subject.at or (child.relation == "conj" and child.first("nsubj")):
                child.attach(subject)
        if mark := subject.first("mark"):
            mark.promote("pobj")
            mark.relation = "prep"
        elif subject.relation == "advcl":
            subject.relation = "parataxis"


def _absolute(node: Node) -> None:
    """spaCy may part "with" from the "his arms raised" that follows it."""
    if node.head and node.relation in ("parataxis", "npadvmod") and is_noun(node):
        for preposition in node.head.all("prep"):
            if not preposition.children and preposition.at == node.span()[0] - 1:
                node.attach(preposition, "pobj")


def _report(node: Node) -> None:
    """In "he left, police said", the first clause is the main one."""
    head = node.head
    if head and node.relation == "ccomp" and node.at < head.at:
        node.promote("parataxis")
        node = head
    if node.relation == "parataxis" and node.word in _SAYING and not node.first("ccomp", "xcomp"):
        node.relation = "source"
    elif node.relation == "parataxis" and is_verb(node) and node.head and node.at > node.head.at:
        node.relation = "conj" if is_verb(node.head) else node.relation


def _late_subject(node: Node) -> None:
    """What follows "there is" or "it is clear" is a complement."""
    for subject in node.all("nsubj", "csubj"):
        if subject.at > node.at and node.first("expl"):
            subject.relation = "obj" if subject.relation == "nsubj" else "ccomp"
    predicate = node.first("attr")
    if predicate and predicate.tag.startswith("JJ"):
        for clause in node.all("ccomp", "xcomp"):
            clause.attach(predicate)


def _opener(clause: Node) -> None:
    """Find the word that opens a relative clause or a question, and the gap that it leaves."""
    if not is_verb(clause) or not clause.head:
        return
    opening = [node for node in clause.subtree() if node.relation not in ("cc", "mark")]
    first = min(opening, key=lambda node: node.at, default=clause)
    wh = first.tag.startswith("W") or (first.word == "that" and clause.relation == "relcl")
    above = first.head
    if wh and above and first.at < clause.at and not first.children:
        if first.relation == "advmod" and is_verb(above):
            first.attach(clause, "mark")
        elif first.relation in ("nsubj", "obj", "attr", "pobj"):
            above.gap = first.relation != "nsubj"
            first.attach(clause, "wh")
    elif clause.relation == "relcl" and clause.first("nsubj") and not first.first("pobj"):
        last = clause
        while below := last.first("xcomp"):
            last = below
        stranded = [child for child in last.all("prep") if not child.children]
        if stranded or not last.first("obj", "attr", "ccomp"):
            (stranded or [last])[0].gap = not clause.first("mark")


def _title(node: Node) -> None:
    """In "my friend Tom", "friend" is a modifier of the name. "May 5" has the month as head."""
    month = node.first("npadvmod", "compound")
    if node.tag == "CD" and month and month.tag == "NNP" and month.at == node.at - 1:
        month.promote("npadvmod")
        for child in list(node.children):
            child.attach(month)
    name = node.first("appos")
    if name and name.tag.startswith("NN") and name.span()[0] == node.at + 1:
        name.promote("compound")
        for child in list(node.children):
            child.attach(name)


def _late_modifier(verb: Node) -> None:
    """The grammar joins an adverb to the adjective in "is happy today", and not to "is".

    After "there is", it goes with the noun.
    """
    for last in verb.all("attr", "xcomp", "obj")[-1:]:
        there = any(child.word == "there" for child in verb.all("expl"))
        bare = not (is_noun(last) or last.first("pobj", "aux", "mark"))
        for child in verb.all("prep", "advmod", "advcl", "npadvmod"):
            mark = child.first("mark", "wh")
            if child.at < last.at or last.at < verb.at or (mark and mark.word in words.CONNECTIVES):
                continue
            if bare or (there and not mark and child.relation in ("prep", "advcl")):
                child.attach(last)


def _noun(node: Node) -> None:
    """Words before a noun all modify it, and those after two nouns modify the second."""
    if not is_noun(node):
        return
    if node.relation in _BEFORE_NOUN and node.head and node.tag != "CD":
        for child in node.all(*_BEFORE_NOUN, "det", "poss"):
            child.attach(node.head)
        return
    for modifier in node.all("amod", "det"):
        for child in [child for child in modifier.children if modifier.at < node.at < child.at]:
            child.attach(node)
    for second in node.all("conj", "appos"):
        for child in node.all("prep", "acl", "relcl"):
            if child.at > second.at and is_noun(second):
                child.attach(second)
    first = node.children[0] if node.children else node
    amount = first.word in _AMOUNTS and first.relation in ("amod", "nummod")
    if amount and first.at < node.at and not first.children:
        first.relation = "det"


def _adverb(node: Node) -> None:
    """In "ran back to the house", both "back" and "to the house" modify the verb."""
    if node.relation in ("advmod", "prt", "prep") and node.head and node.at > node.head.at:
        later = node.all("prep", "advcl")
        if node.relation == "prep" and later and not node.first("pobj"):
            later.pop(0).relation = "pobj"
        for child in later:
            if child.at > node.at and child.word != "than":
                child.attach(node.head)
