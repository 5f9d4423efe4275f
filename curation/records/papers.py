"""What is known of papers: their DOIs, the labs that they share, and the lists that number them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Literal

import pydantic

from curation.harmonize.citations import find_doi, identity, without_doi
from schemas.study import Declared
from schemas.yaml_files import parse_yaml

PAPERS_FILE = "papers.yaml"
REFERENCES_FOLDER = "references"


class Paper(Declared):
    citation: str
    doi: str | None = None


class PapersFile(Declared):
    format: Literal[1]
    papers: tuple[Paper, ...] = ()
    # A lab's name, and the DOIs or citations of the papers that share its rig or its data.
    labs: dict[str, tuple[str, ...]] = pydantic.Field(default_factory=dict)


class ReferenceList(Declared):
    """The numbered references of a compilation."""

    format: Literal[1]
    title: str
    # What holds for all of the compilation's rows, as `--set` would say it.
    set: dict[str, str] = pydantic.Field(default_factory=dict)
    references: dict[int, str]


@dataclass
class Papers:
    """The papers that a study knows, each under one name however it is spelt.

    Attributes:
        lists: the reference lists that the study ships, by name.
        labs: pairs of a lab's name and a paper that belongs to it.
    """

    lists: dict[str, ReferenceList] = field(default_factory=dict)
    labs: list[tuple[str, str]] = field(default_factory=list)
    _names: dict[str, str] = field(default_factory=dict)
    _citations: dict[str, str] = field(default_factory=dict)

    def learn(self, paper: str, citation: str = "") -> None:
        """The first spelling of a paper stays, unless a later one brings its DOI."""
        name = find_doi(paper) or self._names.get(identity(paper), paper)
        for spelling in filter(None, (paper, without_doi(citation))):
            if not find_doi(self._names.get(identity(spelling), "")):
                self._names[identity(spelling)] = name
        if citation:
            self._citations.setdefault(name, citation)

    def name(self, paper: str) -> str:
        """The one name of a paper: its DOI if that is known."""
        return self._names.get(identity(paper)) or find_doi(paper) or paper

    def citation(self, paper: str) -> str:
        return self._citations.get(self.name(paper), "")


def is_about_papers(file: str) -> bool:
    """Whether a file is a list of papers or of references."""
    path = PurePosixPath(file)
    return path.name == PAPERS_FILE or path.parent.name == REFERENCES_FOLDER


def read_papers(files: Mapping[str, bytes]) -> Papers:
    """What the lists of papers and of references among these files say."""
    papers = Papers()
    for file, data in files.items():
        if PurePosixPath(file).name == PAPERS_FILE:
            declared = parse_yaml(PapersFile, data, file, "list of papers")
            for paper in declared.papers:
                papers.learn(paper.doi or paper.citation, paper.citation)
            papers.labs += [(lab, member) for lab, members in declared.labs.items() for member in members]
        elif is_about_papers(file) and file.endswith(".yaml"):
            papers.lists[PurePosixPath(file).stem] = parse_yaml(ReferenceList, data, file, "reference list")
    for listed in papers.lists.values():
        for citation in listed.references.values():
            papers.learn(citation, citation)
    return papers


class Labs:
    """Papers joined into groups, as disjoint sets. A group takes the name of its earliest member.

    Declared labs come first, and then `names` in their order.
    """

    def __init__(self, papers: Papers, names: Iterable[str]) -> None:
        self._papers = papers
        # Each by a member's identity.
        self._parents: dict[str, str] = {}
        self._ranks: dict[str, int] = {}
        self._names: dict[str, str] = {}
        for name in [*(lab for lab, _ in papers.labs), *names]:
            self._root(name)
        for lab, member in papers.labs:
            self.join(lab, member)

    def _root(self, spelling: str) -> str:
        """The earliest member of a paper's group. A paper that is new makes a group of its own."""
        name = self._papers.name(spelling)
        member = identity(name)
        self._ranks.setdefault(member, len(self._ranks))
        self._names.setdefault(member, name)
        while member in self._parents:
            member = self._parents[member]
        return member

    def join(self, first: str, second: str) -> None:
        """Make one group of the groups of two papers or labs."""
        earlier, later = sorted([self._root(first), self._root(second)], key=self._ranks.__getitem__)
        if earlier != later:
            self._parents[later] = earlier

    def of(self, paper: str) -> str:
        """The name of a paper's group."""
        return self._names[self._root(paper)]
