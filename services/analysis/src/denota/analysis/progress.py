"""How a long analysis says where it is."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called with the fraction done. It may raise to stop the work."""


def unwatched(_fraction: float) -> None:
    """The `Progress` of work that nobody follows."""


def share(progress: Progress, part: int, parts: int) -> Progress:
    """The `Progress` of one of several equal parts."""
    return lambda fraction: progress((part + fraction) / parts)
