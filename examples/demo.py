"""Start the service; over HTTP, extract vectors from photos and prove an entailment.

python examples/demo.py [FOLDER]
"""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from denota.core import DenotaError
from denota.core.terminal import print_table
from denota.gateway import Client

SAMPLES = """astronaut.png brick.png camera.png chelsea.png coffee.png grass.png gravel.png
motorcycle_left.png motorcycle_right.png page.png rocket.jpg text.png"""


@contextmanager
def service(folder: Path) -> Iterator[str]:
    """A server with a store of its own, on a free port."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("DENOTA_")}
    command = [sys.executable, "-m", "denota.gateway", "serve", "--port", "0"]
    log = folder / "server.log"
    with log.open("w") as file:
        server = subprocess.Popen(command, env=env | {"DENOTA_STORE": str(folder)}, stderr=file)
    try:
        while not (listening := re.search(r"listening on (\S+)\n", log.read_text())):
            if server.poll() is not None:
                sys.exit(log.read_text())
            time.sleep(0.1)
        yield listening[1]
    finally:
        server.terminate()
        server.wait()


def sample_photos(folder: Path) -> Path:
    """Photos that ship with scikit-image."""
    folder.mkdir()
    for name in SAMPLES.split():
        shutil.copy(str(files("skimage") / "data" / name), folder)
    return folder


def extraction(client: Client, photos: Path) -> None:
    print("Extracting vectors. The first run downloads ResNet-50 (100 MB) and compiles it.")
    result = client.wait(client.submit_embed(photos, "demo"))
    for failure in result["failures"]:
        print("Failed: {key}: {reason}".format(**failure))
    space = client.space("demo")
    print(f"{len(space):,} vectors of {space.dims:,} dimensions\n")
    shown = space.keys[:: max(1, len(space) // 12)]
    rows = [(key, *nearest) for key in shown for nearest in client.neighbors("demo", key, k=1)]
    print_table(["photo", "nearest", "cosine"], rows)


def entailment(client: Client) -> None:
    premises = ["All women ordered coffee or tea.", "Some woman did not order coffee."]
    answer = client.entail(premises, "Some woman ordered tea.")
    for sentence in answer.premises:
        print(f"\nPremise:    {sentence.text}\n            {sentence.formula}", end="")
    print(f"\nHypothesis: {answer.hypothesis.text}\n            {answer.hypothesis.formula}")
    print(f"Answer:     {answer.label}, by {answer.decided_by}")


def main() -> None:
    with TemporaryDirectory() as folder, service(Path(folder)) as url, Client(url) as client:
        print(f"Denota is serving at {url}")
        photos = Path(sys.argv[1]).expanduser() if sys.argv[1:] else None
        extraction(client, photos or sample_photos(Path(folder, "photos")))
        entailment(client)


if __name__ == "__main__":
    try:
        main()
    except DenotaError as error:
        sys.exit(f"Error: {error}")
