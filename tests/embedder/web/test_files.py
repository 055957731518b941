"""Every request here goes to a server that the test itself starts."""

import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import pytest
import soundfile

from denota.core import read_table
from denota.core.errors import BusyError, ForbiddenError, InputError, UnavailableError
from denota.embedder.web import Openverse, WebSettings, credentials, fetching
from denota.embedder.web.files import collect
from denota.rte.grounding.building.captions import list_photos
from tests.embedder.web.standin import CLIENT, DAY, HOUR, MINUTE, StandIn
from tests.support.scenes import draw

pytestmark = pytest.mark.usefixtures("site")


@pytest.fixture(autouse=True)
def waits(site, monkeypatch):
    """The pauses that were asked for, which move the site's clock in place of being taken."""
    asked = []

    def sleep(seconds):
        asked.append(seconds)
        site.now += seconds

    clock = SimpleNamespace(sleep=sleep, monotonic=lambda: site.now, time=lambda: site.now)
    for module in (fetching, credentials):
        monkeypatch.setattr(module, "time", clock)
    return asked


def test_photos_are_collected_across_pages_with_their_credits(site, tmp_path, waits):
    assert collect(["Ball"], tmp_path, count=25).counts == {"ball": 25}
    assert [one.query["page"] for one in site.seen if one.path == "/v1/images/"] == ["1", "2"]
    assert waits == []
    row = read_table(tmp_path / "captions.tsv").rows[24]
    assert (tmp_path / row["path"]).read_bytes() == draw("ball", 24)
    assert row["licence"] == "https://creativecommons.org/licenses/by/4.0/"
    assert row["credit"] == '"Picture 24" by someone is licensed under CC BY 4.0.'
    assert list_photos([tmp_path])[24].credit == row["credit"]


def test_paging_stops_at_the_last_page(site, tmp_path):
    assert collect(["ball", "nothing"], tmp_path, count=60).counts == {"ball": 45, "nothing": 0}
    assert sum(one.path == "/v1/images/" for one in site.seen) == 4


def test_a_second_run_asks_for_nothing_twice_and_keeps_earlier_credits(site, tmp_path):
    collect(["ball"], tmp_path, count=2)
    collect(["sofa"], tmp_path, count=2)
    asked = len(site.seen)
    collect(["ball"], tmp_path, count=2)
    assert len(site.seen) == asked
    concepts = [row["concept"] for row in read_table(tmp_path / "captions.tsv")]
    assert concepts == ["ball", "ball", "sofa", "sofa"]


def test_a_folder_where_nothing_was_found_can_be_collected_into_again(tmp_path):
    assert collect(["nothing"], tmp_path).counts == {"nothing": 0}
    collect(["ball"], tmp_path, count=1)
    assert [row["concept"] for row in read_table(tmp_path / "captions.tsv")] == ["ball"]


def test_a_table_of_the_users_own_is_not_overwritten(tmp_path):
    (tmp_path / "captions.tsv").write_text("image\tcaption\na.jpg\tmine\n")
    with pytest.raises(InputError, match="Choose another folder"):
        collect(["ball"], tmp_path)


def test_a_concept_cannot_lead_out_of_the_folder(tmp_path):
    collect(["../../red ball"], tmp_path / "a" / "out", count=1)
    (photo,) = tmp_path.rglob("*.png")
    assert photo.parent.parent == tmp_path / "a" / "out"


def test_retry_after_is_obeyed_as_seconds_or_as_a_date(site, tmp_path, waits):
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=60), usegmt=True)
    started = time.monotonic()
    site.scripted["/v1/images/"] = [(429, {"Retry-After": v}, b"") for v in ("7", date)]
    assert collect(["ball"], tmp_path, count=1).counts == {"ball": 1}
    assert waits[0] == 7
    assert 58 - (time.monotonic() - started) < waits[1] <= 60


def test_a_long_ban_is_reported_and_not_waited_out(site, tmp_path):
    site.scripted["/v1/images/"] = [(429, {"Retry-After": "3600"}, b"")]
    with pytest.raises(BusyError, match="in 3,600 seconds"):
        collect(["ball"], tmp_path)
    assert len(site.seen) == 1


def test_an_anonymous_caller_keeps_to_the_minutes_limit_and_goes_on_the_next_day(site, tmp_path):
    concepts = [f"word {number}" for number in range(210)]
    with pytest.raises(BusyError, match=r"200 searches a day.*DENOTA_OPENVERSE_CLIENT_ID"):
        collect(concepts, tmp_path)
    assert (len(site.searches), site.throttled) == (200, 1)
    assert site.now < 11 * MINUTE
    site.now += DAY
    assert len(collect(concepts, tmp_path).counts) == len(site.searches) == 210


@pytest.fixture
def registered(monkeypatch):
    monkeypatch.setenv("DENOTA_OPENVERSE_CLIENT_ID", CLIENT["client_id"])
    monkeypatch.setenv("DENOTA_OPENVERSE_CLIENT_SECRET", CLIENT["client_secret"])


@pytest.mark.usefixtures("registered")
def test_a_registered_caller_goes_faster_on_one_token(site, tmp_path):
    collect([f"word {number}" for number in range(110)], tmp_path)
    assert (len(site.searches), site.throttled, len(site.tokens)) == (110, 0, 2)
    assert site.now < 2 * MINUTE


@pytest.mark.usefixtures("registered")
def test_a_token_is_renewed_before_it_expires_and_when_it_is_refused(site, catalog):
    openverse = Openverse(WebSettings(), catalog.store)

    def requests_for(query):
        before = len(site.seen)
        assert next(openverse.search(query)).id == "ball-0"
        return [one.path.split("/")[-2] for one in site.seen[before:]]

    assert requests_for("a ball") == ["token", "images"]
    site.now += 11 * HOUR
    assert requests_for("red ball") == ["images"]
    site.now += 2 * HOUR
    assert requests_for("big ball") == ["token", "images"]
    site.tokens.clear()
    assert requests_for("old ball") == ["images", "token", "images"]


def test_an_expired_token_and_a_wrong_secret_say_what_to_do(site, tmp_path, monkeypatch):
    monkeypatch.setenv("DENOTA_OPENVERSE_TOKEN", "test-token")
    site.now += 13 * HOUR
    with pytest.raises(ForbiddenError, match=r"lasts 12 hours.*DENOTA_OPENVERSE_CLIENT_ID"):
        collect(["ball"], tmp_path)
    monkeypatch.setenv("DENOTA_OPENVERSE_CLIENT_ID", CLIENT["client_id"])
    with pytest.raises(InputError, match="Set both"):
        collect(["ball"], tmp_path)
    monkeypatch.setenv("DENOTA_OPENVERSE_CLIENT_SECRET", "wrong")
    with pytest.raises(ForbiddenError, match="Check the client id and secret"):
        collect(["ball"], tmp_path)


def test_a_reply_that_is_no_search_result_is_not_cached(site, tmp_path):
    site.scripted["/v1/images/"] = [(200, {}, b"<html>Sign in to this network</html>")]
    with pytest.raises(UnavailableError, match="did not answer with search results"):
        collect(["ball"], tmp_path)
    assert collect(["ball"], tmp_path, count=1).counts == {"ball": 1}


def test_dead_oversized_and_broken_files_give_way_to_the_next(site, tmp_path, monkeypatch):
    monkeypatch.setenv("DENOTA_MAX_DOWNLOAD_BYTES", "50000")
    site.scripted = {
        "/ball/0": [(404, {}, b"")],
        "/ball/1": [(200, {}, bytes(50_001))],
        "/ball/2": [(200, {}, b"<html></html>")],
        "/ball/3": [(302, {"Location": "/ball/3"}, b"")] * 9,
        "/ball/4": [(302, {"Location": "/ball/40"}, b"")],
    }
    collected = collect(["ball"], tmp_path, count=2)
    causes = ["404", "DENOTA_MAX_DOWNLOAD_BYTES", "not an image", "redirects"]
    assert all(cause in why for cause, why in zip(causes, collected.skipped, strict=True))
    assert (tmp_path / "ball/ball-4.png").read_bytes() == draw("ball", 40)


def test_no_link_or_redirect_is_followed_to_a_private_address(site, tmp_path):
    with StandIn() as private:
        site.links = {
            0: f"{private.url}/ball/0",
            1: f"http://localhost:{private.server_port}/ball/1",
            3: (tmp_path / "own.png").as_uri(),
        }
        site.scripted["/ball/2"] = [(302, {"Location": f"{private.url}/ball/2"}, b"")]
        collected = collect(["ball"], tmp_path, count=1)
    assert private.seen == []
    assert ["private address" in why for why in collected.skipped] == [True, True, True, False]
    assert "not an http" in collected.skipped[3]


def test_another_host_is_reached_by_its_name_and_gets_no_token(site, tmp_path, monkeypatch):
    monkeypatch.setenv("DENOTA_OPENVERSE_TOKEN", "test-token")
    monkeypatch.setattr(fetching, "is_public", lambda address: True)
    with StandIn() as other:
        host = f"localhost:{other.server_port}"
        site.scripted["/ball/0"] = [(302, {"Location": f"http://{host}/ball/0"}, b"")]
        collect(["ball"], tmp_path, count=1)
    assert site.seen[0].headers["Authorization"] == "Bearer test-token"
    assert other.seen[0].headers["Host"] == host
    assert "Authorization" not in other.seen[0].headers


@pytest.mark.parametrize("wrapped", ["::1", "::ffff:127.0.0.1", "2002:7f00:1::", "64:ff9b::7f00:1"])
def test_loopback_is_private_in_every_ipv6_wrapping(wrapped):
    assert not fetching.is_public(wrapped)


def test_clips_come_from_freesound_with_a_key(site, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="DENOTA_FREESOUND_KEY"):
        collect(["rain"], tmp_path, "freesound")
    monkeypatch.setenv("DENOTA_FREESOUND_KEY", "wrong")
    with pytest.raises(ForbiddenError, match="Check the key"):
        collect(["rain"], tmp_path, "freesound")
    monkeypatch.setenv("DENOTA_FREESOUND_KEY", "test-key")
    assert collect(["rain"], tmp_path, "freesound", 2).counts == {"rain": 2}
    row = read_table(tmp_path / "captions.tsv").rows[1]
    assert row["credit"] == '"clip 1.wav" by someone, from Freesound'
    assert soundfile.info(tmp_path / row["path"]).samplerate == 16000
