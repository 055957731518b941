"""A user's first session, which every way of deploying must get through."""

import httpx
import numpy as np
import pytest
from PIL import Image
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr

from denota.core.jobs.engine import result_of
from tests.support.processes import wait_for

MODEL = "timm/resnet18.a1_in1k"
WORDS = ["ant", "bed", "cat", "dog", "egg", "fig", "gun", "hat", "ink", "jar", "key", "log"]
PROBLEM = {
    "premises": ["All women ordered coffee or tea.", "Some woman did not order coffee."],
    "hypothesis": "Some woman ordered tea.",
}


def draw_photos(folder):
    random = np.random.default_rng(0)
    for word in WORDS:
        (folder / word).mkdir(parents=True)
        blots = Image.fromarray(random.integers(256, size=(3, 3, 3), dtype=np.uint8))
        blots.resize((64, 64)).save(folder / word / "1.png")
    return folder


def result(client, job):
    status = wait_for(lambda: (now := client.job(job.id)).ended and now, "the job", 600)
    return result_of(status)


def analyse(client, space, folder):
    """Run RSA on an extracted space as a job, and hold it against SciPy."""
    found = client.space(space)
    assert (list(found.keys), found.vectors.shape) == (WORDS, (len(WORDS), 512))
    ratings = np.random.default_rng(1).uniform(0, 6, (len(WORDS), 4)).round(2)
    rows = [["word", "loud", "large", "warm", "soft"]]
    rows += [[word, *map(str, row)] for word, row in zip(WORDS, ratings, strict=True)]
    (folder / "norms.csv").write_text("\n".join(map(",".join, rows)))
    job = client.submit("rsa", spaces=[space], norms=client.upload(folder / "norms.csv"))
    (overall,) = result(client, job)["results"]
    expected = spearmanr(pdist(found.vectors, "cosine"), pdist(ratings)).statistic
    assert overall["r"] == pytest.approx(expected, abs=1e-4)


def prove(url, key):
    """As the page would ask, from its own origin."""
    assert httpx.post(f"{url}/v1/entailment", json=PROBLEM).status_code == 401
    headers = {"Authorization": f"Bearer {key}", "Origin": url}
    response = httpx.post(f"{url}/v1/entailment", json=PROBLEM, headers=headers, timeout=300)
    assert response.status_code == 200, response.text
    assert (response.json()["label"], response.json()["decided_by"]) == ("entailment", "proof")
