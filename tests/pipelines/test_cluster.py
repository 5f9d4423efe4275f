import os
import time
from functools import partial

import pandas as pd
import pytest
from distributed import LocalCluster

from pipelines import parallel
from pipelines.evaluation.harness import cross_validate
from pipelines.evaluation.splits import group_folds
from pipelines.model.archive import to_bytes
from pipelines.model.fit.model import fit
from schemas.errors import CatalitError


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(
        host="127.0.0.1", n_workers=2, threads_per_worker=1, dashboard_address="127.0.0.1:0"
    ) as cluster:
        yield cluster
        parallel._client(cluster.scheduler_address).close()


def test_folds_and_tuning_on_a_cluster_equal_the_local_ones(cluster, monkeypatch, toy, toy_records, recipe):
    grids = {"decision_tree": {"max_depth": [1, 4]}}
    tuned = recipe("xgboost", learners={"decision_tree": {}}, tuner="sequential", grids=grids, inner_folds=2)
    records = toy_records(12, 4)

    def everything():
        lines, _ = cross_validate(
            toy, records, partial(fit, toy, recipe=tuned), group_folds(records["lab"].to_numpy(), 2), "test"
        )
        return lines, to_bytes(fit(toy, records, tuned))

    local = everything()
    monkeypatch.setenv(parallel.SCHEDULER, cluster.scheduler_address)
    there = everything()
    pd.testing.assert_frame_equal(there[0], local[0], check_exact=True)
    assert there[1] == local[1]
    workers = set(parallel._client(cluster.scheduler_address).run(os.getpid).values())
    assert set(parallel.in_threads([os.getpid] * 4, or_cluster=True)) <= workers


def test_a_worker_that_is_killed_costs_only_time(cluster, monkeypatch, tmp_path):
    def job(number):
        time.sleep(0.1)
        if number == 3 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(9)
        return number**2

    monkeypatch.setenv(parallel.SCHEDULER, cluster.scheduler_address)
    assert list(parallel.in_processes([partial(job, n) for n in range(8)], "test")) == [
        n**2 for n in range(8)
    ]
    assert (tmp_path / "died").exists()


def test_a_local_worker_that_is_killed_gives_a_message():
    with pytest.raises(CatalitError, match="was killed"):
        list(parallel.in_processes([partial(os._exit, 9)] * 2, "test"))
