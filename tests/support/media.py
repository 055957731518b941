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


def cosines(ours, theirs):
    ours, theirs = np.asarray(ours, np.float64), np.asarray(theirs, np.float64)
    return (ours * theirs).sum(-1) / np.linalg.norm(ours, axis=-1) / np.linalg.norm(theirs, axis=-1)
