"""What a checked sheet changes in a study's record files."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from curation.harmonize.citations import identity
from curation.harmonize.headers import Headers
from curation.harmonize.record import Record
from curation.harmonize.tables import harmonize
from curation.readers.table import Table
from curation.records.collection import paper_files, stored_records
from curation.records.entries import Entry
from curation.records.folders import PRIVATE, Change
from curation.records.paper_files import PaperFile, public_name, write_paper_file
from curation.records.papers import Papers
from curation.records.private import new_record_file
from curation.records.redaction import private_names
from curation.records.revisions import content, overlap, replicates, unseen
from curation.records.vault import POINTER
from schemas.study import Study


@dataclass(eq=False)
class StoredTable:
    file: str
    paper: str
    table: Table
    records: list[Record]  # those that stay

    @property
    def private(self) -> bool:
        return self.file.startswith(PRIVATE)


class Revision:
    """The record files as they are, and as they will be once a sheet is in them."""

    def __init__(
        self, study: Study, papers: Papers, files: Mapping[str, bytes], entries: list[Entry]
    ) -> None:
        self.study = study
        self.papers = papers
        self.files = files
        self.before = paper_files(files)
        self.secrets = private_names(entries, self.before)
        headers = Headers(study)
        # The sheet's rows as they would be read back, before spellings and rules touch them.
        tables = {id(entry.table): entry.table for entry in entries}
        read_back = {
            (key, record.row): record
            for key, table in tables.items()
            for record in harmonize(headers, table)[0]
        }
        self.entries = {read_back[id(entry.table), entry.record.row]: entry for entry in entries}
        self.by_paper: dict[str, list[Record]] = defaultdict(list)
        for record, entry in self.entries.items():
            self.by_paper[papers.name(entry.paper)].append(record)
        # Only a table of the same paper, or from a file of the same name, can be touched.
        self.sheet_names = {table.file for table in tables.values()}
        self.stored = [
            StoredTable(name, papers.name(file.paper), table, stored_records(headers, table))
            for name, file in self.before.items()
            for table in file.tables
            if papers.name(file.paper) in self.by_paper or table.file in self.sheet_names
        ]
        # By paper and by whether they are private: the tables to add, and the labs to declare.
        self.new_tables: dict[tuple[str, bool], list[Table]] = defaultdict(list)
        self.new_labs: dict[tuple[str, bool], list[str]] = defaultdict(list)

    def stored_rows(self, paper: str, private: bool | None = None) -> list[Record]:
        tables = (
            stored for stored in self.stored if stored.paper == paper and private in (None, stored.private)
        )
        return [record for stored in tables for record in stored.records]

    def superseded(self, replacing: bool) -> list[StoredTable]:
        """The stored tables that the sheet is another version of."""
        everything = list(self.entries)
        superseded = []
        for stored in self.stored:
            new = self.by_paper.get(stored.paper)
            if not new:  # the same file under another source: its DOI, or its lab's name, was mended
                is_superseded = overlap(self.study, stored.records, everything, everything).kept >= 0.5
            else:
                how = overlap(self.study, stored.records, new, unseen(new, self.stored_rows(stored.paper)))
                namesakes = [
                    other
                    for other in self.stored
                    if other.paper == stored.paper and other.table.file in self.sheet_names
                ]
                is_superseded = how.is_correction or (
                    replacing and (how.is_same_table or namesakes == [stored])
                )
            superseded += [stored] if is_superseded else []
        return superseded

    def take_out_misplaced(self, to_private: bool) -> int:
        """Take out the stored rows that the sheet puts on the other side. Returns how many."""
        moved = 0
        for paper, records in self.by_paper.items():
            wanted = [record for record in records if self.entries[record].private == to_private]
            lacking = Counter(map(content, unseen(wanted, self.stored_rows(paper, to_private))))
            for stored in self.stored:
                for record in (
                    list(stored.records) if (stored.paper, stored.private) == (paper, not to_private) else ()
                ):
                    if lacking[content(record)] > 0:
                        lacking[content(record)] -= 1
                        stored.records.remove(record)
                        moved += 1
        return moved

    def count_stored(self) -> Counter[bool]:
        """How many of the sheet's rows are stored, by whether that is as private records."""
        counts: Counter[bool] = Counter()
        for paper, records in self.by_paper.items():
            for private in (False, True):
                lacking = unseen(records, self.stored_rows(paper, private))
                counts[private] += len(records) - len(lacking)
                records = lacking
        return counts

    def store(self, paper: str) -> int:
        """Add a paper's rows that are not stored yet. Returns how many of them repeat stored conditions."""
        stored = self.stored_rows(paper)
        fresh = unseen(self.by_paper[paper], stored)
        groups: dict[tuple[bool, int], list[Record]] = defaultdict(list)
        for record in fresh:
            groups[self.entries[record].private, id(record.table)].append(record)
        for (private, _), records in groups.items():
            self.new_tables[paper, private].append(records[0].table.only([record.row for record in records]))
        for private, lab in sorted(
            {(self.entries[record].private, self.entries[record].lab) for record in self.by_paper[paper]}
        ):
            if lab not in ("", paper):
                self.new_labs[paper, private or identity(lab) in self.secrets].append(lab)
        return replicates(self.study, fresh, stored)

    def _remaining(self) -> dict[str, PaperFile | None]:
        """Each stored file without the rows that were taken out. One that is left empty is None."""
        kept = {id(stored.table): [record.row for record in stored.records] for stored in self.stored}
        files: dict[str, PaperFile | None] = {}
        for name, file in self.before.items():
            tables = [table.only(kept[id(table)]) if id(table) in kept else table for table in file.tables]
            tables = [table for table in tables if table.rows]
            files[name] = (
                file.model_copy(update={"tables": tuple(tables)}) if tables or not file.tables else None
            )
        return files

    def change(self) -> Change:
        """The files to write or delete. A private file is never rewritten: another takes its place."""
        files = self._remaining()
        new_private = []
        for paper, private in dict.fromkeys([*self.new_tables, *self.new_labs]):
            own = {
                name: file for name, file in files.items() if file and self.papers.name(file.paper) == paper
            }
            declared = {
                lab
                for name, file in own.items()
                if private or not name.startswith(PRIVATE)
                for lab in file.labs
            }
            labs = [lab for lab in self.new_labs[paper, private] if lab not in declared]
            tables = self.new_tables[paper, private]
            if not tables and not labs:
                continue
            name = next((name for name in own if not name.startswith(PRIVATE)), public_name(paper))
            empty = PaperFile(paper=paper, citation=self.papers.citation(paper))
            file = empty if private else own.get(name, empty)
            file = file.model_copy(update={"tables": (*file.tables, *tables), "labs": (*file.labs, *labs)})
            if private:
                new_private.append(file)
            elif file.tables:
                files[name] = file
        change: dict[str, str | None] = {}
        for name, remaining in files.items():
            if remaining == self.before.get(name):
                continue
            if name.startswith(PRIVATE):
                change |= dict.fromkeys({name, name + POINTER} & self.files.keys())
                new_private += [remaining] if remaining else []
            else:
                change[name] = write_paper_file(remaining) if remaining else None
        for file in new_private:
            change |= new_record_file(write_paper_file(file))
        return change
