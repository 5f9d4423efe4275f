"""Storing a checked sheet in the record files, all or nothing."""

import re
from collections import Counter
from dataclasses import dataclass

import pandas as pd

from curation import dataset, store
from curation.check import NO_LIST, Checked, Request, TableSource, check
from curation.harmonize import slips
from curation.harmonize.findings import Finding, describe, errors
from curation.records.changes import Revision
from curation.records.collection import collect
from curation.records.entries import to_frame
from curation.records.folders import Change, Unfinished, changed_files, commit, is_private, lock, read_files
from curation.records.private import paths_of, require_pulled, version_private_files
from schemas.errors import CatalitError
from schemas.records import SEPARATOR, trainable
from schemas.workspace import Workspace

_MOST_LISTED = 5
_PLACES = {False: "public, for git and releases", True: "private, for DVC alone"}


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return "; ".join(names[:_MOST_LISTED]) + more


@dataclass(frozen=True, repr=False)
class Added:
    """What `add` did. It prints as the command's summary.

    Attributes:
        study: the study's name.
        new: the records that are new, or that have moved between public and private.
        stored: all of the study's records afterwards.
        known: how many of the table's rows were stored before, by whether they are private.
        removed: how many stored records were replaced or moved.
        files: the paths to commit to git, from the workspace's root. It is empty if nothing changed.
        warnings: what is doubtful about the table, and about the data set because of it.
    """

    study: str
    new: pd.DataFrame
    stored: pd.DataFrame
    known: Counter[bool]
    removed: int
    files: list[str]
    warnings: list[str]

    def __repr__(self) -> str:
        return "\n".join(self.summary())

    @property
    def already_stored(self) -> int:
        return self.known.total()

    def summary(self) -> list[str]:
        known = [
            f"  {count} stored already: {_PLACES[private]}" for private, count in self.known.items() if count
        ]
        if not self.files:
            return [f"Nothing changed: {self.study} has these {self.already_stored} records already.", *known]
        sources = _count(self.new["paper"].nunique(), "source")
        lines = [f"Added {_count(len(self.new), 'record')} from {sources} to {self.study}."]
        for private, records in self.new.groupby("private"):
            lines.append(f"  {len(records)} {_PLACES[private]}: {_some(list(records['paper'].unique()))}")
        lines += known
        if self.removed:
            lines.append(f"  {self.removed} removed, as these replace them")
        if held_back := int((~trainable(self.new)).sum()):
            reasons = Counter(
                name for names in self.new["excluded"] for name in names.split(SEPARATOR) if name
            )
            why = ", ".join(f"{name}: {count}" for name, count in reasons.items())
            lines.append(f"  {held_back} kept out of training ({why})")
        push = ", and run `dvc push`" if self.new["private"].any() else ""
        return [
            *lines,
            f"  to commit{push}: {_some(self.files)}",
            f"{self.study} now has {_count(len(self.stored), 'record')} from "
            f"{_count(self.stored['lab'].nunique(), 'lab')}, {int(trainable(self.stored).sum())} of them "
            f"fit to train on. Next: catalit run {self.study}",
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
            f"--references {name} for {listed.title}, " for name, listed in checked.papers.lists.items()
        )
        raise CatalitError(
            f"nothing was added: the sheet gives its papers as numbers. Give {lists}"
            f"--references FILE for a list of your own, or --references {NO_LIST} to keep the numbers"
        )


def _revise(checked: Checked, revision: Revision, request: Request, replace: bool) -> Counter[bool]:
    """Put the sheet into the revision. Returns how many of its rows were stored on each side."""
    superseded = revision.superseded(replace)
    if superseded and not replace:
        raise CatalitError(
            f"nothing was added: this looks like a corrected version of {superseded[0].table.file}, which is "
            f"stored under {superseded[0].paper}. Give --replace to replace that. If these are other runs, "
            "put them in a file of their own, with another name"
        )
    for stored in superseded:
        stored.records = []
    if withdrawn := revision.take_out_misplaced(to_private=True):
        message = f"{withdrawn} rows were public and are now private; any commit that had them still does"
        checked.general.append(Finding("warning", message))
    if request.private is False:
        revision.take_out_misplaced(to_private=False)
    known = revision.count_stored()
    for paper in revision.by_paper:
        if again := revision.store(paper):
            message = f"{again} rows repeat conditions stored under {paper}, and are kept as replicates"
            checked.general.append(
                Finding("warning", f"{message}; if they correct those, add them with --replace")
            )
    return known


def _suspects(records: pd.DataFrame) -> pd.Index:
    return pd.Index(records["record_id"][records["excluded"].str.contains(slips.EXCLUDES)])


def _warnings(checked: Checked, before: pd.DataFrame, after: pd.DataFrame) -> list[str]:
    """What was said of the sheet, and what has become doubtful about the data set."""
    lines = [re.sub("^error", "flagged", line) for line in describe(checked.findings)]
    lines += [
        f"warning: beside the new rows, the stored record {record} looks like a slip (not trained on); "
        "correct or confirm it in corrections.yaml"
        for record in _suspects(after).intersection(before["record_id"]).difference(_suspects(before))
    ]
    old, new = (dataset.measure(checked.study, records) for records in (before, after))
    subjects = ["measure", "subject"]
    known = set(dataset.past_limit(old)[subjects].itertuples(index=False))
    arisen = new.loc[[pair not in known for pair in new[subjects].itertuples(index=False)]]
    return lines + [f"warning: {concern}" for concern in dataset.concerns(arisen)]


def _write(workspace: Workspace, study: str, change: Change) -> list[str]:
    """Make the change. Once it counts, a fault is only a warning, as the records are stored."""
    try:
        commit(workspace, study, change)
    except Unfinished as error:
        fault: OSError = error
    else:
        try:
            version_private_files(workspace, study)
            return []
        except OSError as error:
            fault = error
    return [
        f"warning: the records are stored, but not yet ready to commit or push ({fault.strerror}); "
        f"mend that, and `catalit run {study}` will finish"
    ]


def add(
    workspace: Workspace,
    study_name: str,
    source: TableSource,
    request: Request | None = None,
    *,
    keep_flagged: bool = False,
    replace: bool = False,
) -> Added:
    """Check a sheet and store it. Raises one error that lists every fault, and then stores nothing."""
    request = request or Request()
    study = workspace.study(study_name)
    try:
        with lock(workspace, study_name):
            checked = check(workspace, study_name, source, request)
            _refuse_faults(checked, request, keep_flagged)
            files = read_files(workspace, study_name)
            require_pulled(workspace, study_name, files)
            before = after = store.records(workspace, study_name)
            revision = Revision(study, checked.papers, files, checked.entries)
            known = _revise(checked, revision, request, replace)
            change = revision.change()
            if change:  # what would break the study, such as a correction left without its record, fails here
                changed = changed_files(files, change)
                after = to_frame(study, collect(study, changed, workspace.sources(study_name)).entries)
            warnings = _warnings(checked, before, after) + _write(workspace, study_name, change)
    except OSError as error:
        raise CatalitError(f"nothing was added: {error}") from None
    sides = ["record_id", "private"]
    is_new = ~pd.MultiIndex.from_frame(after[sides]).isin(pd.MultiIndex.from_frame(before[sides]))
    return Added(
        study_name,
        new=after[is_new],
        stored=after,
        known=known,
        removed=max(len(before) + int(is_new.sum()) - len(after), 0),
        files=paths_of(workspace, study_name, (file for file in change if not is_private(file))),
        warnings=warnings,
    )
