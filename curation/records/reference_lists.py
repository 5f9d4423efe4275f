"""What a sheet's reference numbers mean: by its own list, one that the study ships, or one in a file."""

from pathlib import Path

from curation.harmonize.citations import numbered_list
from curation.harmonize.headers import Headers
from curation.harmonize.sheets import Sheet, reference_lines
from curation.readers.delimited import decode
from curation.readers.files import load, read_contents
from curation.records.papers import Papers, ReferenceList
from schemas.errors import CatalitError

NO_LIST = "none"


def _read_list(path: Path) -> dict[int, str]:
    if path.suffix.lower() in (".txt", ".md"):
        lines = decode(load(path)).splitlines()
    else:
        contents = read_contents(load(path), path.name)
        lines = contents.prose + [line for grid in contents.grids for line in reference_lines(grid)]
    references = numbered_list(lines)
    if not references:
        raise CatalitError(
            f'{path.name} has no numbered references, such as "12. A. Author, Journal, 2020, 5, 17"'
        )
    return references


def references_for(sheet: Sheet, papers: Papers, list_name: str | None) -> dict[int, str]:
    """The citation for each reference number, where `list_name` is what `--references` gave."""
    if list_name is None:
        return sheet.references
    if list_name == NO_LIST:
        return {}
    if list_name in papers.lists:
        # A supplement may number its references afresh, so the sheet's own list overrules.
        return papers.lists[list_name].references | sheet.references
    if not Path(list_name).is_file():
        shipped = ", ".join([*papers.lists, NO_LIST])
        raise CatalitError(f'"{list_name}" is neither a file nor one of the lists {shipped}')
    return _read_list(Path(list_name))


def add_constants(headers: Headers, sheet: Sheet, reference_list: ReferenceList) -> None:
    """Give each table a column for what holds for all of the list's compilation, unless it says so itself."""
    for table in sheet.tables:
        meanings = [meaning for column in table.columns if (meaning := headers.meaning(column))]
        stated = {meaning.name for meaning in meanings}
        implied = {name for meaning in meanings for name, _ in meaning.implies}
        for name in sorted(reference_list.set.keys() - stated - implied):
            table.add_column(name, dict.fromkeys(table.rows, reference_list.set[name]))
