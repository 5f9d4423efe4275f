"""A sterner test than held-out papers: all the papers of one first author are held out together."""

from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from curation.harmonize.citations import first_author, without_doi
from pipelines.task import Task
from schemas.errors import CatalitError


def first_authors(task: Task) -> pd.Series:
    """The surname of each record's first author. It is missing where a record cites only its compilation."""
    citations = task.records.reindex(columns=["citation"])["citation"]
    citations = citations.mask(citations.isin([source.credit for source in task.study.sources]))
    return citations.map(lambda text: first_author(without_doi(text)) or None, na_action="ignore")


def share_with_author_in_training(task: Task) -> float:
    """Of the held-out records, those whose first author's name is also in their fold's training records."""
    authors = first_authors(task)
    is_known = [authors.iloc[test].isin(authors.iloc[train].dropna()) for train, test in task.folds]
    return float(pd.concat(is_known).mean())


class TaskByAuthor(Task):
    """Its folds keep together the groups that share a first author's name, namesakes too.

    Only the folds change. A model still takes each lab for one of its own.
    """

    @cached_property
    def groups(self) -> np.ndarray:
        if not self.study.holds_out_sources:
            raise CatalitError(f"{self.study.name} holds out no labs or papers, so it has no authors to join")
        authors, names = pd.factorize(first_authors(self))
        if not len(names):
            raise CatalitError(f"no record of {self.study.name} has a citation that names its own authors")
        groups, labels = pd.factorize(super().groups)
        # A graph of groups and then authors, with an edge for each record that has an author.
        is_named = authors >= 0
        edges = (groups[is_named], len(labels) + authors[is_named])
        nodes = len(labels) + len(names)
        graph = coo_array((np.ones(is_named.sum()), edges), shape=(nodes, nodes))
        _, components = connected_components(graph, directed=False)
        return components[groups]
