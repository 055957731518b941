"""Which matrices are the subjects of one measurement, and which are different things.

Matrices are averaged only where their names say that they are subjects or sessions. Monkey and
human cortex, two regions, or eight models each keep their own result.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np

from denota.analysis.arrays import finite_mean
from denota.analysis.brain.subjects import Subjects
from denota.core.wording import some

Arrangement = Literal["subjects", "separate"]

_START = r"(?<![a-z])"
_SESSION = re.compile(_START + r"ses(s|sion)?[-_: ]*\d+", re.IGNORECASE)
_SUBJECT = re.compile(_START + r"(sub|subj|subject|participant)[-_: ]*\d+", re.IGNORECASE)
_INITIAL = re.compile(_START + r"([sp][-_]?\d+|[a-z]0\d+|m\d\d+)", re.IGNORECASE)
_JOINS = " |_-.:"
UNNAMED = "subjects"


def arrange(found: Sequence[Subjects], how: Arrangement | None = None) -> list[Subjects]:
    """Each of `found` is a stack of subjects, or one matrix under its own name."""
    stacks = [one for one in found if len(one.names) > 1]
    singles = _average_sessions([one for one in found if len(one.names) == 1])
    if how is None:
        groups = _by_name(singles)
        if lone := [one.name for one in groups if len(one.names) == 1][len(groups) == 1 :]:
            note = (
                f"Each of these has its own result: {some(lone)}. "
                "If they are subjects, say so (--matrices subjects)."
            )
            groups[0] = replace(groups[0], notes=[*groups[0].notes, note])
        return _distinct([*stacks, *groups])
    each = _distinct([*(one for stack in stacks for one in _unstacked(stack)), *singles])
    return each if how == "separate" else [_joined(UNNAMED, each)]


def _without(mark: re.Pattern[str], name: str) -> str:
    parts = (part.strip(_JOINS) for part in mark.sub("\0", name).split("\0"))
    return " ".join(filter(None, parts))


def _average_sessions(singles: Sequence[Subjects]) -> list[Subjects]:
    sessions: dict[tuple[str, int], list[Subjects]] = {}
    for number, one in enumerate(singles):
        # Only a name that gives a session is joined with others.
        key = (
            (_without(_SESSION, one.name), -1) if _SESSION.search(one.name) else (one.name, number)
        )
        sessions.setdefault(key, []).append(one)
    averaged = []
    for (name, _), own in sessions.items():
        joined = _joined(name or "subject", own)
        mean = finite_mean(joined.matrices, 0)[None]
        count = max(len(own), joined.sessions)
        averaged.append(replace(joined, matrices=mean, names=[joined.name], sessions=count))
    return averaged


def _by_name(singles: Sequence[Subjects]) -> list[Subjects]:
    """By `sub-01`, by `S1` if all are named so, or by the RSA toolbox's `region | subject`."""
    mark = _INITIAL if all(_INITIAL.search(one.name) for one in singles) else _SUBJECT
    groups: dict[str, list[Subjects]] = {}
    for one in singles:
        if mark.search(one.name):
            group = _without(mark, one.name) or UNNAMED
        else:
            group = one.name.partition("|")[0].strip()
        groups.setdefault(group, []).append(one)
    return [_joined(name, _distinct(own)) if own[1:] else own[0] for name, own in groups.items()]


def _joined(name: str, singles: Sequence[Subjects]) -> Subjects:
    items = list(dict.fromkeys(item for one in singles for item in one.items))
    return Subjects(
        name,
        items,
        np.concatenate([one.on(items).matrices for one in singles]),
        [one.name for one in singles],
        list(dict.fromkeys(note for one in singles for note in one.notes)),
        max(one.sessions for one in singles),
        any(one.from_similarities for one in singles),
    )


def _unstacked(stack: Subjects) -> list[Subjects]:
    return [
        replace(stack, name=f"{stack.name} {name}", matrices=matrix[None], names=[name])
        for name, matrix in zip(stack.names, stack.matrices, strict=True)
    ]


def _distinct(found: Sequence[Subjects]) -> list[Subjects]:
    """A repeated name gets a number."""
    names = [one.name for one in found]
    return [
        replace(one, name=f"{one.name} ({number})") if names.count(one.name) > 1 else one
        for number, one in enumerate(found, 1)
    ]


def file_labels(paths: Sequence[Path]) -> list[str]:
    """Files' names without their endings or, where those repeat, with their folders before them."""
    stems = [path.name.removesuffix(".gz").rpartition(".")[0] or path.name for path in paths]
    if len(set(stems)) == len(stems):
        return stems
    return [f"{path.resolve().parent.name} {stem}" for path, stem in zip(paths, stems, strict=True)]
