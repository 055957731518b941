"""Whether listing and starting jobs get slower as finished jobs pile up."""

import statistics
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import report
from denota.core import Settings
from denota.core.jobs import Engine, run_job
from denota.embedder.importing import IMPORT, ImportRequest
from denota.gateway import Client
from tests.support.processes import Gateway

FEW = 200
MANY = 2000
ROUNDS = 25


def milliseconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - started)


def measures(folder: Path, count: int, stack: ExitStack) -> dict[str, Callable[[], float]]:
    """Fills a store with finished jobs, and serves it."""
    folder.mkdir()
    (file := folder / "vectors.glove").write_text("a 1 2\n")
    engine = Engine([IMPORT], Settings(store=str(folder / "store")))
    request = ImportRequest(source=str(file), name="s", replace=True)
    run_job(engine, request)
    for _ in range(count - 1):
        engine.cancel(engine.create(request).id)
    env = {"DENOTA_STORE": engine.settings.store, "DENOTA_ROOTS": str(folder)}
    client = Client(stack.enter_context(Gateway(folder, env)).url)

    def submit() -> float:
        elapsed = milliseconds(partial(client.submit, **request.model_dump()))
        client.follow(client.jobs(1)[0])
        return elapsed

    return {
        "list the newest job": partial(milliseconds, partial(client.jobs, 1)),
        "list the newest 50": partial(milliseconds, partial(client.jobs, 50)),
        "start a job over HTTP": submit,
        "run a job in Python": partial(milliseconds, partial(run_job, engine, request)),
    }


def main() -> None:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        stores = [measures(Path(folder, str(count)), count, stack) for count in (FEW, MANY)]
        for what in stores[0]:
            rounds = [[store[what]() for store in stores] for _ in range(ROUNDS)]
            few, many = map(statistics.median, zip(*rounds, strict=True))
            report(f"{what}, ms", **{f"of_{FEW}": few, f"of_{MANY}": many, "ratio": many / few})


if __name__ == "__main__":
    main()
