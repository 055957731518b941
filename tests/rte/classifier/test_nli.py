import shutil

import numpy as np
import pytest

from denota.core.hub import snapshot
from denota.rte.classifier.nli import DEFAULT_READER, Reader
from denota.rte.problem import LABELS

PAIRS = [
    ("A dog runs.", "It moves."),
    ("A big dog runs far. " * 25, "It moves."),  # Long enough for the shared far positions.
    ("Zoë  paid 5 €\u00a0for ﬁsh.", "B"),
    ("A dog runs.", "It moves."),
]


def check_against_transformers(reader, settings):
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    folder = snapshot(reader.model, settings).folder
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(folder)
    columns = [model.config.label2id[label] for label in LABELS]
    for pair, logits, found, cut in zip(PAIRS, *reader.read(PAIRS, settings), strict=True):
        with torch.inference_mode():
            output = model(**tokenizer(*pair, return_tensors="pt"), output_hidden_states=True)
        states = output.hidden_states[-2][0].numpy()
        np.testing.assert_allclose(found, np.r_[states[0], states.mean(axis=0)], atol=1e-3)
        assert logits == pytest.approx(output.logits[0, columns].numpy(), abs=1e-3)
        assert not cut


def test_the_scores_and_states_are_those_of_the_unchanged_model(settings):
    check_against_transformers(DEFAULT_READER, settings)


def test_a_model_of_another_family_is_read_as_transformers_reads_it(settings, tmp_path):
    import torch
    from transformers import AutoConfig, BertForSequenceClassification

    source = snapshot("sentence-transformers/all-MiniLM-L6-v2", settings).folder
    config = AutoConfig.from_pretrained(source, num_hidden_layers=2, initializer_range=0.2)
    config.id2label = dict(enumerate(reversed(LABELS)))
    config.label2id = {label: number for number, label in config.id2label.items()}
    torch.manual_seed(0)
    BertForSequenceClassification(config).save_pretrained(tmp_path / "bert")
    for name in ("tokenizer.json", "tokenizer_config.json"):
        shutil.copy(source / name, tmp_path / "bert")
    check_against_transformers(Reader(model=str(tmp_path / "bert")), settings)
