"""What was computed from one file, kept on disk so that adding a paper does not read all the others again."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import pydantic

Result = TypeVar("Result")


def cached(path: Path, adapter: pydantic.TypeAdapter[Result], compute: Callable[[], Result]) -> Result:
    """The result that `path` holds as JSON, or else that of `compute`, which is then saved there.

    The path's name must follow from all that the result depends on. A file that is cut short, or that cannot
    be written, only costs the time to compute the result again.
    """
    with contextlib.suppress(OSError, pydantic.ValidationError):
        return adapter.validate_json(path.read_bytes())
    result = compute()
    with contextlib.suppress(OSError, ValueError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(adapter.dump_json(result))
    return result
