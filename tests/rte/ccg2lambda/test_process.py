import sys

import psutil
import pytest

from denota.rte.ccg2lambda.process import TimedOut, run
from tests.support.processes import wait_for

START_CHILD = "import subprocess, time; print(subprocess.Popen(['sleep', '600']).pid, flush=True)"


def python(code):
    return [sys.executable, "-S", "-c", code]


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_time_out_kills_the_children_too():
    with pytest.raises(TimedOut) as stop:
        run(python(f"{START_CHILD}; time.sleep(600)"), b"", 2)
    wait_for(lambda: has_ended(int(stop.value.output)), "the child to end")


def test_a_child_that_outlives_the_program_is_killed_and_not_waited_for():
    done = run(python(START_CHILD), b"", 300)
    assert done.returncode == 0
    wait_for(lambda: has_ended(int(done.stdout)), "the child to end")


def test_each_line_of_output_renews_the_limit():
    code = "import time\nfor n in range(12): print(n, flush=True); time.sleep(0.25)"
    assert run(python(code), b"", 2).stdout.split()[-1] == b"11"


def test_input_larger_than_a_pipe_reaches_a_program_that_is_slow_to_read():
    code = "import time; time.sleep(0.5); print(len(open('/dev/stdin', 'rb').read()))"
    assert run(python(code), b"x" * 1_000_000, 60).stdout == b"1000000\n"


def test_arguments_are_not_read_by_a_shell():
    assert run(["echo", "$HOME; *"], b"", 60).stdout == b"$HOME; *\n"
