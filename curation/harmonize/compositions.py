"""A record's compositions, from a formula or from columns of elements and amounts."""

from curation.harmonize.record import Record
from curation.readers.table import text_of
from schemas.chemistry.composition import as_stored, read_perovskite, write_composition
from schemas.chemistry.compounds import SITE_TOLERANCE
from schemas.chemistry.elements import ELEMENTS
from schemas.chemistry.perovskites import STABLE
from schemas.errors import CatalitError
from schemas.study import Field, Study

TOLERANCE = "tolerance_factor"


def complete(study: Study, record: Record) -> None:
    for name, field in study.fields.items():
        if field.slots and name not in record.values and name not in record.explained:
            _compose(record, name, field)
        if field.type == "composition" and name in record.values:
            _settle(record, name, field)
        if field.structure and name in record.values:
            _check_tolerance(study, record, name)


def as_typed(study: Study, record: Record) -> dict[str, str]:
    """The formulas that are stored in another spelling, so that a user can still tell the rows apart."""
    names = [
        name for name in record.places if name in study.inputs and study.fields[name].type == "composition"
    ]
    typed = {name: text_of(record.table.rows[record.row][record.places[name]]) for name in names}
    return {
        f"{name} as typed": text
        for name, text in typed.items()
        if text and ":" not in text and text != record.values.get(name)
    }


def _compose(record: Record, name: str, field: Field) -> None:
    amounts: dict[str, float] = {}
    for slot, share in field.slots:
        element, amount = record.values.get(slot), record.number(share)
        if share in record.explained:
            record.explained.add(name)
        elif element is None or element in ("0", "none"):
            if amount:
                record.say("warning", f"{share} is {amount:g} and names no element, so it is left out", share)
        elif element not in ELEMENTS or amount is None:
            cause = "has no amount beside it" if element in ELEMENTS else "is not an element symbol"
            record.refuse(slot, f'{slot} "{element}" {cause}')
            record.explained.add(name)
        else:
            amounts[str(element)] = amounts.get(str(element), 0) + amount
    stated = any(part in record.values for slot in field.slots for part in slot)
    if field.structure and amounts and abs(sum(amounts.values()) - 2) > SITE_TOLERANCE:
        record.refuse(
            name, f"the site fractions add up to {sum(amounts.values()):g}, and in ABO3 they add up to 2"
        )
    if stated and name not in record.explained:
        record.put(name, write_composition(amounts), "derived", "from the columns of elements and amounts")


def _settle(record: Record, name: str, field: Field) -> None:
    typed, given = str(record.values[name]), str(record.values.get(field.support_in or "", ""))
    try:
        record.values[name], support, _ = as_stored(field, typed, given)
    except CatalitError as error:
        record.refuse(name, f"{name} {error}")
        return
    if ":" not in typed and typed != record.values[name]:
        record.put(name, record.values[name], "converted", f'"{typed}" is {record.values[name]}')
    if field.support_in and support and not given:
        record.put(field.support_in, support, "derived", f'from "{typed}"')


def _check_tolerance(study: Study, record: Record, name: str) -> None:
    factor = round(read_perovskite(str(record.values[name])).tolerance_factor, 3)
    if TOLERANCE in study.fields:
        record.put(TOLERANCE, factor, "derived", "from Shannon's radii")
    if not STABLE[0] <= factor <= STABLE[1]:
        message = f"the tolerance factor is {factor}, outside {STABLE[0]} to {STABLE[1]}"
        record.say("warning", f"{message}, so this may not be a perovskite", name)
