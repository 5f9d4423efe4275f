"""Storing a checked sheet in the record files, all or nothing."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from curation import dataset, store
from curation.check import NO_LIST, Checked, Request, check
from curation.harmonize import slips
from curation.harmonize.findings import Finding, describe, errors
from curation.harmonize.headers import Headers
from curation.harmonize.record import Record
from curation.harmonize.tables import harmonize
from curation.readers.table import Table
from curation.records.collection import collect, paper_files, stored_records
from curation.records.entries import Entry
from curation.records.folders import POINTER, PRIVATE, commit, lock, read_files
from curation.records.paper_files import PaperFile, file_name, write_paper_file
from curation.records.private import require_pulled, track
from curation.records.revisions import overlap, replicates, unseen
from schemas.errors import CatalitError
from schemas.records import SEPARATOR, trainable
from schemas.workspace import Workspace


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


@dataclass
class Added:
    """What `add` did."""

    study: str
    # The records that are new, and the whole study afterwards.
    new: pd.DataFrame
    stored: pd.DataFrame
    already_stored: int
    removed: int
    files: list[str]
    warnings: list[str] = field(default_factory=list)

    def summary(self) -> list[str]:
        if not self.files:
            return [f"Nothing changed: {self.study} has these {self.already_stored} records already."]
        reasons = Counter(name for names in self.new["excluded"] for name in names.split(SEPARATOR) if name)
        why = ", ".join(f"{name}: {count}" for name, count in reasons.items())
        held_back = int((~trainable(self.new)).sum())
        sources = _count(self.new["paper"].nunique(), "source")
        labs = _count(self.stored["lab"].nunique(), "lab")
        counts = {
            "stored already": self.already_stored,
            "removed, as the sheet replaces them": self.removed,
            "private: DVC versions them, git and releases do not": int(self.new["private"].sum()),
            f"kept out of training ({why})": held_back,
        }
        return [
            f"Added {_count(len(self.new), 'record')} from {sources} to {self.study}.",
            *(f"  {count} {what}" for what, count in counts.items() if count),
            *(f"  changed {file}" for file in self.files[:5]),
            *([f"  and {len(self.files) - 5} more files"] if len(self.files) > 5 else []),
            f"{self.study} now has {_count(len(self.stored), 'record')} from {labs}, "
            f"{int(trainable(self.stored).sum())} of them fit to train on. Next: catalit run {self.study}",
        ]


def _refuse_faults(checked: Checked, request: Request, keep_flagged: bool) -> None:
    faulty = [entry for entry in checked.entries if errors(entry.record.findings)]
    sourced = all(entry.paper for entry in checked.entries)
    keepable = sourced and not errors(checked.general) and len(faulty) < len(checked.entries)
    if checked.errors and not (keep_flagged and keepable):
        hint = ", or give --keep-flagged to store the faulty rows flagged" if keepable else ""
        raise CatalitError(
            "\n".join([f"nothing was added; mend these faults{hint}:", *describe(checked.findings)])
        )
    numbered = any(entry.paper.startswith("ref. ") for entry in checked.entries)
    if numbered and checked.papers.lists and request.references is None:
        lists = "".join(
            f"--references {name} for {one.title}, " for name, one in checked.papers.lists.items()
        )
        raise CatalitError(
            f"nothing was added: the sheet gives its papers as numbers. Give {lists}"
            f"--references FILE for a list of your own, or --references {NO_LIST} to keep the numbers"
        )


class _Plan:
    """The record files as they will be."""

    def __init__(self, checked: Checked, stored: dict[str, PaperFile]) -> None:
        self.study, self.papers, self.files = checked.study, checked.papers, dict(stored)
        headers = Headers(checked.study)
        self.rows = {
            id(table): stored_records(headers, table) for file in stored.values() for table in file.tables
        }
        # The sheet's rows as they would be read back, before spellings and rules touch them.
        tables = {id(entry.record.table): entry.record.table for entry in checked.entries}
        plain = {
            key: {one.row: one for one in harmonize(headers, table, "records")[0]}
            for key, table in tables.items()
        }
        self.entries = {plain[id(entry.record.table)][entry.record.row]: entry for entry in checked.entries}
        self.by_paper: dict[str, list[Record]] = defaultdict(list)
        for record, entry in self.entries.items():
            self.by_paper[self.papers.name(entry.paper)].append(record)

    def stored_rows(self, paper: str) -> list[Record]:
        files = (file for file in self.files.values() if self.papers.name(file.paper) == paper)
        return [record for file in files for table in file.tables for record in self.rows.get(id(table), [])]

    def superseded(self, replacing: bool) -> list[tuple[str, Table]]:
        """The stored tables that the sheet is another version of."""
        found, everything = [], list(self.entries)
        for name, file in self.files.items():
            paper = self.papers.name(file.paper)
            new = self.by_paper.get(paper)
            # The same file under another source: its DOI, or its lab's name, was mended.
            renamed = [table for table in file.tables if table.file == everything[0].table.file]
            fresh = unseen(new, self.stored_rows(paper)) if new else everything
            for table in file.tables if new else renamed:
                how = overlap(self.study, self.rows[id(table)], new or everything, fresh)
                only_namesake = bool(new) and renamed == [table]
                corrected = how.is_correction if new else how.kept >= 0.5
                if corrected or (replacing and new and (how.is_same_table or only_namesake)):
                    found.append((name, table))
        return found

    def remove(self, name: str, table: Table) -> None:
        tables = tuple(one for one in self.files[name].tables if one is not table)
        self.files[name] = self.files[name].model_copy(update={"tables": tables})

    def store(self, paper: str, entries: list[Entry]) -> None:
        for private in {entry.private for entry in entries}:
            tables: dict[int, list[Record]] = defaultdict(list)
            for entry in (entry for entry in entries if entry.private == private):
                tables[id(entry.record.table)].append(entry.record)
            name = next(iter(self.names_of(paper, private)), file_name(paper, private))
            file = self.files.get(name) or PaperFile(
                paper=paper, citation=self.papers.citation(paper), tables=()
            )
            new = (rows[0].table.only([record.row for record in rows]) for rows in tables.values())
            self.files[name] = file.model_copy(update={"tables": (*file.tables, *new)})

    def names_of(self, paper: str, private: bool) -> list[str]:
        return [
            name
            for name, file in self.files.items()
            if self.papers.name(file.paper) == paper and name.startswith(PRIVATE) == private
        ]

    def declare_labs(self, paper: str, entries: list[Entry]) -> None:
        for private, lab in sorted({(entry.private, entry.lab) for entry in entries}):
            for name in self.names_of(paper, private):
                if lab not in ("", paper, *self.files[name].labs):
                    self.files[name] = self.files[name].model_copy(
                        update={"labs": (*self.files[name].labs, lab)}
                    )


def _change(checked: Checked, files: dict[str, bytes], replace: bool) -> tuple[dict[str, str | None], int]:
    """The files to write or delete, and how many of the sheet's rows are stored already."""
    before = paper_files(files)
    plan, known = _Plan(checked, before), 0
    superseded = plan.superseded(replace)
    if superseded and not replace:
        name, table = superseded[0]
        raise CatalitError(
            f"nothing was added: this looks like a corrected version of {table.file}, which is stored under "
            f"{before[name].paper}. Give --replace to replace that. If these are other runs, "
            "put them in a file of their own, with another name"
        )
    for name, table in superseded:
        plan.remove(name, table)
    for paper, records in plan.by_paper.items():
        fresh = unseen(records, plan.stored_rows(paper))
        known += len(records) - len(fresh)
        if again := replicates(plan.study, fresh, plan.stored_rows(paper)):
            message = f"{again} rows repeat conditions stored under {paper}, and are kept as replicates"
            checked.general.append(
                Finding("warning", f"{message}; if they correct those, add them with --replace")
            )
        plan.store(paper, [plan.entries[record] for record in fresh])
        plan.declare_labs(paper, [plan.entries[record] for record in records])
    change: dict[str, str | None] = {}
    for name, file in plan.files.items():
        if not file.tables:
            change |= dict.fromkeys({name, name + POINTER} & files.keys())
        elif file != before.get(name):
            change[name] = write_paper_file(file)
    return change, known if change else len(checked.entries)


def _suspects(records: pd.DataFrame) -> pd.Index:
    return pd.Index(records["record_id"][records["excluded"].str.contains(slips.EXCLUDES)])


def _warnings(checked: Checked, before: pd.DataFrame, after: pd.DataFrame) -> list[str]:
    """What was said of the sheet, and what has become doubtful about the data set."""
    old, new = (dataset.measure(checked.study, records) for records in (before, after))
    subjects = ["measure", "subject"]
    known = set(dataset.past_limit(old)[subjects].itertuples(index=False))
    arisen = new.loc[[pair not in known for pair in new[subjects].itertuples(index=False)]]
    said = [re.sub("^error", "flagged", line) for line in describe(checked.findings)]
    newly_suspect = _suspects(after).intersection(before["record_id"]).difference(_suspects(before))
    said += [
        f"warning: beside the new rows, the stored record {record} looks like a slip (not trained on); "
        "correct or confirm it in corrections.yaml"
        for record in newly_suspect
    ]
    return said + [f"warning: {concern}" for concern in dataset.concerns(arisen)]


def add(
    workspace: Workspace,
    study_name: str,
    path: Path | str,
    request: Request | None = None,
    *,
    keep_flagged: bool = False,
    replace: bool = False,
) -> Added:
    """Check a sheet and store it. Raises one error that lists every fault, and then stores nothing."""
    request = request or Request()
    with lock(workspace, study_name if study_name in workspace.study_names() else ".unknown"):
        checked = check(workspace, study_name, path, request)
        _refuse_faults(checked, request, keep_flagged)
        files = read_files(workspace, study_name)
        require_pulled(workspace, study_name, files)
        before = store.records(workspace, study_name)
        change, known = _change(checked, files, replace)
        if change:  # whatever would break the study, such as a correction left without its record, fails here
            kept = {name: data for name, data in files.items() if name not in change}
            written = {name: text.encode() for name, text in change.items() if text is not None}
            collect(checked.study, kept | written, workspace.sources(study_name))
        commit(workspace, study_name, change)
        private = any(entry.private for entry in checked.entries)
        left_to_do = track(workspace, study_name) if private else None
        after = store.records(workspace, study_name)
    return Added(
        study_name,
        new=after[~after["record_id"].isin(before["record_id"])],
        stored=after,
        already_stored=known,
        removed=int((~before["record_id"].isin(after["record_id"])).sum()),
        files=[f"data/{name.replace('/', f'/{study_name}/', 1)}" for name in change],
        warnings=_warnings(checked, before, after) + ([f"warning: {left_to_do}"] if left_to_do else []),
    )
