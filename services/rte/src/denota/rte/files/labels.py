"""What the labels in a file of pairs mean."""

import re
from collections.abc import Sequence
from typing import Final, Literal

from denota.core.errors import InputError
from denota.core.tables.table import fold, is_missing
from denota.core.wording import some
from denota.rte.problem import Label

NOT_ENTAILMENT: Final = "not_entailment"
Gold = Label | Literal["not_entailment"]
"""In a two-way file, `not_entailment` stands for both neutral and contradiction."""

_SPELLINGS: dict[Gold, str] = {
    "entailment": "entailment entails entailed e yes true",
    "contradiction": "contradiction contradicts c no",
    "neutral": "neutral n unknown",
    NOT_ENTAILMENT: "notentailment nonentailment noentailment notentails notentailed false",
}
_MEANINGS = {word: gold for gold, words in _SPELLINGS.items() for word in words.split()}
# Hugging Face's, ANLI's and FraCaS's ways to say that a pair has no label.
_NONE = ("-1", "hidden", "undef")


def spelling(label: object) -> str:
    """A label as it is compared, or "" for none. A spreadsheet may write 1 as 1.0."""
    text = re.sub(r"^(-?\d+)\.0$", r"\1", str(label).strip().lower())
    return "" if is_missing(text) or text in _NONE else fold(text)


def is_label(text: str) -> bool:
    return spelling(text) in _MEANINGS


def named_labels(labels: str | Sequence[str]) -> dict[str, Gold]:
    """From the labels of 0, 1 and 2 in order, or from entries such as `1=entailment`."""
    meanings = {}
    for number, entry in enumerate(labels.split(",") if isinstance(labels, str) else labels):
        written, equals, meant = entry.rpartition("=")
        if not is_label(meant):
            raise InputError(f'"{meant}" is not a label (--labels). Use {some(_SPELLINGS)}.')
        meanings[_written(written) if equals else str(number)] = _MEANINGS[spelling(meant)]
    return meanings


def golds(
    written: Sequence[object], named: dict[str, Gold], name: str, scored: bool
) -> list[Gold | None]:
    """Each pair's label. If they are to be `scored`, one that is not understood is an error."""
    found = [w if (w := _written(label)) in named else spelling(label) for label in written]
    meanings, present = _MEANINGS | named, set(found) - {""}
    if scored:
        _check(present, named, name)
    meant = {meanings.get(label) for label in present} | set(named.values())
    # SciTail has only "entails" and "neutral", and Hugging Face lists only two names for it.
    two_names = len(named) == 2 and present <= named.keys()
    scitail = ("entails" in present or two_names) and "contradiction" not in meant
    if NOT_ENTAILMENT in meant or scitail:
        meanings = {k: v if v == "entailment" else NOT_ENTAILMENT for k, v in meanings.items()}
    return [meanings.get(label) for label in found]


def _written(label: object) -> str:
    return spelling(label) or str(label).strip().lower().removesuffix(".0")


def _check(present: set[str], named: dict[str, Gold], name: str) -> None:
    meanings = _MEANINGS | named
    unknown = sorted(present - meanings.keys())
    if unknown and all(map(str.isdecimal, unknown)):
        numbers = sorted(filter(str.isdecimal, present))
        raise InputError(
            f"{name} has numbered labels ({some(numbers)}), and data sets differ in their order. "
            f"Say {_what_each_means(numbers)} A list with no numbers counts from 0."
        )
    if unknown:
        raise InputError(
            f"{name} has labels that are not known: {some(unknown)}. "
            f"Correct them, or say {_what_each_means(unknown)}"
        )
    is_settled = {"neutral", NOT_ENTAILMENT} & {meanings[label] for label in present}
    if "no" in present - named.keys() and not is_settled:
        raise InputError(
            f'{name} has the label "no", and no "unknown". Say whether "no" is a contradiction '
            "(--labels no=contradiction) or anything but entailment (--labels no=not_entailment)."
        )


def _what_each_means(labels: Sequence[str]) -> str:
    blanks = ",".join(f"{label}=LABEL" for label in labels[:5])
    return f"what each means (--labels {blanks}), where LABEL is one of {some(_SPELLINGS)}."
