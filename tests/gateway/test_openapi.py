import subprocess
import sys

from denota.core import Space


def test_schemathesis_finds_no_server_error(serve, catalog, tmp_path):
    catalog.save(Space("0", ["0", "a"], [[1, 0], [1, 1]]))
    # No model is allowed and the hub is off, so generated names reach no network.
    gateway = serve(DENOTA_ALLOWED_MODELS="none", HF_HUB_OFFLINE="1")
    options = (
        "--checks not_a_server_error --max-examples 25 --seed 1 --phases examples,coverage,fuzzing"
    )
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{gateway.url}/openapi.json"]
    command += [*options.split(), "--request-timeout", "60", "--suppress-health-check", "all"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout[-6000:]
    assert gateway.log.read_text().count(" request ") > 500
    assert "Traceback" not in gateway.log.read_text()
