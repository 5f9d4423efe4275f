"""The HTTP routes. Requests are neither stored nor logged."""

from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from pipelines.columns import Columns
from pipelines.model.model import Model
from schemas.errors import CatalitError
from serving.requests import any_of, as_columns, predict_request

MOST_FAULTS = 20


def as_rows(columns: Columns) -> list[dict[str, Any]]:
    """What is unknown becomes null."""
    cells = [
        [None if cell != cell or cell == "" else cell for cell in values.tolist()]
        for values in columns.values()
    ]
    return [dict(zip(columns, row, strict=True)) for row in zip(*cells, strict=True)]


async def _invalid(request: Request, error: Any) -> JSONResponse:
    faults = [
        f"{'.'.join(map(str, fault['loc'][1:])) or 'body'}: {fault['msg']}"
        for fault in error.errors()[:MOST_FAULTS]
    ]
    return JSONResponse({"error": "\n".join(faults)}, 422)


async def _refused(request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"error": str(error)}, 422)


def create_api(models: dict[str, Model]) -> FastAPI:
    api = FastAPI(docs_url=None, redoc_url=None, openapi_url=None)
    api.add_exception_handler(RequestValidationError, _invalid)
    api.add_exception_handler(CatalitError, _refused)
    request_type = any_of([predict_request(model.study) for model in models.values()])

    @api.get("/")
    async def index() -> JSONResponse:
        """The studies that are served, with their model versions."""
        return JSONResponse({name: model.card["version"] for name, model in models.items()})

    @api.post("/predict")
    def predict(request: request_type) -> JSONResponse:  # type: ignore[valid-type]
        """Predictions with 90% intervals and a domain verdict, adapted to `my_runs` if there are any."""
        asked: Any = request
        model = models[asked.study]
        answer = model.answer(
            as_columns(asked.conditions), as_columns(asked.my_runs) if asked.my_runs else None
        )
        about = {
            "study": asked.study,
            "model_version": model.card["version"],
            "simulated": model.study.simulated,
        }
        return JSONResponse(about | {"predictions": as_rows(answer)})

    return api
