"""What a service's owner sets in its environment."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Self

from schemas.errors import CatalitError

TOKEN = "CATALIT_TOKEN"
OWNER_TOKEN = "CATALIT_OWNER_TOKEN"
METRICS_TOKEN = "CATALIT_METRICS_TOKEN"
PUBLIC = "CATALIT_PUBLIC"
PUBLIC_MODEL = "CATALIT_PUBLIC_MODEL"
WORKERS = "CATALIT_WORKERS"
NAMES = (TOKEN, OWNER_TOKEN, METRICS_TOKEN, PUBLIC, PUBLIC_MODEL, WORKERS)


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)  # shows private records, unless the service is public
    needs_token: bool = False  # whether a request without the token is refused
    metrics_token: str = field(default="", repr=False)
    public: bool = False
    full_model: bool = True  # whether private records may have shaped the model that answers
    workers: int = 1

    @classmethod
    def read(cls, environment: Mapping[str, str] = os.environ) -> Self:
        values = {name: environment.get(name, "").strip() for name in NAMES}
        public = values[PUBLIC].lower() in ("1", "true", "yes")
        public_model = values[PUBLIC_MODEL].lower() or "public"
        if public_model not in ("public", "full"):
            raise CatalitError(f'{PUBLIC_MODEL} is "{values[PUBLIC_MODEL]}"; set it to public or full')
        workers = values[WORKERS] or "1"
        if not workers.isdecimal() or int(workers) < 1:
            raise CatalitError(f'{WORKERS} is "{workers}"; set it to a whole number, 1 or more')
        return cls(
            token=values[TOKEN] or values[OWNER_TOKEN],
            needs_token=bool(values[TOKEN]),
            metrics_token=values[METRICS_TOKEN],
            public=public,
            full_model=not public or public_model == "full",
            workers=int(workers),
        )


@contextmanager
def default_settings() -> Iterator[None]:
    """Hide the settings for a while."""
    hidden = {name: os.environ.pop(name) for name in NAMES if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(hidden)
