import gc
import io
import os
import tracemalloc
from itertools import product

import librosa
import numpy as np
import pytest
import soundfile

from denota.embedder.encoders.audio_words import Frames, mel_filters
from denota.embedder.items import ItemError
from denota.embedder.media import ffmpeg
from denota.embedder.media.sounds import decode_sound, ending_of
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
@pytest.mark.parametrize("format", ["WAV", "RF64", "AIFF", "AU", "W64", "CAF", "NIST"])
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


@pytest.mark.parametrize("format", ["RF64", "W64", "CAF", "NIST", "VOC", "SVX"])
def test_a_file_that_lacks_its_last_samples_is_refused(format):
    data = written(NOISE, format=format)
    assert seconds(data) == pytest.approx(1, abs=0.001)
    with pytest.raises(ItemError, match="cut short"):
        seconds(data[:-200])


@pytest.mark.parametrize("format", ["webm", "caf"])
def test_a_piped_file_is_whole_though_it_states_no_size(format):
    codec = "libopus" if format == "webm" else "pcm_s16le"
    whole, piped = (encoded(NOISE, RATE, format, piped, codec) for piped in (False, True))
    assert seconds(piped) == pytest.approx(seconds(whole), abs=0.03) == 1
    with pytest.raises(ItemError, match="cut short"):
        seconds(whole[: len(whole) * 2 // 3])


def test_apple_lossless_keeps_its_last_samples():
    found = decode_sound(written(NOISE[:16_000], "ALAC_16", "CAF"), RATE, 9)
    np.testing.assert_allclose(found, NOISE[:16_000], atol=1e-4)


@pytest.mark.parametrize("format", ["WAV", "AU"])
def test_adpcm_that_decoders_disagree_on_is_refused(format):
    with pytest.raises(ItemError, match=r"G\.721.*Save it as PCM"):
        seconds(written(NOISE, "G721_32", format))


def test_the_filter_bank_is_librosas_bit_for_bit():
    np.testing.assert_array_equal(mel_filters(), librosa.filters.mel(sr=22_050, n_fft=2048))


def test_joined_mp3s_with_tags_are_not_taken_for_a_truncated_one():
    tag, hum = b"ID3\3\0\0\0\0\x40\0" + bytes(8192), 0.3 * np.sin(np.arange(88_200) / 20)
    assert seconds(3 * (tag + encoded(hum, 44_100, "mp3"))) == pytest.approx(6, abs=0.2)
    assert seconds(tag + written(NOISE)) == pytest.approx(1, abs=0.001)


@pytest.mark.parametrize("format", ["FLAC", "OGG"])
def test_joined_files_may_differ_in_rate_and_channels(format):
    data = tone(rate=44_100, format=format) + tone(rate=22_050, channels=2, format=format)
    assert seconds(data) == pytest.approx(2, abs=0.01)


def test_a_wav_that_runs_past_its_header_is_refused_but_a_long_tag_is_not():
    data, more = written(NOISE), written(NOISE)[44:]
    with pytest.raises(ItemError, match="goes on past the length"):
        seconds(data + more)
    for tail in (b"id3 " + len(more).to_bytes(4, "little") + more, bytes(9000)):
        assert seconds(data + tail) == pytest.approx(1, abs=0.001)


@pytest.mark.parametrize("format", ["mp3", "ogg", "ipod"])
def test_decoding_in_bulk_gives_the_samples_of_decoding_by_packet(format, monkeypatch):
    data = encoded(NOISE, RATE, format)
    with monkeypatch.context() as patch:
        patch.delattr(ffmpeg, "_frames")
        in_bulk = decode_sound(data, RATE, 9)
    monkeypatch.setattr(ffmpeg, "_WITH_SHORT_PACKETS", ())
    np.testing.assert_array_equal(in_bulk, decode_sound(data, RATE, 9))


def test_packets_take_over_where_bulk_decoding_stopped(monkeypatch):
    monkeypatch.setattr(ffmpeg, "_BLOCK_SAMPLES", 5000)
    data = encoded(NOISE, RATE, "mp3", True) + encoded(NOISE, 32_000, "mp3", True)
    taken_over = decode_sound(data, RATE, 9)
    monkeypatch.setattr(ffmpeg, "_WITH_SHORT_PACKETS", ())
    np.testing.assert_allclose(taken_over, decode_sound(data, RATE, 9), atol=1e-6)


def test_an_ogg_file_that_lost_pages_in_its_middle_is_refused():
    data = tone(seconds=8, format="OGG")
    with pytest.raises(ItemError, match="shorter than it says"):
        seconds(data[: len(data) // 2] + bytes(9000) + data[len(data) // 2 + 9000 :])


def test_no_file_stays_open_until_the_garbage_is_collected():
    seconds(data := encoded(NOISE, RATE, "ogg"))
    gc.disable()
    try:
        before = len(os.listdir("/dev/fd"))
        seconds(data)
        assert len(os.listdir("/dev/fd")) <= before
    finally:
        gc.enable()


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize(
    ("format", "codec"), [("mp3", "libmp3lame"), ("adts", "aac"), ("webm", "libopus")]
)
def test_a_sound_with_a_blank_stretch_is_refused(format, codec, piped):
    data = encoded(np.tile(NOISE, 3), RATE, format, piped, codec)
    assert seconds(data + bytes(3000)) == pytest.approx(3, abs=0.2)
    with pytest.raises(ItemError, match="damaged"):
        seconds(data[:3001] + bytes(2500) + data[5501:])


def test_an_mp3_with_fewer_frames_than_it_announces_is_refused():
    data = encoded(np.tile(NOISE, 3), RATE, "mp3")
    with pytest.raises(ItemError, match="shorter than it says"):
        seconds(data[: len(data) // 2].ljust(len(data), b"\0"))


def test_a_sounds_ending_follows_its_contents():
    endings = [ending_of(encoded(NOISE, RATE, format)) for format in ENCODINGS]
    assert endings == ["mp3", "ogg", "flac", "m4a"]
