"""A process that answers problems: one line of JSON in, one line of JSON out."""

import faulthandler
import json
import os
import signal
import sys

from denota.core.errors import DenotaError
from denota.rte.logic.engine import Logic
from denota.rte.problem import Problem
from denota.rte.settings import EntailmentSettings


def serve() -> None:
    """The first line holds the settings, and gets an empty line or an error in reply."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends us, by closing our input.
    requests, replies = sys.stdin.buffer, sys.stdout.buffer

    def reply(text: str) -> None:
        replies.write(text.encode() + b"\n")
        replies.flush()

    settings = EntailmentSettings(**json.loads(requests.readline()))
    try:
        logic = Logic(settings)
    except DenotaError as error:
        return reply(json.dumps(str(error)))
    reply("")
    with open(os.devnull, "w") as nowhere:
        for line in requests:
            *premises, hypothesis = json.loads(line)
            # This watchdog is a thread outside Python, so it can end a solver that hangs.
            faulthandler.dump_traceback_later(settings.hard_limit, exit=True, file=nowhere)
            answer = logic.answer(Problem.of(premises, hypothesis))
            faulthandler.cancel_dump_traceback_later()
            reply(answer.model_dump_json())


if __name__ == "__main__":
    serve()
