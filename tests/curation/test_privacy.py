"""Which records go to git, and what git can tell of the others."""

import errno

import pytest

from curation.add import add
from curation.check import check
from curation.records import folders
from curation.records.private import NotPulled, version_private_files
from curation.request import Request
from curation.store import records
from schemas.errors import CatalitError
from schemas.records import public_only

HEADER = "DOI,Power (W),Flow (mL/min),Conversion (%)\n"
PAPER = HEADER + "10.5555/a,21,33,10.1\n10.5555/a,31,33,12.2\n"
MIXED = """Source,Lab,Power (W),Flow (mL/min),Conversion (%),Secret additive
10.5555/a,Secret rig,21,33,10.1,-
10.5555/b,,31,33,12.2,
,Secret rig,41,33,4.321,yes
"""


def seen_by_git(workspace):
    paths = [*workspace.records("dbd").rglob("*.yaml"), *workspace.private("dbd").glob("*.dvc")]
    return "".join(path.name + path.read_text("utf-8") for path in paths)


@pytest.fixture
def put(workspace, sheet):
    def run(text, name="runs.csv", replace=False, **request):
        return add(workspace, "dbd", sheet(text, name), Request(**request), replace=replace)

    return run


def test_add_always_says_which_records_went_where(workspace, put):
    text = PAPER + "Internal 2024,41,33,4.321\n"
    summary = put(text).summary()
    assert "  2 public, for git and releases: 10.5555/a" in summary
    assert "  1 private, for DVC alone: Internal 2024" in summary
    assert put(text).summary()[1:] == [
        "  2 stored already: public, for git and releases",
        "  1 stored already: private, for DVC alone",
    ]
    assert "Internal" not in seen_by_git(workspace)


def test_a_number_that_no_list_explains_is_no_publication(put):
    assert put(HEADER + "[7],21,33,10.1\n", references="none").new["private"].all()


@pytest.mark.parametrize("lab", [None, "Secret rig"])
def test_the_public_rows_of_a_mixed_sheet_tell_nothing_of_the_others(workspace, sheet, put, lab):
    ids = check(workspace, "dbd", sheet(MIXED, "secret plans.csv"), Request(lab=lab)).frame["record_id"]
    added = put(MIXED, "secret plans.csv", lab=lab)
    assert sorted(added.new["record_id"]) == sorted(ids)
    assert "secret" not in seen_by_git(workspace).lower() and "4.321" not in seen_by_git(workspace)
    assert "secret" not in public_only(added.stored).to_csv().lower()
    assert added.new.set_index("paper")["lab"]["10.5555/a"] == "Secret rig"
    assert not put(MIXED, "secret plans.csv", lab=lab).files
    corrected = put(MIXED.replace("10.1", "10.9"), "secret plans.csv", lab=lab, replace=True)
    assert (len(corrected.new), corrected.removed) == (1, 1)


def test_a_paper_joins_a_private_lab_without_naming_it_in_git(workspace, put):
    put(HEADER + ",41,33,4.321\n", "ours.csv", lab="Secret rig")
    assert set(put(PAPER, lab="Secret rig").new["lab"]) == {"Secret rig"}
    assert "Secret" not in seen_by_git(workspace)


def test_records_move_between_public_and_private(workspace, put):
    put(PAPER)
    moved = put(PAPER.replace("10.5555/a,31,33,12.2\n", ""), private=True)
    assert moved.new["private"].tolist() == [True]
    assert "any commit that had them still does" in "".join(moved.warnings)
    assert "10.1'" not in seen_by_git(workspace) and "12.2" in seen_by_git(workspace)
    assert not put(PAPER).files
    back = put(PAPER, private=False)
    assert (len(back.stored), back.stored["private"].sum()) == (19, 0)
    assert not list(workspace.private("dbd").glob("*.yaml*"))


def test_a_private_file_is_never_rewritten(workspace, put):
    put(HEADER + ",41,33,4.321\n", "first.csv", lab="Ours")
    first = {path: path.read_bytes() for path in workspace.private("dbd").glob("*.yaml*")}
    put(HEADER + ",51,33,5.432\n", "second.csv", lab="Ours")
    assert {path: path.read_bytes() for path in first} == first
    assert len(list(workspace.private("dbd").glob("*.yaml.dvc"))) == 2


def test_private_corrections_count_as_edited_and_never_when_stale(workspace, put):
    (record,) = put(HEADER + ",41,33,4.321\n", lab="Ours").new["record_id"]
    path = workspace.private("dbd") / "corrections-leak.yaml"
    path.write_text("format: 1\n")
    version_private_files(workspace, "dbd")
    path.write_text(f"format: 1\nwithdrawals: [{{record: {record}, reason: a leak}}]\n")
    assert records(workspace, "dbd")["excluded"].iloc[-1] == "withdrawn"
    version_private_files(workspace, "dbd")
    path.write_text("format: 1\n")
    with pytest.raises(NotPulled, match="in another version"):
        records(workspace, "dbd")


@pytest.mark.parametrize("writes", range(9))
def test_on_a_full_disk_add_says_truly_what_was_stored(workspace, put, monkeypatch, writes):
    records(workspace, "dbd")
    room = iter(range(writes))

    def fsync(descriptor):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", fsync)
        try:
            added = put(MIXED)
            claimed = len(added.new)
            assert "the records are stored, but" in added.warnings[-1]
        except CatalitError as error:
            claimed = 0
            assert "nothing was added" in str(error) and "No space" in str(error)
    assert len(records(workspace, "dbd")) == 17 + claimed
    version_private_files(workspace, "dbd")
    assert len(records(workspace, "dbd")) == 17 + claimed
    assert not list(workspace.data.rglob(folders._JOURNAL))
