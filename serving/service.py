"""The BentoML service."""

import sys
from pathlib import Path
from typing import Any

from schemas import telemetry


def create_service(tags: list[str]) -> Any:
    """A service for these models in BentoML's store."""
    telemetry.silence()
    import bentoml
    from threadpoolctl import threadpool_limits

    from pipelines.model.archive import read_model
    from serving.api import create_api
    from serving.guard import HEALTH, Guard, is_public
    from serving.stack import Rearranged

    models = [read_model(Path(bentoml.models.get(tag).path_of("model.zip"))) for tag in tags]
    api = create_api(models, private=not is_public())

    @bentoml.service(
        name="catalit",
        envs=[{"name": name, "value": value} for name, value in telemetry.SILENT.items()],
        logging={"access": {"enabled": False}},
    )
    @bentoml.asgi_app(api)
    class Service:
        def __init__(self) -> None:
            threadpool_limits(1)  # requests are small, and the libraries' own threads only slow them
            sys.setswitchinterval(0.0005)  # so that a search in its thread lets predictions in often

    Service.add_asgi_middleware(Guard)  # type: ignore[attr-defined]
    routes = [getattr(route, "path", "") for route in api.routes]
    paths = {
        *HEALTH,
        "/metrics",
        *(path.format(study=model.study.name) for path in routes for model in models),
    }
    Service.add_asgi_middleware(Rearranged, paths=paths)  # type: ignore[attr-defined]
    return Service
