"""The pipeline's folds as a scikit-learn splitter."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from pipelines.evaluation.splits import Fold
from pipelines.model.usable import is_usable
from pipelines.task import Task
from schemas.errors import CatalitError


@dataclass(frozen=True)
class StoredRows:
    """A study's stored records, among which to find the rows of a user's X."""

    records: pd.DataFrame  # as `catalit.records` gives them
    usable: np.ndarray  # the numbers of those that are fit to train on

    @classmethod
    def of(cls, task: Task, records: pd.DataFrame) -> Self:
        return cls(records, np.flatnonzero(is_usable(task.study, records, task.plan.include)))

    def locate(self, x: Any) -> np.ndarray | None:
        """Which record each row of X is, or None if that cannot be told.

        A DataFrame is known by its `record_id` or its index, and an array by having a row for each record
        or for each usable one.
        """
        everything = np.arange(len(self.records))
        if not isinstance(x, pd.DataFrame):
            return next((rows for rows in (everything, self.usable) if len(rows) == np.shape(x)[0]), None)
        if "record_id" in x:
            rows = pd.Index(self.records["record_id"]).get_indexer(x["record_id"])
            return rows if (rows >= 0).all() else None
        shared = x.columns.intersection(self.records.columns)
        if shared.empty and x.index.equals(pd.RangeIndex(len(x))):
            return self.locate(x.to_numpy())  # its index may have been reset
        for numbering in (everything, self.usable):
            positions = pd.RangeIndex(len(numbering)).get_indexer(x.index)
            if (positions >= 0).all() and _agree(x[shared], self.records[shared].iloc[numbering[positions]]):
                return numbering[positions]
        return None


def _agree(given: pd.DataFrame, stored: pd.DataFrame) -> bool:
    """Whether most columns equal the stored ones wherever those are known. A user may transform a few."""
    agreeing = [
        ((given[name].astype(object).to_numpy() == stored[name].to_numpy()) | stored[name].isna()).all()
        for name in given
        if stored[name].nunique() > 1
    ]
    return not agreeing or np.mean(agreeing) >= 0.5


@dataclass(frozen=True, repr=False)
class StudyFolds:
    """Folds of whole labs, for scikit-learn's `cv=`. Records that are not fit to train on are in none.

    Iterating over it gives (train, test) row numbers of `catalit.records(study)`.
    """

    study: str
    stored: StoredRows
    folds: list[Fold]  # of the usable records

    def __repr__(self) -> str:
        return f"<{len(self)} folds of {len(self.stored.usable)} records of {self.study}>"

    def __len__(self) -> int:
        return len(self.folds)

    def __iter__(self) -> Iterator[Fold]:
        return self.split()

    @property
    def records(self) -> pd.DataFrame:
        """The records that are in the folds, under their index in `catalit.records(study)`."""
        return self.stored.records.iloc[self.stored.usable]

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return len(self)

    def split(self, X: Any = None, y: Any = None, groups: Any = None) -> Iterator[Fold]:
        """Each fold as row numbers of X, which holds some or all of the study's records, in any order."""
        rows = self.stored.locate(self.stored.records if X is None else X)
        if rows is None:
            raise CatalitError(
                f"the rows of X cannot be matched with the records of {self.study}; take them from "
                f'`catalit.records("{self.study}")`, and keep their index'
            )
        for fold in self.folds:
            is_trained_on = np.isin(rows, self.stored.usable[fold.train])
            is_held_out = np.isin(rows, self.stored.usable[fold.test])
            yield Fold(np.flatnonzero(is_trained_on), np.flatnonzero(is_held_out))
