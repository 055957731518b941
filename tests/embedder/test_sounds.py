import io
import tracemalloc
from itertools import product

import numpy as np
import pytest
import soundfile

from denota.embedder.encoders.audio_words import Frames
from denota.embedder.items import ItemError
from denota.embedder.media.sounds import decode_sound
from tests.support.media import ENCODINGS, encoded, ffmpeg_seconds, tone

RATE = 16_000


def seconds(data):
    return len(decode_sound(data, RATE, 60)) / RATE


def noise_then_silence(rate):
    """A variable bit rate starts high here, so a length guessed from the start is short."""
    samples = np.zeros(3 * rate)
    samples[: rate // 2] = np.random.default_rng(0).normal(scale=0.2, size=rate // 2)
    return samples


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize("format", ENCODINGS)
def test_a_sound_is_read_whole_whether_or_not_it_states_its_length(format, piped):
    data = encoded(noise_then_silence(44_100), 44_100, format, piped)
    assert 2.99 < seconds(data) == pytest.approx(ffmpeg_seconds(data), abs=1 / RATE)


@pytest.mark.parametrize("format", ["mp3", "ogg", "flac"])
def test_joined_files_are_read_to_the_end(format):
    data = encoded(noise_then_silence(22_050), 22_050, format)
    assert seconds(data + data) == pytest.approx(6, abs=0.2)


def test_real_clips_decode_to_ffmpegs_length_in_every_encoding(data):
    for path in sorted((data / "sounds/esc50").glob("*/*"))[::140]:
        samples = decode_sound(path.read_bytes(), 44_100, 60)
        for format, piped in product(ENCODINGS, [False, True]):
            saved = encoded(samples, 44_100, format, piped)
            assert 4.99 < seconds(saved) == pytest.approx(ffmpeg_seconds(saved), abs=1 / RATE)


def test_joined_mp3s_may_differ_in_rate():
    data = b"".join(encoded(noise_then_silence(rate), rate, "mp3") for rate in (44_100, 32_000))
    assert seconds(data) == pytest.approx(6, abs=0.2)


@pytest.mark.parametrize(
    ("name", "length"), [("vbr_noxing.mp3", 6.08), ("joined.mp3", 4.1), ("piped.flac", 1.0)]
)
def test_sounds_that_libsndfile_cuts_short_are_whole(data, name, length):
    assert seconds((data / "faults/sounds" / name).read_bytes()) == pytest.approx(length, abs=0.01)


def test_a_long_mp3_has_the_samples_of_one_whole_read(data):
    whole, rate = soundfile.read(path := data / "faults/sounds/long16.mp3")
    np.testing.assert_allclose(decode_sound(path.read_bytes(), rate, 60), whole, atol=1e-4)


@pytest.mark.parametrize("subtype", ["PCM_U8", "PCM_24", "DOUBLE", "ULAW"])
@pytest.mark.parametrize("channels", [1, 8])
def test_samples_are_those_that_libsndfile_reads(subtype, channels):
    samples = np.random.default_rng(0).uniform(-1, 1, (RATE, channels))
    soundfile.write(file := io.BytesIO(), samples, RATE, subtype, format="WAV")
    expected = soundfile.read(io.BytesIO(file.getvalue()), always_2d=True)[0].mean(axis=1)
    np.testing.assert_allclose(decode_sound(file.getvalue(), RATE, 9), expected, atol=1e-6)


def test_a_rate_too_low_for_sound_is_refused():
    with pytest.raises(ItemError, match="rate of 10 Hz"):
        decode_sound(tone(seconds=3599, rate=10), 22_050, 3600)


def test_a_long_sound_is_held_about_once(settings):
    frames, data = Frames(settings), tone(seconds=600, rate=1000)
    tracemalloc.start()
    try:
        frames.prepare(data, None)
        assert tracemalloc.get_traced_memory()[1] < 2.2 * (600 * 22_050 * 4)
    finally:
        tracemalloc.stop()


def written(samples, subtype="PCM_16", format="WAV"):
    soundfile.write(file := io.BytesIO(), samples, RATE, subtype, format=format)
    return file.getvalue()


NOISE = np.random.default_rng(0).uniform(-0.5, 0.5, RATE + 1)


@pytest.mark.parametrize("subtype", ["PCM_16", "PCM_24"])
@pytest.mark.parametrize("format", ["WAV", "RF64", "AIFF", "AU"])
def test_joined_files_that_state_their_length_are_all_read(format, subtype):
    data = b"".join(written(part, subtype, format) for part in np.split(NOISE, [1001, 5000]))
    np.testing.assert_allclose(decode_sound(data, RATE, 9), NOISE, atol=1e-4)


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize("format", ENCODINGS)
def test_joined_files_of_every_encoding_are_whole(format, piped):
    data = encoded(NOISE, RATE, format, piped)
    assert seconds(data + data) == pytest.approx(2, abs=0.3)


def test_floats_on_an_integer_scale_are_refused_but_loud_ones_are_read():
    with pytest.raises(ItemError, match="far outside -1 to 1"):
        seconds(written(NOISE * 32768, "FLOAT"))
    loud = decode_sound(written(NOISE * 8, "FLOAT"), RATE, 9)
    np.testing.assert_allclose(loud, NOISE * 8, atol=1e-6)


@pytest.mark.parametrize("subtype", ["PCM_16", "PCM_U8"])
def test_channels_that_cancel_are_refused_but_silent_ones_are_read(subtype):
    with pytest.raises(ItemError, match="opposite phase"):
        seconds(written(np.c_[NOISE, -0.97 * NOISE], subtype))
    for left in (NOISE, 0 * NOISE):
        found = decode_sound(written(np.c_[left, 0 * NOISE], subtype), RATE, 9)
        np.testing.assert_allclose(found, left / 2, atol=0.01)
