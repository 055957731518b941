"""What the Dockerfile declares, read without an engine."""

import json
import shlex

from tests.support.processes import ROOT


def _stages():
    text = (ROOT / "deploy" / "Dockerfile").read_text().replace("\\\n", " ")
    stages = {}
    for line in text.splitlines():
        word, _, rest = line.partition(" ")
        if word == "FROM":
            parent, _, name = rest.split()
            stage = stages[name] = list(stages.get(parent, []))
        elif line and not line.startswith("#"):
            stage.append((word, rest))
    return stages


def instructions(target, word):
    """The arguments of each such instruction in a stage and its ancestors, in order."""
    return [rest for found, rest in _stages()[target] if found == word]


def environment(target):
    pairs = (pair for line in instructions(target, "ENV") for pair in shlex.split(line))
    return dict(pair.split("=", 1) for pair in pairs)


def command(target, arguments=None):
    """What tini starts."""
    init, dashes, *entrypoint = json.loads(instructions(target, "ENTRYPOINT")[-1])
    assert (init, dashes) == ("tini", "--")
    return [*entrypoint, *(arguments or json.loads(instructions(target, "CMD")[-1]))]


def copies(target):
    """(source, destination) for each thing that a stage takes from the build context."""
    for line in instructions(target, "COPY"):
        if "--from" not in line:
            *sources, destination = (word for word in line.split() if not word.startswith("--"))
            yield from ((source, destination) for source in sources)
