"""Model folders with seeded weights and a made-up vocabulary, for use without a hub."""

import json
import string

import torch

WORDS = ["a", "the", "cat", "dog", "sat", "on", "mat", "bank", "river", "money", "query", "is"]
TINY = {
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
}


def tokenizer(words=WORDS, length=64):
    """WordPiece, with `words` whole and anything else spelt out letter by letter."""
    import tokenizers
    import transformers

    specials = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"]
    letters = [*string.ascii_lowercase, *(f"##{c}" for c in string.ascii_lowercase), *".,:"]
    vocabulary = {token: n for n, token in enumerate(dict.fromkeys([*specials, *letters, *words]))}
    made = tokenizers.Tokenizer(tokenizers.models.WordPiece(vocabulary, unk_token="[UNK]"))
    made.normalizer = tokenizers.normalizers.BertNormalizer()
    made.pre_tokenizer = tokenizers.pre_tokenizers.BertPreTokenizer()
    made.post_processor = tokenizers.processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    names = dict(zip(["pad_token", "unk_token", "cls_token", "sep_token"], specials, strict=True))
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=made, model_max_length=length, **names
    )


def language_model(folder, kind="bert", words=WORDS, length=64, head="AutoModel", **sizes):
    import transformers

    torch.manual_seed(0)
    (made := tokenizer(words, length)).save_pretrained(folder)
    config = transformers.AutoConfig.for_model(
        kind, **{"vocab_size": len(made), "pad_token_id": 0} | (sizes or TINY)
    )
    getattr(transformers, head).from_config(config).save_pretrained(folder)
    return folder


def sentence_model(folder, pooling="mean", include_prompt=True, prompts=None, **options):
    """A BERT with pooling and normalising after it. The first of `prompts` is the default."""
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(str(language_model(folder, **options)), device="cpu")
    model.save(str(folder), create_model_card=False)
    modules = json.loads((folder / "modules.json").read_text())
    normalise = modules[1] | {"idx": 2, "name": "2", "path": "2_Normalize"}
    normalise["type"] = "sentence_transformers.models.Normalize"
    (folder / "modules.json").write_text(json.dumps([*modules, normalise]))
    _update(folder / "1_Pooling/config.json", pooling_mode=pooling, include_prompt=include_prompt)
    if prompts:
        settings = folder / "config_sentence_transformers.json"
        _update(settings, prompts=prompts, default_prompt_name=next(iter(prompts)))
    return folder


def _update(path, **fields):
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


def speech_model(folder, kind="wav2vec2", **sizes):
    import transformers

    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, **sizes)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    name = "WhisperFeatureExtractor" if kind == "whisper" else "Wav2Vec2FeatureExtractor"
    getattr(transformers, name)().save_pretrained(folder)
    return folder


def image_model(folder, name="test_resnet", **sizes):
    """A timm network. `name` may also be the network itself, made with `sizes`."""
    import timm
    from safetensors.torch import save_file

    torch.manual_seed(0)
    # timm starts each residual branch at zero, which would leave most of a ResNet untested.
    options = {"zero_init_last": False} if isinstance(name, str) and "resnet" in name else {}
    model = timm.create_model(name, **options).eval() if isinstance(name, str) else name
    folder.mkdir(parents=True)
    config = {"architecture": model.pretrained_cfg["architecture"], "num_classes": 1000}
    config["model_args"] = sizes
    (folder / "config.json").write_text(
        json.dumps(config | {"pretrained_cfg": model.pretrained_cfg})
    )
    save_file(model.state_dict(), folder / "model.safetensors")
    return folder
