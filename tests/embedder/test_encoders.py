"""Each encoder against its own library's pipeline, and one contract for them all."""

import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import timm
import torch
import torchvision
import transformers
from PIL import Image
from safetensors.torch import save_file

from denota.core import Settings, Space
from denota.core.errors import InputError
from denota.core.hub import snapshot
from denota.core.jobs import Engine
from denota.embedder import embed, encode
from denota.embedder.encoders import registry, speech
from denota.embedder.encoders.batched import Batched
from denota.embedder.media.sounds import decode_sound
from tests.support.media import ALBUM, PHOTOS, SMALL_MODEL, album, cosines, tone
from tests.support.models import TINY, image_model, speech_model, tokenizer

FILES = [(PHOTOS / name).read_bytes() for name in ALBUM.values()]
IMAGES = [Image.open(io.BytesIO(file)).convert("RGB") for file in FILES]
TEXTS = ["a cat", "A much longer sentence, about a rocket that stands on its pad.", "007"]
SOUNDS = [tone(440), tone(900, seconds=2.5, rate=44_100, channels=2), tone(200, seconds=0.002)]
SENTENCES = "sentence-transformers/all-MiniLM-L6-v2"
SIGLIP = "google/siglip-base-patch16-224"


@pytest.fixture(autouse=True)
def no_gradients():
    with torch.no_grad():
        yield


def timm_pipeline(name):
    model = timm.create_model(name, pretrained=True).eval()
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    return model, torch.stack([transform(image) for image in IMAGES])


def pooled(model, pixels):
    return model.forward_head(model.forward_features(pixels), pre_logits=True)


def recipe_of(model, *layers, reduce="mean"):
    return registry.recipes(model, Engine([]).detached(), layers, reduce)["image"]


def test_the_default_model_matches_timm():
    model, pixels = timm_pipeline("hf-hub:timm/resnet50.a1_in1k")
    np.testing.assert_allclose(encode(FILES, "image"), pooled(model, pixels), atol=1e-3)
    assert registry.load(
        recipe_of("timm/resnet50.a1_in1k"), Engine([]).detached()
    ).runtime.startswith("onnx")


def test_several_layers_come_from_one_pass(tmp_path, catalog):
    model, pixels = timm_pipeline(f"hf-hub:{SMALL_MODEL}")
    stages = model.forward_intermediates(pixels, intermediates_only=True)
    expected = {
        "bn1": model.bn1(model.conv1(pixels)).mean((2, 3)),  # An in-place ReLU follows it.
        "layer2": stages[2].mean((2, 3)),
        "output": pooled(model, pixels),
    }
    embed(album(tmp_path / "photos"), "r", model=SMALL_MODEL, layers=list(expected))
    for layer, vectors in expected.items():
        np.testing.assert_allclose(catalog.load(f"r.{layer}").take(ALBUM), vectors, atol=1e-3)


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_the_batched_path_matches_timm_and_halves_a_batch_that_does_not_fit(device, settings):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("no CUDA device")
    encoder = Batched(
        recipe_of(SMALL_MODEL, "output", "layer4", reduce="flatten"), settings, device
    )

    sizes = []

    def small_memory(_module, inputs):
        sizes.append(len(inputs[0]))
        if len(inputs[0]) > 2:
            raise torch.OutOfMemoryError

    encoder._network.register_forward_pre_hook(small_memory)
    output, layer4 = zip(*encoder.finish([encoder.prepare(f, None) for f in FILES]), strict=True)
    model, pixels = timm_pipeline(f"hf-hub:{SMALL_MODEL}")
    assert cosines(output, pooled(model, pixels)).min() > 0.9999
    assert cosines(layer4, model.forward_features(pixels).flatten(1)).min() > 0.9999
    assert sizes == [5, 2, 3, 1, 2]
    encoder.finish([encoder.prepare(f, None) for f in FILES])
    assert sizes[5:] == [2, 1, 2]


def test_callers_at_once_each_get_their_own_images_vectors(tmp_path, settings):
    encoder = Batched(recipe_of(str(image_model(tmp_path / "model")), "layer2"), settings, "cpu")
    pixels = [encoder.prepare(file, None) for file in FILES]
    alone = [encoder.finish([one])[0][0] for one in pixels]
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(lambda one: encoder.finish([one])[0][0], pixels * 12))
    np.testing.assert_allclose(together, alone * 12, atol=1e-5)
    assert len(np.unique(np.round(alone, 3), axis=0)) == len(FILES)


def test_all_layers_are_the_blocks_in_their_order(tmp_path, catalog):
    model = timm.create_model("test_vit").eval()
    folder = image_model(tmp_path / "model", model)
    embed(album(tmp_path / "photos"), "v", model=folder, layers=["all"], reduce="first")
    records = sorted((info.record for info in catalog.infos()), key=lambda one: one["depth"])
    blocks = [(f"blocks.{n}", "first") for n in range(len(model.blocks))]
    assert [(one["layer"], one["reduce"]) for one in records] == [*blocks, ("output", None)]
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    tokens = model._pos_embed(model.patch_embed(torch.stack(list(map(transform, IMAGES)))))
    expected = model.blocks[:2](tokens)[:, 0]
    np.testing.assert_allclose(catalog.load("v.blocks.1").take(ALBUM), expected, atol=1e-4)


def test_an_untrained_image_network_is_the_librarys_own_start(tmp_path):
    torch.manual_seed(7)
    fresh = image_model(tmp_path / "fresh", timm.create_model("test_vit"))
    trained = image_model(tmp_path / "trained", "test_vit")
    ours = encode(FILES, "image", trained, untrained=True, seed=7)
    np.testing.assert_allclose(ours, encode(FILES, "image", fresh), atol=1e-5)


def test_a_users_module_runs_with_its_transform_and_is_left_as_it_was(tmp_path, catalog):
    nn, transforms = torch.nn, torchvision.transforms
    parts = [nn.Conv2d(3, 4, 3), nn.BatchNorm2d(4), nn.Dropout(), nn.AdaptiveAvgPool2d(2)]
    module = nn.Sequential(*parts, nn.Flatten(), nn.Linear(16, 3))
    transform = transforms.Compose([transforms.Resize(20), transforms.ToTensor()])
    options = {"model": module, "transform": transform}
    photos = album(tmp_path / "photos")
    embed(photos, "own", layers=["all"], **options)
    assert module.training
    assert not any(part._forward_hooks for part in module.modules())
    assert catalog.names() == ["own.0", "own.1", "own.3", "own.5", "own.output"]
    tensors = [transform(image)[None] for image in IMAGES]
    outputs = torch.cat([module.eval()(one) for one in tensors])
    normed = torch.cat([module[:2](one).mean((2, 3)) for one in tensors])
    np.testing.assert_allclose(catalog.load("own.output").take(ALBUM), outputs, atol=1e-5)
    np.testing.assert_allclose(catalog.load("own.1").take(ALBUM), normed, atol=1e-5)
    np.testing.assert_allclose(encode(IMAGES, **options), outputs, atol=1e-5)

    blurred = embed(photos, "b", model=module, transform=lambda image: transform(image) / 2)
    assert not np.allclose(blurred.take(ALBUM), outputs, atol=1e-3)
    with pytest.raises(InputError, match="transform"):
        encode(IMAGES, model=module)


def test_squeezenets_output_comes_before_its_classifier(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCH_HOME", str(tmp_path))
    weights = torchvision.models.SqueezeNet1_1_Weights.DEFAULT
    model = torchvision.models.squeezenet1_1().eval()
    (folder := tmp_path / "hub/checkpoints").mkdir(parents=True)
    torch.save(model.state_dict(), folder / weights.url.rpartition("/")[2])
    expected = model.features(weights.transforms()(IMAGES[0])[None]).mean((2, 3))
    ours = encode(FILES[:1], "image", "torchvision/squeezenet1_1")
    np.testing.assert_allclose(ours, expected, atol=1e-3)


def test_a_clip_folder_as_transformers_saves_it(tmp_path):
    words = tokenizer(length=24)
    text = TINY | {"vocab_size": len(words), "max_position_embeddings": 24, "eos_token_id": 3}
    vision = TINY | {"image_size": 32, "patch_size": 8}
    config = transformers.CLIPConfig(text_config=text, vision_config=vision, projection_dim=16)
    (model := transformers.CLIPModel(config).eval()).save_pretrained(tmp_path / "clip")
    pictures = transformers.CLIPImageProcessor(size={"shortest_edge": 32}, crop_size=32)
    (processor := transformers.CLIPProcessor(pictures, words)).save_pretrained(tmp_path / "clip")
    assert not (tmp_path / "clip/preprocessor_config.json").exists()
    inputs = processor(
        text=TEXTS, images=IMAGES, padding=True, truncation=True, return_tensors="pt"
    )
    expected = model(inputs.input_ids, inputs.pixel_values, inputs.attention_mask)
    assert cosines(encode(IMAGES, model=tmp_path / "clip"), expected.image_embeds).min() > 0.9999
    assert cosines(encode(TEXTS, model=tmp_path / "clip"), expected.text_embeds).min() > 0.9999


def test_an_unknown_layer_is_named_with_a_suggestion():
    with pytest.raises(InputError, match=r'no layer "layr4"\. Did you mean "layer4"'):
        encode(FILES[:1], "image", SMALL_MODEL, layer="layr4")


def test_the_vgg_preset_is_the_second_4096_d_layer(tmp_path, monkeypatch):
    """With seeded weights, in a folder that stands where the hub's copy would."""
    torch.manual_seed(0)
    model = timm.create_model(registry.PRESETS["vgg19-fc7"].removeprefix("timm/")).eval()
    image_model(tmp_path / registry.PRESETS["vgg19-fc7"], model)
    monkeypatch.chdir(tmp_path)
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    head = model.pre_logits
    fc7 = head.fc2(head.fc1(model.features(transform(IMAGES[0])[None])).relu()).relu().flatten(1)
    ours = encode(FILES[:1], "image", "vgg19-fc7")
    assert ours.shape == (1, 4096)
    assert cosines(ours, fc7).min() > 0.9999


def test_a_local_models_new_weights_give_new_vectors(tmp_path):
    found = []
    for seed in (0, 1):
        torch.manual_seed(seed)
        model = timm.create_model("test_resnet").eval()
        if seed:
            save_file(model.state_dict(), tmp_path / "model/model.safetensors")
        else:
            image_model(tmp_path / "model", model)
        found.append(embed(PHOTOS / "rocket.jpg", f"s{seed}", model=str(tmp_path / "model")))
    assert not np.allclose(found[0].vectors, found[1].vectors)


def test_torchvision_models_match_their_own_transforms(tmp_path, monkeypatch):
    """With seeded weights, put where torchvision keeps its downloads."""
    monkeypatch.setenv("TORCH_HOME", str(tmp_path))
    torch.manual_seed(0)
    model, weights = (
        torchvision.models.resnet18().eval(),
        torchvision.models.ResNet18_Weights.DEFAULT,
    )
    (folder := tmp_path / "hub/checkpoints").mkdir(parents=True)
    torch.save(model.state_dict(), folder / weights.url.rpartition("/")[2])
    model.fc = torch.nn.Identity()
    expected = model(torch.stack([weights.transforms()(image) for image in IMAGES]))
    np.testing.assert_allclose(encode(FILES, "image", "torchvision/resnet18"), expected, atol=1e-3)


def test_dinov2_matches_transformers(settings):
    folder = snapshot("facebook/dinov2-small", settings).folder
    inputs = transformers.AutoImageProcessor.from_pretrained(folder)(IMAGES, return_tensors="pt")
    expected = transformers.AutoModel.from_pretrained(folder)(**inputs).pooler_output
    assert cosines(encode(FILES, "image", "facebook/dinov2-small"), expected).min() > 0.9999


def test_siglip_matches_transformers_for_images_and_text(settings):
    folder = snapshot(SIGLIP, settings).folder
    processor = transformers.AutoProcessor.from_pretrained(folder)
    inputs = processor(text=TEXTS, images=IMAGES[2:3], padding="max_length", return_tensors="pt")
    expected = transformers.AutoModel.from_pretrained(folder)(**inputs)
    assert cosines(encode(FILES[2:3], "image", SIGLIP), expected.image_embeds).min() > 0.9999
    assert cosines(encode(TEXTS, "text", SIGLIP), expected.text_embeds).min() > 0.9999


def test_sentences_match_sentence_transformers(settings):
    from sentence_transformers import SentenceTransformer

    expected = SentenceTransformer(str(snapshot(SENTENCES, settings).folder)).encode(TEXTS)
    np.testing.assert_allclose(encode(TEXTS), expected, atol=1e-5)


def test_whisper_averages_the_heard_frames_alone(settings):
    folder = snapshot("openai/whisper-tiny", settings).folder
    extract = transformers.AutoFeatureExtractor.from_pretrained(folder)
    inputs = extract(decode_sound(SOUNDS[0], 16_000, 9), sampling_rate=16_000, return_tensors="pt")
    states = transformers.AutoModel.from_pretrained(folder).encoder(inputs.input_features)
    expected = states.last_hidden_state[:, :50].mean(1)
    np.testing.assert_allclose(
        encode(SOUNDS[:1], "sound", "openai/whisper-tiny"), expected, atol=1e-4
    )


@pytest.mark.parametrize("how", ["mean", "max", "last"])
def test_a_long_clips_windows_count_frame_by_frame(how, tmp_path, monkeypatch):
    monkeypatch.setattr(speech, "WINDOW_SECONDS", 1)
    folder = speech_model(tmp_path / "model", conv_dim=[16] * 7, **TINY)
    extract = transformers.AutoFeatureExtractor.from_pretrained(folder)
    model = transformers.AutoModel.from_pretrained(folder)
    windows = np.array_split(decode_sound(SOUNDS[1], 16_000, 9), 3)
    inputs = [extract(one, sampling_rate=16_000, return_tensors="pt") for one in windows]
    states = torch.cat(
        [model(**one, output_hidden_states=True).hidden_states[1][0] for one in inputs]
    )
    expected = {"mean": states.mean(0), "max": states.amax(0), "last": states[-1]}[how]
    ours = encode(SOUNDS[1], "sound", folder, layer="layers.0", reduce=how)
    np.testing.assert_allclose(ours[0], expected, atol=1e-4)


@pytest.mark.parametrize(
    ("model", "medium", "inputs"),
    [
        (SMALL_MODEL, "image", FILES[:3]),
        ("openai/whisper-tiny", "sound", SOUNDS),
        ("facebook/wav2vec2-base-960h", "sound", SOUNDS),
        (SENTENCES, "text", TEXTS),
        ("words", "text", TEXTS),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_vectors_do_not_depend_on_batch_or_order(catalog, model, medium, inputs):
    catalog.save(Space("words", TEXTS, np.eye(3)))
    together = encode(inputs, medium, model)
    np.testing.assert_allclose(encode(inputs[::-1], medium, model)[::-1], together, atol=1e-5)
    np.testing.assert_allclose(encode(inputs[:1], medium, model), together[:1], atol=1e-5)
    assert len(np.unique(together, axis=0)) == len(inputs)


def test_a_vector_that_is_not_finite_is_refused(tmp_path):
    model = timm.create_model("test_resnet").eval()
    model.layer4[0].bn2.bias.fill_(float("inf"))
    image_model(tmp_path / "model", model)
    with pytest.raises(InputError, match="not finite"):
        encode(FILES[:1], "image", str(tmp_path / "model"))


def test_asking_for_a_missing_gpu_is_an_error(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(InputError, match="finds no GPU"):
        encode(FILES[:1], "image", SMALL_MODEL, settings=Settings(device="cuda"))
