"""Sound files as mono samples at a chosen rate. FFmpeg decodes them all."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from denota.embedder.items import ItemError

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

Samples = NDArray[np.float32]

MIN_RATE = 1_000
MAX_RATE = 3_072_000
# FFmpeg's playlist formats would open other files and URLs; these containers cannot.
_CONTAINERS = (
    "wav,w64,aiff,au,caf,flac,ogg,mp3,aac,mov,matroska,asf,amr,wv,nistsphere,voc,ircam,iff"
)
_OPTIONS = {
    "format_whitelist": _CONTAINERS,
    "protocol_whitelist": "none",
    # Opening a file would otherwise search 32 packets for other formats, and decode some twice.
    "max_probe_packets": "1",
    "codec_whitelist": "none",
}
# These are bare runs of frames, so joined files have their tags among the frames.
_BARE_STREAMS = ("mp3", "aac")
_UNKNOWN_LENGTH = 0x7F000000  # Recorders that write to a pipe put a huge number in the header.
_PADDING_SECONDS = 0.25
_BLOCK_SAMPLES = 1 << 18
_CUT_SHORT = "the sound is cut short: it is smaller than its header says"


def decode_sound(data: bytes, rate: int, max_seconds: float) -> Samples:
    """Channels are averaged, and resampled as librosa does by default."""
    import soxr

    samples, seconds = bytearray(), 0.0
    # Joined files may differ in rate.
    for source_rate, blocks in groupby(_blocks(data), key=lambda block: block[0]):
        if not MIN_RATE <= source_rate <= MAX_RATE:
            raise ItemError(
                f"its rate of {source_rate:,} Hz is not between {MIN_RATE:,} and {MAX_RATE:,}"
            )
        resampler = soxr.ResampleStream(source_rate, rate, 1) if source_rate != rate else None
        for _, block in blocks:
            seconds += len(block) / source_rate
            if seconds > max_seconds:
                raise ItemError(
                    f"longer than {max_seconds:,.0f} seconds (DENOTA_MAX_SOUND_SECONDS)"
                )
            if not np.isfinite(block).all():
                raise ItemError("the sound has samples that are not finite")
            samples += (resampler.resample_chunk(block) if resampler else block).data
        if resampler:
            samples += resampler.resample_chunk(np.zeros(0, np.float32), last=True).data
    if not seconds:
        raise ItemError("the sound has no samples")
    length = math.ceil(round(seconds * rate, 6))
    samples += bytes(max(0, 4 * length - len(samples)))
    return np.frombuffer(samples, np.float32, length)


def _blocks(data: bytes) -> Iterator[tuple[int, Samples]]:
    """Runs of mono samples, each with its rate."""
    import av

    try:
        container = av.open(
            io.BytesIO(data),
            "r",
            container_options=_OPTIONS,
            metadata_errors="replace",
            buffer_size=1 << 18,
        )
    except (av.FFmpegError, OSError, ValueError):
        raise ItemError("not a sound in a known format, or cut short") from None
    with container:
        if not container.streams.audio:
            raise ItemError("the file has no sound track")
        seconds = 0.0
        try:
            for block in _gathered(_frames(container, data)):
                seconds += block.samples / block.sample_rate
                yield block.sample_rate, _mono(block)
        except ItemError:
            raise
        except (av.FFmpegError, OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise ItemError(f"the sound is damaged: {cause}") from None
        if seconds < 0.98 * _stated_seconds(container, data) - _PADDING_SECONDS:
            raise ItemError(_CUT_SHORT)


def _frames(container: InputContainer, data: bytes) -> Iterator[AudioFrame]:
    import av

    stream, kind = container.streams.audio[0], container.format.name
    if (decoder := stream.codec_context) is None:
        raise ItemError("the sound has an encoding that FFmpeg does not decode")
    decoder.thread_count = 1
    for number, packet in enumerate(container.demux(stream)):
        if number == 0 and _lacks_its_end(kind, data, packet.pos or 0):
            raise ItemError(_CUT_SHORT)
        try:
            yield from decoder.decode(packet)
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


def _mono(frame: AudioFrame) -> Samples:
    values = frame.to_ndarray()
    channels = values if frame.format.is_planar else values.reshape(frame.samples, -1).T
    mono: Samples = channels[0].astype(np.float32)
    for channel in channels[1:]:
        mono += channel
    full_scale = 1 if values.dtype.kind == "f" else 2 ** (8 * values.itemsize - 1)
    mono /= len(channels) * full_scale
    return mono - 1 if values.dtype.kind == "u" else mono


def _stated_seconds(container: InputContainer, data: bytes) -> float:
    """The length that the file itself gives, or 0. FFmpeg's estimates do not count."""
    stream, kind = container.streams.audio[0], container.format.name
    # A start past zero is the encoder's delay, which only a Xing header gives.
    stated = stream.start_time if kind == "mp3" else kind.startswith(("flac", "mov"))
    if not (stated and stream.duration and stream.time_base):
        return 0
    return float(stream.duration * stream.time_base)


def _lacks_its_end(kind: str, data: bytes, start: int) -> bool:
    """FFmpeg reads these formats as far as they go, and says nothing. Samples begin at `start`."""
    if kind == "ogg":
        page = data.rfind(b"OggS\0")
        if len(data) < page + 27:
            return True
        body = page + 27 + data[page + 26]
        return body + sum(data[page + 27 : body]) > len(data)
    if data.startswith(b"RIFF") and data[start - 8 : start - 4] == b"data":
        promised = int.from_bytes(data[start - 4 : start], "little")
    elif kind == "aiff" and data[start - 16 : start - 12] == b"SSND":
        promised = int.from_bytes(data[start - 12 : start - 8])
    elif kind == "au":
        promised = int.from_bytes(data[8:12])
    else:
        return False
    return len(data) - start + 64 < promised < _UNKNOWN_LENGTH
