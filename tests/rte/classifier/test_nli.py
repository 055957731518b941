import numpy as np

from denota.core.hub import snapshot
from denota.rte.classifier.nli import DEFAULT_READER


def test_the_cross_encoders_states_are_those_of_the_unchanged_model(settings):
    import torch
    from transformers import AutoModel, AutoTokenizer

    folder = snapshot(DEFAULT_READER.model, settings).folder
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)
    pairs = [("A dog runs.", "It moves."), ("A big dog runs far. " * 23, "It moves."), ("A", "B")]
    for pair, found in zip(pairs, DEFAULT_READER.states(pairs, settings), strict=True):
        with torch.inference_mode():
            output = model(**tokenizer(*pair, return_tensors="pt"), output_hidden_states=True)
        states = output.hidden_states[-2][0].numpy()
        np.testing.assert_allclose(found, np.r_[states[0], states.mean(axis=0)], atol=1e-3)
