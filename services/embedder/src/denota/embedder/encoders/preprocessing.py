"""Each library's preprocessing, read from the files that travel with the weights."""

import math
from typing import Any

from PIL import Image

from denota.core.errors import InputError, suggest
from denota.core.hub import Snapshot
from denota.core.store import Json
from denota.embedder.media.images import Preprocessing

MFCC = {"rate": 22_050, "n_fft": 2048, "hop_length": 512, "n_mels": 128, "n_mfcc": 20}
"""librosa's defaults."""

_IMAGENET = {"mean": (0.485, 0.456, 0.406), "std": (0.229, 0.224, 0.225)}


def _checked(**fields: Any) -> Json:
    return Preprocessing(**fields).model_dump(mode="json")


def of_timm(model: Snapshot) -> Json:
    config = model.config()
    config = _IMAGENET | config.get("pretrained_cfg", config)
    channels, height, width = config.get("input_size", (3, 224, 224))
    if channels != 3:
        raise InputError(f"This model takes {channels} channels; Denota feeds models RGB.")
    mode, share = config.get("crop_mode", "center"), config.get("crop_pct") or 0.875
    scaled = math.floor(height / share), math.floor(width / share)
    return _checked(
        resize=scaled if mode == "squash" else max(scaled),
        fit="longer" if mode == "border" else "shorter",
        crop=(height, width),
        interpolation=config.get("interpolation", "bicubic"),
        mean=config["mean"],
        std=config["std"],
    )


def of_transformers(model: Snapshot) -> Json:
    # Since version 5, a processor for both images and text keeps its parts' settings in one file.
    config = model.config("processor_config.json").get("image_processor")
    config = config or model.config("preprocessor_config.json")
    if "size" not in config:
        raise InputError(
            f"{model.folder} does not say how to resize images. Save the model's processor there."
        )
    crops = config.get("do_center_crop", False)
    size = config["size"]
    if isinstance(size, int):
        resize = size if crops else (size, size)
    else:
        resize = size.get("shortest_edge") or (size["height"], size["width"])
    crop = config["crop_size"] if crops else resize
    if not isinstance(crop, tuple):
        crop = (crop, crop) if isinstance(crop, int) else (crop["height"], crop["width"])
    return _checked(
        resize=resize,
        crop=crop,
        offset="floor",
        interpolation=Image.Resampling(config.get("resample", 2)).name.lower(),
        mean=config.get("image_mean", (0.5, 0.5, 0.5)),
        std=config.get("image_std", (0.5, 0.5, 0.5)),
    )


def torchvision_weights(model: str) -> tuple[str, Any]:
    """The architecture and weights that `torchvision/NAME` or `torchvision/NAME.WEIGHTS` means."""
    from torchvision import models

    name, _, version = model.removeprefix("torchvision/").partition(".")
    if name not in (known := models.list_models(module=models)):
        raise InputError(f'torchvision has no model "{name}".{suggest(name, known)}')
    versions = models.get_model_weights(name).__members__
    if (version := version.upper() or "DEFAULT") not in versions:
        raise InputError(f"torchvision's {name} has the weights {', '.join(versions)}.")
    return name, versions[version]


def of_torchvision(model: str) -> tuple[str, Json]:
    """The weights' file name, which holds their hash, and the preprocessing."""
    _, weights = torchvision_weights(model)
    transform = weights.transforms()
    return weights.url.rpartition("/")[2], _checked(
        resize=transform.resize_size[0],
        crop=(transform.crop_size[0], transform.crop_size[0]),
        interpolation=transform.interpolation.value,
        mean=transform.mean,
        std=transform.std,
    )
