import io
import os
import shutil
import weakref
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import httpx
import numpy as np
import pytest
from PIL import Image

from denota.core import Settings, Store
from denota.core.errors import ConflictError, InputError, LimitError, NotFoundError
from denota.core.space import Space, unit_rows
from denota.embedder import encode, thumbnail
from denota.gateway.grounding import open_pool
from denota.gateway.parts import clean_store
from denota.rte.grounding.building import indexing
from denota.rte.grounding.pool import Contents, Pool, PoolInfo
from denota.rte.grounding.pools import Pools
from denota.rte.grounding.similarity import phrase_similarity
from tests.support import processes
from tests.support.scenes import draw, write_scenes

add_pool = partial(indexing.add_pool, entails=False)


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


def test_the_matrix_holds_the_cosines_of_the_photos_that_are_shown(scenes):
    compared = phrase_similarity("ball", "field", open_pool(scenes))
    rows, columns = (
        unit_rows(encode([draw(kind, int(photo.key[-5])) for photo in side.photos], "image"))
        for kind, side in (("ball", compared.premise), ("grass", compared.hypothesis))
    )
    np.testing.assert_allclose(compared.matrix, rows @ columns.T, atol=1e-3)
    assert compared.scores.max_mean == pytest.approx((rows @ columns.T).max(0).mean(), abs=1e-3)
    assert compared.related == (compared.scores.max_mean >= compared.threshold)
    assert compared.related is False


def test_a_low_score_from_one_photo_gives_no_verdict(scenes):
    whole = open_pool(scenes)
    held = whole.contents
    rows = [row for row, one in enumerate(held.entries) if one.key not in of_kind("ball")[1:]]
    few = Contents([held.entries[row] for row in rows], held.vectors[rows], held.index[rows])
    pool = Pool(whole.info, few, Settings())
    compared = phrase_similarity("ball", "field", pool)
    assert (len(compared.premise.photos), compared.related) == (1, None)
    assert "too few photos" in compared.note
    assert phrase_similarity("ball", "field", pool, compared.threshold).related is False
    assert phrase_similarity("ball", "ball", pool).related


def test_a_pool_that_is_dropped_frees_its_memory_at_once(scenes):
    held = open_pool(scenes)
    pool = Pool(held.info, held.contents, Settings())
    assert keys(pool, "ball") == of_kind("ball")
    gone = weakref.ref(pool)
    del pool
    assert gone() is None


def test_the_judge_gives_siglips_own_cosines(scenes):
    siglip, pool = "google/siglip-base-patch16-224", open_pool(scenes)
    row = [entry.key for entry in pool.contents.entries].index("images/ball1.png")
    text = unit_rows(encode(["a photo of a red circle."], "text", siglip))
    photo = unit_rows(encode([draw("ball", 1)], "image", siglip))
    (circle,) = pool.denote(["A red circle"])
    assert circle.cosines[row] == pytest.approx((text @ photo.T).item(), abs=1e-4)
    assert {pool.contents.entries[row].key for row in circle.best[:3]} == set(of_kind("ball"))


def test_entails_is_higher_for_what_the_photos_show(scenes):
    shown, other = (
        phrase_similarity("green grass", phrase, open_pool(scenes)).scores.entails
        for phrase in ("field", "red ball")
    )
    assert 0 <= other < shown <= 1


@pytest.mark.parametrize("denial", ["no ball", "grass without a ball", "It isn't a ball"])
def test_photos_give_no_verdict_on_what_is_absent(scenes, denial):
    for phrases in (("ball", denial), (denial, "ball")):
        compared = phrase_similarity(*phrases, open_pool(scenes))
        assert (compared.scores.entails, compared.related) == (None, None)
        assert denial in compared.note


def test_a_pool_can_do_without_entails(tmp_path):
    add_pool([write_scenes(tmp_path / "scenes", each=1)], "quick")
    scores = phrase_similarity("ball", "ball", open_pool("quick")).scores
    assert (scores.max_mean, scores.entails) == (pytest.approx(1), None)


@pytest.mark.parametrize(("phrase", "error"), [(" ", InputError), ("a" * 1001, LimitError)])
def test_an_empty_or_endless_phrase_is_refused(scenes, phrase, error):
    with pytest.raises(error):
        open_pool(scenes).ground([phrase])


def test_a_missing_pool_is_named_with_the_way_to_get_one(scenes):
    with pytest.raises(NotFoundError, match=r'Did you mean "scenes".*denota pool add'):
        open_pool("scene")
    with pytest.raises(InputError, match="There are: scenes"):
        open_pool()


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


def test_photos_are_indexed_whatever_their_folder_is_called(tmp_path):
    table = write_scenes(tmp_path / os.fsdecode(b"caf\xe9 \\ 1"), each=1)
    assert add_pool([table], "odd").left_out == {}
    assert keys(open_pool("odd"), "ball") == ["images/ball0.png"]


def test_clean_up_takes_only_an_unfinished_pool_that_stopped_growing(tmp_path, catalog, settings):
    store, killed, growing = catalog.store, "a" * 16, "b" * 16
    add_pool([write_scenes(tmp_path / "scenes", each=1)], "kept")
    for data in (killed, growing):
        Pools(store).put_thumbnail(data, 0, b"jpeg")
    store.put(f"pool-data/{killed}/notes.txt", b"not ours")
    for file in Path(store.location).rglob("*"):
        os.utime(file, (0, 0))
    Pools(store).put_thumbnail(growing, 1, b"jpeg")
    before = {entry.key for entry in store.entries("pool-data")}
    clean_store(store, settings)
    gone = before - {entry.key for entry in store.entries("pool-data")}
    assert gone == {f"pool-data/{killed}/photos/0"}


def test_a_pool_is_whole_though_clean_up_came_while_it_was_made(tmp_path, catalog):
    pools, swept = Pools(catalog.store), []

    def clean_up(stage, *_):
        if stage.startswith("captions"):
            for file in pools.abandoned(datetime.now(UTC) + timedelta(days=1)):
                catalog.store.delete(file.key)
                swept.append(file)

    pool = add_pool([write_scenes(tmp_path / "scenes", each=1)], "slow", watch=clean_up).pool
    assert len(swept) == 3
    assert all(pools.thumbnail(pool.data, number) for number in range(3))


def test_the_space_that_a_killed_run_left_goes_with_the_next(tmp_path, catalog):
    old, fresh, own = "pool-photos-0123abcd", "pool-photos-4567abcd", "pool-photos-mine"
    for name in (old, fresh, own):
        info = catalog.save(Space(name, ["0"], np.ones((1, 2), np.float32))).model_dump(mode="json")
        if name != fresh:
            catalog.store.put_json(
                f"spaces/{name}.json", info | {"created": "2020-01-01T00:00:00Z"}
            )
    add_pool([write_scenes(tmp_path / "scenes", each=1)], "next")
    assert catalog.names() == [fresh, own]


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


def test_a_damaged_pool_spoils_no_other_and_can_be_replaced_or_deleted(tmp_path, catalog, caplog):
    pools, table = Pools(catalog.store), write_scenes(tmp_path / "scenes", each=1)
    for name in ("empty", "cut"):
        catalog.store.put(f"pools/{name}.json", b"" if name == "empty" else b'{"format": 2')
    add_pool([table], "empty", replace=True)
    assert [info.name for info in pools.infos()] == ["empty"]
    assert "pools/cut.json" in caplog.text
    pools.delete("cut")
    assert pools.names() == ["empty"]


def test_a_thumbnail_is_small_and_carries_no_metadata(settings):
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x013B] = "private name"
    Image.new("RGB", (1024, 512)).save(file, "JPEG", exif=exif, comment="private note")
    small = thumbnail(file.getvalue(), settings)
    assert Image.open(io.BytesIO(small)).size == (256, 128)
    assert b"private" not in small


def test_photos_without_captions_are_found_by_siglip(tmp_path):
    write_scenes(tmp_path, each=1)
    indexing.add_pool([tmp_path / "images"], "bare")
    pool = open_pool("bare")
    assert pool.setup.retrieval == "pixels"
    assert keys(pool, "a red circle") == ["ball0.png"]
    assert keys(pool, "a man riding a horse") == []
    (photo,) = pool.ground(["a red circle"])[0].photos
    assert Pools(Store(Settings().store)).thumbnail(pool.info.data, int(photo.url.split("/")[-1]))
    assert phrase_similarity("a red circle", "a red circle", pool).related
    assert pool.contents.judged is pool.contents.index
    earlier = pool.info.model_dump(exclude={"judge"}) | {"format": 1}
    assert PoolInfo(**earlier).judge == pool.info.judge == pool.info.reader


def test_workers_index_photos_that_are_sent_through_the_store(tmp_path, redis_server, running):
    running(processes.Worker(tmp_path, {"DENOTA_REDIS_URL": redis_server.url}))
    settings = Settings(redis_url=redis_server.url)
    add_pool([write_scenes(tmp_path / "scenes", each=1)], "far", settings=settings)
    assert keys(open_pool("far"), "ball") == ["images/ball0.png"]
    assert list(Store(settings.store).entries("uploads")) == []


def test_the_commands_add_list_and_ground(scenes, denota, tmp_path):
    table = write_scenes(tmp_path / "again")
    assert (
        denota("pool", "add", table, "--name", "again", "--no-entails", "--json").json["pool"][
            "photos"
        ]
        == 9
    )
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
