"""The pipeline's folds as a scikit-learn splitter."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.sparse import issparse

from pipelines.evaluation.splits import Fold
from pipelines.model.usable import is_usable
from pipelines.task import Task
from schemas.errors import CatalitError
from schemas.study import Study


@dataclass(frozen=True)
class StoredRows:
    """A study's stored records, among which to find the rows of a user's X."""

    records: pd.DataFrame  # as `catalit.records` gives them
    usable: np.ndarray  # the numbers of those that are fit to train on

    @classmethod
    def of(cls, task: Task, records: pd.DataFrame) -> Self:
        return cls(records, np.flatnonzero(is_usable(task.study, records, task.plan.include)))

    def locate(self, x: Any, y: Any = None) -> np.ndarray | None:
        """Which record each row of X is, or None if that cannot be told.

        Rows are known by their `record_id`, by the index of X or y, or by having a row for each record or
        each usable one. Whichever it is, their values must bear it out.
        """
        if isinstance(x, pd.DataFrame) and "record_id" in x:
            rows = pd.Index(self.records["record_id"]).get_indexer(x["record_id"])
            return rows if (rows >= 0).all() else None
        count = np.shape(x)[0]
        given = [pd.DataFrame(table) for table in (x, y) if table is not None and not issparse(table)]
        indexes = [table.index for table in given if not table.index.equals(pd.RangeIndex(count))]
        for index in [*indexes, pd.RangeIndex(count)]:
            for numbering in (np.arange(len(self.records)), self.usable):
                positions = pd.RangeIndex(len(numbering)).get_indexer(index)
                if (positions >= 0).all() and self._agree(given, numbering[positions]):
                    return numbering[positions]
        return None

    def _agree(self, tables: list[pd.DataFrame], rows: np.ndarray) -> bool:
        """Whether some numeric column of the tables rises and falls with one of these records."""
        stored = _ranks(self.records.iloc[rows].drop(columns="source_row", errors="ignore"))
        return any(stored & _ranks(table) for table in tables)


def _ranks(table: pd.DataFrame) -> set[bytes]:
    """The order of the values in each numeric column that varies. Scaling a column keeps it."""
    numbers = table.infer_objects().select_dtypes("number")
    ranks = numbers.loc[:, numbers.nunique() > 2].rank(method="dense").fillna(0)
    return {column.to_numpy().tobytes() for _, column in ranks.items()}


@dataclass(frozen=True, repr=False)
class StudyFolds:
    """Folds of whole labs, for scikit-learn's `cv=`. Records that are not fit to train on are in none.

    Iterating over it gives (train, test) row numbers of `catalit.records(study)`.
    """

    study: Study
    stored: StoredRows
    folds: list[Fold]  # of the usable records

    def __repr__(self) -> str:
        return f"<{len(self)} folds of {len(self.stored.usable)} records of {self.study.name}>"

    def __len__(self) -> int:
        return len(self.folds)

    def __iter__(self) -> Iterator[Fold]:
        return self.split()

    @property
    def records(self) -> pd.DataFrame:
        """The records that are in the folds, under their index in `catalit.records(study)`."""
        return self.stored.records.iloc[self.stored.usable]

    @property
    def inputs(self) -> list[str]:
        """The columns of `records` that make X."""
        return list(self.study.inputs)

    @property
    def targets(self) -> list[str]:
        """The columns of `records` that can be y."""
        return list(self.study.targets)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return len(list(self.split(X, y)))

    def split(self, X: Any = None, y: Any = None, groups: Any = None) -> Iterator[Fold]:
        """Each fold as row numbers of X, which holds some or all of the study's records, in any order.

        A fold that holds none of those rows, or all of them, is left out.
        """
        rows = self.stored.locate(self.stored.records if X is None else X, y)
        if rows is None:
            raise CatalitError(
                f"the rows of X cannot be matched with the records of {self.study.name}; take them from "
                f'`catalit.records("{self.study.name}")`, and keep their index'
            )
        for fold in self.folds:
            is_trained_on = np.isin(rows, self.stored.usable[fold.train])
            is_held_out = np.isin(rows, self.stored.usable[fold.test])
            if is_trained_on.any() and is_held_out.any():
                yield Fold(np.flatnonzero(is_trained_on), np.flatnonzero(is_held_out))
