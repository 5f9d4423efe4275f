"""The service's parts in this process, on models that a release saved."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from starlette.testclient import TestClient

from pipelines.model.archive import read_model
from serving.api import create_api
from serving.guard import Guard
from serving.settings import Settings

MODELS = Path(__file__).resolve().parents[1] / "formats" / "1" / "models"


@pytest.fixture(scope="session")
def model_files():
    return {folder.name: sorted(folder.glob("*.zip")) for folder in MODELS.iterdir()}


@pytest.fixture(scope="session")
def with_private(model_files):
    """Makes a DBD model in which the rows of a slice are private, with some of their cells changed."""
    model = read_model(model_files["dbd"][0])

    def make(rows=slice(0, 4), **cells):
        records = {name: values.copy() for name, values in model.records.items()}
        for name, value in (cells | {"private": True}).items():
            records[name][rows] = value
        data = model.card.data.model_copy(update={"private_records": int(np.sum(records["private"]))})
        return replace(model, records=records, card=model.card.model_copy(update={"data": data}))

    return make


@pytest.fixture(scope="session")
def connect():
    """Makes a client on the machine of a service that has this model and these settings."""

    def make(model, **environment):
        app = Guard(create_api([model]), Settings.read(environment))
        return TestClient(app, "http://127.0.0.1:3000", client=("127.0.0.1", 50000), follow_redirects=False)

    return make
