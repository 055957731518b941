import pytest

from denota.analysis.jobs.mapping import MapRequest
from denota.analysis.jobs.rsa import RsaRequest
from denota.analysis.outputs import save_files, write_files
from denota.analysis.tasks import KINDS
from denota.core.errors import ConflictError
from denota.core.jobs import Engine, run_job


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def save(toy, catalog, tmp_path, out):
    norms, *spaces = toy
    norms.to_pandas().to_csv(tmp_path / "norms.csv")
    for space in spaces:
        catalog.save(space)

    def run(kind, **fields):
        engine, request = (
            Engine(KINDS),
            kind(norms=str(tmp_path / "norms.csv"), figures=False, **fields),
        )
        save_files(engine, run_job(engine, request)["job"], out)
        return {file.name for file in out.glob("*.csv")}

    return run


def test_the_users_own_file_is_never_replaced(save, out):
    listed = "\n".join(f"w{n}" for n in range(20))
    (out / "words.csv").write_text(listed)
    with pytest.raises(ConflictError, match=r"replace your words\.csv"):
        save(MapRequest, space="good", words=str(out / "words.csv"), bootstrap=0)
    assert [file.read_text() for file in out.iterdir()] == [listed]


def test_a_table_is_replaced_until_the_user_edits_it(save, out):
    save(RsaRequest, spaces=["good"], bootstrap=0)
    save(RsaRequest, spaces=["noise"], bootstrap=0)
    assert b"noise" in (out / "results.csv").read_bytes()
    (out / "results.csv").write_text("mine")
    with pytest.raises(ConflictError, match=r"replace your results\.csv"):
        save(RsaRequest, spaces=["good"], bootstrap=0)


def test_no_table_is_left_from_the_last_run_of_a_command(save):
    mapped = save(MapRequest, space="good", bootstrap=0)
    compared = save(RsaRequest, spaces=["good", "noise"], compare=True, bootstrap=5)
    assert "comparisons.csv" in compared - mapped
    assert save(RsaRequest, spaces=["good"], bootstrap=0) == compared - {"comparisons.csv"}


def test_another_commands_results_move_aside(save, out):
    save(MapRequest, space="good", bootstrap=0)
    scores = (out / "results.csv").read_bytes()
    save(RsaRequest, spaces=["good"], bootstrap=0)
    assert (out / "map-results.csv").read_bytes() == scores
    assert "rsa-results.csv" in (again := save(MapRequest, space="noise", bootstrap=0))
    assert "map-results.csv" not in again


def test_an_analysis_moves_aside_whole_and_once(out):
    write_files({"results.csv": b"r", "ceilings.csv": b"c"}, "rsa", out)
    write_files({"results.csv": b"m", "voxels.csv": b"v"}, "map", out)
    write_files({"results.csv": b"s"}, "similarity", out)
    assert {file.name: file.read_bytes() for file in out.glob("*.csv")} == {
        "rsa-results.csv": b"r",
        "rsa-ceilings.csv": b"c",
        "map-results.csv": b"m",
        "map-voxels.csv": b"v",
        "results.csv": b"s",
    }
