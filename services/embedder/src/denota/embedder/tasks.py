"""The kinds of job that this service runs."""

from dataclasses import replace

from denota.core.jobs.kind import Host
from denota.embedder.encoders.devices import serve_on_device
from denota.embedder.importing import IMPORT
from denota.embedder.job import EMBED
from denota.embedder.words import TRAIN_WORDS


def _start(engine: Host) -> None:
    serve_on_device(engine.settings)
    if engine.settings.redis_url:
        from denota.embedder.relay import start_answering

        start_answering(engine)


KINDS = (replace(EMBED, start=_start), TRAIN_WORDS, IMPORT)
