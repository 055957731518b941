import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from scipy.io import loadmat

from denota.core import Space, read_vectors, write_vectors
from denota.core.errors import InputError

KEYS = ("key", "café", "007", "null", "=1+1", "-ing", 'a"b', "x,y", "1.5")
SPACE = Space("s", KEYS, np.random.default_rng(0).normal(size=(len(KEYS), 5)) * [1, 1e-6, 9, 1, 1])


@pytest.mark.parametrize("compression", ["", ".gz", ".bz2", ".xz"])
@pytest.mark.parametrize("ending", ["npz", "parquet", "csv", "TSV", "txt", "glove.txt", "bin"])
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
        ("v.txt", "3 2\na 1 2\nb 3 4\n", "announces 3 vectors but holds 2"),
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


def test_row_numbers_and_a_column_of_totals_are_no_dimensions(tmp_path):
    (tmp_path / "v.csv").write_text("Item No,key,x,y,Total\n7,a,1,2,3\n9,b,3,5,8\n")
    space = read_vectors(tmp_path / "v.csv")
    assert space.vectors.tolist() == [[1, 2], [3, 5]]
    assert space.record["notes"] == ["v.csv: left out, as row numbers or totals: Item No, Total."]
