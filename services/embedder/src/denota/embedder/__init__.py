"""Images, sounds and text into vectors."""

from denota.embedder.functions import embed, encode, train_words

__all__ = ["embed", "encode", "train_words"]
