"""What a GPU's troubles lead to. The paths that a GPU takes also run here on the CPU."""

import subprocess
import sys

import numpy as np
import pytest
import torch

from denota.core import Settings
from denota.embedder import encode, prove_device
from denota.embedder.encoders import devices, tuned
from denota.embedder.encoders.devices import EXIT_STATUS, DeviceError
from denota.embedder.encoders.eager import Eager
from tests.support.media import tone
from tests.support.models import TINY, language_model, speech_model

needs_a_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA device")
DEVICES = ["cpu", pytest.param("cuda", marks=[pytest.mark.gpu, needs_a_gpu])]


class Calls(torch.nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, rows):
        return (self.function(rows),)


@pytest.mark.parametrize("medium", ["text", "sound"])
def test_text_and_speech_halve_a_batch_that_does_not_fit(medium, tmp_path, monkeypatch):
    if medium == "text":
        folder = language_model(tmp_path / "model")
        inputs = ["a cat", "the dog sat", "the money is", "a river bank", "on the mat", "a dog sat"]
    else:
        folder = speech_model(tmp_path / "model", conv_dim=[16] * 7, **TINY)
        inputs = [tone(hertz, seconds=0.2) for hertz in (200, 300, 400, 500, 600)]
    expected = encode(inputs, medium, folder, settings=Settings(device="cpu"))
    sizes, start = [], Eager.__init__

    def small_memory(_module, tensors):
        sizes.append(len(tensors[0]))
        if sizes[-1] > 2:
            raise torch.OutOfMemoryError

    def on_the_cpu(self, network, _device, half, batched):
        network.register_forward_pre_hook(small_memory)
        start(self, network, "cpu", False, batched)

    monkeypatch.setattr(tuned, "choose_device", lambda _settings: "cuda")
    monkeypatch.setattr(Eager, "__init__", on_the_cpu)
    np.testing.assert_allclose(encode(inputs, medium, folder), expected, atol=1e-5)
    assert sizes[0] == len(inputs)


def test_one_item_that_does_not_fit_is_a_clear_error():
    def too_large(_rows):
        raise torch.OutOfMemoryError

    with pytest.raises(DeviceError, match="memory is too small"):
        Eager(Calls(too_large), "cpu", half=False, batched=True).run([np.ones((4, 2))])


@pytest.mark.parametrize("device", DEVICES)
def test_only_the_item_that_overflows_half_precision_runs_in_full(device):
    square = Calls(lambda rows: (rows[:, None] @ rows[..., None])[:, 0])
    rows = np.array([[1 / 3], [1000]], np.float32)
    ((small, large),) = Eager(square, device, half=True, batched=True).run([rows])
    assert large == 1e6
    assert 1e-6 < abs(small - 1 / 9) < 1e-3


FAILING = """
import sys, numpy, torch
from denota.core import Settings
from denota.embedder.encoders import devices
from denota.embedder.encoders.eager import Eager

class Broken(torch.nn.Embedding):
    def forward(self, ids):
        if sys.argv[1] == "cpu":
            raise RuntimeError("CUDA error: an illegal memory access was encountered")
        return (super().forward(ids),)

getattr(devices, sys.argv[2])(Settings(device=sys.argv[1]))
Eager(Broken(2, 2), sys.argv[1], False, True).run([numpy.array([7])])
"""


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(
    ("start", "status", "message"),
    [
        ("serve_on_device", EXIT_STATUS, "The GPU failed, so this process ends: CUDA error"),
        ("prove_device", 1, "DeviceError: The GPU failed (CUDA error"),
    ],
)
def test_a_fatal_cuda_error_ends_a_worker_but_only_raises_in_a_users_program(
    device, start, status, message
):
    command = [sys.executable, "-c", FAILING, device, start]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    assert message in done.stderr


def test_a_gpu_that_disagrees_with_the_cpu_is_refused(monkeypatch):
    right = devices._built_in_result("cpu", False)
    monkeypatch.setattr(devices, "choose_device", lambda _settings: "cuda")
    monkeypatch.setattr(devices, "_built_in_result", lambda _, half: right * (1.05 if half else 1))
    with pytest.raises(DeviceError, match=r"5\.0% off"):
        prove_device(Settings())
