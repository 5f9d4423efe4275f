"""Columns and words that show anything but an empty, unheated DBD at atmospheric pressure."""

import math
import re

from curation.harmonize.cells import is_blank
from curation.harmonize.scope.objections import Judge, Objection, affirmed, is_absent, readings, unless_absent
from curation.harmonize.wording import without_brackets
from curation.readers.table import Cell, text_of
from schemas.units import plain_text

PLASMA_HEADER = re.compile(r"(?i)(?:(?:type|kind) of )?(?:plasma|discharge)(?: (?:type|kind|technology))?")
_DBD = re.compile(r"(?i)(?<![^\W\d_])\w{0,2}DBDs?(?![a-z])|barrier|silent discharge|ozoni[sz]er")
# Words that fit a DBD, and do not say that it is one.
_FITS_A_DBD = re.compile(
    r"(?i)(?:(?:coaxial|planar|cylindrical|tubular|filamentary|diffuse|pulsed|sinusoidal|ac|on|yes|true|1"
    r"|ntp|non-?thermal|cold|plasma)[ ,]*)+"
)
_OTHER_PLASMA = r"gliding[ -]?arc|glidarc|microwave|torch|plasmatron|radio-?frequency|plasma jet|inductively"
# In running text these may be a fault of a DBD, or somebody's initials.
_DOUBTFUL_PLASMA = r"arc|spark|corona|glow(?!-like)"
_ABBREVIATION = r"(?-i:GA[PD]?|RGA|MW|RF|ICP|CCP|APGD|NRP|ECR)"
_PLASMA_IN_TEXT = re.compile(
    rf"(?i)\b(?:{_OTHER_PLASMA}|(?:{_DOUBTFUL_PLASMA}|{_ABBREVIATION})[ -](?:discharge|plasma|reactor)s?)\b"
)
_PLASMA_AS_A_KIND = re.compile(rf"(?i)\b(?:{_OTHER_PLASMA}|{_DOUBTFUL_PLASMA})\b|^{_ABBREVIATION}$")
_PLASMA_SETTING = re.compile(
    rf"(?i)(?:{_OTHER_PLASMA}|arc|spark|corona|magnetron|{_ABBREVIATION}) (?:power|current|length|frequency)"
)
KIND_HEADER = re.compile(
    r"(?i)reactor|set-?up|configuration|system|method|techn|mode|plasma|discharge|device|process|reaction"
    r"|\b(?:type|kind|category)\b"
)
_PACKING_HEADER = re.compile(
    r"(?i)\b(?:beads?|pellets?|spheres?|packing|packed|particles?|filling|filler|foam|bed|support|loading"
    r"|(?:photo)?catalysts?|cat)\b"
)
_PACKED = re.compile(r"(?i)\b(?:packed|fluidi[sz]ed|beads|pellets|spheres|(?-i:PBR))\b")
_HEATER_HEADER = re.compile(r"(?i)furnace|oven|heate[rd]|heating|preheat|\bset (?:temp|point)")
_PRESSURE_HEADER = re.compile(r"(?i)press(?:ure|ion|\.)|vacuum|druck|^p ?(?:abs|tot|total|gas|reactor)?\b")
_OF_OTHER_EQUIPMENT = re.compile(r"(?i)\bgc\b|drop|cylinder|bottle|regulator|supply|\bline\b|vapou?r|column")
_ATMOSPHERIC_BAR = (0.8, 1.25)
# One atmosphere in MPa, bar, psi, kPa, Torr, hPa and Pa.
_ATMOSPHERES = (0.1, 1, 14.7, 101, 760, 1013, 101_325)
_UNHEATED_K = 323.15
_PACKED_BED = Objection("shows a packed bed, and no column gives its packing", "packing")


def _not_a_dbd(text: str) -> Objection:
    return Objection(f'is "{text}", which is not a dielectric barrier discharge')


def reactor_in_remark(remark: str) -> Objection | None:
    """The objection to running text that names another plasma, or a packing."""
    text = affirmed(remark)
    if _PLASMA_IN_TEXT.search(text) and not _DBD.search(text):
        return _not_a_dbd(remark)
    return (
        Objection(f'is "{remark}", and no column gives the packing', "packing")
        if _PACKED.search(text)
        else None
    )


def other_kind_of_plasma(header: str, text: str) -> Objection | None:
    """Under `Plasma type`, all but a DBD is another kind. Under `Reactor`, only a known one is."""
    is_named = bool(_PLASMA_AS_A_KIND.search(text))
    if PLASMA_HEADER.fullmatch(header):
        is_dbd = _DBD.search(text) or _FITS_A_DBD.fullmatch(text)
        return None if is_blank(text) or (is_dbd and not is_named) else _not_a_dbd(text)
    return _not_a_dbd(text) if is_named and not _DBD.search(text) else None


def _pressure(header: str) -> Judge:
    def is_atmospheric(cell: Cell) -> bool:
        if pressures := readings(header, cell, "bar"):
            return any(_ATMOSPHERIC_BAR[0] <= bar <= _ATMOSPHERIC_BAR[1] for bar in pressures)
        if not re.search("(?i)press|vacuum|druck", header):
            return True  # a bare P may be a power
        if numbers := readings(header, cell, None):
            usual = ((number, atmosphere) for number in numbers for atmosphere in (0, *_ATMOSPHERES))
            return any(math.isclose(*pair, rel_tol=0.1) for pair in usual)
        text = text_of(cell)
        return bool(re.search("(?i)atm|ambient", text)) or not re.search(
            r"(?i)low|reduced|vacuum|elev|high|\d", text
        )

    objection = Objection("shows a pressure that is not atmospheric")
    return lambda cell: None if is_atmospheric(cell) else objection


def _heater(header: str) -> Judge:
    def is_heated(cell: Cell) -> bool:
        kelvins = readings(header, cell, "K")
        return min(kelvins) > _UNHEATED_K if kelvins else text_of(cell).lower() in ("yes", "on", "true")

    return lambda cell: Objection("shows a heated reactor") if is_heated(cell) else None


def _voids(cell: Cell) -> Objection | None:
    is_empty = is_absent(cell) or plain_text(text_of(cell)).rstrip("% ") in ("1", "1.0", "100")
    return None if is_empty else _PACKED_BED


def reactor_judge(header: str) -> Judge | None:
    """How to judge a column that gives a setting of the reactor, if it does."""
    name = without_brackets(header).strip()
    if _OF_OTHER_EQUIPMENT.search(name):
        return None
    if _PLASMA_SETTING.match(name):
        return unless_absent(Objection("shows a plasma that is not a dielectric barrier discharge"))
    if _PRESSURE_HEADER.search(header):
        return _pressure(header)
    if _HEATER_HEADER.search(name):
        return _heater(header)
    if re.search(r"(?i)\bvoid", name):
        return _voids
    return unless_absent(_PACKED_BED) if _PACKING_HEADER.search(name) else None
