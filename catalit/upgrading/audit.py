"""What a workspace keeps in git that looks private by today's rules. Only its user can tell."""

import re
from collections.abc import Iterator

from curation.harmonize.citations import find_doi, identity
from curation.records.attribution import is_publication
from curation.records.folders import PRIVATE
from curation.records.private import paths_of
from curation.records.redaction import private_names
from curation.records.study_files import StudyFiles
from schemas.workspace import Workspace

_DRAFTED_RANGE = re.compile(r"(?m)^  # -?\d\S* to -?\d")


def looks_private(workspace: Workspace, study: str) -> Iterator[str]:
    """A line for each such thing, with its remedy."""
    stored = StudyFiles.read(workspace, workspace.study(study)).paper_files
    private = {name: file for name, file in stored.items() if name.startswith(PRIVATE)}
    secrets = private_names([], private)
    private_sheets = {table.file for file in private.values() for table in file.tables}
    for name, file in stored.items():
        if name in private or workspace.study(study).simulated:
            continue
        (path,) = paths_of(workspace, study, [name])
        if not find_doi(file.paper) and not is_publication(file.paper):
            yield (
                f'{path}: "{file.paper}" is neither a DOI nor a citation. '
                f"If it is unpublished, move the file to data/private/{study}/"
            )
        for lab in file.labs:
            if identity(lab) in secrets:
                yield f'{path} names the private lab "{lab}". To hide that, delete it from `labs`'
        for sheet in sorted({table.file for table in file.tables} & private_sheets):
            yield (
                f'{path} has the name and the headers of "{sheet}", which also held private rows. '
                "To hide them, delete the file and add the sheet again"
            )
    if private and _DRAFTED_RANGE.search(workspace.declaration(study).read_text("utf-8")):
        yield f"data/studies/{study}.yaml: its comments give a sheet's extreme values. Delete them"
