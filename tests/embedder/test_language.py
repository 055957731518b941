"""Language models' layers against transformers, for texts and for words in their sentences."""

import numpy as np
import pytest
import torch
import transformers
from sentence_transformers import SentenceTransformer

from denota.core import Space, read_table
from denota.core.errors import ConflictError, InputError
from denota.core.hub import snapshot
from denota.embedder import embed, encode
from denota.embedder.encoders.tokens import in_batches
from tests.support.media import cosines
from tests.support.models import TINY, language_model, sentence_model

TEXTS = ["cat", "aardvark", "The cat sat on the river bank.", "a dog", "money is money"]
GPT = "distilbert/distilgpt2"


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return str(language_model(tmp_path_factory.mktemp("bert")))


def reference(folder):
    """Functions from one text to transformers' (layers, tokens, dims), and to its tokens' count."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModel.from_pretrained(folder).eval()
    model = model.encoder if model.config.is_encoder_decoder else model

    @torch.no_grad()
    def states(text):
        ids = torch.tensor([tokenizer(text)["input_ids"]])
        return torch.cat(model(input_ids=ids, output_hidden_states=True).hidden_states).numpy()

    return states, lambda text: len(tokenizer.tokenize(text))


def listed(tmp_path, texts=TEXTS):
    (tmp_path / "texts.txt").write_text("\n".join(texts) + "\n")
    return tmp_path / "texts.txt"


@pytest.mark.parametrize("kind", ["bert", "roberta", "llama", "t5"])
def test_every_layer_is_the_mean_of_a_texts_own_tokens(kind, tmp_path, catalog):
    sizes = {"d_model": 32, "d_ff": 64, "num_layers": 2, "num_heads": 2} if kind == "t5" else TINY
    folder = language_model(tmp_path / kind, kind, **sizes)
    embed(listed(tmp_path), "m", model=folder, layers=["all"])
    assert catalog.names() == ["m.hidden.0", "m.hidden.1", "m.hidden.2"]
    states, _ = reference(folder)
    expected = np.stack([states(text)[:, 1:-1].mean(1) for text in TEXTS], axis=1)
    for depth, layer in enumerate(expected):
        space = catalog.load(f"m.hidden.{depth}")
        np.testing.assert_allclose(space.take(TEXTS), layer, atol=1e-4)
        assert (space.record["depth"], space.record["runtimes"]) == (
            depth,
            ["onnxruntime cpu float32"],
        )


def test_gpt_gives_each_concept_the_mean_of_its_words_in_their_sentences(
    data, tmp_path, denota, catalog, settings
):
    lines = (data / "brain/pereira_sentences.tsv").read_text().splitlines()
    (table := tmp_path / "some.tsv").write_text("\n".join(lines[:1] + lines[1:][::37]) + "\n")
    (tmp_path / "some.tsv").write_text(table.read_text() + "\n".join(lines[2:7]) + "\n")
    options = ["--layer", "all", "--in-context", "--by", "concept", "--name", "gpt"]
    denota("embed", table, "--model", GPT, *options)

    states, count = reference(snapshot(GPT, settings).folder)
    expected, lengths = {}, set()
    for row in read_table(table):
        sentence, start, end = row["sentence"], int(row["start"]), int(row["end"])
        first, stop = count(sentence[:start].rstrip()), count(sentence[:end])
        expected.setdefault(row["concept"], []).append(states(sentence)[:, first:stop].mean(1))
        lengths.add(stop - first)
    assert {1, 2} <= lengths
    means = np.stack([np.mean(found, axis=0) for found in expected.values()], axis=1)
    for depth, layer in enumerate(means):
        assert cosines(catalog.load(f"gpt.hidden.{depth}").take(expected), layer).min() > 0.99999
    assert len(catalog.names()) == 7


def test_two_words_of_one_sentence_differ_and_a_word_that_is_cut_off_fails(bert, tmp_path):
    sentence, long = "The aardvark sat on the bank.", "a " * 70 + "cat"
    rows = [f"aardvark\t{sentence}", f"bank\t{sentence}", f"cat\t{long}"]
    (tmp_path / "m.tsv").write_text("word\tsentence\n" + "\n".join(rows))
    states = reference(bert)[0]("query: " + sentence)[-1]
    for name in ("computed", "from-the-cache"):
        with pytest.warns(UserWarning, match="the word lies past the 64 tokens"):
            space = embed(tmp_path / "m.tsv", name, model=bert, in_context=True, prompt="query: ")
        np.testing.assert_allclose(space.vectors, [states[4:12].mean(0), states[-3]], atol=1e-5)
    assert (space.record["in_context"], space.record["prompt"]) == (True, "query: ")


def test_words_beside_sentences_are_not_embedded_bare_in_silence(bert, tmp_path):
    (tmp_path / "m.csv").write_text("word,sentence\nbank,the river bank\n")
    with pytest.warns(UserWarning, match="--in-context"):
        embed(tmp_path / "m.csv", "s", model=bert)


@pytest.mark.parametrize("how", ["mean", "max", "first", "last"])
def test_reduce_is_applied_to_berts_output_and_layers(how, bert, tmp_path, catalog):
    embed(listed(tmp_path), "m", model=bert, layers=["output", "hidden.1"], reduce=how)
    states = reference(bert)[0](TEXTS[2])
    whole, own = states[2], states[1, 1:-1]
    expected = {
        "mean": (whole.mean(0), own.mean(0)),
        "max": (whole.max(0), own.max(0)),
        "first": (whole[0], states[1, 0]),
        "last": (whole[-1], own[-1]),
    }
    for name, vector in zip(("m.output", "m.hidden.1"), expected[how], strict=True):
        np.testing.assert_allclose(catalog.load(name)[TEXTS[2]], vector, atol=1e-5)
        assert catalog.info(name).record["reduce"] == how


@pytest.mark.parametrize(("pooling", "include_prompt"), [("cls", True), ("mean", False)])
def test_prompts_and_pooling_are_the_sentence_models_own(pooling, include_prompt, tmp_path):
    prompts = {"query": "query: ", "document": "the mat: "}
    folder = sentence_model(tmp_path / "model", pooling, include_prompt, prompts)
    library = SentenceTransformer(str(folder))
    for ours, theirs in [(None, "query: "), ("document", "the mat: "), ("a ", "a "), ("", "")]:
        space = embed(listed(tmp_path), "s", model=folder, prompt=ours, replace=True)
        expected = library.encode(TEXTS, prompt=theirs)
        np.testing.assert_allclose(space.take(TEXTS), expected, atol=2e-6)
        assert (space.record["prompt"], space.record["reduce"]) == (theirs, None)
    assert space.record["runtimes"][0].startswith("onnx" if include_prompt else "torch")
    with pytest.raises(InputError, match="one vector already"):
        encode(TEXTS, model=folder, reduce="max")


def test_an_untrained_copy_follows_its_seed_alone(bert, tmp_path):
    def made(**options):
        return embed(listed(tmp_path), "s", model=bert, replace=True, **options)

    before = torch.get_rng_state()
    trained, first, other = made(), made(untrained=True, seed=1), made(untrained=True, seed=2)
    assert torch.equal(before, torch.get_rng_state())
    torch.manual_seed(1)
    fresh = transformers.AutoModel.from_config(transformers.AutoConfig.from_pretrained(bert))
    fresh.save_pretrained(folder := language_model(tmp_path / "fresh"))
    np.testing.assert_allclose(first.take(TEXTS), encode(TEXTS, model=folder), atol=1e-5)
    assert cosines(first.vectors, trained.vectors).max() < 0.9
    assert cosines(first.vectors, other.vectors).max() < 0.9
    assert (first.record["untrained"], first.record["seed"]) == (True, 1)
    assert trained.record["untrained"] is False


def test_a_models_folder_is_not_shadowed_by_a_space(tmp_path, catalog, monkeypatch):
    monkeypatch.chdir(tmp_path)
    language_model(tmp_path / "bert")
    catalog.save(Space("bert", TEXTS, np.eye(5)))
    with pytest.warns(UserWarning, match="not the space of that name"):
        assert embed(listed(tmp_path), "s", model="bert").dims == 32


def test_a_taken_name_stops_all_layers_before_any_is_stored(bert, tmp_path, catalog):
    catalog.save(Space("m.hidden.2", "a", [[1.0]]))
    with pytest.raises(ConflictError, match=r"m\.hidden\.2"):
        embed(listed(tmp_path), "m", model=bert, layers=["all"])
    assert catalog.names() == ["m.hidden.2"]


def test_what_a_model_cannot_do_is_refused(bert, tmp_path, catalog):
    catalog.save(Space("words", TEXTS, np.eye(5)))
    for model, options, message in [
        ("words", {"prompt": "a"}, "Only a language model"),
        ("words", {"untrained": True}, "not a network"),
        (bert, {"reduce": "flatten"}, "differ in length"),
        (bert, {"layer": "hidden.3"}, 'no layer "hidden.3"'),
        ("cross-encoder/nli-deberta-v3-base", {}, "scores pairs"),
    ]:
        with pytest.raises(InputError, match=message):
            encode(TEXTS, model=model, **options)


def test_a_folder_that_lacks_weights_or_a_tokenizer_is_refused(tmp_path):
    config = (folder := language_model(tmp_path / "a")) / "config.json"
    config.write_text(
        config.read_text().replace('"num_hidden_layers": 2', '"num_hidden_layers": 3')
    )
    with pytest.raises(InputError, match=r"lack the weights encoder\.layer\.2"):
        encode(TEXTS, model=folder)
    for file in (folder := language_model(tmp_path / "b")).glob("tokenizer*"):
        file.unlink()
    with pytest.raises(InputError, match="tokenizer"):
        encode(TEXTS, model=folder)


@pytest.mark.parametrize("pad", [False, True])
def test_batches_hold_every_text_once_within_the_budget(pad):
    lengths = np.random.default_rng(0).integers(1, 60, 500)
    batches = list(in_batches(lengths.tolist(), 400, pad))
    assert sorted(row for batch in batches for row in batch) == list(range(500))
    for batch in batches:
        longest = lengths[batch].max()
        assert longest * len(batch) <= 400
        assert lengths[batch].min() > longest / 2 if pad else lengths[batch].min() == longest
