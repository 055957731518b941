"""Choosing the CPU or a GPU, proving that the GPU works, and noticing when it stops."""

import logging
import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from denota.core.errors import DenotaError, InputError
from denota.core.settings import Settings

log = logging.getLogger("denota.embedder")

Device = Literal["cpu", "cuda"]
EXIT_STATUS = 70
PROOF_TOLERANCE = 0.01
"""Of the vector's length. Half precision stays under a fifth of this."""

_serving = threading.Event()
_seeding = threading.Lock()


class DeviceError(DenotaError):
    """The GPU is full, gives wrong results, or has failed."""


def choose_device(settings: Settings) -> Device:
    """Where there is no NVIDIA driver, this answers without importing torch."""
    driver = settings.device == "cuda" or (
        settings.device == "auto"
        and (Path("/dev/nvidiactl").exists() or shutil.which("nvidia-smi"))
    )
    if not driver:
        return "cpu"
    import torch

    if torch.cuda.is_available():
        return "cuda"
    if settings.device == "cuda":
        raise InputError("DENOTA_DEVICE is cuda, but PyTorch finds no GPU.")
    return "cpu"


def quiet_transformers() -> None:
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Draw a network's first weights from a seed, and leave the caller's random state alone."""
    import torch

    with _seeding, torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        yield


@contextmanager
def watching(device: str) -> Iterator[None]:
    """Turn a GPU's failures into clear errors.

    After a fatal CUDA error every later call in the process fails too. So a worker or server
    exits, to be replaced by one that proves the device again.
    """
    import torch

    try:
        yield
    except torch.OutOfMemoryError:
        raise DeviceError(
            "The GPU's memory is too small for this model and one input. "
            "Free some, use a smaller model, or set DENOTA_DEVICE=cpu."
        ) from None
    except RuntimeError as error:
        if "CUDA error" not in str(error) and (device != "cuda" or _responds()):
            raise
        cause = str(error).partition("\n")[0]
        if _serving.is_set():
            log.critical("The GPU failed, so this process ends: %s", cause)
            os._exit(EXIT_STATUS)
        raise DeviceError(f"The GPU failed ({cause}). Start Python or the command anew.") from None


def _responds() -> bool:
    import torch

    with suppress(RuntimeError):
        torch.cuda.synchronize()
        return True
    return False


def prove_device(settings: Settings) -> None:
    """Raise `DeviceError` unless the GPU, if one is used, gives the CPU's result."""
    if choose_device(settings) == "cuda":
        import torch

        with watching("cuda"):
            expected = _built_in_result("cpu", half=False)
            for half in (False, True):
                error = (_built_in_result("cuda", half) - expected).norm() / expected.norm()
                if not error <= PROOF_TOLERANCE:
                    raise DeviceError(f"The GPU's result is {error:.1%} off the CPU's.")
        log.info("%s agrees with the CPU", torch.cuda.get_device_name())


def serve_on_device(settings: Settings) -> None:
    """For a worker or server: prove the device. From then on, its failure ends the process."""
    prove_device(settings)
    _serving.set()


def _built_in_result(device: str, half: bool) -> Any:
    """A convolution, attention and matrix products: the kernels that every encoder needs."""
    import torch

    with seeded(0):
        patches = torch.nn.Conv2d(3, 64, 8, stride=4)
        attention = torch.nn.TransformerEncoderLayer(64, 4, 256, batch_first=True).eval()
        pixels = torch.randn(4, 3, 64, 64)
    with torch.no_grad(), torch.autocast(device, torch.float16, enabled=half):
        tokens = patches.to(device)(pixels.to(device)).flatten(2).transpose(1, 2)
        return attention.to(device)(tokens).float().cpu()
