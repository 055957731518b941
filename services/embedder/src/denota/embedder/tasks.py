"""The kinds of job that this service runs."""

from denota.embedder.immediate import EMBEDDINGS
from denota.embedder.importing import IMPORT
from denota.embedder.job import EMBED
from denota.embedder.words import TRAIN_WORDS

KINDS = (EMBED, TRAIN_WORDS, IMPORT, EMBEDDINGS)
