import unicodedata

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from denota.core import Space
from denota.core import catalog as catalog_module
from denota.core.errors import ConflictError, InputError, NotFoundError


def space(name="s", rows=10, seed=0):
    vectors = np.random.default_rng(seed).normal(size=(rows, 4))
    return Space(name, map(str, range(rows)), vectors, {"seed": seed}, {"extra": np.arange(3)})


def test_a_space_comes_back_whole_from_many_parts(catalog, monkeypatch):
    monkeypatch.setattr(catalog_module, "PART_BYTES", 48)
    assert catalog.save(space()).parts == [3, 3, 3, 1]
    loaded = catalog.load("s")
    assert (loaded.keys, loaded.record) == (space().keys, {"seed": 0})
    assert loaded.arrays["extra"].tolist() == [0, 1, 2]
    np.testing.assert_array_equal(loaded.vectors, space().vectors)


def test_a_name_is_replaced_only_on_request(catalog):
    catalog.save(space())
    with pytest.raises(ConflictError):
        catalog.save(space(seed=1))
    assert catalog.load("s").record == {"seed": 0}
    catalog.save(space(seed=1), replace=True)
    assert catalog.load("s").record == {"seed": 1}
    assert len(catalog.store.folders("vectors")) == 1


def test_a_writer_that_loses_the_race_leaves_nothing(catalog):
    def rows():
        yield ["a"], np.ones((1, 4), np.float32)
        assert catalog.names() == []
        catalog.save(space(seed=7))

    with pytest.raises(ConflictError):
        catalog.save_rows("s", rows(), {})
    np.testing.assert_array_equal(catalog.load("s").vectors, space(seed=7).vectors)
    assert len(catalog.store.folders("vectors")) == 1


def test_a_job_that_publishes_twice_gets_its_first_result(catalog):
    assert catalog.save(space(), job="j") == catalog.save(space(), job="j")


def test_deleting_frees_the_name_and_the_data(catalog):
    catalog.save(space("resnet50"))
    with pytest.raises(NotFoundError, match='Did you mean "resnet50"'):
        catalog.load("resnet")
    catalog.delete("resnet50")
    assert list(catalog.store.entries()) == []


@pytest.mark.parametrize("name", ["", "../x", "a/b", ".hidden", "a b", "x" * 201, "a\n"])
def test_unsafe_names_are_refused(catalog, name):
    with pytest.raises(InputError, match="cannot be a name"):
        catalog.save_rows(name, [], {})


def test_a_later_format_is_refused(catalog):
    catalog.store.put_json("spaces/s.json", {"format": 2})
    with pytest.raises(InputError, match="Upgrade Denota"):
        catalog.load("s")


def test_accents_match_however_they_are_composed(catalog):
    decomposed = unicodedata.normalize("NFD", "café")
    catalog.save(Space(decomposed, [decomposed], [[1]]))
    assert catalog.load("café")["café"] == catalog.load(decomposed)[decomposed] == 1


def test_a_space_does_not_change_with_its_source():
    source = np.ones((1, 2), np.float32)
    made = Space("s", ["a"], source)
    source[:] = 0
    assert made["a"].tolist() == [1, 1]
    with pytest.raises(ValueError, match="read-only"):
        made.vectors[0] = 0


def test_neighbours_agree_with_scipy():
    made = space(rows=50)
    cosines = 1 - cdist(made.vectors[[7]], made.vectors, "cosine")[0]
    order = np.argsort(-cosines)[1:6]
    keys, found = zip(*made.neighbors("7", 5), strict=True)
    assert keys == tuple(map(str, order))
    np.testing.assert_allclose(found, cosines[order], atol=1e-6)


def test_zero_vectors_are_no_ones_neighbours():
    made = Space("s", "abc", [[1, 0], [0, 0], [-1, 0]])
    assert made.neighbors("a") == [("c", -1)]
    with pytest.raises(InputError, match="zero vector"):
        made.neighbors("b")


def test_a_space_turns_into_pandas_gensim_and_safe_html():
    made = space(rows=20)
    assert made.to_pandas().loc["7"].tolist() == made["7"].tolist()
    assert made.to_gensim().most_similar("7")[0][0] == made.neighbors("7")[0].key
    assert "&lt;img" in (html := Space("<img>", ["<img>"], [[1]], {"a": "<img>"})._repr_html_())
    assert "<img" not in html
