"""Columns that are no field, and that show their rows to be of another kind of experiment.

An unknown column is usually harmless, and is kept beside the record. One that feeds another gas, or names
another plasma, is not: without it, its rows would be trained on as what they are not.
"""

import re
from collections.abc import Callable

from curation.harmonize.cells import is_blank, parse_quantity
from curation.harmonize.gases import INERT, gases_in
from curation.harmonize.wording import split_header, without_brackets
from curation.readers.table import Cell, Column, text_of
from schemas.errors import CatalitError
from schemas.study import Study
from schemas.units import conversion, plain_text

# What is wrong with a row that has this cell in the column, if anything. It reads on from the header.
Objection = Callable[[Cell], str | None]
OUT_OF_SCOPE = "out_of_scope"

_NOT_OF_THE_FEED = re.compile(
    r"(?i)selectiv|yield|outlet|\bout\b|exit|effluent|produc|form(?:ed|ation)|generat|balance|efficien"
    r"|\b(?:sty|tp[rdo]|gc|sel)\b|uptake|sorption|vacanc|reduc|calcin|pre-?treat|activat|purge|cool|electrode"
    r"|temperature|^(?-i:[SY]) ?[(_ ]"
)
_FED = re.compile(
    r"(?i)feed|\bfed\b|inlet|\bin(?: ?[(\[]|$)|added|addition|dilu|humid|steam|moisture|(?-i:\bRH\b)"
)
_SUPPLIED = re.compile(r"(?i)flow|partial|sccm|sl[p]?m|l/min|^(?-i:[pPQF]) ?\(?[A-Z]|conver|^[xχ] ?\(?[A-Z]")
_SPLITTING_PRODUCTS = {"CO", "O2"}
_ABSENT = re.compile(r"(?i)none|no|false|empty|dry|0+(?:[.,]0*)?(?: ?[^\d\s:/].*)?")

_PLASMA_HEADER = re.compile(
    r"(?i)(?:(?:type|kind) of )?(?:plasma|discharge)(?: (?:type|kind|source|technology))?"
)
_DBD = re.compile(r"(?i)\b(?:c|v|p|ns)?DBDs?\b|barrier|silent discharge|ozoni[sz]er")
_DBD_FORM = re.compile(r"(?i)(?:(?:coaxial|planar|cylindrical|tubular|filamentary|diffuse|pulsed|ac)[ ,]*)+")
_PLASMA_NAME = re.compile(
    r"(?i)\b(?:gliding[ -]arc|arc|microwave|corona|spark|glow discharge|torch|plasmatron|radio-?frequency"
    r"|plasma jet|inductively)\b"
)
_OTHER_PLASMA = re.compile(rf"{_PLASMA_NAME.pattern}|\b(?-i:GA[PD]?|RGA|MW|RF|ICP|CCP|APGD|NRP|ECR)\b")
_DESCRIPTION_HEADER = re.compile(
    r"(?i)reactor|set-?up|configuration|system|method|technique|mode|plasma|discharge"
    r"|gas|reactant|reaction|additive|feed|^(?:type|comment|note|remark|condition|description|detail)s?$"
)
_PACKING_HEADER = re.compile(r"(?i)\b(?:beads?|pellets?|packing|packed|particles?|catalyst|void)\b")
_PACKED = re.compile(r"(?i)(?<!not )\bpacked\b|\bbeads\b|\bpellets\b|(?-i:\bPBR\b)")
_HEATER_HEADER = re.compile(r"(?i)furnace|oven|heater|heating|preheat")
_PRESSURE_HEADER = re.compile(r"(?i)^(?:p\b|(?:\w+ )?pressure)(?! drop)")
_ATMOSPHERIC_BAR = (0.8, 1.25)
_UNHEATED_K = (0.0, 323.15)


def _is_absent(cell: Cell) -> bool:
    return is_blank(cell) or bool(_ABSENT.fullmatch(text_of(cell)))


def _unless_absent(objection: str) -> Objection:
    return lambda cell: None if _is_absent(cell) else objection


def _feed_gases(study: Study) -> set[str]:
    """The gases that a study accounts for: those that its inputs name, and the first in its title."""
    labels = (study.fields[name].label for name in study.inputs)
    gases = {*gases_in(study.title)[:1], *(gas for label in labels for gas in gases_in(label))}
    # Partial pressures leave the inert balance no say.
    has_partial_pressures = any("partial pressure" in study.fields[name].label for name in study.inputs)
    return gases | INERT if has_partial_pressures else gases


def _other_gas(study: Study, header: str) -> Objection | None:
    """The objection to a column that feeds a gas which the study has no input for."""
    named = gases_in(header)
    if not named or _NOT_OF_THE_FEED.search(header):
        return None
    accounted = _feed_gases(study)
    is_ratio = bool(accounted & set(named)) and bool(re.search(r"[/:]|ratio", header))
    for gas in (gas for gas in named if gas not in accounted):
        may_be_product = gas in _SPLITTING_PRODUCTS if study.physics else gas not in INERT
        is_supplied = (is_ratio or _SUPPLIED.search(header)) and not (study.physics and gas == "CO")
        if _FED.search(header) or is_supplied or not may_be_product:
            kind = "a diluted feed" if gas in INERT else f"a feed with {gas}"
            return _unless_absent(f"shows {kind}, which {study.name} has no input for")
    return None


def _beyond(header: str, unit: str, usual: tuple[float, float], objection: str) -> Objection:
    """The objection to quantities outside their `usual` range in `unit`. Other quantities pass."""
    header_units = [spelt for _, spelt, _ in split_header(header)]

    def object_to(cell: Cell) -> str | None:
        try:
            quantity = parse_quantity(cell)
        except CatalitError:
            return objection if re.search(r"(?i)low|reduced|vacuum|elevated|high", text_of(cell)) else None
        if quantity is None:
            return None
        for spelt in filter(None, (quantity.unit, *header_units)):
            try:
                return None if usual[0] <= conversion(spelt, unit)(quantity.value) <= usual[1] else objection
            except CatalitError:
                continue
        return None

    return object_to


def _kind_of_plasma(cell: Cell) -> str | None:
    text = plain_text(text_of(cell))
    is_dbd = (_DBD.search(text) or _DBD_FORM.fullmatch(text)) and not _OTHER_PLASMA.search(text)
    return None if is_dbd or is_blank(cell) else f'is "{text}", which is not a dielectric barrier discharge'


def _description(cell: Cell, has_packing: bool, has_feed: bool) -> str | None:
    """The objection to words on the reactor or on a run."""
    text = plain_text(text_of(cell))
    if _OTHER_PLASMA.search(text) and not _DBD.search(text):
        return _kind_of_plasma(cell)
    if _PACKED.search(text) and not has_packing:
        return f'is "{text}", and no column gives the packing'
    others = {gas for gas in gases_in(text) if gas != "CO2" and not (has_feed and gas in INERT)}
    if others - _SPLITTING_PRODUCTS and not _NOT_OF_THE_FEED.search(text):
        return f'is "{text}", which speaks of a feed that is not pure CO₂'
    return None


def _other_reactor(header: str, given: set[str], has_feed: bool) -> Objection | None:
    """The objection to a column that shows anything but an empty, unheated DBD at atmospheric pressure."""
    name = without_brackets(header).strip()
    has_packing = "packing" in given
    if _PLASMA_HEADER.fullmatch(header):
        return lambda cell: _kind_of_plasma(cell) or _description(cell, has_packing, has_feed)
    if _PRESSURE_HEADER.search(header):
        return _beyond(header, "bar", _ATMOSPHERIC_BAR, "shows a pressure that is not atmospheric")
    if _HEATER_HEADER.search(name):
        return _beyond(header, "K", _UNHEATED_K, "shows a heated reactor")
    if _PACKING_HEADER.search(name) and not has_packing:
        return _unless_absent("shows a packed bed, and no column gives its packing")
    if _DESCRIPTION_HEADER.search(name) and not _NOT_OF_THE_FEED.search(name):
        return lambda cell: _description(cell, has_packing, has_feed)
    return None


def objection_to(study: Study, header: str, given: set[str]) -> Objection | None:
    """How to judge the cells of a column that is no field, if at all. `given` are the table's fields."""
    text = plain_text(header).replace("_", " ")
    has_feed = bool(given & {"co2_feed_fraction", "diluent_flow_ml_min"})
    if study.physics and has_feed and set(gases_in(text)) <= {"CO2", *INERT} and gases_in(text):
        return None
    if study.physics and not has_feed and re.search("(?i)dilut", text):
        return _unless_absent("shows a diluted feed, and no column gives its CO₂ feed fraction")
    return _other_gas(study, text) or (_other_reactor(text, given, has_feed) if study.physics else None)


def other_plasma_in(study: Study, titles: list[str], columns: list[Column]) -> str | None:
    """The fault of a table whose title names another plasma, and which has no column for the kind."""
    text = plain_text(" ".join(titles))
    named = _PLASMA_NAME.search(text) if study.physics and not _DBD.search(text) else None
    if named is None or any(_PLASMA_HEADER.fullmatch(column.header) for column in columns):
        return None
    return (
        f'its title or notes name a "{named[0]}", and {study.name} holds dielectric barrier discharges; '
        'if these are such, say DBD in a column "Plasma type"'
    )
