"""Sound files as mono samples at a chosen rate. FFmpeg decodes them all."""

from __future__ import annotations

import io
import math
import re
from collections.abc import Iterator
from itertools import chain, groupby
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
MAX_JOINED = 1_000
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
_MAX_BOXES = 100_000
_HEADER = re.compile(rb"(RIFF|RF64)....WAVE|FORM....AIF[FC]|\.snd\0|....ftyp", re.DOTALL)
_MAX_RMS = 4  # A sound within full scale has at most 1. A loud float recording may pass that.
_CANCELLED = 0.01  # The power of the channels' sum, over what unrelated channels would give.
_CUT_SHORT = "the sound is cut short: it is smaller than its header says"


def decode_sound(data: bytes, rate: int, max_seconds: float) -> Samples:
    """Channels are averaged, and resampled as librosa does by default."""
    import soxr

    samples, seconds = bytearray(), 0.0
    # Joined files may differ in rate.
    joined = chain.from_iterable(map(_blocks, _parts(data)))
    for source_rate, blocks in groupby(joined, key=lambda block: block[0]):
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


def _parts(data: bytes) -> Iterator[bytes]:
    """The files that were joined into this one. FFmpeg stops where the first says that it ends."""
    start = 0
    for _ in range(MAX_JOINED):
        end = _stated_end(data, start)
        # A file of odd length may or may not have a byte of padding.
        following = [at for at in (end, end + 1) if end > start and _HEADER.match(data, at)]
        yield data[start : following[0] if following else None]
        if not following:
            return
        start = following[0]
    raise ItemError(f"it is more than {MAX_JOINED:,} sound files joined")


def _stated_end(data: bytes, start: int) -> int:
    """Where the file at `start` ends, or `start` if its format does not say."""
    head = data[start : start + 28]
    if head.startswith(b"RIFF"):
        return start + 8 + int.from_bytes(head[4:8], "little")
    if head.startswith(b"RF64"):
        return start + 8 + min(len(data), int.from_bytes(head[20:28], "little"))
    if head.startswith(b"FORM"):
        return start + 8 + int.from_bytes(head[4:8])
    if head.startswith(b".snd"):
        return start + int.from_bytes(head[4:8]) + int.from_bytes(head[8:12])
    end = start
    for _ in range(_MAX_BOXES if head[4:8] == b"ftyp" else 0):  # M4A is a run of sized boxes.
        end += (size := int.from_bytes(data[end : end + 4]))
        if size < 8 or data[end + 4 : end + 8] == b"ftyp":
            break
    return end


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
        seconds = apart = together = 0.0  # The energy of the channels, and of their sum.
        values = 0
        try:
            for block in _gathered(_frames(container, data)):
                seconds += block.samples / block.sample_rate
                channels = _channels(block)
                mono = channels.mean(axis=0) if len(channels) > 1 else channels[0]
                yield block.sample_rate, mono
                values += channels.size
                apart += _energy(channels)
                together += _energy(mono) * len(channels) ** 2
        except ItemError:
            raise
        except (av.FFmpegError, OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise ItemError(f"the sound is damaged: {cause}") from None
        if seconds < 0.98 * _stated_seconds(container, data) - _PADDING_SECONDS:
            raise ItemError(_CUT_SHORT)
        if apart > _MAX_RMS**2 * values:
            raise ItemError("its samples lie far outside -1 to 1. Scale them to that range")
        if together < _CANCELLED * apart:
            raise ItemError(
                "its channels are in opposite phase, and cancel when averaged. Keep one of them"
            )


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


def _channels(frame: AudioFrame) -> Samples:
    """(channels, samples), with full scale at 1."""
    values = frame.to_ndarray()
    channels = values if frame.format.is_planar else values.reshape(frame.samples, -1).T
    scaled: Samples = channels.astype(np.float32, order="C")
    if values.dtype.kind != "f":
        scaled /= 2 ** (8 * values.itemsize - 1)
    return scaled - 1 if values.dtype.kind == "u" else scaled


def _energy(samples: Samples) -> float:
    return float(np.einsum("i,i", samples.ravel(), samples.ravel()))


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
