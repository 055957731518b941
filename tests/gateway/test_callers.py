"""No caller can block or crash the server: not by what it sends, nor by leaving."""

import json
import resource
import select
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from denota.core import Space, open_catalog
from denota.core.errors import DenotaError, InputError, LimitError
from denota.gateway import Client
from denota.gateway.http import bodies
from tests.support.processes import Gateway, wait_for

MEMORY_CAP = 1500 << 20
OPEN_FILES = 256
JSON = {"Content-Type": "application/json"}
RANDOM = np.random.default_rng(0)
LARGE = Space("large", map(str, range(20_000)), RANDOM.normal(size=(20_000, 300)))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("callers")
    (scratch := home / "tmp").mkdir()
    env = {
        "DENOTA_STORE": str(home / "store"),
        "DENOTA_ROOTS": str(home),
        "DENOTA_SPACE_CACHE_BYTES": str(LARGE.vectors.nbytes),
        "DENOTA_THREADS": "2",
        "TMPDIR": str(scratch),
    }
    with Gateway(home, env) as gateway:
        if hasattr(resource, "prlimit"):
            resource.prlimit(gateway.popen.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
            resource.prlimit(gateway.popen.pid, resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))
        gateway.home, gateway.catalog = home, open_catalog(env["DENOTA_STORE"])
        gateway.leftovers = lambda: list(scratch.glob("denota-*"))
        gateway.catalog.save(LARGE)
        with httpx.Client(base_url=gateway.url, timeout=120) as gateway.http:
            yield gateway
        assert "Traceback" not in gateway.log.read_text()


def send(server, head, body=b"", length=None):
    """A connection that has sent a request, or the start of one."""
    connection = socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=60)
    if head:
        head += f"\r\nHost: localhost\r\nContent-Length: {length or len(body)}\r\n\r\n"
    connection.sendall(head.encode() + body)
    return connection


def dropped(server):
    return server.log.read_text().count("status=499")


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("entailment", "premises"),
        ("entailment", "problems"),
        ("embeddings", "input"),
        ("jobs", "layers"),
        ("phrase-similarity", "premise"),
    ],
)
def test_a_wide_body_is_refused_before_it_is_validated(server, path, field):
    ones = f'{{"{field}": [{"1," * 8_000_000}1]}}'
    fields = "{" + ",".join(f'"{n}":1' for n in range(1_200_000)) + "}"
    for body in (ones.encode(), fields.encode(), ones[:8_000_000].encode("utf-16")):
        assert server.http.post(f"/v1/{path}", content=body, headers=JSON).status_code == 413
    for widest in ({field: [1] * (bodies.MAX_VALUES - 1)}, {"x" * 8_000_000: 1}):
        refusal = server.http.post(f"/v1/{path}", json=widest)
        assert (refusal.status_code, len(refusal.content) < 10_000) == (422, True)


def test_many_of_the_largest_bodies_at_once_are_each_answered(server):
    body = json.dumps({"premises": ["😀" + "," * 16_000_000], "hypothesis": "A dog."}).encode()
    with ThreadPoolExecutor(24) as threads:
        answers = threads.map(
            lambda _: server.http.post("/v1/entailment", content=body, headers=JSON), range(24)
        )
        assert {answer.status_code for answer in answers} <= {413, 429}
    assert (
        "Premise 1 is over" in server.http.post("/v1/entailment", content=body, headers=JSON).text
    )


@given(st.lists(st.text(',[{"\\a'), min_size=1, max_size=12))
def test_values_are_counted_whatever_their_texts_hold(texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bodies, "MAX_VALUES", 6)
        assert bodies.has_too_many_values(json.dumps(texts).encode()) == (len(texts) > 6)


def test_a_half_sent_request_times_out_and_a_slow_one_does_not(serve, tmp_path):
    (scratch := tmp_path / "tmp").mkdir()
    server = serve(DENOTA_REQUEST_SECONDS="2", TMPDIR=str(scratch))
    upload = "POST /v1/uploads HTTP/1.1\r\nContent-Type: multipart/form-data; boundary=b"
    part = b'--b\r\nContent-Disposition: form-data; name="files"; filename="a"\r\n\r\n'
    with (
        send(server, "") as silent,
        send(server, "POST /v1/jobs HTTP/1.1", bytes(17 << 20)) as refused_early,
        send(server, "", b"GET /v1/spaces HTTP/1.1\r\nHo") as half_head,
        send(server, "POST /v1/jobs HTTP/1.1", b"{", 100) as half_body,
        send(server, upload, part, 10_000) as half_upload,
        send(server, upload, part, len(part) + 20 * 2000 + 7) as slow,
    ):
        for _ in range(20):
            time.sleep(0.2)
            slow.sendall(bytes(2000))
        slow.sendall(b"\r\n--b--")
        assert slow.recv(12) == b"HTTP/1.1 201"
        assert silent.recv(12) == b""
        assert {one.recv(12) for one in (half_head, half_body, half_upload)} == {b"HTTP/1.1 408"}
        assert refused_early.recv(9999).startswith(b"HTTP/1.1 413")
        refused_early.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert refused_early.recv(12) == b"HTTP/1.1 200"
    wait_for(lambda: not any(scratch.glob("denota-*")), "the upload's files to be deleted", 10)


def test_headers_that_never_end_are_cut_off(server):
    with send(server, "", b"GET / HTTP/1.1\r\n") as endless, pytest.raises(ConnectionError):
        endless.sendall(b"a: b\r\n" * 20_000_000)


def test_abandoned_batches_are_dropped_and_shut_nobody_out(server):
    def problem(n):
        return {"premises": [f"Every dog that chased {n} cats sleeps."], "hypothesis": "It runs."}

    batch = json.dumps({"problems": list(map(problem, range(1000)))}).encode()
    head = "POST /v1/entailment HTTP/1.1\r\nContent-Type: application/json"

    def both_are_admitted_and_dropped():
        """A question that overtakes the second batch rightly leaves it no room. Then try again."""
        before = dropped(server)
        with send(server, head, batch) as first, send(server, head, batch) as second:
            for n in range(2):
                assert server.http.post("/v1/entailment", json=problem(n)).status_code == 200
            refused = len(select.select([first, second], [], [], 0)[0])
        wait_for(lambda: dropped(server) == before + 2 - refused, "the batches to be dropped", 20)
        return not refused

    wait_for(both_are_admitted_and_dropped, "two batches to fill the queue")


def test_abandoned_exports_stall_nothing_and_leave_nothing(server):
    before = dropped(server)
    with ExitStack() as stack:
        for _ in range(45):
            stack.enter_context(send(server, "GET /v1/spaces/large/export?format=csv HTTP/1.1"))
        wait_for(lambda: len(server.leftovers()) >= 40, "the exports to line up", 30)
        assert server.http.get("/v1/spaces", timeout=20).is_success
    wait_for(lambda: dropped(server) >= before + 43, "the exports to be dropped", 60)
    wait_for(lambda: not server.leftovers(), "their files to be deleted", 60)


def test_an_export_whose_range_is_refused_leaves_nothing(server):
    beyond = {"Range": "bytes=999999999-"}
    assert server.http.get("/v1/spaces/large/export", headers=beyond).status_code == 416
    wait_for(lambda: not server.leftovers(), "its file to be deleted", 10)


def test_an_upload_may_have_more_large_files_than_the_server_can_open(server):
    data = RANDOM.bytes(1_100_000)
    files = [("files", (f"{n}.jpg", data)) for n in range(OPEN_FILES)]
    upload = server.http.post("/v1/uploads", files=files).json()
    assert upload["files"] == [name for _, (name, _) in files]
    assert server.catalog.store.get(f"uploads/{upload['id']}/{OPEN_FILES - 1}") == data
    server.catalog.store.delete_under("uploads")


@pytest.mark.parametrize(
    "ending", [b"", b'\r\n--b\r\nContent-Disposition: x; filename="a"\r\n\r\n\r\n--b--']
)
def test_a_form_that_is_cut_short_or_repeats_a_name_stores_nothing(server, ending):
    form = b'--b\r\nContent-Disposition: form-data; name="files"; filename="a"\r\n\r\nx' + ending
    kind, before = "multipart/form-data; boundary=b", server.catalog.store.folders("uploads")
    assert (
        server.http.post("/v1/uploads", content=form, headers={"Content-Type": kind}).status_code
        == 422
    )
    assert server.catalog.store.folders("uploads") == before


def test_the_client_downloads_a_space_that_the_server_cannot_hold(server):
    keys = ["k" * 100_000, "ends in NUL\0", *map(str, range(20_000))]
    space = Space("odd", keys, RANDOM.normal(size=(20_002, 300)), {"a": 1}, {"b": np.arange(3)})
    server.catalog.save(space)
    with pytest.raises(LimitError):
        Client(server.url).neighbors("odd", "1")
    found = Client(server.url).space("odd")
    assert (found.keys, found.record, found.arrays["b"].tolist()) == (
        space.keys,
        {"a": 1},
        [0, 1, 2],
    )
    np.testing.assert_array_equal(found.vectors, space.vectors)


def test_a_jobs_download_is_its_own_vectors_or_word_that_they_are_gone(server):
    client = Client(server.url)
    (file := server.home / "v.glove").write_text("a 1 2\n")
    first, second = (
        client.wait(client.submit("import", source=str(file), name="s", replace=True))["job"]
        for _ in range(2)
    )
    own, gone = (
        server.http.get("/v1/spaces/s/export", params={"job": job, "format": "glove"})
        for job in (second, first)
    )
    assert (own.text[:3], gone.status_code, "replaced" in gone.text) == ("a 1", 410, True)
    page = server.http.get("/v1/jobs?limit=1").json()
    older = server.http.get("/v1/jobs", params={"before": page["next"]}).json()
    assert [page["jobs"][0]["id"], older["jobs"][0]["id"]] == [second, first]


def test_errors_advise_no_command_line_and_suit_openais_clients(server):
    (file := server.home / "twice.glove").write_text("--a 1\n--a 2\n")
    client = Client(server.url)
    with pytest.raises(InputError, match=r'"--a" occurs 2 times.* first row of each key\.$'):
        client.wait(client.submit("import", source=str(file), name="twice"))
    taken = server.http.post("/v1/jobs", json={"source": str(file), "name": "large"}).json()
    assert taken["error"]["message"] == taken["detail"]
    assert taken["detail"].endswith("or ask to replace it.")
    missing = server.http.get("/v1/spaces/larg").json()["detail"]
    assert missing == 'No space is named "larg". Did you mean "large"?'


@pytest.mark.parametrize(
    "url", ["http://me:secret@{}", "me:secret@{}", "http://me:secret@{}x", "http://me:secret/@{}"]
)
def test_errors_do_not_show_a_urls_password(url):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(DenotaError) as raised:
            Client(url.format("{}:{}".format(*deaf.getsockname()))).spaces()
    assert "secret" not in str(raised.value)
