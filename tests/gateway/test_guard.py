"""What the server refuses. It runs under a memory cap that a bomb would break."""

import io
import re
import resource
import struct
import zipfile
import zlib

import httpx
import pytest

from denota.core import Space, open_catalog
from denota.core.errors import InputError, LimitError
from denota.gateway import Client
from tests.support.media import SMALL_MODEL
from tests.support.processes import Gateway

MEMORY_CAP = 3 << 30


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("guard")
    (home / "root").mkdir()
    (home / "root/words.txt").write_text("a")
    (home / "private.txt").write_text("secret 1 2")
    (home / "root/link.txt").symlink_to(home / "private.txt")
    open_catalog(str(home / "store")).save(Space("words", ["a"], [[1]]))
    return home


@pytest.fixture(scope="module")
def server(home):
    env = {
        "DENOTA_STORE": str(home / "store"),
        "DENOTA_API_KEYS": "read:r, submit:s, admin:a",
        "DENOTA_ROOTS": str(home / "root"),
        "DENOTA_ALLOWED_MODELS": "timm/*",
        "DENOTA_MAX_UPLOAD_BYTES": str(32 << 20),
        "DENOTA_THREADS": "2",
        "DENOTA_DEVICE": "cpu",
    }
    with Gateway(home, env) as gateway:
        if hasattr(resource, "prlimit"):
            resource.prlimit(gateway.popen.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        yield gateway


def call(server, method, path, key="a", headers=(), **options):
    headers = dict(headers) | ({"Authorization": f"Bearer {key}"} if key else {})
    return httpx.request(method, server.url + path, headers=headers, timeout=60, **options)


def assert_problem(response, status, words=""):
    assert response.status_code == response.json()["status"] == status
    assert response.headers["content-type"] == "application/problem+json"
    assert words in response.json()["detail"]


@pytest.mark.parametrize("path", ["/v1/spaces", "/v1/jobs", "/metrics", "/docs", "/openapi.json"])
def test_only_the_probes_need_no_key(server, path):
    for key in (None, "wrong", "read:r"):
        assert_problem(call(server, "GET", path, key), 401)
    assert call(server, "GET", path, "r").is_success
    assert call(server, "GET", "/readyz", None).is_success


def test_each_role_can_do_its_share_and_no_more(server, home):
    job = {"source": str(home / "root/words.txt"), "model": "words", "name": "words"}
    assert_problem(call(server, "POST", "/v1/jobs", "r", json=job), 403, "submit")
    assert_problem(call(server, "POST", "/v1/uploads", "r"), 403, "submit")
    assert_problem(call(server, "POST", "/v1/jobs", "s", json=job), 409)
    assert_problem(
        call(server, "POST", "/v1/jobs", "s", json=job | {"replace": True}), 403, "admin"
    )
    assert_problem(call(server, "DELETE", "/v1/spaces/words", "s"), 403, "admin")
    assert_problem(call(server, "DELETE", f"/v1/jobs/{'0' * 16}/record", "s"), 403, "admin")
    assert_problem(call(server, "POST", f"/v1/jobs/{'0' * 16}/resume", "s"), 403, "admin")
    roles = [call(server, "GET", "/v1/access", key).json()["role"] for key in "rsa"]
    assert roles == ["read", "submit", "admin"]
    Client(server.url, "s").wait(Client(server.url, "s").submit("embed", **job | {"name": "new"}))
    assert call(server, "DELETE", "/v1/spaces/new", "a").status_code == 204


@pytest.mark.parametrize(
    "headers", [{"Host": "evil.example"}, {"Origin": "http://evil.example"}, {"Origin": "null"}]
)
def test_other_sites_cannot_reach_a_loopback_server(server, headers):
    assert_problem(call(server, "GET", "/v1/spaces", headers=headers), 403)
    assert call(server, "GET", "/v1/spaces", headers={"Origin": server.url}).is_success


@pytest.mark.parametrize(
    ("field", "value", "status"),
    [
        ("source", "{home}/private.txt", 403),
        ("source", "{home}/root/../private.txt", 403),
        ("source", "{home}/root/link.txt", 403),
        ("source", "{home}/root/" + "x" * 999, 404),
        ("source", "s3://bucket/key", 403),
        ("source", "{url}/healthz", 422),
        ("source", "upload:../spaces", 404),
        ("model", "{home}/private.txt", 403),
        ("model", "someone/model", 403),
        ("model", "timm/../private.txt", 403),
        ("name", "../x", 422),
        ("colour", "red", 422),
    ],
)
def test_a_job_reads_and_loads_only_what_the_operator_allows(server, home, field, value, status):
    job = {"source": str(home / "root/words.txt"), "model": "words", "name": "x"}
    job[field] = value.format(home=home, url=server.url)
    assert_problem(call(server, "POST", "/v1/jobs", json=job), status)


def test_an_uploads_name_cannot_climb_out(server):
    assert_problem(call(server, "POST", "/v1/uploads", files={"files": ("../a.jpg", b"x")}), 422)


@pytest.mark.parametrize("path", ["/v1/jobs", "/v1/uploads"])
def test_an_oversized_body_is_refused_with_or_without_a_length(server, path):
    part = b'--b\r\nContent-Disposition: form-data; name="files"; filename="a"\r\n\r\n'
    pieces = [part, *[bytes(1 << 20)] * 33]
    kind = "application/json" if path == "/v1/jobs" else "multipart/form-data; boundary=b"
    for content in (b"".join(pieces), iter(pieces)):
        assert_problem(
            call(server, "POST", path, headers={"Content-Type": kind}, content=content), 413
        )


def test_a_pixel_bomb_fails_before_it_is_decoded(server, tmp_path):
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 60_000, 60_000, 8, 2, 0, 0, 0))
    body = header + chunk(b"IDAT", zlib.compress(bytes(1 << 20))) + chunk(b"IEND", b"")
    (tmp_path / "bomb.png").write_bytes(b"\x89PNG\r\n\x1a\n" + body)
    client = Client(server.url, "s")
    with pytest.raises(InputError, match="more than 170,000,000 pixels"):
        client.wait(client.submit_embed(tmp_path / "bomb.png", "bomb", model=SMALL_MODEL))


def test_an_archive_bomb_is_refused_before_it_is_unpacked(server, tmp_path):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.jpg", bytes(100 << 20))
    (tmp_path / "bomb.zip").write_bytes(buffer.getvalue())
    client = Client(server.url, "s")
    with pytest.raises(LimitError, match="unpacks to more than"):
        client.wait(client.submit_embed(tmp_path / "bomb.zip", "bomb"))


def test_the_api_docs_load_nothing_from_other_hosts(server):
    links = re.findall(r'(?:src|href)="([^"]+)"', call(server, "GET", "/docs").text)
    assert len(links) >= 2
    assert all(link.startswith("/") and call(server, "GET", link).is_success for link in links)


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("jobs", '{"kind": "nope"}', 'body: should be an object whose "kind" is one of embed, '),
        ("jobs", "[]", 'body: should be an object whose "kind"'),
        ("jobs", '{"name": "a", "modle": 1}', "source: is required; embed.modle: is not a known"),
        ("jobs", '{"source": "a", "name": "a", "layers": 3}', "embed.layers: should be a list"),
        ("jobs", "{a", "The body is not JSON. Expecting property name enclosed in double quotes"),
        ("embeddings", '{"input": ["a", 1.5]}', "input.1: should be text"),
        ("embeddings", '{"input": []}', "input: should have at least 1 item, not 0"),
        ("entailment", '"x"', "body: should be an object"),
    ],
)
def test_a_wrong_body_is_explained_in_the_callers_terms(server, path, body, words):
    headers = {"Content-Type": "application/json"}
    assert_problem(call(server, "POST", f"/v1/{path}", headers=headers, content=body), 422, words)


def test_a_filter_that_the_list_of_jobs_lacks_is_refused(server):
    assert_problem(call(server, "GET", "/v1/jobs?state=failed"), 422, "state: is not a known")
