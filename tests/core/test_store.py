"""One contract for both kinds of store."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from denota.core import Store
from denota.core.errors import InputError, NotFoundError
from denota.core.store import StoreRefusedError


@pytest.fixture(params=["folder", "s3"])
def store(request, tmp_path):
    return Store(tmp_path / "s" if request.param == "folder" else request.getfixturevalue("bucket"))


def test_objects_come_back_as_they_were_put(store):
    store.put("a/b", b"one")
    store.put("a/café+1.json", io.BytesIO(b"two"))
    store.put("ab", b"three")
    assert store.get("a/b") == b"one"
    assert b"".join(store.stream("a/café+1.json")) == b"two"
    assert {entry.key: entry.size for entry in store.entries("a")} == {"a/b": 3, "a/café+1.json": 3}


def test_a_missing_object_is_told_from_an_outage(store):
    assert store.find("nothing") is None
    assert not store.exists("nothing")
    assert list(store.entries("nothing")) == []
    store.delete("nothing")
    with pytest.raises(NotFoundError):
        store.get("nothing")


def test_one_of_many_racing_writers_claims_a_key(store):
    with ThreadPoolExecutor(3) as pool:
        for key in "ab":
            won = list(pool.map(store.claim, [key] * 3, [bytes([n]) for n in range(3)]))
            assert won.count(True) == 1
            assert store.get(key) == bytes([won.index(True)])


def test_deleting_a_prefix_spares_its_namesakes(store):
    for key in ("jobs/1/a", "jobs/1/b/c", "jobs/10/a"):
        store.put(key, b"x")
    store.delete_under("jobs/1")
    assert [entry.key for entry in store.entries("jobs")] == ["jobs/10/a"]


def test_wrong_credentials_are_told_from_other_failures(bucket, monkeypatch):
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
    with pytest.raises(StoreRefusedError):
        Store(bucket).put("a", b"x")


def test_other_urls_are_refused():
    with pytest.raises(InputError, match="folder or an s3"):
        Store("ftp://127.0.0.1/store")
