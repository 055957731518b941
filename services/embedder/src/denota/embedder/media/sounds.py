"""Sound files as mono samples at a chosen rate. FFmpeg decodes them all."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator
from itertools import chain, groupby
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from denota.embedder.items import ItemError
from denota.embedder.media import containers
from denota.embedder.media.ffmpeg import PADDING_SECONDS, decoded, kind_of

if TYPE_CHECKING:
    from av import AudioStream, Packet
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
_ENDINGS = {"mov": "m4a", "matroska": "webm", "asf": "wma"}
_MIN_MPEG1_RATE = 32_000
_G721_IN_WAV = "@\0\0\0"
_MAX_RMS = 4  # A sound within full scale has at most 1. A loud float recording may pass that.
_CANCELLED = 0.01  # The power of the channels' sum, over what unrelated channels would give.


def decode_sound(data: bytes, rate: int, max_seconds: float) -> Samples:
    """Channels are averaged, and resampled as librosa does by default."""
    import soxr

    samples, seconds = bytearray(), 0.0
    # Joined files may differ in rate.
    joined = chain.from_iterable(map(_blocks, containers.parts(data)))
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


def ending_of(data: bytes) -> str:
    """The usual ending, without its dot, for a sound file's format."""
    with _open(data) as container:
        return _ENDINGS.get(kind := kind_of(container), kind)


def _open(data: bytes) -> InputContainer:
    import av

    try:
        return av.open(
            io.BytesIO(data),
            "r",
            container_options=_OPTIONS,
            metadata_errors="replace",
            buffer_size=1 << 18,
        )
    except (av.FFmpegError, OSError, ValueError):
        raise ItemError("not a sound in a known format, or cut short") from None


def _blocks(data: bytes) -> Iterator[tuple[int, Samples]]:
    """Runs of mono samples, each with its rate."""
    import av

    with _open(data) as container:
        if not container.streams.audio:
            raise ItemError("the file has no sound track")
        seconds = apart = together = 0.0  # The energy of the channels, and of their sum.
        values = 0
        try:
            start, packets = _packets(container, data)
            stated = _stated_seconds(container, data, start)
            for rate, channels in decoded(container, packets, data):
                seconds += channels.shape[1] / rate
                mono = channels.mean(axis=0) if len(channels) > 1 else channels[0]
                yield rate, mono
                values += channels.size
                apart += (energy := _energy(channels))
                together += _energy(mono) * len(channels) ** 2 if len(channels) > 1 else energy
        except ItemError:
            raise
        except (av.FFmpegError, OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise ItemError(f"the sound is damaged: {cause}") from None
        if seconds < 0.98 * stated - PADDING_SECONDS:
            raise ItemError("the sound is cut short or damaged: it is shorter than it says")
        if apart > _MAX_RMS**2 * values:
            raise ItemError("its samples lie far outside -1 to 1. Scale them to that range")
        if together < _CANCELLED * apart:
            raise ItemError(
                "its channels are in opposite phase, and cancel when averaged. Keep one of them"
            )


def _packets(container: InputContainer, data: bytes) -> tuple[int, Iterator[Packet[AudioStream]]]:
    """The first sound track's offset in bytes and its packets, if it can be read whole."""
    stream, kind = container.streams.audio[0], kind_of(container)
    if (decoder := stream.codec_context) is None:
        raise ItemError("the sound has an encoding that FFmpeg does not decode")
    if decoder.name.startswith("g726") and (kind == "au" or decoder.codec_tag == _G721_IN_WAV):
        raise ItemError(
            "it is G.721 or G.723 ADPCM, which libsndfile and the standard decode differently. "
            "Save it as PCM with the program that wrote it"
        )
    if (kind, decoder.name) == ("caf", "alac"):  # FFmpeg would trim the last packet twice.
        decoder.options = {"flags2": "+skip_manual"}
    decoder.thread_count = 1
    first = next(packets := container.demux(stream))
    start = first.pos or 0
    if containers.is_cut_short(data, start):
        raise ItemError("the sound is cut short: it is smaller than its header says")
    if containers.has_a_hole(data, kind, start):
        raise ItemError("the sound is damaged: part of the file is blank or unreadable")
    if containers.runs_on(data, start):
        raise ItemError(
            "the sound goes on past the length in its header. "
            "Mend it with `ffmpeg -ignore_length 1`"
        )
    return start, chain([first], packets)


def _energy(samples: Samples) -> float:
    return float(np.einsum("i,i", samples.ravel(), samples.ravel()))


def _stated_seconds(container: InputContainer, data: bytes, first_sample: int) -> float:
    """The length that the file itself gives, or 0. FFmpeg's estimates do not count."""
    stream, kind = container.streams.audio[0], kind_of(container)
    if kind == "mp3" and (rate := stream.codec_context.sample_rate):
        samples_a_frame = 1152 if rate >= _MIN_MPEG1_RATE else 576
        return containers.xing_frames(data, first_sample) * samples_a_frame / rate
    if not (kind in ("flac", "mov", "ogg") and stream.duration and stream.time_base):
        return 0
    return float(stream.duration * stream.time_base)
