"""Columns and words that show a feed which a study has no input for."""

import re
from collections.abc import Collection

from curation.harmonize.feed import PURE
from curation.harmonize.gases import GAS, INERT, gases_in
from curation.harmonize.scope.objections import Judge, Objection, affirmed, is_absent, readings, unless_absent
from curation.harmonize.wording import without_brackets
from curation.readers.table import Cell, text_of
from schemas.study import Study
from schemas.units import plain_text

_SPLITTING_PRODUCTS = {"CO", "O2"}
_TRACE_BAR = 0.001
_DILUTED = Objection("shows a diluted feed, and no column gives its CO₂ feed fraction", "dilution")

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
_FED = re.compile(
    r"(?i)feed|\bfed\b|inlet|(?<![a-z])in(?: ?[(\[]|$)|added|addition|admix|dilu|humid|steam|moisture"
    r"|(?-i:\bRH\b)"
)
_SUPPLIED = re.compile(r"(?i)flow|partial|sccm|sl[p]?m|l/min|^(?-i:[pPQF]) ?\(?[A-Z]|conver|^[xχ] ?\(?[A-Z]")
_INERT_HEADER = re.compile(r"(?i)dilut|\binerts?\b|carrier gas|balance gas")
_CO2_SHARE_WORDS = re.compile(
    r"(?i)initial|inlet|feed|partial|pressure|share|fraction|purity|content|percent\w*|conc\w*|mol\w*|vol\w*"
    r"|\b(?:in|of|the|[pxy])\b|\W"
)
# Headers whose cells name the gases of the feed: in any study, and in one without a catalyst to describe.
_FEED_HEADER = re.compile(r"(?i)\bgas(?:es)?\b|feed|reactant|mixture|oxidant|reductant")
_SPLITTING_FEED_HEADER = re.compile(r"(?i)atmosphere|composition|additive|^(?:carrier|balance)$")
# In running text, with each gas written as `§`: "10% §", "§/§", "in §", "§ added".
_STATED_FEED = re.compile(
    r"(?i)% ?§|§ ?[/:+] ?§|\b(?:in|with|plus) §|§[ -](?:added|addition|admix|dilut|co-?fe|feed|fed|mixture)"
)
_INTO_PRODUCTS = re.compile(r"\b(?:in)?to CO(?: ?(?:[/+]|and) ?O2)?\b")
_OTHER_REACTION = re.compile(
    r"(?i)reforming|hydrogenation|methanation|sabatier|water.gas shift|\b(?:DRM|RWGS)\b"
)
_SHARE_OF_CO2 = re.compile(
    r"(?i)(\d+(?:[.,]\d+)?) ?(?:vol\.? ?|mol ?)?% ?CO2\b(?! ?(?:conv|diss|decomp|split))"
)


def _is_about_the_feed(text: str) -> bool:
    return not any(other.search(text) for other in (_OF_THE_PRODUCTS, _OF_THE_EQUIPMENT, _OF_THE_CATALYST))


def _gases_of(study: Study, names: list[str]) -> set[str]:
    return {gas for name in names for gas in gases_in(study.fields[name].label)}


def _feed_gases(study: Study) -> set[str]:
    """The gases that a study accounts for: those that its inputs name, and the first in its title."""
    gases = {*gases_in(study.title)[:1], *_gases_of(study, study.inputs)}
    # Partial pressures leave the inert balance no say.
    if any("partial pressure" in study.fields[name].label for name in study.inputs):
        gases |= INERT
    return gases | {"air"} if {"O2", "N2"} <= gases else gases


def _unaccounted(study: Study, gas: str) -> Objection:
    if study.physics and gas in INERT:
        return _DILUTED
    feed = "a diluted feed" if gas in INERT else f"a feed with {gas}"
    return Objection(f"shows {feed}, which {study.name} has no input for")


def gas_fed_by(study: Study, header: str) -> str | None:
    """A gas that the study has no input for, and that this header shows to be in the feed."""
    named = gases_in(header)
    if not named or not _is_about_the_feed(header):
        return None
    accounted = _feed_gases(study)
    is_ratio = bool(accounted & set(named)) and bool(re.search(r"[/:]|ratio", header))
    products = {"CO"} if study.physics else _gases_of(study, study.targets)
    for gas in (gas for gas in named if gas not in accounted):
        may_be_product = gas in _SPLITTING_PRODUCTS if study.physics else gas not in INERT
        is_supplied = (is_ratio or _SUPPLIED.search(header)) and gas not in products
        if _FED.search(header) or is_supplied or not may_be_product:
            return gas
    return None


def _amount_of_gas(study: Study, header: str, others: Collection[str], states_feed: bool) -> Judge | None:
    gas = gas_fed_by(study, header)
    if gas is None:
        return None
    # An internal standard that joins before a plasma dilutes it, unless the table says what the feed was.
    if gas in INERT and re.search("(?i)standard", header) and (states_feed or not study.physics):
        return None
    if study.physics and gas == "O2" and header.replace("O2", "CO") in others and not _FED.search(header):
        return None  # the other product has the same heading
    objection = _unaccounted(study, gas)

    def judge(cell: Cell) -> Objection | None:
        is_impurity = gas == "O2" and any(bar < _TRACE_BAR for bar in readings(header, cell, "bar"))
        return None if is_absent(cell) or is_impurity else objection

    return judge


def _product_with_hydrogen(header: str) -> Judge | None:
    """CO₂ alone gives no H₂ and no hydrocarbon."""
    products = [gas for gas in gases_in(header) if re.search(r"H(?!e)", gas)]
    if not products or not re.search(r"(?i)selectiv|yield|\bsel\b", header):
        return None
    return unless_absent(Objection(f"shows {products[0]} as a product, so the feed held hydrogen"))


def _share_of_co2(header: str) -> Judge | None:
    """For a header such as `%CO2`, `CO2 purity` or `pCO2 (kPa)`."""
    if gases_in(header) != ("CO2",) or _CO2_SHARE_WORDS.sub("", GAS.sub(" ", without_brackets(header))):
        return None
    if not _is_about_the_feed(header):
        return None

    def judge(cell: Cell) -> Objection | None:
        plain = [number / 100 if number > 1 else number for number in readings(header, cell, None)]
        # A partial pressure is less sure a guide, as the total is not quite 1 bar.
        pressures = [bar / 0.8 for bar in readings(header, cell, "bar")]
        shares = readings(header, cell, "") or pressures or plain
        return _DILUTED if shares and 0 < max(shares) < PURE else None

    return judge


def _dilution(header: str) -> Judge:
    is_factor = "factor" in header.lower()
    return lambda cell: None if is_absent(cell) or (is_factor and text_of(cell) == "1") else _DILUTED


def _named_feed(study: Study, text: str) -> Objection | None:
    """The objection to words that are all about the feed."""
    others = [gas for gas in gases_in(text) if gas not in _feed_gases(study)]
    if reactants := [gas for gas in others if gas not in INERT]:
        feed = "is not pure CO₂" if study.physics else f"holds {reactants[0]}"
        return Objection(f'is "{text}", which speaks of a feed that {feed}')
    if not study.physics:
        return None
    shares = [float(share.replace(",", ".")) / 100 for share in _SHARE_OF_CO2.findall(text)]
    if others or any(share < PURE for share in shares) or re.search(r"(?i)\bdilut", text):
        return Objection(f'is "{text}", which speaks of a feed that is not pure CO₂', "dilution")
    return None


def feed_in_remark(study: Study, remark: str) -> Objection | None:
    """The objection to running text on CO₂ splitting. To name a gas is not yet to say that it was fed."""
    if _OTHER_REACTION.search(affirmed(remark)):
        return Objection(f'is "{remark}", which is not the splitting of CO₂ alone')
    for clause in re.split(r"[;,] |\. ", _INTO_PRODUCTS.sub("", affirmed(remark))):
        skeleton = GAS.sub("§", clause)
        states_feed = _STATED_FEED.search(skeleton) or skeleton.strip() == "§" or "dilut" in clause.lower()
        gases = set(gases_in(clause))
        is_of_products = bool(gases & _SPLITTING_PRODUCTS) and "CO2" not in gases
        if not states_feed or is_of_products or not _is_about_the_feed(clause):
            continue
        if objection := _named_feed(study, clause.strip()):
            return objection
    return None


def _words_on_the_feed(study: Study) -> Judge:
    def judge(cell: Cell) -> Objection | None:
        text = affirmed(plain_text(text_of(cell)))
        return _named_feed(study, text) if _is_about_the_feed(text) else None

    return judge


def feed_judge(study: Study, header: str, others: Collection[str], states_feed: bool) -> Judge | None:
    """How to judge a column that is about the feed, if it is.

    `others` are the table's headers, and `states_feed` is whether one of its fields gives the CO₂ fraction.
    """
    if judge := _amount_of_gas(study, header, others, states_feed):
        return judge
    if study.physics and (judge := _product_with_hydrogen(header) or _share_of_co2(header)):
        return judge
    if gases_in(header) or not _is_about_the_feed(header):
        return None
    if study.physics and _INERT_HEADER.search(header):
        return _dilution(header)
    names_feed = _FEED_HEADER.search(header) or (study.physics and _SPLITTING_FEED_HEADER.search(header))
    return _words_on_the_feed(study) if names_feed and _feed_gases(study) else None
