"""A sound's packets as long runs of samples, decoded so that threads do not slow each other."""

from __future__ import annotations

import gc
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from av import AudioFrame, AudioStream, Packet
    from av.container import InputContainer
    from av.filter import Graph

Channels = NDArray[np.float32]
"""(channels, samples), with full scale at 1."""

PADDING_SECONDS = 0.25
"""How much of a file's stated length may be its encoder's delay and padding."""
_BLOCK_SAMPLES = 1 << 18
# These are bare runs of frames, so joined files have their tags among the frames.
_BARE_STREAMS = ("mp3", "aac")
# FLAC stays out: a packet of it may hold many frames, whose errors the graph does not report.
_WITH_SHORT_PACKETS = (*_BARE_STREAMS, "ogg", "mov", "matroska")


def decoded(
    container: InputContainer, packets: Iterator[Packet[AudioStream]], data: bytes
) -> Iterator[tuple[int, Channels]]:
    """Runs of samples, each with its rate.

    Most files are decoded in bulk. Where that stops early, as at a tag or a change of rate among
    the frames, the rest is decoded packet by packet, which also reports any damage.
    """
    import av

    done, seconds = 0, 0.0
    if kind_of(container) in _WITH_SHORT_PACKETS:
        with suppress(av.FFmpegError, OSError):
            for frame in _in_bulk(container, data):
                yield frame.sample_rate, _channels(frame)
                done += frame.samples
                seconds = done / frame.sample_rate
            if done and 0 < (container.duration or 0) / av.time_base < seconds + PADDING_SECONDS:
                return
    for frame in _gathered(_frames(packets, kind_of(container))):
        if frame.samples > done:
            yield frame.sample_rate, _channels(frame)[:, done:]
        done = max(0, done - frame.samples)


def kind_of(container: InputContainer) -> str:
    return container.format.name.partition(",")[0]


def _in_bulk(container: InputContainer, data: bytes) -> Iterator[AudioFrame]:
    """Long frames from a filter graph, which loops over the packets without the GIL.

    PyAV's own loop hands the GIL over several times a packet, so two threads are slower than one.
    """
    import av

    stream = container.streams.audio[0]
    with tempfile.TemporaryFile() as copy, _graph() as graph:
        copy.write(data)
        copy.seek(0)
        # The graph may open nothing but this copy, and only as what it is known to be.
        allowed = f"protocol_whitelist=fd:codec_whitelist={stream.codec_context.name}"
        source = graph.add(
            "amovie",
            filename="fd:",
            format_name=kind_of(container),
            format_opts=f"fd={copy.fileno()}:max_probe_packets=1:{allowed}",
            stream_index=str(stream.index),
            dec_threads="1",
        )
        runs = graph.add("asetnsamples", nb_out_samples=str(_BLOCK_SAMPLES), pad="0")
        graph.link_nodes(source, runs, graph.add("abuffersink")).configure()
        with suppress(EOFError):
            while isinstance(frame := graph.pull(), av.AudioFrame):
                yield frame


@contextmanager
def _graph() -> Iterator[Graph]:
    """A graph and its filters refer to each other, which would keep its file open for long."""
    from av.filter import Graph

    graph = Graph()
    graph.threads = 1
    try:
        yield graph
    finally:
        for filters in gc.get_referents(graph):
            if isinstance(filters, dict):
                filters.clear()


def _frames(packets: Iterator[Packet[AudioStream]], kind: str) -> Iterator[AudioFrame]:
    import av

    for packet in packets:
        try:
            yield from packet.decode()
        except av.InvalidDataError:
            if kind not in _BARE_STREAMS:
                raise


def _gathered(frames: Iterator[AudioFrame]) -> Iterator[AudioFrame]:
    """The frames as a few long ones, since each costs several calls to NumPy."""
    import av

    queue = av.AudioFifo()
    for frame in frames:
        frame.pts = None
        try:
            queue.write(frame)
        except ValueError:  # Its rate, channels or type differ from those before it.
            if queue.samples and (block := queue.read()):
                yield block
            (queue := av.AudioFifo()).write(frame)
        if queue.samples >= _BLOCK_SAMPLES and (block := queue.read()):
            yield block
    if queue.samples and (block := queue.read()):
        yield block


def _channels(frame: AudioFrame) -> Channels:
    values = frame.to_ndarray()
    channels = values if frame.format.is_planar else values.reshape(frame.samples, -1).T
    scaled: Channels = channels.astype(np.float32, order="C")
    if values.dtype.kind != "f":
        scaled /= 2 ** (8 * values.itemsize - 1)
    return scaled - 1 if values.dtype.kind == "u" else scaled
