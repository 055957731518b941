import io
import shutil

import httpx
import numpy as np
import pytest
from PIL import Image

from denota.core import Settings, Store
from denota.core.errors import ConflictError, InputError, LimitError, NotFoundError
from denota.core.space import unit_rows
from denota.embedder import encode
from denota.gateway.grounding import open_pool
from denota.gateway.grounding.captions import list_photos
from denota.gateway.grounding.indexing import add_pool, thumbnail
from denota.rte.grounding.pools import Pools
from denota.rte.grounding.retrieval import CaptionIndex
from denota.rte.grounding.similarity import phrase_similarity
from tests.rte.grounding.scenes import draw, write_scenes
from tests.support import processes


def keys(pool, phrase):
    return sorted(photo.key for photo in pool.ground([phrase])[0].photos)


def of_kind(kind):
    return [f"images/{kind}{number}.png" for number in range(3)]


def test_a_phrase_finds_the_photos_whose_captions_name_it(scenes):
    pool = open_pool(scenes)
    assert keys(pool, "balls") == keys(pool, " Ball. ") == of_kind("ball")
    assert pool.ground(["sleeping man"])[0].photos[0].caption == "A man sleeps on a sofa."


def test_a_word_that_no_caption_uses_is_found_by_its_meaning(scenes):
    found = keys(open_pool(scenes), "couch")
    assert found
    assert set(found) <= set(of_kind("sofa"))


@pytest.mark.parametrize("phrase", ["inflation", "xqzv", "the", "red tax returns", "?"])
def test_a_phrase_with_no_good_match_gets_no_photos_and_no_verdict(scenes, phrase):
    compared = phrase_similarity(phrase, "ball", open_pool(scenes))
    assert compared.premise.photos == ()
    assert (compared.matrix, compared.scores, compared.related) == (None, None, None)


def test_a_phrase_gets_ten_different_photos_however_many_captions_match():
    vectors = unit_rows(np.column_stack([np.ones(60), np.arange(60)]).astype(np.float32))
    index = CaptionIndex(["a dog"] * 30 + ["a cat"] * 30, np.arange(60) // 2, vectors)
    matches = index.search("dogs", np.array([0, 1], np.float32))
    assert [match.photo for match in matches] == list(range(14, 4, -1))


def test_the_matrix_holds_the_cosines_of_the_photos_that_are_shown(scenes):
    compared = phrase_similarity("ball", "field", open_pool(scenes))
    rows, columns = (
        unit_rows(encode([draw(kind, int(photo.key[-5])) for photo in side.photos], "image"))
        for kind, side in (("ball", compared.premise), ("grass", compared.hypothesis))
    )
    np.testing.assert_allclose(compared.matrix, rows @ columns.T, atol=1e-3)
    assert compared.scores.max_mean == pytest.approx((rows @ columns.T).max(0).mean(), abs=1e-3)
    assert compared.related == (compared.scores.max_mean >= compared.threshold)


@pytest.mark.parametrize(("phrase", "error"), [(" ", InputError), ("a" * 1001, LimitError)])
def test_an_empty_or_endless_phrase_is_refused(scenes, phrase, error):
    with pytest.raises(error):
        open_pool(scenes).ground([phrase])


def test_a_missing_pool_is_named_with_the_way_to_get_one(scenes):
    with pytest.raises(NotFoundError, match=r'Did you mean "scenes".*denota pool add'):
        open_pool("scene")
    with pytest.raises(InputError, match="There are: scenes"):
        open_pool()


@pytest.mark.parametrize(
    "saved",
    [
        "Photos of the trip\r\n\r\nFile Name;Caption\r\nimages\\ball0.png;A ball, café\r\n;\r\n",
        'caption,IMAGE\n"A ball, café",./images/ball0.png\n"A ball,  café",images/ball0.png\n',
        "images/ball0.png\tA ball, café\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_captions_are_read_as_people_save_them(tmp_path, saved, encoding):
    (tmp_path / "list.csv").write_bytes(saved.encode(encoding))
    (photo,) = list_photos([tmp_path / "list.csv"])
    assert (photo.key, photo.captions) == ("images/ball0.png", ["A ball, café"])


def test_a_misnamed_caption_column_is_not_taken_for_a_pool_without_captions(tmp_path):
    (tmp_path / "list.csv").write_text("image,label\na.png,a ball\n")
    with pytest.raises(InputError, match='"image" and "caption"'):
        list_photos([tmp_path / "list.csv"])
    (tmp_path / "list.csv").write_text("image,caption\na.png,\n")
    with pytest.raises(InputError, match='"caption" is empty'):
        list_photos([tmp_path / "list.csv"])


def test_unusable_photos_are_reported_and_the_rest_keep_their_captions(tmp_path, settings, catalog):
    table = write_scenes(tmp_path / "scenes", each=1)
    (tmp_path / "scenes/images/grass0.png").write_bytes(b"not a picture")
    (tmp_path / "scenes/bare.png").write_bytes(draw("ball", 5))
    table.write_text(table.read_text() + "gone.png\tA cat.\nbare.png\t\n")
    added = add_pool([table], "few")
    assert list(added.left_out) == ["images/grass0.png", "gone.png", "bare.png"]
    shutil.rmtree(tmp_path / "scenes")
    (photo,) = open_pool("few").ground(["sofa"])[0].photos
    *_, data, number = photo.url.split("/")
    assert Pools(catalog.store).thumbnail(data, int(number)) == thumbnail(draw("sofa", 0), settings)
    assert catalog.names() == []


def test_a_name_is_replaced_only_on_request_and_nothing_is_left_behind(tmp_path, catalog):
    one, two = write_scenes(tmp_path / "one", each=1), write_scenes(tmp_path / "two", each=1)
    add_pool([one], "mine")
    assert keys(open_pool("mine"), "ball") == ["images/ball0.png"]
    with pytest.raises(ConflictError, match="--replace"):
        add_pool([two], "mine")
    with pytest.raises(InputError, match="holds no sound"):
        add_pool([two], "mine", model="mfcc-boaw", replace=True)
    pool = add_pool([one, two.parent], "mine", replace=True).pool
    assert keys(open_pool("mine"), "ball") == ["one/images/ball0.png", "two/images/ball0.png"]
    assert catalog.store.folders("pool-data") == [pool.data]
    Pools(catalog.store).delete("mine")
    assert [*catalog.store.entries("pool-data"), *catalog.store.entries("uploads")] == []


def test_a_thumbnail_is_small_and_carries_no_metadata(settings):
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x013B] = "private name"
    Image.new("RGB", (1024, 512)).save(file, "JPEG", exif=exif, comment="private note")
    small = thumbnail(file.getvalue(), settings)
    assert Image.open(io.BytesIO(small)).size == (256, 128)
    assert b"private" not in small


def test_photos_without_captions_are_found_by_siglip(tmp_path):
    write_scenes(tmp_path, each=1)
    add_pool([tmp_path / "images"], "bare")
    pool = open_pool("bare")
    assert pool.setup.retrieval == "pixels"
    assert keys(pool, "a red circle") == ["ball0.png"]
    assert keys(pool, "a man riding a horse") == []


def test_workers_index_photos_that_are_sent_through_the_store(tmp_path, redis_server, running):
    running(processes.Worker(tmp_path, {"DENOTA_REDIS_URL": redis_server.url}))
    settings = Settings(redis_url=redis_server.url)
    add_pool([write_scenes(tmp_path / "scenes", each=1)], "far", settings=settings)
    assert keys(open_pool("far"), "ball") == ["images/ball0.png"]
    assert list(Store(settings.store).entries("uploads")) == []


def test_the_commands_add_list_and_ground(scenes, denota, tmp_path):
    table = write_scenes(tmp_path / "again")
    assert denota("pool", "add", table, "--name", "again", "--json").json["pool"]["photos"] == 9
    printed = denota("ground", "green grass", "field", "--pool", "again").stdout
    assert printed.startswith("related (threshold")
    assert "images/grass2.png  People walk across a field." in printed
    denota("pool", "delete", "again")
    assert [pool["name"] for pool in denota("pool", "--json").json["pools"]] == [scenes]


def test_the_server_compares_phrases_and_serves_their_photos(scenes, serve, site):
    gateway = serve("--only", "entailment", DENOTA_API_KEYS="read:test-key", DENOTA_POOL=scenes)
    with httpx.Client(base_url=gateway.url, timeout=600) as client:

        def ask(**body):
            body = {"premise": "green grass", "hypothesis": "field"} | body
            return client.post("/v1/phrase-similarity", json=body)

        assert ask().status_code == 401
        client.headers["Authorization"] = "Bearer test-key"
        answer = ask().json()
        assert answer["related"] is True
        assert ask(threshold=1).json()["related"] is False
        url = answer["hypothesis"]["photos"][0]["url"]
        photo = Image.open(io.BytesIO(client.get(url).content))
        assert (photo.format, np.asarray(photo).mean(axis=(0, 1)).argmax()) == ("JPEG", 1)
        assert httpx.get(gateway.url + url).status_code == 401
        assert client.get(url + "99").status_code == 404
        assert client.get("/v1/pools").json()["pools"][0]["name"] == scenes
        refused = ask(premise=""), ask(pool="other"), ask(pool="../x"), ask(web=True)
        assert [response.status_code for response in refused] == [422, 404, 422, 403]
    assert site.seen == []
