"""The user's copy of ccg2lambda, and its scripts as functions from XML to XML.

Data goes in by standard input and comes back by standard output. So no text of the user's is
ever in a command line, and an installation in a container needs no shared folder.
"""

import math
import os
from collections.abc import Sequence
from subprocess import CompletedProcess
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml.ElementTree import fromstring

from denota.core.errors import UnavailableError
from denota.rte.ccg2lambda import process
from denota.rte.ccg2lambda.causes import python_cause
from denota.rte.ccg2lambda.settings import Ccg2lambdaSettings

_READ_FILE = """
import os, sys
if not os.path.isfile({path!r}):
    sys.exit(3)
sys.stdout.buffer.write(open({path!r}, "rb").read())
"""


class Installation:
    def __init__(self, settings: Ccg2lambdaSettings) -> None:
        if not settings.folder and not settings.command:
            raise UnavailableError(
                "The ccg2lambda engine needs an installation of ccg2lambda. Set DENOTA_CCG2LAMBDA "
                "to its folder and DENOTA_CCG2LAMBDA_PYTHON to its interpreter, as "
                "docs/ccg2lambda.md describes. The logic engine needs neither."
            )
        if settings.folder and not (settings.folder / "scripts" / "semparse.py").is_file():
            raise UnavailableError(
                f"DENOTA_CCG2LAMBDA is {settings.folder}, which has no scripts/semparse.py. "
                "Set it to the top folder of ccg2lambda."
            )
        self.settings = settings
        self._environment = {
            name: value
            for name, value in os.environ.items()
            # Our keys are none of its business, and our Python's modules would break its own.
            if not name.startswith(("DENOTA_", "AWS_")) and name not in ("PYTHONPATH", "PYTHONHOME")
        }
        folders = [settings.coq, os.path.dirname(settings.interpreter), os.environ.get("PATH")]
        self._environment["PATH"] = os.pathsep.join(map(str, filter(None, folders)))
        # The order of a set decides the order of its axioms, and so at times what Coq finds.
        self._environment.setdefault("PYTHONHASHSEED", "0")

    def run(
        self, command: Sequence[str], data: bytes = b"", seconds: float | None = None
    ) -> CompletedProcess[bytes]:
        """Run a program in the installation's folder. Raises `TimedOut`."""
        command = [*self.settings.command, *command]
        seconds = seconds or self.settings.timeout
        try:
            return process.run(command, data, seconds, self.settings.folder, self._environment)
        except OSError as error:
            raise UnavailableError(
                f"The ccg2lambda engine cannot start {command[0]}: {error.strerror}."
            ) from None

    def read(self, path: str) -> bytes | None:
        """One of the installation's files, or None if it has none of that name."""
        script = _READ_FILE.format(path=path).encode()
        done = self.run([self.settings.interpreter, "-"], script)
        return None if done.returncode == 3 else output_of(done, "interpreter")

    def script(self, path: str, arguments: Sequence[str], data: bytes) -> Element:
        """The XML that one of its Python scripts writes."""
        done = self.run([self.settings.interpreter, path, "/dev/stdin", *arguments], data)
        _, mark, rest = output_of(done, path).partition(b"<?xml")
        try:
            return fromstring(mark + rest)
        except ParseError:
            raise UnavailableError(f"ccg2lambda's {path} wrote no readable XML.") from None

    def compose(self, root: Element) -> Element:
        """The same documents, with `<semantics>` in each sentence."""
        arguments = [self.settings.templates, "/dev/stdout", "--arbi-types", "--ncores", "1"]
        return self.script("scripts/semparse.py", arguments, tostring(root))

    def prove(self, root: Element) -> Element:
        """The same documents, each with its `<proof>`. The script prints a line for each."""
        arguments = ["--proof", "/dev/stdout", "--abduction", self.settings.abduction]
        arguments += ["--timeout", str(math.ceil(self.settings.timeout))]
        return self.script("scripts/prove.py", arguments, tostring(root))


def output_of(done: CompletedProcess[bytes], name: str) -> bytes:
    """What a program printed, unless it failed."""
    if done.returncode == 0:
        return done.stdout
    said = (done.stderr.strip() or done.stdout.strip()).decode(errors="replace")
    last = said.splitlines()[-1][:300] if said else f"exit status {done.returncode}"
    raise UnavailableError(f"ccg2lambda's {name} failed ({last}). {python_cause(said)}".strip())
