"""The HTTP routes. Requests are neither stored nor logged."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Literal

import anyio
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException as Refusal

from curation.harmonize.conditions import MOST_FAULTS
from pipelines.model.model import Model
from schemas.errors import CatalitError
from serving import requests
from serving.desk import Desk

MOST_WAITING = 40  # slow requests, before more are told to come back
QUICK_ROWS = 4  # up to this many are answered at once: a thread would cost as much as they do
PAGE = {
    "/": "index.html",
    "/page.css": "page.css",
    "/page.js": "page.js",
    "/charts.js": "charts.js",
    "/parts.js": "parts.js",
}
MEDIA = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
BYTES = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


def as_json(content: Any, status: int = 200) -> Response:
    return Response(json.dumps(content, allow_nan=False), status, media_type="application/json")


async def _invalid(request: Request, error: Any) -> Response:
    faults = (
        f"{'.'.join(map(str, fault['loc'][1:]))[:200] or 'body'}: {fault['msg'][:300]}"
        for fault in error.errors()[:MOST_FAULTS]
    )
    return as_json({"error": "\n".join(faults)}, 422)


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return Response(
            json.dumps({"error": error.detail}), error.status_code, error.headers, "application/json"
        )
    return as_json({"error": str(error)}, 422)


class Lane:
    """Work that waits its turn in one thread, so that it holds up no other lane."""

    def __init__(self) -> None:
        self._turn = anyio.CapacityLimiter(1)

    async def answer(self, work: Callable[[], Any]) -> Response:
        if self._turn.statistics().tasks_waiting >= MOST_WAITING:
            raise HTTPException(429, "too many requests are waiting; try again shortly", {"Retry-After": "5"})
        return await anyio.to_thread.run_sync(lambda: as_json(work()), limiter=self._turn)


def create_api(models: list[Model], private: bool) -> FastAPI:
    """`private` says whether answers may show private records."""
    desks = {model.study.name: Desk(model, private) for model in models}
    faults: Any = {status: {"model": requests.Fault} for status in (400, 401, 403, 413, 422, 429)}
    api = FastAPI(
        title="catalit",
        version="1",
        docs_url=None,
        redoc_url=None,
        openapi_url="/docs.json",
        responses=faults,
    )
    api.add_exception_handler(RequestValidationError, _invalid)
    for kind in (CatalitError, Refusal):
        api.add_exception_handler(kind, _refused)
    _add_work(api, desks)
    _add_facts(api, desks)
    for path, name in PAGE.items():
        file = Path(__file__).with_name("page") / name
        api.add_route(
            path, partial(_send, file.read_bytes(), MEDIA[file.suffix]), name=name, include_in_schema=False
        )
    return api


async def _send(content: bytes, media: str, request: Request) -> Response:
    return Response(content, media_type=media)


def _add_work(api: FastAPI, desks: dict[str, Desk]) -> None:
    models, bulk, reading, searching = [desk.model for desk in desks.values()], Lane(), Lane(), Lane()
    predicting, explaining, suggesting, typed = (
        requests.any_of(list(map(make, models)))
        for make in (requests.predict, requests.explain, requests.suggest, requests.typed)
    )
    study_name: Any = Literal[tuple(desks)]

    @api.post(
        "/predict", responses={200: {"model": requests.any_of(list(map(requests.predictions, models)))}}
    )
    async def predict(request: predicting) -> Response:  # type: ignore[valid-type]
        """Predictions with 90% intervals and a domain verdict, adapted to `my_runs` if there are any."""
        asked: Any = request
        work = partial(desks[asked.study].predict, asked)
        quick = max(len(asked.conditions), len(asked.my_runs or ())) <= QUICK_ROWS and not asked.nearest
        return as_json(work()) if quick else await bulk.answer(work)

    @api.post("/explain")
    async def explain(request: explaining) -> Response:  # type: ignore[valid-type]
        """SHAP values. For each row and target, they and `baseline` add up to `prediction`."""
        asked: Any = request
        return await searching.answer(partial(desks[asked.study].explain, asked))

    @api.post("/suggest")
    async def suggest(request: suggesting) -> Response:  # type: ignore[valid-type]
        """Conditions to run: the robust and the best choice, a Pareto front, or a batch to explore with."""
        asked: Any = request
        return await searching.answer(partial(desks[asked.study].suggest, asked))

    @api.post("/read")
    async def read(request: typed) -> Response:  # type: ignore[valid-type]
        """Conditions as people type them, such as "0.03 kW", in the study's units; or each field's fault."""
        asked: Any = request
        return await reading.answer(partial(desks[asked.study].read, asked.typed))

    @api.post("/studies/{study}/runs", openapi_extra=BYTES)
    async def runs(study: study_name, request: Request) -> Response:
        """A sheet of own runs, harmonized into `my_runs`. It is not kept."""
        return await reading.answer(partial(desks[study].runs, await request.body()))


def _add_facts(api: FastAPI, desks: dict[str, Desk]) -> None:
    study_name: Any = Literal[tuple(desks)]
    lane = Lane()

    @api.get("/studies")
    async def studies() -> Response:
        """Each study that is served, with its fields and what its model can be trusted for."""
        return as_json({"studies": [desk.description for desk in desks.values()]})

    @api.get("/studies/{study}/card")
    async def card(study: study_name) -> Response:
        """The model card."""
        return as_json(desks[study].card)

    @api.get("/studies/{study}/records")
    async def records(study: study_name) -> Response:
        """Up to 2,000 of the training records. A public service leaves out private ones."""
        return await lane.answer(desks[study].records)
