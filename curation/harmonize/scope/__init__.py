"""Columns that are no field, and titles, that show their rows to be of another kind of experiment.

An unknown column is usually harmless, and is kept beside the record. One that feeds another gas, or names
another plasma, is not: without it, its rows would be trained on as what they are not.
"""

import re
from collections.abc import Collection, Iterator

from curation.harmonize.citations import find_doi, locators
from curation.harmonize.feed import DILUENT_FLOW, FEED_FRACTION, FEED_GAS
from curation.harmonize.scope.feeds import feed_in_remark, feed_judge
from curation.harmonize.scope.objections import Judge, Objection, unless_absent
from curation.harmonize.scope.reactors import (
    KIND_HEADER,
    PLASMA_HEADER,
    other_kind_of_plasma,
    reactor_in_remark,
    reactor_judge,
)
from curation.readers.table import Cell, text_of
from schemas.study import Study
from schemas.units import plain_text

OUT_OF_SCOPE = "out_of_scope"
PACKING = "packing"
_FEED_FIELDS = {FEED_FRACTION, FEED_GAS, DILUENT_FLOW}
_REMARK_HEADER = re.compile(r"(?i)^(?:comment|note|remark|condition|description|detail|material)s?$")
_PLASMA_POWER = re.compile(r"(?i)(?:plasma|discharge|DBD) power")
_ELECTRICAL = re.compile(r"(?i)plasma|discharge|DBD|power|volt|energy input|\bSEI\b|\((?:k?W|k?V)\)")


def _spaced(header: str) -> str:
    return plain_text(header).replace("_", " ")


def _words_on_the_run(study: Study, header: str) -> Judge | None:
    is_kind = bool(KIND_HEADER.search(header))
    if not is_kind and not _REMARK_HEADER.search(header):
        return None

    def judge(cell: Cell) -> Objection | None:
        text = plain_text(text_of(cell))
        other_plasma = other_kind_of_plasma(header, text) if is_kind else None
        return other_plasma or feed_in_remark(study, text) or reactor_in_remark(text)

    return judge


def _plasma_in_a_thermal_study(study: Study, header: str) -> Judge | None:
    if not _PLASMA_POWER.match(header):
        return None
    titles = [study.title, *(field.title for field in study.fields.values())]
    if any(map(_ELECTRICAL.search, titles)):
        return None
    return unless_absent(Objection(f"shows a plasma, which {study.name} has no input for"))


def judge_of(study: Study, header: str, headers: Collection[str], given: set[str]) -> Judge | None:
    """How to judge the cells of a column that is no field, if at all.

    `headers` are those of the whole table, and `given` are its fields.
    """
    text = _spaced(header)
    states_feed = bool(given & _FEED_FIELDS)
    of_the_feed = feed_judge(study, text, list(map(_spaced, headers)), states_feed)
    if not study.physics:
        return of_the_feed or _plasma_in_a_thermal_study(study, text)
    judges = list(filter(None, (of_the_feed, reactor_judge(text), _words_on_the_run(study, text))))
    if not judges:
        return None
    return lambda cell: next(filter(None, (judge(cell) for judge in judges)), None)


def faults_of_titles(
    study: Study, titles: list[str], headers: Collection[str], given: set[str]
) -> Iterator[str]:
    """What a table's titles and notes say of its experiment, and none of its columns can overrule."""
    if not study.physics:
        return
    for title in map(plain_text, titles):
        if find_doi(title) or (len(locators(title)) >= 3 and re.search(r"\b(?:19|20)\d\d\b", title)):
            continue  # a citation is about its own paper
        about = f'its title or a note reads "{title[:80]}"'
        reactor = reactor_in_remark(title)
        if reactor and reactor.shows == PACKING and PACKING not in given:
            yield f'{about}; give each row\'s packing, or "none", in a column "Packing"'
        if reactor and not reactor.shows and not any(map(PLASMA_HEADER.fullmatch, headers)):
            yield (
                f"{about}, and {study.name} holds dielectric barrier discharges; "
                'if these are such, say DBD in a column "Plasma type"'
            )
        if feed_in_remark(study, title) and not given & _FEED_FIELDS:
            yield f'{about}; give each row\'s feed in a column "Feed gas", as in "CO2" or "10% CO2 in Ar"'
