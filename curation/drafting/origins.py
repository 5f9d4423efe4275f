"""The columns that say where a sheet's rows come from."""

from collections.abc import Sequence
from dataclasses import dataclass

from curation.drafting.profiles import Profile
from curation.drafting.vocabulary import Topic, names_paper, topic_of
from curation.harmonize.citations import find_doi, reference_number
from curation.harmonize.headers import ORIGIN, key
from curation.records.attribution import is_publication

_BY_HEADER = {key(spelling): name for name, spellings in ORIGIN.items() for spelling in (name, *spellings)}
_NAMING_A_LAB = ("measured_in", "doi", "paper", "citation", "lab")


@dataclass(frozen=True)
class Origins:
    """The columns of one table that name a paper, a lab or a place in a paper."""

    # What each such column is read as, in every study.
    meanings: dict[Profile, str]
    # The column that names the paper under a header of its own, which the declaration must list.
    paper: Profile | None = None
    # A column such as "Article no.". It is not read as the paper, as that would make private rows public.
    likely_paper: Profile | None = None

    @property
    def sources(self) -> list[Profile]:
        """The columns that tell one lab's rows from another's."""
        return [column for column, meaning in self.meanings.items() if meaning in _NAMING_A_LAB]

    @property
    def papers(self) -> list[str]:
        """Each row's paper, which is as above where the cell is empty. With no such column, nothing."""
        if not self.sources:
            return self.likely_paper.texts if self.likely_paper else []
        papers = [""]
        for text in max(self.sources, key=lambda column: len(column.names)).texts:
            papers.append(text or papers[-1])
        return papers[1:]


def _meaning(column: Profile) -> str | None:
    """What a column says of its rows' origin. A "Source" may also be one of carbon, or of light."""
    meaning = _BY_HEADER.get(key(column.header))
    cites = any(find_doi(text) or reference_number(text) or is_publication(text) for text in column.names)
    return meaning if meaning != "paper" or cites else None


def _holds_dois(column: Profile) -> bool:
    return bool(column.names) and all(map(find_doi, column.names))


def _numbers_papers(column: Profile) -> bool:
    repeats = 1 < len(column.names) < len(column.texts)
    return repeats and column.is_complete and topic_of(column) is Topic.BOOKKEEPING and names_paper(column)


def find_origins(columns: Sequence[Profile], paper: Profile | None) -> Origins:
    """The origins among the columns that the user left open. `paper` is the one that the user named."""
    meanings = {column: meaning for column in columns if (meaning := _meaning(column))}
    if paper is None and any(meaning in _NAMING_A_LAB for meaning in meanings.values()):
        return Origins(meanings)
    others = [column for column in columns if column not in meanings]
    if paper := paper or next(filter(_holds_dois, others), None):
        return Origins(meanings | {paper: "paper"}, paper=paper)
    return Origins(meanings, likely_paper=next(filter(_numbers_papers, others), None))
