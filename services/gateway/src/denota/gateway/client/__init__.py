"""A typed client for the HTTP API."""

from denota.gateway.client.analysis import AnalysisCalls
from denota.gateway.client.embedding import EmbeddingCalls
from denota.gateway.client.entailment import EntailmentCalls

__all__ = ["Client"]


class Client(AnalysisCalls, EmbeddingCalls, EntailmentCalls):
    """Talks to `denota serve`. The key defaults to `DENOTA_API_KEY`.

    It returns the types that the local functions return, and raises the errors that they raise.
    """
