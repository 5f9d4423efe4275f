"""The settings that keep our libraries from reporting on their use."""

import os

SILENT = {
    "BENTOML_DO_NOT_TRACK": "True",
    "DVC_NO_ANALYTICS": "1",
    "GX_ANALYTICS_ENABLED": "false",
}


def silence() -> None:
    """Turn telemetry off in this process and those that it starts. Call it before importing a library."""
    os.environ.update(SILENT)
