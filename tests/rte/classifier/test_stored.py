import numpy as np
import pytest

from denota.core import Settings, Store
from denota.core.errors import InputError
from denota.rte import entail
from denota.rte.classifier import stored
from denota.rte.classifier.engine import decide


def test_a_stored_classifiers_weights_give_the_odds_worked_out_by_hand(catalog):
    model = {
        "features": ["negation differs"],
        "mean": [0],
        "scale": [1],
        "weights": [[[0], [0]], [[np.log(2)], [np.log(3)]], [[0], [0]]],
        "bias": [0, 0, 0],
    }
    document = {"format": 1, "name": "old", "prover": "logic", "pairs": 15, "model": model}
    catalog.store.put_json("classifiers/old.json", document | {"photos": None, "neural": None})
    answer = entail(["A dog is running."], "No cat is sleeping.")
    (decided,) = decide([answer], stored.load(catalog.store, "old"))
    assert decided.probabilities["contradiction"] == pytest.approx(6 / 8)


def test_a_classifier_from_a_later_release_is_refused():
    store = Store(Settings().store)
    stored.save(store, stored.shipped("grounded", True).model_copy(update={"format": 99}))
    with pytest.raises(InputError, match="Upgrade"):
        stored.load(store, "grounded")
