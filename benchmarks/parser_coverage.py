"""How much of real text the logic engine reads, on the English Web Treebank.

python -m benchmarks.parser_coverage ../shared/data/entailment/ud_ewt/dev.conllu.xz

A statement has at most 40 words, no question mark, and a main clause with a subject and a tensed
verb. Its gold relations are the `nsubj`, `nsubj:pass` and `obj` links from a verb other than "be"
to a noun or a name. A formula holds one if it has the verb's event, with `Subj` or `Obj` to
something that has the noun's predicate or is the name. A statement with no formula holds none.
"""

import argparse
import lzma
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import report
from denota.rte.logic.engine import Logic
from denota.rte.semantics.terms import App, Bind, Const, Op, Term, Var, subterms

MAX_WORDS = 40
ROLES = {"nsubj": "Subj", "nsubj:pass": "Obj", "obj": "Obj"}


class Row(NamedTuple):
    id: str
    form: str
    lemma: str
    part: str
    tag: str
    features: str
    head: str
    relation: str


def statements(path: Path) -> Iterator[tuple[str, list[Row]]]:
    for block in lzma.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        text = block.partition("# text = ")[2].partition("\n")[0]
        lines = (line for line in block.split("\n") if re.match(r"\d+\t", line))
        rows = [Row(*line.split("\t")[:8]) for line in lines]
        root = next(row for row in rows if row.head == "0")
        below = [row for row in rows if row.head == root.id]
        verbs = [root, *(row for row in below if row.relation.startswith(("aux", "cop")))]
        tensed = any(row.tag in ("VBZ", "VBP", "VBD", "MD") for row in verbs)
        subject = any(row.relation.startswith(("nsubj", "csubj", "expl")) for row in below)
        short = sum(row.part != "PUNCT" for row in rows) <= MAX_WORDS
        if tensed and subject and short and "?" not in text:
            yield text, rows


def relations(rows: list[Row]) -> Iterator[tuple[Row, str, Row]]:
    for noun in rows:
        verb = rows[int(noun.head) - 1]
        eventive = verb.part == "VERB" and verb.lemma != "be"
        if eventive and noun.relation in ROLES and noun.part in ("NOUN", "PROPN"):
            yield verb, ROLES[noun.relation], noun


def roles(formula: Term) -> list[tuple[set[str], str, set[str]]]:
    """Each `Subj` and `Obj`, with the words that are said of its event and of its individual."""
    said: dict[Term, set[str]] = defaultdict(set)
    equal: list[tuple[Term, ...]] = []
    links = []
    for term in subterms(formula):
        if isinstance(term, Const):
            said[term] |= set(term.name.split("_"))
        elif isinstance(term, Op) and term.op == "=":
            equal += [term.args, term.args[::-1]]
        elif isinstance(term, App) and isinstance(term.head, Const):
            if term.head.name in ROLES.values():
                links.append((term.args[0], term.head.name, term.args[1]))
            elif len(term.args) == 1:
                said[term.args[0]] |= set(term.head.name.split("_"))
            else:
                # A quantifier or a modifier may take the noun as its argument: Most(dog_n, x).
                for noun in term.args[:-1]:
                    if isinstance(noun, Bind):
                        equal.append((term.args[-1], Var(noun.var)))
                    elif isinstance(noun, Const) and noun.name.endswith("_n"):
                        equal.append((term.args[-1], noun))
    for one, other in equal * 2:
        said[one] |= said[other]
    return [(said[event], role, said[thing]) for event, role, thing in links]


def spellings(row: Row, rows: list[Row]) -> set[str]:
    """The treebank takes the first word of a name for its head, and we take the last."""
    parts = [row, *(one for one in rows if one.head == row.id and one.relation == "flat")]
    words = {word.lower().strip(".") for part in parts for word in (part.form, part.lemma)}
    return words | {"person"} if "people" in words else words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every n-th statement")
    parser.add_argument("--misses", action="store_true", help="print what is not held")
    options = parser.parse_args()
    logic, sample = Logic(), list(statements(options.treebank))[:: options.every]
    read, held = [], []
    started = time.process_time()
    for text, rows in sample:
        readings = logic.readings(text)
        formula = readings.best.formula if readings.best else None
        found = roles(formula) if formula else []
        read.append(formula is not None)
        if options.misses and not formula:
            print(f"NO FORMULA {text} {readings.failure}")
        for verb, role, noun in relations(rows):
            verbs, nouns = spellings(verb, rows), spellings(noun, rows)
            held.append(any(v & verbs and r == role and n & nouns for v, r, n in found))
            if options.misses and formula and not held[-1]:
                print(f"NOT HELD {role}({verb.form}, {noun.form}): {text}")
    report(
        f"{len(read)} statements, {len(held)} subjects and objects",
        percent_with_formula=100 * sum(read) / len(read),
        percent_held=100 * sum(held) / len(held),
        cpu_ms_each=1000 * (time.process_time() - started) / len(read),
    )


if __name__ == "__main__":
    main()
