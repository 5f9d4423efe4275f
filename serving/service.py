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
    from serving.guard import Guard, is_public

    models = [read_model(Path(bentoml.models.get(tag).path_of("model.zip"))) for tag in tags]

    @bentoml.service(
        name="catalit",
        envs=[{"name": name, "value": value} for name, value in telemetry.SILENT.items()],
        # BentoML's timeout keeps a timer for each request until it runs out. Our limits bound the work.
        traffic={"timeout": 0},
        logging={"access": {"enabled": False}},
    )
    @bentoml.asgi_app(create_api(models, private=not is_public()))
    class Service:
        def __init__(self) -> None:
            threadpool_limits(1)  # requests are small, and the libraries' own threads only slow them
            sys.setswitchinterval(0.0005)  # so that a search in its thread lets predictions in often

    Service.add_asgi_middleware(Guard)  # type: ignore[attr-defined]
    return Service
