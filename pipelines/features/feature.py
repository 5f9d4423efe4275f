"""What is known of one column of the design matrix."""

from typing import NamedTuple

NUMBER = "number"
MISSING = "missing"  # the kind of a feature that only marks a number as unknown


class Feature(NamedTuple):
    input: str  # the input or derived quantity that it comes from; of a pool, the first
    label: str
    kind: str  # features of one kind share the prior of their length scales
