"""What vectors encode, and how they compose."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from denota.analysis.geometry.analysis import rsa
    from denota.analysis.geometry.subjects import Subjects, read_subjects
    from denota.analysis.norms import Norms, read_norms

# Imported on first use, so that a command need not wait for SciPy and numba.
_HOMES = {
    "Norms": "norms",
    "Subjects": "geometry.subjects",
    "read_norms": "norms",
    "read_subjects": "geometry.subjects",
    "rsa": "geometry.analysis",
}
__all__ = ["Norms", "Subjects", "read_norms", "read_subjects", "rsa"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
