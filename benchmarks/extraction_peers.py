"""The loops that a researcher would write without Denota. Each runs as a process of its own."""

import itertools
import os
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

MODEL = "hf-hub:timm/resnet50.a1_in1k"
CORES = len(os.sched_getaffinity(0))


def _timm(folder: str) -> tuple[Any, Any]:
    import timm
    from torchvision.datasets import ImageFolder

    model = timm.create_model(MODEL, pretrained=True, num_classes=0).eval()
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    return model, ImageFolder(folder, transform)


def dataloader(folder: str, out: str) -> None:
    """The usual loop: a DataLoader at batch 32, on the GPU if there is one."""
    import torch

    model, photos = _timm(folder)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model.to(device)
    loader = torch.utils.data.DataLoader(photos, batch_size=32, num_workers=CORES)
    with torch.no_grad():
        np.save(out, torch.cat([model(batch.to(device)).cpu() for batch, _ in loader]).numpy())


def _eager(model: Any, photos: Any, count: int, batch: int, streams: int) -> Any:
    import torch

    def run(start: int) -> Any:
        torch.set_num_threads(CORES // streams)
        pixels = torch.stack([photos[i][0] for i in range(start, min(count, start + batch))])
        with torch.inference_mode():
            return model(pixels.contiguous(memory_format=torch.channels_last))

    with ThreadPoolExecutor(streams) as pool:
        return torch.cat(list(pool.map(run, range(0, count, batch)))).numpy()


def tune(folder: str, out: str) -> None:
    """Find the fastest batch size and threading for channels-last eager PyTorch."""
    import torch

    model, photos = _timm(folder)
    model.to(memory_format=torch.channels_last)
    seconds = {}
    for setting in itertools.product((1, 2, 4, 8), {1, CORES}):
        _eager(model, photos, 8, *setting)
        started = time.perf_counter()
        _eager(model, photos, 32, *setting)
        seconds[setting] = time.perf_counter() - started
    Path(out).write_text(" ".join(map(str, min(seconds, key=seconds.__getitem__))))


def eager(folder: str, out: str, batch: str, streams: str) -> None:
    import torch

    model, photos = _timm(folder)
    model.to(memory_format=torch.channels_last)
    np.save(out, _eager(model, photos, len(photos), int(batch), int(streams)))


def bare_rate(graph: Path, images: int) -> float:
    """Images a second through ONNX Runtime alone, with the better of two ways to use the cores."""
    from denota.embedder.encoders.sessions import open_session

    feed = {"pixels": np.random.default_rng(0).integers(256, size=(1, 224, 224, 3), dtype=np.uint8)}
    rates = []
    for streams in {1, CORES}:
        session = open_session(graph, threads=CORES // streams)
        session.run(None, feed)
        started = time.perf_counter()
        with ThreadPoolExecutor(streams) as pool:
            list(pool.map(session.run, [None] * images, [feed] * images))
        rates.append(images / (time.perf_counter() - started))
    return max(rates)


def sentences(file: str, out: str) -> None:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    np.save(out, model.encode(Path(file).read_text().splitlines()))


def audio_words(folder: str, out: str) -> None:
    import librosa
    from sklearn.cluster import MiniBatchKMeans

    files: Sequence[Path] = sorted(Path(folder).glob("*/*"))
    frames = [librosa.feature.mfcc(y=librosa.load(file)[0]).T for file in files]
    kmeans = MiniBatchKMeans(300, random_state=0).fit(np.concatenate(frames))
    np.save(out, [np.bincount(kmeans.predict(f), minlength=300) / len(f) for f in frames])


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
