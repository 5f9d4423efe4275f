"""Building a bento: the models, the code that serves them, and nothing else of the workspace."""

import hashlib
import json
import shutil
import sys
import tempfile
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

from schemas import code, telemetry

SERVICE = "serving.service"
REQUIREMENTS = (
    *("anyio", "fastapi", "numpy", "pandas", "pydantic", "pyyaml", "scipy", "simpleeval", "threadpoolctl"),
    *("charset-normalizer", "defusedxml", "lxml", "openpyxl", "pint", "xlrd"),  # to read sheets of own runs
)
ENTRY = "from serving.service import create_service\n\nservice = create_service({tags})\n"


def build_bento(files: Mapping[str, Path]) -> str:
    """The tag of a bento that serves these model files, by study. It is named by content and built once."""
    telemetry.silence()
    import bentoml

    tags = [_store(study, file) for study, file in sorted(files.items())]
    packages = [f"{name}=={version(name)}" for name in REQUIREMENTS]
    content = json.dumps([tags, packages, code.fingerprint(SERVICE), version("bentoml")])
    name = f"catalit-{next(iter(files))}".rstrip("-_") if len(files) == 1 else "catalit"
    label = hashlib.sha256(content.encode()).hexdigest()[:12]
    try:
        return str(bentoml.get(f"{name}:{label}").tag)
    except bentoml.exceptions.NotFound:
        pass
    with tempfile.TemporaryDirectory() as folder:
        for source in code.files_of(SERVICE):
            copy = Path(folder, source.relative_to(code.ROOT))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        Path(folder, f"bento_{label}.py").write_text(ENTRY.format(tags=json.dumps(tags)), encoding="utf-8")
        built = bentoml.build(
            f"bento_{label}:service",
            name=name,
            version=label,
            build_ctx=folder,
            models=tags,
            description=f"catalit models: {', '.join(tags)}",
            # Locking would ask the network, and write the package index's address into the bento.
            python={"packages": packages, "lock_packages": False},
            docker={"python_version": f"{sys.version_info.major}.{sys.version_info.minor}"},
        )
    return str(built.tag)


def _store(study: str, file: Path) -> str:
    """Put a model file in BentoML's store, under the version that it has here."""
    import bentoml

    tag = f"catalit-{study.rstrip('-_')}:{file.stem}"
    try:
        stored = Path(bentoml.models.get(tag).path_of("model.zip"))
        if stored.is_file() and stored.read_bytes() == file.read_bytes():
            return tag
        shutil.copyfile(file, stored)
    except bentoml.exceptions.NotFound:
        with bentoml.models.create(tag, labels={"study": study}) as saved:
            shutil.copyfile(file, saved.path_of("model.zip"))
    return tag
