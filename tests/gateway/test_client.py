import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr

from denota.analysis import read_norms, rsa
from denota.core import Space, read_vectors
from denota.core.errors import (
    ConflictError,
    ForbiddenError,
    InputError,
    LimitError,
    NotFoundError,
    UnavailableError,
)
from denota.gateway import Client
from denota.rte import entail, read_pairs
from tests.support.media import SMALL_MODEL, album, cosines
from tests.support.showroom import (
    ATTRIBUTES,
    KEY,
    ODD_KEY,
    RATINGS,
    READ_KEY,
    UNIT,
    WORDS,
    nearest,
    showroom,
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with showroom(tmp_path_factory.mktemp("client")) as gateway:
        yield gateway


@pytest.fixture
def client(server):
    with Client(server.url, KEY) as connected:
        yield connected


def test_an_answer_equals_the_local_one(client):
    premises = ["All women ordered coffee or tea.", "Some woman did not order coffee."]
    answer = client.entail(premises, "Some woman ordered tea.")
    assert (answer.label, answer.decided_by) == ("entailment", "proof")
    assert answer == entail(premises, "Some woman ordered tea.")


def test_a_batch_keeps_its_order_and_a_bad_question_spoils_no_other(client, tmp_path):
    (tmp_path / "pairs.csv").write_text(
        "premise,hypothesis\nA dog barks.,No dog barks.\nA dog barks.,\n"
    )
    questions = [
        ("A poodle sleeps.", "A dog sleeps."),
        ("word " * 200, "A dog sleeps."),
        *read_pairs(tmp_path / "pairs.csv"),
        (["A cat sleeps.", "A man sings."], "A dog sleeps."),
    ]
    found = [getattr(one, "label", type(one)) for one in client.entail_all(questions, batch=2)]
    assert found == ["entailment", LimitError, "contradiction", InputError, "neutral"]
    assert client.entail_all([]) == []


def test_phrases_come_with_their_photos(client):
    assert [pool.name for pool in client.pools()] == ["scenes"]
    alike, unlike = (client.phrase_similarity("grass", x, "scenes") for x in ("field", "ball"))
    assert alike.scores.max_mean == pytest.approx(np.max(alike.matrix, axis=0).mean(), abs=1e-3)
    assert alike.scores.max_mean > unlike.scores.max_mean
    photo = alike.premise.photos[0]
    red, green, _ = np.mean(Image.open(io.BytesIO(client.photo(photo))), axis=(0, 1))
    assert green > red
    with pytest.raises(InputError, match="not one of this server's"):
        client.photo(photo.model_copy(update={"url": f"{client.url}/healthz"}))


def test_embedding_a_folder_gives_what_encoding_its_files_gives(client, tmp_path):
    folder = album(tmp_path / "album")
    (folder / "broken.png").write_text("not a picture")
    assert SMALL_MODEL in client.models()
    with pytest.warns(UserWarning, match="1 of 6 items failed"):
        space = client.embed(folder, "album", model=SMALL_MODEL)
    files = [(folder / key).read_bytes() for key in space.keys]
    assert cosines(client.encode(files, "image", SMALL_MODEL), space.vectors).min() > 0.9999

    job = client.jobs(limit=1)[0]
    assert b"broken.png" in client.job_file(job, "failures.csv")
    assert client.wait(client.retry(job))["cached"] == 5
    with pytest.raises(ConflictError, match="already named"):
        client.embed(folder, "album", model=SMALL_MODEL)
    client.delete("album")
    with pytest.raises(NotFoundError):
        client.info("album")


def test_more_inputs_and_keys_than_fit_in_one_request_keep_their_order(client):
    keys = [WORDS.keys[row] for row in np.random.default_rng(0).integers(0, len(WORDS), 1500)]
    np.testing.assert_array_equal(client.vectors("words", keys), WORDS.take(keys))
    words = [key for key in keys if key.startswith("word")][:300]
    np.testing.assert_array_equal(client.encode(words, model="words"), WORDS.take(words))
    assert client.vectors("words", []).shape == (0, WORDS.dims)
    with pytest.raises(NotFoundError, match=r"photo\.jpg"):
        client.encode(["photo.jpg"], "image")


def test_a_space_can_be_searched_and_saved(client, tmp_path):
    assert client.find_keys("words", "onerror") == [ODD_KEY]
    assert [one.key for one in client.neighbors("words", ODD_KEY, 5)] == nearest(ODD_KEY, 5)
    (out := tmp_path / "out").mkdir()
    for name in ("words.parquet", "words.csv.gz"):
        copy = read_vectors(client.export("words", out / name))
        np.testing.assert_array_equal(copy.take(WORDS.keys), WORDS.vectors)
    with pytest.raises(NotFoundError, match='Did you mean "words"'):
        client.export("wrods", out / "words.parquet")
    assert len(read_vectors(out / "words.parquet")) == len(WORDS)
    assert len(list(out.iterdir())) == 2


def test_an_export_replaces_another_file_only_on_request(client, tmp_path):
    (mine := tmp_path / "mine.csv.gz").write_text("mine")
    with pytest.raises(ConflictError, match="exists"):
        client.export("words", mine)
    assert mine.read_text() == "mine"
    client.export("words", mine, replace=True)
    assert len(read_vectors(client.export("words", mine))) == len(WORDS)


def test_tables_and_lists_in_memory_give_what_they_give_locally(client, server):
    norms = read_norms(server.norms, {"first": ATTRIBUTES[:1], "rest": ATTRIBUTES[1:]})
    words = list(WORDS.keys[3:30])
    local = rsa(WORDS, norms.subset(words=words), bootstrap=0).results
    assert client.rsa("words", norms, words=words, bootstrap=0).results == local
    options = {"domains": norms.domains, "words": words, "bootstrap": 0}
    assert client.rsa("words", norms.to_pandas(), **options).results == local
    pairs = pd.DataFrame({"premise": ["A poodle sleeps."], "hypothesis": ["A dog sleeps."]})
    assert [answer.label for answer in client.entail_all(pairs)] == ["entailment"]
    with pytest.raises(InputError, match="not a DataFrame"):
        client.embed(pairs, "pairs")
    vectors = pd.DataFrame([[1.0, 0.5], [0.0, 2.0]], index=["a", "b"])
    with pytest.raises(InputError, match="`import_vectors` stores one"):
        client.rsa([vectors], norms)
    client.import_vectors(vectors, "from-pandas")
    assert client.space("from-pandas")["b"].tolist() == [0, 2]


def test_the_commands_reach_a_servers_spaces_and_jobs(
    server, denota, catalog, tmp_path, monkeypatch
):
    def remote(*arguments):
        return denota(*arguments, "--server", server.url, "--json").json

    monkeypatch.setenv("DENOTA_API_KEY", KEY)
    (tmp_path / "v.txt").write_text("a 1 0\nb 1 1\nc 0 1\n")
    assert remote("import", "v.txt", "--name", "sent")["count"] == 3
    assert (catalog.names(), server.catalog.load("sent").keys) == ([], ("a", "b", "c"))
    assert "sent" in [space["name"] for space in remote("spaces")["spaces"]]
    assert "keys: a, b, c\n" in denota("spaces", "show", "sent", "--server", server.url).stdout
    assert remote("neighbors", "sent", "a", "-k", 1)["neighbors"][0]["key"] == "b"
    remote("export", "sent", "back.npz")
    assert read_vectors(tmp_path / "back.npz")["b"].tolist() == [1, 1]
    assert remote("jobs", "show", remote("jobs")["jobs"][0]["id"])["kind"] == "import"
    remote("spaces", "delete", "sent")
    assert "sent" not in server.catalog.names()


def test_an_option_before_the_subcommand_holds_for_it(server, denota, catalog, monkeypatch):
    monkeypatch.setenv("DENOTA_API_KEY", KEY)
    for store in (catalog, server.catalog):
        store.save(WORDS, "twin")
    deleted = denota("spaces", "--server", server.url, "--json", "delete", "twin").json
    assert deleted == {"deleted": ["twin"]}
    assert catalog.names() == ["twin"]
    assert "twin" not in server.catalog.names()
    refused = denota("jobs", "--limit", "3", "resume", "1", code=2)
    assert "does not take --limit" in refused.stderr


def test_analyses_read_local_files_and_give_typed_results(client, server, tmp_path):
    rated = [row for row, key in enumerate(WORDS.keys) if key != "Dog"]
    ratings = np.array(list(RATINGS.values()))[rated]
    expected = spearmanr(pdist(UNIT[rated], "cosine"), pdist(ratings)).statistic
    table = client.rsa("words", str(server.norms), bootstrap=0).to_pandas()
    assert table.r.tolist() == pytest.approx([expected], abs=1e-4)

    assert client.map("words", server.norms, "mapped").results[0].attribute_r > 0.99
    profile = client.profile("mapped", "Dog").to_pandas()
    assert profile.value.tolist() == pytest.approx(RATINGS["Dog"], abs=0.05)

    pairs = (f"word0\tword{n}\t{UNIT[5] @ UNIT[5 + n]}\n" for n in range(1, 30))
    (tmp_path / "pairs.tsv").write_text("".join(pairs))
    assert client.similarity("words", tmp_path / "pairs.tsv").results[0].r == pytest.approx(1)


def test_refusals_are_the_projects_own_errors(server, monkeypatch):
    with Client(server.url) as keyless, pytest.raises(ForbiddenError, match="DENOTA_API_KEY"):
        keyless.spaces()
    monkeypatch.setenv("DENOTA_API_KEY", f"{READ_KEY}\n")
    with Client(server.url) as reader:
        assert reader.info("words").count == len(WORDS)
        assert READ_KEY not in repr(reader)
        with pytest.raises(ForbiddenError, match="role admin"):
            reader.delete("words")
        with pytest.raises(InputError, match="empty"):
            reader.info("")


def test_a_server_that_has_stopped_is_unavailable(serve):
    (gateway := serve()).kill()
    with Client(gateway.url) as client, pytest.raises(UnavailableError, match="Cannot reach"):
        client.follow("0123456789abcdef", timeout=0)


def test_a_space_turns_into_pandas_and_gensim_and_shows_its_keys_as_text(client):
    space = client.space("words")
    assert isinstance(space, Space)
    np.testing.assert_array_equal(space.to_pandas().loc[ODD_KEY], WORDS[ODD_KEY])
    assert [key for key, _ in space.to_gensim().most_similar("dog", topn=5)] == nearest("dog", 5)
    assert "&lt;img" in space._repr_html_()
    assert "<img" not in space._repr_html_()
