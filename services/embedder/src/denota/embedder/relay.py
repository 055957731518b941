"""`/v1/embeddings` on a cluster.

A request is no job, so it waits behind none. Threads in each worker take requests from a Redis list
of their own, beside whatever step is running, and share its loaded models. Inputs and vectors go
through the store. A worker shows that it is alive by a subscription, which ends with its process.
"""

from __future__ import annotations

import io
import logging
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from itertools import accumulate, pairwise
from typing import Any

import redis
from pydantic import BaseModel

from denota.core import uploads
from denota.core.access import Access
from denota.core.errors import DenotaError, UnavailableError, error_for
from denota.core.jobs import Context
from denota.core.jobs.cluster import outstanding_key
from denota.core.jobs.connection import connect
from denota.core.jobs.kind import Host
from denota.core.space import Vectors
from denota.core.store import to_npy
from denota.embedder.encoders.reading import Reading
from denota.embedder.immediate import encode_now
from denota.embedder.items import Medium

log = logging.getLogger("denota.embedder")

REQUESTS = "denota:embeddings"
THREADS = 2
"""In each worker, so that one request that is loading a model does not hold up the next."""
WAIT_SECONDS = 120
WAIT_FOR_A_WORKER_SECONDS = 3
_DEMAND = "embeddings"


class Asked(BaseModel, frozen=True):
    medium: Medium
    model: str
    reading: Reading
    codebook: str | None = None


class _Request(Asked, frozen=True):
    """The upload's one file holds the inputs end to end, and these are their `sizes`."""

    upload: uploads.Upload
    sizes: list[int]
    access: Access


class _Reply(BaseModel, frozen=True):
    """Sent once when a worker takes the request, and again with a `status` when it is done."""

    worker: str
    status: int | None = None
    error: str = ""


def _channel(client: Any, worker: str = "any") -> str:
    # Unlike keys, channels are shared by all of a Redis server's databases.
    return f"{REQUESTS}:{client.get_connection_kwargs().get('db', 0)}:{worker}"


def _replies(upload: uploads.Upload) -> str:
    return f"{REQUESTS}:{upload.id}"


def ask_a_worker(
    inputs: Sequence[str | bytes], asked: Asked, context: Context, check_wanted: Callable[[], None]
) -> Vectors:
    files = [one.encode(errors="replace") if isinstance(one, str) else one for one in inputs]
    upload = uploads.save_upload(context.store, [("inputs", io.BytesIO(b"".join(files)))])
    sizes = list(map(len, files))
    request = _Request(**dict(asked), upload=upload, sizes=sizes, access=context.access)
    message = request.model_dump_json()
    with closing(connect(context.settings)) as client:
        try:
            client.rpush(REQUESTS, message)
            _await_reply(client, upload, check_wanted)
            return context.store.get_array(upload.key(1))
        except redis.RedisError as error:
            raise UnavailableError(f"Redis failed: {error}") from error
        finally:
            with suppress(redis.RedisError):
                client.lrem(REQUESTS, 1, message)
            uploads.delete_upload(context.store, upload)


def _await_reply(client: Any, upload: uploads.Upload, check_wanted: Callable[[], None]) -> None:
    started = seen = time.monotonic()
    worker = "any"
    while (now := time.monotonic()) < started + WAIT_SECONDS:
        if popped := client.blpop([_replies(upload)], timeout=0.5):
            reply = _Reply.model_validate_json(popped[1])
            if reply.status == 200:
                return
            if reply.status:
                raise error_for(reply.status, reply.error)
            worker = reply.worker
        elif client.pubsub_numsub(_channel(client, worker))[0][1]:
            seen = now
        elif now > seen + WAIT_FOR_A_WORKER_SECONDS:
            client.sadd(outstanding_key("embed"), _DEMAND)  # An autoscaler now starts a worker.
            what = "No worker is running" if worker == "any" else "The worker stopped"
            raise UnavailableError(f"{what}. Try again when `denota worker` is up.")
        check_wanted()
    raise UnavailableError(f"No worker answered in {WAIT_SECONDS} seconds. Try again.")


def start_answering(engine: Host) -> None:
    """Answer requests in the background for as long as this process lives."""
    for _ in range(THREADS):
        threading.Thread(target=_listen, args=[engine], name="embeddings", daemon=True).start()


def _listen(engine: Host) -> None:
    name = secrets.token_hex(8)
    while True:
        client = connect(engine.settings)
        with suppress(redis.RedisError), closing(client), client.pubsub() as presence:
            presence.subscribe(_channel(client), _channel(client, name))
            client.srem(outstanding_key("embed"), _DEMAND)
            while True:
                presence.get_message()  # This subscribes anew if the connection was lost.
                if popped := client.blpop([REQUESTS], timeout=2):
                    client.srem(outstanding_key("embed"), _DEMAND)
                    _answer(client, name, popped[1], engine)
        time.sleep(1)


def _answer(client: Any, name: str, message: bytes, engine: Host) -> None:
    try:
        request = _Request.model_validate_json(message)
    except ValueError:
        log.warning("passed over an embedding request from another release")
        return

    def reply(status: int | None = None, error: str = "") -> None:
        key, body = _replies(request.upload), _Reply(worker=name, status=status, error=error)
        client.pipeline().rpush(key, body.model_dump_json()).expire(key, WAIT_SECONDS).execute()

    reply()
    try:
        with engine.detached(request.access) as context:
            _encode(request, context)
    except DenotaError as error:
        reply(error.status, str(error))
    except Exception:
        log.exception("an embedding request failed")
        reply(500, "An internal error. The worker's log has the details.")
    else:
        reply(200)


def _encode(request: _Request, context: Context) -> None:
    data = context.store.get(request.upload.key(0))
    files = [data[start:end] for start, end in pairwise(accumulate(request.sizes, initial=0))]
    inputs = [file.decode() if request.medium == "text" else file for file in files]
    vectors = encode_now(
        inputs, request.medium, request.model, context, request.reading, request.codebook
    )
    context.store.put(request.upload.key(1), to_npy(vectors), durable=False)
