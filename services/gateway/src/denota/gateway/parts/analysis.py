"""Analysis."""

from denota.analysis import cli, tasks
from denota.gateway.parts import Part

PART = Part([cli.app], tasks.KINDS)
