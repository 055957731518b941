"""What the options of all the analyses have in common."""

from denota.core.options import Options

__all__ = ["Options"]
