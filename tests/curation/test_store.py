"""The store is checked as it is written, and reads again only the files that have changed."""

import pandas as pd
import pytest

from curation.add import add
from curation.query import query
from curation.records import collection
from curation.request import Request
from curation.store import records
from schemas.errors import CatalitError
from schemas.tables import violations

PAPER = "DOI,Power (W),Flow (mL/min),Conversion (%),Dielectric\n10.5555/a,21,33,10.1,Teflon\n"


def declare(workspace, old, new):
    path = workspace.declaration("dbd")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.suffix in (".yaml", ".duckdb")}


def test_an_invalid_record_is_named_and_replaces_no_store(workspace, sheet):
    added = add(workspace, "dbd", sheet(PAPER))
    good_store = files_under(workspace.build)
    declare(workspace, "Teflon: 2.1", "Teflon: 0.21")
    with pytest.raises(CatalitError) as error:
        records(workspace, "dbd")
    place = f"{added.files[0]}, record {added.new['record_id'].item()} (row 2 of runs.csv)"
    assert f"{place}: dielectric_constant is 0.21, and must be at least 1" in str(error.value)
    assert good_store and files_under(workspace.build) == good_store


def test_add_writes_no_invalid_record(workspace, sheet):
    declare(workspace, "Teflon: 2.1", "Teflon: 0.21")
    before = files_under(workspace.data)
    with pytest.raises(CatalitError, match=r"(?s)nothing was added.*row 2 of runs.csv.*dielectric_constant"):
        add(workspace, "dbd", sheet(PAPER))
    assert files_under(workspace.data) == before


def test_a_stored_record_whose_computed_note_is_impossible_opens_flagged(workspace, sheet):
    add(workspace, "dbd", sheet(PAPER.replace(",21,", ",900,")))
    declare(
        workspace, "fields:\n", "fields:\n  load: {label: Load, role: note, max: 8, formula: power_w / 100}\n"
    )
    last = records(workspace, "dbd").query("doi == '10.5555/a'").iloc[0]
    assert last["excluded"] == "impossible" and pd.isna(last["load"])
    assert "load is 9 by power_w / 100" in last["flags"]


@pytest.mark.parametrize(
    ("change", "position", "message"),
    [
        (
            lambda frame: frame.assign(power_kind=["x", *frame["power_kind"][1:]]),
            0,
            "must be one of discharge",
        ),
        (lambda frame: frame.assign(power_w=frame["power_w"].drop(3)), 3, "a target must have power_w"),
        (lambda frame: frame.assign(paper=frame["paper"].drop(3)), 3, "must not be empty"),
        (lambda frame: frame.assign(simulated=frame.index == 3), 3, "must be measured"),
        (lambda frame: frame.assign(stray=1), None, "stray is not declared"),
        (lambda frame: frame.drop(columns="power_w"), None, "power_w must be a column"),
    ],
)
def test_each_violation_is_told_once(workspace, change, position, message):
    (violation,) = violations(workspace.study("dbd"), change(records(workspace, "dbd")))
    assert violation.position == position and message in violation.message


def test_only_a_changed_file_is_harmonized_again(workspace, sheet, monkeypatch):
    records(workspace, "dbd")
    harmonized = []
    original = collection.harmonize
    monkeypatch.setattr(
        collection,
        "harmonize",
        lambda headers, table, *rest: harmonized.append(table.file) or original(headers, table),
    )
    added = add(workspace, "dbd", sheet(PAPER))
    pd.testing.assert_frame_equal(records(workspace, "dbd"), added.stored)
    assert harmonized == ["runs.csv"]


@pytest.mark.parametrize("is_cut_short", [False, True])
def test_cached_files_give_what_the_record_files_give(workspace, is_cut_short):
    first = records(workspace, "dbd"), query(workspace, "from steps"), query(workspace, "from reported")
    for path in workspace.build.rglob("*.duckdb"):
        path.unlink()
    for path in workspace.build.rglob("*.json") if is_cut_short else ():
        path.write_bytes(path.read_bytes()[:-9])
    again = records(workspace, "dbd"), query(workspace, "from steps"), query(workspace, "from reported")
    assert all(table.equals(other) for table, other in zip(first, again, strict=True))


def test_replaced_rows_leave_the_cache(workspace, sheet):
    def cached_text():
        return "".join(path.read_text("utf-8") for path in workspace.build.rglob("*.json"))

    add(workspace, "dbd", sheet(PAPER.replace("10.1", "4.321")), Request(private=True))
    assert "4.321" in cached_text()
    add(workspace, "dbd", sheet(PAPER), Request(private=True), replace=True)
    assert "4.321" not in cached_text()
