"""What the spaces of an RSA are held against: ratings, responses, given matrices or spaces."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from denota.analysis.brain.responses import Responses, common_items, describe_responses
from denota.analysis.brain.subjects import Subjects
from denota.analysis.coverage import cover
from denota.analysis.geometry.methods import DISTANCES
from denota.analysis.geometry.options import RsaOptions
from denota.analysis.geometry.targets import (
    Target,
    domain_targets,
    given_target,
    responses_target,
    space_target,
)
from denota.analysis.norms import Norms
from denota.analysis.provenance import describe_ratings, listed
from denota.analysis.results import Dropped
from denota.core import Space
from denota.core.wording import counted, some


@dataclass
class Reference:
    """`targets` are over `words`. `methods` says what they are, for a paper."""

    words: Sequence[str]
    targets: list[Target]
    methods: str
    dropped: list[Dropped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def of_ratings(norms: Norms, options: RsaOptions) -> Reference:
    targets, dropped, notes = domain_targets(norms, options)
    domains = f", within each of {counted(len(norms.domains), 'domain')} and over all attributes"
    methods = (
        f"{describe_ratings(norms.name, len(norms.attributes))} Dissimilarity between ratings was "
        f"{DISTANCES[options.norms_distance]}{domains if norms.domains else ''}."
    )
    return Reference(norms.words, targets, methods, dropped, [*norms.notes, *notes])


def of_responses(subjects: Sequence[Responses], options: RsaOptions) -> Reference:
    items, dropped = common_items(subjects)
    subjects = [subject.on(items) for subject in subjects]
    methods = (
        f"{describe_responses(subjects)} Dissimilarity between patterns of responses was "
        f"{DISTANCES[options.responses_distance]}."
    )
    dropped += [one for subject in subjects for one in subject.left_out]
    notes = [note for subject in subjects for note in subject.notes]
    return Reference(items, [responses_target(subjects, options)], methods, dropped, notes)


def of_matrices(groups: Sequence[Subjects], options: RsaOptions) -> Reference:
    words = list(dict.fromkeys(item for group in groups for item in group.items))
    notes, parts = [note for group in groups for note in group.notes], []
    for group in groups:
        facts = [counted(len(group.names), "subject")] if len(group.names) > 1 else []
        if group.sessions > 1:
            facts.append(f"the mean of {group.sessions} sessions")
        if group.from_similarities:
            facts.append("1 minus the similarities")
        if missing := int(np.isnan(group.matrices).sum()):
            facts.append(f"leaving out {counted(missing, 'missing pair')}")
        parts.append(f"{group.name} ({', '.join(facts)})" if facts else group.name)
        if facts:
            named = not all(map(str.isdecimal, group.names)) and len(group.names) > 1
            who = f" The subjects are {some(group.names, 4)}." if named else ""
            notes.append(f"{group.name}: {', '.join(facts)}.{who}")
    targets = [given_target(group, words, options) for group in groups]
    methods = f"The data were the dissimilarity matrices of {listed(parts)}."
    return Reference(words, targets, methods, notes=notes)


def of_spaces(spaces: Mapping[str, Space], words: Sequence[str], options: RsaOptions) -> Reference:
    covers = {name: cover(name, space, words, options.distance) for name, space in spaces.items()}
    return Reference(
        words,
        [space_target(name, coverage, options) for name, coverage in covers.items()],
        "The spaces were compared with each other.",
        [one for coverage in covers.values() for one in coverage.dropped],
        [note for coverage in covers.values() for note in coverage.notes],
    )
