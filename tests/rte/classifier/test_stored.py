import numpy as np
import pytest

from denota.core import Settings, Store
from denota.core.errors import InputError
from denota.rte import entail
from denota.rte.classifier import stored
from denota.rte.classifier.engine import Decider
from denota.rte.logic.engine import Logic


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
    (decided,) = Decider(stored.load(catalog.store, "old"), Logic()).decide([answer])
    assert decided.probabilities["contradiction"] == pytest.approx(6 / 8)


def test_a_classifier_from_a_later_release_is_refused():
    store = Store(Settings().store)
    stored.save(store, stored.shipped("grounded").model_copy(update={"format": 99}))
    with pytest.raises(InputError, match="Upgrade"):
        stored.load(store, "grounded")


def test_a_users_classifier_named_sick_comes_before_the_shipped_one(catalog):
    assert stored.load(catalog.store, "sick").engine == "hybrid"
    stored.save(catalog.store, stored.shipped("grounded").model_copy(update={"name": "sick"}))
    assert stored.load(catalog.store, "sick").engine == "grounded"
