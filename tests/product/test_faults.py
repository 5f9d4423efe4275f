"""Each fault gives a message or does no harm, loses no record, and leaves the last good model in service."""

import json
import os
import random
import signal
import subprocess
import time

import duckdb
import pytest

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")
ASKED = ("catalit", "predict", "dbd", "conditions.csv")


def count(sh):
    return int(sh("catalit", "query", "select count(*) from dbd").stdout.split()[1])


def test_a_run_that_is_killed_in_each_stage_recovers(sh, paper):
    sh("catalit", "add", "dbd", sh.write("paper.csv", paper))
    chance = random.Random(0)
    answers = {sh(*ASKED).stdout}
    for stage in ("curate", "validate", "train", "evaluate", "package", "explain"):
        with subprocess.Popen(
            sh.command(["catalit", "run", "dbd", "--verbose"]),
            cwd=sh.folder,
            env=sh.env | {"PYTHONUNBUFFERED": "1"},
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as run:
            assert any(f"'{stage}@dbd'" in line for line in run.stdout)
            time.sleep(chance.uniform(0, 0.3))
            os.killpg(run.pid, signal.SIGKILL)
        answers.add(sh(*ASKED).stdout)
    assert "from 17 records" in sh("catalit", "run", "dbd").stdout and count(sh) == 20
    assert len(answers | {sh(*ASKED).stdout}) == 2


def test_a_full_disk_gives_a_message_and_loses_nothing(sh, paper):
    def with_room(room, *words):
        """No file may grow past `room` bytes, which fails a write as a full disk does."""
        done = subprocess.run(
            sh.command(words),
            cwd=sh.folder,
            env=sh.env,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        )
        assert done.returncode and "error" in done.stderr and "Traceback" not in done.stderr, done.stderr

    before = sh(*ASKED).stdout
    with_room(100, "catalit", "add", "dbd", sh.write("paper.csv", paper))
    assert count(sh) == 17
    sh("catalit", "add", "dbd", "paper.csv")
    for stage in ("curation.stages.curate", "pipelines.stages.train", "pipelines.stages.explain"):
        with_room(1000, "python", "-m", stage, "dbd")
    assert sh(*ASKED).stdout == before and count(sh) == 20


def test_a_store_that_another_program_holds(sh, paper):
    assert count(sh) == 17
    with duckdb.connect(next(sh.folder.glob("build/.store/dbd/*.records-*.duckdb"))):
        assert "Close any program" in sh("catalit", "query", "from dbd", status=1).stderr
        assert "Close any" in sh("catalit", "add", "dbd", sh.write("paper.csv", paper), status=1).stderr
        assert "inside" in sh(*ASKED).stdout
    assert "Added 3 records" in sh("catalit", "add", "dbd", "paper.csv").stdout


def test_a_damaged_model_is_never_served_and_the_next_run_restores_it(sh):
    before, version = (
        sh(*ASKED).stdout,
        json.loads((sh.folder / "build/dbd/current/pointer.json").read_text())["version"],
    )
    kept, current = (sh.folder / folder / f"{version}.zip" for folder in ("models/dbd", "build/dbd/current"))
    kept.write_bytes(kept.read_bytes()[:-100])
    assert sh(*ASKED).stdout == before
    current.write_bytes(current.read_bytes().replace(b"arrays", b"ARRAYS"))
    assert "is damaged" in sh(*ASKED, status=1).stderr
    sh("catalit", "run", "dbd")
    assert sh(*ASKED).stdout == before


def test_plain_dvc_in_another_workspace_gives_the_same_snapshot_metrics_and_model(trained, shell, tmp_path):
    shell("catalit", "init", tmp_path / "other")
    shell.at(tmp_path / "other")("dvc", "repro", "package@dbd")
    for name in ("build/dbd/records.parquet", "metrics/dbd.json", "build/dbd/current/pointer.json"):
        assert (tmp_path / "other" / name).read_bytes() == (trained.folder / name).read_bytes()
