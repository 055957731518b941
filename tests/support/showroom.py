"""A server with keys and something of everything in its store, for the page and the client."""

import csv
from contextlib import contextmanager

import numpy as np

from denota.core import Settings, Space, open_catalog
from denota.core.settings import DEFAULT_MODELS, NLI_MODEL
from denota.rte.grounding.building.indexing import add_pool
from denota.rte.grounding.photos import SIGLIP
from tests.support.media import SMALL_MODEL
from tests.support.processes import Gateway
from tests.support.scenes import write_scenes

KEY, READ_KEY = "admin-key", "read-key"
MARKUP = "<img src=x onerror=alert(1)>"
ODD_KEY = f"{MARKUP} a/b?c#d&e%20"
ATTRIBUTES = ["Loud", "Bright", "<b>Soft"]
WORDS = Space(
    "words",
    ["dog", "Dog", "doghouse", "hotdog", ODD_KEY, *(f"word{n}" for n in range(35))],
    np.random.default_rng(0).normal(size=(40, 6)),
    {"method": "import", "inputs": [f"{MARKUP}.npz"]},
)
UNIT = WORDS.vectors / np.linalg.norm(WORDS.vectors, axis=1, keepdims=True)
# Linear in the unit vectors, so that a mapping can recover them.
RATINGS = dict(zip(WORDS.keys, (3 + 2 * UNIT[:, :3]).tolist(), strict=True))


def nearest(key, k):
    cosines = UNIT @ UNIT[WORDS.keys.index(key)]
    return [WORDS.keys[row] for row in np.argsort(-cosines)[1 : k + 1]]


@contextmanager
def showroom(folder):
    """The gateway. Its `catalog` has "words" and the pool "scenes"; `norms` rates the words."""
    settings = Settings(store=str(folder / "store"))
    add_pool([write_scenes(folder / "scenes")], "scenes", settings=settings)
    env = {
        "DENOTA_STORE": settings.store,
        "DENOTA_API_KEYS": f"{KEY},read:{READ_KEY}",
        "DENOTA_ALLOWED_MODELS": ",".join(
            [*DEFAULT_MODELS.values(), SMALL_MODEL, SIGLIP, NLI_MODEL]
        ),
    }
    with Gateway(folder, env) as server:
        server.settings, server.norms = settings, folder / "norms.csv"
        server.catalog = open_catalog(settings.store)
        server.catalog.save(WORDS)
        rated = ([word, *row] for word, row in RATINGS.items() if word != "Dog")
        with server.norms.open("w", newline="") as file:
            csv.writer(file).writerows([["word", *ATTRIBUTES], *rated])
        yield server
