"""Images, sounds and text into vectors. `denota.embedder.web` finds them on the web."""

from denota.embedder.functions import embed, encode, train_words
from denota.embedder.items import medium_of
from denota.embedder.job import EmbedRequest
from denota.embedder.sources.trees import Folder
from denota.embedder.tasks import KINDS
from denota.embedder.thumbnails import thumbnail
from denota.embedder.words import TrainWordsRequest

__all__ = [
    "KINDS",
    "EmbedRequest",
    "Folder",
    "TrainWordsRequest",
    "embed",
    "encode",
    "medium_of",
    "thumbnail",
    "train_words",
]
