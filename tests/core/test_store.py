"""One contract for both kinds of store."""

import io
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from denota.core import Store
from denota.core.errors import InputError, LimitError, NotFoundError
from denota.core.store import StoreRefusedError
from tests.support.proxy import faulty_endpoint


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


def test_one_of_many_racing_writers_swaps_an_object(store):
    store.put("a", b"old")
    with ThreadPoolExecutor(4) as pool:
        won = list(pool.map(lambda n: store.swap("a", b"old", bytes([n])), range(4)))
    assert won.count(True) == 1
    assert not store.swap("a", b"old", None)
    assert store.swap("a", bytes([won.index(True)]), None)
    assert not store.swap("a", b"old", b"new")
    assert store.find("a") is None
    store.ping()


def test_parts_of_an_object_are_read_and_a_large_one_is_refused(store):
    store.put_many((f"n/{n}", b"%d-abcdef" % n) for n in range(70))
    assert list(store.each(lambda n: store.read_range(f"n/{n}", 0, 2), [1, 69])) == [b"1-", b"69"]
    assert store.ranges("n/1", [2, 5], [4, 8]) == [b"ab", b"def"]
    assert store.ranges("nothing", [0], [1]) is None
    assert store.get("n/1", limit=8) == b"1-abcdef"
    with pytest.raises(LimitError):
        store.get("n/1", limit=7)


def test_keys_are_listed_in_order_from_any_point(store):
    keys = [f"h/{a}/{b}/{c}" for a in "19" for b in "058" for c in "ab"]
    store.put_many((key, b"") for key in [*reversed(keys), "i/0"])
    assert list(store.ascending("h")) == keys
    for position, key in enumerate(keys):
        assert list(store.ascending("h", key)) == keys[position + 1 :]


def test_a_file_reaches_the_disk_before_it_has_its_name(tmp_path, monkeypatch):
    store, flushed = Store(tmp_path), []
    monkeypatch.setattr(
        os, "fsync", lambda handle: flushed.append((os.fstat(handle).st_ino, store.exists("a/b")))
    )
    store.swap("a/b", None, b"record")
    file, folder = ((tmp_path / name).stat().st_ino for name in ("a/b", "a"))
    assert flushed == [(file, False), (folder, True)]


@pytest.mark.parametrize("key", ["a//b.jpg", "a/../b", "a\x01"])
def test_a_key_that_cannot_be_addressed_is_bad_input_and_no_outage(store, key):
    with pytest.raises(InputError, match="Cannot use the key"):
        store.get(key)


def test_a_listing_names_a_key_that_cannot_be_addressed(bucket, seaweed, monkeypatch):
    # AWS keeps such a key as it is. SeaweedFS does not, so the listing is changed on its way.
    Store(bucket).put("p/a/_b.jpg", b"x")
    with faulty_endpoint(seaweed.endpoint, lambda body: [body.replace(b"/_b", b"//b")]) as url:
        monkeypatch.setenv("AWS_ENDPOINT_URL", url)
        with pytest.raises(InputError, match=r"a//b\.jpg"):
            list(Store(bucket).entries("p"))


def test_a_read_may_take_over_thirty_seconds(bucket, seaweed, monkeypatch):
    def slowly(body):
        for byte in body:
            time.sleep(1)
            yield bytes([byte])

    Store(bucket).put("a", data := bytes(range(32)))
    with faulty_endpoint(seaweed.endpoint, slowly) as url:
        monkeypatch.setenv("AWS_ENDPOINT_URL", url)
        assert Store(bucket).get("a") == data


@pytest.mark.parametrize("header", ["If-None-Match", "If-Match"])
def test_a_store_that_ignores_a_condition_is_not_ready(bucket, seaweed, monkeypatch, header):
    def accept(request):
        return b"" if header in request.headers else None

    with faulty_endpoint(seaweed.endpoint, answer=accept) as url:
        monkeypatch.setenv("AWS_ENDPOINT_URL", url)
        with pytest.raises(StoreRefusedError, match=f"ignores {header}"):
            Store(bucket).ping()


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
