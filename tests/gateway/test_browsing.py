"""The page's files, and the routes that list models, search a space's keys and map it."""

import re
from pathlib import Path

import numpy as np
import pytest
from fastapi.testclient import TestClient
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA

from denota.core import Space
from denota.gateway import page
from denota.gateway.http.app import create_app
from denota.gateway.settings import ServerSettings

STATIC = Path(page.__file__).with_name("static")


def connect(**settings):
    return TestClient(create_app(ServerSettings(**settings)), "http://127.0.0.1")


@pytest.fixture
def http():
    return connect()


def save(catalog, vectors, **options):
    catalog.save(Space("s", map(str, range(len(vectors))), vectors), **options)


def drawn(http, **query):
    answer = http.get("/v1/spaces/s/map", params=query).raise_for_status().json()
    rows = [int(point["key"]) for point in answer["points"]]
    return rows, np.array([[point["x"], point["y"]] for point in answer["points"]]), answer


def test_only_the_pages_files_need_no_key():
    http = connect(api_keys="secret")
    for path in ["/", "/static/scripts/app.js", "/static/styles/base.css"]:
        policy = http.get(path).raise_for_status().headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
    assert "script-src" not in http.get("/static/report.html").headers["content-security-policy"]
    for path in ["/v1/models", "/v1/spaces/s/keys", "/v1/spaces/s/map"]:
        assert http.get(path).status_code == 401


@pytest.mark.parametrize(
    "path", ["%2e%2e/routes.py", "..%2froutes.py", "%00", "scripts", "x" * 999]
)
def test_nothing_else_is_served_as_a_static_file(http, path):
    assert http.get(f"/static/{path}").status_code == 404


def test_the_page_names_no_other_host():
    text = "".join(file.read_text("utf-8") for file in STATIC.rglob("*.*"))
    assert set(re.findall(r"https?://[^\"'\s]+", text)) == {"http://www.w3.org/2000/svg"}


def test_the_models_on_offer_are_the_allowed_ones():
    listed = connect(allowed_models="acme/net,facebook/dino*").get("/v1/models").json()
    offered = {model["id"]: model["media"] for model in listed["data"]}
    assert offered == {"acme/net": [], "facebook/dinov2-small": ["image"]}
    assert listed["patterns"] == ["facebook/dino*"]


def test_key_search_puts_exact_matches_and_prefixes_first(http, catalog):
    catalog.save(Space("s", ["hotdog", "doghouse", "Dog", "cat", "dog", "café"], np.eye(6)))

    def search(**query):
        return http.get("/v1/spaces/s/keys", params=query).json()["keys"]

    assert search(q="dog") == ["dog", "Dog", "doghouse", "hotdog"]
    assert search(q="CAFE\u0301") == ["café"]
    assert search(limit=2) == ["hotdog", "doghouse"]
    assert search(q="zebra") == []


def test_the_pca_map_is_scikit_learns_of_the_unit_vectors(http, catalog):
    vectors = np.random.default_rng(0).normal(size=(30, 8)) * np.arange(1, 9)
    save(catalog, vectors)
    _, plane, answer = drawn(http, method="pca")
    pca = PCA(2)
    expected = pca.fit_transform(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
    np.testing.assert_allclose(pdist(plane), pdist(expected), atol=1e-3)
    assert answer["explained"] == pytest.approx(pca.explained_variance_ratio_.sum(), abs=1e-5)


def test_tsne_keeps_planted_groups_together(http, catalog):
    random, groups = np.random.default_rng(0), np.arange(60) % 6
    save(catalog, np.eye(20)[groups] + 0.05 * random.normal(size=(60, 20)))
    _, plane, answer = drawn(http)
    assert answer["method"] == "tsne"
    assert (groups[squareform(pdist(plane)).argsort()[:, 1]] == groups).all()


def test_a_large_space_is_mapped_around_a_key_or_as_a_sample(http, catalog):
    angles = np.linspace(0, 3, 50)
    save(catalog, np.c_[np.cos(angles), np.sin(angles)])
    assert sorted(drawn(http, limit=5, around="20")[0]) == [18, 19, 20, 21, 22]
    assert len(set(drawn(http, limit=5)[0])) == 5
    assert http.get("/v1/spaces/s/map?limit=5&around=none").status_code == 404


def test_a_replaced_space_gets_a_new_map(http, catalog):
    save(catalog, np.eye(3))
    assert drawn(http)[0] == [0, 1, 2]
    save(catalog, np.eye(4), replace=True)
    assert drawn(http)[0] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("vectors", "shown"),
    [([[1]], 1), ([[1], [-2]], 2), ([[0, 0], [1, 2]], 1), ([[0, 0]], 0), (np.ones((20, 3)), 20)],
)
def test_a_degenerate_space_has_a_finite_map_without_its_zero_rows(http, catalog, vectors, shown):
    save(catalog, vectors)
    rows, plane, _ = drawn(http)
    assert len(rows) == shown
    assert np.isfinite(plane).all()
