import json
import os
import subprocess
from contextlib import ExitStack

import pytest
from hypothesis import settings as hypothesis_settings

from denota.core import Settings, open_catalog
from tests.support import processes

hypothesis_settings.register_profile("quick", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("quick")

# On a busy machine, PyTorch's spinning threads make small models a hundred times slower.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")

MAY_SKIP_IN_CI = ("gpu", "ccg2lambda")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a server run in one process: those of a file, and all of the page's."""
    for item in items:
        group = "page" if item.path.parent.name == "page" else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    excused = any(item.get_closest_marker(name) for name in MAY_SKIP_IN_CI)
    if report.skipped and os.environ.get("CI") and not excused:
        report.outcome, report.longrepr = "failed", f"CI must run this test: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    """No test sees the developer's store, cache, Redis or cloud credentials."""
    run = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:  # The workers share what they compile.
        run = run.parent
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("DENOTA_", "AWS_")) and "CCG2LAMBDA" not in name:
                patch.delenv(name)
        patch.setenv("DENOTA_CACHE_DIR", str(run / "compiled"))
        patch.setenv("DENOTA_STORE", str(tmp_path_factory.mktemp("store")))
        yield


@pytest.fixture(autouse=True)
def own_store(tmp_path, monkeypatch):
    monkeypatch.setenv("DENOTA_STORE", str(tmp_path / "store"))


@pytest.fixture
def settings():
    return Settings()


@pytest.fixture
def catalog():
    return open_catalog()


@pytest.fixture(scope="session")
def data():
    """The real data in `../shared/data`."""
    if not processes.SHARED_DATA.is_dir():
        pytest.skip("../shared/data is absent")
    return processes.SHARED_DATA


@pytest.fixture(scope="session")
def program():
    """`program(name)` is its path, and skips the test if it is not installed."""
    return lambda name: processes.find_program(name) or pytest.skip(f"{name} is not installed")


@pytest.fixture
def denota(tmp_path):
    """Runs the command. With `--json`, the parsed output is in `.json`."""

    def run(*arguments, code=0):
        command = [*processes.DENOTA, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=900)
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr
        if "--json" in arguments and code == 0:
            lines = [json.loads(line) for line in done.stdout.splitlines()]
            done.json = lines[0] if len(lines) == 1 else lines
        return done

    return run


@pytest.fixture
def running():
    """`running(process)` starts it, and kills it when the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def serve(running, tmp_path):
    """`serve(*options, **environment)` starts a gateway on this test's store."""
    return lambda *options, **env: running(processes.Gateway(tmp_path, env, *options))


@pytest.fixture
def redis_server(program, running, tmp_path):
    program("redis-server")
    return running(processes.Redis(tmp_path))


@pytest.fixture(scope="session")
def seaweed(program, tmp_path_factory):
    program("weed")
    with processes.Seaweed(tmp_path_factory.mktemp("seaweed")) as server:
        yield server


@pytest.fixture
def bucket(seaweed, monkeypatch):
    """An empty `s3://` prefix, with its credentials and endpoint in the environment."""
    for name, value in seaweed.credentials.items():
        monkeypatch.setenv(name, value)
    return f"s3://denota/{os.urandom(4).hex()}"
