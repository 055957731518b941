"""Small real inputs that need no `../shared`."""

import io
import shutil
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import soundfile

SMALL_MODEL = "timm/resnet18.a1_in1k"
PHOTOS = Path(find_spec("skimage").origin).parent / "data"
ALBUM = {
    "bike/left.png": "motorcycle_left.png",
    "bike/right.png": "motorcycle_right.png",
    "cat/chelsea.png": "chelsea.png",
    "space/astronaut.png": "astronaut.png",
    "space/rocket.jpg": "rocket.jpg",
}


def album(folder):
    """Five photos in three folders."""
    for name, source in ALBUM.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PHOTOS / source, folder / name)
    return folder


def tone(hertz=440, seconds=1.0, rate=22_050, channels=1, format="WAV"):
    """A sound file's bytes: a tone in a little seeded noise."""
    time = np.arange(int(seconds * rate)) / rate
    noise = np.random.default_rng(hertz).normal(size=len(time))
    samples = 0.4 * np.sin(2 * np.pi * hertz * time) + 0.01 * noise
    soundfile.write(file := io.BytesIO(), np.tile(samples[:, None], channels), rate, format=format)
    return file.getvalue()


class _Pipe:
    """A file that cannot seek, so an encoder cannot go back to state the length."""

    def __init__(self):
        self.data = bytearray()

    def write(self, piece):
        self.data += piece
        return len(piece)


ENCODINGS = {"mp3": "libmp3lame", "ogg": "libopus", "flac": "flac", "ipod": "aac"}


def encoded(samples, rate, format, piped=False, codec=None):
    """Mono samples as FFmpeg saves them, with a variable bit rate if it is MP3."""
    import av

    file = _Pipe() if piped else io.BytesIO()
    fragments = {"movflags": "frag_keyframe+empty_moov"} if piped and format == "ipod" else {}
    with av.open(file, "w", format, container_options=fragments) as container:
        codec = codec or ENCODINGS[format]
        stream = container.add_stream(codec, 48_000 if codec == "libopus" else rate)
        stream.layout = "mono"
        stream.options = {"compression_level": "9" if format == "mp3" else "0"}
        if format == "ipod":
            stream.options |= {"aac_coder": "fast"}
        if format == "mp3":
            stream.options |= {"flags": "+qscale", "global_quality": "472"}
        frame = av.AudioFrame.from_ndarray(np.float32([samples]), "fltp", "mono")
        frame.sample_rate, frame.pts = rate, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return bytes(file.data) if piped else file.getvalue()


def ffmpeg_seconds(data):
    """The length that FFmpeg decodes, with its own default options."""
    import av

    with av.open(io.BytesIO(data)) as container:
        return sum(frame.samples / frame.sample_rate for frame in container.decode(audio=0))


def cosines(ours, theirs):
    ours, theirs = np.asarray(ours, np.float64), np.asarray(theirs, np.float64)
    return (ours * theirs).sum(-1) / np.linalg.norm(ours, axis=-1) / np.linalg.norm(theirs, axis=-1)
