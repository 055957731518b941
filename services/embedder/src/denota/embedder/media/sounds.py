"""Sound files as mono samples at a chosen rate."""

import io
import os
import re
import tempfile
from collections.abc import Iterator

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from denota.embedder.items import ItemError

Samples = NDArray[np.float32]
Blocks = Iterator[tuple[Samples, int]]

# FFmpeg's playlist formats would open other files and URLs; these containers cannot.
_CONTAINERS = "mov,mp4,m4a,matroska,webm,ogg,aac,mp3,asf,flac,wav,aiff,caf,amr"
_SHORT_CHUNK = re.compile(r"^\s*(?:data|SSND|Data Size)\s*: (\d+) \(should be (\d+)\)", re.M)
_UNKNOWN_LENGTH = 0x7F000000  # Recorders that write to a pipe put a huge number in the header.
_BLOCK_SAMPLES = 1 << 18


def decode_sound(data: bytes, rate: int, max_seconds: float) -> Samples:
    """Channels are averaged, and resampled as librosa does by default."""
    pieces, seconds, resampler = [], 0.0, None
    for block, source_rate in _blocks(data, max_seconds):
        seconds += len(block) / source_rate
        if seconds > max_seconds:
            raise _too_long(max_seconds)
        if source_rate != rate:
            resampler = resampler or soxr.ResampleStream(source_rate, rate, 1)
            block = resampler.resample_chunk(block)
        pieces.append(block)
    if not seconds:
        raise ItemError("the sound has no samples")
    if resampler:
        pieces.append(resampler.resample_chunk(np.zeros(0, np.float32), last=True))
    samples = np.concatenate(pieces)
    if not np.isfinite(samples).all():
        raise ItemError("the sound has samples that are not finite")
    length = int(np.ceil(round(seconds * rate, 6)))
    return np.pad(samples, (0, max(0, length - len(samples))))[:length]


def _blocks(data: bytes, max_seconds: float) -> Blocks:
    # From memory, libsndfile would call back into Python for each read and stall other threads.
    with tempfile.TemporaryFile(buffering=0) as copy:
        copy.write(data)
        copy.seek(0)
        try:
            file = soundfile.SoundFile(os.dup(copy.fileno()))
        except soundfile.LibsndfileError:
            yield from _with_ffmpeg(data)
        else:
            yield from _with_libsndfile(file, data, max_seconds)


def _too_long(max_seconds: float) -> ItemError:
    return ItemError(f"longer than {max_seconds:,.0f} seconds (DENOTA_MAX_SOUND_SECONDS)")


def _with_libsndfile(file: soundfile.SoundFile, data: bytes, max_seconds: float) -> Blocks:
    cut_short = ItemError("the sound is cut short: it is smaller than its header says")
    with file:
        if short := _SHORT_CHUNK.search(file.extra_info):
            promised, present = int(short[1]), int(short[2])
            if present + 64 < promised < _UNKNOWN_LENGTH:
                raise cut_short
        if file.format == "OGG" and not _ends_on_a_page(data):
            raise cut_short
        # An MP3's length is only an estimate unless the file states it.
        stated = file.frames < 1 << 60
        if file.format == "MP3":
            stated = b"Xing" in data[: 1 << 20] or b"Info\0\0\0" in data[: 1 << 20]
        if stated and file.frames > max_seconds * file.samplerate:
            raise _too_long(max_seconds)
        frames, size = 0, _BLOCK_SAMPLES // file.channels
        try:
            while len(block := file.read(size, dtype="float32", always_2d=True)):
                frames += len(block)
                yield block[:, 0] if file.channels == 1 else block.mean(axis=1), file.samplerate
        except soundfile.LibsndfileError as error:
            raise ItemError(f"the sound is damaged: {error.error_string}") from None
        if stated and frames < 0.98 * file.frames - 2304:
            raise cut_short


def _ends_on_a_page(data: bytes) -> bool:
    """Whether an Ogg file holds all of its last page."""
    start = data.rfind(b"OggS\0")
    if len(data) < start + 27:
        return False
    body = start + 27 + data[start + 26]
    return body + sum(data[start + 27 : body]) <= len(data)


def _with_ffmpeg(data: bytes) -> Blocks:
    import av

    options = {"format_whitelist": _CONTAINERS, "protocol_whitelist": "none"}
    try:
        container = av.open(io.BytesIO(data), "r", options=options)
    except av.FFmpegError:
        raise ItemError("not a sound in a known format, or cut short") from None
    with container:
        if not container.streams.audio:
            raise ItemError("the file has no sound track")
        planar = av.AudioResampler(format="fltp")
        try:
            for frame in container.decode(audio=0):
                for converted in planar.resample(frame):
                    yield converted.to_ndarray().mean(axis=0), converted.sample_rate
        except (av.FFmpegError, ValueError) as error:
            raise ItemError(f"the sound is damaged: {error}") from None
