"""Images, sounds and text into vectors. `denota.embedder.web` finds them on the web."""

from denota.embedder.encoders.devices import prove_device
from denota.embedder.encoders.tuned import TunedNetwork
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
    "TunedNetwork",
    "embed",
    "encode",
    "medium_of",
    "prove_device",
    "thumbnail",
    "train_words",
]
