"""What is particular to the ratings of Binder et al. (2016)."""

import re

from denota.core.tables import Row, Table

_DOMAINS = {
    "vision": "Vision Bright Dark Color Pattern Large Small Motion Biomotion Fast Slow Shape "
    "Complexity Face Body",
    "somatic": "Touch Temperature Texture Weight Pain",
    "audition": "Audition Loud Low High Sound Music Speech",
    "gustation": "Taste",
    "olfaction": "Smell",
    "motor": "Head UpperLimb LowerLimb Practice",
    "spatial": "Landmark Path Scene Near Toward Away Number",
    "temporal": "Time Duration Long Short",
    "causal": "Caused Consequential",
    "social": "Social Human Communication Self",
    "cognition": "Cognition",
    "emotion": "Benefit Harm Pleasant Unpleasant Happy Sad Angry Disgusted Fearful Surprised",
    "drive": "Drive Needs",
    "attention": "Attention Arousal",
}
DOMAINS = {domain: attributes.split() for domain, attributes in _DOMAINS.items()}
ATTRIBUTES = [attribute for attributes in DOMAINS.values() for attribute in attributes]
_WORD_CLASSES = {1: "noun", 2: "verb", 3: "adjective"}
_NOT_ASKED = {"verb": ("Complexity",), "adjective": ("Complexity", "Practice", "Caused")}
_CATEGORIES = ("Type", "Super Category", "Category")


def is_binder(table: Table) -> bool:
    return 2 * sum(attribute in table for attribute in ATTRIBUTES) > len(ATTRIBUTES)


def word_of(cell: str) -> str:
    return re.sub(r"\s*\(to\)$", "", cell, flags=re.IGNORECASE)


def word_class(row: Row) -> str:
    cell = row.get("WC").lower()
    return _WORD_CLASSES.get(round(row.number("WC")), "") if cell[:1].isdigit() else cell


def not_asked(row: Row, attribute: str) -> bool:
    """Whether a blank stands for the workbook's `na`, which R and pandas may save otherwise."""
    if "WC" in row.table:
        return attribute.capitalize() in _NOT_ASKED.get(word_class(row), ())
    return row[attribute].lower() == "na"


def labels(rows: list[Row]) -> dict[str, list[str]]:
    table = rows[0].table
    found = {name: [row[name].lower() for row in rows] for name in _CATEGORIES if name in table}
    if "Kmeans28 Category" in table:
        found["Cluster"] = [row["Kmeans28 Category"].lower() for row in rows]
    if "WC" in table:
        found["Word class"] = [word_class(row) for row in rows]
    if "Type" in found and "Super Category" in found:
        # The workbook has no such column. This rule gives the 122 and 413 of Wang et al.
        found["Concreteness"] = [
            "abstract" if kind == "state" or top.startswith(("abstract", "mental")) else "concrete"
            for kind, top in zip(found["Type"], found["Super Category"], strict=True)
        ]
    return found
