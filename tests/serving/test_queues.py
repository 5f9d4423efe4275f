"""Small requests are answered while a large one is under way."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from pipelines.model.archive import read_model
from serving.endpoints import StudyEndpoints

ROW = {"power_w": 30, "flow_ml_min": 40}
RUNS = [ROW | {"power_w": power, "conversion_pct": power / 3} for power in range(20, 30)]
BULK = ("predict", {"conditions": [ROW] * 100})
CASES = {
    "nearest": (BULK, ("predict", {"conditions": [ROW], "nearest": 3})),
    "own runs": (BULK, ("predict", {"conditions": [ROW], "my_runs": RUNS})),
    "explanation": (("suggest", {"samples": 100}), ("explain", {"conditions": [ROW]})),
}


@pytest.mark.parametrize(("large", "small"), CASES.values(), ids=CASES)
def test_one_row_does_not_wait_for_a_large_request(connect, model_files, monkeypatch, large, small):
    has_started = Event()
    may_end = Event()
    endpoint = getattr(StudyEndpoints, large[0])

    def held_up(self, request):
        if not has_started.is_set():
            has_started.set()
            assert may_end.wait(60), "the small request waited for this one"
        return endpoint(self, request)

    monkeypatch.setattr(StudyEndpoints, large[0], held_up)
    with connect(read_model(model_files["dbd"][0])) as client, ThreadPoolExecutor(1) as pool:

        def post(route, body):
            return client.post(f"/{route}", json=body | {"study": "dbd"})

        large_answer = pool.submit(post, *large)
        assert has_started.wait(60)
        assert post(*small).is_success
        may_end.set()
        assert large_answer.result().is_success
