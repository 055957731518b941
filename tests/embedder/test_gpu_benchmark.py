import subprocess
import sys

from tests.support.processes import ROOT


def test_a_small_run_checks_every_kind_of_model():
    command = [sys.executable, "-m", "benchmarks.gpu", "--small"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("cosine_with_the_cpu") == 5
