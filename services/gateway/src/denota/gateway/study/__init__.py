"""The shell of `denota study`."""

from denota.analysis import run_study

__all__ = ["run_study"]
