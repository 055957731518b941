"""The shells of the commands and routes for photo pools."""

from denota.rte.grounding.opening import open_pool

__all__ = ["open_pool"]
