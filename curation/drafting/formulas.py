"""Whether a column of text holds compositions, and what models would then not see of it."""

import re
from collections.abc import Sequence

import numpy as np

from curation.drafting.guess import Reason
from curation.drafting.profiles import Profile
from schemas.chemistry.composition import as_stored, lists_amounts, read_composition
from schemas.errors import CatalitError
from schemas.study import Field

_FIELD = Field(label="Composition", type="composition")
_TOTALS_LOST = Reason("a composition, of which models see only the shares", "Add a column with their sum")
_SUPPORTS_LOST = Reason(
    "a composition, in which supports of the same elements are alike",
    "To tell them apart, add a column Support",
)


def seems_formulas(column: Profile) -> bool:
    """Whether its texts are meant as compositions. A few names such as Cu or Al2O3 are a category."""
    return column.is_mostly_distinct or any(re.search(r":|%|\d\.\d|₀", text) for text in column.names)


def first_unread(column: Profile) -> str | None:
    """The first text of a column that is not understood as a composition."""
    for text in filter(None, dict.fromkeys(column.texts)):
        try:
            as_stored(_FIELD, text)
        except CatalitError:
            return text
    return None


def what_is_lost(column: Profile, inputs: Sequence[Profile]) -> Reason | None:
    """What tells a column's compositions apart, and is neither in their shares nor in another input."""
    stored = {text: as_stored(_FIELD, text).text for text in column.names}
    listed = {text: sum(read_composition(text).values()) for text in column.names if lists_amounts(text)}
    if listed and not np.allclose(list(listed.values()), max(listed.values()), rtol=0.05):
        totals = np.array([listed.get(text, np.nan) for text in column.texts])
        rows = np.isfinite(totals)
        if not any(np.allclose(other.numbers[rows], totals[rows], rtol=0.05) for other in inputs):
            return _TOTALS_LOST
    with_supports = {(stored[text], text.partition("/")[2].strip()) for text in stored}
    has_supports = any("support" in other.label.lower() for other in inputs)
    return _SUPPORTS_LOST if len(with_supports) > len(set(stored.values())) and not has_supports else None
