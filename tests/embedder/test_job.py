import os
import shutil

import numpy as np
import pytest

from denota.core import Settings, Space, read_table
from denota.core.errors import ConflictError, InputError
from denota.core.jobs import Engine, run_job
from denota.embedder import embed, encode, train_words
from denota.embedder.job import EmbedRequest
from denota.embedder.tasks import KINDS
from tests.support.media import ALBUM, PHOTOS, SMALL_MODEL, album, cosines, tone


@pytest.fixture
def photos(tmp_path):
    return album(tmp_path / "photos")


def run(source, name="s", model=SMALL_MODEL, settings=None, **options):
    request = EmbedRequest(source=str(source), name=name, model=model, **options)
    return run_job(Engine(KINDS, settings), request)


def test_bad_files_fail_alone_and_rows_stay_with_their_keys(photos, catalog):
    (photos / "bike/a-empty.jpg").touch()
    (photos / "bike/m-cut.jpg").write_bytes((PHOTOS / "rocket.jpg").read_bytes()[:9000])
    (photos / "cat/=text.jpg").write_text("not a photo")
    (photos / "cat/gone.jpg").symlink_to("nowhere")
    (photos / "cat/huge.jpg").write_bytes(bytes(2_000_001))
    os.mkfifo(photos / "cat/pipe.jpg")
    shutil.copy(PHOTOS / "coffee.png", photos / "a-png.JPG")
    result = run(photos, settings=Settings(max_file_bytes=2_000_000))
    reasons = {failure["key"]: failure["reason"][:12] for failure in result["failures"]}
    assert reasons == {
        "bike/a-empty.jpg": "the file is ",
        "bike/m-cut.jpg": "the image is",
        "cat/=text.jpg": "not an image",
        "cat/gone.jpg": "no such file",
        "cat/huge.jpg": "larger than ",
        "cat/pipe.jpg": "not a regula",
    }
    space = catalog.load("s")
    assert space.keys == ("a-png.JPG", *ALBUM)
    alone = [encode([(photos / key).read_bytes()], "image", SMALL_MODEL)[0] for key in space.keys]
    np.testing.assert_array_equal(space.vectors, alone)


def test_a_job_with_no_usable_item_fails_and_stores_nothing(tmp_path, catalog):
    (tmp_path / "a.jpg").touch()
    with pytest.raises(InputError, match=r"No item is usable.*a\.jpg: the file is empty"):
        run(tmp_path / "a.jpg")
    assert catalog.names() == []


def test_only_changed_contents_are_computed_again(photos, catalog):
    assert run(photos)["computed"] == 5
    with pytest.raises(ConflictError):
        run(photos)
    (photos / "cat/chelsea.png").rename(photos / "cat/renamed.png")
    stamp = (left := photos / "bike/left.png").stat()
    shutil.copy(PHOTOS / "coffee.png", left)
    os.utime(left, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    result = run(photos, "again")
    assert (result["computed"], result["cached"]) == (1, 4)
    first, again = catalog.load("s"), catalog.load("again")
    np.testing.assert_array_equal(again["cat/renamed.png"], first["cat/chelsea.png"])
    assert cosines(again["bike/left.png"], first["bike/left.png"]) < 0.9


@pytest.mark.parametrize("how", ["mean", "median", "max"])
def test_concepts_combine_their_items_across_shards(tmp_path, catalog, how):
    vectors = np.random.default_rng(0).normal(size=(700, 3))
    catalog.save(Space("words", (f"w{n}" for n in range(700)), vectors))
    rows = "".join(f"w{n},c{n % 3}\n" for n in range(700))
    (tmp_path / "m.csv").write_text(
        f"text,concept\n{rows}unknown,c0\nunknown,lost\nunheard,lost\nw1,rare\n"
    )
    result = run(tmp_path / "m.csv", model="words", by="concept", aggregate=how, min_count=2)
    assert (result["failed"], result["too_few"]) == (3, {"rare": 1, "lost": 0})
    expected = [getattr(np, how)(vectors[n::3], axis=0) for n in range(3)]
    np.testing.assert_allclose(catalog.load("s").take(["c0", "c1", "c2"]), expected, atol=1e-6)


def test_concepts_that_differ_only_in_case_are_named(tmp_path, catalog):
    catalog.save(Space("words", "abc", np.eye(3)))
    (tmp_path / "m.csv").write_text("text,concept\na,fig\nb,Fig\nc,nut\n")
    with pytest.warns(UserWarning, match=r"letter case, and stay apart: Fig, fig\."):
        embed(tmp_path / "m.csv", "s", model="words", by="concept")


def test_running_a_command_again_ends_its_interrupted_job_and_no_other(tmp_path, catalog):
    catalog.save(Space("words", "ab", np.eye(2)))
    (source := tmp_path / "w.txt").write_text("a\nb\n")
    engine = Engine(KINDS)
    same, other = (
        engine.create(EmbedRequest(source=str(source), name=name, model="words")) for name in "st"
    )
    run(source, "s", "words")
    assert [engine.ledger(job.id).status().state for job in (same, other)] == [
        "cancelled",
        "queued",
    ]


def test_sampling_follows_the_seed_and_not_the_order(tmp_path, catalog):
    catalog.save(Space("words", map(str, range(40)), np.eye(40)))

    def sampled(order, seed):
        (tmp_path / "m.csv").write_text("text,concept\n" + "".join(f"{n},c\n" for n in order))
        options = {"by": "concept", "max_count": 5, "seed": seed, "replace": True}
        return np.flatnonzero(
            embed(tmp_path / "m.csv", "s", model="words", **options)["c"]
        ).tolist()

    assert len(sampled(range(40), 0)) == 5
    assert sampled(range(40), 0) == sampled(range(39, -1, -1), 0) != sampled(range(40), 1)


def test_unknown_words_are_reported_and_never_zeros(tmp_path, catalog):
    (tmp_path / "v.txt").write_text("cat 1 2\nice_cream 3 4\nblank 0 0\n")
    (tmp_path / "words.txt").write_text("Cat\nice cream\nblank\n=zebra\n")
    result = run(tmp_path / "words.txt", model=str(tmp_path / "v.txt"))
    assert catalog.load("s").keys == ("Cat", "ice cream")
    assert catalog.store.get(f"jobs/{result['job']}/files/failures.csv").decode(
        "utf-8-sig"
    ).splitlines() == [
        '"key","reason"',
        '"blank","its vector in v.txt is all zeros"',
        '"\'=zebra","not in the vocabulary of v.txt"',
    ]


def test_one_seeded_codebook_serves_every_shard_and_later_clips(tmp_path, catalog):
    (sounds := tmp_path / "sounds").mkdir()
    for n in range(300):
        (sounds / f"{n:02}.wav").write_bytes(tone(200 + 20 * n, seconds=0.2))
    first = embed(sounds, "a", codebook_size=16)
    assert first.arrays["codebook"].shape == (16, 20)
    np.testing.assert_allclose(first.vectors.sum(axis=1), 1, atol=1e-6)

    later = embed(sounds / "39.wav", "b", codebook="a")
    np.testing.assert_array_equal(later["39.wav"], first["39.wav"])
    (sounds / "00.wav").rename(sounds / "last.wav")
    elsewhere = Settings(store=str(tmp_path / "other"))
    again = embed(sounds, "c", codebook_size=16, settings=elsewhere)
    np.testing.assert_array_equal(again.arrays["codebook"], first.arrays["codebook"])
    reseeded = embed(sounds, "d", codebook_size=16, seed=1)
    assert not np.array_equal(reseeded.arrays["codebook"], first.arrays["codebook"])


def test_skip_gram_learns_which_words_and_phrases_share_contexts(tmp_path):
    random = np.random.default_rng(0)
    topics = [["cat", "dog", "guinea pig", "fur", "paw"], ["car", "bus", "road", "wheel", "fuel"]]
    lines = (" ".join(random.choice(topics[n % 2], 12)) for n in range(6000))
    (tmp_path / "c.txt").write_text("\n".join(lines) + "\nrare")
    (tmp_path / "p.txt").write_text("Guinea pig\n")
    options = {"phrases": str(tmp_path / "p.txt"), "dims": 16, "settings": Settings(threads=1)}
    space = train_words(tmp_path / "c.txt", "a", **options)
    assert set(space.keys) == {*topics[0], *topics[1]}
    assert {key for key, _ in space.neighbors("cat", 4)} == set(topics[0][1:])
    np.testing.assert_array_equal(
        train_words(tmp_path / "c.txt", "b", **options).vectors, space.vectors
    )


def test_every_awkward_format_embeds_but_the_empty_wav(data, catalog):
    images, sounds = run(data / "formats", "i"), run(data / "formats", "s", model="mfcc-boaw")
    assert images["failures"] + sounds["failures"] == [
        {"key": "pydub/test1_empty.wav", "reason": "the sound has no samples"}
    ]
    listed = {row["file"] for row in read_table(data / "formats/index.tsv")}
    assert listed - {*catalog.load("i").keys, *catalog.load("s").keys} == {"pydub/test1_empty.wav"}
    portraits = catalog.load("i").take(f"exif/Portrait_{n}.jpg" for n in range(1, 9))
    assert cosines(portraits, portraits[0]).min() > 0.97  # Each shows its own digit.


def test_the_shared_sounds_give_fifty_concepts(data):
    space = embed(data / "sounds/esc50", "sounds", by="concept")
    assert space.vectors.shape == (50, 300)
    assert {"sneezing", "laughing"} & {key for key, _ in space.neighbors("coughing", 3)}
