import gzip
import tracemalloc
import zipfile

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import loadmat, savemat

from denota.core import Space, read_vectors, write_vectors
from denota.core.errors import InputError, LimitError
from denota.core.vector_files import FORMATS

KEYS = ("key", "café", "007", "null", "=1+1", "-ing", 'a"b', "x,y", "1.5")
SPACE = Space("s", KEYS, np.random.default_rng(0).normal(size=(len(KEYS), 5)) * [1, 1e-6, 9, 1, 1])


@pytest.mark.parametrize("compression", ["", ".gz", ".bz2", ".xz"])
@pytest.mark.parametrize(
    "ending", ["npz", "mat", "parquet", "csv", "TSV", "txt", "glove.txt", "bin"]
)
def test_a_space_survives_each_format_exactly(tmp_path, ending, compression):
    write_vectors(SPACE, path := tmp_path / f"v.{ending}{compression}")
    read = read_vectors(path)
    assert read.keys == KEYS
    np.testing.assert_array_equal(read.vectors, SPACE.vectors)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("ending", ["txt", "bin"])
def test_gensim_reads_ours_and_we_read_gensims(tmp_path, ending):
    write_vectors(SPACE, ours := tmp_path / f"ours.{ending}")
    theirs = KeyedVectors.load_word2vec_format(ours, binary=ending == "bin")
    np.testing.assert_array_equal(theirs[KEYS], SPACE.vectors)
    theirs.save_word2vec_format(path := str(tmp_path / f"theirs.{ending}"), binary=ending == "bin")
    np.testing.assert_array_equal(read_vectors(path).take(KEYS), SPACE.vectors)


def test_numpy_and_matlab_files_hold_keys_and_vectors(tmp_path):
    write_vectors(SPACE, tmp_path / "v.npz")
    write_vectors(SPACE, tmp_path / "v.mat")
    for found in (np.load(tmp_path / "v.npz"), loadmat(tmp_path / "v.mat", squeeze_me=True)):
        assert tuple(found["keys"]) == KEYS
        np.testing.assert_array_equal(found["vectors"], SPACE.vectors)


@pytest.mark.parametrize(
    "save",
    [
        lambda frame, path: frame.to_csv(path),
        lambda frame, path: frame.to_csv(path, header=False),
        lambda frame, path: frame.add_suffix("00").to_csv(path, index_label="word"),
        lambda frame, path: frame.to_csv(path, index_label="Word", sep=";", decimal=","),
        lambda frame, path: frame.reset_index(names="word").to_csv(path),
        lambda frame, path: frame.assign(ID=[7, 8, 9]).to_csv(path, index_label="key"),
        lambda frame, path: frame.add_prefix("V").to_csv(path, quoting=2),
    ],
)
def test_tables_from_pandas_and_r_are_read(tmp_path, save):
    save(pd.DataFrame(SPACE.vectors[:3], index=["cat", "word", "007"]), tmp_path / "v.csv")
    read = read_vectors(tmp_path / "v.csv")
    assert read.keys == ("cat", "word", "007")
    np.testing.assert_array_equal(read.vectors, SPACE.vectors[:3])


def test_a_wide_parquet_table_is_read(tmp_path):
    pd.DataFrame({"word": ["a", "b"], "x": [1.0, 2], "y": [3, 4]}).to_parquet(
        tmp_path / "v.parquet"
    )
    assert read_vectors(tmp_path / "v.parquet")["b"].tolist() == [2, 4]


def test_glove_keys_may_hold_spaces(tmp_path):
    (tmp_path / "v.txt").write_text("the 1 2\n. . . 3 4\n")
    assert read_vectors(tmp_path / "v.txt").keys == ("the", ". . .")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("v.txt", "3 2\na 1 2\nb 3 4\n", "announces 3 vectors but holds 2. Is it cut short"),
        ("v.txt", "1 2\na 1 2\nb 3 4\n", "announces 1 vector but holds 2. Correct the count"),
        ("v.txt", "a 1 2\nb 3\n", "line 2: expected a word and 2 numbers"),
        ("v.txt", "a 1 2\nb 3 4 5\n", "line 2: expected a word and 2 numbers"),
        ("v.txt", "a 1 2\na 3 4\n", 'duplicate keys: "a"'),
        ("v.txt", "a 1 2\nb nan 4\n", 'not finite, the first for "b"'),
        ("v.txt", "key\td0\na\t1\n", "give it the ending .tsv"),
        ("v.txt", "", "holds no vectors"),
        ("v.bin", "2 2\na 12345678\n", "ends after 1"),
        ("v.txt.gz", "not compressed", "Cannot read v.txt.gz"),
        ("v.npz", "text", "not an npz file"),
        ("v.parquet", "text", "Cannot read v.parquet"),
        ("v.csv", "0.5,1.5,2.5\n3.5,4.5,5.5\n", "seems to have no keys"),
        ("v.csv", "0,1,0\n1,0,0\n2,0,1\n", "seems to have no keys"),
        ("v.csv", "d0,d1\n1,0.5\n2,0.25\n", "seems to have no keys"),
        ("v.csv", "key,x,y\na,1,\nb,3,4\n", 'row 2: the number for "y" is missing'),
        ("v.txt", "0 1 0\n1 0 0\n2 0 1\n", "seems to have no keys"),
        ("v.txt", "2 2\na 1.0 2.0 3.0\nb 4.0 5.0 6.0\n", "announces 2 numbers a line but has 3"),
        ("v.txt", "2 2\na 0.111 0.222\nb 0.333 0.444 0.555\n", "line 3: expected a word and 2"),
        ("v.mat", "text", "not a MATLAB file"),
        ("v.doc", "", "Cannot tell the format"),
    ],
)
def test_a_bad_file_gets_a_message_that_names_the_cause(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        read_vectors(tmp_path / name)


def test_repeated_keys_can_keep_their_first_row(tmp_path):
    (tmp_path / "v.txt").write_text("a 1 2\nb 3 4\na 5 6\n")
    assert read_vectors(tmp_path / "v.txt", keep_first=True).vectors.tolist() == [[1, 2], [3, 4]]


def test_nothing_is_unpickled(tmp_path):
    np.savez(tmp_path / "v.npz", keys=np.array(["a"], dtype=object), vectors=[[1.0]])
    with pytest.raises(InputError, match="pickled"):
        read_vectors(tmp_path / "v.npz")


def test_a_failed_export_leaves_the_old_file(tmp_path):
    (path := tmp_path / "v.txt").write_text("old")
    with pytest.raises(InputError, match='would all become "a_b"'):
        write_vectors(Space("s", ["a b", "a_b"], [[1], [2]]), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_the_shared_vector_files_are_read(data):
    assert {read_vectors(path).dims for path in (data / "lexical/vectors").iterdir()} == {300}


def test_a_mappings_columns_keep_their_names(tmp_path):
    write_vectors(Space("s", ["a"], [[1, 2]], {"attributes": ["Loud", "Big"]}), tmp_path / "v.csv")
    assert pd.read_csv(tmp_path / "v.csv").to_dict("records") == [{"key": "a", "Loud": 1, "Big": 2}]


def test_a_row_of_totals_is_no_key_and_is_named(tmp_path, caplog):
    (tmp_path / "v.csv").write_text("key,x,y\na,1,2\nb,3,5\nTotal,4,7\n")
    assert read_vectors(tmp_path / "v.csv").keys == ("a", "b")
    assert "sum up the other rows: Total" in caplog.text


def test_a_column_without_values_is_called_empty(tmp_path):
    (tmp_path / "v.csv").write_text("key,x,y,both\na,1,2,\nb,3,5,\n")
    (note,) = read_vectors(tmp_path / "v.csv").record["notes"]
    assert note.startswith("v.csv: left out, as empty (a formula has no value")
    assert note.endswith(": both.")


def test_row_numbers_and_a_column_of_totals_are_no_dimensions(tmp_path):
    (tmp_path / "v.csv").write_text("Item No,key,x,y,Total\n7,a,1,2,3\n9,b,3,5,8\n")
    space = read_vectors(tmp_path / "v.csv")
    assert space.vectors.tolist() == [[1, 2], [3, 5]]
    assert space.record["notes"] == ["v.csv: left out, as row numbers or totals: Item No, Total."]


TRICKY = [
    "mean",
    "Mean",
    "total",
    "Total",
    "N",
    "M",
    "-ing",
    "route 66",
    "key",
    "word",
    "66",
    "nan",
]
ODD_KEYS = st.text("a1 ,;\t\"'=#.é\r\n", max_size=5)


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=15)
@given(
    tricky=st.permutations(TRICKY),
    odd=st.lists(ODD_KEYS, max_size=6),
    rows=st.integers(0, 300),
    dims=st.sampled_from([1, 2, 3, 50]),
    whole=st.booleans(),
)
def test_every_row_of_any_space_comes_back(
    tmp_path_factory, format, tricky, odd, rows, dims, whole
):
    spaceless = format.startswith(("glove", "word2vec"))
    keys = [*tricky[:4], *(f"w{n}" for n in range(rows)), *odd, *tricky[4:]]
    written = {
        ("_".join(k.split(" ")).translate({9: 95, 10: 95, 13: 95}) or "_") if spaceless else k: k
        for k in keys
    }
    vectors = np.random.default_rng(rows).normal(size=(len(written), dims)).round(0 if whole else 9)
    vectors[:, 0] = np.arange(len(written)) if whole else vectors[:, 0]
    vectors[-1] = (np.sum if "otal" in tricky[-1] else np.mean)(vectors[:-1], axis=0)
    space = Space("s", written.values(), vectors)
    write_vectors(space, path := tmp_path_factory.mktemp("v") / f"v{FORMATS[format].endings[0]}")
    read = read_vectors(path)
    assert read.keys == tuple(written)
    np.testing.assert_array_equal(read.vectors, space.vectors)


def test_an_export_that_was_saved_again_loses_no_row(tmp_path):
    write_vectors(Space("s", ["a", "b", "Mean"], [[1], [3], [2]]), tmp_path / "v.csv")
    pd.read_csv(tmp_path / "v.csv").to_csv(tmp_path / "v.csv", index=False)
    assert read_vectors(tmp_path / "v.csv").keys == ("a", "b", "Mean")


@pytest.mark.parametrize("dims", [2, 3, 100])
@pytest.mark.parametrize("ending", ["vec", "bin"])
def test_gensims_keys_may_hold_spaces_and_numbers(tmp_path, ending, dims):
    phrases = ["old man", "route 66", "web 2.0", "a b c", "café au lait", "1 2", "New York City"]
    keys = [key for n in range(300) for key in (f"w{n}", f"{n}{phrases[n % len(phrases)]}")]
    space = Space("s", keys, np.random.default_rng(dims).normal(size=(len(keys), dims)))
    path = str(tmp_path / f"v.{ending}")
    space.to_gensim().save_word2vec_format(path, binary=ending == "bin")
    read = read_vectors(path)
    assert read.keys == space.keys
    np.testing.assert_array_equal(read.vectors, space.vectors)


def test_other_tools_odd_files_give_their_numbers_or_say_why_not(data):
    folder = data / "faults/vectors"
    np.testing.assert_allclose(read_vectors(folder / "phrase.bin")["old man"], [4.4, 5.5, 6.6])
    assert read_vectors(folder / "numphrase.vec").take(["route 66", "dog"]).sum() == 39
    assert read_vectors(folder / "badutf.vec").keys == ("cat", "caf\\xc3", "dog")
    with pytest.raises(InputError, match="seems to have no keys"):
        read_vectors(folder / "keyless.txt")
    assert read_vectors(folder / "keyless.txt", "glove").dims == 4
    with pytest.raises(InputError, match=r"fastText model.*\.vec"):
        read_vectors(folder / "ft.bin")


def test_ids_before_decimals_are_keys_and_a_space_may_be_one(tmp_path):
    (tmp_path / "v.txt").write_text("7 0.5 1.5\n3 2.5 3.5\n")
    assert read_vectors(tmp_path / "v.txt").keys == ("7", "3")
    (tmp_path / "v.txt").write_text("2 2\na 0.5 1.5\n  2.5 3.5\n")
    assert read_vectors(tmp_path / "v.txt")[" "].tolist() == [2.5, 3.5]


def test_a_parquet_id_is_no_dimension(tmp_path):
    frame = pd.DataFrame({"id": [7, 9], "word": ["a", "b"], "x": [1.0, 2]})
    frame.to_parquet(tmp_path / "v.parquet")
    assert read_vectors(tmp_path / "v.parquet").vectors.tolist() == [[1], [2]]


def zeros():
    return np.broadcast_to(np.float32(0), (1, 20_000_000))


BOMBS = {
    "v.npz": lambda path: np.savez_compressed(path, keys=["a"], vectors=zeros()),
    "v.mat": lambda path: savemat(path, {"keys": "a", "vectors": zeros()}, do_compression=True),
    "v.txt.gz": lambda path: path.write_bytes(
        gzip.compress(b"a") + gzip.compress(b" 0" * 2**19) * 99
    ),
    "v.bin.gz": lambda path: path.write_bytes(
        gzip.compress(b"99 262144\n") + gzip.compress(b"a " + bytes(2**20)) * 99
    ),
    "v.csv.gz": lambda path: path.write_bytes(gzip.compress(b"a,1\n" * 2**18) * 20),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(tmp_path, name):
    BOMBS[name](tmp_path / name)
    tracemalloc.start()
    try:
        with pytest.raises(LimitError, match=r"unpacks to more than|longer than 32 MiB"):
            read_vectors(tmp_path / name)
        assert tracemalloc.get_traced_memory()[1] < 150e6
    finally:
        tracemalloc.stop()


def test_one_long_key_does_not_bloat_an_export(tmp_path):
    space = Space("s", ["x" * 30_000, *map(str, range(2000))], np.ones((2001, 4)))
    with pytest.raises(LimitError, match="Export as Parquet"):
        write_vectors(space, tmp_path / "v.npz")
    write_vectors(space, tmp_path / "v.parquet")
    assert read_vectors(tmp_path / "v.parquet").keys == space.keys
    assert (tmp_path / "v.parquet").stat().st_size < 100_000


def test_the_command_has_the_option_that_its_error_names(tmp_path, denota):
    (tmp_path / "v.csv").write_text("key,x\na,1\nb,3\nmean,2\n")
    assert "--summary-rows" in denota("import", "v.csv", "--name", "v", code=2).stderr
    kept = denota("import", "v.csv", "--name", "v", "--summary-rows", "keep", "--json")
    assert kept.json["count"] == 3


@pytest.mark.parametrize("ending", ["vec", "glove", "bin"])
def test_an_export_that_respells_keys_says_so(tmp_path, caplog, ending):
    write_vectors(Space("s", ["cat", "route 66"], [[1], [2]]), tmp_path / f"v.{ending}")
    assert '1 key got underscores: "route 66" is written "route_66"' in caplog.text


@pytest.mark.parametrize("kind", [float, object])
def test_matlabs_numbers_are_keys_as_they_were_typed(tmp_path, kind):
    savemat(tmp_path / "v.mat", {"keys": np.array([7.0, 12.0], kind), "vectors": np.eye(2)})
    assert read_vectors(tmp_path / "v.mat").keys == ("7", "12")


def test_the_empty_key_that_pandas_makes_of_null_refuses_no_row(tmp_path):
    (tmp_path / "v.csv").write_text("word,a,b\ncat,1,2\n,3,4\ndog,5,7\n")
    assert read_vectors(tmp_path / "v.csv").keys == ("cat", "", "dog")


def assert_is_the_space(read):
    assert read.keys == KEYS
    np.testing.assert_array_equal(read.vectors, SPACE.vectors)


@pytest.mark.parametrize("names", [[f"d{n}" for n in range(5)], list("vwxyz")])
@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_a_class_beside_the_dimensions_is_not_taken_for_one(tmp_path, format, names):
    frame = pd.DataFrame(SPACE.vectors, pd.Index(KEYS, name="word"), names)
    getattr(frame.assign(label=[0, 1, 2] * 3), f"to_{format}")(path := tmp_path / f"v.{format}")
    with pytest.raises(InputError, match=r"label may be no part.*--columns"):
        read_vectors(path)
    assert_is_the_space(read_vectors(path, columns="d[0-9]*" if "d0" in names else names))
    assert read_vectors(path, columns="*").dims == 6


@pytest.mark.parametrize("key", ["text", "name"])
@pytest.mark.parametrize("kind", [np.ndarray.tolist, np.array])
def test_a_cell_may_hold_a_whole_vector(tmp_path, kind, key):
    frame = pd.DataFrame({key: KEYS, "embedding": list(map(kind, SPACE.vectors))})
    frame.to_csv(tmp_path / "v.csv")
    read = read_vectors(tmp_path / "v.csv")
    assert read.keys == KEYS
    np.testing.assert_allclose(read.vectors, SPACE.vectors, rtol=1e-6)


def test_a_vector_that_numpy_abridged_is_refused(tmp_path):
    pd.DataFrame({"text": ["a", "b"], "v": [np.ones(2000)] * 2}).to_csv(tmp_path / "v.csv")
    with pytest.raises(InputError, match=r"row 2.*a whole list of numbers"):
        read_vectors(tmp_path / "v.csv")


def test_arrays_may_have_any_names_if_only_one_reading_fits(tmp_path):
    np.savez(path := tmp_path / "v.npz", vocab=KEYS, embeddings=SPACE.vectors, counts=range(9))
    assert_is_the_space(read_vectors(path))
    np.savez(path, vocab=KEYS, inner=SPACE.vectors, outer=SPACE.vectors)
    with pytest.raises(InputError, match="holds vocab, inner, outer"):
        read_vectors(path)


def test_a_zip_of_one_vector_file_is_read(tmp_path):
    write_vectors(SPACE, tmp_path / "v.vec")
    with zipfile.ZipFile(path := tmp_path / "v.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(tmp_path / "v.vec", "v.vec")
    assert_is_the_space(read_vectors(path))
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("w.vec", "")
    with pytest.raises(InputError, match=r"holds v\.vec, w\.vec"):
        read_vectors(path)
