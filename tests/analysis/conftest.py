import json

import numpy as np
import pytest

from denota.analysis import Norms, read_norms
from denota.core import Space, read_vectors


@pytest.fixture(scope="session")
def workbook(data):
    return data / "lexical/binder/WordSet1_Ratings.xlsx"


@pytest.fixture(scope="session")
def binder(workbook):
    return read_norms(workbook)


@pytest.fixture(scope="session")
def binder534(binder):
    """Without the adjective row of "used", as most of the reference values have it."""
    rows = zip(binder.words, binder.labels["Word class"], strict=True)
    kept = ["no" if row == ("used", "adjective") else "yes" for row in rows]
    parts = (binder.name, binder.words, binder.attributes, binder.ratings, binder.domains)
    return Norms(*parts, {**binder.labels, "kept": kept}).subset("kept=yes")


@pytest.fixture(scope="session")
def reference(data):
    return json.loads((data / "lexical/reference_values.json").read_text())["models"]


@pytest.fixture(scope="session")
def googlenews(data, reference):
    return read_vectors(data / "lexical" / reference["googlenews"]["file"])


@pytest.fixture
def toy():
    """Forty words with whole-number ratings, a space that knows them and one that does not."""
    rng = np.random.default_rng(0)
    words, ratings = [f"w{n}" for n in range(40)], rng.integers(0, 5, (40, 4)).astype(float)
    norms = Norms("toy", words, list("abcd"), ratings, {"one": ["a"], "rest": list("bcd")})
    vectors = (ratings - 2) @ rng.normal(size=(4, 12)) + 0.5 * rng.normal(size=(40, 12))
    return norms, Space("good", words, vectors), Space("noise", words, rng.normal(size=(40, 12)))
