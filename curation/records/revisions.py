"""Whether a sheet adds to what is stored, repeats it or corrects it."""

from collections import Counter
from dataclasses import dataclass

from curation.harmonize.record import Record
from curation.records.repeats import key_inputs, rounded
from schemas.physics import physics_of
from schemas.study import Study


def content(record: Record) -> object:
    """All that a row says, whatever file it came in and however that was laid out."""
    places = (record.origin.get(name) for name in ("location", "measured_in", "value_confirmed"))
    faults = (finding.message for finding in record.findings if finding.level == "error" and finding.letter)
    return frozenset(record.values.items()), frozenset(record.extras), *places, frozenset(faults)


def unseen(new: list[Record], stored: list[Record]) -> list[Record]:
    """The rows of `new` beyond those in `stored`. Two equal rows need two to match them."""
    counts = Counter(map(content, stored))
    fresh = []
    for record in new:
        counts[content(record)] -= 1
        if counts[content(record)] < 0:
            fresh.append(record)
    return fresh


@dataclass(frozen=True)
class Overlap:
    """How a new sheet stands to one stored table. Each share is of the stored table's rows."""

    same_name: bool
    # The share whose conditions and result are both in the new sheet, and the share with either.
    kept: float
    related: float
    # Of its rows that the new sheet does not repeat exactly, the share that it has in a changed form.
    changed: float

    @property
    def is_correction(self) -> bool:
        """Stored rows come back changed, in a file of the same name or among many that did not change."""
        return self.changed >= 0.5 and (self.same_name or self.kept >= 0.5)

    @property
    def is_same_table(self) -> bool:
        return self.related >= 0.5


def _share(stored: list[Record], new: list[Record], *alternatives: list[str]) -> float:
    seen = [{rounded(record.values, names) for record in new} for names in alternatives]
    hits = sum(
        any(rounded(record.values, names) in keys for names, keys in zip(alternatives, seen, strict=True))
        for record in stored
    )
    return hits / len(stored) if stored else 0.0


def replicates(study: Study, fresh: list[Record], stored: list[Record]) -> int:
    """How many new rows have conditions that are stored already."""
    return round(_share(fresh, stored, study.inputs) * len(fresh))


def overlap(study: Study, stored: list[Record], new: list[Record], fresh: list[Record]) -> Overlap:
    """`fresh` are those of the `new` rows that are not stored yet."""
    results = physics_of(study).reported_results
    places = [{record.origin.get("location") for record in rows} for rows in (stored, new)]
    if None not in places[0] | places[1] and not places[0] & places[1]:
        return Overlap(False, 0, 0, 0)  # another figure or table of the paper
    gone = unseen(stored, new)
    return Overlap(
        same_name=stored[0].table.file == new[0].table.file,
        kept=_share(stored, new, [*key_inputs(study), *results]),
        related=_share(stored, new, study.inputs, results),
        changed=_share(gone, fresh, study.inputs, results),
    )
