"""The command, the HTTP app and its client."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from denota.gateway.client import Client

__all__ = ["Client"]


def __getattr__(name: str) -> object:
    """The client imports every service's types, which most commands need not wait for."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("denota.gateway.client"), name)
