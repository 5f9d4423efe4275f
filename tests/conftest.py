import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Compiling shap's exact explainer takes ten seconds, and running it uncompiled a moment.
os.environ["NUMBA_DISABLE_JIT"] = "1"


@pytest.fixture(scope="session")
def mirror():
    folder = os.environ.get("CATALIT_MIRROR")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the fetched compilations: set CATALIT_MIRROR to a folder that holds them")
    return Path(folder).resolve()
