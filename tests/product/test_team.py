"""Several clones of one workspace, with real git and DVC, as docs/team.md has a team work."""

import hashlib
import io
import json
import os
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
import yaml
from filelock import FileLock

PULL = ("dvc", "pull", "--allow-missing")
CHECKOUT = ("dvc", "checkout", "--allow-missing")
HEADER = "Power (W),Flow rate (mL/min),Conversion (%)\n"


def commit(sh, message):
    sh("git", "add", "--all")
    sh("git", "commit", "--message", message)
    return sh("git", "rev-parse", "HEAD").stdout.strip()


def share(sh, message):
    revision = commit(sh, message)
    sh("dvc", "push")
    sh("git", "pull", "--no-rebase", "--no-edit")
    sh("git", "push")
    return revision


def add_run(sh, power, *options, conversion=4.321):
    sheet = sh.folder.parent / f"{power}.csv"
    sheet.write_text(f"{HEADER}{power},40,{conversion}\n")
    return sh("catalit", "add", "dbd", sheet, "--lab", "Secret rig", *options)


def private_runs(sh):
    return sh(
        "catalit", "query", "select power_w, conversion_pct from dbd where private order by 1"
    ).stdout.split()[1:]


@pytest.fixture
def clone(shell, tmp_path):
    """Makes a clone of a new workspace that has a git remote and a DVC remote. Each has its own bentos."""
    shell("catalit", "init", tmp_path / "first")
    first = shell.at(tmp_path / "first")
    first("dvc", "remote", "add", "--default", "shelf", tmp_path / "shelf")
    commit(first, "Add a remote")
    first("git", "clone", "--bare", ".", tmp_path / "origin")

    def make(name):
        first("git", "clone", tmp_path / "origin", tmp_path / name)
        return shell.at(tmp_path / name, BENTOML_HOME=str(tmp_path / f"{name}-bentos"))

    return make


def test_private_records_of_two_curators_merge_and_none_is_lost(clone):
    one, other = clone("one"), clone("other")
    add_run(one, 21)
    add_run(other, 22)
    share(one, "Add runs")
    share(other, "Add runs at the same time")
    refused = other("catalit", "add", "dbd", other.folder.parent / "21.csv", "--lab", "Secret rig", status=1)
    assert "dvc pull" in refused.stderr
    other(*PULL)
    add_run(other, 21, "--replace", conversion=5.432)
    share(other, "Correct a run")
    assert private_runs(other) == ["21,5.432", "22,4.321"]

    # Git alone leaves the replaced file behind, and a pull of the new ones does not bring it back.
    one("git", "pull")
    one("dvc", "pull", *map(str, one.folder.glob("data/private/dbd/*.dvc")))
    add_run(one, 23)
    assert private_runs(one) == ["21,5.432", "22,4.321", "23,4.321"]
    commit(one, "Add more")
    assert not re.search(r"Secret|4\.321|5\.432", one("git", "log", "--patch").stdout)


def test_collecting_garbage_at_an_old_commit_loses_no_private_record(clone):
    sh = clone("one")
    add_run(sh, 21)
    commit(sh, "Add runs, and do not push them")
    sh("dvc", "checkout", "--relink", *map(str, sh.folder.glob("data/private/dbd/*.dvc")))
    sh("git", "checkout", "HEAD~")
    assert private_runs(sh) == []
    sh(*CHECKOUT)
    sh("dvc", "gc", "--workspace", "--force")
    for file in sh.folder.glob("data/private/dbd/*.yaml"):  # DVC removes only those that it linked itself
        file.unlink()
    assert not sh("git", "status", "--short").stdout
    sh("git", "checkout", "-")
    assert private_runs(sh) == ["21,4.321"]
    sh("catalit", "upgrade")
    sh("dvc", "push")
    assert (
        b"4.321"
        in next(path for path in (sh.folder.parent / "shelf").rglob("*") if path.is_file()).read_bytes()
    )


def test_records_that_land_as_curate_ends_are_seen_by_the_next_run(clone, paper):
    sh = clone("one")
    stages = sh.folder / "dvc.yaml"
    late = f"curate ${{key}} && catalit add dbd {sh.write('paper.csv', paper)}"
    stages.write_text(stages.read_text().replace("curate ${key}", late))
    assert "dbd: 17 records" in sh("dvc", "repro", "curate@dbd").stdout
    assert "dbd: 20 records" in sh("dvc", "repro", "curate@dbd").stdout


# Made up: 12 labs of one line each.
SOURCE = "DOI,Load (mg),Rate\n" + "".join(
    f"10.5555/x{7 * load},{load},{load + load % 3}\n" for load in range(10, 22)
)


def declare_a_fetched_study(sh):
    source = {
        "file": "rates.csv",
        "url": "https://example.invalid/rates.csv",
        "credit": "made up",
        "licence": "none",
    }
    fields = {"load_mg": {"label": "Load", "unit": "mg"}, "rate": {"label": "Rate", "role": "target"}}
    sources = [source | {"sha256": hashlib.sha256(SOURCE.encode()).hexdigest()}]
    study = {"format": 1, "name": "rates", "title": "Rates", "fields": fields, "sources": sources}
    sh.write("data/studies/rates.yaml", yaml.safe_dump(study))
    params = yaml.safe_load((sh.folder / "params.yaml").read_bytes())
    params["studies"]["rates"] = {"recipes": ["line"], "challengers": ["stump"], "include": []}
    params["recipes"]["line"] = {"features": "min_max", "learners": {"linear": {}}}
    params["recipes"]["stump"] = {"features": "min_max", "learners": {"decision_tree": {"max_depth": 1}}}
    sh.write("params.yaml", yaml.safe_dump(params, sort_keys=False))
    (sh.folder.parent / "rates.csv").write_text(SOURCE)
    sh.at(sh.folder, CATALIT_MIRROR=str(sh.folder.parent))("catalit", "fetch", "rates")


def current(sh):
    return json.loads((sh.folder / "build/rates/current/pointer.json").read_text())["version"]


def latest_model(sh):
    """The version of the model in the bento that BentoML calls the latest."""
    bentos = Path(sh.env["BENTOML_HOME"], "bentos/catalit-rates")
    bento = yaml.safe_load((bentos / (bentos / "latest").read_text().strip() / "bento.yaml").read_bytes())
    return bento["models"][0]["tag"].partition(":")[2]


def test_models_survive_clones_experiments_and_checkouts(clone):
    keeper = clone("keeper")
    declare_a_fetched_study(keeper)
    assert "The recipe line won: it beat stump" in keeper("catalit", "run", "rates").stdout
    old = current(keeper)
    old_commit = share(keeper, "Train")

    # An experiment in a copy sees the source, and the private runs that were just added.
    (keeper.folder.parent / "ours.csv").write_text("Load (mg),Rate\n30,31.75\n")
    keeper("catalit", "add", "rates", "../ours.csv", "--lab", "Secret rig")
    keeper("dvc", "exp", "run", "--temp", "--name", "trial", "package@rates")
    changes = json.loads(keeper("dvc", "metrics", "diff", "--json", "HEAD", "trial").stdout)
    assert changes["metrics/rates.json"]["records"]["new"] == 13
    assert current(keeper) == latest_model(keeper) == old

    keeper("catalit", "run", "rates")
    new = current(keeper)
    card = keeper.folder / "reports/rates/model-card.md"
    assert new in card.read_text("utf-8") and "10 to 30" not in card.read_text("utf-8")
    share(keeper, "Train again")

    # A clone has no source. With or without the outputs, that costs it no model and no metrics.
    colleague = clone("colleague")
    colleague("dvc", "pull", *map(str, colleague.folder.glob("data/private/rates/*.dvc")))
    assert "catalit fetch" in colleague("dvc", "repro", "evaluate@rates", status=1).stderr
    colleague(*PULL)
    colleague("dvc", "repro", "package@rates")
    summary = colleague("catalit", "run", "rates").stdout
    assert f"model {new}" in summary and "waits for rates.csv" in summary
    assert not colleague("git", "diff", "metrics").stdout
    assert latest_model(colleague) == new
    colleague("catalit", "models", "pin", "rates", old)
    assert current(colleague) == latest_model(colleague) == old

    keeper("git", "checkout", old_commit)
    keeper(*CHECKOUT)
    assert old in card.read_text("utf-8")
    assert "Running stage 'train" not in keeper("dvc", "repro", "package@rates").stdout
    assert latest_model(keeper) == old
    assert_a_losing_candidate_can_be_used(keeper)


def assert_a_losing_candidate_can_be_used(sh):
    loser = re.search(r"(\w{12}) \| +\|.*\| stump", sh("catalit", "models").stdout)[1]
    sheet = sh.write("loads.csv", "Load (mg)\n11\n12\n")
    by_winner = sh("catalit", "predict", "rates", sheet).stdout
    by_loser = sh("catalit", "predict", "rates", sheet, "--model", loser).stdout
    assert by_loser != by_winner
    explained = pd.read_csv(io.StringIO(sh("catalit", "explain", "rates", sheet, "--model", loser).stdout))
    predicted = pd.read_csv(io.StringIO(by_loser))["rate"]
    assert explained.groupby("row")["prediction"].first().tolist() == pytest.approx(predicted.tolist())
    sh("catalit", "models", "pin", "rates", loser)
    assert sh("catalit", "predict", "rates", sheet).stdout == by_loser
    assert latest_model(sh) == loser


def test_a_second_run_says_that_one_is_running(sh):
    with FileLock(sh.folder / "build/.locks/.run.lock"):
        assert "already running" in sh("catalit", "run", status=1).stderr


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_reading_commands_work_in_a_read_only_workspace(sh, paper):
    sh.write("paper.csv", paper)
    shutil.rmtree(sh.folder / "build/.store")
    # Root writes anywhere, unless it gives that right up.
    reader = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()
    sh("chmod", "-R", "a-w", ".")
    try:
        assert "read-only" in sh(*reader, "catalit", "run", status=1).stderr
        assert "nothing was added" in sh(*reader, "catalit", "add", "dbd", "paper.csv", status=1).stderr
        assert sh(*reader, "catalit", "query", "select count(*) from dbd").stdout.split()[1] == "17"
        assert len(sh(*reader, "catalit", "check", "dbd", "paper.csv").stdout.splitlines()) == 4
        assert (
            "inside"
            in sh(*reader, "catalit", "predict", "dbd", "conditions.csv", "--lab", "Mei and Tu").stdout
        )
        assert "current" in sh(*reader, "catalit", "models").stdout
    finally:
        sh("chmod", "-R", "u+w", ".")
