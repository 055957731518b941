"""Running a compiled network in ONNX Runtime."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Feed = Mapping[str, Array]
"""A network's inputs by name, in the order in which its `forward` takes them."""


def open_session(graph: Path, threads: int = 1) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


class Session:
    """Each call runs on its caller's thread alone, and any number may run at once."""

    def __init__(self, graph: Path) -> None:
        self._session = open_session(graph)
        # An input that the network never reads is not in the graph.
        self._inputs = [one.name for one in self._session.get_inputs()]
        self._outputs = [one.name for one in self._session.get_outputs()]

    def run(self, feed: Feed, wanted: Sequence[int] | None = None) -> list[Array]:
        """The network's outputs, or those at the `wanted` positions."""
        names = self._outputs if wanted is None else [self._outputs[at] for at in wanted]
        outputs: list[Array] = self._session.run(names, {name: feed[name] for name in self._inputs})
        return outputs
