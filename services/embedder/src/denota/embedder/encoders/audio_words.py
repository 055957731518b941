"""The bag of audio words: MFCC frames, a k-means codebook, and a histogram for each clip."""

from __future__ import annotations

import numpy as np

from denota.core.errors import InputError
from denota.core.jobs import Context
from denota.core.settings import Settings
from denota.core.space import Vectors
from denota.core.tables.media import Box
from denota.embedder.encoders.base import OUTPUT, Encoder, Outputs, Recipe
from denota.embedder.encoders.preprocessing import MFCC
from denota.embedder.media.sounds import Samples, decode_sound

WORDS = 300
SAMPLED_FRAMES = 100_000
_BLOCK = 256
_TOP_DB = 80
# Slaney's mel scale is linear up to 1 kHz. Above, 27 mels multiply the frequency by 6.4.
_HERTZ_PER_MEL = 200 / 3
_KNEE_HERTZ = 1000
_LOG_PER_MEL = np.log(6.4) / 27


class Frames(Encoder):
    """Gives a clip's `librosa.feature.mfcc`, as (frames, 20). The job makes the histograms.

    librosa builds its filter bank anew for each clip; here it is built once, and sparse.
    """

    runtime = "numpy cpu float32"

    def __init__(self, settings: Settings) -> None:
        from scipy import fft, sparse

        # Freeing one large block makes glibc keep, rather than map anew, each clip's buffers.
        np.empty(30 << 20, np.uint8)
        self._fft = fft
        self._max_seconds = settings.max_sound_seconds
        self._window = np.hanning(MFCC["n_fft"] + 1)[:-1].astype(np.float32)
        self._filters = sparse.csr_array(mel_filters())

    def prepare(self, data: bytes, box: Box | None) -> Outputs:
        return [self.mfcc(decode_sound(data, MFCC["rate"], self._max_seconds))]

    def mfcc(self, samples: Samples) -> Vectors:
        size, hop = MFCC["n_fft"], MFCC["hop_length"]
        power = np.empty((1 + len(samples) // hop, MFCC["n_mels"]), dtype=np.float32)
        for start in range(0, len(power), _BLOCK):
            rows = power[start : start + _BLOCK]
            piece = _stretch(samples, start * hop - size // 2, (len(rows) - 1) * hop + size)
            windows = np.lib.stride_tricks.sliding_window_view(piece, size)[::hop]
            squares = self._fft.rfft(windows * self._window).view(np.float32)
            squares *= squares
            rows[:] = (self._filters @ np.add(squares.T[::2], squares.T[1::2], order="C")).T
        # In place, since an hour of sound has 80 MB of these.
        decibels = np.log10(np.maximum(power, 1e-10, out=power), out=power)
        decibels *= 10
        np.maximum(decibels, decibels.max() - _TOP_DB, out=decibels)
        cepstra = self._fft.dct(decibels, norm="ortho", overwrite_x=True)
        return np.ascontiguousarray(cepstra[:, : MFCC["n_mfcc"]])


def _stretch(samples: Samples, start: int, length: int) -> Samples:
    """A run of samples, with zeros where it lies outside the sound."""
    inside, before = samples[max(0, start) : start + length], max(0, -start)
    piece = np.zeros(length, np.float32)
    piece[before : before + len(inside)] = inside
    return piece


def mel_filters() -> Vectors:
    """(mels, FFT bins): triangles of equal area, which are `librosa.filters.mel` bit for bit.

    Importing librosa for them would take as long as encoding a hundred clips.
    """
    knee = _KNEE_HERTZ / _HERTZ_PER_MEL
    top = knee + np.log(MFCC["rate"] / 2 / _KNEE_HERTZ) / _LOG_PER_MEL
    mels = np.linspace(0, top, MFCC["n_mels"] + 2)[:, None]
    above = _KNEE_HERTZ * np.exp(_LOG_PER_MEL * (mels - knee))
    corners = np.where(mels < knee, _HERTZ_PER_MEL * mels, above)
    left, peak, right = corners[:-2], corners[1:-1], corners[2:]
    bins = np.fft.rfftfreq(MFCC["n_fft"], 1 / MFCC["rate"])
    heights = np.minimum((bins - left) / (peak - left), (right - bins) / (right - peak))
    filters: Vectors = heights.clip(0).astype(np.float32)
    filters *= 2 / (right - left)
    return filters


def fit_codebook(frames: Vectors, words: int, seed: int) -> Vectors:
    """Mini-batch k-means: (frames, 20) to (words, 20)."""
    from sklearn.cluster import MiniBatchKMeans
    from threadpoolctl import threadpool_limits

    if len(frames) < words:
        raise InputError(
            f"The sounds have {len(frames)} frames in all, too few for {words} audio words. "
            "Add sounds, lower the codebook size (--codebook-size), "
            "or reuse a space's codebook (--codebook)."
        )
    with threadpool_limits(1):  # Sums split over threads would make it depend on the machine.
        kmeans = MiniBatchKMeans(
            words,
            batch_size=4096,
            init_size=10 * words,
            n_init=1,
            max_no_improvement=3,
            compute_labels=False,
            random_state=seed,
        )
        return np.asarray(kmeans.fit(frames).cluster_centers_, dtype=np.float32)


def histogram(frames: Vectors, codebook: Vectors) -> Vectors:
    """The share of a clip's frames that lie nearest to each audio word."""
    words = codebook.astype(np.float64)
    offsets = (words**2).sum(axis=1) / 2
    # Blocks this small stay on one BLAS thread; a second would spin against the readers.
    blocks = (frames[start : start + 40] for start in range(0, len(frames), 40))
    nearest = np.concatenate([(block @ words.T - offsets).argmax(axis=1) for block in blocks])
    return (np.bincount(nearest, minlength=len(words)) / len(frames)).astype(np.float32)


def load(recipe: Recipe, context: Context) -> Encoder:
    recipe.check_layers([OUTPUT])
    return Frames(context.settings)


def layers(recipe: Recipe, context: Context) -> dict[str, int]:
    return {OUTPUT: WORDS}
