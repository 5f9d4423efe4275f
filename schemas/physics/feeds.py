"""Headers and words that show a gas in the feed which a study has no input for."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from schemas.chemistry.gases import INERT, KNOWN, gases_in
from schemas.physics.scope import ExtraCell, ExtraColumn, Judge, Objection, affirmed, is_absent

if TYPE_CHECKING:
    from schemas.study import Study

_TRACE_BAR = 0.001

# Headers, and words in a cell, that are about something else than the feed.
_OF_THE_PRODUCTS = re.compile(
    r"(?i)selectiv|yield|outlet|(?<![a-z])out\b|exit|effluent|produc|form(?:ed|ation)|generat|efficien"
    r"|\b(?:sty|sel)\b|conversion to|^(?-i:[SY]) ?[(_ ]"
)
_OF_THE_EQUIPMENT = re.compile(
    r"(?i)cool|electrode|jacket|bath|\bfan\b|ambient|\broom\b|leak|supplier|liquide|purge|temperature"
    r"|\b(?:gc|tcd|peak|area)\b|analy[sz]|downstream|after (?:the )?(?:reactor|plasma)|(?<=\w )balance"
)
_OF_THE_CATALYST = re.compile(
    r"(?i)\b(?:tp[rdo]|bet)\b|uptake|sorption|vacanc|pycnom|reduction|reduced|calcin|treat|activat|synthes"
)
# Headers of an amount that is fed, and of one that may be.
FED = re.compile(
    r"(?i)feed|\bfed\b|inlet|(?<![a-z])in(?: ?[(\[]|$)|added|addition|admix|dilu|humid|steam|moisture"
    r"|(?-i:\bRH\b)"
)
_SUPPLIED = re.compile(r"(?i)flow|partial|sccm|sl[p]?m|l/min|^(?-i:[pPQF]) ?\(?[A-Z]|conver|^[xχ] ?\(?[A-Z]")
# Headers whose cells name the gases of the feed.
FEED_HEADER = re.compile(r"(?i)\bgas(?:es)?\b|feed|reactant|mixture|oxidant|reductant")


@dataclass(frozen=True)
class Gases:
    """The part that each gas plays in a study, by its formula."""

    study_name: str
    # Those whose presence in the feed the study accounts for.
    feed: frozenset[str]
    # Those whose flow, pressure or ratio to another gas is a result.
    products: frozenset[str]
    # Those whose amount may be a result, unless its header says that the gas was supplied.
    possible_products: frozenset[str]

    @classmethod
    def declared_by(cls, study: "Study") -> Self:
        """The feed is what the inputs name, and the title's first gas. Products are what the targets name."""
        input_labels = [study.fields[name].label for name in study.inputs]
        target_labels = [study.fields[name].label for name in study.targets]
        feed = _gases_of(input_labels) | set(gases_in(study.title)[:1])
        # Partial pressures leave the inert balance no say.
        if any("partial pressure" in label for label in input_labels):
            feed |= INERT
        if {"O2", "N2"} <= feed:
            feed |= {"air"}
        return cls(study.name, feed, products=_gases_of(target_labels), possible_products=KNOWN - INERT)

    def foreign_in(self, text: str) -> list[str]:
        """The gases that text names, and that the study does not account for in its feed."""
        return [gas for gas in gases_in(text) if gas not in self.feed]

    def foreign_fed_by(self, header: str) -> str | None:
        """A gas that the study does not account for, and that this header shows to be in the feed."""
        foreign = self.foreign_in(header)
        if not foreign or not is_about_the_feed(header):
            return None
        is_ratio = bool(self.feed & set(gases_in(header))) and bool(re.search(r"[/:]|ratio", header))
        for gas in foreign:
            is_supplied = (is_ratio or _SUPPLIED.search(header)) and gas not in self.products
            if FED.search(header) or is_supplied or gas not in self.possible_products:
                return gas
        return None

    def objection_to(self, gas: str) -> Objection:
        """The objection to a feed that holds this foreign gas."""
        feed = "a diluted feed" if gas in INERT else f"a feed with {gas}"
        return Objection(f"shows {feed}, which {self.study_name} has no input for")


def _gases_of(labels: list[str]) -> frozenset[str]:
    return frozenset(gas for label in labels for gas in gases_in(label))


def is_about_the_feed(text: str) -> bool:
    """Whether text speaks neither of the products, nor of the equipment, nor of the catalyst's making."""
    return not any(other.search(text) for other in (_OF_THE_PRODUCTS, _OF_THE_EQUIPMENT, _OF_THE_CATALYST))


def is_internal_standard(gas: str, header: str) -> bool:
    """Whether a header gives an inert gas as the reference of the gas analysis."""
    return gas in INERT and "standard" in header.lower()


def amount_judge(gas: str, objection: Objection) -> Judge:
    """The judge of a column with the amount of a foreign gas. A trace of O₂ is an impurity, and passes."""

    def judge(cell: ExtraCell) -> Objection | None:
        is_impurity = gas == "O2" and any(bar < _TRACE_BAR for bar in cell.values_in("bar"))
        return None if is_absent(cell) or is_impurity else objection

    return judge


def _reactant_judge(gases: Gases) -> Judge:
    """The judge of a column that names the gases of the feed. An inert gas among them passes."""

    def judge(cell: ExtraCell) -> Objection | None:
        text = affirmed(cell.text)
        reactants = [gas for gas in gases.foreign_in(text) if gas not in INERT]
        if reactants and is_about_the_feed(text):
            return Objection(f'is "{text}", which speaks of a feed that holds {reactants[0]}')
        return None

    return judge


def declared_feed_judge(gases: Gases, column: ExtraColumn) -> Judge | None:
    """The judge of a column that gives the amount of a foreign gas, or names the feed. Others have none."""
    header = column.header
    gas = gases.foreign_fed_by(header)
    if gas and not is_internal_standard(gas, header):
        return amount_judge(gas, gases.objection_to(gas))
    names_the_feed = FEED_HEADER.search(header) and is_about_the_feed(header) and not gases_in(header)
    return _reactant_judge(gases) if names_the_feed and gases.feed else None
